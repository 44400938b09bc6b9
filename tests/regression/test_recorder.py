"""The GML recorder, played inside gmlike. A game must match its own recording, and must not once it is changed."""

import json
import shutil
from pathlib import Path

import pytest

from tests.regression.games import BOX, write_lines
from tests.support import run_gml

TARGETS = ["html5", "windows"]
STEPS = 16
# `global.t` is the step's number, and `drift` grows by one in each step that the player has. The changed game lets it
# grow faster from step 13 on.
CLOCK = "global.t = ceil(get_timer() / 1000000 * game_get_speed(gamespeed_fps) - 0.5);"
DRIFT = "drift += 1;"
CHANGED_DRIFT = "drift += 1 + (global.t >= 13);"


def write(folder, events=None, *, watch=(), recorder=None, objects=None, first=(), second=(), room=None, drift=DRIFT):
    """A game of two rooms, each with a player. `recorder` adds to that object's settings, or is False for none."""
    events = dict(events or {})
    events["create"] = "drift = 0; seen = []; global.t = 0;" + events.get("create", "")
    events["begin_step"] = CLOCK + events.get("begin_step", "")
    events["step"] = drift + events.get("step", "") + f"if (global.t > {STEPS}) game_end();"
    header = f'{{source: "../game", watch: {json.dumps(["obj_player:x,y,drift,seen", *watch])}}}'
    calls = {"room_start": "gmlike_record_step();", "draw_gui_end": "gmlike_record_step();"}
    calls |= {"create": f'gmlike_record_start("run.jsonl", {header});', "game_end": "gmlike_record_stop();"}
    objects = {"obj_player": {"sprite": "spr_box", "events": events}, "obj_coin": {}, **(objects or {})}
    game = {"rooms": ["rm_a.json", "rm_b.json"], "sprites": {"spr_box": BOX, "spr_other": BOX}, "objects": objects}
    game["scripts"] = [{"file": "example.gml"}]
    first = [placed("obj_player"), *first]
    if recorder is not False:
        recorder = recorder or {}
        objects["obj_recorder"] = {"persistent": True, **recorder, "events": calls | recorder.get("events", {})}
        game["scripts"].append({"file": "recorder.gml"})
        first.append({"object": "obj_recorder", "x": 0, "y": 0})
    Path(folder).mkdir(exist_ok=True)
    shutil.copy("recorder.gml", folder)
    Path(folder, "example.gml").write_text("function scr_example() {}")
    size = {"width": 320, "height": 240}
    Path(folder, "game.toml").write_text("".join(f"{key} = {toml(value)}\n" for key, value in game.items()), "utf-8")
    Path(folder, "rm_a.json").write_text(json.dumps({"room": size | (room or {}), "instances": first}))
    Path(folder, "rm_b.json").write_text(json.dumps({"room": size, "instances": [placed("obj_player"), *second]}))


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(member)}" for key, member in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def placed(name, x=100, **more):
    return {"object": name, "x": x, "y": 100, **more}


@pytest.fixture(autouse=True)
def recorder_script(gmlike):
    Path("recorder.gml").write_text(gmlike("recorder"))


@pytest.fixture
def record(gmlike):
    """Write a game and play it with the recorder. Gives the trace's lines, so that step N is at N + 1."""

    def run(*arguments, options="", keys=None, **settings):
        write("game", *arguments, **settings)
        Path("keys.json").write_text(json.dumps(keys or {"1": []}))
        gmlike(f"trace game --steps 40 --input keys.json --save-folder out {options}")
        return [json.loads(line) for line in Path("out/run.jsonl").read_bytes().splitlines()]

    return run


