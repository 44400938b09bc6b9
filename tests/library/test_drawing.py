"""The drawing functions' settings and commands, text measures and fonts."""

import math

import pytest
from PIL import Image

from gmlike import GameError, Instance, Limits, Sprite, World
from gmlike.assets import Background, File, Font, Game, Glyph, PathAsset, Room
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import PrimitiveType
from gmlike.engine.drawing.text import break_lines
from gmlike.engine.drawing.typefaces import PlainFace
from gmlike.engine.tables.program import Program
from gmlike.library import fonts
from gmlike.library.drawing import backgrounds, figures, primitives, text
from gmlike.painting.text import bundled_font
from gmlike.profile import Profile
from tests.support import run_gml

GLYPHS = {32: Glyph(0, 0, 0, 0, 3), 65: Glyph(0, 0, 7, 11, 8), 86: Glyph(8, 0, 7, 12, 9)}
SERIF = Font(name="serif", index=0, size=10, glyphs=GLYPHS, kerning={(65, 86): -2})


def show(*expressions, before="", **profile):
    return run_gml(before + "".join(f"show_debug_message({each});" for each in expressions), **profile)


def world_with(**assets):
    game = Game(rooms=(Room(name="room", index=0, width=100, height=100),), **assets)
    return World.for_game(game, Program(), 0, Limits())


def commands_of(world, paint):
    class Artist(Instance):
        def on_draw(self):
            paint(self)

    world.create(Artist, 0, 0)
    world.step()
    return world.part(Canvas).frame.passes[0].drawn[0].commands


def test_settings_read_back():
    before = "draw_set_color(c_red); draw_set_alpha(7); draw_set_halign(fa_right); draw_set_circle_precision(30);"
    getters = ["colour", "alpha", "halign", "valign", "circle_precision", "font"]
    assert show(*(f"draw_get_{name}()" for name in getters), before=before) == ["255", "1", "2", "0", "28", "-1"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("draw_primitive_begin(9);", "argument 1 .kind. must be a kind of primitive"),
        ("draw_set_blend_mode(17);", "bm_normal"),
        ('draw_set_font("Arial");', "an existing font"),
        ('draw_sprite("spr", 0, 0, 0);', "an existing sprite"),
        ("font_get_size(3);", "an existing font"),
        ('font_add("a.ttf", NaN, 0, 0, 32, 127);', "a size from 1 to 1000"),
    ],
)
def test_a_bad_argument_is_named(source, complaint):
    with pytest.raises(GameError, match=complaint):
        run_gml(source)


def test_a_sprite_that_does_not_exist_stops_only_the_windows_runner():
    assert show('"on"', before="draw_sprite(-1, 0, 0, 0);") == ["on"]
    with pytest.raises(GameError, match="an existing sprite"):
        run_gml("draw_sprite(-1, 0, 0, 0);", target="windows")


def test_the_default_font_has_cells_of_9_by_20():
    measures = ['string_width("abc\\nabcde")', 'string_height("a\\n\\nb")', "string_width(12.5)", 'string_height("")']
    wrapped = ['string_width_ext("aa bb cc", 30, 50)', 'string_height_ext("aa bb cc", 30, 50)']
    assert show(*measures, *wrapped) == ["45", "60", "45", "0", "45", "50"]


def test_a_hash_ends_a_line_only_in_1_x():
    expressions = 'string_width("ab#c")', 'string_height("ab#c")'
    assert show(*expressions) == ["36", "20"]
    assert show(*expressions, 'string_width("ab\\#c")', dialect="1.x") == ["18", "40", "36"]


@pytest.mark.parametrize(
    ("source", "columns", "lines"),
    [
        ("one two three", 7, ["one two", "three"]),
        ("a enormous b", 3, ["a", "enormous", "b"]),
        ("  a b\r\n\r\nc\n", 4, ["  a", "b", "", "c"]),
        ("one two ", -1, ["one two "]),
        ("one two", math.nan, ["one two"]),
    ],
)
def test_lines_break_at_spaces(source, columns, lines):
    assert break_lines(PlainFace(), source, 9 * columns) == lines


