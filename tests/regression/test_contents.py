"""What a trace records by default, and how a difference in it is reported."""

import hashlib
import json
import random
from pathlib import Path

import pytest

from gmlike import Instance, Sprite, World
from gmlike.builtins import draw_text
from gmlike.errors import InputError
from gmlike.library.registry import registry
from gmlike.library.traced_calls import TRACED_CALLS
from gmlike.regression.calls import encode_calls
from gmlike.regression.output import as_text
from gmlike.regression.reader import Trace, read_trace
from gmlike.regression.recording import Recorder
from gmlike.regression.setups import Setup
from gmlike.regression.writer import TraceWriter
from gmlike.testing import Playthrough

ROOM = """room = { width = 640, height = 480 }
sprites.spr_a = { width = 8, height = 8, frames = 4 }
sprites.spr_b = { width = 8, height = 8, frames = 4 }
sounds.snd_a = { duration = 1 }
sounds.snd_b = { duration = 1 }
instances = [{ object = "obj_a", x = 16, y = 32 }]
[objects.obj_a]
sprite = "spr_a"
"""


def write_game(**events):
    for event, code in events.items():
        Path(f"{event}.gml").write_text(code)
    Path("a.toml").write_text(ROOM + "".join(f'events.{event} = {{ file = "{event}.gml" }}\n' for event in events))


def steps_of(name="t.jsonl"):
    return [json.loads(line) for line in Path(name).read_text().splitlines()[1:]]


@pytest.fixture
def change(gmlike):
    """Record a game, put `new` for `old` in its code, and give the report."""

    def run(old, new, options="", status=1, **events):
        write_game(**events)
        gmlike("trace a.toml --steps 4 -o t.jsonl")
        gmlike("verify t.jsonl")
        write_game(**{event: code.replace(old, new) for event, code in events.items()})
        return gmlike(f"verify t.jsonl {options}", status)

    return run


@pytest.mark.parametrize(
    ("code", "what"),
    [
        *((f"{name} = 1", name) for name in ("image_xscale", "image_yscale", "image_angle", "image_alpha", "depth")),
        *((f"{name} = 1", name) for name in ("image_blend", "image_speed", "image_index", "direction", "friction")),
        ("visible = 1 < 2", "visible"),
        ("sprite_index = 1 < 2 ? spr_a : spr_b", "sprite_index"),
        ("alarm[3] = 1", "alarm"),
        ("global.coins = 1", "coins"),
        ("score = 1", "@score"),
        ("bag = [0, { n: [1] }]", "bag"),
        ("bag = ds_list_create(); ds_list_add(bag, 1)", "bag"),
        ("bag = ds_stack_create(); ds_stack_push(bag, 1)", "bag"),
        ("bag = ds_queue_create(); ds_queue_enqueue(bag, 1)", "bag"),
        ("bag = ds_priority_create(); ds_priority_add(bag, 0, 1)", "bag"),
        ("bag = ds_map_create(); bag[? 0] = ds_grid_create(9, 9); ds_grid_set(bag[? 0], 3, 3, 1)", "bag"),
        ("view_enabled = true; view_visible[0] = true; camera_set_view_pos(view_camera[0], 1, 0)", "@camera"),
    ],
)
def test_a_changed_value_is_found_with_its_line(change, code, what):
    report = change("1", "2", create="\n" + code)
    assert f", {what}" in report.splitlines()[1] and "create.gml:2:" in report


@pytest.mark.parametrize(
    "write",
    ["a[1][30] += 7", "s.inner.n += 7", "g[# 5, 5] += 7", "m[? 0] += 7", "ds_list_add(l, 7)", "ds_queue_enqueue(q, 7)"],
)
def test_a_change_inside_a_container_is_seen_in_its_step(change, write):
    create = """n = 0; a = [0, array_create(50)]; s = { inner: { n: 0 } }; g = ds_grid_create(9, 9);
        m = ds_map_create(); m[? 0] = 0; l = ds_list_create(); q = ds_queue_create();"""
    report = change("7", "8", create=create, step=f"if (++n == 3)\n{write}")
    assert "first difference at step 3" in report and "7" in report.splitlines()[1] and "step.gml:2:" in report


