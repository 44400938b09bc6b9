"""Port and verify every project in a folder, run ruff and the port's own test, and play the port in a window.

    python tests/porting/port_projects.py PROJECTS [--steps N] [--keep FOLDER] [-k PART_OF_A_NAME]

Exits 1 if a project that plays fails any of these, or if none plays. It needs a display, such as xvfb-run's. With
--keep, each port's last picture is beside it.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

# In seconds. With --steps, a game that is slow to play takes hours to verify in all its rooms.
TIME_LIMIT = 4 * 3600
WINDOW_STEPS = 300


def run(*words):
    try:
        command = [sys.executable, "-m", *map(str, words)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=TIME_LIMIT)
    except subprocess.TimeoutExpired:
        return 1, f"no answer in {TIME_LIMIT} seconds", ""
    return result.returncode, result.stdout, result.stderr


def compile_error(project):
    """Why the original cannot be read or compiled, or None."""
    from gmlike import GmlikeError, loading
    from gmlike.loading.building import analyse_game

    try:
        analyse_game(loading.read(project)).program()
    except GmlikeError as error:
        return str(error)
    return None


def play_in_window(project, folder):
    """Whether the port's window plays on random input just as the original does without one, and what to say."""
    picture, played, expected = (
        folder.with_name(f"{folder.name}{end}") for end in (".png", ".jsonl", "-original.jsonl")
    )
    options = ["--input", "random", "--steps", WINDOW_STEPS]
    expected.unlink(missing_ok=True)
    played.unlink(missing_ok=True)
    original_status = run("gmlike", "trace", project, *options, "-o", expected)[0]
    status, _, errors = run("gmlike", "run", folder, *options, "--record", played, "--screenshot", picture)
    if status != original_status:
        return False, f"run:\n{errors[-2000:]}"
    original, port = ([json.loads(line) for line in path.read_text().splitlines()[1:]] for path in (expected, played))
    # The two word an error differently, so only its step counts.
    error = port[-1].pop("error", None)
    original[-1].pop("error", None)
    if original != port:
        return False, "run: the trace is not the original's\n" + "".join(run("gmlike", "diff", expected, played)[1:])
    step = port[-1]["step"]
    if error:
        return True, f"In the window it stops at step {step}, as the original does: {error}"
    return True, f"{step} steps in the window."


def check(project, folder, steps):
    """The outcome (ok, skip or FAIL), and what to say."""
    at_random = [] if steps is None else ["--steps", steps]
    status, report, errors = run("gmlike", "port", project, "-o", folder, "--force", "--verify", *at_random)
    if "written but not verified" in errors:
        return "skip", "it does not play one step"
    if status:
        reason = compile_error(project)
        return ("skip", reason) if reason else ("FAIL", report + errors[-2000:])
    checks = [("ruff", "check", "--no-cache", "--output-format=concise"), ("ruff", "format", "--no-cache", "--check")]
    if (folder / "test_port.py").exists():
        checks.append(("pytest", "-q", "-p", "no:cacheprovider"))
    for words in checks:
        status, output, errors = run(*words, folder)
        if status:
            return "FAIL", f"{' '.join(words[:2])}:\n{output}{errors}"
    has_played, playing = play_in_window(project, folder)
    if not has_played:
        return "FAIL", playing
    verdict = next(line for line in report.splitlines() if line.startswith("No difference"))
    cut_short = report.count(": the same until ")
    return "ok", verdict + (f" Runs that end in an error: {cut_short}." if cut_short else "") + f" {playing}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", type=Path, help="a folder with a folder for each project")
    parser.add_argument("--steps", type=int, help="also compare this many random steps in each room")
    parser.add_argument("--keep", type=Path, help="leave the ports in this folder")
    parser.add_argument("-k", default="", help="only the projects with this in their names")
    args = parser.parse_args()
    projects = [path for path in sorted(args.projects.iterdir()) if path.is_dir() and args.k in path.name]
    if not projects:
        parser.error("there are no such projects")
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for project in projects:
            outcome, text = check(project, (args.keep or Path(scratch)) / project.name, args.steps)
            print(f"{outcome:4} {project.name}: {text}", flush=True)
            outcomes[outcome] += 1
    print(f"Of {len(projects)} projects, {outcomes['FAIL']} fail and {outcomes['skip']} were skipped")
    return 1 if outcomes["FAIL"] or not outcomes["ok"] else 0


if __name__ == "__main__":
    sys.exit(main())
