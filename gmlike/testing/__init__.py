"""The pytest plugin: play a room in a test, and compare it with a golden trace.

pytest loads this module for every test suite on the machine, so the engine is imported only once a fixture is used.
"""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Protocol

import pytest

if TYPE_CHECKING:
    from gmlike.profile import Collision, Platform
    from gmlike.testing.playthroughs import Playthrough

__all__ = ["CheckGolden", "LoadRoom", "Playthrough"]


class LoadRoom(Protocol):
    """The type of the `gmlike_room` fixture."""

    def __call__(
        self,
        source: str | PathLike[str],
        *,
        watch: str | Sequence[str] = (),
        room: str | None = None,
        seed: int = 0,
        collision: Collision | None = None,
        target: Platform | None = None,
    ) -> Playthrough: ...


class CheckGolden(Protocol):
    """The type of the `gmlike_golden` fixture."""

    def __call__(self, game: Playthrough, name: str | None = None, *, tolerance: float = 0) -> None: ...


def __getattr__(name: str) -> object:
    if name != "Playthrough":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gmlike.testing.playthroughs import Playthrough

    return Playthrough


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("gmlike").addoption(
        "--gmlike-update", action="store_true", help="write golden traces in place of comparing with them"
    )


@pytest.fixture
def gmlike_room(request: pytest.FixtureRequest) -> LoadRoom:
    """Load a source, named from the test's folder or else from pytest's root folder, and begin to record it."""
    from functools import partial

    from gmlike.testing.playthroughs import Playthrough

    return partial(Playthrough, folders=(request.path.parent, request.config.rootpath))


@pytest.fixture
def gmlike_golden(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> CheckGolden:
    """Compare what a game has done so far with the golden trace beside the test. --gmlike-update writes that."""
    from gmlike.testing.goldens import Goldens

    return Goldens(request, tmp_path_factory).check
