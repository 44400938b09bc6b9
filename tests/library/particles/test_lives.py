"""How particles are born, move, change and die."""

import math
import statistics
import subprocess
import sys
from itertools import pairwise

import pytest

from gmlike.assets import Sprite
from gmlike.engine.host.limits import Limits
from gmlike.engine.particles import systems
from gmlike.engine.particles.angles import unit_vector
from gmlike.errors import EndlessError, GameError
from tests.library.particles.stage import Stage
from tests.library.scenes import constant
from tests.support import run_gml

RED, GREEN, BLUE = 0xFF, 0xFF00, 0xFF0000
FRAMES, SECONDS = constant("time_source_units_frames"), constant("time_source_units_seconds")
SETUP = "ps = part_system_create(); pt = part_type_create();"


def test_a_particle_lives_for_its_lifetime(stage):
    stage.make(3, life=(4, 4))
    assert [stage.count(), *stage.follow(stage.count, 5)] == [3, 3, 3, 3, 0, 0]


def test_lifetimes_are_spread_over_their_range(stage):
    stage.make(1000, life=(2, 6))
    assert stage.follow(stage.count, 6) == [1000, 1000, *(pytest.approx(n, abs=50) for n in (750, 500, 250)), 0]


@pytest.mark.parametrize(
    ("settings", "path"),
    [
        ({"speed": (2, 2, 0, 0), "direction": (90, 90, 0, 0)}, [(0, -2), (0, -4), (0, -6)]),
        ({"speed": (2, 2, 1, 0)}, [(3, 0), (7, 0), (12, 0)]),
        ({"speed": (5, 5, -2, 0)}, [(3, 0), (4, 0), (4, 0), (4, 0)]),
        ({"speed": (1, 1, 0, 0), "direction": (0, 0, 90, 0)}, [(0, -1), (-1, -1), (-1, 0), (0, 0)]),
        ({"speed": (3, 3, 0, 0), "gravity": (1, 270)}, [(3, 1), (6, 3), (9, 6)]),
        ({"speed": (2, 2, 0, 0), "direction": (90, 90, 0, 0), "gravity": (1, 270)}, [(0, -1), (0, -1), (0, 0)]),
        # A range that is the wrong way round gives its first value.
        ({"speed": (4, 1, 0, 0)}, [(4, 0)]),
    ],
)
def test_motion(stage, settings, path):
    stage.make(**settings)
    assert stage.follow(lambda: stage.centres()[0], len(path)) == path


def test_each_type_in_a_system_moves_its_own_way(stage):
    falling = stage.new_type(gravity=(2, 270))
    stage.make(speed=(1, 1, 0, 0), life=(3, 3))
    stage.part_particles_create(stage.ps, 0, 0, falling, 1)
    assert stage.follow(stage.centres, 3) == [[(1, 0), (0, 2)], [(2, 0), (0, 6)], [(0, 12)]]


@pytest.mark.parametrize("degrees", [0, 0.124, 33.3, -100.9, 359.99, 7000.37])
def test_the_table_of_angles(degrees):
    radians = math.radians(degrees)
    assert unit_vector(degrees) == pytest.approx((math.cos(radians), math.sin(radians)), abs=1e-8)


def test_speed_wiggles_steadily_with_a_period_of_20_steps(stage):
    stage.make(speed=(5, 5, 0, 2))
    xs = [0, *stage.follow(lambda: stage.centres()[0][0], 20)]
    speeds = [after - before for before, after in pairwise(xs)]
    assert xs[-1] == pytest.approx(100, abs=0.01)
    assert 3 <= min(speeds) <= 3.2 and 6.8 <= max(speeds) <= 7


def test_direction_wiggles_about_its_mean_with_a_period_of_24_steps(stage):
    stage.make(speed=(1, 1, 0, 0), direction=(0, 0, 0, 30))
    path = stage.follow(lambda: stage.centres()[0], 24)
    # The mean cosine of an angle that is spread evenly over 30 degrees each way is 3 / pi.
    assert path[-1] == pytest.approx((24 * 3 / math.pi, 0), abs=0.02)


