"""The pytest plugin: play a room in a test, and compare it with a golden trace.

pytest loads this module for every test suite on the machine, so the engine is imported only once a fixture is used.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Protocol

import pytest

if TYPE_CHECKING:
    from gmlike.engine.host.limits import Limits
    from gmlike.profile import Collision, Order, Platform
    from gmlike.testing.goldens import Goldens
    from gmlike.testing.playthroughs import Playthrough

__all__ = ["CheckGolden", "LoadRoom", "Playthrough", "VerifyTrace"]

# The golden traces that passed, but were recorded with a system's own maths library.
OLDER_GOLDENS = pytest.StashKey[list[Path]]()
# What changed in each trace that `gmlike_verify` recorded again.
UPDATE_REPORTS = pytest.StashKey[list[str]]()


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
        gamemaker: str | None = None,
        order: Order | None = None,
        limits: Limits | None = None,
    ) -> Playthrough: ...


class CheckGolden(Protocol):
    """The type of the `gmlike_golden` fixture."""

    def __call__(self, game: Playthrough, name: str | None = None, *, tolerance: float = 0) -> None: ...


class VerifyTrace(Protocol):
    """The type of the `gmlike_verify` fixture."""

    def __call__(
        self, trace: str | PathLike[str], *, against: str | PathLike[str] | None = None, tolerance: float = 0
    ) -> None: ...


def __getattr__(name: str) -> object:
    if name != "Playthrough":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gmlike.testing.playthroughs import Playthrough

    return Playthrough


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("gmlike").addoption(
        "--gmlike-update", action="store_true", help="record traces again instead of comparing with them"
    )


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter, config: pytest.Config) -> None:
    """Say what an update changed, and suggest recording older golden traces again."""
    for report in config.stash.get(UPDATE_REPORTS, []):
        terminalreporter.write_line(report)
    # This is not a warning, which would fail under `-W error`.
    if older := config.stash.get(OLDER_GOLDENS, None):
        terminalreporter.write_line(
            f"gmlike: {len(older)} of the golden traces may fail on another system, having been recorded with the "
            "system's own maths library; run pytest with --gmlike-update to record them again"
        )


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    """Hide the engine's frames from a game error, whose message has the location. --full-trace keeps them."""
    if call.excinfo is None or "gmlike_room" not in getattr(item, "fixturenames", ()):
        return
    from gmlike.errors import GmlikeError

    error = call.excinfo.value
    if isinstance(error, GmlikeError) and not item.config.getoption("fulltrace"):
        call.excinfo = pytest.ExceptionInfo.from_exception(error.with_traceback(_users_frames(error)))


def _users_frames(error: BaseException) -> TracebackType | None:
    """A copy of an error's traceback with only its first frame and the frames of the user's own Python."""
    from gmlike.engine.host.error_reports import is_users_python, traceback_entries

    first, *rest = traceback_entries(error)
    copy = None
    for entry in reversed([first, *(entry for entry in rest if is_users_python(entry.tb_frame))]):
        copy = TracebackType(copy, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return copy


@pytest.fixture
def _gmlike_goldens(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Goldens]:
    from gmlike.exact_maths import using_maths
    from gmlike.testing.goldens import Goldens

    goldens = Goldens(request, tmp_path_factory)
    with using_maths(goldens.maths()):
        yield goldens


@pytest.fixture
def gmlike_room(request: pytest.FixtureRequest, _gmlike_goldens: Goldens) -> LoadRoom:
    """Load a game and start recording it. Its path is relative to the test's folder, or else to pytest's rootdir."""
    from functools import partial

    from gmlike.testing.playthroughs import Playthrough

    return partial(Playthrough, folders=(request.path.parent, request.config.rootpath))


@pytest.fixture
def gmlike_golden(_gmlike_goldens: Goldens) -> CheckGolden:
    """Compare what a game has done so far with the golden trace beside the test. --gmlike-update writes it."""
    return _gmlike_goldens.check


@pytest.fixture(scope="module")
def gmlike_verify(request: pytest.FixtureRequest) -> VerifyTrace:
    """Replay a trace's input and compare every step, as `gmlike verify` does. --gmlike-update records it again."""
    from gmlike.testing.stored_traces import StoredTraces

    return StoredTraces(request).verify