@pytest.fixture
def check(gmlike, record):
    """Record a game. It must match that game without the recorder on every step, and differ from a changed one."""

    def run(*arguments, options="", keys=None, **settings):
        lines = record(*arguments, options=options, keys=keys, **settings)
        plain = settings | {"recorder": False}
        plain["second"] = [each for each in settings.get("second", ()) if each["object"] != "obj_recorder"]
        write("plain", *arguments, **plain)
        assert f"the same over {STEPS} steps" in gmlike("verify out/run.jsonl --against plain " + options)
        write("changed", *arguments, **plain, drift=CHANGED_DRIFT)
        assert "first difference at step 13" in gmlike("verify out/run.jsonl --against changed " + options, 1)
        return lines

    return run


def at(step, code):
    return f"if (global.t == {step}) {{ {code} }}"


def gaps(lines):
    return [line["step"] for line in lines if line.get("unobserved")]


@pytest.mark.parametrize(("target", "order"), [("windows", "object"), ("windows", "newest"), ("html5", "oldest")])
@pytest.mark.parametrize(
    ("name", "steps", "old", "new", "differs"),
    [
        ("clear", 19, "x += 2", "x += 3", 5),
        ("cull", 19, "x += 5", "x += 5 + (n == 18)", 19),
        ("order", 19, "x = 64", "x = 65", 1),
        ("pause", 19, "t++;", "t += 1 + (t == 9);", 10),
        ("restart", 24, "t++;", "t += 1 + (n == 18);", 24),
        ("sprite", 19, "x++;", "x++; if (n == 6) sprite_index = -1;", 7),
    ],
)
def test_games_that_misled_the_first_recorder(gmlike, name, steps, old, new, differs, target, order):
    shutil.copytree(Path(__file__).with_name("recorder_games"), ".", dirs_exist_ok=True)
    gmlike(f"trace {name}.toml --steps 40 --input in.json --save-folder out --target {target} --order {order}")
    assert f"the same over {steps} steps" in gmlike("verify out/run.jsonl")
    game = Path(f"{name}.toml")
    game.write_text(game.read_text().replace(old, new))
    assert f"first difference at step {differs}\n" in gmlike("verify out/run.jsonl", 1)


CULL = "instance_deactivate_region(50, 50, 100, 100, false, true);"
NEXT_ROOM = "room_goto(room == rm_a ? rm_b : rm_a);"
EVENTS = ["begin_step", "step", "draw", "draw_gui_end"]


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize("change", [NEXT_ROOM, "room_restart();", "game_restart();"])
def test_a_room_change_from_any_event_takes_one_step(check, change, event):
    coins = [placed("obj_coin", 1), placed("obj_coin", 2)]
    events = {event: at(4, change) + at(5, change) + at(9, change), "room_start": "x += 7;"}
    lines = check(events, watch=["obj_coin:x"], first=coins, options="--target windows")
    assert gaps(lines) == [0, 4, 5, 9]


@pytest.mark.parametrize(
    ("events", "unobserved"),
    [
        ({"step": at(3, "instance_deactivate_all(true);") + at(6, NEXT_ROOM)}, [0, 6]),
        ({"step": at(3, "instance_deactivate_all(true);" + NEXT_ROOM), "begin_step": at(8, NEXT_ROOM)}, [0, 3, 8]),
        ({"step": at(3, "with (all) if (id != other.id) instance_destroy();") + at(6, "room_restart();")}, [0, 6]),
        ({"step": at(3, "instance_destroy(all); game_restart();")}, [0, 3]),
        ({"step": CULL + at(3, NEXT_ROOM) + at(6, "room_restart();") + at(9, "game_restart();")}, [0, 3, 6, 9]),
        ({"create": CULL, "room_start": CULL, "step": at(3, NEXT_ROOM)}, [0, 3]),
        ({"step": at(3, "with (all) if (id != other.id) visible = false;")}, [0]),
        ({"step": at(3, "var l = layer_get_all(); for (var i = 0; i < array_length(l); i++)"
                     " { instance_deactivate_layer(l[i]); layer_set_visible(l[i], false); }"
                     " instance_activate_object(id);")}, [0]),
        ({"step": at(3, "draw_enable_drawevent(false);") + at(5, "draw_enable_drawevent(true);")}, [0, 3, 4]),
        ({"room_start": "if (room == rm_a) room_goto(rm_b);"}, [0, 1]),
        ({"draw_gui_end": "x += 1;", "create": "depth = -10000;"}, [0]),
    ],
)  # fmt: skip
def test_the_recorder_outlives_its_instance(check, events, unobserved):
    assert gaps(check(events, options="--target windows")) == unobserved


