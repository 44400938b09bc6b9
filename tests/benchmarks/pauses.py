"""The longest pause for garbage collection in a frame: with Python's own schedule, and with the window's.

`python -m tests.benchmarks.pauses SOURCE [INPUT] [--steps N]` measures a game of your own instead of the built-in room.
"""

import argparse
import gc
import json
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

from gmlike import load
from gmlike.cli.options import scripted_input
from gmlike.session import Session
from gmlike.window.collecting import PacedCollector
from gmlike.window.compositor import Compositor
from tests.benchmarks.timing import report

STEPS = 3000
MAX_MILLISECONDS = 12
# Much that lives for ever, as a large game's code and assets do, and structs that refer to themselves and live for
# some steps, so that only the collector can free them.
ROOM = """
room = { width = 320, height = 240 }
instances = [{ object = "o", x = 0, y = 0 }]
[objects.o.events]
create = "level = []; repeat (150000) array_push(level, { cells: [] }); sparks = array_create(600); n = 0;"
step = "repeat (40) { var spark = { trail: [n] }; spark.owner = spark; sparks[n++ % 600] = spark; }"
"""


def measure(source: str, script: str, steps: str, schedule: str) -> None:
    """Play and paint each step, and print the figures as JSON."""
    player = scripted_input(argparse.Namespace(input=script or None, seed=0))
    session = Session(load(source), player, limit=int(steps))
    world, compositor = session.world, Compositor(session.world)
    pauses, started, skipped, most_blocks = [0.0], 0.0, 0.0, 0

    def on_collection(phase, _):
        nonlocal started
        if phase == "start":
            started = time.process_time()
        else:
            pauses[-1] += 1000 * (time.process_time() - started)

    # The game's time passes as it would on screen, and the collector still sees how long its own work takes.
    collector = PacedCollector(lambda: time.process_time() + skipped)
    with collector if schedule == "paced" else nullcontext():
        gc.callbacks.append(on_collection)
        while not session.over:
            start = time.process_time()
            session.step()
            collector.tick(world)
            compositor.compose(640, 480)
            pauses.append(0.0)
            skipped += max(1 / world.clock.speed - (time.process_time() - start), 0)
            most_blocks = max(most_blocks, sys.getallocatedblocks())
        gc.callbacks.remove(on_collection)
    print(
        json.dumps({"longest": max(pauses), "long": sum(pause > 1000 / 60 for pause in pauses), "blocks": most_blocks})
    )


def compare(source: Path, script: str = "", steps: int = STEPS) -> bool:
    is_met = True
    for schedule, name, bound in (("python", "Python's schedule", None), ("paced", "the window's", MAX_MILLISECONDS)):
        # A process each, since a collection takes as long as the whole heap does.
        code = "import sys; from tests.benchmarks.pauses import measure; measure(*sys.argv[1:])"
        command = [sys.executable, "-c", code, source.resolve(), script, str(steps), schedule]
        output = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
        figures = json.loads(output.splitlines()[-1])
        is_met &= report(f"{name}: the longest pause", figures["longest"], "ms", most=bound)
        report(f"{name}: pauses longer than a frame", figures["long"], "")
        report(f"{name}: the most memory", figures["blocks"] / 1e6, "M blocks")
    return is_met


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        (room := Path(folder) / "room.toml").write_text(ROOM)
        return compare(room)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("input", nargs="?", default="", help="as for --input: a file, or the word random")
    parser.add_argument("--steps", type=int, default=STEPS)
    args = parser.parse_args()
    given = args.input if args.input in ("", "random") else str(Path(args.input).resolve())
    sys.exit(not compare(args.source, given, args.steps))