def test_the_report_names_the_part_of_a_large_value(change):
    report = change("7", "8", create="a = [0, { cells: array_create(50) }]; a[1].cells[30] = 7")
    assert "a[1].cells[30]: 7 recorded, 8 now" in report


@pytest.mark.parametrize(
    ("event", "code", "recorded"),
    [
        ("draw", 'draw_text(x + 7, y - 2, "hi")', 'draw_text(x + 7, y - 2, "hi")'),
        ("draw_gui", "draw_sprite(spr_b, 0, 7, 2)", "draw_sprite(spr_b, 0, 7, 2)"),
        ("draw", "draw_set_color(7)", "draw_set_colour(7)"),
        (
            "draw",
            "image_angle = 7; draw_self(); image_angle = 0",
            "draw_sprite_ext(spr_a, -1, x, y, 1, 1, 7, 16777215, 1)",
        ),
        ("draw", "draw_sprite_part(spr_b, 0, 7, 0, 2, 2, 0, 0)", "draw_sprite_general(spr_b, 0, 7, 0, 2, 2, x - 16,"),
        ("draw", "var u = [7]; shader_set_uniform_f_array(0, u); u[0] = 0", "shader_set_uniform_f_array(0, [7])"),
        (
            "create",
            "surface_set_target(surface_create(8, 8)); draw_point(7, 2); surface_reset_target()",
            "draw_point(7, 2)",
        ),
        ("step", "effect_create_above(ef_ring, 7, 0, 0, 0)", "effect_create_above("),
        ("step", "gpu_set_alphatestref(7)", "gpu_set_alphatestref(7)"),
        ("step", "gamepad_set_vibration(0, 0.7, 0)", "gamepad_set_vibration(0, 0.7, 0)"),
        ("create", "layer_x(layer_create(5), 7)", "layer_x("),
        ("step", "audio_play_sound(snd_a, 1, false, 0.7)", "audio_play_sound(snd_a, 1, false, 0.7)"),
        ("step", "audio_sound_pitch(snd_a, 7)", "audio_sound_pitch(snd_a, 7)"),
    ],
)
def test_a_changed_call_is_named_with_its_line(change, event, code, recorded):
    report = change("7", "8", **{event: f"draw_set_alpha(1);\n{code}"})
    assert f": {recorded}" in report.splitlines()[1] and f"{event} event of obj_a, at {event}.gml:2:" in report


def test_a_call_among_the_digested_ones_is_found(change):
    code = "repeat (90) draw_point(0, 0);\ndraw_sprite(spr_a, 0, 7, 0);"
    for old, new in (("7", "8"), ("spr_a", "spr_b")):
        report = change(old, new, draw=code)
        assert "(digest " in report and "draw.gml:2:1" in report


def test_a_call_is_found_in_python(gmlike):
    Path("a.toml").write_text(ROOM + 'python = "sign.py:Sign"')
    code = "from gmlike import Instance\nclass Sign(Instance):\n  def on_draw(self):\n    self.draw_sprite(0, 0, 7, 0)"
    Path("sign.py").write_text(code)
    gmlike("trace a.toml --steps 1 -o t.jsonl")
    Path("sign.py").write_text(code.replace("7", "88"))
    assert "called in step 1 by the draw event of Sign, at sign.py:4" in gmlike("verify t.jsonl", 1)


def test_a_missing_call_is_placed_after_the_last_one(change):
    report = change("true", "false", draw="draw_self();\nif (true) draw_point(x, y);")
    assert "call 2: draw_point(x, y) recorded, no call now" in report and "draw.gml:1:1" in report


def test_a_variable_is_reported_before_the_drawing(change):
    report = change("7", "8", step="global.n = 7", draw="draw_text(0, 0, global.n)").splitlines()
    assert "global, n: 7 recorded" in report[1] and "@drawing" in report[-1]


def test_a_tolerance_applies_to_arguments_and_says_that_it_skips_digests(change):
    assert "note" not in change("7", "8", "--tolerance 1", 0, draw="draw_point(7, 0)")
    change("7", "9", "--tolerance 1", draw="draw_point(7, 0)")
    assert "they were not compared" in change("7", "8", "--tolerance 1", 0, draw="repeat (30) draw_point(7, 0)")


