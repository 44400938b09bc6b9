"""Surfaces and their pixels. Expected colours are worked out from the manual's blend factors."""

import itertools
import json
import math

import PIL.Image
import pytest

from gmlike import GameError, load
from gmlike.engine.drawing import histories
from gmlike.engine.drawing.surfaces import history
from gmlike.engine.drawing.targets import Surfaces
from gmlike.engine.snapshots import Snapshot
from gmlike.painting import painter as painting
from gmlike.painting.readback import Readback
from gmlike.process import gc_paused
from gmlike.window.debugger.keyframes import Keyframes

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
NONE = (0, 0, 0, 0)
START = "s = surface_create(4, 2); surface_set_target(s);"
HELPERS = """
function pixels(s) {
    var b = buffer_create(1, buffer_grow, 1), all_bytes = [];
    buffer_get_surface(b, s, 0);
    for (var i = 0; i < buffer_get_size(b); i++) array_push(all_bytes, buffer_peek(b, i, buffer_u8));
    return all_bytes;
}
function dot(x, y, colour) { draw_rectangle_colour(x, y, x, y, colour, colour, colour, colour, false); }
"""


@pytest.fixture
def game(tmp_path):
    """A game whose sprite `quad` is red and green above blue and a transparent pixel."""
    image = PIL.Image.new("RGBA", (2, 2))
    image.putdata([RED, GREEN, BLUE, NONE])
    image.save(tmp_path / "quad.png")

    def start(create, events=None, **settings):
        source = {
            "target": "windows", "room": {"width": 8, "height": 8}, "scripts": [{"name": "helpers", "code": HELPERS}],
            "sprites": {"quad": {"image": "quad.png"}, "box": {"width": 2, "height": 2}},
            "objects": {"o": {"events": {"create": create} | (events or {})}, "plain": {"sprite": "quad"}},
            "instances": [{"object": "o", "x": 0, "y": 0}],
        } | settings  # fmt: skip
        (tmp_path / "game.json").write_text(json.dumps(source))
        world = load(tmp_path / "game.json")
        return world, world.instances("o")[0]

    return start


def grouped(levels):
    return [tuple(levels[at : at + 4]) for at in range(0, len(levels), 4)]


@pytest.fixture
def drawn(game):
    """The 4 x 2 pixels that some GML leaves, and whether reading them was a stand-in."""

    def draw(code):
        world, it = game(f"{START} {code} surface_reset_target(); seen = pixels(s);")
        return grouped(it.seen), bool(world.console.stand_ins)

    return draw