def test_size_grows_is_scaled_and_stops_at_nothing(stage):
    stage.make(size_x=(0.5, 0.5, 0.25, 0), size_y=(0.5, 0.5, -0.375, 0), scale=(2, 1))
    assert stage.follow(lambda: stage.drawn()[0].size, 2) == [(96, 8), (128, 0)]


def test_a_random_size_keeps_proportions_and_wiggles_with_a_period_of_16_steps(stage):
    stage.make(20, size=(1, 2, 0, 0.5))
    sizes = stage.follow(lambda: [each.size for each in stage.drawn()], 17)
    assert all(width == height for width, height in sizes[0]) and len(set(sizes[0])) == 20
    widths = [step[0][0] for step in sizes]
    assert widths[16] == widths[0] and 56 <= max(widths) - min(widths) <= 64


@pytest.mark.parametrize(
    ("settings", "top_left"),
    [
        ({"orientation": (45, 45, 45, 0, False)}, (-32, 32)),
        ({"orientation": (90, 90, 0, 0, True), "direction": (90, 90, 0, 0)}, (32, 32)),
        ({"orientation": (0, 0, 0, 0, False), "direction": (90, 90, 0, 0)}, (-32, -32)),
    ],
)
def test_orientation_is_counter_clockwise(stage, settings, top_left):
    stage.make(**settings)
    stage.world.step()
    assert stage.drawn()[0].corners[0] == pytest.approx(top_left)


@pytest.mark.parametrize(
    ("settings", "tints"),
    [
        ({"colour2": (200, 200 << 8), "alpha2": (1, 0.2)}, [(0x3296, 204), (0x6464, 153), (0x9632, 102)]),
        ({"colour3": (200, 100 << 8, 50 << 16), "alpha3": (0, 0.8, 0.4)},
         [(0x3264, 102), (0x6400, 204), (0x193200, 153)]),
        ({"colour1": (BLUE,), "alpha1": (3,)}, [(BLUE, 255)] * 3),
        ({"colour_rgb": (1, 1, 2, 2, 3, 3), "alpha1": (-1,)}, [(0x030201, 0)] * 3),
        ({"colour_hsv": (85, 85, 255, 255, 128, 128)}, [(0x8000, 255)] * 3),
    ],
)  # fmt: skip
def test_colour_and_alpha_over_a_life(stage, settings, tints):
    stage.make(life=(4, 4), **settings)
    assert stage.follow(lambda: stage.drawn()[0][1:3], 3) == tints


def test_a_mixed_colour_lies_between_the_two(stage):
    stage.make(50, colour_mix=(RED, BLUE))
    colours = {each.colour for each in stage.drawn()}
    assert len(colours) > 30 and all((it & 255) + (it >> 16) in (254, 255) and not it & GREEN for it in colours)


def test_colour_and_blend_are_fixed_at_birth_but_the_picture_is_not(stage):
    stage.make(colour1=(RED,), blend=(True,))
    stage.make(colour1=(GREEN,), blend=(False,), scale=(0.5, 0.5))
    stage.part_particles_create_colour(stage.ps, 0, 0, stage.pt, BLUE, 1)
    looks = [(each.colour, each.is_additive, each.size[0]) for each in stage.drawn()]
    assert looks == [(RED, True, 32), (GREEN, False, 32), (BLUE, False, 32)]


def test_a_sprite_is_drawn_about_its_origin(stage):
    sprite = stage.world.catalog.put(Sprite(10, 6, origin=(2, 1)))
    stage.make(1, 100, 50, sprite=(sprite, False, False, False), size=(2, 2, 0, 0))
    assert stage.drawn()[0].corners == [(96, 48), (116, 48), (116, 60), (96, 60)]


def test_what_is_spawned_lives_through_the_step_that_spawns_it(stage):
    spark, ash = stage.new_type(life=(3, 3)), stage.new_type(life=(2, 2), speed=(1, 1, 0, 0))
    stage.make(life=(3, 3), speed=(10, 10, 0, 0), step=(2, spark), death=(5, ash))
    # Two sparks in each of two steps, each seen twice; and then five of ash in place of the parent, seen once.
    assert stage.follow(stage.count, 3) == [1 + 2, 1 + 4, 2 + 5]
    assert stage.centres() == [(10, 0)] * 2 + [(21, 0)] * 5
    assert stage.follow(stage.count, 1) == [0]


