"""Speeds and movement functions from Python. The recorded move-* cases cover them through GML."""

import math
import struct

import pytest

from gmlike import NOONE, GameError, Instance, Limits, Sprite, World
from gmlike.engine.motion.speeds import Movers
from gmlike.engine.tables.random_numbers import RandomGenerator
from gmlike.geometry.angles import angle_difference, lengthdir_x, lengthdir_y, point_direction
from gmlike.library.angles import dot_product_3d_normalised, dot_product_normalised, point_distance_3d

BOX = Sprite(16, 16)


class Wall(Instance, sprite=BOX, solid=True):
    pass


class Ball(Instance, sprite=BOX):
    pass


def single(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def beside_wall(x, y=0, **variables):
    world = World()
    return world.create(Ball, x, y, **variables), world.create(Wall, 100, 0)


def test_html5_cuts_the_cosine_and_windows_does_not():
    assert World().create(Ball, 0, 0, speed=4, direction=30).hspeed == 3.4641
    assert World(target="windows").create(Ball, 0, 0, speed=4, direction=30).hspeed == single(2 * math.sqrt(3))


def test_windows_keeps_motion_in_32_bits():
    ball = World(target="windows").create(Ball, 1000, 0, hspeed=0.3)
    ball.world.step()
    assert (ball.hspeed, ball.x) == (single(0.3), single(1000 + single(0.3)))
    ball.gravity = ball.friction = ball.gravity_direction = ball.direction = 0.1
    assert {ball.gravity, ball.friction, ball.gravity_direction, ball.direction} == {single(0.1)}


def test_gravity_is_32_bit_on_windows():
    ball = World(target="windows").create(Ball, 100, 100, speed=3, direction=190, gravity=0.4, gravity_direction=180)
    ball.world.step(40)
    assert ball.y == single(120.837875)


@pytest.mark.parametrize(("direction", "velocity"), [(0, (2, 0)), (90, (0, -2)), (180, (-2, 0)), (270, (0, 2))])
def test_a_straight_direction_is_exact_on_windows(direction, velocity):
    ball = World(target="windows").create(Ball, 0, 0, speed=2, direction=direction)
    assert (ball.hspeed, ball.vspeed) == velocity


# In 32 bits, 270 degrees is not quite straight down, and what gravity adds is not snapped.
@pytest.mark.parametrize(("target", "sideways"), [("html5", 0), ("windows", math.cos(single(1.5 * math.pi)))])
def test_a_straight_fall(target, sideways):
    ball = World(target=target).create(Ball, 100, 0, gravity=0.5)
    ball.world.step(4)
    assert (ball.hspeed, ball.direction, ball.x) == (pytest.approx(2 * sideways, rel=1e-6, abs=0), 270, 100)
    assert ball.y == pytest.approx(5, abs=1e-4)


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize(("given", "kept"), [(-90, 270), (725, 5), (360, 0), (-1e-20, 0)])
def test_direction_wraps(target, given, kept):
    assert World(target=target).create(Ball, 0, 0, direction=given).direction == kept


def test_friction_stops_a_ball_which_then_costs_nothing():
    ball = World().create(Ball, 0, 0, speed=-2.5, friction=1)
    ball.world.step(4)
    assert (ball.x, ball.speed, ball.direction) == (-2, 0, 0)
    assert not ball.world.part(Movers).awake
    ball.vspeed = 3
    ball.world.step()
    assert ball.y == 2


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize("odd", [math.nan, math.inf, -1e300])
def test_odd_numbers_raise_nothing_and_stay_numbers(target, odd):
    world = World(target=target)
    balls = [
        world.create(Ball, 0, 0, **{"speed": 1, name: odd}) for name in ("speed", "direction", "hspeed", "gravity")
    ]
    world.step(2)
    for ball in balls:
        ball.move_snap(odd, 16)
        ball.move_bounce_all(True)
        ball.move_contact_all(odd, 3)
        ball.move_and_collide(odd, 1, Wall)
        ball.move_random(odd, 1)
        ball.mp_potential_step(odd, 0, 1, True)
        assert isinstance(ball.x, float)


def test_a_speed_must_be_a_number():
    with pytest.raises(GameError, match="hspeed must be a number"):
        World().create(Ball, 0, 0, hspeed="fast")


def test_contact_keeps_the_fraction_and_outside_backs_out():
    ball, _ = beside_wall(80.25)
    ball.move_contact_solid(0, -1)
    assert ball.x == 84.25
    ball.x = 90
    ball.move_contact_solid(0, 5)
    assert ball.x == 90
    ball.move_outside_solid(180, 0)
    assert ball.x == 84


def test_move_and_collide_stops_and_names_the_wall():
    ball, wall = beside_wall(80)
    assert ball.move_and_collide(8, 0, Wall) == [wall]
    assert (ball.x, ball.y) == (84, 0)
    assert ball.move_and_collide(-8, 0, Wall, max_x_move=3) == []
    assert ball.x == 81


@pytest.mark.parametrize("advanced", [False, True])
def test_a_head_on_bounce_goes_back(advanced):
    ball, _ = beside_wall(84, hspeed=4)
    ball.move_bounce_solid(advanced)
    assert (ball.hspeed, ball.vspeed) == (-4, 0)


def test_move_random_draws_x_then_y_inside_the_room():
    ball, twin = World(seed=5).create(Ball, 0, 0), World(seed=5).part(RandomGenerator)
    ball.move_random(32, 8)
    assert (ball.x, ball.y) == (twin.random(624) // 32 * 32, twin.random(464) // 8 * 8)


def test_move_random_stays_put_in_a_full_room():
    world = World(32, 32)
    world.create(Wall, 0, 0, image_xscale=2, image_yscale=2)
    ball = world.create(Ball, 3, 4)
    ball.move_random(1, 1)
    assert (ball.x, ball.y) == (3, 4)


def test_angles_and_products():
    assert (lengthdir_x(10, 90), lengthdir_y(10, 90)) == (0, -10)
    assert point_direction(0, 0, 3, -4) == 53.130102
    assert (angle_difference(0, 180), angle_difference(180, 0), angle_difference(10, 350)) == (-180, -180, 20)
    assert point_distance_3d(1, 1, 1, 3, 4, 7) == 7
    assert dot_product_normalised(3, 4, 5, 0) == 0.6
    assert math.isnan(dot_product_3d_normalised(0, 0, 0, 1, 1, 1))


def test_an_endless_move_is_stopped():
    ball = World().create(Ball, 0, 0)
    ball.world.watchdog.limits = Limits(seconds=0.01)
    with pytest.raises(GameError, match="looks endless"):
        ball.move_contact_solid(0, math.inf)


def test_an_inactive_mover_costs_nothing_and_resumes():
    ball = World().create(Ball, 0, 0, hspeed=2)
    ball.world.roster.remove_from_lists(ball)
    ball.world.step(3)
    assert not ball.world.part(Movers).awake
    ball.world.roster.add_to_lists(ball)
    ball.world.step()
    assert ball.x == 2


@pytest.mark.parametrize(
    ("target", "version", "direction"), [("html5", "2024.4", 0), ("html5", "2024.6", 90), ("windows", "2.2", 90)]
)
def test_the_direction_at_rest(target, version, direction):
    world = World(target=target, gamemaker=version)
    stopped, slowed = world.create(Ball, 0, 0, vspeed=-1), world.create(Ball, 0, 0, vspeed=-1, friction=1)
    stopped.vspeed += 1
    world.step()
    assert (stopped.speed, stopped.direction) == (0, direction)
    assert (slowed.speed, slowed.direction) == (0, 90)


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_move_and_collide_with_noone_stays_put(target):
    ball = World(target=target).create(Ball, 0, 0)
    assert (ball.move_and_collide(8, 0, NOONE), ball.x) == ([], 0)
    assert (ball.move_and_collide(8, 0, []), ball.x) == ([], 8)


def test_wrapping_follows_a_change_of_the_rooms_size():
    ball = World(640, 480).create(Ball, 300, 200)
    ball.world.rooms.width, ball.world.rooms.height = 250, 120
    ball.move_wrap(True, True, 0)
    assert (ball.x, ball.y) == (300 - 250, 200 - 120)