@pytest.mark.parametrize(
    ("code", "top", "bottom"),
    [
        ("", [NONE] * 4, [NONE] * 4),
        ("draw_clear_alpha(c_red, 0.2);", [(255, 0, 0, 51)] * 4, [(255, 0, 0, 51)] * 4),
        ("draw_sprite(quad, 0, 1, 0);", [NONE, RED, GREEN, NONE], [NONE, BLUE, NONE, NONE]),
        ("draw_sprite(quad, 0, -1, 1);", [NONE] * 4, [GREEN, NONE, NONE, NONE]),
        ("draw_sprite_ext(quad, 0, 2, 0, -1, 1, 0, c_white, 1);", [GREEN, RED, NONE, NONE], [NONE, BLUE, NONE, NONE]),
        ("draw_sprite_ext(quad, 0, 0, 2, 1, 1, 90, c_white, 1);", [GREEN, NONE, NONE, NONE], [RED, BLUE, NONE, NONE]),
        ("draw_sprite_part(quad, 0, 1, 0, 1, 1, 3, 1);", [NONE] * 4, [NONE, NONE, NONE, GREEN]),
        ("draw_sprite_tiled(quad, 0, 1, 0);", [GREEN, RED] * 2, [NONE, BLUE] * 2),
        ("draw_rectangle(1, 1, 2, 5, false);", [NONE] * 4, [NONE, WHITE, WHITE, NONE]),
        ("draw_sprite(quad, 0, 0, 0); draw_clear_alpha(0, 0); dot(3, 0, c_blue);", [NONE] * 3 + [BLUE], [NONE] * 4),
        ("gpu_set_scissor(1, 1, 2, 9); draw_clear(c_red);", [NONE] * 4, [NONE, RED, RED, NONE]),
        ("gpu_set_scissor(1, 0, 9, 9); draw_sprite(quad, 0, 0, 0);", [NONE, GREEN, NONE, NONE], [NONE] * 4),
        ("camera_apply(camera_create_view(9, 7, 4, 2)); dot(12, 8, c_red);", [NONE] * 4, [NONE] * 3 + [RED]),
        ("d3d_set_projection_ortho(9, 7, 4, 2, 0); dot(12, 8, c_red);", [NONE] * 4, [NONE] * 3 + [RED]),
        ("matrix_set(matrix_view, matrix_build_lookat(1, 1, -9, 1, 1, 0, 0, 1, 0)); dot(0, 0, c_red);",
         [NONE, RED, NONE, NONE], [NONE] * 4),
        ("matrix_set(matrix_world, matrix_build(2, 1, 0, 0, 0, 0, 2, 1, 1)); dot(0, 0, c_red);",
         [NONE] * 4, [NONE, NONE, RED, RED]),
        ("d3d_transform_set_rotation_z(90); d3d_transform_add_translation(1, 2, 0); draw_sprite(quad, 0, 0, 0);",
         [NONE, GREEN, NONE, NONE], [NONE, RED, BLUE, NONE]),
        ("gpu_set_fog(true, c_white, 0, 0); draw_sprite(quad, 0, 0, 0);",
         [WHITE, WHITE, NONE, NONE], [WHITE] + [NONE] * 3),
        ("gpu_set_texfilter(true); draw_sprite(quad, 0, 0, 0);", [RED, GREEN, NONE, NONE], [BLUE] + [NONE] * 3),
    ],
)  # fmt: skip
def test_what_lies_on_the_pixel_grid_is_exact(drawn, code, top, bottom):
    assert drawn(code) == (top + bottom, False)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        # (200, 100, 0) at an alpha of 0.2, over (0, 100, 200) at 0.6.
        ("", (40, 100, 160, 133)),
        ("gpu_set_blendmode(bm_add);", (40, 120, 200, 163)),
        ("gpu_set_blendmode(bm_subtract);", (0, 61, 200, 122)),
        ("gpu_set_blendmode_ext(bm_dest_alpha, bm_zero);", (120, 60, 0, 31)),
        ("gpu_set_blendmode_ext(bm_dest_colour, bm_inv_dest_alpha);", (0, 79, 80, 92)),
        ("gpu_set_blendmode_ext_sepalpha(bm_src_alpha, bm_inv_src_alpha, bm_one, bm_one);", (40, 100, 160, 204)),
        ("gpu_set_blendmode(bm_min);", (0, 100, 0, 51)),
        ("gpu_set_blendmode(bm_reverse_subtract);", (40, 0, 0, 0)),
        ("gpu_set_blendmode(bm_add); gpu_set_blendequation(bm_eq_subtract);", (0, 80, 200, 143)),
        ("gpu_set_blendequation_sepalpha(bm_eq_max, bm_eq_add);", (200, 100, 200, 133)),
        ("gpu_set_blendenable(false);", (200, 100, 0, 51)),
        ("gpu_set_colourwriteenable(true, false, false, false);", (40, 100, 200, 153)),
        ("gpu_set_alphatestenable(true); gpu_set_alphatestref(51);", (0, 100, 200, 153)),
        ("gpu_set_alphatestenable(true); gpu_set_alphatestref(50);", (40, 100, 160, 133)),
        ("gpu_push_state(); gpu_set_blendmode(bm_add); gpu_pop_state();", (40, 100, 160, 133)),
    ],
)
def test_blending(drawn, setting, expected):
    under, over = "draw_clear_alpha(make_colour_rgb(0, 100, 200), 0.6);", "dot(0, 0, make_colour_rgb(200, 100, 0));"
    pixels, is_stand_in = drawn(f"{under} {setting} draw_set_alpha(0.2); {over}")
    assert (pixels[:2], is_stand_in) == ([expected, (0, 100, 200, 153)], False)


