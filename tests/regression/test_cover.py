"""`cover`. Budgets are small, so that each search stays in this process."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from gmlike.regression.covering import covering
from gmlike.regression.covering.jobs import _thinned
from gmlike.regression.search import pool
from tests.regression.games import BOX, read_lines, record, wall, write_game

MENU = Path(__file__).parents[1] / "porting/menu"
WALK = "x += (keyboard_check(vk_right) - keyboard_check(vk_left)) * 4;"


@pytest.fixture
def cover(gmlike, capsys):
    """Run `cover`, check that its traces verify, and give its JSON report."""

    def run(options="", source="game.json", steps=1500):
        said = gmlike(f"cover {source} -o out --json --jobs 1 --steps {steps} {options}")
        report, _ = json.JSONDecoder().raw_decode(said)
        gmlike(f"verify {' '.join(trace['path'] for trace in report['traces'])}")
        return report

    return run


def script(text, name="step.gml"):
    Path(name).write_text(text)
    return {"file": name}


def scenes(folder="out"):
    lines = (line for path in sorted(Path(folder).glob("*.jsonl")) for line in read_lines(path))
    return [change for line in lines for change in line.get("input", {}).get("scene", [])]


def files(folder="out"):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*.*")}


def test_it_clicks_through_menus_and_its_traces_catch_every_mistake(cover):
    report = cover("--mutants 99", MENU)
    assert report["rooms"] == {"played": ["menu", "select", "level"], "entered": [], "never_reached": []}
    # The lives, the pace, the `+=`, and the text's x and y.
    assert report["mutants"] == {"planted": 5, "caught": 5, "missed": []}
    assert len(report["traces"]) == 1


def test_the_test_that_it_writes_fails_when_the_game_changes(cover):
    write_game(events={"step": script(WALK)})
    cover()
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "out"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    script(WALK.replace("4", "5"))
    failed = subprocess.run(command, capture_output=True, text=True)
    assert failed.returncode == 1 and "step.gml:1" in failed.stdout


@pytest.mark.parametrize(
    "condition",
    [
        "keyboard_check_pressed(70 + 5)",
        "keyboard_check(vk_shift) && keyboard_check_released(ord('J'))".replace("'", '"'),
        "gamepad_button_check_pressed(0, gp_face3)",
        "gamepad_axis_value(0, gp_axislh) < -0.5",
        "mouse_wheel_up()",
        'string_pos("42", keyboard_string) > 0',
        "mouse_check_button_pressed(mb_left) && point_in_rectangle(mouse_x, mouse_y, 290, 7, 294, 11)",
        "point_in_circle(device_mouse_x_to_gui(0), device_mouse_y_to_gui(0), 31, 200, 2)",
        "mouse_check_button_pressed(mb_left) && mouse_x > 50 && mouse_x < 56 && mouse_y > 120 && mouse_y < 126",
        "mouse_x > 250 && mouse_x < 256 && mouse_y > 20 && mouse_y < 26 && mouse_check_button(mb_left)",
    ],
)
def test_it_takes_hints_from_what_the_game_reads(cover, condition):
    write_game(events={"step": script(f"if ({condition})\n    found = true;")})
    assert cover(steps=6000)["lines"] == {"run": 2, "played": 2, "total": 2}


def test_it_walks_further_than_one_run_goes_to_touch_something(cover):
    objects = {"obj_flag": {"sprite": "spr_box", "events": {"collision:obj_player": "instance_destroy();"}}}
    flag = {"object": "obj_flag", "x": 3900, "y": 100}
    write_game(events={"step": WALK}, objects=objects, instances=[flag], room={"width": 4000, "height": 240})
    assert cover(steps=20_000)["lines"] == {"run": 2, "played": 2, "total": 2}
    assert scenes() == []


def test_what_play_cannot_reach_gets_a_scene_and_is_reported_apart(cover, gmlike):
    Path("vault.json").write_text(json.dumps({"instances": [{"object": "obj_guard", "x": 0, "y": 0}]}))
    Path("hall.json").write_text(json.dumps({"instances": [{"object": "obj_player", "x": 0, "y": 0}]}))
    game = {
        "rooms": ["hall.json", "vault.json"],
        "room": {"width": 99, "height": 99},
        "objects": {
            "obj_player": {"events": {"step": "if (keyboard_check(vk_up)) global.code = 7;"}},
            "obj_guard": {"events": {"step": "seen = global.code;"}},
        },
    }
    Path("game.json").write_text(json.dumps(game, indent=1))
    report = cover(steps=4000)
    assert report["rooms"] == {"played": ["hall"], "entered": ["vault"], "never_reached": []}
    assert report["lines"] == {"run": 2, "played": 1, "total": 2}
    # The guard needs the global that only play sets.
    assert {"room": "vault"} in scenes()
    text = gmlike("cover game.json -o out --jobs 1 --steps 4000")
    assert "2 of 2 (100%), 1 of them only after a scene" in text and "rooms entered by a scene: vault" in text


@pytest.mark.parametrize(
    ("events", "change"),
    [
        ({"step": "if (coins >= 1000)\n won = 1;"}, "set"),
        ({"step": "if (global.mode == 12)\n won = 1;"}, "set"),
        ({"step": "if (score > 500)\n won = 1;"}, "set"),
        ({"step": 'switch (mood) {\n case "cross": won = 1; }'}, "set"),
        ({"alarm_3": "won = 1;"}, "set"),
        ({"collision:obj_wall": "won = 1;"}, "set"),
        ({"collision:obj_wall": "if (coins > 50)\n won = 1;\ninstance_destroy(other);"}, "set"),
        ({"step": "if (place_meeting(x, y, obj_wall))\n won = 1;"}, "set"),
        ({"step": "if (!instance_exists(obj_wall))\n won = 1;"}, "destroy"),
        ({"step": "with (obj_ghost)\n x = 1;"}, "create"),
    ],
)
def test_the_kinds_of_scene(cover, events, change):
    events = {name: script(text, f"{number}.gml") for number, (name, text) in enumerate(events.items())}
    create = 'coins = 0; global.mode = 0; mood = "calm";'
    write_game(events={"create": create, **events}, objects={"obj_ghost": {}}, instances=[wall(250, 200)])
    lines = cover(steps=4000)["lines"]
    assert lines["played"] < lines["run"] == lines["total"]
    assert any(change in each for each in scenes())


def test_lines_that_cannot_run_are_named_and_their_mutants_missed(cover):
    text = "x += 1;\nif (false) {\n  y = 5;\n  // Nothing.\n  y -= 2;\n}\nif (1 > 2) x = 9;\n"
    write_game(events={"step": script(text)})
    report = cover("--mutants 99")
    # Line 7 holds two statements, and only one of them runs.
    assert (report["lines"]["run"], report["lines"]["total"]) == (2, 5)
    assert [(each["first"], each["last"], each["lines"]) for each in report["never_ran"]] == [(3, 7, 3)]
    missed = {(each["line"], each["before"]): each["ran"] for each in report["mutants"]["missed"]}
    assert missed == {
        (3, "5"): False,
        (5, "-="): False,
        (5, "2"): False,
        (7, "1"): True,
        (7, "2"): True,
        (7, "9"): True,
    }


def test_the_games_own_error_is_reported_with_input_that_repeats_it(cover, gmlike):
    write_game(events={"step": script(f"{WALK}\nif (x > 200)\n  x = missing;")})
    report = cover(steps=4000)
    error = report["errors"][0]
    assert "step.gml:3" in error["message"] and not error["after_scene"]
    assert "'missing'" in gmlike(f"trace game.json --input {error['input']} --steps {error['step']}", 1)
    # A step that fails is in no trace, so it counts for nothing.
    assert [(each["first"], each["last"]) for each in report["never_ran"]] == [(3, 3)]


@pytest.mark.parametrize("events", [{"create": "x = missing;"}, {"step": "x = missing;"}, {"step": "while (true) {}"}])
def test_a_game_that_cannot_play_one_step_gets_no_test(gmlike, events):
    write_game(events=events)
    said = gmlike("cover game.json -o out --jobs 1 --steps 500", 1)
    assert "no step to record" in said and ("'missing'" in said or "endless" in said)
    assert not Path("out").exists()


def test_the_result_is_the_same_with_any_number_of_processes(gmlike, monkeypatch):
    monkeypatch.setattr(pool, "_SECONDS_ALONE", 0)
    step = f"{WALK} if (irandom(40) == 0) hp -= 1; if (hp < -900) y += 1;"
    write_game(events={"create": "hp = 9;", "step": step, "collision:obj_wall": "hp = 9;"}, instances=[wall(20, 200)])
    for jobs in (1, 3):
        gmlike(f"cover game.json -o out{jobs} --jobs {jobs} --steps 6000")
    assert files("out1") == files("out3") and scenes("out1")


def test_it_starts_from_the_users_recording_and_never_removes_it(cover):
    # No search would find this many presses in a row.
    step = 'typed += keyboard_check_pressed(ord("A")) ? "a" : (keyboard_check(ord("A")) ? "-" : ".");\n'
    step += 'if (string_pos(string_repeat("a--.", 12), typed) > 0) is_open = true;\n'
    step += "if (is_open * keyboard_check(vk_up))\n  y -= 1;"
    write_game(events={"create": 'typed = ""; is_open = false;', "step": script(step)})
    Path("keys.json").write_text(json.dumps({str(n): ["A"] if n % 4 == 1 else [] for n in range(1, 49) if n % 4 < 2}))
    record("--input", "keys.json", "--seed", "5", steps=50, to="mine.jsonl")
    assert cover("--input mine.jsonl")["lines"] == {"run": 5, "played": 5, "total": 5}
    header, *lines = read_lines("out/input-mine.jsonl")
    assert header["seed"] == 5
    assert [line.get("input") for line in lines] == [line.get("input") for line in read_lines("mine.jsonl")[1:]]
    kept = files()["input-mine.jsonl"]
    assert cover()["lines"]["played"] == 3
    cover("--input out/input-mine.jsonl")
    assert files()["input-mine.jsonl"] == kept and "input-mine_2.jsonl" not in files()


def test_a_second_run_replaces_only_its_own_unchanged_files(cover, gmlike):
    write_game(events={"step": WALK})
    Path("out").mkdir()
    Path("out/play-game.jsonl").write_text("mine")
    cover()
    first = files()
    assert first["play-game.jsonl"] == b"mine" and "play-game_2.jsonl" in first
    cover()
    assert files() == first
    write_game(events={"step": "x += 1;"})
    cover()
    assert files()["play-game_2.jsonl"] != first["play-game_2.jsonl"]
    Path("out/play-game_2.jsonl").write_text("edited")
    assert "kept, since they have changed" in gmlike("cover game.json -o out --jobs 1 --steps 500")
    assert files()["play-game_2.jsonl"] == b"edited"


def test_a_busy_game_is_sampled_to_stay_small_and_still_catches_a_change(cover, gmlike, monkeypatch):
    monkeypatch.setattr(covering, "_MAX_BYTES", 60_000)
    bees = [{"object": "obj_bee", "x": n, "y": 0} for n in range(60)]
    objects = {"obj_bee": {"events": {"step": script("y += 1;")}}}
    write_game(events={"step": WALK}, objects=objects, instances=[*bees, *(wall(n, 200) for n in range(99))])
    cover()
    for path in Path("out").glob("*.jsonl"):
        header = read_lines(path)[0]
        assert header["sampled"][:2] == [0, 1] and "obj_wall" not in header["watch"]
    script("y += 2;")
    assert "first difference at step 1" in gmlike(f"verify {path}", 1)


def test_python_is_played_though_it_is_not_counted(cover):
    source = "import gmlike\nclass P(gmlike.Instance):\n def on_step(self):\n"
    Path("p.py").write_text(source + "  self.x += 4 * self.world.keyboard.is_down('vk_right')\n")
    write_game(player={"python": "p.py:P"}, sprites={"spr_box": BOX})
    report = cover(steps=3000)
    assert report["has_python"] and report["lines"]["total"] == 0
    entries = (
        entry for trace in report["traces"] for line in read_lines(trace["path"]) for entry in line.get("instances", [])
    )
    assert any(entry["vars"].get("x", 0) > 100 for entry in entries)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o game.json", "not a folder"),
        ("-o out --room hal", "no room 'hal'"),
        ("-o out --input none.jsonl", "no such file"),
        ("-o out --input empty.json", "holds no step"),
        ("-o out --seconds 0", "above 0"),
    ],
)
def test_a_bad_command_writes_nothing(gmlike, options, message):
    write_game()
    Path("empty.json").write_text("{}")
    assert message in gmlike(f"cover game.json {options}", 2)
    assert not Path("out").exists()


def test_a_narrow_recording_in_the_folder_does_not_stand_for_more_than_it_holds(cover, gmlike):
    write_game(events={"create": "a = 0;", "step": script("a += 1;")})
    Path("out").mkdir()
    mine = Path(record("--watch", "obj_player:y", to="out/mine.jsonl")).read_bytes()
    cover("--input out/mine.jsonl")
    script("a += 5;")
    assert "first difference" in gmlike("verify out/input-mine.jsonl", 1)
    cover("--input out/mine.jsonl")
    assert files()["mine.jsonl"] == mine and [name for name in files() if "input" in name] == ["input-mine.jsonl"]


def test_an_edited_test_file_is_kept_alone_and_another_games_traces_are_not_replaced(cover, gmlike):
    write_game(events={"step": WALK})
    cover()
    Path("out/test_game_traces.py").write_text("# Mine.")
    cover()
    cover()
    assert {name: text for name, text in files().items() if name.endswith(".py")} == {"test_game_traces.py": b"# Mine."}
    before = files()
    assert "holds the traces of game.json" in gmlike(f"cover {write_game('other.json')} -o out", 2)
    assert files() == before


def test_a_trace_stops_short_of_a_freeze_or_an_error_that_follows_what_it_needs(cover):
    for ending in ("while (true) {}", "x = missing;"):
        write_game(events={"create": "a = 0;", "step": f"a++; if (a > 10) {ending}"})
        report = cover(steps=300)
        assert report["traces"][0]["steps"] == 10 and report["errors"][0]["step"] == 11


def test_there_is_a_trace_however_little_time_there_is(gmlike):
    write_game(events={"step": WALK})
    assert "1 trace of" in gmlike("cover game.json -o out --seconds 0.0001")


def test_a_game_of_nothing_but_walls_is_recorded_and_an_empty_one_is_not(cover, gmlike):
    game = {"room": {"width": 99, "height": 99}, "objects": {"obj_wall": {}}}
    Path("game.json").write_text(json.dumps(game))
    assert "no step to record" in gmlike("cover game.json -o out", 1)
    Path("game.json").write_text(json.dumps(game | {"instances": [wall(n, 0) for n in range(30)]}))
    assert len(cover(steps=300)["traces"]) == 1


def test_a_statement_whose_error_is_caught_has_run_and_the_errors_path_is_not_recorded(cover, gmlike, monkeypatch):
    write_game(events={"step": script("try {\n  a = missing + 1;\n} catch (e) {\n  last = e;\n}")})
    assert cover(steps=300)["lines"] == {"run": 3, "played": 3, "total": 3}
    monkeypatch.chdir("out")
    gmlike("verify play-game.jsonl")


def test_a_mutant_on_a_conditions_second_line_is_tried(cover):
    write_game(events={"step": script("if (x == 100 &&\n  sprite_width > 50) y = 9;")})
    assert ">" not in [each["before"] for each in cover("--mutants 99", steps=300)["mutants"]["missed"]]


def test_thinning_keeps_the_first_step_the_last_and_one_in_each_room():
    kept = _thinned(set(range(401)), 1, room_changes=[100, 103])
    assert len(kept) <= 12 and {0, 99, 102, 400} <= kept
    assert _thinned({0, 5, 9}, 1, []) == {0, 5, 9}
