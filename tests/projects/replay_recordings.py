"""Play whole games with the input of their recordings, and compare every step with GameMaker's own HTML5 export.

RECORDINGS is a folder of `.json.gz` recordings. CHECKOUTS has each recording's repository at the recording's commit, in
a folder named `owner+name`, `owner/name` or `name`. Exits with 0 only if every step of every recording matches.

example: python tests/projects/replay_recordings.py ~/recordings ~/checkouts
"""

from __future__ import annotations

import argparse
import gzip
import json
import math
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

NOT_SET = "(not set)"


class State(NamedTuple):
    """The game after one step. The instances are (object, variables), in creation order."""

    room: str
    globals: dict
    instances: list[tuple[str, dict]]


class Outcome(NamedTuple):
    """How one recording fared. `problem` is the first difference, or the reason that it was not played."""

    name: str
    version: str
    matched: int
    steps: int
    problem: str


def recorded_states(recording: dict) -> Iterator[State]:
    """A recording's steps hold only what changed."""
    room, shared, alive = None, {}, {}
    for step in recording["steps"]:
        room = step.get("room", room)
        for number in step.get("gone", []):
            del alive[number]
        alive |= {int(number): (name, {}) for number, name in step.get("new", {}).items()}
        for owners, changes in step.get("set", {}).items():
            for owner in owners.split(","):
                variables = shared if owner == "global" else alive[int(owner)][1]
                variables.update(changes)
                for name in [name for name, value in changes.items() if value is None]:
                    del variables[name]
        yield State(room, shared, [alive[number] for number in sorted(alive)])


def played_states(trace: str, room: str) -> Iterator[State]:
    """The states in a trace, which does not name its first room."""
    shared, alive = {}, {}
    for step in map(json.loads, trace.splitlines()[1:]):
        if step.get("end") == "error":
            return
        room = step.get("room", room)
        for number in step.get("gone", []):
            del alive[number]
        changes = [(shared, step.get("globals", {}))]
        changes += [(alive.setdefault(i["id"], (i.get("object"), {}))[1], i) for i in step.get("instances", [])]
        for variables, change in changes:
            variables.update(change.get("vars", {}))
            for name in change.get("unset", []):
                variables.pop(name, None)
        yield State(room, shared, [alive[number] for number in sorted(alive)])


def _same(recorded: object, played: object, tolerance: float) -> bool:
    if isinstance(played, dict):
        played = played.get("asset", played.get("real", played))
    if isinstance(recorded, (int, float)) and isinstance(played, (int, float)):
        return math.isclose(recorded, played, rel_tol=0, abs_tol=tolerance)
    return recorded == played


def difference(recorded: State, played: State, tolerance: float) -> str:
    """The first way in which a step differs, or an empty string."""
    if recorded.room != played.room:
        return f"the room is {recorded.room} in GameMaker and {played.room} in gmlike"
    if [name for name, _ in recorded.instances] != [name for name, _ in played.instances]:
        return "the instances, in creation order, are not the same"
    pairs = [(*theirs, ours) for theirs, (_, ours) in zip(recorded.instances, played.instances, strict=True)]
    for owner, theirs, ours in [*pairs, ("global", recorded.globals, played.globals)]:
        for name, value in theirs.items():
            if not _same(value, ours.get(name, NOT_SET), tolerance):
                return f"{owner}.{name} is {value!r} in GameMaker and {ours.get(name, NOT_SET)!r} in gmlike"
    return ""


def exporter_version(recording: dict) -> str:
    """The version that made the export, which may be later than the project's. "Studio 2.x" is taken as 2.0."""
    return re.search(r"\d+\.(\d+(\.\d+)*|x)", recording["runtime"])[0].replace("x", "0")


def _trace(recording: dict, project: Path) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as scratch:
        (keys := Path(scratch, "input.json")).write_text(json.dumps(recording["input"]))
        command = [sys.executable, "-m", "gmlike", "trace", str(project), f"--input={keys}", "--time-limit=60"]
        command += ["--target=html5", f"--gamemaker={exporter_version(recording)}", f"--seed={recording['seed']}"]
        command += [f"--steps={len(recording['steps']) - 1}"]
        command += [f"--watch={owner}:{','.join(names)}" for owner, names in recording["variables"].items()]
        return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)


def replay(checkouts: Path, path: Path) -> Outcome:
    """Compare one recording, of which step 0 counts as a step."""
    recording = json.loads(gzip.decompress(path.read_bytes()))
    repo, steps = recording["repo"], len(recording["steps"])
    outcome = Outcome(path.name.removesuffix(".json.gz"), exporter_version(recording), 0, steps, "")
    projects = [checkouts / name / recording["project"] for name in (repo.replace("/", "+"), repo, Path(repo).name)]
    if (project := next(filter(Path.exists, projects), None)) is None:
        return outcome._replace(problem=f"no checkout of {repo} at {recording['commit']}")
    result = _trace(recording, project)
    played = played_states(result.stdout, recording["steps"][0]["room"])
    stopped = f"gmlike has stopped: {result.stderr.strip()[-500:]}"
    problems = [
        difference(recorded, ours, recording["tolerance"]) if (ours := next(played, None)) else stopped
        for recorded in recorded_states(recording)
    ]
    first = next((f"step {step}: {problem}" for step, problem in enumerate(problems) if problem), "")
    return outcome._replace(matched=problems.count(""), problem=first)


def main(arguments: list[str] | None = None) -> int:
    """Print a line for each recording, and a total."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("recordings", metavar="RECORDINGS", type=Path)
    parser.add_argument("checkouts", metavar="CHECKOUTS", type=Path)
    args = parser.parse_args(arguments)
    if not (paths := sorted(args.recordings.glob("*.json.gz"))):
        parser.error(f"there is no .json.gz recording in {args.recordings}")
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(partial(replay, args.checkouts), paths))
    for name, version, matched, steps, problem in outcomes:
        print(f"{name:20} {version:14} {matched:5}/{steps:<5} {problem}".rstrip())
    whole = sum(not outcome.problem for outcome in outcomes)
    matched, steps = sum(each.matched for each in outcomes), sum(each.steps for each in outcomes)
    print(f"{whole} of {len(outcomes)} recordings match on every step ({matched:,} of {steps:,} steps)")
    return 0 if whole == len(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