def test_triangles_that_share_an_edge_draw_each_pixel_once(drawn):
    halves = "draw_triangle(0, 0, 2, 0, 2, 2, false); draw_triangle(0, 0, 0, 2, 2, 2, false);"
    half = (51, 51, 51, 10)
    assert drawn(f"draw_set_alpha(0.2); {halves}") == ([half, half, NONE, NONE] * 2, True)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("draw_sprite_ext(quad, 0, 0, 0, 2, 1, 0, c_white, 1);", "scaled"),
        ("draw_sprite(quad, 0, 0.25, 0);", "off the pixel grid"),
        ("draw_point(0, 0);", "shapes"),
        ("draw_sprite_part(quad, 0, 0.5, 0, 1, 1, 0, 0);", "off the pixel grid"),
        ("surface_resize(s, 1200, 1); draw_sprite_tiled(quad, 0, 0, 0);", "scaled"),
        ("camera_apply(camera_create()); draw_clear(0); dot(0, 0, 0);", "cameras with no size"),
        ("matrix_set(matrix_projection, matrix_build_projection_perspective(4, 2, 1, 9)); dot(0, 0, 0);", "3D"),
        ("gpu_set_stencil_enable(true); dot(0, 0, 0);", "stencil"),
        ("gpu_set_fog(true, c_red, 0, 32000); dot(0, 0, 0);", "shaded"),
        ("surface_set_target(surface_create(1, 1)); surface_set_target_ext(1, s); surface_reset_target();", "target"),
        ("surface_copy(s, 1, 0, s);", "onto itself"),
        ("sprite_create_from_surface(s, 0, 0, 1, 1, true, true, 0, 0);", "smoothed"),
        ("sprite_add_from_surface(sprite_duplicate(quad), s, 0, 0, 1, 1, false, false);", "another size"),
        ("draw_sprite(box, 0, 0, 0);", "real image"),
        ('draw_text(0, 0, "a");', "real image"),
        (
            "p = part_system_create(); part_particles_create(p, 1, 1, part_type_create(), 1); part_system_drawit(p);",
            "particles",
        ),
        ("draw_surface(application_surface, 0, 0);", "as they were when"),
        ("draw_set_lighting(true); dot(0, 0, 0);", "lights"),
        ("draw_surface(surface_create(1, 1, surface_rgba4unorm), 0, 0);", "precision"),
    ],
)
def test_a_read_of_what_may_differ_is_a_named_stand_in(drawn, capsys, code, reason):
    assert drawn(code)[1] and reason in capsys.readouterr().err.partition("reading pixels is a stand-in")[2]


def test_a_shader_makes_a_stand_in_until_the_surface_is_cleared(game):
    code = f"shader_set(sh); {START} dot(0, 0, c_red); if (CLEAR) draw_clear(0); surface_getpixel(s, 0, 0);"
    worlds = [game(code.replace("CLEAR", clear), shaders={"sh": {}})[0] for clear in ("false", "true")]
    assert [world.console.stand_ins for world in worlds] == [["reading pixels"], []]


OTHER = "t = surface_create(2, 2); surface_set_target(t); draw_sprite(quad, 0, 0, 0); surface_reset_target();"


@pytest.mark.parametrize(
    ("code", "top", "bottom"),
    [
        ("draw_surface(t, 2, 0); dot(0, 0, c_white);", [WHITE, NONE, RED, GREEN], [NONE, NONE, BLUE, NONE]),
        ("draw_surface_part(t, 0, 1, 1, 1, 3, 0);", [NONE] * 3 + [BLUE], [NONE] * 4),
        ("draw_surface_tiled(t, 0, 1);", [BLUE, NONE] * 2, [RED, GREEN] * 2),
        ("draw_clear(c_white); surface_copy(s, 1, 0, t);", [WHITE, RED, GREEN, WHITE], [WHITE, BLUE, NONE, WHITE]),
        ("surface_copy_part(s, 0, 1, t, 1, 0, 1, 1);", [NONE] * 4, [GREEN] + [NONE] * 3),
        ("draw_surface(t, 0, 0); surface_resize(t, 1, 1);", [RED, GREEN, NONE, NONE], [BLUE] + [NONE] * 3),
        ("dot(0, 0, c_red); draw_surface(s, 1, 0);", [RED] + [NONE] * 3, [NONE] * 4),
    ],
)  # fmt: skip
def test_one_surface_on_another(drawn, code, top, bottom):
    assert drawn(OTHER + code) == (top + bottom, False)


def test_a_sprite_that_changes_between_two_draws(drawn):
    draw = "draw_sprite(quad, 0, 1, 0);"
    assert drawn(f"{draw} sprite_set_offset(quad, 1, 0); {draw}")[0][:4] == [RED, GREEN, GREEN, NONE]


