"""What recording adds to a step, how its memory grows, and how long snapshots take."""

import gc
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from gmlike.regression.players import ScriptedPlayer
from gmlike.regression.random_play import RandomPlayer
from gmlike.regression.setups import Setup
from gmlike.regression.watching import parse_watch
from gmlike.regression.writer import TraceWriter
from tests.benchmarks.timing import medians, report, seconds_of, side_by_side

ROOMS = Path(__file__).parents[2] / "rooms"
NAMES = ("demo", "push_out", "platformer", "top_down")
WATCHES = ("obj_player:x,y", "obj_player", "all")
STEPS = 2000
LONG_RUN = 100_000


def keys_of(setup: Setup) -> dict:
    """Random keys by step, chosen beforehand so that choosing is not timed."""
    world, player = setup.start(), RandomPlayer(1)
    script, before = {}, None
    for step in range(1, STEPS + 1):
        controls = player.feed(world)
        if controls.keys != before:
            script[step], before = type(controls)(controls.keys), controls.keys
    return script


def stepper(setup: Setup, player, writer: TraceWriter | None):
    world = setup.start(writer.attach if writer else None)
    if writer:
        writer.record()

    def step() -> None:
        player.feed(world)
        world.step()
        if writer:
            writer.record()

    return step


def overhead(name: str, folder: Path) -> dict[str, float]:
    setup = Setup(ROOMS / f"{name}.toml")
    script = keys_of(setup)
    with ExitStack() as stack:
        writers = {
            watch: stack.enter_context(TraceWriter(folder / f"{n}.jsonl", setup.source, watches=[parse_watch(watch)]))
            for n, watch in enumerate(WATCHES)
        }
        contenders = {"plain": None, **writers}
        times = side_by_side({key: (stepper(setup, ScriptedPlayer(script), w), STEPS) for key, w in contenders.items()})
        for writer in writers.values():
            writer.finish("steps")
    return {watch: 100 * (times[watch] / times["plain"] - 1) for watch in WATCHES}


def memory_growth(folder: Path) -> float:
    """Python's live blocks at the end of a long recording, over those a tenth of the way in."""
    setup = Setup(ROOMS / "push_out.toml")
    blocks = []
    with TraceWriter(folder / "long.jsonl", setup.source, watches=[parse_watch("all")]) as writer:
        step = stepper(setup, RandomPlayer(1), writer)
        for steps in (LONG_RUN // 10, LONG_RUN - LONG_RUN // 10):
            seconds_of(step, steps)
            gc.collect()
            blocks.append(sys.getallocatedblocks())
        writer.finish("steps")
    return blocks[1] / blocks[0]


def snapshot_cost(name: str) -> dict[str, float]:
    world = Setup(ROOMS / f"{name}.toml").start()
    world.step(10)
    snapshot = world.snapshot()
    step = seconds_of(world.step, 500) / 500
    return {
        "snapshot": seconds_of(world.snapshot, 20) / 20 / step,
        "restore": seconds_of(lambda: world.restore(snapshot), 20) / 20 / step,
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name in NAMES:
            for watch, percent in medians(lambda name=name: overhead(name, folder)).items():
                report(f"recording {watch} in {name}", percent, "% more", most=None if watch == "all" else 30)
        report(f"memory at step {LONG_RUN:,}, over step {LONG_RUN // 10:,}", memory_growth(folder), "x", most=1.01)
    for name in NAMES:
        for what, steps in medians(lambda name=name: snapshot_cost(name)).items():
            report(f"{what} in {name}", steps, "steps")


if __name__ == "__main__":
    main()