@pytest.mark.parametrize(("target", "width"), [("html5", 8 + 9 + 3), ("windows", 8 - 2 + 9 + 3)])
def test_a_projects_font_is_measured_by_its_glyphs(target, width):
    world = world_with(fonts=(SERIF,), profile=Profile(target=target))
    text.draw_set_font(world, 0)
    assert (text.string_width(world, "AV?"), text.string_height(world, "A")) == (width, 12)
    assert (fonts.font_get_size(world, SERIF), fonts.font_get_last(world, 0)) == (10, 86)
    assert vars(fonts.font_get_info(world, 0).glyphs)["V"].kerning == [65, -2]
    fonts.font_delete(world, 0)
    assert (fonts.font_exists(world, 0), fonts.font_get_info(world, 0)) == (False, None)
    assert text.string_width(world, "AV?") == 27


def test_a_sprite_font_is_spaced_by_its_frames_or_by_their_ink(tmp_path):
    for name, right in (("narrow", 4), ("wide", 8)):
        image = Image.new("RGBA", (10, 6))
        image.paste("white", (2, 0, right, 6))
        image.save(tmp_path / f"{name}.png")
    sprite = Sprite(10, 6, frames=2, images=(File(tmp_path / "narrow.png"), File(tmp_path / "wide.png")))
    world = World()
    font = fonts.font_add_sprite(world, sprite, ord("a"), False, 1)
    text.draw_set_font(world, font)
    assert (text.string_width(world, "ab"), text.string_height(world, "ab")) == (22, 6)
    fonts.font_replace_sprite_ext(world, font, sprite, "iw", True, 1)
    assert [text.string_width(world, each) for each in "iw ?"] == [3, 7, 7, 1]


def test_a_font_file_is_found_among_the_included_files(tmp_path):
    (tmp_path / "bad.ttf").write_text("not a font")
    world = world_with(
        included_files={"fonts/Mono.ttf": bundled_font("Mono_Regular"), "bad.ttf": File(tmp_path / "bad.ttf")}
    )
    text.draw_set_font(world, fonts.font_add(world, "Fonts\\mono.ttf", 20, False, False, 32, 127))
    # This font's characters are 0.6 of its size wide.
    assert text.string_width(world, "abc") == 36
    assert [fonts.font_add(world, name, 20, False, False, 32, 127) for name in ("no.ttf", "bad.ttf")] == [-1, -1]


@pytest.mark.parametrize(
    ("direction", "bar"), [(0, (0, 0, 25, 40)), (1, (75, 0, 100, 40)), (2, (0, 0, 100, 10)), (3, (0, 30, 100, 40))]
)
def test_a_health_bar_grows_from_its_anchor_in_a_mixed_colour(direction, bar):
    world = World()
    arguments = 0, 0, 100, 40, 25, 7, 0, 200, direction, True, False
    back, front = commands_of(world, lambda self: figures.draw_healthbar(world, *arguments))
    assert (back[:4], back.colours[0], front[:4], front.colours[0]) == ((0, 0, 100, 40), 7, bar, 50)


@pytest.mark.parametrize(("absolute", "points"), [(True, [(10, 10), (30, 10)]), (False, [(1, 2), (21, 2)])])
def test_a_path_is_drawn_where_it_lies_or_from_a_position(absolute, points):
    world = world_with(paths=(PathAsset(name="p", index=0, points=((10, 10, 100), (30, 10, 100)), closed=False),))
    (line,) = commands_of(world, lambda self: figures.draw_path(world, 0, 1, 2, absolute))
    assert [vertex[:2] for vertex in line.vertices] == points


def test_a_primitive_holds_the_vertices_between_its_begin_and_end():
    def paint(self):
        primitives.draw_vertex(world, 9, 9)
        primitives.draw_primitive_begin(world, 3)
        primitives.draw_vertex(world, 1, 2)
        primitives.draw_vertex_colour(world, 3, 4, 255, 0.5)
        primitives.draw_primitive_end(world)
        primitives.draw_primitive_end(world)

    world = World()
    assert commands_of(world, paint) == [
        (PrimitiveType.LINESTRIP, ((1, 2, 0xFFFFFF, 1, 0, 0), (3, 4, 255, 0.5, 0, 0)), 1)
    ]


def test_backgrounds_are_numbered_apart_from_sprites():
    sky = Background(20, 10, name="sky", index=0)
    world = world_with(profile=Profile(dialect="1.x"), backgrounds=(sky,), sprites=(Sprite(1, 1, index=0),))
    (command,) = commands_of(world, lambda self: backgrounds.draw_background_stretched(world, 0, 5, 6, 40, 30))
    assert command[:6] == (sky, 0, 5, 6, 2, 3)