def test_a_surface_with_one_channel_is_red_on_another(drawn):
    red = "t = surface_create(1, 1, surface_r8unorm); surface_set_target(t); dot(0, 0, c_white);"
    assert drawn(f"{red} surface_reset_target(); draw_surface(t, 0, 0);") == ([RED] + [NONE] * 7, False)


VIEW = {"visible": True, "x": 1, "y": 0, "width": 4, "height": 2, "port_width": 4, "port_height": 2}
TWO_PLAIN = "s = surface_create(4, 2); instance_create_depth(1, 0, 1, plain); instance_create_depth(3, 1, -1, plain);"


@pytest.mark.parametrize(
    ("events", "top", "bottom"),
    [
        ({"draw_begin": "surface_set_target(s);", "draw_end": "surface_reset_target();", "draw": "dot(3, 0, c_white);"},
         [NONE, RED, GREEN, WHITE], [NONE, BLUE, NONE, RED]),
        ({"draw_begin": "surface_set_target(s);", "draw": "surface_reset_target();"},
         [NONE, RED, GREEN, NONE], [NONE, BLUE, NONE, NONE]),
        ({"draw": "surface_set_target(s);", "draw_end": "surface_reset_target();"}, [NONE] * 4, [NONE] * 3 + [RED]),
    ],
)  # fmt: skip
def test_a_surface_gets_the_part_of_the_room_that_is_drawn_while_it_is_the_target(game, events, top, bottom):
    world, it = game(TWO_PLAIN, events | {"draw_gui": "seen = pixels(s);"})
    world.step()
    assert (grouped(it.seen), world.console.stand_ins) == (top + bottom, [])


def test_a_view_is_drawn_on_its_surface_and_not_on_the_application_surface(game):
    read = "seen = pixels(s); room_pixel = surface_getpixel(application_surface, 0, 0);"
    events = {"draw": "dot(4, 0, c_white); target = surface_get_target();", "draw_gui": read}
    world, it = game(f"{TWO_PLAIN} view_enabled = true; view_surface_id[0] = s;", events, views=[VIEW])
    world.step()
    assert grouped(it.seen) == [RED, GREEN, NONE, WHITE, BLUE, NONE, RED, GREEN]
    assert (it.room_pixel, it.target, world.console.stand_ins) == (0, it.s, ["reading pixels"])


@pytest.mark.parametrize("copy", ["surface_copy(s, 0, 0, APP);", "surface_set_target(s); draw_surface(APP, 0, 0);"])
def test_a_pause_screen_has_the_instances_that_were_deactivated_before_it_was_copied(game, copy):
    pause = f"instance_deactivate_all(true); {copy.replace('APP', 'application_surface')} seen = pixels(s);"
    world, it = game(f"n = 0; {TWO_PLAIN}", {"draw": "dot(3, 0, c_white);", "step": f"if (n++) {{ {pause} }}"})
    world.step(2)
    assert grouped(it.seen)[1:4] == [RED, GREEN, WHITE]


@pytest.mark.parametrize(
    ("event", "setup"),
    [("draw", ""), ("draw", "view_surface_id[0] = s;"), ("post_draw", ""), ("draw_gui", "")],
)
def test_draw_getpixel_reads_what_is_being_drawn_on(game, event, setup):
    views = [{"visible": True, "width": 8, "height": 8, "port_width": 8, "port_height": 8}]
    events = {event: "dot(1, 1, ++n); seen = draw_getpixel(1, 1);"}
    world, it = game(f"n = 0; s = surface_create(8, 8); view_enabled = true; {setup}", events, views=views)
    assert [world.step() or it.seen for _ in range(2)] == [1, 2]


def test_a_read_of_the_room_is_exact_only_if_nothing_could_have_moved_since_it_was_drawn(game):
    events = {"draw": "dot(1, 1, c_red); seen = surface_getpixel(application_surface, 1, 1);"}
    games = [game(create, events) for create in ("", "instance_create_depth(4, 4, 1, plain);")]
    assert [(world.step() or it.seen, world.console.stand_ins) for world, it in games] == [
        (255, []),
        (255, ["reading pixels"]),
    ]


@pytest.mark.parametrize("event", ["pre_draw", "draw_begin", "draw_end", "post_draw", "draw_gui"])
def test_a_pause_screen_can_be_copied_in_any_draw_event(game, event):
    pause = "instance_deactivate_all(true); surface_copy(s, 0, 0, application_surface); seen = pixels(s);"
    world, it = game(f"n = 0; {TWO_PLAIN}", {event: f"if (n++) {{ {pause} }}"})
    world.step(2)
    assert grouped(it.seen)[1:3] == [RED, GREEN]