@pytest.mark.parametrize("call", ["effect_create_above(ef_ring, 7, 0, 0, 0)", "audio_play_sound(snd_a, 7, false)"])
def test_sampling_loses_no_sound_or_effect(gmlike, call):
    write_game(create="n = 0", step=f"if (++n == 2)\n{call}")
    with TraceWriter(Path("t.jsonl"), Path("a.toml"), sampled=[0, 4]) as writer:
        world = Setup(Path("a.toml")).start(writer.attach)
        writer.record()
        for _ in range(4):
            world.step()
            writer.record()
        writer.finish("steps")
    gmlike("verify t.jsonl")
    write_game(create="n = 0", step=f"if (++n == 2)\n{call.replace('7', '8')}")
    report = gmlike("verify t.jsonl", 1)
    assert f"difference at step {2 if 'audio' in call else 4}" in report
    assert "called in step 2 by the step event of obj_a, at step.gml:2:1" in report


def test_what_follows_from_earlier_steps_is_not_written(gmlike):
    create = "alarm[0] = 50; alarm[5] = 9; image_speed = 0.01; cells = array_create(500);"
    write_game(create=create, step="x += 0.1; cells[7] += 1", alarm_0="x = 0", draw="draw_self(); draw_point(x + 3, y)")
    gmlike("trace a.toml --steps 20 -o t.jsonl")
    first, *_, last = (step["instances"][0] for step in steps_of())
    assert first["vars"].keys() == {
        *["x", "y", "hspeed", "vspeed", "hv", "vv", "sprite_index", "image_speed", "alarm", "cells"]
    }
    assert last["vars"].keys() == {"x"} and last["edits"] == {"cells": [[[7], 20]]}
    # Alarm 5 has no event, so it does not count down.
    *_, line = read_trace(Path("t.jsonl")).lines()
    assert line["instances"][0]["vars"]["alarm"][:6] == [30, -1, -1, -1, -1, 9]


def test_a_shared_value_is_written_once(gmlike):
    create = "if (x) { global.a = array_create(99, 7); repeat (3) instance_create_depth(0, 0, 0, obj_a); } a = global.a"
    write_game(create=create, step="a[0] += 1")
    gmlike("trace a.toml --steps 2 -o t.jsonl")
    assert Path("t.jsonl").read_text().count("7, " * 98) == 1
    gmlike("verify t.jsonl")


@pytest.mark.parametrize("seed", range(20))
def test_a_file_gives_back_the_lines_that_were_recorded(seed):
    dice, world = random.Random(seed), World()
    recorder = Recorder(world)

    class Thing(Instance):
        def on_alarm_0(self):
            pass

    def value(depth):
        if depth and dice.random() < 0.6:
            return [value(depth - 1) for _ in range(dice.randrange(12))]
        return dice.choice([2, 3.5, "a", None])

    lines, shared = [{"gmlike_trace": 1, "source": "a", "watch": ["all"], "detail": 2}], value(2)
    for _ in range(60):
        if dice.random() < 0.2:
            world.create(Thing, 0, 0, a=dice.choice([shared, value(3)]))
        for thing in world.instances():
            part = thing.a
            while isinstance(part, list) and part and dice.random() < 0.6:
                part = dice.choice(part)
            if isinstance(part, list):
                start = dice.randrange(len(part) + 1)
                part[start : start + dice.randrange(3)] = [value(1) for _ in range(dice.randrange(3))]
            if dice.random() < 0.3:
                thing.alarm[dice.randrange(2)] = dice.choice([-1, 3, 2.5, thing.alarm[0] + 1])
            if dice.random() < 0.05:
                thing.instance_destroy()
        lines.append(recorder.line())
        world.step()
    assert list(Trace(as_text(lines), Path("t.jsonl")).lines()) == lines[1:]


@pytest.mark.parametrize(
    "damage",
    [
        '"edits": {"nothing": [[[0], 1]]}', '"edits": {"a": [[[99, 0], 1]]}', '"edits": {"a": [[[0], 1, 2]]}',
        '"edits": {"a": [[[], "b", 0, []]]}', '"edits": {"a": [[[[]], 1]]}', '"edits": 3', '"copies": {"a": [5, "a"]}',
        '"copies": {"a": 1}', '"copies": [1]', '"edits": {"a": [[[]]]}', '"edits": {"s": [[["struct"], 3]]}',
    ],
)  # fmt: skip
def test_damaged_edits_are_refused(damage):
    text = f"""{{"gmlike_trace": 1, "source": "a", "detail": 2, "compact": true}}
        {{"step": 0, "instances": [{{"id": 1, "object": "o", "vars": {{"a": [1, 2], "s": {{"struct": {{}}}}}}}}]}}
        {{"step": 1, "instances": [{{"id": 1, {damage}}}], "end": "steps"}}\n"""
    with pytest.raises(InputError, match=r"t\.jsonl:3"):
        Trace(text, Path("t.jsonl"))


