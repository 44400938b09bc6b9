"""One step back in the debugger, with the frame that shows it, after a minute of each example room."""

import statistics
from functools import partial
from pathlib import Path

from gmlike.regression.random_play import SteeringPlayer
from gmlike.window.collecting import PacedCollector
from gmlike.window.compositor import Compositor
from gmlike.window.debugger.view import View
from tests.benchmarks.timing import report, seconds_of
from tests.window.debugger.driving import debugger_of, go

ROOMS = Path(__file__).parents[2] / "rooms"
STEPS = 3600
# Steps back are taken one after another from each of these places.
PLACES = (STEPS, STEPS // 2, 60)
STEPS_BACK = 15
MAX_MILLISECONDS = 100


def step_back(view: View, compositor: Compositor) -> None:
    go(view.debugger, view.debugger.session.played - 1)
    view.compose(compositor, 1280, 720)


def main() -> bool:
    # The debugger runs only in gmlike's own window, which does this.
    with PacedCollector():
        return measure()


def measure() -> bool:
    slowest = 0.0
    for room in sorted(ROOMS.glob("*.toml")):
        debugger = debugger_of(room, SteeringPlayer(0))
        view, compositor, times = View(debugger), Compositor(debugger.session.world), []
        for place in PLACES:
            go(debugger, place)
            view.compose(compositor, 1280, 720)
            times += [1000 * seconds_of(partial(step_back, view, compositor)) for _ in range(STEPS_BACK)]
        slowest, keyframes = max(slowest, *times), debugger.timeline.keyframes
        report(f"{room.stem}: a step back, median", statistics.median(times), "ms")
        report(f"{room.stem}: a step back, slowest", max(times), "ms", most=MAX_MILLISECONDS)
        report(f"{room.stem}: {len(keyframes.by_step)} snapshots", keyframes.size / 2**20, "MB")
    return slowest <= MAX_MILLISECONDS


if __name__ == "__main__":
    main()