def test_the_target_outside_the_draw_events(game):
    world, it = game("idle = surface_get_target();", {"draw": "drawing = surface_get_target() == application_surface;"})
    world.step()
    assert (it.idle, it.drawing) == (-1, True)
    with pytest.raises(GameError, match="no surface target to reset"):
        game("surface_reset_target();")
    assert game("done = surface_reset_target();", gamemaker="2.3")[1].done is False


def test_a_target_has_its_own_camera_and_scissor(game):
    _, it = game(f"""
        {START} camera_apply(camera_create_view(9, 7, 4, 2)); gpu_set_scissor(1, 0, 1, 1);
        var t = surface_create(3, 3); surface_set_target(t); dot(0, 0, c_red);
        inner = [surface_getpixel(t, 0, 0), gpu_get_scissor().w, matrix_get(matrix_view)[12]];
        surface_reset_target(); dot(9, 7, c_blue); dot(10, 7, c_blue);
        outer = [surface_getpixel(s, 0, 0), surface_getpixel(s, 1, 0), matrix_get(matrix_view)[12]];
    """)
    assert (it.inner, it.outer) == ([0x0000FF, 3, -1.5], [0, 0xFF0000, -11])


def test_the_scissor_starts_as_the_whole_of_a_views_own_surface(game):
    events = {"draw": "var r = gpu_get_scissor(); seen = [r.x, r.y, r.w, r.h];"}
    world, it = game("view_enabled = true; view_surface_id[0] = surface_create(7, 5);", events, views=[VIEW])
    world.step()
    assert it.seen == [0, 0, 7, 5]


def test_single_pixels(game):
    reads = "surface_getpixel(s, 1, 0), surface_getpixel_ext(s, 0, 1), surface_getpixel(s, 4, 0), draw_getpixel(0, 0)"
    _, it = game(f"{START} draw_sprite(quad, 0, 0, 0); seen = [{reads}];")
    assert it.seen == [0x00FF00, 0xFFFF0000, 0, 0x0000FF]


def test_buffers(game):
    _, it = game(f"""
        {OTHER} var b = buffer_create(17, buffer_fixed, 1), small = buffer_create(15, buffer_fixed, 1);
        buffer_get_surface(b, t, 1); buffer_get_surface(small, t, 0);
        var u = surface_create(2, 2), v = surface_create(2, 2), r = surface_create(2, 1, surface_r8unorm);
        buffer_set_surface(b, u, 1); buffer_set_surface(b, v, 2); buffer_set_surface(b, r, 1);
        seen = [pixels(u), pixels(v), pixels(r), buffer_peek(small, 0, buffer_u8)];
        buffer_get_surface(b, t, 0, 0, 0); blue_first = buffer_peek(b, 0, buffer_u32);
    """)
    assert (grouped(it.seen[0]), it.seen[1:]) == ([RED, GREEN, BLUE, NONE], [[0] * 16, [255, 0], 0])
    assert it.blue_first == 0xFFFF0000


def test_a_format_with_floats_cannot_be_read(game):
    with pytest.raises(GameError, match="format is r32float"):
        game("surface_getpixel(surface_create(1, 1, surface_r32float), 0, 0);")


def test_a_huge_surface_costs_nothing_unless_it_is_read(game):
    create = "s = surface_create(32000, 32000); surface_set_target(s); draw_circle(0, 0, 30000, false);"
    assert game(create)[1].s is not None
    with pytest.raises(GameError, match="reading a surface of 1,024,000,000 pixels is past the limit"):
        game(f"{create} surface_getpixel(s, 0, 0);")


