import json

import pytest

from gmlike.cli import main
from gmlike.rules import NEWEST_VERSION
from tests.gml.games import write_game


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Check a game whose one object has this Step event."""
    monkeypatch.chdir(tmp_path)

    def run(step, *options):
        (tmp_path / "step.gml").write_text(step)
        write_game(tmp_path, {"obj_a": {"create": 'show_debug_message("played");', "step": {"file": "step.gml"}}})
        return main(["check", "game.json", *options]), *capsys.readouterr()

    return run


def test_a_sound_game_passes_and_is_not_played(check):
    assert check("x += 1;") == (0, "game.json: 0 errors, 0 notices\n", "")


def test_everything_that_would_not_run_is_listed_with_its_line(check):
    status, out, _ = check("if (false) physics_world_create(1);\nx = ;\nflor(1);\ny = clamp(1);\nx = sped;", "--json")
    report = json.loads(out)
    assert status == 1 and report["rooms"] == ["game"] and report["gamemaker"] == NEWEST_VERSION
    assert [(p["file"], p["line"], p["severity"]) for p in report["problems"]] == [
        *(("step.gml", line, "error") for line in (1, 2, 3, 4)),
        ("step.gml", 5, "notice"),
    ]
    assert "physics_world_create" in report["problems"][0]["message"]
    assert "Did you mean 'speed'?" in report["problems"][4]["message"]


def test_decoration_is_only_a_notice(check):
    status, out, _ = check("show_debug_overlay(true);")
    assert status == 0 and "step.gml:1:1: notice: show_debug_overlay" in out and out.endswith("0 errors, 1 notice\n")


def test_what_only_compiling_finds_is_listed_too(check):
    status, out, _ = check("repeat (1) " * 40 + "x++;")
    assert status == 1 and "nested too deeply" in out


def test_a_lone_gml_file_can_be_checked(tmp_path, capsys):
    (path := tmp_path / "lone.gml").write_text("\na = );")
    assert main(["check", str(path)]) == 1
    assert f"{path}:2:5: error" in capsys.readouterr().out


def test_an_unreadable_source_is_unusable(tmp_path, capsys):
    (path := tmp_path / "room.toml").write_text("room = {")
    assert main(["check", str(path), "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == "" and "room.toml" in err


def test_three_dimensions_are_an_error(check):
    status, out, _ = check("vertex_position_3d(0, 1, 2, 3);")
    assert status == 1 and "step.gml:1:1: error: 3D is out of gmlike's scope" in out
