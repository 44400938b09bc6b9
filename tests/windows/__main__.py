"""Check gmlike with Windows' Python under Wine, from Linux. Exits 1 if a check fails.

    python -m tests.windows FOLDER [--game SOURCE]... [PYTEST ARGUMENTS]

It needs Debian's wine, wine64 and binutils, and micromamba. FOLDER keeps the downloads for the next run.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.windows.wine import ROOT, Wine, install_lines

GAMES = [ROOT / "rooms/platformer.toml", ROOT / "tests/formats/projects/fixtures/2024"]


class Checks:
    def __init__(self, wine, work):
        self.wine, self.work = wine, work
        self.failures = 0

    def expect(self, title, result, text="", status=0):
        passed = result[0] == status and text in result[1]
        print(f"{'ok' if passed else 'FAILED'}: {title}", *([] if passed else [result[1]]), sep="\n", flush=True)
        self.failures += not passed

    def same(self, title, first, second):
        one, other = _contents(self.work / first), _contents(self.work / second)
        differing = sorted(name for name in {*one, *other} if one.get(name) != other.get(name))
        self.expect(title, (bool(differing or not one), f"these differ: {differing}"))

    def windows(self, line, text="", status=0):
        result = self.wine.run(self.wine.python, "-m", "gmlike", *shlex.split(line), cwd=self.work)
        self.expect(f"Windows: gmlike {line}", result, text, status)

    def linux(self, line, text=""):
        command = [sys.executable, "-m", "gmlike", *shlex.split(line)]
        result = subprocess.run(command, cwd=self.work, capture_output=True, text=True, check=False)
        self.expect(f"Linux: gmlike {line}", (result.returncode, result.stdout + result.stderr), text)


def _contents(path):
    files = [file for file in (path, *path.rglob("*")) if file.is_file() and "__pycache__" not in file.parts]
    return {str(file.relative_to(path)): file.read_bytes() for file in files}


def check_install(checks):
    make, install, demo, _ = install_lines()
    for line in (make, install, f"{demo} --steps 20"):
        checks.expect(f"cmd: {line}", checks.wine.cmd(line))
    # If the two libraries agreed, no comparison of traces would prove anything.
    code = "import math; print(hash(tuple(math.cos(n) for n in range(9999))))"
    status, theirs = checks.wine.run(checks.wine.python, "-c", code)
    ours = subprocess.check_output([sys.executable, "-c", code], text=True)
    checks.expect("the systems' maths libraries differ", (status or ours == theirs, theirs))


def check_commands(checks):
    rooms = shlex.quote(str(ROOT / "rooms"))
    (checks.work / "script.gml").write_text('show_debug_message("caf\u00e9 \u4e16 " + string(6 * 7));', "utf-8")
    checks.windows("exec script.gml", " 42")
    checks.windows("new game")
    checks.windows("check game")
    checks.windows("recorder", "gmlike_trace")
    checks.windows(f"port {rooms}/platformer.toml -o from_windows --verify", "No difference")
    checks.linux(f"port {rooms}/platformer.toml -o from_linux --verify", "No difference")
    checks.same("both systems write the same port", "from_windows", "from_linux")
    checks.windows("verify from_linux/traces/platformer.jsonl --against from_linux", "the same over")
    checks.windows(f"explore {rooms}/push_out.toml --object obj_player --solid obj_wall --runs 4", "stuck", status=1)
    for found in (checks.work / "finds").glob("*.jsonl"):
        checks.linux(f"verify finds/{found.name}", "the same over")


def check_traces(checks, game, options=""):
    record = f"trace {shlex.quote(str(game))} --steps 600 --input random {options} -o"
    checks.linux(f"{record} linux.jsonl")
    checks.windows("verify linux.jsonl", "the same over")
    checks.windows(f"{record} windows.jsonl")
    checks.linux("verify windows.jsonl", "the same over")
    checks.same("both systems write the same trace", "linux.jsonl", "windows.jsonl")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--game", type=Path, action="append", default=[], help="compare this game's traces too")
    args, for_pytest = parser.parse_known_args()
    if args.folder.resolve().is_relative_to(ROOT):
        parser.error("the folder must be outside the checkout, which is copied into it")
    wine = Wine(args.folder.resolve())
    wine.set_up()
    with tempfile.TemporaryDirectory(dir=wine.folder) as work:
        checks = Checks(wine, Path(work))
        check_install(checks)
        check_commands(checks)
        # By a relative path, since the game keeps an error's text.
        shutil.copytree(Path(__file__).with_name("game"), checks.work / "some/folder")
        check_traces(checks, "some/folder/room.toml", "--save-folder some/folder/saves")
        for game in GAMES + args.game:
            check_traces(checks, game.resolve())
    result = wine.run(wine.python, "-m", "pytest", "-q", "--ignore=tests/window", *for_pytest)
    checks.expect(f"pytest: {result[1].strip().splitlines()[-1]}", result)
    return 1 if checks.failures else 0


if __name__ == "__main__":
    sys.exit(main())
