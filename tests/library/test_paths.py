"""Paths: their shape, editing them and following them."""

import pytest

from gmlike import GameError, Instance, PathAsset, World
from gmlike.engine.motion.following import EndAction
from gmlike.library import paths

LINE = PathAsset(points=((0, 0, 100), (64, 0, 100)), closed=False)


class Walker(Instance):
    ends = 0

    def on_path_end(self):
        self.ends += 1


def made(world, *points, closed=False):
    path = paths.path_add(world)
    paths.path_set_closed(world, path, closed)
    for x, y in points:
        paths.path_add_point(world, path, x, y, 100)
    return path


def points_of(world, path):
    count = paths.path_get_number(world, path)
    return [(paths.path_get_point_x(world, path, n), paths.path_get_point_y(world, path, n)) for n in range(count)]


def walk(speed, action, steps, **variables):
    walker = World().create(Walker, 100, 50)
    walker.path_start(LINE, speed, action, False)
    for name, value in variables.items():
        setattr(walker, name, value)
    walker.world.step(steps)
    return walker


@pytest.mark.parametrize(
    ("action", "x", "speed"),
    [
        (EndAction.STOP, 164, 24),
        (EndAction.RESTART, 132, 24),
        (EndAction.CONTINUE, 196, 24),
        (EndAction.REVERSE, 132, -24),
    ],
)
def test_end_actions(action, x, speed):
    walker = walk(24, action, 4)
    assert (walker.x, walker.y, walker.path_speed, walker.ends, walker.speed) == (x, 50, speed, 1, 0)
    assert walker.path_index == (-1 if action == EndAction.STOP else LINE)


def test_scale_and_orientation_keep_the_speed():
    walker = walk(8, EndAction.STOP, 2, path_scale=2, path_orientation=90)
    assert (walker.x, walker.y, walker.direction) == pytest.approx((100, 34, 90))
    assert (walker.path_position, walker.path_positionprevious) == (0.125, 0.0625)


def test_the_previous_position_catches_up_after_the_path_is_left():
    walker = walk(8, EndAction.STOP, 2)
    walker.path_end()
    walker.world.step()
    assert (walker.x, walker.path_positionprevious, walker.ends) == (116, 0.25, 0)


def test_an_absolute_start_backwards_jumps_to_the_end():
    walker = World().create(Walker, 100, 50)
    walker.path_start(LINE, -8, EndAction.STOP, True)
    walker.world.step()
    assert (walker.x, walker.y, walker.direction) == (56, 0, 180)


def test_path_ended_can_set_a_later_instance_going_in_the_same_step():
    class Starter(Instance):
        def on_path_end(self):
            later.hspeed = 5

    world = World()
    world.create(Starter, 0, 0).path_start(LINE, 64, EndAction.STOP, True)
    later = world.create(Walker, 0, 0)
    world.step()
    assert later.x == 5


def test_paths_end_in_event_order_whenever_they_were_started():
    class Caller(Instance):
        def on_path_end(self):
            ended.append(self.y)

    world, ended = World(), []
    older, newer = world.create(Caller, 0, 1), world.create(Caller, 0, 2)
    newer.path_start(LINE, 32, EndAction.STOP, False)
    world.step()
    older.path_start(LINE, 64, EndAction.STOP, False)
    world.step()
    assert ended == [1, 2]


def test_a_closed_path_and_its_speeds():
    world = World()
    path = made(world, (0, 0), (30, 0), (30, 40), closed=True)
    paths.path_change_point(world, path, 1, 30, 0, 0)
    assert paths.path_get_length(world, path) == 120
    assert (paths.path_get_x(world, path, 0.125), paths.path_get_speed(world, path, 0.125)) == (15, 50)
    assert paths.path_get_y(world, path, 2) == 0


def test_a_smooth_corner_is_cut():
    world = World()
    path = made(world, (0, 0), (80, 0), (80, 80))
    paths.path_set_kind(world, path, 1)
    paths.path_set_precision(world, path, 1)
    assert (paths.path_get_x(world, path, 0.5), paths.path_get_y(world, path, 0.5)) == pytest.approx((70, 10))
    assert paths.path_get_length(world, path) == pytest.approx(2 * 5000**0.5)


@pytest.mark.parametrize(
    ("edit", "arguments", "expected"),
    [
        (paths.path_reverse, (), [(40, 20), (0, 0)]),
        (paths.path_mirror, (), [(40, 0), (0, 20)]),
        (paths.path_flip, (), [(0, 20), (40, 0)]),
        (paths.path_shift, (1, 2), [(1, 2), (41, 22)]),
        (paths.path_rescale, (2, 0.5), [(-20, 5), (60, 15)]),
        (paths.path_rotate, (90,), [(10, 30), (30, -10)]),
        (paths.path_insert_point, (1, 7, 8, 100), [(0, 0), (7, 8), (40, 20)]),
        (paths.path_delete_point, (0,), [(40, 20)]),
        (paths.path_delete_point, (2,), [(0, 0), (40, 20)]),
        (paths.path_assign, (LINE,), [(0, 0), (64, 0)]),
        (paths.path_clear_points, (), []),
    ],
)
def test_an_edit_changes_one_path_only(edit, arguments, expected):
    world = World()
    path = made(world, (0, 0), (40, 20))
    copy = paths.path_duplicate(world, path)
    edit(world, path, *arguments)
    assert points_of(world, path) == [pytest.approx(point) for point in expected]
    assert points_of(world, copy) == [(0, 0), (40, 20)]


@pytest.mark.parametrize(("target", "left"), [("html5", 1), ("windows", 0)])
def test_append(target, left):
    world = World(target=target)
    first, second = made(world, (1, 1)), made(world, (2, 2))
    paths.path_append(world, first, second)
    assert (points_of(world, first), paths.path_get_number(world, second)) == ([(1, 1), (2, 2)], left)


def test_a_deleted_path_and_a_wrong_one():
    world = World()
    path = made(world, (0, 0), (9, 9))
    paths.path_delete(world, path)
    assert not paths.path_exists(world, path)
    assert (paths.path_get_length(world, path), paths.path_get_x(world, path, 0)) == (0, -1)
    with pytest.raises(GameError, match="a path"):
        paths.path_get_length(world, "road")
    with pytest.raises(GameError, match="path_duplicate"):
        paths.path_reverse(world, LINE)


def test_a_copy_goes_on_along_the_path():
    world = World()
    walker = world.create(Walker, 0, 0)
    walker.path_start(LINE, 8, EndAction.STOP, True)
    copy = walker.instance_copy(False)
    world.step(2)
    assert (walker.x, copy.x) == (16, 16)
