"""Sprites, tiles and tile maps."""

from __future__ import annotations

from gmlike.assets import TileSet
from gmlike.engine.drawing import DrawMethods
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import Tile, Tiles
from gmlike.engine.tilemaps import Tilemap
from gmlike.engine.world import World
from gmlike.library.registry import builtin, methods
from gmlike.values import Value

methods(DrawMethods, family="drawing")


@builtin
def draw_tile(world: World, tileset: Value, tiledata: int, frame: int, x: float, y: float) -> None:
    """Draw one tile, with the mirroring, flipping and turning that its data asks for."""
    world.part(Canvas).add(Tile(world.catalog.get(TileSet, tileset), tiledata, frame, x, y))


@builtin
def draw_tilemap(world: World, tilemap_element_id: Value, x: float, y: float) -> None:
    """Draw a tile map with its top-left corner at a position, even if its layer is hidden."""
    if tilemap := world.layers.element(Tilemap, tilemap_element_id):
        world.part(Canvas).add(Tiles(tilemap, x, y))
    else:
        world.console.notice("draw_tilemap: there is no such tile map in this room")
