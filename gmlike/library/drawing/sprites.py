"""Sprites, tiles and tile maps."""

from __future__ import annotations

from gmlike.assets import TileSet
from gmlike.engine.drawing.commands import Tile, Tiles
from gmlike.engine.scenery.tilemaps import TileBits, Tilemap
from gmlike.engine.world import World
from gmlike.library.registry import builtin, methods
from gmlike.values import Value

methods(
    """draw_self draw_sprite draw_sprite_ext draw_sprite_general draw_sprite_part draw_sprite_part_ext draw_sprite_pos
    draw_sprite_stretched draw_sprite_stretched_ext draw_sprite_tiled draw_sprite_tiled_ext""",
    effect="isolated",
)


@builtin(effect="isolated")
def draw_tile(world: World, tileset: Value, tiledata: int, frame: int, x: float, y: float) -> None:
    """Draw one tile, mirrored, flipped and rotated as its tile data says."""
    used = tiledata & world.part(TileBits).mask
    world.canvas.add(Tile(world.catalog.get(TileSet, tileset), used, frame, x, y))


@builtin(effect="isolated")
def draw_tilemap(world: World, tilemap_element_id: Value, x: float, y: float) -> None:
    """Draw a tile map with its top-left corner at a position, even if its layer is hidden."""
    if tilemap := world.layers.element(Tilemap, tilemap_element_id):
        world.canvas.add(Tiles.now(world, tilemap, x, y))
    else:
        world.console.notice("draw_tilemap: there is no such tile map in this room")
