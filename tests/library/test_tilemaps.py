"""Tile maps and collisions with them. The values are the recorded and reported ones, the manual's, or arithmetic."""

import math

import pytest

from gmlike.assets import Layer, Sprite, TileSet
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, FatalError
from gmlike.library.tilemaps import cells, data, maps, tilesets
from gmlike.values import NOONE

MIRROR, FLIP, ROTATE = 1 << 28, 1 << 29, 1 << 30
PLAIN = TileSet(tile_width=16, tile_height=16, name="ts_plain")
# Tile 1 is transparent, and tile 2 has one solid pixel.
PICTURE = Sprite(12, 4, mask="precise", pixels=(".........#..", "." * 12, "." * 12, "." * 12))
PRECISE = TileSet(tile_width=4, tile_height=4, columns=3, count=3, sprite=PICTURE)
both_targets = pytest.mark.parametrize("target", ["html5", "windows"])


class Player(Instance, sprite=Sprite(12, 12)):
    pass


def room(tileset=PLAIN, fill=0, corner=64, **profile):
    world = World(**profile)
    world.layers.add(Layer(name="Walls"))
    tiles = maps.layer_tilemap_create(world, "Walls", corner, corner, tileset, 3, 3)
    cells.tilemap_clear(world, tiles, fill)
    return world, tiles, world.create(Player, 0, 0)


def test_cells():
    world, tiles, _ = room()
    assert cells.tilemap_set(world, tiles, 5 | FLIP, 2, 1)
    assert cells.tilemap_get(world, tiles, 2, 1) == cells.tilemap_get_at_pixel(world, tiles, 111.9, 80) == 5 | FLIP
    assert cells.tilemap_set_at_pixel(world, tiles, 7, 64, 96)
    assert cells.tilemap_get(world, tiles, 0, 2) == 7
    assert cells.tilemap_get_cell_x_at_pixel(world, tiles, 96, 80) == 2
    assert cells.tilemap_get_cell_y_at_pixel(world, tiles, 96, 80) == 1
    assert not cells.tilemap_set(world, tiles, 16, 0, 0)
    assert not cells.tilemap_set(world, tiles, 1, 3, 0)
    assert cells.tilemap_get(world, tiles, -1, 0) == -1


@pytest.mark.parametrize(("x", "y"), [(63.9, 70), (70, 49), (112, 70), (70, 112), (math.nan, 70), (70, math.inf)])
def test_nothing_lies_off_the_map(x, y):
    world, tiles, player = room(fill=1)
    assert cells.tilemap_get_at_pixel(world, tiles, x, y) == -1
    assert not player.position_meeting(x, y, tiles)


def test_a_box_or_rectangle_outside_misses():
    _, tiles, player = room(fill=1)
    assert [player.place_meeting(52 + d, 70, tiles) for d in (-15, -1, 0, 1)] == [False, False, False, True]
    assert [player.place_meeting(70, 52 + d, tiles) for d in (-15, -1, 0, 1)] == [False, False, False, True]
    assert player.collision_rectangle(50, 70, 60, 80, tiles, False, True) == NOONE


def test_shapes_against_one_tile():
    world, tiles, player = room()
    cells.tilemap_set(world, tiles, 1, 1, 1)
    assert [player.collision_line(70, 70, 110, y, tiles, True, True) for y in (110, 75)] == [tiles, NOONE]
    assert [player.collision_circle(74, 72, radius, tiles, True, True) for radius in (11, 9)] == [tiles, NOONE]
    assert [player.collision_rectangle(70, 70, x, 90, tiles, True, True) for x in (81, 79)] == [tiles, NOONE]
    assert player.collision_ellipse(100, 100, 70, 70, tiles, True, True) == tiles
    found = []
    other = world.create(Player, 85, 85)
    assert player.instance_place_list(80, 80, [tiles, Player], found, True) == 2
    assert found == [tiles, other]


@both_targets
def test_a_miss_is_noone(target):
    _, tiles, player = room(corner=0, target=target)
    assert player.instance_place(0, 0, [tiles]) == -4


@both_targets
def test_transparent_tiles_are_not_solid(target):
    world, tiles, player = room(PRECISE, fill=1, corner=0, target=target)
    assert not player.place_meeting(0, 0, tiles)
    cells.tilemap_set(world, tiles, 2, 0, 0)
    assert player.place_meeting(0, 0, tiles)


@pytest.mark.parametrize(
    ("bits", "pixel"), [(0, (1, 0)), (MIRROR, (2, 0)), (FLIP, (1, 3)), (ROTATE, (3, 1)), (MIRROR | ROTATE, (3, 2))]
)
def test_precise_tiles_mirror_flip_and_then_rotate(bits, pixel):
    world, tiles, player = room(PRECISE, corner=0)
    player.sprite_index = Sprite(1, 1)
    cells.tilemap_set(world, tiles, 2 | bits, 0, 0)
    for query in (player.place_meeting, player.position_meeting):
        assert [(x, y) for x in range(4) for y in range(4) if query(x, y, tiles)] == [pixel]


def test_a_collision_sprite_stands_in_for_the_tile_set():
    world, tiles, player = room(PRECISE, fill=1, corner=0)
    solid = Sprite(12, 4)
    maps.layer_tilemap_set_colmask(world, tiles, solid)
    assert maps.layer_tilemap_get_colmask(world, tiles) is solid
    assert player.place_meeting(0, 0, tiles)


