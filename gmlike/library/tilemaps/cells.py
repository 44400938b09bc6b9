"""Reading and writing a tile map's cells."""

from __future__ import annotations

from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.engine.tables.random_numbers import low_32
from gmlike.engine.world import World
from gmlike.geometry.tiles import INDEX_BITS
from gmlike.library.registry import builtin
from gmlike.library.tilemaps.maps import find_tilemap
from gmlike.values import Value
from gmlike.values.work import COPY, spend


def _write(world: World, tilemap: Tilemap, tiledata: int, column: int, row: int) -> bool:
    # Masked bits are the game's own, but the HTML5 runtime still takes them for part of the index.
    index = tiledata & INDEX_BITS & (tilemap.used_bits(world) if world.profile.windows else INDEX_BITS)
    beyond_tileset = tilemap.tileset is not None and index >= tilemap.tileset.count
    if beyond_tileset or not tilemap.has_cell(column, row):
        return False
    tilemap.cells[row * tilemap.columns + column] = low_32(tiledata)
    tilemap.revision += 1
    return True


@builtin(effect="reads")
def tilemap_get(world: World, tilemap_element_id: Value, cell_x: int, cell_y: int) -> int:
    """The tile data in a cell; -1 off the map."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.cells[cell_y * tilemap.columns + cell_x] if tilemap and tilemap.has_cell(cell_x, cell_y) else -1


@builtin(effect="reads")
def tilemap_get_at_pixel(world: World, tilemap_element_id: Value, x: float, y: float) -> int:
    """The tile data at a room position; -1 off the map."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.cells[cell[1] * tilemap.columns + cell[0]] if tilemap and (cell := tilemap.cell_at(x, y)) else -1


@builtin(effect="reads")
def tilemap_get_cell_x_at_pixel(world: World, tilemap_element_id: Value, x: float, y: float) -> int:
    """The column at a room position; -1 off the map."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return cell[0] if tilemap and (cell := tilemap.cell_at(x, y)) else -1


@builtin(effect="reads")
def tilemap_get_cell_y_at_pixel(world: World, tilemap_element_id: Value, x: float, y: float) -> int:
    """The row at a room position; -1 off the map."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return cell[1] if tilemap and (cell := tilemap.cell_at(x, y)) else -1


@builtin
def tilemap_set(world: World, tilemap_element_id: Value, tiledata: int, xcell: int, ycell: int) -> bool:
    """Set a cell's tile data. Returns false if the cell is off the map or the tile is not in the tile set."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap is not None and _write(world, tilemap, tiledata, xcell, ycell)


@builtin
def tilemap_set_at_pixel(world: World, tilemap_element_id: Value, tiledata: int, x: float, y: float) -> bool:
    """Set the tile data at a room position. Returns false if that is off the map or the tile is not in the tile set."""
    tilemap = find_tilemap(world, tilemap_element_id)
    if tilemap is None or (cell := tilemap.cell_at(x, y)) is None:
        return False
    return _write(world, tilemap, tiledata, *cell)


@builtin
def tilemap_clear(world: World, tilemap_element_id: Value, tiledata: int) -> None:
    """Set every cell to the same tile data."""
    if tilemap := find_tilemap(world, tilemap_element_id):
        spend(len(tilemap.cells), COPY)
        tilemap.cells = [low_32(tiledata)] * len(tilemap.cells)
        tilemap.revision += 1
