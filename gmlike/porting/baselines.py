"""The traces of the original game that are shipped with a port, and the test that checks the port against them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from gmlike.assets import Game, Room
from gmlike.engine.host.limits import Limits
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.formats.room_files.writing.folder import Folder
from gmlike.regression.headers import header_of
from gmlike.regression.output import as_text
from gmlike.regression.random_play import RandomPlayer
from gmlike.regression.recording import Line, Recorder
from gmlike.regression.replay import Replay
from gmlike.regression.setups import Setup
from gmlike.regression.watching import EVERY_OBJECT, GLOBALS, Watch

TRACES_FOLDER = "traces"
TEST_FILE = "test_port.py"
MAX_TRACES = 3
MAX_STEPS = 120
# A trace stops at the step that takes it past this size, so that it stays small enough to commit.
MAX_TRACE_BYTES = 200_000

# Its lines are short, and its lists end in commas, so that it is well formatted at any line length.
_TEST = '''"""The port must do what the original did, in every trace in traces/."""

import subprocess
import sys
from pathlib import Path

import pytest

GAME = Path(__file__).resolve().parent
TRACES = sorted((GAME / "traces").glob("*.jsonl"))


def test_there_are_traces() -> None:
    assert TRACES


@pytest.mark.parametrize("trace", TRACES, ids=lambda trace: trace.stem)
def test_the_port_plays_as_the_original_did(trace: Path) -> None:
    verify = [sys.executable, "-m", "gmlike", "verify"]
    command = [*verify, str(trace), "--against", str(GAME)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
'''


def write_baselines(original: Game, folder: Folder, source: str, seed: int = 0, limits: Limits | None = None) -> int:
    """Write traces and, if there are any, their test; and return how many. `source` goes in each trace's header."""
    count = 0
    for room in _rooms_by_priority(original):
        setup = Setup(room=room.name, seed=seed, limits=limits or Limits()).with_game(original)
        if count < MAX_TRACES and (text := _trace(setup, source)):
            folder.add(folder.free_path([TRACES_FOLDER, room.name], ".jsonl"), text.encode())
            count += 1
    if count:
        folder.add(TEST_FILE, _TEST.encode())
    return count


def _rooms_by_priority(game: Game) -> Iterator[Room]:
    first, *others = game.rooms
    yield first
    yield from sorted(others, key=lambda room: -len({placed.object for placed in room.instances}))


def _watches(game: Game) -> list[Watch]:
    """Objects with no code, such as walls, would only make a trace long."""
    names = [asset.name for asset in game.objects if asset.events or asset.python]
    if not names or not all(name.isascii() and name.isidentifier() for name in names):
        names = [EVERY_OBJECT]
    return [*map(Watch, names), Watch(GLOBALS)]


def _trace(setup: Setup, source: str) -> str | None:
    """A short run on random input, up to any error. None if it holds nothing to compare."""
    watches, lines, size = _watches(setup.game), [], 0
    started: list[tuple[Line, Recorder]] = []

    def attach(world: World) -> None:
        world.console.output = lambda message: None
        started.append((header_of(world, source, watches, setup.room), Recorder(world, watches, setup.room)))

    replay = Replay(setup, lambda: RandomPlayer(setup.seed), MAX_STEPS)
    with suppress(GameError):
        for _ in replay.worlds(attach):
            recorder = started[0][1]
            lines.append(recorder.line())
            ending = recorder.ending("steps")
            if (size := size + len(as_text(lines[-1:]))) > MAX_TRACE_BYTES:
                break
    if not any(line.keys() & {"instances", "globals", "probes"} for line in lines):
        return None
    lines[-1]["end"] = ending
    return as_text([started[0][0], *lines])
