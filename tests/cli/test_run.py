"""`gmlike run` on a machine that cannot show a window."""

import json
import sys

import pytest

from gmlike.cli import main
from gmlike.cli.run import demo_room

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can the display be taken away")

ROOM = """
room = { width = 100, height = 100, speed = 10 }
objects.obj_ball.events = { create = "hspeed = 0.5;", step = "if (keyboard_check(vk_space)) game_end();" }
instances = [{ object = "obj_ball", x = 0, y = 7 }]
"""


@pytest.fixture(autouse=True)
def no_display(monkeypatch, tmp_path):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("ARCADE_HEADLESS", raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "room.toml").write_text(ROOM)


@pytest.mark.parametrize(("options", "steps", "x"), [([], 30, "15"), (["--steps", "5"], 5, "2.50")])
def test_it_says_why_in_one_line_and_where_things_ended_up(capsys, options, steps, x):
    assert main(["run", "room.toml", *options]) == 0
    out, err = capsys.readouterr()
    assert out == f"After {steps} steps in room:\n  obj_ball 100001 at ({x}, 7)\n"
    assert err.count("\n") == 1 and "no display" in err and "install xvfb" in err


def test_missing_opengl_names_the_packages(capsys, monkeypatch):
    class Broken:
        def __getattr__(self, name):
            raise ImportError('Library "GL" not found.')

    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setitem(sys.modules, "gmlike.window.game_window", Broken())
    assert main(["run", "room.toml"]) == 0
    err = capsys.readouterr().err
    assert err.count("\n") == 1 and "OpenGL" in err and "libgl1-mesa-dri" in err


def test_the_demo_is_found_from_any_folder(capsys):
    assert demo_room().is_file()
    assert main(["run", "--steps", "1"]) == 0
    assert "After 1 step in demo" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--screenshot", "a.png"], "cannot take a screenshot"),
        (["--record", "a.jsonl"], "cannot record"),
        (["--screenshot", "a.txt"], "must end in .png"),
    ],
)
def test_what_cannot_be_made_is_a_failure_and_leaves_no_file(capsys, tmp_path, options, complaint):
    assert main(["run", "room.toml", *options]) == 2
    assert complaint in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["room.toml"]


def test_scripted_input_can_be_recorded_without_a_window(capsys, tmp_path):
    (tmp_path / "keys.json").write_text('{"3": ["vk_space"]}')
    assert main(["run", "room.toml", "--input", "keys.json", "--record", "a.jsonl"]) == 0
    assert "The game ended after 3 steps" in capsys.readouterr().out
    last = json.loads((tmp_path / "a.jsonl").read_text().splitlines()[-1])
    assert (last["step"], last["end"]) == (3, "game_end")
