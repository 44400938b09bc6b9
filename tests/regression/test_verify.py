"""`verify` and `diff`. Expected numbers follow from the games' own arithmetic."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from gmlike import Instance
from gmlike.regression import plots
from gmlike.regression.setups import Setup
from gmlike.regression.writer import TraceWriter
from tests.regression.games import read_lines, record, wall, write_game, write_lines

HEADER = {"gmlike_trace": 1, "source": "game.json", "seed": 0, "collision": "modern", "target": "html5"}
WALK = {"step": "x += 2;"}


def player(number=7, **variables):
    return {"id": number, "object": "obj_player", "vars": variables}


def foreign(name, *xs, end="steps"):
    lines = [{"step": step, "instances": [player(x=x)]} for step, x in enumerate(xs)]
    return write_lines(name, HEADER, *lines[:-1], lines[-1] | ({"end": end} if end else {}))


def test_a_report_tells_all(gmlike):
    Path("step.gml").write_text("x += 2;\n")
    Path("keys.json").write_text('{"3": ["vk_right", "Z"]}')
    write_game(events={"step": {"file": "step.gml"}})
    record("--input", "keys.json")
    assert "the same over 5 steps" in gmlike("verify t.jsonl")
    Path("step.gml").write_text("x += 2;\nif (x > 106) { x -= 0.5; y += 1; }\n")
    assert gmlike("verify t.jsonl", 1) == (
        "t.jsonl: first difference at step 4\n"
        "  obj_player (instance 100001), x: 108 recorded, 107.5 now\n"
        "  keys held: vk_right Z\n"
        "  last written in step 4 by the step event of obj_player, at step.gml:2:16\n"
        "      if (x > 106) { x -= 0.5; y += 1; }\n"
        "                     ^\n\n"
        "  step  x recorded  x now  held\n"
        "  0     100         100    -\n"
        "  1     102         102    -\n"
        "  2     104         104    -\n"
        "  3     106         106    vk_right Z\n"
        "  4     108         107.5  vk_right Z\n\n"
        "  also at this step:\n"
        "    obj_player (instance 100001), y: 100 recorded, 101 now\n"
    )
    assert "step 5" in gmlike("verify t.jsonl --tolerance 1", 1)
    gmlike("verify t.jsonl --tolerance 2")
    gmlike("verify t.jsonl --steps 3")
    assert not {"__setattr__"} & vars(Instance).keys()


@pytest.mark.parametrize(
    ("watch", "before", "after", "phrases"),
    [
        ("obj_player:x", {"create": "hspeed = 1;"}, {"create": "hspeed = 2;"}, ["in step 1 by built-in motion"]),
        ("obj_player:x", {"create": "hspeed = 9;"}, {"create": "hspeed = 9;", "collision:obj_wall": "n = 1;"},
         ["118 recorded, 109 now", "in step 2 by the roll-back"]),
        ("obj_player:hspeed", {"step": "speed = 1;"}, {"step": "speed = 2;"}, ["step event", "speed = 2;"]),
        ("obj_player:bbox_left", {"step": "x += 1;"}, {"step": "x += 2;\ny += 1;"}, ["x += 2;"]),
        ("obj_player:a", {"create": "a = [0];"}, {"create": "a = [0];", "end_step": "a[0] = 5;\nb = 1;"},
         ["end_step event", "a[0] = 5;"]),
        ("obj_player:s", {"create": "s = {n: 0};"}, {"create": "s = {n: 0};", "step": "s.n = 5;\nb = 1;"},
         ["s.n = 5;"]),
        ("obj_player:hspeed", {"create": "speed = 1;", "step": "if (x > 101) hspeed = 0;"}, {"create": "speed = 1;"},
         ["at step 3", "in step 0 by the create event", "speed = 1;"]),
        ("obj_player:x", {"step": "x += 1;"}, {"step": "x += 2;\nx += 0;"}, ["written in step 1", "x += 0;",
         "changed in step 1", "x += 2;"]),
        ("obj_player:y", {"step": "y += 1;"}, {}, ["in step 0 by the room"]),
        ("obj_player:xprevious", {"step": "x += 1;"}, {"step": "x += 2;"}, ["in step 2 by the engine's own work"]),
        ("global:n", {"step": "global.n = 1;"}, {"step": "global.n = 2;"}, ["global, n: 1 recorded", "global.n = 2;"]),
        ("obj_wall:x", {}, {"step": "function shove() { with (obj_wall) x += 1; }\nshove();"},
         ["obj_wall (instance 100001), x", "step event of obj_player", "in shove, called at"]),
        ("all", {}, {"step": "instance_destroy();"},
         ["the recorded run has obj_player (instance 100002), but this run does not"]),
        ("all", {}, {"step": "instance_create_depth(0, 0, 0, obj_wall);"},
         ["this run has obj_wall #2", "but the recorded run does not"]),
        ("all", {}, {"step": "instance_change(obj_wall, false);"}, ["at step 1", "but this run does not"]),
        ("all", {"create": "n = 1;"}, {}, ["n: 1 recorded, not set now"]),
        ("all", {"step": "probe(1);"}, {"step": "probe(2);"}, ["the probes: [[1]] recorded, [[2]] now"]),
        ("all", {}, {"step": "game_end();"}, ["the recorded run continues, but this run ends the game"]),
        ("all", {}, {"step": "x = nothing;"},
         ["the recorded run continues, but this run fails (", "'nothing' is read before it is set", "x = nothing;"]),
    ],
)  # fmt: skip
def test_each_kind_of_change_is_explained(gmlike, watch, before, after, phrases):
    write_game(events=before, instances=[wall(145, 100)])
    record("--watch", watch)
    write_game(events=after, instances=[wall(145, 100)])
    report = gmlike("verify t.jsonl", 1)
    assert [phrase for phrase in phrases if phrase not in report] == [], report


def test_the_calls_that_led_to_a_write_stop_at_its_event(gmlike):
    write_game(events={"step": "event_user(0);", "user_0": "x += 1;"})
    record()
    write_game(events={"step": "event_user(0);", "user_0": "x += 2;"})
    report = gmlike("verify t.jsonl", 1)
    assert "by the user_0 event of obj_player" in report and "called at" not in report, report


def test_the_code_that_started_a_replay_is_not_blamed(gmlike):
    # No event handler is on the stack when a time source fires.
    create = "global.n = 0; function later() {{ global.n = {}; }} call_later(1, time_source_units_frames, later);"
    write_game(events={"create": create.format(1)})
    record("--watch", "global:n")
    write_game(events={"create": create.format(2)})
    report = gmlike("verify t.jsonl", 1)
    assert "last written in step 1 by later" in report and "called at" not in report, report


def test_against_a_port_names_its_python_line(gmlike):
    write_game(events=WALK)
    record()
    write_game("port.json", player={"python": "port.py:Player"})
    source = "import gmlike\nclass Player(gmlike.Instance):\n    def on_step(self):\n        self.x += {}\n"
    Path("port.py").write_text(source.format("2\n        self.helper = 1"))
    assert "not compared, since only one side records them: obj_player.helper" in gmlike(
        "verify t.jsonl --against port.json"
    )
    Path("port.py").write_text(source.format("3"))
    assert "at port.py:4\n      self.x += 3" in gmlike("verify t.jsonl --against port.json", 1)
    Path("port.py").write_text(source.format("1 / 0"))
    assert "Player.on_step (port.py:4)" in gmlike("verify t.jsonl --against port.json", 1)


def test_the_recorded_profile_is_replayed_unless_an_option_changes_it(gmlike):
    write_game(events={"step": "width = bbox_right - bbox_left;"})
    record("--collision", "legacy")
    assert "use --collision modern to check with that" in gmlike("verify t.jsonl")
    assert "width: 31 recorded, 32 now" in gmlike("verify t.jsonl --collision modern", 1)


def test_a_replay_needs_neither_options_nor_the_save_folder(gmlike):
    create = """var f = file_text_open_read("deep/n.txt"); n = file_text_read_real(f); file_text_close(f);
        byte = buffer_peek(buffer_load("b.bin"), 0, buffer_u8); empty = directory_exists("empty");
        roll = random(1); file_delete("deep/n.txt");"""
    write_game(events={"create": create})
    for folder in ("saves/deep", "saves/empty"):
        Path(folder).mkdir(parents=True)
    Path("saves/deep/n.txt").write_text("41")
    Path("saves/b.bin").write_bytes(b"\xfe")
    record("--save-folder", "saves", "--seed", "9", "--target", "windows", "--time-limit", "7", to="out/t.jsonl")
    header, first, *_ = read_lines("out/t.jsonl")
    assert first["instances"][0]["vars"].items() >= {"n": 41, "byte": 254, "empty": True}.items()
    assert header["time_limit"] == 7 and not Path("saves/deep/n.txt").exists()
    gmlike("verify out/t.jsonl")
    record("--input", "out/t.jsonl", "--target", "windows", to="out/again.jsonl")
    assert Path("out/again.jsonl").read_bytes() == Path("out/t.jsonl").read_bytes()


def test_every_kind_of_live_input_replays(gmlike):
    step = """probe(keyboard_check_pressed(vk_space), keyboard_string, mouse_x, mouse_check_button_pressed(mb_left),
        mouse_wheel_up(), gamepad_is_connected(1), gamepad_button_value(1, gp_shoulderlb),
        gamepad_button_check_pressed(1, gp_face1), gamepad_axis_value(1, gp_axislh)); window_mouse_set(5, 5);"""
    source = Path(write_game(events={"step": step}))
    with TraceWriter(Path("t.jsonl"), source) as writer:
        world = Setup(source).start(writer.attach)
        keys, mouse, pads = world.keyboard, world.mouse, world.gamepads
        writer.record()
        for act in (
            lambda: (keys.press("vk_space"), keys.release("vk_space"), keys.type("é"), mouse.move(9, 9)),
            lambda: (keys.type("é"), mouse.move(9, 9), mouse.press(1), mouse.release(1), mouse.scroll(1)),
            lambda: (pads.connect(1), pads.press(1, "gp_face1"), pads.release(1, "gp_face1"), mouse.scroll(1)),
            lambda: (pads.press(1, "gp_shoulderlb", 0.25), pads.set_axis(1, "gp_axislh", -0.5)),
            lambda: None,
            lambda: pads.disconnect(1),
        ):
            act()
            world.step()
            writer.record()
        writer.finish("closed")
    assert [line["probes"][0] for line in read_lines("t.jsonl")[2:]] == [
        [1, "é", 9, 0, 0, 0, 0, 0, 0],
        [0, "éé", 9, 1, 1, 0, 0, 0, 0],
        [0, "éé", 5, 0, 1, 1, 0, 1, 0],
        [0, "éé", 5, 0, 0, 1, 0.25, 0, -0.5],
        [0, "éé", 5, 0, 0, 1, 0.25, 0, -0.5],
        [0, "éé", 5, 0, 0, 0, 0, 0, 0],
    ]
    gmlike("verify t.jsonl")


def test_another_process_writes_the_same_bytes(gmlike):
    write_game(events={"step": "x += random(2) * keyboard_check(vk_right); a = 1; b = 2; if (x > 110) room_restart();"})
    record("--input", "random", steps=200)
    command = [sys.executable, "-m", "gmlike", "trace", "game.json", "--steps", "200", "--input", "random"]
    output = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": "77"})
    assert output.stdout == Path("t.jsonl").read_bytes()


def test_a_foreign_trace_is_matched_by_object_and_order(gmlike):
    second = {"object": "obj_player", "x": 10, "y": 0}
    write_game(events=WALK | {"create": "first = instance_find(obj_player, 0);"}, instances=[wall(0, 0), second])

    def by_hand(refers_to):
        start = [player(9, x=100, first={"instance": refers_to}), player(3, x=10)]
        last = {"step": 1, "instances": [player(3, x=12), player(9, x=102.0)], "end": "steps"}
        write_lines("f.jsonl", HEADER, {"step": 0, "instances": start}, last)

    by_hand(3)
    record(steps=1)
    record("--watch", "obj_player:x,first", steps=1, to="w.jsonl")
    for line in ("verify f.jsonl", "diff f.jsonl t.jsonl", "diff t.jsonl f.jsonl", "diff w.jsonl f.jsonl"):
        assert "the same over 1 step" in gmlike(line)
    by_hand(9)
    for line in ("verify f.jsonl", "diff f.jsonl w.jsonl"):
        assert "obj_player #2 (instance 9 / 100003), first" in gmlike(line, 1)


def test_diff(gmlike):
    foreign("a.jsonl", 1, 2, 3)
    foreign("b.jsonl", True, 2.001, 3, end="closed")
    assert "x: 2 in the first, 2.001 in the second" in gmlike("diff a.jsonl b.jsonl", 1)
    gmlike("diff a.jsonl b.jsonl --tolerance 0.01")
    foreign("b.jsonl", 1, 2)
    assert "the first run continues, but the second run stops here" in gmlike("diff a.jsonl b.jsonl", 1)
    foreign("b.jsonl", 1, 2, end=None)
    assert "b.jsonl:3: the trace was cut short" in gmlike("diff a.jsonl b.jsonl", 2)
    assert "cut short" in gmlike("diff b.jsonl b.jsonl", 2)


def test_diff_names_the_rooms(gmlike):
    write_lines("a.jsonl", HEADER, {"step": 0, "room": "cellar", "end": "steps"})
    write_lines("b.jsonl", HEADER, {"step": 0, "end": "steps"})
    assert "the first run is in cellar, but the second run is in the starting room" in gmlike("diff a.jsonl b.jsonl", 1)


def test_diff_tells_why_runs_may_differ(gmlike):
    write_game(events={"step": "x += keyboard_check(vk_anykey);"})
    record("--input", "random", "--seed", "1", steps=100, to="a.jsonl")
    record(steps=100, to="b.jsonl")
    report = gmlike("diff a.jsonl b.jsonl", 1)
    assert "the seed is 1 in the first and 0 in the second" in report and "the input differs from step 1" in report
    record("--watch", "obj_player:depth", steps=100, to="a.jsonl")
    assert "nothing was compared" in gmlike("diff a.jsonl b.jsonl", 2)


@pytest.mark.parametrize("command", ["verify a.jsonl --against other.json", "diff a.jsonl b.jsonl"])
def test_a_plot_shows_both_paths_over_the_room(gmlike, command):
    record(source=write_game(events=WALK, instances=[wall(200, 200)]), steps=40, to="a.jsonl")
    write_game("other.json", events={"step": "x += 2; if (x > 140) y += 2;"}, instances=[wall(200, 200)])
    record(source="other.json", steps=40, to="b.jsonl")
    gmlike(f"{command} --plot p.png", 1)
    with Image.open("p.png") as image:
        scale = plots.SIZE / 320

        def at(x, y, right=0):
            return image.getpixel((plots.MARGIN + x * scale + right, plots.MARGIN + plots.LEGEND + y * scale))

        assert (at(170, 100), at(180, 140), at(200, 200)) == (plots.EXPECTED, plots.ACTUAL, plots.SCENERY)
        assert plots.DIVERGENCE in [at(142, 102, right) for right in range(-17, -11)]


STEP = '{"step": 0, "instances": [{"id": 1, "object": "obj_player", "vars": {"x": 100}}]'
TOP = json.dumps(HEADER) + "\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not a trace"),
        (TOP, "cut short before step 0"),
        (TOP + STEP + "}\n", "t.jsonl:2: the trace was cut short after step 0"),
        (TOP + STEP + '}\n{"step": 1, "ins', "cut short after step 0"),
        (TOP + '{"step": 0, "end": "steps"}\n', "nothing was compared"),
        (TOP + STEP + "\n" + STEP + "}\n", "t.jsonl:2:"),
        (TOP + STEP + ', "end": "steps"}\n{"step": 1}\n', "t.jsonl:3:1: the trace ended at step 0"),
        (TOP + STEP + ', "end": "done"}\n', "end must be one of"),
        (TOP + STEP.replace("100", "NaN") + "}\n", "not finite"),
        (TOP + STEP.replace("100", '{"struct": 1}') + "}\n", "must be a table"),
        (TOP + '{"step": 0, "gone": [4]}\n', "instance 4 is gone, but was not there"),
        (TOP + '{"step": 0, "instances": [{"id": 1}]}\n', "needs 'object'"),
        (TOP + '{"step": 0, "instances": [3]}\n', "must be a table"),
        (TOP + '{"step": 0, "input": {"gamepads": [{"axes": {"gp_axislh": 2}}]}}\n', "from -1 to 1"),
        (TOP.replace(": 1", ": 2") + STEP + "}\n", "newer gmlike"),
        (TOP.replace("modern", "new") + STEP + "}\n", "collision must be one of"),
        (TOP.replace("game.json", "gone.json") + STEP + "}\n", "source has moved: there is no gone.json"),
        (TOP.replace('"seed": 0', '"files": {"../a": ""}') + STEP + "}\n", "not a path among a game's files"),
        (TOP + STEP.replace("player", "playr") + "}\n", "Did you mean 'obj_player'"),
    ],
)
def test_an_unusable_trace_does_not_pass(gmlike, text, message):
    write_game()
    Path("t.jsonl").write_text(text)
    assert message in gmlike("verify t.jsonl", 2)


def test_a_recorded_failure_does_not_pass(gmlike):
    write_game(events={"step": 'show_error("oh", true);'})
    gmlike("trace game.json --steps 3 -o t.jsonl", 1)
    assert "fails at step 1, as recorded" in gmlike("verify t.jsonl", 1)


def test_one_bad_trace_does_not_hide_the_others(gmlike):
    write_game(events=WALK)
    foreign("good.jsonl", 100, 102)
    foreign("bad.jsonl", 100, 103)
    output = gmlike("verify missing.jsonl bad.jsonl good.jsonl", 2)
    assert "103 recorded, 102 now" in output and "1 of 3 traces pass" in output


def test_the_gml_recorder_writes_a_trace_that_verifies(gmlike):
    Path("recorder.gml").write_text(gmlike("recorder"))
    watch = '["obj_player:x,y,roll,odd,list,unset", "obj_shot:x", "obj_player:name"]'
    recorder = {
        "create": f'gmlike_record_start("run.jsonl", {{source: "../game.json", seed: 5, watch: {watch}}});',
        "room_start": "gmlike_record_step();",
        "draw_gui_end": "gmlike_record_step();",
        "game_end": "gmlike_record_stop();",
    }
    events = {
        "create": 'age = 0; odd = -infinity; list = [1, [true]]; name = "a \\"b\\""; roll = random(1);',
        "step": """x += keyboard_check(vk_right) / 3; y += mouse_check_button(mb_left) * mouse_x / 700;
            if (++age % 7 == 0) instance_create_depth(x, y, 0, obj_shot, {hspeed: 30});
            if (age == 50) room_restart(); if (current_time > 2000) game_end();""",
    }
    shot = {"events": {"step": "if (x > 320) instance_destroy();"}}
    Path("keys.json").write_text('{"3": ["vk_right"], "60": {"keys": [], "mouse": [31, 4], "buttons": ["mb_left"]}}')
    write_game(
        events=events,
        objects={"obj_shot": shot, "obj_recorder": {"persistent": True, "events": recorder}},
        instances=[{"object": "obj_recorder", "x": 0, "y": 0}],
        scripts={"file": "recorder.gml"},
    )
    for target in ("html5", "windows"):
        record("--input", "keys.json", "--save-folder", target, "--target", target, steps=200)
        assert "the same over 120 steps" in gmlike(f"verify {target}/run.jsonl --target {target}")
    # Without the recorder's own instance, every id is another.
    write_game("plain.json", events=events, objects={"obj_shot": shot})
    gmlike("verify html5/run.jsonl --against plain.json")
    write_game("plain.json", events=events, objects={"obj_shot": {}})
    assert "obj_shot #1" in gmlike("verify html5/run.jsonl --against plain.json", 1)


def test_a_trace_that_was_pasted_with_no_break_spaces_still_compares(gmlike):
    foreign("a.jsonl", 1, 2, 3)
    foreign("b.jsonl", 1, 2, 4)
    Path("b.jsonl").write_text(Path("b.jsonl").read_text().replace(" ", "\xa0"), encoding="utf-8")
    assert "first difference at step 2" in gmlike("diff a.jsonl b.jsonl", 1)
