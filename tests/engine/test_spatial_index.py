"""The spatial index only filters: every answer equals a plain scan's."""

import math
import random
from contextlib import suppress
from unittest import mock

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from gmlike.assets import Sprite
from gmlike.engine.collisions.search import shape_hits
from gmlike.engine.collisions.spatial_index import drift
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import FatalError
from gmlike.geometry import cells, sampling
from gmlike.values import ALL

SPRITES = [Sprite(16, 16), Sprite(64, 38, origin=(9, 9)), Sprite(40, 6, mask="rotated_rectangle"), Sprite(1, 1), -1]
ABSURD = [math.inf, -math.inf, math.nan, 1e300, -1e18, 2.0**30, 5e-324]


class Wall(Instance, sprite=SPRITES[0], solid=True):
    pass


class Door(Wall, solid=False):
    pass


class Coin(Instance, sprite=SPRITES[0]):
    pass


def coordinate(chance):
    """Mostly near the edge of a cell, where an index goes wrong."""
    if chance.random() < 0.01:
        return chance.choice(ABSURD)
    return chance.randint(-8, 16) * 8 + chance.choice([0, 0, 0.5, -0.5, 0.99, -1, 1.5, -2])


def change(chance, instance):
    match chance.randrange(10):
        case 0:
            scales = [0, -1, 0.3, 7, 500, *ABSURD[:4]]
            setattr(instance, chance.choice(["image_xscale", "image_yscale"]), chance.choice(scales))
        case 1:
            instance.image_angle = chance.choice([0, 30, 90, 225, math.inf])
        case 2:
            setattr(instance, chance.choice(["sprite_index", "mask_index"]), chance.choice(SPRITES))
        case 3:
            instance.instance_destroy()
        case 4:
            instance.instance_deactivate_object(instance)
        case 5:
            instance.instance_change(chance.choice([Wall, Door, Coin]), False)
        case _:
            instance.x, instance.y = coordinate(chance), coordinate(chance)


def answers(asker, target, x1, y1, x2, y2):
    found = [asker.instance_place(x1, y1, target), asker.place_free(x1, y1)]
    found.append(asker.instance_place_list(x2, y2, target, found, False))
    found.append(asker.collision_point_list(x1, y1, target, True, False, found, False))
    for query in (asker.collision_rectangle_list, asker.collision_line_list, asker.collision_ellipse_list):
        for ends in ((x1, y1, x2, y2), (x1, y1, x1 + 38, y1 + 3)):
            found.append(query(*ends, target, True, True, found, False))
    return found


@seed(1)
@settings(max_examples=25, deadline=None, database=None)
@given(st.integers(0, 2**32), st.sampled_from(["modern", "legacy"]), st.sampled_from(["html5", "windows"]))
def test_the_index_equals_a_scan(number, collision, target):
    chance, world = random.Random(number), World(collision=collision, target=target)
    for cls in [Wall, Door, Coin] * 14:
        world.create(cls, coordinate(chance), coordinate(chance))

    def scan(name, box, mover=None):
        return world.roster.active if name is None else world.roster.members[name]

    for turn in range(20):
        for instance in chance.sample(world.instances(), 3):
            change(chance, instance)
        asker = world.create(chance.choice([Wall, Door, Coin]), coordinate(chance), coordinate(chance))
        if turn % 7 == 6:
            asker.instance_activate_all()
            world.step()
        question = chance.choice(world.instances()), chance.choice([Wall, Door, Coin, ALL])
        question += tuple(coordinate(chance) for _ in range(4))
        with mock.patch.object(sampling, "MAX_SIDE", 64), suppress(FatalError):
            with mock.patch.multiple(world.spatial_index, near=scan, entries_at=lambda *_: None):
                expected = answers(*question)
            assert answers(*question) == expected


@pytest.mark.parametrize("collision", ["modern", "legacy"])
def test_drifting_instances_are_found_as_by_a_scan(collision):
    chance, world = random.Random(1), World(collision=collision)
    walls = [world.create(Wall, 8 * place, 0, sprite_index=chance.choice(SPRITES[:4])) for place in range(12)]
    speeds = [(chance.choice([0, 0.3, -1, 3.99, 40]), chance.choice([0, 0, 1, -0.7])) for _ in walls]
    asker, hits = world.create(Coin, 0, 0, sprite_index=Sprite(2, 2)), 0

    def scan(name, box, mover=None):
        return world.roster.active if name is None else world.roster.members[name]

    for turn in range(150):
        for wall, (across, down) in zip(walls, speeds, strict=True):
            drift(wall, wall.x + across, wall.y + down)
            if chance.random() < 0.01:
                wall.x -= 50
        for wall in walls:
            # The index of all instances is first made when they have already drifted.
            target = Wall if turn < 20 else chance.choice([Wall, ALL])
            x = chance.choice([wall.bbox_left, wall.bbox_right]) + chance.uniform(-2, 0)
            y = chance.choice([wall.bbox_top, wall.bbox_bottom]) + chance.uniform(-2, 0)
            with mock.patch.multiple(world.spatial_index, near=scan, entries_at=lambda *_: None):
                expected = asker.instance_place(x, y, target), asker.instance_position(x, y, target)
            assert (asker.instance_place(x, y, target), asker.instance_position(x, y, target)) == expected
            hits += expected[0] is wall
    assert hits > 300