def test_a_negative_number_is_a_chance(stage):
    stage.make(2000, life=(1, 1), death=(-4, stage.new_type()))
    assert stage.follow(stage.count, 1) == [pytest.approx(500, abs=60)]


def test_destroying_a_type_removes_its_particles_even_if_its_number_is_used_again(stage):
    stage.make(3)
    stage.part_particles_create(stage.ps, 7, 0, stage.new_type(), 1)
    stage.part_type_destroy(stage.pt)
    assert stage.part_type_create() == stage.pt
    assert (stage.count(), stage.centres()) == (1, [(7, 0)])


def test_a_stream_comes_after_the_motion(stage):
    stage.set(speed=(1, 1, 0, 0), life=(2, 2))
    stage.part_emitter_stream(stage.ps, stage.emitter(), stage.pt, 1)
    assert stage.follow(stage.centres, 3) == [[(0, 0)], [(1, 0), (0, 0)], [(1, 0), (0, 0)]]


@pytest.mark.parametrize(
    ("timer", "wait", "counts"),
    [
        ("delay", (3, 3, FRAMES), [0, 0, 2, 4, 6, 8]),
        ("interval", (3, 3, FRAMES), [0, 0, 2, 2, 2, 4]),
        ("interval", (0.05, 0.05, SECONDS), [0, 0, 2, 2, 2, 4]),
    ],
)
def test_delays_and_intervals(stage, timer, wait, counts):
    stage.part_emitter_stream(stage.ps, emitter := stage.emitter(), stage.pt, 2)
    getattr(stage, f"part_emitter_{timer}")(stage.ps, emitter, *wait)
    assert stage.follow(stage.count, 6) == counts


def test_a_relative_emitter_counts_by_area(stage):
    stage.part_emitter_relative(stage.ps, emitter := stage.emitter(0, 1000, 0, 500, 0, 0), True)
    stage.part_emitter_burst(stage.ps, emitter, stage.pt, 10)
    assert stage.count() == 150


@pytest.mark.parametrize("distribution", range(3))
@pytest.mark.parametrize(
    ("shape", "holds"),
    [
        ("rectangle", lambda x, y: max(abs(x), abs(y)) <= 1),
        ("ellipse", lambda x, y: x * x + y * y <= 1.001),
        ("diamond", lambda x, y: abs(x) + abs(y) <= 1.001),
        ("line", lambda x, y: abs(x - y) < 0.001 and abs(x) <= 1),
    ],
)
def test_regions(stage, shape, holds, distribution):
    emitter = stage.emitter(100, 300, 10, 30, constant(f"ps_shape_{shape}"), distribution)
    stage.part_emitter_burst(stage.ps, emitter, stage.pt, 200)
    points = [((x - 200) / 100, (y - 20) / 10) for x, y in stage.centres()]
    assert len(points) == 200 and all(holds(*point) for point in points)
    assert min(points)[0] < -0.5 and max(points)[0] > 0.5


# The mean distance from the middle: a quarter; a sixth of sqrt(2 / pi); and what that leaves of a half.
@pytest.mark.parametrize(("name", "distance"), [("linear", 0.25), ("gaussian", 0.133), ("invgaussian", 0.367)])
def test_distributions(stage, name, distance):
    emitter = stage.emitter(0, 100, 0, 0, constant("ps_shape_line"), constant(f"ps_distr_{name}"))
    stage.part_emitter_burst(stage.ps, emitter, stage.pt, 2000)
    assert statistics.fmean(abs(x / 100 - 0.5) for x, _ in stage.centres()) == pytest.approx(distance, abs=0.01)


def test_a_disabled_emitter_s_particles_wait_unseen(stage):
    first, second = stage.emitter(), stage.emitter(0, 0, 9, 9, 0, 0)
    stage.set(speed=(1, 1, 0, 0))
    for emitter in (first, second):
        stage.part_emitter_burst(stage.ps, emitter, stage.pt, 1)
    stage.part_emitter_enable(stage.ps, first, False)
    stage.part_emitter_burst(stage.ps, first, stage.pt, 1)
    stage.world.step(2)
    assert (stage.count(), stage.centres()) == (2, [(2, 9)])
    stage.part_emitter_enable(stage.ps, first, True)
    stage.part_emitter_destroy_all(stage.ps)
    assert stage.follow(stage.centres, 1) == [[(1, 0), (3, 9)]]


