"""How cost grows with a room: for each bot, in loading and in memory. Also how long a small run takes in all."""

import os
import subprocess
import sys
import tempfile

from gmlike import load
from tests.benchmarks import yardsticks
from tests.benchmarks.crowds import check_sum, path_of, read_room, watched
from tests.benchmarks.timing import medians, report, side_by_side

SIZES = ("platformer-small", "platformer-large")
# The large room has ten times this one's bots and walls.
USUAL = "platformer"
SAME_STEPS = 60
# `ru_maxrss` would start from the size of this process, which makes the new one.
PEAK = "print(next(line.split()[1] for line in open('/proc/self/status') if line.startswith('VmHWM')))"


def cost_per_bot() -> dict[str, float]:
    rooms, worlds = {name: read_room(name) for name in SIZES}, {name: load(path_of(name)) for name in SIZES}
    # The first step builds the walls' index, and is counted with loading.
    for world in worlds.values():
        world.step()
    costs = side_by_side({name: (worlds[name].step, rooms[name]["steps"] - 1) for name in SIZES})
    for name in SIZES:
        bots = watched(worlds[name], rooms[name])
        check_sum("gmlike", bots, rooms[name])
        costs[name] *= 1000 / len(bots)
    return costs | {"growth": costs[SIZES[1]] / costs[SIZES[0]]}


def growth_in_the_same_steps() -> dict[str, float]:
    """A bot's cost in the large room over that in the usual one. The CPU's caches slow bare Python down as well."""
    steps = {}
    for name in (USUAL, SIZES[1]):
        (world := load(path_of(name))).step()
        (bare := yardsticks.bare_platformer(read_room(name))[0])()
        steps |= {f"gmlike {name}": (world.step, SAME_STEPS), f"bare {name}": (bare, SAME_STEPS)}
    costs = side_by_side(steps)
    return {who: costs[f"{who} {SIZES[1]}"] / costs[f"{who} {USUAL}"] / 10 for who in ("gmlike", "bare")}


def run_python(*arguments: str) -> tuple[float, str]:
    """The processor time and the output of a new Python, which finds its bytecode ready as an installed one does."""
    with tempfile.TemporaryDirectory() as cache:
        environment = {"PYTHONPYCACHEPREFIX": cache} | os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        output = ""

        def run() -> dict[str, float]:
            nonlocal output
            before = os.times()
            output = subprocess.check_output([sys.executable, *arguments], env=environment, text=True)
            after = os.times()
            return {"seconds": sum(after[2:4]) - sum(before[2:4])}

        run()
        return medians(run)["seconds"], output


def main() -> bool:
    met = True
    figures = medians(cost_per_bot)
    for name in SIZES:
        report(f"a bot in {name}", figures[name], "us a step")
    met &= report("large over small", figures["growth"], "x", most=1.5)
    figures = medians(growth_in_the_same_steps)
    met &= report("large over usual, in the same steps", figures["gmlike"], "x", most=1.5)
    report("the same in bare Python", figures["bare"], "x")
    start = f"import gmlike; world = gmlike.load({str(path_of(SIZES[1]))!r}); world.step()"
    seconds, kilobytes = run_python("-c", f"{start}; {PEAK}" if sys.platform == "linux" else start)
    met &= report("from starting Python to the large room's step 1", seconds, "s", most=3)
    if kilobytes:
        met &= report("its peak memory", int(kilobytes) / 1024, "MB", most=200)
    seconds, _ = run_python("-m", "gmlike", "trace", str(path_of(SIZES[0])), "--steps", "10")
    met &= report("all of `gmlike trace` on the small room", seconds, "s", most=0.5)
    return met
