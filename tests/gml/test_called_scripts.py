"""A script that declares functions and is called by its own name, as libraries do to be set up in time."""

import pytest

from gmlike.cli import main
from tests.gml.games import play, write_game

SETUP = """
global.runs = variable_global_exists("runs") ? global.runs + 1 : 1;
if (global.runs > 2) exit;
function twice(n) { return 2 * n; }
show_debug_message(twice(global.runs));
"""


@pytest.fixture
def game(tmp_path):
    def write(setup):
        (tmp_path / "setup.gml").write_text(setup)
        objects = {"obj_a": {"create": "setup(); setup(); show_debug_message(twice(global.runs));"}}
        return write_game(tmp_path, objects, scripts=[{"file": "setup.gml"}])

    return write


def test_its_own_code_runs_at_the_start_and_at_each_call(game, tmp_path):
    assert play(game(SETUP)) == ["2", "4", "6"]
    assert main(["port", str(game(SETUP)), "-o", str(tmp_path / "ported"), "--verify", "--steps", "2"]) == 0
    assert play(tmp_path / "ported") == ["2", "4", "6"]


def test_check_says_when_such_a_call_does_nothing(game, capsys):
    assert main(["check", str(game("function twice(n) { return 2 * n; }"))]) == 0
    assert "notice: setup is called, which does nothing" in capsys.readouterr().out