def test_an_invisible_recorder_in_every_room_records_each_step_once(check):
    events = {"step": at(3, NEXT_ROOM) + at(6, NEXT_ROOM) + at(9, NEXT_ROOM) + at(11, "game_restart();")}
    lines = check(events, recorder={"visible": False, "persistent": False}, second=[placed("obj_recorder", 0)] * 2)
    assert gaps(lines) == [0, 3, 6, 9, 11]


def test_instances_are_matched_across_persistent_rooms_and_reactivation(check):
    """A placed id is lower than any made in play, however late its instance appears."""
    make = "instance_create_depth(global.t, 0, 0, obj_coin)"
    step = at(2, f"{make}.persistent = true; with (obj_coin) if (x == 1) instance_deactivate_object(id);")
    step += at(3, f"{make}; instance_activate_all();") + at(4, NEXT_ROOM) + at(7, NEXT_ROOM)
    events = {"step": step + "seen = instance_nearest(0, 0, obj_coin);", "room_start": f"{make};"}
    first, second = [placed("obj_coin", 1), placed("obj_coin", 50)], [placed("obj_coin", 60)]
    check(events, watch=["obj_coin:x,id"], first=first, second=second, room={"persistent": True})


def test_the_recorder_stops_where_it_cannot_count_steps(gmlike, record):
    lines = record({"step": CULL, "begin_step": at(6, NEXT_ROOM)})
    assert (lines[-1]["step"], lines[-1]["end"], gaps(lines)) == (5, "closed", [0, 5])
    output = gmlike("verify out/run.jsonl")
    assert "the same over 5 steps" in output and "the recording stops early" in output


def test_game_load_is_followed_unless_its_step_is_unknown(gmlike, check, record):
    assert gaps(check({"step": at(3, 'game_save("s");') + at(6, 'game_load("s");')})) == [0, 6]
    record({"step": at(3, 'game_save("s");'), "begin_step": at(6, 'game_load("s");')})
    output = gmlike("verify out/run.jsonl")
    assert "the same over 5 steps" in output and "game_load" in output


def test_typing_survives_a_room_change_that_removes_the_instance(check):
    check({"step": READ + at(4, "instance_deactivate_all(true);" + NEXT_ROOM)}, keys=INPUT)


def test_without_time_sources_the_instance_counts_the_steps(gmlike, check, record):
    script = Path("recorder.gml")
    script.write_text(script.read_text().replace("time_source_create(", "missing_before_2022_5("))
    script.write_text(script.read_text() + 'function missing_before_2022_5() { throw "not set"; }')
    events = {"step": "x += keyboard_check(vk_up);" + at(3, NEXT_ROOM), "draw": at(6, "game_restart();")}
    assert gaps(check(events, keys={"8": ["vk_up"]})) == [0, 3, 6]
    record({"step": at(6, "instance_deactivate_all(true);") + at(9, "instance_activate_all();")})
    output = gmlike("verify out/run.jsonl")
    assert "the same over 5 steps" in output and "the recording stops early" in output


@pytest.mark.parametrize("event", EVENTS)
def test_a_game_may_end_in_any_event_but_not_sooner_than_recorded(gmlike, record, event):
    record({event: at(7, "game_end();"), "game_end": "x = -1;"})
    assert "the same over" in gmlike("verify out/run.jsonl")
    write("game", {event: at(6, "game_end();")})
    assert "this run ends the game" in gmlike("verify out/run.jsonl", 1)


