"""Porting .gml files that have no game around them."""

import pytest

from gmlike import CompileError, GameError, loading
from gmlike.assets import Code
from gmlike.porting.code import port_script
from gmlike.porting.code.scripts import port_scripts
from gmlike.profile import Profile


def ported(**sources):
    return port_scripts([Code(text, f"{name}.gml") for name, text in sources.items()], Profile())


def imported(result):
    exec(result.text, names := {"__name__": "script"})
    return names


def test_files_see_each_other_s_functions_and_macros():
    result = ported(
        sizes="#macro TILE 16\nenum Side { left, right }",
        three="return 3;",
        tiles="function tiles(n) { return n * TILE + Side.right; }",
        total="return tiles(argument0) + three();",
    )
    assert imported(result)["total"](2) == 2 * 16 + 1 + 3
    assert not result.names and not result.problems and "def sizes" not in result.text


def test_a_file_s_name_does_not_hide_another_s_variable():
    assert "self.y -= self.jump" in ported(jump="y -= 1;", fall="y -= jump;").text


@pytest.mark.parametrize("header", ["#define quarter", "#define", "#define other_name\nreturn 0;\n#define quarter"])
def test_each_define_is_a_function(header):
    result = ported(quarter=f"{header}\nreturn halve(halve(argument0));\n#define halve\nreturn argument0 / 2;")
    assert imported(result)["quarter"](10) == 2.5


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("scr_animate(x); v = new Vec(); state = scr_idle;", "function scr_animate, function Vec, function scr_idle"),
        ("a = spr_a; b = sndHit; c = rm_end; d = fnt_big;", "sprite spr_a, sound sndHit, room rm_end, font fnt_big"),
        ("sprite_index = x ? run : choose(sit, nap);", "sprite run, sprite sit, sprite nap"),
        ("if (place_meeting(x, y, wall) && room == cave) room_goto(sky);", "object wall, room cave, room sky"),
        ("audio_play_sound(bang, volume, false); draw_sprite(logo, frame, x, y);", "sound bang, sprite logo"),
        ("run = 1; sprite_index = run; spr_a = 2; a = spr_a;", ""),
        ("if (place_meeting(x, y, boss)) boss.hp -= 1;", ""),
        ("sprite_index = idle_sprite; room_goto(next_level); a = place_meeting(x, y, target);", ""),
        ("sprite_index = spr_frames[0]; x += sSpeed; mask_index = other.hull; mask_index = hull;", ""),
    ],
)
def test_the_names_to_supply(source, wanted):
    result = ported(a=source)
    assert ", ".join(f"{each.kind} {each.name}" for each in result.names) == wanted
    assert not any(f"self.{each.name}" in result.text for each in result.names) and not result.problems


def played(tmp_path, module):
    (tmp_path / "hero.py").write_text(f"{module}\nimport gmlike\nclass Hero(gmlike.Instance):\n    on_step = step\n")
    (room := tmp_path / "a.toml").write_text(
        "sprites.spr_run = { width = 8, height = 8 }\nobjects.hero = { sprite = 'spr_run', python = 'hero.py:Hero' }\n"
        "map = { cell = 8, legend = { H = 'hero' }, rows = ['H'] }"
    )
    (world := loading.load(room)).restore(world.snapshot())
    world.step()
    return next(iter(world.instances("hero")))


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("scr_animate(x);", "function scr_animate"),
        ("v = new Vec();", "function Vec"),
        ("try { scr_animate(x); } catch (e) {}", "function scr_animate"),
        ("sprite_index = spr_a;", "sprite spr_a"),
        ("if (sprite_index == spr_a) x = 1;", "sprite spr_a"),
        ("switch (sprite_index) { case spr_a: x = 1; }", "sprite spr_a"),
        ("x = sprite_exists(spr_a);", "sprite spr_a"),
        ("audio_play_sound(snd_a, 1, false);", "sound snd_a"),
        ("if (room != rm_a) x = 1;", "room rm_a"),
        ("draw_set_font(fnt_a);", "font fnt_a"),
        ("x = place_meeting(x, y, wall);", "object wall"),
    ],
)
def test_using_an_unsupplied_name_stops(tmp_path, source, name):
    with pytest.raises(GameError, match=f"the {name} is not supplied"):
        played(tmp_path, ported(step=source).text)


def test_a_supplied_name_is_used_and_an_unreached_one_does_no_harm(tmp_path):
    text = ported(step="x = scr_double(4); if (x > 9) sprite_index = spr_a;").text
    assert played(tmp_path, text.replace('to_supply("function", "scr_double")', "lambda self, n: 2 * n")).x == 8


def test_the_command_lists_what_is_left(port, tmp_path):
    (a := tmp_path / "a.gml").write_text("x += 1;\nscr_animate(x, spr_run);\nphysics_world_create(1);")
    (b := tmp_path / "b.gml").write_text("\nx = ;")
    status, said = port(a)
    assert status == 0 and "a.gml:2:1: supply: the function scr_animate" in said
    assert "a.gml:2:16: supply: the sprite spr_run" in said and "a.gml:3:1: error" in said
    status, said = port(a, b)
    assert status == 1 and "b.gml:2:5: error" in said and "def a(" in said
    assert port(a, tmp_path)[0] == 2


def test_an_old_file_that_needs_the_old_strings_gets_them(port, tmp_path):
    (file := tmp_path / "join.gml").write_text('#define join\nreturn argument0 + "\\";')
    status, said = port(file)
    assert status == 0 and '"\\\\"' in said and "--dialect 1.x" in said
    assert port(file, "--dialect", "2.3")[0] == 1


def test_port_script_still_raises():
    with pytest.raises(CompileError, match=r"a\.gml:1:5"):
        port_script(Code("x = ;", "a.gml"), Profile())
