"""Creating tile maps, and their size, position, tile set and masks.

As in GameMaker, for a tile map that does not exist getters return -1 and setters do nothing.
"""

from __future__ import annotations

from gmlike.assets import Sprite, TileSet
from gmlike.engine.scenery.room import targeted_layers
from gmlike.engine.scenery.tilemaps import TileBits, Tilemap
from gmlike.engine.tables.random_numbers import low_32
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, did_you_mean
from gmlike.library.registry import builtin
from gmlike.values import Handle, Value

# A handle and not a bare -1, which a collision function would take for `self`.
NO_TILEMAP = Handle(Tilemap.kind, -1)


def find_tilemap(world: World, value: Value) -> Tilemap | None:
    """The tile map with this handle or number, if the room has it."""
    if not isinstance(value, (Handle, float, int)) or (isinstance(value, Handle) and value.kind == "layer"):
        raise ArgumentError(value, "a tile map (see layer_tilemap_get_id)")
    return targeted_layers(world).element(Tilemap, value)


def _tileset(world: World, value: Value) -> TileSet | None:
    return None if isinstance(value, (float, int)) and value < 0 else world.catalog.get(TileSet, value)


@builtin(effect="reads")
def layer_tilemap_get_id(world: World, layer_id: Value) -> Handle:
    """The first tile map on a layer, or a handle equal to -1."""
    layers = targeted_layers(world)
    if (layer := layers.find(layer_id)) is None and isinstance(layer_id, str):
        # Warn, because GameMaker's -1 also means `self`: a script that uses it finds no collisions, or hangs.
        hint = did_you_mean(layer_id, (each.name for each in layers.by_number.values()))
        world.console.notice(f"layer_tilemap_get_id: there is no layer '{layer_id}', so it gives -1.{hint}")
    return next((e.handle for e in (layer.elements if layer else ()) if isinstance(e, Tilemap)), NO_TILEMAP)


@builtin(effect="reads")
def layer_tilemap_exists(world: World, layer_id: Value, tilemap_element_id: Value) -> bool:
    """Whether a tile map is on a layer."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap is not None and tilemap.layer is targeted_layers(world).find(layer_id)


@builtin
def layer_tilemap_create(
    world: World, layer_id: Value, x: float, y: float, tileset: Value, width: int, height: int
) -> Handle:
    """Create an empty tile map on a layer. Its width and height are in cells."""
    for count in (width, height):
        if count < 0:
            raise ArgumentError(count, "a number of cells, 0 or more")
    if (layer := targeted_layers(world).find(layer_id)) is None:
        return NO_TILEMAP
    tilemap = Tilemap(_tileset(world, tileset), 0, 0, [])
    tilemap.created_in = world.clock.step
    tilemap.resize(width, height)
    tilemap.x, tilemap.y = world.narrow(x), world.narrow(y)
    return targeted_layers(world).place(layer, tilemap).handle


@builtin
def layer_tilemap_destroy(world: World, tilemap_element_id: Value) -> None:
    """Destroy a tile map."""
    if tilemap := find_tilemap(world, tilemap_element_id):
        targeted_layers(world).remove(tilemap)


@builtin(effect="reads")
def tilemap_get_x(world: World, tilemap_element_id: Value) -> float:
    """A tile map's x on its layer."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.x if tilemap else -1.0


@builtin
def tilemap_x(world: World, tilemap_element_id: Value, x: float) -> None:
    """Set a tile map's x on its layer."""
    if tilemap := find_tilemap(world, tilemap_element_id):
        tilemap.x = world.narrow(x)


@builtin(effect="reads")
def tilemap_get_y(world: World, tilemap_element_id: Value) -> float:
    """A tile map's y on its layer."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.y if tilemap else -1.0


@builtin
def tilemap_y(world: World, tilemap_element_id: Value, y: float) -> None:
    """Set a tile map's y on its layer."""
    if tilemap := find_tilemap(world, tilemap_element_id):
        tilemap.y = world.narrow(y)