def test_a_trace_that_was_stopped_by_hand_is_not_overwritten(gmlike, record):
    lines = record({"step": at(4, "gmlike_record_stop();") + at(6, "game_restart();")})
    assert [line.get("step") for line in lines] == [None, 0, 1, 2, 3]
    assert "the same over 3 steps" in gmlike("verify out/run.jsonl")


READ = """seen = [keyboard_check(vk_right), keyboard_check_pressed(vk_right), keyboard_check_released(vk_right),
    keyboard_check(vk_left), mouse_check_button(mb_left), mouse_check_button_pressed(mb_left),
    mouse_check_button_released(mb_left), mouse_check_button(mb_side2), mouse_x, mouse_y, mouse_wheel_down(),
    keyboard_string];"""
INPUT = {
    "3": {"keys": ["vk_right"], "buttons": ["mb_left"], "mouse": [31, 4], "typed": "é\"x"},
    "5": {"wheel": -1, "typed": "x"},
    "6": {"wheel": -1, "typed": "x"},
    "7": {"keys": ["vk_backspace"], "buttons": ["mb_side2"]},
    "9": {"keys": ["vk_right"], "buttons": ["mb_left"]},
    "12": {"keys": ["vk_left"], "buttons": []},
}  # fmt: skip


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "meddling",
    [
        "keyboard_clear(vk_right);",
        "io_clear();",
        "mouse_clear(mb_any);",
        at(4, "io_clear(); keyboard_string = \"\";"),
        at(1, "keyboard_key_press(vk_left);") + at(5, "keyboard_key_release(vk_left);"),
        at(1, "keyboard_key_press(vk_right); keyboard_key_release(vk_right);"),
        "keyboard_set_map(vk_left, vk_right); keyboard_set_map(vk_right, vk_left);",
        at(5, "window_mouse_set(9, 9);"),
    ],
)  # fmt: skip
def test_input_is_recorded_before_the_game_changes_it(check, meddling, target):
    check({"step": READ + meddling}, keys=INPUT, options=f"--target {target}")


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("meddling", ["keyboard_clear(vk_right);", "io_clear();"])
def test_a_key_press_that_begin_step_clears_is_recovered(check, meddling, target):
    events = {"begin_step": f"if (keyboard_check_pressed(vk_right)) {{ x += global.t; {meddling} }}"}
    check(events, keys={"3": ["vk_right"], "6": [], "8": ["vk_right"]}, options=f"--target {target}")


def test_a_click_that_begin_step_clears_needs_the_recorders_begin_step(gmlike, check, record):
    events = {"begin_step": READ + "if (mouse_check_button_pressed(mb_any)) io_clear();"}
    record(events, keys=INPUT)
    assert "its press is missing" in gmlike("verify out/run.jsonl", 1)
    recorder = {"events": {"begin_step": "gmlike_record_step();"}}
    check(events | {"step": at(10, NEXT_ROOM)}, keys=INPUT, recorder=recorder, options="--order newest")


VALUES = [
    ("spr_box", "spr_other"),
    ("spr_box", "-1"),
    ("[obj_coin, rm_b, scr_example]", "[obj_coin, rm_a, scr_example]"),
    ("id", "instance_find(obj_coin, 0)"),
    ("instance_find(obj_coin, 0)", "instance_find(obj_coin, 1)"),
    ("self", "noone"),
    ("noone", "id"),
    ('"a\\"\\\\\\n\\t\\u00a0\\u2028\\u0001é" + chr(128512)', '"a"'),
    ('"@ref sprite(spr_box)"', "spr_box"),
    ("[NaN, infinity, -infinity]", "[NaN, infinity, infinity]"),
    ("[1 / 3, power(10, -300), power(10, 300)]", "[1 / 3, 0, power(10, 300)]"),
    ("(1 << 62) + int64(1)", "(1 << 62) + int64(2)"),
    ("undefined", "0"),
    ("{a: [true, {b: id}], real: 1, c: undefined}", "{a: [true, {b: id}], real: 2, c: undefined}"),
    ("{a: 1}; v.b = [v]", "{a: 1}; v.b = [0]"),
    ("[ds_list_create(), function() {}, 1]", "[ds_list_create(), function() {}, 2]"),
    ("ds_map_create()", "-1"),
    ("[sprite_duplicate(spr_box), 1]", "[sprite_duplicate(spr_box), 2]"),
    ("0; repeat (40) v = [v]; v = [v, 1]", "0; repeat (40) v = [v]; v = [v, 2]"),
]


