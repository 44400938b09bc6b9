"""The test files that `port` and `cover` write, run by pytest itself."""

import shutil
import subprocess
from pathlib import Path

import pytest
from ruff import find_ruff_bin

from gmlike.porting.code.printing import RUFF_FILE, ruff_settings
from gmlike.regression.pytest_files import cover_test, port_test
from tests.docs.pages import run
from tests.regression.games import read_lines, record, write_game, write_lines

__all__ = ["run"]

ROOM = """
room = { width = 64, height = 64 }
objects.obj_player.python = "hero.py:Hero"
instances = [{ object = "obj_player", x = 100, y = 100 }]
"""
HERO = """
from gmlike import Instance
steps = []

class Hero(Instance):
    def on_step(self):
        steps.append(1)
        self.x = 100 + len(steps) * 2
"""


@pytest.fixture
def port(run):
    """A Python game with two traces of its original, which has been deleted."""
    write_game(events={"step": "x += 2;"})
    for steps in (3, 4):
        record("--watch", "obj_player:x", steps=steps, to=f"old/traces/{steps}.jsonl")
    Path("game.json").unlink()
    for name, text in {"game.toml": ROOM, "hero.py": HERO, "test_port.py": port_test()}.items():
        Path("old", name).write_text(text)
    return Path("old").rename("port")


def contents(port):
    return [path.read_bytes() for path in sorted(port.glob("traces/*"))]


def test_a_ports_tests_pass_fail_and_update(run, port):
    before = contents(port)
    assert "3 passed" in run("pytest")[1]
    assert (run("pytest --gmlike-update")[0], contents(port)) == (0, before)
    (port / "hero.py").write_text(HERO.replace("* 2", "* 3"))
    status, output = run("pytest")
    assert (status, contents(port)) == (1, before)
    assert "x: 102 recorded, 103 now" in output and "hero.py:8" in output and "gmlike/" not in output
    status, output = run("pytest --gmlike-update")
    assert (status, "obj_player: x (from step 1)" in output) == (0, True)
    assert read_lines(port / "traces/3.jsonl")[0]["source"] == ".."
    assert "3 passed" in run("pytest")[1]


@pytest.mark.parametrize("option", ["", "--gmlike-update"])
@pytest.mark.parametrize("change", [("steps.append(1)", "1 / 0"), ("steps = []", "1 / 0"), ("steps = []", "steps = [")])
def test_a_broken_port_fails_without_the_engines_frames(run, port, change, option):
    before = contents(port)
    (port / "hero.py").write_text(HERO.replace(*change))
    status, output = run(f"pytest {option}")
    assert (status, contents(port)) == (1, before)
    assert "2 failed" in output and "hero.py" in output and "gmlike/" not in output


def test_an_update_only_verifies_another_tools_trace(run, port):
    for x, status in ((100, 0), (5, 1)):
        step = {"step": 0, "instances": [{"id": 1, "object": "obj_player", "vars": {"x": x}}], "end": "steps"}
        write_lines(port / "traces/real.jsonl", {"gmlike_trace": 1}, step)
        before = contents(port)
        assert (run("pytest --gmlike-update")[0], contents(port)) == (status, before)


def test_no_traces_is_a_failure(run, port):
    shutil.rmtree(port / "traces")
    assert run("pytest")[0] == 1


def test_covers_traces_are_each_checked_against_their_own_game(run):
    for name in "ab":
        record(source=write_game(f"{name}.json", events={"step": "x += 2;"}), to=f"tests/{name}.jsonl")
    Path("tests/test_traces.py").write_text(cover_test())
    write_game("b.json", events={"step": "x += 3;"})
    assert "1 failed, 2 passed" in run("pytest")[1]


@pytest.mark.parametrize("width", [50, 88, 320])
def test_the_files_pass_a_ports_ruff_settings(tmp_path, width):
    (tmp_path / RUFF_FILE).write_text(f"line-length = {width}\n" + ruff_settings([]))
    (tmp_path / "test_a.py").write_text(port_test(), newline="\n")
    (tmp_path / "test_b.py").write_text(cover_test(), newline="\n")
    for words in (["check"], ["format", "--check"]):
        assert subprocess.run([find_ruff_bin(), *words, "--no-cache"], cwd=tmp_path, check=False).returncode == 0