def test_masked_bits_do_not_collide():
    world, tiles, player = room(fill=8)
    assert (maps.tilemap_get_mask(world, tiles), maps.tilemap_get_global_mask(world)) == (2**31 - 1, 2**32 - 1)
    maps.tilemap_set_mask(world, tiles, 7)
    assert (player.position_meeting(70, 70, tiles), cells.tilemap_get(world, tiles, 0, 0)) == (False, 8)
    maps.tilemap_set_mask(world, tiles, 15)
    assert player.position_meeting(70, 70, tiles)
    maps.tilemap_set_global_mask(world, 7)
    assert not player.position_meeting(70, 70, tiles)


@pytest.mark.parametrize("is_global", [False, True])
def test_a_game_may_use_the_masked_bits_on_windows(is_global):
    world, tiles, player = room(PRECISE, corner=0, target="windows")
    player.sprite_index = Sprite(1, 1)
    assert not cells.tilemap_set(world, tiles, 2 | 64, 0, 0)
    maps.tilemap_set_global_mask(world, 3) if is_global else maps.tilemap_set_mask(world, tiles, 3)
    assert cells.tilemap_set(world, tiles, 2 | 64 | MIRROR, 0, 0)
    assert cells.tilemap_set_at_pixel(world, tiles, 64, 4, 0)
    assert not cells.tilemap_set(world, tiles, 3 | 64, 1, 0)
    assert (cells.tilemap_get_at_pixel(world, tiles, 0, 0), cells.tilemap_get(world, tiles, 1, 0)) == (66 | MIRROR, 64)
    # Tile 2, not mirrored, and then an empty cell.
    assert [x for x in range(8) if player.place_meeting(x, 0, tiles)] == [1]


def test_html5_refuses_masked_bits_within_the_index():
    world, tiles, _ = room()
    maps.tilemap_set_mask(world, tiles, 15)
    assert [cells.tilemap_set(world, tiles, 1 | bit, 0, 0) for bit in (1 << 19, 64)] == [True, False]
    assert cells.tilemap_get(world, tiles, 0, 0) == 1 | 1 << 19


def test_a_map_moves_with_itself_and_its_layer():
    world, tiles, player = room(fill=1)
    maps.tilemap_x(world, tiles, 100)
    world.layers.get("Walls").x = 50
    assert (maps.tilemap_get_x(world, tiles), maps.tilemap_get_y(world, tiles)) == (100, 64)
    assert [player.position_meeting(x, 70, tiles) for x in (149, 150)] == [False, True]


def test_resizing_keeps_the_top_left():
    world, tiles, _ = room(fill=1)
    maps.tilemap_set_width(world, tiles, 4)
    maps.tilemap_set_height(world, tiles, 2)
    assert (maps.tilemap_get_width(world, tiles), maps.tilemap_get_height(world, tiles)) == (4, 2)
    assert [cells.tilemap_get(world, tiles, column, 1) for column in range(5)] == [1, 1, 1, 0, -1]
    with pytest.raises(FatalError, match="too large"):
        maps.tilemap_set_width(world, tiles, 2**40)


def test_a_destroyed_map_is_gone():
    world, tiles, player = room(fill=1)
    assert maps.layer_tilemap_get_id(world, "Walls") == tiles
    assert maps.layer_tilemap_exists(world, "Walls", tiles)
    maps.layer_tilemap_destroy(world, tiles)
    none = maps.layer_tilemap_get_id(world, "Walls")
    assert float(none) == maps.tilemap_get_width(world, tiles) == -1
    assert not maps.layer_tilemap_exists(world, "Walls", tiles)
    assert not player.position_meeting(1, 1, [tiles, none])


def test_a_layer_is_not_a_tile_map():
    world, _, _ = room()
    for wrong in ("Walls", world.layers.get("Walls").handle):
        with pytest.raises(ArgumentError, match="layer_tilemap_get_id"):
            cells.tilemap_get(world, wrong, 0, 0)


def test_tile_data():
    tile = data.tile_set_rotate(data.tile_set_mirror(data.tile_set_flip(9, True), True), True)
    assert tile == 9 | MIRROR | FLIP | ROTATE
    tile = data.tile_set_flip(tile, False)
    assert (data.tile_get_mirror(tile), data.tile_get_flip(tile), data.tile_get_rotate(tile)) == (True, False, True)
    assert data.tile_get_index(data.tile_set_index(tile, 4)) == 4
    assert data.tile_set_empty(tile) == MIRROR | ROTATE
    assert (data.tile_get_empty(MIRROR), data.tile_get_empty(tile)) == (True, False)


def test_tile_sets_and_their_animation():
    water = TileSet(name="ts_water", tile_width=8, tile_height=4, animation={1: (1, 2), 3: (3, 4, 5, 6)}, fps=10)
    world, tiles, _ = room(speed=50)
    maps.tilemap_tileset(world, tiles, water)
    assert tilesets.tileset_get_name(world, maps.tilemap_get_tileset(world, tiles)) == "ts_water"
    assert (maps.tilemap_get_tile_width(world, tiles), maps.tilemap_get_tile_height(world, tiles)) == (8, 4)
    info = tilesets.tileset_get_info(world, water)
    assert (info.frame_count, info.frame_length_ms, vars(info.frames)["1"]) == (4, 100, [1, 2, 1, 2])
    assert tilesets.tileset_get_info(world, 9) is None
    world.step(27)
    assert maps.tilemap_get_frame(world, tiles) == 1


def test_a_new_map_shows_its_first_frame_until_the_next_step():
    water = TileSet(name="ts_water", tile_width=8, tile_height=4, animation={1: (1, 2, 3)}, fps=10)
    world, _, _ = room(speed=50)
    world.step(11)
    made = maps.layer_tilemap_create(world, next(iter(world.layers.by_number)), 0, 0, water, 1, 1)
    assert maps.tilemap_get_frame(world, made) == 0
    world.step()
    assert maps.tilemap_get_frame(world, made) == 2