@pytest.mark.parametrize(("value", "other"), VALUES)
def test_every_kind_of_value_is_compared(gmlike, record, value, other):
    def events(text):
        return {"step": at(3, f"v = {text};") + at(5, 'variable_struct_remove(self, "v");')}

    settings = {"watch": ["obj_player:v", "obj_coin:x"], "first": [placed("obj_coin"), placed("obj_coin")]}
    record(events(value), options="--target windows", **settings)
    write("game", events(value), recorder=False, **settings)
    assert f"the same over {STEPS} steps" in gmlike("verify out/run.jsonl")
    write("game", events(other), recorder=False, **settings)
    assert "first difference at step 3" in gmlike("verify out/run.jsonl", 1)


def test_built_in_variables_globals_and_changed_objects_are_recorded(check):
    names = "sprite_index,mask_index,object_index,path_index,alarm,id,layer,visible,bbox_left,never_set"
    coin = {"events": {"step": at(4, "instance_change(obj_gem, true);")}}
    objects = {"obj_coin": coin, "obj_gem": {"events": {"create": "worth = 5;"}}}
    events = {"step": at(2, "alarm[3] = 9; sprite_index = spr_other; global.late = 4;")}
    watch = [f"obj_player:{names}", "global:t,late", "obj_coin:x", "obj_gem:y,worth"]
    lines = check(events, watch=watch, objects=objects, first=[placed("obj_coin")])
    assert lines[3]["globals"] == {"vars": {"t": 2, "late": 4}}
    assert lines[3]["instances"][0]["vars"]["sprite_index"] == {"asset": "spr_other"}


def test_what_the_recorder_cannot_know_is_said_and_is_never_a_pass_by_itself(gmlike, record):
    lines = record({"create": "list = ds_list_create(); randomise();"}, watch=["obj_player:list"])
    output = gmlike("verify out/run.jsonl")
    assert "the values at step 0, obj_player.list" in output and "randomise()" in output
    header, first = lines[0] | {"watch": ["obj_player:list"]}, lines[2]["instances"][0]
    step = {"step": 1, "instances": [first | {"vars": {"list": {"unknown": "ds_list"}}}], "end": "closed"}
    write_lines("out/run.jsonl", header, lines[1], step)
    assert "nothing was compared" in gmlike("verify out/run.jsonl", 2)


def test_an_older_gamemakers_plain_numbers_match_assets_and_instances(gmlike):
    events = {"create": "sprite_index = spr_other; friend = instance_find(obj_coin, 1);"}
    write("game", events, recorder=False, first=[placed("obj_coin"), placed("obj_coin")])

    def verify(sprite, friend, status):
        header = {"gmlike_trace": 1, "recorder": 2, "watch": ["obj_player:sprite_index,friend", "obj_coin:y"]}
        instances = [{"id": 100500, "object": "obj_player", "vars": {"sprite_index": sprite, "friend": friend}}]
        instances += [{"id": number, "object": "obj_coin", "vars": {"y": 100}} for number in (100502, 100501)]
        write_lines("t.jsonl", header, {"step": 0, "unobserved": True}, {"step": 1, "instances": instances})
        return gmlike("verify t.jsonl --against game", status)

    assert "4 values compared" in verify(1, 100502, 0)
    assert "sprite_index: 0 recorded" in verify(0, 100502, 1)
    assert "friend: 100501 recorded" in verify(1, 100501, 1)


