"""Check and play every GameMaker project in a folder, and print a table with the reason for each failure.

example: python tests/projects/play_all.py ~/projects --seeds 0 1 --rooms
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

PROJECT_SUFFIXES = (".yyp", ".project.gmx", ".yyz")


class Outcome(NamedTuple):
    """How one project fared. Each reason is empty for a pass."""

    name: str
    check: str
    play: str


def projects_in(folder: Path) -> list[tuple[str, Path]]:
    """For each entry of a folder, the project file that lies least deep in it."""
    found = []
    for entry in sorted(folder.iterdir()):
        files = [path for path in (entry, *entry.rglob("*")) if path.name.endswith(PROJECT_SUFFIXES) and path.is_file()]
        if files:
            found.append((entry.name, min(files, key=lambda path: (len(path.parts), path))))
    return found


def _gmlike(*arguments: object) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "gmlike", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def _reason(result: subprocess.CompletedProcess[str], project: Path) -> str:
    lines = result.stderr.replace(f"{project.parent}{os.sep}", "").splitlines() or [f"exit {result.returncode}"]
    return next((line for line in reversed(lines) if "error:" in line), lines[-1])


def _check(project: Path) -> tuple[str, list[str]]:
    result = _gmlike("check", "--json", project)
    try:
        report = json.loads(result.stdout)
    except ValueError:
        return _reason(result, project), []
    errors = [problem for problem in report["problems"] if problem["severity"] == "error"]
    if not errors:
        return "", report["rooms"]
    first, more = errors[0], f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
    return f"{os.path.relpath(first['file'], project.parent)}:{first['line']}: {first['message']}{more}", report[
        "rooms"
    ]


def try_project(args: argparse.Namespace, named: tuple[str, Path]) -> Outcome:
    """Check a project, then play it with each seed, from its start and perhaps from each other room."""
    name, project = named
    check, rooms = _check(project)
    failures = []
    for seed in args.seeds:
        for start in [[], *(["--room", room] for room in rooms[1:] if args.rooms)]:
            options = ["--seed", str(seed), *start]
            result = _gmlike("trace", project, "--steps", args.steps, "--input", "random", "-o", os.devnull, *options)
            if result.returncode:
                failures.append(f"[{' '.join(options)}] {_reason(result, project)}")
    return Outcome(name, check, "\n    play: ".join(failures))


def main() -> int:
    """Print the table. Exits 1 if any project fails."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="a folder with a folder for each project")
    parser.add_argument("--steps", type=int, default=600, help="steps in each run (default: 600)")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0], help="a run for each of these (default: 0)")
    parser.add_argument("--rooms", action="store_true", help="also a run from every other room")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="projects to try at once")
    args = parser.parse_args()
    if not args.folder.is_dir() or not (projects := projects_in(args.folder)):
        parser.error(f"{args.folder} is not a folder that holds GameMaker projects")
    width, passed = max(len("project"), *(len(name) for name, _ in projects)), 0
    print(f"{'project':{width}}  check  play")
    with ThreadPoolExecutor(args.jobs) as pool:
        for name, check, play in pool.map(partial(try_project, args), projects):
            print(f"{name:{width}}  {'FAIL' if check else 'ok':5}  {'FAIL' if play else 'ok'}", flush=True)
            for stage, reason in (("check", check), ("play", play)):
                if reason:
                    print(f"    {stage}: {reason}", flush=True)
            passed += not (check or play)
    print(f"{passed} of {len(projects)} pass both")
    return int(passed < len(projects))


if __name__ == "__main__":
    sys.exit(main())
