"""Bugs of the HTML5 runtime that gmlike does not copy, on either target. The values are arithmetic."""

import pytest

from gmlike import NOONE, Instance, Sprite, World
from gmlike.assets import Layer, TileSet
from gmlike.library.tilemaps import cells, maps

BOX = Sprite(16, 16)
PLAIN = TileSet(tile_width=16, tile_height=16)


class Thing(Instance, sprite=BOX):
    pass


class Unit(Instance, sprite=BOX):
    def on_create(self):
        self.met = []

    def on_collision_Unit(self, other):
        self.met.append(other)


class Knight(Unit):
    pass


class Scout(Unit):
    pass


@pytest.fixture(params=["html5", "windows"])
def world(request):
    return World(target=request.param)


def one_tile(world, x, y, tileset=PLAIN):
    world.layers.add(Layer(name="Walls"))
    tiles = maps.layer_tilemap_create(world, "Walls", x, y, tileset, 1, 1)
    cells.tilemap_clear(world, tiles, 1)
    return tiles


@pytest.mark.parametrize("kinds", [(Knight, Scout), (Scout, Knight), (Knight, Knight), (Unit, Scout), (Scout, Unit)])
def test_two_children_have_their_parents_event_once_each(world, kinds):
    first, second = (world.create(kind, 0, 0) for kind in kinds)
    world.step()
    assert (first.met, second.met) == ([second], [first])


def test_a_change_in_a_collision_event_skips_and_repeats_nothing(world):
    log = []

    class Ash(Instance, sprite=BOX):
        def on_collision_Thing(self, other):
            log.append("again")

    class Paper(Instance, sprite=BOX):
        def on_collision_Thing(self, other):
            log.append(self)
            self.instance_change(Ash, False)

    world.create(Thing, 0, 0)
    papers = [world.create(Paper, x, 0) for x in (1, 2, 3)]
    world.create(Ash, 500, 0)
    world.step()
    assert log == papers


def test_a_copy_waits_for_the_next_collision_phase(world):
    log = []

    class Cell(Instance, sprite=BOX):
        def on_collision_Thing(self, other):
            log.append(self)
            if len(log) == 1:
                self.twin = self.instance_copy(False)

    world.create(Thing, 0, 0)
    cell = world.create(Cell, 0, 0)
    world.step()
    assert log == [cell]
    world.step()
    assert log == [cell, cell, cell.twin]


def test_a_copy_has_the_same_speeds(world):
    twin = world.create(Thing, 0, 0, hspeed=1.5, vspeed=0.25).instance_copy(False)
    assert (twin.hspeed, twin.vspeed) == (1.5, 0.25)


@pytest.mark.parametrize("image_index", [0, 0.5, 1])
def test_a_precise_mask_counts_against_tiles_on_every_frame(world, image_index):
    tiles, sprite = one_tile(world, 16, 0), Sprite(4, 1, mask="precise", pixels=("#...",), frames=2)
    thing = world.create(Thing, 0, 0, sprite_index=sprite, image_index=image_index)
    assert [thing.place_meeting(x, 0, tiles) for x in (15, 16)] == [False, True]


@pytest.mark.parametrize("corners", [(0, 0, 40, 40), (40, 0, 0, 40), (0, 40, 40, 0), (40, 40, 0, 0)])
def test_an_ellipse_meets_a_tile_with_its_corners_in_any_order(world, corners):
    tiles = one_tile(world, 16, 16)
    assert world.create(Thing, 0, 0).collision_ellipse(*corners, tiles, True, True) == tiles


def test_a_caller_with_no_mask_is_not_moved_by_a_tile_query(world):
    tiles, thing = one_tile(world, 16, 16), world.create(Thing, 0, 0, sprite_index=-1)
    assert (thing.place_meeting(20, 20, tiles), thing.x, thing.y) == (False, 0, 0)


def test_tiles_at_negative_positions_are_hit_as_at_positive_ones(world):
    def hits(corner):
        tiles, thing = one_tile(world, corner, corner), world.create(Thing, 0, 0)
        places = [(corner + x / 2, corner + y / 2) for x in range(-7, 40, 3) for y in range(-7, 40, 3)]
        lines = [thing.collision_line(x, y, x + 2, y + 1, tiles, True, True) != NOONE for x, y in places]
        return lines, [thing.collision_circle(x, y, 1.5, tiles, True, True) != NOONE for x, y in places]

    lines, circles = hits(64)
    assert set(lines) == set(circles) == {False, True}
    assert hits(-64) == (lines, circles)


@pytest.mark.parametrize(("row", "hit"), [("......#.", False), (".....#..", True)])
def test_a_point_in_a_tiles_last_half_pixel_reads_that_tile(world, row, hit):
    sheet = Sprite(8, 3, mask="precise", pixels=(row,) * 3)
    tiles = one_tile(world, 0, 0, TileSet(tile_width=3, tile_height=3, columns=3, count=3, sprite=sheet))
    assert world.create(Thing, 0, 0).position_meeting(2.75, 1, tiles) == hit


@pytest.mark.parametrize("collision", ["modern", "legacy"])
@pytest.mark.parametrize("angle", [0, 30])
@pytest.mark.parametrize(("xscale", "yscale", "hit"), [(0, 1, False), (1, 0, False), (0, 0, False), (1, 1, True)])
def test_scale_0_removes_a_pixel_mask(collision, angle, xscale, yscale, hit):
    world, sprite = World(collision=collision), Sprite(8, 8, origin=(4, 4), mask="ellipse")
    thing = world.create(Thing, 8, 8, sprite_index=sprite, image_xscale=xscale, image_yscale=yscale, image_angle=angle)
    unit = world.create(Unit, 0, 0)
    found = [
        unit.instance_place(0, 0, thing),
        unit.collision_point(8, 8, thing, True, True),
        unit.collision_line(0, 8, 16, 8, thing, True, True),
        unit.collision_rectangle(0, 0, 16, 16, thing, True, True),
        unit.collision_circle(8, 8, 8, thing, True, True),
        thing.instance_place(8, 8, one_tile(world, 0, 0)),
    ]
    assert [each != NOONE for each in found] == [hit] * 6
