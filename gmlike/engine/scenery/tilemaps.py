"""Tile maps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gmlike.assets import Sprite, TileSet
from gmlike.engine.scenery.layers import Element
from gmlike.errors import FatalError
from gmlike.geometry.boxes import Box
from gmlike.geometry.tiles import INDEX_BITS, Tile
from gmlike.values.sizes import LARGE, check_memory
from gmlike.values.work import COPY, VISIT, spend

if TYPE_CHECKING:
    from gmlike.engine.world import World

ALL_BITS = 0x7FFFFFFF
_LONG_ROW = 24
MAX_CELLS = 2**25


class TileBits:
    """Which bits of tile data count in every tile map, for collisions and drawing."""

    def __init__(self, world: World) -> None:
        self.mask = ALL_BITS if world.profile.windows else 0xFFFFFFFF


class Tilemap(Element):
    """A grid of tile data, row by row. Its position in the room is `x` and `y` plus its layer's."""

    kind = "tilemap"

    def __init__(self, tileset: TileSet | None, columns: int, rows: int, cells: list[int]) -> None:
        self.tileset = tileset
        self.columns = columns
        self.rows = rows
        self.cells = cells
        self.x = 0.0
        self.y = 0.0
        # Which bits of the tile data count. A game may use the others for its own flags.
        self.mask = ALL_BITS
        # If set, collisions use this sprite's mask instead of the tile set's.
        self.collision_sprite: Sprite | None = None
        # Incremented on every change to `cells`, so that the window can cache its drawing.
        self.revision = 0
        # The step in which the game created it, if it did.
        self.created_in: int | None = None

    def resize(self, columns: int, rows: int) -> None:
        """Change the size, keeping the cells at the top left."""
        if columns * rows > MAX_CELLS or max(columns, rows) > MAX_CELLS:
            raise FatalError(f"a tile map of {columns} x {rows} cells is too large: the limit is {MAX_CELLS:,}")
        if columns * rows > LARGE:
            check_memory(columns * rows)
        spend(columns * rows, COPY)
        cells, kept = [0] * (columns * rows), min(columns, self.columns)
        for row in range(min(rows, self.rows)):
            cells[row * columns : row * columns + kept] = self.cells[row * self.columns : row * self.columns + kept]
        self.columns, self.rows, self.cells = columns, rows, cells
        self.revision += 1

    def frame(self, world: World) -> int:
        """The frame that animated tiles are showing. A new map shows frame 0 until the next step updates it."""
        if self.tileset is None or not self.tileset.animation or self.created_in == world.clock.step:
            return 0
        return int(world.clock.microseconds * self.tileset.fps / 1e6) % frame_count(self.tileset)

    def used_bits(self, world: World) -> int:
        """The bits of tile data that both this map's mask and the global mask keep."""
        return self.mask & world.part(TileBits).mask

    def has_cell(self, column: int, row: int) -> bool:
        """Whether a column and row are on the map."""
        return 0 <= column < self.columns and 0 <= row < self.rows

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        """The column and row at a room position; None if that is off the map."""
        if self.tileset is None:
            return None
        width, height = self.tileset.tile_width, self.tileset.tile_height
        x, y = x - (self.x + self.layer.x), y - (self.y + self.layer.y)
        if not (0 <= x < self.columns * width and 0 <= y < self.rows * height):
            return None
        column, row = int(x * (1 / width)), int(y * (1 / height))
        return column if column < self.columns else self.columns - 1, row if row < self.rows else self.rows - 1

    def tiles_in(self, world: World, area: Box, exact: bool) -> Iterator[Tile]:
        """The non-empty tiles that an area overlaps or touches. They have precise masks only if `exact`."""
        if (tileset := self.tileset) is None:
            return
        if not (tileset.sprite_is_exported or self.collision_sprite):
            world.console.notice(f"nothing collides with {tileset.name}, as it has Disable Source Sprite Export on")
            return
        width, height = tileset.tile_width, tileset.tile_height
        left, top = self.x + self.layer.x, self.y + self.layer.y
        columns = _cells_covered(area[0] - left, area[2] - left, width, self.columns)
        bits = self.used_bits(world)
        sprite = self.collision_sprite or tileset.sprite
        precise = exact and sprite is not None and sprite.mask not in ("rectangle", "rotated_rectangle")
        mask = world.spatial_index.masks.get(sprite, 0) if sprite and precise else None
        for row in _cells_covered(area[1] - top, area[3] - top, height, self.rows):
            if len(columns) > _LONG_ROW:
                spend(len(columns), VISIT)
            for column in columns:
                if (data := self.cells[row * self.columns + column] & bits) & INDEX_BITS:
                    x, y = left + width * column, top + height * row
                    box = x, y, x + width, y + height
                    if mask is None:
                        yield Tile(box, data)
                    else:
                        yield Tile(box, data, mask, *_source_position(tileset, data & INDEX_BITS, self.frame(world)))


def frame_count(tileset: TileSet) -> int:
    """The length of a tile set's longest animation."""
    return max([1, *map(len, tileset.animation.values())])


def _cells_covered(low: float, high: float, size: int, count: int) -> range:
    if size <= 0:
        return range(0)
    first, last = low * (1 / size), high * (1 / size)
    if not (first < count and last >= 0.0):
        return range(0)
    return range(int(first) if first > 0.0 else 0, int(last) + 1 if last < count else count)


def _source_position(tileset: TileSet, index: int, frame: int) -> tuple[int, int]:
    """Where a tile's image for an animation frame starts in the tile set's sprite."""
    shown = tileset.animation.get(index) or (index,)
    row, column = divmod(shown[frame % len(shown)], max(tileset.columns, 1))
    return (
        tileset.offset[0] + column * (tileset.tile_width + tileset.separation[0]),
        tileset.offset[1] + row * (tileset.tile_height + tileset.separation[1]),
    )