def test_a_sprite_from_a_surface_has_its_pixels_as_a_mask(game):
    world, it = game(f"""
        {START} draw_sprite(quad, 0, 1, 0); surface_reset_target();
        sprite_index = sprite_create_from_surface(s, 0, 0, 4, 2, false, false, 0, 0);
        edges = [sprite_get_bbox_left(sprite_index), sprite_get_bbox_right(sprite_index)];
        sprite_collision_mask(sprite_index, false, bboxmode_automatic, 0, 0, 0, 0, bboxkind_precise, 0);
        hits = [position_meeting(1, 1, id), position_meeting(2, 1, id), position_meeting(2, 0, id)];
        sprite_add_from_surface(sprite_index, s, -1, 0, 4, 2, false, false);
        array_push(edges, sprite_get_bbox_right(sprite_index), sprite_get_number(sprite_index));
        surface_save_part(s, "part.png", 2, 0, 1, 1);
        surface_set_target(s); draw_sprite(sprite_add("part.png", 1, false, false, 0, 0), 0, 0, 0);
        saved = surface_getpixel(s, 0, 0);
    """)
    assert (it.edges, it.hits, it.saved, world.console.stand_ins) == ([1, 2, 3, 2], [True, False, True], 0x00FF00, [])


@pytest.mark.parametrize("collision", ["modern", "legacy"])
@pytest.mark.parametrize(
    ("xscale", "yscale", "angle"), [(1, 1, 0), (3, 0.75, 0), (-2, 1.5, 0), (2, -1, 30), (-1.5, -2.5, 200)]
)
def test_a_shape_drawn_on_a_surface_is_a_mask_that_stretches_and_turns(game, collision, xscale, yscale, angle):
    create = f"""
        s = surface_create(64, 64); surface_set_target(s); draw_clear_alpha(c_black, 0);
        draw_triangle(0, 0, 64, 0, 0, 64, false); surface_reset_target();
        mask_index = sprite_create_from_surface(s, 0, 0, 64, 64, false, false, 0, 0); surface_free(s);
        sprite_collision_mask(mask_index, false, bboxmode_automatic, 0, 0, 0, 0, bboxkind_precise, 0);
        image_xscale = {xscale}; image_yscale = {yscale}; image_angle = {angle};
    """
    world, it = game(create, collision=collision)
    target = world.create("plain", 0, 0)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    met, inside = [], []
    # Points of the mask's own pixel grid. None is within 4 px of an edge, where rounding decides.
    for u, v in itertools.product(range(-10, 80, 16), range(-14, 80, 20)):
        if abs(u + v - 64) > 6:
            across, down = u * xscale, v * yscale
            target.x, target.y = round(across * cos + down * sin) - 1, round(down * cos - across * sin) - 1
            met.append(it.place_meeting(0, 0, target))
            inside.append(u > 0 and v > 0 and u + v < 64)
    assert (met, sum(inside)) == (inside, 6)
    assert world.console.stand_ins == ["reading pixels"]


def test_the_application_surface_shows_the_room_and_not_the_gui(game):
    read = "[surface_getpixel(application_surface, 5, 4), surface_getpixel(application_surface, 1, 1)];"
    events = {"draw": f"dot(1, 1, c_blue); during = {read}", "draw_gui": "dot(1, 1, 0);", "step": f"between = {read}"}
    world, it = game("instance_create_depth(4, 4, 1, plain);", events)
    world.step(2)
    assert (it.during, world.console.stand_ins) == ([0x00FF00, 0xFF0000], ["reading pixels"])
    assert it.between == [0x00FF00, 0xFF0000]


def test_in_a_draw_event_the_application_surface_has_only_what_is_drawn_so_far(game):
    read = "surface_getpixel(application_surface, 4, 4)"
    events = {"draw": f"seen = [{read}]; dot(4, 4, c_blue); seen[1] = {read};", "draw_end": f"seen[2] = {read};"}
    world, it = game("instance_create_depth(4, 4, -1, plain);", events)
    world.step()
    assert it.seen == [0, 0xFF0000, 0x0000FF]


def painter(game, stop):
    step = f"surface_set_target(s); dot(n mod 4, 0, n); surface_reset_target(); if (++n == {stop}) seen = pixels(s);"
    return game(f"n = 0; {START} dot(0, 1, c_red); surface_reset_target();", {"step": step})


def test_a_snapshot_restores_a_surface(game):
    world, it = painter(game, 3)
    world.step()
    snapshot = Snapshot(world)
    world.step(6)
    snapshot.restore(world)
    world.step(2)
    assert grouped(it.seen)[:5] == [(0, 0, 0, 255), (1, 0, 0, 255), (2, 0, 0, 255), NONE, RED]


def weight_of(world, surface):
    return sum(each.weight for each in history(world.part(Surfaces).table.get(surface).contents))