def test_the_recorder_leaves_random_numbers_variables_and_handles_alone(check):
    create = 'first = random(1); random_set_seed(77); file = file_text_open_write("f");'
    step = "seen = [first, random(1), variable_instance_names_count(id), real(ds_map_create()), real(file)];"
    check({"create": create, "step": step}, options="--seed 9")


@pytest.mark.parametrize(("version", "target"), [("2.3.7", "windows"), ("2023.6", "html5")])
def test_the_trace_is_replayed_as_the_version_and_target_that_recorded_it(gmlike, record, version, target):
    header, *lines = record(
        {"step": "seen = [GM_runtime_version, os_browser];"}, options=f"--gamemaker {version} --target {target}"
    )
    assert (header["gamemaker"], header["target"]) == (version, target)
    assert lines[1]["instances"][0]["vars"]["seen"][0] == {"2.3.7": "2.3.7.0", "2023.6": "2023.6.0.0"}[version]
    gmlike("verify out/run.jsonl")
    assert "first difference at step 1" in gmlike("verify out/run.jsonl --gamemaker 2024.2", 1)


def test_the_runtime_version_is_the_newest_by_default():
    assert run_gml("show_debug_message(GM_runtime_version);") == ["2026.0.0.0"]


def test_a_damaged_trace_is_refused(gmlike, record):
    header, *lines = record()
    text = Path("out/run.jsonl").read_text()
    Path("out/run.jsonl").write_text(text[: len(text) // 2].rpartition("vars")[0])
    assert "cut short" in gmlike("verify out/run.jsonl", 2)
    write_lines("out/run.jsonl", header, *lines[:3], lines[3] | {"unobserved": True})
    assert "an unobserved step holds no values" in gmlike("verify out/run.jsonl", 2)
    write_lines("out/run.jsonl", header, lines[0], lines[1] | {"end": "closed"}, lines[2])
    assert "more lines follow" in gmlike("verify out/run.jsonl", 2)


def test_a_recording_can_be_compared_with_another_and_with_an_ordinary_trace(gmlike, record):
    record({"step": at(4, "game_restart();")})
    gmlike("trace game --input out/run.jsonl --watch obj_player:x,y,drift,seen -o own.jsonl")
    for pair in ("out/run.jsonl own.jsonl", "own.jsonl out/run.jsonl", "out/run.jsonl out/run.jsonl"):
        assert f"the same over {STEPS} steps" in gmlike(f"diff {pair}")


def test_any_trace_may_leave_a_step_unobserved(gmlike):
    write("game", recorder=False)
    steps = [{"step": n, "instances": [{"id": 1, "object": "obj_player", "vars": {"drift": n}}]} for n in (0, 2)]
    header = {"gmlike_trace": 1, "source": "game"}
    write_lines("t.jsonl", header, steps[0], {"step": 1, "unobserved": True}, steps[1] | {"end": "steps"})
    assert "2 values compared" in gmlike("verify t.jsonl")


def test_a_trace_from_the_first_recorder_still_verifies(gmlike):
    write("game", recorder=False)
    steps = [
        {"step": float(n), "instances": [{"object": "obj_player", "vars": {"drift": float(n)}, "id": 1.0}], "gone": []}
        for n in range(4)
    ]
    header = {"source": "game", "watch": ["obj_player:drift"], "gmlike_trace": 1.0, "seed": 0.0}
    write_lines("t.jsonl", header, *steps[:-1], steps[-1] | {"end": "closed"})
    assert "the same over 3 steps (4 values compared)" in gmlike("verify t.jsonl")
    write_lines("t.jsonl", header, *steps)
    assert "cut short" in gmlike("verify t.jsonl", 2)
