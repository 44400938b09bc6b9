"""Real games, played at random with no window. Give it a folder that holds a GameMaker project in each folder."""

import statistics
import sys
import time
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from gmlike import GameError, GmlikeError, World, loading
from gmlike.assets import Game
from gmlike.regression.random_play import RandomPlayer
from tests.benchmarks.timing import report

STEPS = 300
# A run that ends sooner says little about speed.
MIN_STEPS = 30
# A slow game is cut short after so long, once it has played the fewest steps.
MAX_SECONDS = 1


class Result(NamedTuple):
    name: str
    room: str
    seconds_to_start: float
    steps: int
    steps_a_second: float


def play(world: World) -> tuple[int, float]:
    """How many steps were played before the game ended or failed, and how many a second."""
    player, played, start = RandomPlayer(0), 0, time.process_time()
    with suppress(GameError):
        while played < STEPS and not world.ended:
            player.feed(world)
            world.step()
            played += 1
            if played >= MIN_STEPS and time.process_time() - start > MAX_SECONDS:
                break
    return played, played / max(time.process_time() - start, 1e-9)


def rooms_to_play(game: Game) -> list[str]:
    """The first room, which is often a menu, and the one with most in it."""
    fullest = max(game.rooms, key=lambda room: len(room.instances))
    return list(dict.fromkeys([game.rooms[0].name, fullest.name]))


def measure(project: Path) -> Result | None:
    """The slower of a game's runs; None if none lasts."""
    start, results = time.process_time(), []
    game = loading.read(project)
    seconds_to_read = time.process_time() - start
    for room in rooms_to_play(game):
        with suppress(GameError):
            start = time.process_time()
            world = loading.start(game, room=room)
            world.step()
            results.append(Result(project.name, room, seconds_to_read + time.process_time() - start, *play(world)))
    if lasting := [result for result in results if result.steps >= MIN_STEPS]:
        slowest = min(lasting, key=lambda result: result.steps_a_second)
        return slowest._replace(seconds_to_start=max(result.seconds_to_start for result in results))
    return None


def main(folders: Sequence[Path] = ()) -> bool:
    met = True
    if not folders:
        print("  left out: give a folder of projects to `python -m tests.benchmarks.games`")
        return met
    results = []
    for project in sorted(path for folder in folders for path in folder.iterdir() if path.is_dir()):
        result = None
        with suppress(GmlikeError), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            result = measure(project)
        if result is None:
            print(f"    {project.name}: does not play for {MIN_STEPS} steps")
            continue
        results.append(result)
        print(
            f"    {result.name} in {result.room}: {result.steps_a_second:.0f} steps a second over {result.steps}, "
            f"after {result.seconds_to_start:.2f} s",
            flush=True,
        )
    if results:
        rates = [result.steps_a_second for result in results]
        report(f"the median of {len(results)} games", statistics.median(rates), "steps/s")
        report("the slowest", min(rates), "steps/s")
        met &= report("the longest way to step 1", max(result.seconds_to_start for result in results), "s", most=3)
    return met


if __name__ == "__main__":
    sys.exit(not main([Path(argument) for argument in sys.argv[1:]]))
