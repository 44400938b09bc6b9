import os

import pytest

from gmlike import cache
from gmlike.regression.covering import covering

# Tests must not fill the user's cache. Those of the cache itself name a folder.
os.environ[cache.SETTING] = "off"


@pytest.fixture(autouse=True)
def small_search(monkeypatch):
    """Many tests port a game, and need only a trace or two with it."""
    monkeypatch.setattr(covering, "DEFAULT_STEPS", 300)
