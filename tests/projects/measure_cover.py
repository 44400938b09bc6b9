"""Measure `cover` on projects: event lines run, mistakes caught in events, the time of the tests, and their size.

Each project gets the default budget and seed. The games behind the manual's figures are listed in cover_games.tsv.

example: python tests/projects/measure_cover.py ~/checkouts/* --mutants 50
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gmlike.regression.covering.covering import Options, cover
from gmlike.regression.pytest_files import cover_test
from gmlike.regression.setups import Setup


def measure(project, args):
    searching = [time.monotonic()]

    def note_status(text):
        if "mutants" not in text:
            searching.append(time.monotonic())

    options = Options(args.steps, jobs=args.jobs, mutants=args.mutants, mutates_events_only=True, on_status=note_status)
    result = cover(Setup(project), project.resolve().as_posix(), options)
    with tempfile.TemporaryDirectory() as folder:
        for number, recording in enumerate(result.recordings):
            Path(folder, f"{number}.jsonl").write_bytes(recording.text.encode())
        Path(folder, "test_traces.py").write_text(cover_test())
        began = time.monotonic()
        tests = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True)
        seconds = time.monotonic() - began
    lines, coverage = result.coverage.event_lines, result.coverage
    caught = sum(each.is_caught for each in result.mutants)
    rooms = (coverage.rooms_played, coverage.rooms_entered, coverage.rooms_never_reached)
    print(
        f"{project.name[:30]:30} lines {lines.run / lines.total:4.0%} (play {lines.played / lines.total:4.0%})"
        f"  rooms {'/'.join(str(len(each)) for each in rooms):7}  caught {caught}/{len(result.mutants)}"
        f"  cover {searching[-1] - searching[0]:3.0f} s  {len(result.recordings):2} traces"
        f"  {sum(len(each.inputs) for each in result.recordings):5} steps"
        f"  {sum(len(each.text) for each in result.recordings) / 1e6:.1f} MB"
        f"  tests {seconds:2.0f} s{' FAILED' if tests.returncode else ''}",
        flush=True,
    )
    if tests.returncode:
        print(tests.stdout[-3000:])
    for each in result.mutants if args.missed else ():
        if not each.is_caught:
            print(f"    {'ran' if each.has_run else 'never ran'}: {str(each.mutant).removeprefix(str(project))}")
    return lines.run / lines.total, caught, len(result.mutants), tests.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", type=Path, nargs="+")
    parser.add_argument("--mutants", type=int, default=50)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--missed", action="store_true", help="list the mutants that were missed")
    args = parser.parse_args()
    shares, caught, planted, statuses = zip(*(measure(project, args) for project in args.projects), strict=True)
    print(f"median of event lines run: {statistics.median(shares):.1%}; caught {sum(caught)} of {sum(planted)}")
    return 1 if any(statuses) else 0


if __name__ == "__main__":
    sys.exit(main())
