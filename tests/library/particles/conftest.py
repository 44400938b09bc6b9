"""A game with one particle system and one type."""

import pytest

from tests.library.particles.stage import Stage


@pytest.fixture
def stage():
    return Stage()
