"""Tile maps."""

from __future__ import annotations

from gmlike.assets import TileSet
from gmlike.engine.layers import Element


class Tilemap(Element):
    """A grid of tile data, row by row. Its place in the room is `x` and `y` plus its layer's."""

    kind = "tilemap"

    def __init__(self, tileset: TileSet | None, columns: int, rows: int, cells: list[int]) -> None:
        self.tileset = tileset
        self.columns = columns
        self.rows = rows
        self.cells = cells
        self.x = 0.0
        self.y = 0.0
        # Rises with every change to `cells`, so that a drawing of them can be kept until then.
        self.revision = 0
