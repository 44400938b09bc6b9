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


@pytest.mark.parametrize(
    ("step", "stops"),
    [
        ("d3d_start();", True),
        ("steam_set_achievement(1); ps5_gamepad_reset_color(0);", False),
        ("try { mod_start(); } catch (e) {}", False),
        ("try { mod_start(); } finally {}", True),
        ("try { throw 1; } catch (e) { mod_start(); }", True),
        ("var keep = physics_world_create;", False),
        ('self[$ "part" + string(1)] = function() {}; part1();', False),
        ('self[$ "part" + string(1)] = function() {}; prat1();', True),
    ],
)
def test_check_agrees_with_play_about_what_is_an_error(check, step, stops):
    assert check(step)[0] == stops
    assert main(["trace", "game.json", "--steps", "1", "-o", "run.jsonl"]) == stops


def test_stand_ins_are_listed(check):
    status, out, _ = check('x = show_question("?") + string_width(os_get_language()) + rollback_end_game;')
    names = ("show_question", "string_width", "os_get_language", "rollback_end_game")
    assert status == 0 and all(f"notice: {name} is a stand-in" in out for name in names)


def test_each_thing_is_said_once_with_its_other_places(check):
    step = "flor(1);\n" * 4 + "show_debug_overlay(1);\n" * 2
    _, out, _ = check(step)
    assert out.count("flor'") == 1 and "(also at step.gml:2:1, step.gml:3:1 and 1 more)" in out
    assert out.endswith("1 error, 1 notice\n")
    problems = json.loads(check(step, "--json")[1])["problems"]
    assert [[each["line"] for each in (it, *it["also_at"])] for it in problems] == [[1, 2, 3, 4], [5, 6]]