@pytest.mark.parametrize(
    ("create", "is_cut"),
    [
        (
            "a = [0]; a[0] = a; s = {}; s.me = s; m = ds_map_create(); m[? 0] = m; l = ds_list_create(); l[| 0] = l",
            False,
        ),
        ("a = [0]; repeat (30) a = [a, a]", False),
        ('global.text = [string_repeat("a", 1000000)]', False),
        ("a = []; repeat (5000) a = [a]", True),
        ("a = ds_grid_create(1000, 1000)", True),
    ],
)
def test_a_huge_or_cyclic_value_does_not_stop_the_game(gmlike, create, is_cut):
    write_game(create=create)
    gmlike("trace a.toml --steps 2 -o t.jsonl")
    assert Path("t.jsonl").stat().st_size < 3000
    assert ("compared only in part: obj_a.a" in gmlike("verify t.jsonl")) == is_cut


def test_a_pass_says_if_calls_were_left_out(gmlike, monkeypatch):
    monkeypatch.setattr("gmlike.regression.calls.MAX_CALLS", 50)
    write_game(step="repeat (60) draw_set_alpha(1)")
    gmlike("trace a.toml --steps 1 -o t.jsonl")
    assert "compared only in part: global.@effects" in gmlike("verify t.jsonl")


def test_watches_choose_what_is_recorded(gmlike):
    write_game(create="a = [1]; global.b = 2; audio_play_sound(snd_a, 1, false)", draw="draw_point(0, 0)")

    def recorded(watches):
        gmlike(f"trace a.toml --steps 1 -o t.jsonl {watches}")
        trace = read_trace(Path("t.jsonl"))
        names = {*trace.variables.get("obj_a", ()), *trace.variables.get("global", ()), *trace.keys}
        return names & {"x", "a", "b", "@drawing", "@camera", "sounds"}

    assert recorded("--watch obj_a:x") == {"x"}
    assert recorded("--watch obj_a") == {"x", "a", "@drawing"}
    assert recorded("--watch global") == {"b", "@drawing", "@camera", "sounds"}
    assert recorded("--watch obj_a --watch global") == recorded("") == {"x", "a", "b", "@drawing", "@camera", "sounds"}
    assert "cannot be watched by itself" in gmlike("trace a.toml --steps 1 --watch obj_a:@drawing", 2)


def test_one_run_agrees_with_itself_however_it_is_watched(gmlike):
    create = "image_speed = 0.3; l = ds_list_create(); global.b = 2; audio_play_sound(snd_a, 1, false)"
    write_game(create=create, draw="draw_point(0, 0)")
    watches = ["all", "obj_a", "obj_a:x,image_index,l", "obj_a --watch obj_a:image_index,l", "global --watch obj_a:x"]
    for number, watch in enumerate(watches):
        gmlike(f"trace a.toml --steps 5 -o {number}.jsonl --watch {watch}")
    for first in range(len(watches)):
        for second in range(len(watches)):
            gmlike(f"diff {first}.jsonl {second}.jsonl")


def test_a_world_with_nothing_in_it_does_not_pass(gmlike):
    Path("a.toml").write_text("room = { width = 64, height = 64 }")
    gmlike("trace a.toml --steps 2 -o t.jsonl")
    assert "nothing was compared" in gmlike("verify t.jsonl", 2)


def test_a_higher_detail_is_refused():
    with pytest.raises(InputError, match="from a newer gmlike"):
        Trace('{"gmlike_trace": 1, "source": "a", "detail": 3}\n', Path("t.jsonl"))


