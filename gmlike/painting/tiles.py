"""Tiles as quads. A tile map is drawn in square blocks, so that only those in view are built and sent."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator

from gmlike.assets import Sprite, TileSet
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.geometry.tiles import FLIP_BIT, INDEX_BITS, MIRROR_BIT, ROTATE_BIT
from gmlike.painting.pictures import Pictures
from gmlike.painting.quads import Chunk, Edges, Region, corners_of, rgba, textured

BLOCK_SIDE = 16
# Tile data, row by row.
Cells = tuple[tuple[int, ...], ...]


def tile(pictures: Pictures, tileset: TileSet, data: int, frame: int, x: float, y: float) -> Chunk:
    """One tile. It is mirrored and flipped first, and then rotated clockwise."""
    index = data & INDEX_BITS
    if frames := tileset.animation.get(index):
        index = frames[frame % len(frames)]
    if (region := _region(pictures, tileset, index)) is None:
        return None, b""
    a, b, c, d = corners_of(x, y, x + tileset.tile_width, y + tileset.tile_height)
    if data & ROTATE_BIT:
        a, b, c, d = b, c, d, a
    if data & FLIP_BIT:
        a, b, c, d = d, c, b, a
    if data & MIRROR_BIT:
        a, b, c, d = b, a, d, c
    return region.page, textured(region, (a, b, c, d), (rgba(0xFFFFFF, 1),) * 4)


@functools.lru_cache(maxsize=64)
def _blank(width: int, height: int) -> Sprite:
    return Sprite(width, height)


def _region(pictures: Pictures, tileset: TileSet, index: int) -> Region | None:
    sprite, width, height = tileset.sprite, tileset.tile_width, tileset.tile_height
    if index == 0:
        return None
    image = sprite and pictures.image(sprite, 0)
    if sprite is None or (image is None and sprite.pixels is None):
        return pictures.shape(_blank(width, height), pictures.palette.tile_look(sprite))
    row, column = divmod(index, max(tileset.columns, 1))
    left = tileset.offset[0] + column * (width + tileset.separation[0])
    top = tileset.offset[1] + row * (height + tileset.separation[1])
    if left + width > sprite.width or top + height > sprite.height:
        return None
    return (image or pictures.shape(sprite)).part(left, top, left + width, top + height)


def blocks_in_view(tilemap: Tilemap, tileset: TileSet, visible: Edges) -> Iterator[tuple[int, int]]:
    """The first column and row of each block that overlaps an area, which is relative to the map's corner."""
    for row in _block_starts(visible[1], visible[3], tileset.tile_height, tilemap.rows):
        for column in _block_starts(visible[0], visible[2], tileset.tile_width, tilemap.columns):
            yield column, row


def _block_starts(low: float, high: float, size: int, count: int) -> range:
    first = max(math.floor(low / size), 0)
    return range(first - first % BLOCK_SIDE, min(math.ceil(high / size), count), BLOCK_SIDE)


def block_cells(tilemap: Tilemap, column: int, row: int) -> Cells:
    """A block's tile data, row by row."""
    width = min(BLOCK_SIDE, tilemap.columns - column)
    starts = (line * tilemap.columns + column for line in range(row, min(row + BLOCK_SIDE, tilemap.rows)))
    return tuple(tuple(tilemap.cells[start : start + width]) for start in starts)


def block(
    pictures: Pictures, tileset: TileSet, cells: Cells, column: int, row: int, bits: int, frame: int
) -> Iterator[Chunk]:
    """The tiles of a block, relative to the map's corner. The tile data is masked with `bits`."""
    for y, line in enumerate(cells, row):
        for x, data in enumerate(line, column):
            if data & bits & INDEX_BITS:
                yield tile(pictures, tileset, data & bits, frame, x * tileset.tile_width, y * tileset.tile_height)
