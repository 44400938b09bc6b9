"""The crowded rooms: their GML on both targets and their port, beside both yardsticks."""

import json
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

from gmlike import World, cli, load
from tests.benchmarks import yardsticks
from tests.benchmarks.timing import medians, report, side_by_side

# By room: at most so many times bare Python's cost, and at least so many times faster than Arcade.
BOUNDS = {"platformer": (2, 8), "bullets": (1.5, 3), "pushout": (2, None)}
# Arcade has no checksum to reach, and is slow.
ARCADE_STEPS = 60


def path_of(name: str) -> Path:
    return yardsticks.BENCH / f"{name}.json"


def read_room(name: str) -> dict:
    return json.loads(path_of(name).read_text())


def watched(world: World, room: dict) -> list:
    return [instance for name in room["watch"] for instance in world.instances(name)]


def check_sum(label: str, bodies: list, room: dict) -> None:
    """Stop unless these ended where GameMaker's did."""
    if (total := sum(body.x + body.y for body in bodies)) != room["checksum"]:
        sys.exit(f"{room['name']}: {label} reached {total}, GameMaker {room['checksum']}")


def port(name: str, folder: Path) -> Path:
    with redirect_stdout(told := StringIO()), redirect_stderr(told):
        status = cli.main(["port", str(path_of(name)), "-o", str(folder / name)])
    if status:
        sys.exit(f"{name} could not be ported:\n{told.getvalue()}")
    return folder / name


def play_round(name: str, ported: Path) -> dict[str, float]:
    room, builders = read_room(name), yardsticks.YARDSTICKS[name]
    worlds = {target: load(path_of(name), target=target) for target in ("html5", "windows")} | {"ported": load(ported)}
    bare_step, bodies = builders["bare"](room)
    contenders = {label: (world.step, room["steps"]) for label, world in worlds.items()}
    contenders["bare"] = bare_step, room["steps"]
    if "arcade" in builders:
        contenders["arcade"] = builders["arcade"](room)[0], ARCADE_STEPS
    costs = side_by_side(contenders)
    check_sum("bare Python", bodies, room)
    for label, world in worlds.items():
        check_sum(label, watched(world, room), room)
    return costs | {
        "html5 / bare": costs["html5"] / costs["bare"],
        "arcade / html5": costs.get("arcade", 0) / costs["html5"],
        "windows / html5": costs["windows"] / costs["html5"],
        "ported / bare": costs["ported"] / costs["bare"],
    }


def main() -> bool:
    met = True
    for name, (most, least) in BOUNDS.items():
        with tempfile.TemporaryDirectory() as folder:
            ported = port(name, Path(folder))
            figures = medians(lambda name=name, ported=ported: play_round(name, ported))
        print(f" {name} (every checksum is GameMaker's)")
        report("gmlike", figures["html5"], "ms a step")
        report("bare Python", figures["bare"], "ms a step")
        met &= report("gmlike over bare Python", figures["html5 / bare"], "x", most=most)
        if least:
            met &= report("Arcade over gmlike", figures["arcade / html5"], "x", least=least)
        met &= report("the windows target over html5", figures["windows / html5"], "x", most=1.5)
        met &= report("ported Python over bare Python", figures["ported / bare"], "x", most=3.5)
    return met
