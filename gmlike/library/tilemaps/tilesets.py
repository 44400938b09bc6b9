"""Tile set properties."""

from __future__ import annotations

from gmlike.assets import TileSet
from gmlike.engine.scenery.tilemaps import frame_count
from gmlike.engine.world import World
from gmlike.library.accessors import struct_of
from gmlike.library.registry import builtin
from gmlike.values import Int64, Value


@builtin(effect="reads")
def tileset_get_name(world: World, index: Value) -> str:
    """A tile set's name; empty if there is no such tile set."""
    tileset = world.catalog.find(TileSet, index)
    return tileset.name if tileset else ""


@builtin(effect="reads")
def tileset_get_info(world: World, index: Value) -> Value:
    """A struct of a tile set's tile size, count and animation (no texture page fields); undefined if there is none."""
    if (tileset := world.catalog.find(TileSet, index)) is None:
        return None
    count = frame_count(tileset)
    frames = {
        str(tile): [float(shown[frame % len(shown)]) for frame in range(count)]
        for tile, shown in tileset.animation.items()
        if shown
    }
    return struct_of(
        world,
        tile_width=tileset.tile_width,
        tile_height=tileset.tile_height,
        tile_count=tileset.count,
        sprite_index=tileset.sprite or -1,
        frame_count=count,
        frame_length_ms=Int64(int(1000 / tileset.fps) if tileset.fps > 0 else 0),
        frames=struct_of(world, **frames),
    )