def test_endless_painting_keeps_a_bounded_history_and_every_pixel(game, monkeypatch):
    monkeypatch.setattr(histories, "MAX_WEIGHT", 100)
    world, it = painter(game, 1000)
    for _ in range(1000):
        world.step()
        assert weight_of(world, it.s) <= 450
    assert grouped(it.seen)[:5] == [(n % 256, 3, 0, 255) for n in range(996, 1000)] + [RED]
    assert not world.console.stand_ins


def test_a_game_that_never_reads_has_no_pixels_worked_out(game, monkeypatch):
    monkeypatch.setattr(histories, "MAX_WEIGHT", 100)
    monkeypatch.setattr(Readback, "flattened", None)
    world, it = game(START, {"step": "draw_point(0, 0);"}, scripts=[])
    for _ in range(1000):
        world.step()
        assert weight_of(world, it.s) <= 450


@pytest.mark.parametrize(
    ("step", "is_kept"), [("dot(0, 0, 0);", True), ("draw_rectangle(0, 0, 999, 998, false);", False)]
)
def test_a_history_that_is_too_costly_to_work_out_is_a_named_stand_in(game, monkeypatch, capsys, step, is_kept):
    monkeypatch.setattr(histories, "MAX_WEIGHT", 100)
    create = "n = 0; s = surface_create(1000, 1000); surface_set_target(s); dot(0, 999, c_red); surface_reset_target();"
    step = f"surface_set_target(s); {step} surface_reset_target(); if (++n == 330) seen = surface_getpixel(s, 0, 999);"
    world, it = game(create, {"step": step})
    world.step(330)
    assert (it.seen == 255, "too much to keep" not in capsys.readouterr().err) == (is_kept, is_kept)


def test_surfaces_that_are_cleared_and_swapped_keep_a_bounded_history(game, monkeypatch):
    monkeypatch.setattr(histories, "MAX_WEIGHT", 500)
    step = "surface_set_target(t); draw_clear(0); draw_surface(s, 0, 0); surface_reset_target(); u = s; s = t; t = u;"
    world, it = game("s = surface_create(8, 8); t = surface_create(8, 8);", {"step": step}, scripts=[])
    world.step(300)
    assert weight_of(world, it.s) <= 1500


def test_a_sprite_that_is_remade_in_every_step_leaves_no_images_behind(game, monkeypatch):
    monkeypatch.setattr(painting, "_SPARE_PIXELS", 2**22)
    step = """
        surface_set_target(s); draw_sprite(made, 0, 0, 0); dot(n++, 0, c_red); surface_reset_target();
        sprite_delete(made); made = sprite_create_from_surface(s, 0, 0, 1100, 8, false, false, 0, 0);"""
    world, _ = game("n = 0; s = surface_create(1100, 8); made = sprite_duplicate(quad);", {"step": step})
    with gc_paused.at_least(1):
        world.step(40)
        assert len(world.part(Readback)._pages) < 10


def test_the_debugger_counts_the_pixels_that_its_keyframes_keep(game):
    step = "surface_set_target(s); dot(0, 0, 0); surface_reset_target(); surface_getpixel(s, 0, 0);"
    world, _ = game("s = surface_create(500, 500);", {"step": step})
    keyframes = Keyframes(world, max_bytes=5 * 10**6)
    for number in range(10):
        world.step()
        keyframes.take(number)
    assert len(keyframes.by_step) == 4


def test_a_large_picture_that_is_drawn_once_is_kept_whole(game, monkeypatch):
    monkeypatch.setattr(histories, "MAX_WEIGHT", 100)
    create = f"{START} repeat (1500) draw_point(0, 0); surface_set_target(surface_create(1, 1));"
    world, it = game(create, {"step": "repeat (50) draw_point(0, 0);"}, scripts=[])
    world.step(50)
    assert weight_of(world, it.s) > 1500


@pytest.mark.parametrize("refill", ["", "buffer_set_surface(b, t, 0);"])
def test_surfaces_that_are_drawn_on_each_other_keep_a_bounded_history(game, monkeypatch, refill):
    monkeypatch.setattr(histories, "MAX_WEIGHT", 500)
    step = "surface_set_target({}); draw_surface({}, 0, 0); surface_reset_target();"
    create = "s = surface_create(80, 80); t = surface_create(80, 80); b = buffer_create(25600, buffer_fixed, 1);"
    world, it = game(create, {"step": step.format("s", "t") + step.format("t", "s") + refill})
    for _ in range(200):
        world.step()
        assert weight_of(world, it.s) <= 2500
