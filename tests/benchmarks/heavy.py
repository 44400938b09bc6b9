"""The heaviest public games, in this gmlike and in the first that could play them, taking turns. And starting them."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from gmlike import cache
from tests.benchmarks.commits import RELEASE, ROOT, checkout, worker
from tests.benchmarks.timing import medians, report

TURNS = 20


class Case(NamedTuple):
    repository: str
    commit: str
    # The earliest gmlike that plays it to the same positions.
    baseline: str
    # By step: a room to go to, or the keys to hold.
    plan: dict
    lead_in: int
    steps_a_turn: int
    # How many times as fast as the baseline it must be, or else the most that a step may take.
    speed_up: float | None = None
    milliseconds: float | None = None

    @property
    def name(self):
        return self.repository.partition("/")[2]


_RIGHT, _LEFT = ["vk_right"], ["vk_left"]
_FIRST_LEVEL = {30: "rTitle", 60: "rLevel", 100: _RIGHT, 200: _LEFT, 300: []}
_FAST_BALLS = {2: ["M"], 3: []}
CASES = (
    Case("yancharkin/SpelunkyClassicHD", "852566a", "f74989b", _FIRST_LEVEL, 100, 20),
    Case("gregthegreg/ActualPuzzleGame", "2576643", RELEASE, {1: "roomINT"}, 5, 5, milliseconds=16),
    Case("JujuAdams/Bonk", "fa4d73a", "4b56355", {1: "rmTestInstanceBallpit"}, 5, 4, speed_up=3),
    Case("Lojemiru/Loj-Hadron-Collider", "6190415", RELEASE, _FAST_BALLS, 100, 20, speed_up=2),
    Case(
        "TrianglyRU/OrbinautFramework", "7f4b8a5", "5486e89", {30: "rm_stage_ghz_1", 150: _RIGHT}, 200, 20, speed_up=2
    ),
    Case("QuantumV2/super-mario-bros-gml", "48751a6", RELEASE, {5: "mario_1_2", 30: _RIGHT}, 30, 10, speed_up=2),
)


def step_times(case: Case, project: Path) -> tuple[float, float]:
    """Milliseconds a step, in the baseline and now."""
    script, plan = str(Path(__file__).with_name("heavy_worker.py")), json.dumps(case.plan)
    arguments = project, plan, case.lead_in, case.steps_a_turn
    with ExitStack() as stack:
        roots = stack.enter_context(checkout(case.baseline)), ROOT
        # The first run fills the cache, since the baseline too has compiled everything before its first step.
        with worker(ROOT, script, *arguments) as turn:
            for _ in range(TURNS):
                turn()
        players = [stack.enter_context(worker(root, script, *arguments)) for root in roots]
        turns = [[turn() for turn in players] for _ in range(TURNS)]
    then, now = turns[-1]
    if now["ended"] or then | {"seconds": 0} != now | {"seconds": 0}:
        sys.exit(f"{case.name} did not play alike: {then}, and now {now}")
    print(f" {case.name} in {now['room']}, with {now['instances']} instances")
    return tuple(1000 * statistics.mean(it["seconds"] for it in side) / case.steps_a_turn for side in zip(*turns))  # noqa: B905


def seconds_to_start(root: Path, project: Path) -> float:
    """From starting Python to the end of the first step."""
    command = [sys.executable, "-P", "-c", f"import gmlike; gmlike.load({str(project)!r}).step()"]
    before = os.times()
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(root)}, capture_output=True, check=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def start_times(case: Case, project: Path, baseline: Path) -> dict[str, float]:
    shutil.rmtree(os.environ[cache.SETTING], ignore_errors=True)
    times = {"then": seconds_to_start(baseline, project)}
    times |= {"first": seconds_to_start(ROOT, project), "again": seconds_to_start(ROOT, project)}
    script = project / "scripts" / "scrInit" / "scrInit.gml"
    script.write_bytes(script.read_bytes().replace(b"{", b"{ global.edits = 1;", 1))
    return times | {"edited": seconds_to_start(ROOT, project)}


def starting(case: Case, project: Path, folder: Path) -> bool:
    copy = shutil.copytree(project, folder / "copy")
    with checkout(case.baseline) as baseline:
        times = medians(lambda: start_times(case, copy, baseline))
    print(f" starting {case.name}")
    report(f"at {case.baseline}", times["then"], "s")
    met = report("the first time", times["first"], "s", most=4) & report("again", times["again"], "s", most=1)
    report("after an edit of one script", times["edited"], "s")
    return met


def main(projects: Path | None = None) -> bool:
    if projects is None:
        print("  left out: give --projects a folder that holds these, each under its repository's name")
        print("\n".join(f"    {case.repository} at {case.commit}" for case in CASES))
        return True
    if missing := [case.repository for case in CASES if not (projects / case.name).is_dir()]:
        sys.exit(f"{projects} lacks {', '.join(missing)}")
    met, ratios, before = True, [], dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        # As an installed gmlike does, each finds its bytecode ready.
        settings = {"PYTHONPYCACHEPREFIX": f"{folder}/bytecode", "PYTHONDONTWRITEBYTECODE": ""}
        os.environ |= settings | {cache.SETTING: f"{folder}/cache"}
        try:
            for case in CASES:
                then, now = step_times(case, projects / case.name)
                report(f"at {case.baseline}", then, "ms a step")
                met &= report("now", now, "ms a step", most=case.milliseconds)
                met &= report("times as fast", then / now, "x", least=case.speed_up)
                ratios.append(then / now)
            met &= report("the geometric mean", statistics.geometric_mean(ratios), "x", least=2)
            met &= starting(CASES[0], projects / CASES[0].name, Path(folder))
        finally:
            os.environ.clear()
            os.environ |= before
    return met