def test_python_is_recorded_as_gml_is_and_is_left_as_it_was():
    class Sign(Instance, sprite=Sprite(8, 8, name="spr_sign")):
        def on_draw(self):
            self.draw_self()
            draw_text(self.world, self.x + 3, self.y, "hi")

    world = World()
    recorder, sign = Recorder(world), world.create(Sign, 5, 6)
    world.step()
    before = dict(vars(sign))
    drawing = recorder.line()["instances"][0]["vars"]["@drawing"]
    assert drawing == {"draw": [["draw_self"], ["draw_text", {"x": 3}, {"y": 0}, "hi"]]}
    assert vars(sign) == before


@pytest.mark.parametrize(("zero", "one", "name"), [(0, 1, "spr_a"), (-0.0, 1.0, "spr_b"), (False, True, "spr_a")])
def test_the_digest_never_changes(zero, one, name):
    calls = [("draw_point", (0, 0))] * 20 + [("draw_surface", (Sprite(1, 1, name=name), zero, one, 0.1, "é"))]
    digest = hashlib.sha256(rb'[["draw_surface",{"asset":0},0,1,0.1,"\u00e9"]]').hexdigest()[:12]
    assert encode_calls(calls, exact=False)[20:] == [{"digest": digest, "calls": 1, "assets": [{"asset": name}]}]


@pytest.mark.parametrize(("count", "blocks"), [(20, []), (32, [1] * 12), (33, [2] * 6 + [1]), (120, [16] * 6 + [4])])
def test_the_blocks_never_change(count, blocks):
    assert [block["calls"] for block in encode_calls([("draw_point", (0, 0))] * count, exact=False)[20:]] == blocks


def test_the_traced_calls_are_built_ins_and_leave_out_no_drawing():
    known = registry()
    writers = {variable.writer.name for variable in known.variables.values() if variable.writer}
    assert TRACED_CALLS.keys() <= known.functions.keys() | writers
    drawing = {name for name, it in known.functions.items() if name.startswith("draw_") and it.effect != "reads"}
    missing = {name for name in drawing if name.replace("color", "colour") not in TRACED_CALLS}
    draw_nothing = {"draw_flush", "draw_texture_flush", "draw_getpixel", "draw_getpixel_ext"}
    assert {name for name in missing if not known.functions[name].is_method} == draw_nothing


def test_a_program_that_reads_only_vars_and_unset_has_no_stale_number(gmlike):
    create = 'n = 0; a = 5; global.cells = array_create(30); global.text = string_repeat("a", 1500);'
    write_game(create=create + "instance_create_depth(0, 0, 0, obj_b)", step="if (++n == 2) a = global.cells")
    with Path("a.toml").open("a") as game:
        game.write('[objects.obj_b]\nevents.create = "a = 5"\nevents.end_step = "a = obj_a.a"')
    gmlike("trace a.toml --steps 2 -o t.jsonl")
    first, _, last = steps_of()
    assert first["globals"]["vars"]["text"] == "a" * 1500
    assert [(it.get("unset"), "a" in it["vars"]) for it in last["instances"]] == [(["a"], False)] * 2
    *_, line = read_trace(Path("t.jsonl")).lines()
    assert [(it.get("unset"), it["vars"]["a"]) for it in line["instances"]] == [(None, [0] * 30)] * 2
    gmlike("verify t.jsonl")


def test_a_number_that_is_drawn_counts_as_its_text(change):
    draw = "draw_text(0, 0, +x); repeat (30) draw_text_ext(0, 0, +x, 9, 9)"
    change("+x", "string(x)", status=0, draw=draw)
    assert '"16") recorded' in change("+x", "x + 1", draw=draw)


@pytest.mark.usefixtures("gmlike")
def test_drawings_that_nobody_takes_do_not_pile_up():
    write_game(draw="draw_point(0, 0)")
    world = Setup(Path("a.toml")).start()
    # The debugger stops writing at a rewind, and plays on.
    log = Recorder(world).watcher.calls
    world.step(9)
    assert [*log.take_drawings().values()] == [{"draw": [("draw_point", (0, 0))]}]


@pytest.mark.usefixtures("gmlike")
def test_steps_that_a_test_takes_back_leave_no_calls():
    write_game(step="audio_play_sound(snd_a, 1, false); draw_set_alpha(1)", draw="draw_point(0, 0)")
    game = Playthrough("a.toml").step(2)
    snapshot = game.world.snapshot()
    game.world.step()
    game.world.restore(snapshot)
    assert game.step(2).trace(Path()) == Playthrough("a.toml").step(4).trace(Path())
