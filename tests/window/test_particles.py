"""Particles in a real window."""

import pytest
from PIL import Image

from gmlike.assets.particles import SHAPES
from tests.window.batch import run_all

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
WIDTH, STEPS = 448, 2
GAME = """
room = { width = 448, height = 300 }
sprites.spr_film = { width = 8, height = 8, images = ["0.png", "1.png", "2.png", "3.png"] }
sprites.spr_green = { width = 8, height = 8, images = ["1.png"] }
objects.obj_plain = { sprite = "spr_green" }
instances = [
    { object = "obj_all", x = 0, y = 0 },
    { object = "obj_plain", x = 96, y = 146 },
    { object = "obj_plain", x = 126, y = 146 },
]
layers = [
    { name = "Instances" },
    { name = "Night", kind = "background", depth = 100, colour = "#000000" },
    { name = "Fx", kind = "assets", depth = 9, particles = [{ system = "ps_box", x = 20, y = 250, xscale = 2 }] },
]

[[particle_systems.ps_box.emitters]]
number = 1
particle = { sprite = "spr_green" }

[objects.obj_all.events]
create = '''
function square(colour) {
    var kind = part_type_create();
    part_type_shape(kind, pt_shape_square);
    part_type_size(kind, 0.25, 0.25, 0, 0);
    part_type_colour1(kind, colour);
    return kind;
}
function film(animate, stretch, frame) {
    var kind = part_type_create();
    part_type_sprite(kind, spr_film, animate, stretch, false);
    part_type_subimage(kind, frame);
    part_type_life(kind, 8, 8);
    return kind;
}
var ps = part_system_create();
for (var shape = 0; shape < 14; shape++) {
    var kind = part_type_create();
    part_type_shape(kind, shape);
    part_particles_create(ps, 32 + 64 * (shape mod 7), 32 + 64 * (shape div 7), kind, 1);
}
var red = square(c_red), blue = square(c_blue), light = square(c_blue);
part_type_blend(light, true);
part_particles_create(ps, 20, 150, red, 1);
part_particles_create(ps, 20, 150, light, 1);
part_particles_create(ps, 50, 150, red, 1);
part_particles_create(ps, 50, 150, blue, 1);
part_particles_create(ps, 100, 150, red, 1);
var low = part_system_create();
part_system_depth(low, 1);
part_particles_create(low, 130, 150, red, 1);
part_particles_create(ps, 20, 200, film(false, false, 1), 1);
part_particles_create(ps, 40, 200, film(true, false, 0), 1);
part_particles_create(ps, 60, 200, film(true, true, 2), 1);
part_particles_create(ps, 80, 200, film(true, false, 2), 1);
effect_create_above(ef_star, 100, 250, 1, c_blue);

by_hand = part_system_create();
part_system_automatic_draw(by_hand, false);
part_particles_create(by_hand, 200, 150, light, 1);
painted = part_system_create();
part_particles_create(painted, 10, 10, red, 1);
surface = surface_create(20, 20);
surface_set_target(surface);
part_system_drawit(painted);
surface_reset_target();
part_system_destroy(painted);
'''
draw = '''
draw_sprite(spr_green, 0, 196, 146);
part_system_drawit(by_hand);
draw_sprite(spr_film, 0, 200, 146);
draw_surface(surface, 240, 140);
'''
"""


@pytest.fixture(scope="module")
def colour(desktop, tmp_path_factory):
    """Gives the colour of one of the game's pixels."""
    folder = tmp_path_factory.mktemp("particles")
    for frame, fill in enumerate((RED, GREEN, BLUE, WHITE)):
        Image.new("RGB", (8, 8), fill).save(folder / f"{frame}.png")
    (folder / "game.toml").write_text(GAME)
    command = ["run", "game.toml", "--steps", str(STEPS), "--screenshot", "shot.png"]
    status, report = run_all({"run": command}, folder, desktop)["run"]
    assert status == 0, report
    image = Image.open(folder / "shot.png").convert("RGB")
    scale = image.width / WIDTH
    return lambda x, y: image.getpixel((int((x + 0.5) * scale), int((y + 0.5) * scale)))


# Points of each shape, from its centre, that are solid, partly covered and clear.
@pytest.mark.parametrize(
    ("shape", "solid", "faint", "clear"),
    [
        ("pixel", [(-1, -1)], [], [(0, 0), (-2, -2)]),
        ("disk", [(0, 0), (29, 0), (-21, -21)], [], [(24, 24)]),
        ("square", [(30, 30), (-31, -31)], [], [(31, 31)]),
        ("line", [(30, 3), (-31, -4)], [], [(0, 4), (0, -5)]),
        ("star", [(0, 0), (0, -24), (22, -6), (14, 22)], [], [(0, 22), (14, -16)]),
        ("circle", [(29, 0), (0, -30)], [], [(0, 0), (26, 0)]),
        ("ring", [], [(15, 0), (28, 0)], [(0, 0), (24, 24)]),
        ("sphere", [(0, 0)], [(15, 0), (28, 0)], [(24, 24)]),
        ("flare", [(0, 0)], [(10, 0), (26, 0)], [(24, 24)]),
        ("spark", [(0, 0)], [(7, 0)], [(24, 24)]),
        *((shape, [], [(18, 0), (0, -18)], [(24, 24)]) for shape in ("explosion", "cloud", "smoke")),
        ("snow", [(0, 0), (0, -29), (0, 28)], [], [(28, 0)]),
    ],
)
def test_the_built_in_shapes(colour, shape, solid, faint, clear):
    row, column = divmod(SHAPES.index(shape), 7)

    def cover(x, y):
        level = colour(32 + 64 * column + x, 32 + 64 * row + y)[0]
        return {0: "clear", 255: "solid"}.get(level, "faint")

    expected = ["solid"] * len(solid) + ["faint"] * len(faint) + ["clear"] * len(clear)
    assert [cover(*point) for point in (*solid, *faint, *clear)] == expected


def test_additive_particles_add_and_others_cover(colour):
    assert (colour(20, 150), colour(50, 150)) == ((255, 0, 255), BLUE)


def test_a_system_is_over_the_instances_at_its_depth_and_under_higher_ones(colour):
    assert (colour(100, 150), colour(130, 150), colour(135, 150)) == (RED, GREEN, RED)


def test_a_sprite_s_frames(colour):
    # Still on 1; two steps on from 0; a quarter of its life on from 2; and two steps on from 2, which wraps.
    assert [colour(x + 4, 204) for x in (20, 40, 60, 80)] == [GREEN, BLUE, WHITE, RED]


def test_drawing_by_hand_keeps_its_place_and_restores_the_blend_mode(colour):
    assert [colour(x, 150) for x in (194, 198, 202)] == [BLUE, (0, 255, 255), RED]


def test_a_surface_keeps_the_particles_of_a_system_that_is_gone(colour):
    assert (colour(250, 150), colour(240, 140), colour(10, 10)) == (RED, BLACK, BLACK)


def test_a_placed_system_and_an_effect(colour):
    assert (colour(35, 254), colour(36, 254), colour(100, 250)) == (GREEN, BLACK, BLUE)