@builtin(effect="reads")
def tilemap_get_width(world: World, tilemap_element_id: Value) -> int:
    """A tile map's width in cells."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.columns if tilemap else -1


@builtin
def tilemap_set_width(world: World, tilemap_element_id: Value, width: int) -> None:
    """Set a tile map's width in cells. The minimum is 1."""
    if tilemap := find_tilemap(world, tilemap_element_id):
        tilemap.resize(max(width, 1), max(tilemap.rows, 1))


@builtin(effect="reads")
def tilemap_get_height(world: World, tilemap_element_id: Value) -> int:
    """A tile map's height in cells."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.rows if tilemap else -1


@builtin
def tilemap_set_height(world: World, tilemap_element_id: Value, height: int) -> None:
    """Set a tile map's height in cells. The minimum is 1."""
    if tilemap := find_tilemap(world, tilemap_element_id):
        tilemap.resize(max(tilemap.columns, 1), max(height, 1))


@builtin(effect="reads")
def tilemap_get_tile_width(world: World, tilemap_element_id: Value) -> int:
    """The width of a tile map's cells in pixels."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.tileset.tile_width if tilemap and tilemap.tileset else -1


@builtin(effect="reads")
def tilemap_get_tile_height(world: World, tilemap_element_id: Value) -> int:
    """The height of a tile map's cells in pixels."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.tileset.tile_height if tilemap and tilemap.tileset else -1


@builtin(effect="reads")
def tilemap_get_tileset(world: World, tilemap_element_id: Value) -> TileSet | int:
    """A tile map's tile set."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.tileset if tilemap and tilemap.tileset else -1


@builtin
def tilemap_tileset(world: World, tilemap_element_id: Value, tileset_index: Value) -> None:
    """Give a tile map another tile set."""
    if tilemap := find_tilemap(world, tilemap_element_id):
        tilemap.tileset = _tileset(world, tileset_index)
        tilemap.revision += 1


@builtin(effect="reads")
def tilemap_get_frame(world: World, tilemap_element_id: Value) -> int:
    """The frame that a tile map's animated tiles are showing."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.frame(world) if tilemap else -1


@builtin(effect="reads")
def layer_tilemap_get_colmask(world: World, tilemap_element_id: Value) -> Sprite | int:
    """The sprite that a tile map uses as its collision mask instead of its tile set's sprite, or -1."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.collision_sprite if tilemap and tilemap.collision_sprite else -1


@builtin
def layer_tilemap_set_colmask(world: World, tilemap_element_id: Value, sprite: Value) -> None:
    """Use a sprite as a tile map's collision mask; -1 goes back to its tile set's sprite."""
    if tilemap := find_tilemap(world, tilemap_element_id):
        none = isinstance(sprite, (float, int)) and sprite < 0
        tilemap.collision_sprite = None if none else world.catalog.get(Sprite, sprite)


@builtin(effect="reads")
def tilemap_get_mask(world: World, tilemap_element_id: Value) -> int:
    """A tile map's bit mask: which bits of its tile data are used for drawing and collisions."""
    tilemap = find_tilemap(world, tilemap_element_id)
    return tilemap.mask if tilemap else -1


@builtin
def tilemap_set_mask(world: World, tilemap_element_id: Value, mask: int) -> None:
    """Set which bits of a tile map's data are used for drawing and collisions. The game may use the rest."""
    if tilemap := find_tilemap(world, tilemap_element_id):
        tilemap.mask = low_32(mask)
        tilemap.revision += 1


@builtin(effect="reads")
def tilemap_get_global_mask(world: World) -> int:
    """The bit mask that applies to the tile data of every tile map."""
    return world.part(TileBits).mask


@builtin
def tilemap_set_global_mask(world: World, mask: int) -> None:
    """Set the bit mask that applies to the tile data of every tile map."""
    world.part(TileBits).mask = low_32(mask)
    for element in targeted_layers(world).elements.values():
        if isinstance(element, Tilemap):
            element.revision += 1