@pytest.mark.parametrize("collision", ["modern", "legacy"])
def test_a_repeated_query_follows_every_change(collision):
    chance, world = random.Random(2), World(collision=collision)
    walls = [world.create(Wall, 20 * place, 0) for place in range(12)]
    spots = [(chance.randrange(240), chance.randrange(16), chance.random() < 0.5) for _ in range(12)]
    snapshot, reused = world.snapshot(), 0

    def ask():
        return [
            found
            for asker in walls[:4]
            for x, y, notme in spots
            for found in (
                asker.collision_point(x, y, Wall, True, notme),
                asker.collision_line(x, y, x + 9, y - 9, Wall, True, notme),
                asker.collision_line(x, y - 9, x + 9, y, Wall, True, notme),
                asker.collision_ellipse(x, y, x + 9, y - 9, Wall, True, notme),
            )
        ]

    for turn in range(200):
        wall = chance.choice(walls)
        match chance.randrange(20):
            case 0 | 1 if turn > 20:
                drift(wall, wall.x + 7, wall.y)
            case 2:
                wall.x += chance.choice([-9, 9])
            case 3:
                wall.instance_deactivate_object(wall) if wall.instance_exists(wall) else wall.instance_activate_all()
            case 4:
                wall.sprite_index = chance.choice(SPRITES)
            case 5 if turn % 2:
                world.restore(snapshot)
        unindexed = {"near": lambda name, *_: world.roster.members[name], "answers_for": lambda *_: None}
        with mock.patch.multiple(world.spatial_index, **unindexed):
            expected = ask()
        with mock.patch("gmlike.engine.collisions.search.shape_hits", wraps=shape_hits) as worked_out:
            assert ask() == expected
        reused += len(expected) - worked_out.call_count
        world.step()
    assert reused > 5000


def test_an_indexed_wall_is_hit_by_its_present_mask():
    world = World()
    wall, *_ = [world.create(Wall, 100 * place, 0, image_angle=45) for place in range(12)]
    asker = world.create(Coin, 0, 0, sprite_index=Sprite(1, 1))
    # This is a corner of the turned box, and outside the turned square.
    assert asker.instance_place(1, -11, Wall) is wall
    wall.mask_index = Sprite(16, 16, mask="rotated_rectangle")
    assert asker.instance_place(1, -11, Wall) != wall
    assert asker.instance_place(10, 0, Wall) is wall


def test_a_mover_is_found_by_others_where_it_has_got_to():
    world = World()
    walls = [world.create(Wall, 100 * place, 0) for place in range(12)]
    for x in range(0, 400, 10):
        walls[0].x, found = x, []
        walls[0].instance_place_list(x, 0, ALL, found, False)
        assert found == [wall for wall in walls[1:] if abs(wall.x - x) < 16]
        assert (walls[0] in found_by(walls[3])) == (abs(x - 300) < 16)


def found_by(instance):
    instance.instance_place_list(instance.x, instance.y, ALL, found := [], False)
    return found


def test_a_grid_finds_every_box_near_a_query_of_any_size():
    chance, grid, boxes, hits = random.Random(1), cells.Grid(), {}, 0

    def box():
        x, y, sizes = coordinate(chance), coordinate(chance), [0, 16, 38, 38.5, 48, 64, 102, 103]
        if chance.random() < 0.005:
            return x, y, x + 3000, y + 3000
        return x, y, x + chance.choice(sizes), y + chance.choice(sizes)

    for _ in range(1500):
        boxes[item := chance.randrange(40)] = box()
        grid.put(item, item, boxes[item])
        if chance.random() < 0.2:
            boxes.pop(item := chance.randrange(40), None)
            grid.remove(item)
        left, top, right, bottom = query = box()
        near = {
            item for item, its in boxes.items()
            if left <= its[2] + cells.MARGIN and its[0] - cells.MARGIN <= right
            and top <= its[3] + cells.MARGIN and its[1] - cells.MARGIN <= bottom
        }  # fmt: skip
        found = [entry.item for entry in grid.near(query)]
        assert found == sorted(set(found)) and near <= set(found) <= boxes.keys()
        hits += len(near)
    assert hits > 1500


class Ball(Instance, sprite=SPRITES[0]):
    def on_collision_wall(self, other):
        self.world.globals.hits.append((self.id, other.id))
        change(self.world.globals.chance, self.world.globals.chance.choice([self, other]))

    on_collision_ball = on_collision_wall


def collision_events(number, collision):
    chance, world = random.Random(number), World(collision=collision)
    world.globals.chance, world.globals.hits = chance, []
    for cls in [Wall, Door, Ball, Ball] * 10:
        world.create(cls, coordinate(chance), coordinate(chance), hspeed=chance.choice([0, 0, 7.5]))
    with mock.patch.object(sampling, "MAX_SIDE", 64), suppress(FatalError):
        world.step(4)
    return world.globals.hits


@pytest.mark.parametrize("collision", ["modern", "legacy"])
def test_collision_events_are_those_of_a_scan(collision):
    for number in range(10):
        # A grid that files nothing offers everything.
        with mock.patch.object(cells, "MAX_CELLS", 0):
            expected = collision_events(number, collision)
        assert expected
        assert collision_events(number, collision) == expected


def test_the_index_leaves_out_what_is_far():
    world = World()
    walls = [world.create(Wall, 32 * place, 0) for place in range(1000)]
    near = world.spatial_index.near("Wall", (3200, 0, 3216, 16))
    assert walls[100] in near
    assert len(near) < 6


def test_absurd_numbers_raise_nothing():
    for collision in ("modern", "legacy"):
        for number in ABSURD:
            for variable in ("x", "image_xscale", "image_angle"):
                world = World(collision=collision)
                for place, mask in enumerate(["rectangle", "rotated_rectangle", "ellipse"] * 4):
                    world.create(Wall, 0, 9 * place, sprite_index=Sprite(4, 4, mask=mask), **{variable: number})
                plain, asker = world.create(Wall, 0, -90), world.create(Coin, 0, 0)
                answers(asker, Wall, 0, 0, 30, 30)
                answers(asker, plain, number, -number, 3, number)
                assert asker.instance_place(0, -90, plain) is plain
