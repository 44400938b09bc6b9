"""One step back in the debugger, with the frame that shows it, after a minute of each example room."""

import statistics
from functools import partial
from pathlib import Path

from gmlike.regression.random_play import SteeringPlayer
from gmlike.window.composer import Composer
from gmlike.window.debugger.view import View
from tests.benchmarks.timing import report, seconds_of
from tests.window.debugger.driving import debugger_of, go

ROOMS = Path(__file__).parents[2] / "rooms"
STEPS = 3600
# Steps back are taken one after another from each of these places.
PLACES = (STEPS, STEPS // 2, 60)
STEPS_BACK = 15
MOST_MILLISECONDS = 100


def step_back(view: View, composer: Composer) -> None:
    go(view.debugger, view.debugger.session.played - 1)
    view.compose(composer, 1280, 720)


def main() -> bool:
    slowest = 0.0
    for room in sorted(ROOMS.glob("*.toml")):
        debugger = debugger_of(room, SteeringPlayer(0))
        view, composer, times = View(debugger), Composer(debugger.session.world), []
        for place in PLACES:
            go(debugger, place)
            view.compose(composer, 1280, 720)
            times += [1000 * seconds_of(partial(step_back, view, composer)) for _ in range(STEPS_BACK)]
        slowest, keyframes = max(slowest, *times), debugger.timeline.keyframes
        report(f"{room.stem}: a step back, median", statistics.median(times), "ms")
        report(f"{room.stem}: a step back, slowest", max(times), "ms", most=MOST_MILLISECONDS)
        report(f"{room.stem}: {len(keyframes.by_step)} snapshots", keyframes.weight / 2**20, "MB")
    return slowest <= MOST_MILLISECONDS


if __name__ == "__main__":
    main()