@pytest.mark.parametrize(
    ("version", "old_to_new", "order"),
    [("2.3", True, [0, 1, 2]), ("2.3", False, [2, 1, 0]), ("2024.2", True, [1, 0, 2]), ("2024.2", False, [1, 2, 0])],
)
def test_draw_order(version, old_to_new, order):
    stage = Stage(gamemaker=version)
    lower, upper = stage.emitter(), stage.emitter()
    stage.part_system_draw_order(stage.ps, old_to_new)
    for x, emitter in enumerate((upper, lower, upper)):
        stage.part_emitter_region(stage.ps, emitter, x, x, 0, 0, 0, 0)
        stage.part_emitter_burst(stage.ps, emitter, stage.pt, 1)
    assert [x for x, _ in stage.centres()] == order


def test_a_snapshot_restores_particles_and_their_generator(stage):
    stage.set(life=(2, 9), speed=(0, 3, 0, 1), direction=(0, 360, 0, 0), death=(-2, stage.new_type(life=(3, 3))))
    stage.part_emitter_stream(stage.ps, stage.emitter(0, 50, 0, 50, 1, 1), stage.pt, 2.5)
    stage.world.step(5)
    snapshot = stage.world.snapshot()
    shown = stage.follow(stage.drawn, 8)
    stage.part_type_destroy(stage.pt)
    stage.world.restore(snapshot)
    # Nothing is drawn on the way this time.
    assert stage.follow(stage.count, 8) == [len(step) for step in shown]
    assert stage.drawn() == shown[-1]


def test_the_run_s_seed_decides_and_the_game_s_generator_is_left_alone():
    source = """ps = part_system_create(); pt = part_type_create();
        random_set_seed(%d); part_type_life(pt, 0, 2); part_particles_create(ps, 0, 0, pt, 999);
        part_system_update(ps); show_debug_message(part_particles_count(ps)); show_debug_message(irandom(99999));"""
    first, other_run, other_game = run_gml(source % 1), run_gml(source % 1, seed=5), run_gml(source % 2)
    assert first[0] == other_game[0] != other_run[0]
    assert first[1:] == other_run[1:] == run_gml("random_set_seed(1); show_debug_message(irandom(99999));")


def test_a_type_that_spawns_itself_fills_its_system_and_says_so(stage, monkeypatch):
    monkeypatch.setattr(systems, "MAX_PARTICLES", 500)
    stage.make(step=(1, stage.pt))
    assert stage.follow(stage.count, 2) == [500, 500]
    assert stage.world.console.stand_ins == ["a full particle system"]


def test_particles_count_as_work():
    source = SETUP + "part_particles_create(ps, 0, 0, pt, 2000); part_type_life(pt, 1, 1); part_type_death(pt, 1, pt);"
    with pytest.raises(EndlessError):
        run_gml(source + "part_particles_create(ps, 0, 0, pt, 1);", steps=1, limits=Limits(seconds=0.02))


@pytest.mark.parametrize("number", [math.nan, math.inf, -1e300])
def test_absurd_numbers_draw_nothing_and_stop_nothing(stage, number):
    stage.make(1, 5, 5)
    four = (number,) * 4
    kind = stage.new_type(speed=four, direction=four, size=four, orientation=(*four, 1), gravity=four[:2])
    stage.part_particles_create(stage.ps, number, 0, kind, 1)
    stage.part_emitter_interval(stage.ps, stage.emitter(*four, 1, 1), number, number, FRAMES)
    assert stage.follow(stage.centres, 2) == [[(5, 5)]] * 2


def test_what_is_gone_has_a_notice_and_what_is_no_handle_is_an_error(stage):
    stage.part_system_destroy(stage.ps)
    stage.make()
    (notice,) = stage.world.console.notices
    assert "a particle system that does not exist" in notice
    with pytest.raises(GameError, match=r"part_type_life.* a particle type"):
        run_gml('part_type_life("smoke", 1, 2);')


def test_numpy_waits_for_the_first_particle():
    code = f"""import sys
from tests.support import run_gml
run_gml("{SETUP} part_emitter_create(ps);", steps=2)
print("numpy" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
