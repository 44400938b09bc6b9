"""`verify --update`: what it records again, what it reports, and what it refuses."""

import shutil
from pathlib import Path

import pytest

from gmlike import loading
from tests.regression.games import read_lines, record, write_game, write_lines

RELEASED = Path(__file__).parents[1] / "formats" / "released"
WALK = {"create": "hp = 3;", "step": "if (keyboard_check(vk_right)) x += 2;"}
SCENE = [{"set": "obj_player", "vars": {"hp": 9}}]


def walk(*options, steps=8, to="t.jsonl", script=None):
    write_game(events=WALK)
    write_lines("keys.json", script or {"3": ["vk_right"], "6": {"keys": [], "scene": SCENE}})
    return record("--input", "keys.json", *options, steps=steps, to=to)


def inputs(name):
    return [line.get("input") for line in read_lines(name)]


def files():
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path().glob("*.jsonl*")}


def test_an_update_keeps_the_input_and_settings_and_says_what_changed(gmlike):
    header, *_ = read_lines(walk("--seed", "7", "--watch", "obj_player:x,hp", "--time-limit", "9"))
    before = inputs("t.jsonl")
    write_game(events=WALK | {"step": "if (keyboard_check(vk_right)) x += 5; if (x > 108) hp -= 1;"})
    output = gmlike("verify t.jsonl --update")
    assert "updated; first difference at step 3" in output and "x: 102 recorded, 105 now" in output
    assert "obj_player: x (from step 3), hp (from step 4)" in output
    lines = read_lines("t.jsonl")
    assert (lines[0], inputs("t.jsonl"), lines[-1]["step"]) == (header, before, 8)
    assert lines[7]["instances"][0]["vars"] == {"hp": 8}
    gmlike("verify t.jsonl")


def test_a_trace_that_still_holds_is_not_touched(gmlike):
    header, *lines = read_lines(walk())
    write_lines("t.jsonl", header | {"gmlike_version": "0.0.1"}, *lines[:-1], lines[-1] | {"end": "closed"})
    before = files()
    assert "nothing changed over 8 steps" in gmlike("verify t.jsonl --update")
    assert files() == before


def test_new_and_lost_variables_are_changes(gmlike):
    walk(script={"3": ["vk_right"]})
    write_game(events=WALK | {"create": "hp = 3; mana = 1;"})
    assert "obj_player: mana (new)" in gmlike("verify t.jsonl --update")
    write_game(events=WALK)
    assert "obj_player: mana (no longer recorded)" in gmlike("verify t.jsonl --update")


def test_a_tap_that_the_world_never_shows_is_kept(gmlike):
    header, *lines = read_lines(walk())
    lines[1]["input"] = {"tapped": ["Z"]}
    write_lines("t.jsonl", header | {"note": "mine"}, *lines)
    write_game(events=WALK | {"step": "y += keyboard_check_pressed(ord('Z'));".replace("'", '"')})
    gmlike("verify t.jsonl --update")
    assert (inputs("t.jsonl")[2], read_lines("t.jsonl")[0]["note"]) == ({"tapped": ["Z"]}, "mine")
    gmlike("verify t.jsonl")


def test_sampling_is_kept_and_a_shortened_trace_samples_its_last_step(gmlike):
    header, *lines = read_lines(walk("--watch", "obj_player:x"))
    lines = [{key: value for key, value in line.items() if key != "instances" or not line["step"]} for line in lines]
    write_lines("t.jsonl", header | {"sampled": [0, 8]}, *lines)
    assert "x: 100 recorded, 106 now" in gmlike("verify t.jsonl --update")
    assert [line["step"] for line in read_lines("t.jsonl") if "instances" in line] == [0, 8]
    assert "shortened from 8 steps to 4" in gmlike("verify t.jsonl --update --steps 4")
    header, *lines = read_lines("t.jsonl")
    assert (header["sampled"], lines[-1]["instances"][0]["vars"]) == ([0, 4], {"x": 104})


@pytest.mark.parametrize(
    ("events", "message"),
    [
        ({"step": "x += 1; if (x == 104) x = nonsense;"}, "the game fails at step 4"),
        ({"step": "x += 1; if (x == 104) game_end();"}, "ends at step 4 of 8"),
        ({"create": "health_left = 3;"}, "the scene sets obj_player.hp, which does not exist"),
        ({"step": "instance_destroy();"}, "the scene needs obj_player #1"),
    ],
)
def test_a_run_that_cannot_use_all_the_input_changes_no_file(gmlike, events, message):
    walk(to="short.jsonl", steps=0)
    walk()
    write_game(events=WALK | events)
    before = files()
    output = gmlike("verify short.jsonl t.jsonl --update", status=1)
    assert message in output and "no file was changed" in output
    assert files() == before


def test_an_early_end_is_accepted_with_steps(gmlike):
    walk()
    write_game(events=WALK | {"step": "x += 1; if (x == 104) game_end();"})
    assert "--update --steps 4" in gmlike("verify t.jsonl --update", status=1)
    gmlike("verify t.jsonl --update --steps 4")
    assert read_lines("t.jsonl")[-1]["end"] == "game_end"
    write_game(events=WALK | {"step": "x += 1; if (x == 103) game_end();"})
    assert "the run: how it ends (from step 3)" in gmlike("verify t.jsonl --update")
    write_game(events=WALK | {"step": "x += 1; if (x == 102) game_end();"})
    assert "the rest of the input would be lost" in gmlike("verify t.jsonl --update", status=1)


def test_a_trace_of_an_error_is_updated_once_the_error_is_mended(gmlike):
    write_game(events={"step": "x += 1; if (x == 103) x = nonsense;"})
    gmlike("trace game.json --steps 5 -o t.jsonl", status=1)
    gmlike("verify t.jsonl --update", status=1)
    write_game(events={"step": "x += 1;"})
    gmlike("verify t.jsonl --update")
    assert "the same over 3 steps" in gmlike("verify t.jsonl")


def test_a_watched_variable_is_not_lost_silently(gmlike):
    walk("--watch", "obj_player:x,hp", script={"3": ["vk_right"]})
    write_game(events=WALK | {"create": ""})
    assert "--rename hp=NEW" in gmlike("verify t.jsonl --update", status=1)
    gmlike("verify t.jsonl --update --ignore obj_player:hp")
    gmlike("verify t.jsonl")


def test_a_trace_that_would_check_nothing_is_not_written(gmlike):
    walk("--watch", "obj_player", script={"3": ["vk_right"]})
    write_game(events={"create": "instance_destroy();"})
    before = files()
    assert "nothing was compared" in gmlike("verify t.jsonl --update", status=2)
    assert files() == before


@pytest.mark.parametrize(
    "options",
    ["--input keys.json", "--tolerance 1", "--plot a.png", "--steps 0", "--rename a=b", "--ignore a", "no.jsonl"],
)
def test_a_bad_option_changes_no_file(gmlike, options):
    walk()
    write_game(events=WALK | {"step": "y += 1;"})
    before = files()
    gmlike(f"verify --update t.jsonl {options}", status=2)
    assert files() == before


@pytest.mark.parametrize(
    "header", [{}, {"watch": ["obj_player:x"]}, {"watch": ["all"], "short_circuit": True, "recorder": 2}]
)
def test_another_tools_trace_is_never_replaced(gmlike, header):
    write_game()
    step = {"step": 0, "instances": [{"id": 1, "object": "obj_player", "vars": {"x": 5}}], "end": "steps"}
    write_lines("t.jsonl", {"gmlike_trace": 1, "source": "game.json"} | header, step)
    before = files()
    assert "gmlike did not record this trace" in gmlike("verify t.jsonl --update", status=2)
    assert files() == before


def test_a_trace_that_was_cut_short_is_refused(gmlike):
    write_lines("t.jsonl", *read_lines(walk())[:-1])
    assert "cut short" in gmlike("verify t.jsonl --update", status=2)


def test_against_and_other_settings_are_written_and_reported(gmlike):
    walk(to="traces/t.jsonl")
    Path("game.json").rename("moved.json")
    output = gmlike("verify traces/t.jsonl --update --against moved.json --seed 4")
    assert "it now names the game moved.json" in output and "the seed was 0, and is now 4" in output
    header = read_lines("traces/t.jsonl")[0]
    assert (header["source"], header["seed"]) == ("../moved.json", 4)


def test_a_game_is_read_and_compiled_once_for_all_its_traces(gmlike, monkeypatch):
    walk(to="a.jsonl")
    walk(to="b.jsonl", steps=3)
    calls = []
    for name in ("read", "build"):
        real = getattr(loading, name)
        monkeypatch.setattr(loading, name, lambda *args, name=name, real=real: calls.append(name) or real(*args))
    assert "2 of 2 traces pass" in gmlike("verify a.jsonl b.jsonl")
    assert calls == ["read", "build"]


def test_a_first_release_trace_is_brought_up_to_date(gmlike):
    shutil.copytree(RELEASED / "ported", "ported")
    trace = "ported/traces/rm_first.jsonl"
    before = inputs(trace)
    output = gmlike(f"verify {trace} --update --against ported")
    assert "updated; the same over" in output and "exact maths" in output and "now also holds" in output
    assert read_lines(trace)[0]["detail"] == 2
    assert inputs(trace) == before
    assert "nothing changed" in gmlike(f"verify {trace} --update")


def test_a_sampled_game_that_ends_sooner_still_samples_its_last_step(gmlike):
    write_game(events={"step": "if (++x == 108) game_end();"})
    header, first, *lines = read_lines(record("--watch", "obj_player:x", steps=9))
    write_lines("t.jsonl", header | {"sampled": [0, 8]}, first, *({"step": it} for it in range(1, 8)), lines[-1])
    gmlike("verify t.jsonl")
    write_game(events={"step": "if (++x == 105) game_end();"})
    gmlike("verify t.jsonl --update")
    header, *lines = read_lines("t.jsonl")
    assert (header["sampled"], lines[-1]["instances"][0]["vars"]) == ([0, 5], {"x": 105})
