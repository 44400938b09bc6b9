"""Studio 1.x's tiles, which are placed individually and looked up by id or by depth."""

from __future__ import annotations

from gmlike.assets import Background, Layer
from gmlike.engine.scenery.elements import LiveTile
from gmlike.engine.scenery.layers import LiveLayer
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import Accessors, Field, colour, flag
from gmlike.library.legacy_scenery.variables import background_or_none
from gmlike.library.registry import builtin
from gmlike.values import Value, to_int

_FIRST_ID = 10000001


class TileIds:
    """The current room's tiles by their 1.x ids."""

    def __init__(self, world: World) -> None:
        self.world = world
        placed = (tile for room in world.game.rooms for layer in room.layers for tile in getattr(layer, "tiles", ()))
        self._next = max((tile.id + 1 for tile in placed if tile.id is not None), default=_FIRST_ID)
        self._scenery: object = None
        self._tiles: dict[int, LiveTile] = {}

    @property
    def tiles(self) -> dict[int, LiveTile]:
        """The tiles, oldest first. The index is rebuilt whenever the room's scenery has been replaced."""
        if self._scenery is not self.world.scenery:
            self._scenery, self._tiles = self.world.scenery, {}
            for element in self.world.layers.elements.values():
                if isinstance(element, LiveTile):
                    self.add(element)
        return self._tiles

    def new_number(self) -> int:
        """Allocate an unused tile id."""
        self._next += 1
        return self._next - 1

    def add(self, tile: LiveTile) -> int:
        """Index a tile and return its id. It gets a new id if it has none, or if another tile has the same one."""
        if tile.id is None or self.tiles.get(tile.id, tile) is not tile:
            tile.id = self.new_number()
        self.tiles[tile.id] = tile
        return tile.id

    def delete(self, tile: LiveTile) -> None:
        """Remove a tile from the room."""
        del self.tiles[to_int(tile.id)]
        self.world.layers.remove(tile)


def _tile(world: World, value: Value) -> LiveTile:
    if (tile := world.part(TileIds).tiles.get(to_int(value))) is None:
        raise ArgumentError(value, "an existing tile")
    return tile


def _at_depth(world: World, depth: float) -> list[LiveTile]:
    return [tile for tile in world.part(TileIds).tiles.values() if tile.layer.depth == depth]


def _at_point(world: World, depth: float, x: float, y: float) -> list[LiveTile]:
    return [
        tile
        for tile in _at_depth(world, depth)
        if 0 <= (x - tile.x) / (tile.xscale or 1) < tile.width and 0 <= (y - tile.y) / (tile.yscale or 1) < tile.height
    ]


def _layer_at(world: World, depth: float) -> LiveLayer:
    """The layer for tiles at a depth, created if there is none."""
    name = f"_tiles_{depth}"
    for layer in world.layers.by_number.values():
        if layer.depth == depth and (layer.name == name or any(isinstance(e, LiveTile) for e in layer.elements[:1])):
            return layer
    return world.layers.add(Layer(name=name, depth=depth))


_TILE = Accessors("1.x tile", "index", _tile)
_REGION = Field("left"), Field("top"), Field("width"), Field("height")
_POSITION, _SCALE = (Field("x"), Field("y")), (Field("xscale"), Field("yscale"))
for _field in (*_REGION, *_POSITION, *_SCALE):
    _TILE.getter(f"tile_get_{_field.attribute}", _field)
for _name, _field in {
    "alpha": Field("alpha"),
    "blend": Field("colour", colour),
    "visible": Field("visible", flag, False),
    "background": Field("sprite", background_or_none),
}.items():
    _TILE.getter(f"tile_get_{_name}", _field)
    _TILE.setter(f"tile_set_{_name}", _field)
_TILE.setter("tile_set_position", *_POSITION)
_TILE.setter("tile_set_scale", *_SCALE)
_TILE.setter("tile_set_region", *_REGION)


@builtin
def tile_add(
    world: World, background: Value, left: int, top: int, width: int, height: int, x: float, y: float, depth: float
) -> int:
    """1.x: add a tile, which shows part of a background, to the room. Returns its id."""
    sprite = world.catalog.get(Background, background)
    tile = LiveTile(sprite=sprite, left=left, top=top, width=width, height=height, x=x, y=y)
    number = world.part(TileIds).add(tile)
    world.layers.place(_layer_at(world, depth), tile)
    return number


@builtin(effect="reads")
def tile_exists(world: World, index: int) -> bool:
    """1.x: whether the room has a tile with this id."""
    return index in world.part(TileIds).tiles


@builtin
def tile_delete(world: World, index: Value) -> None:
    """1.x: remove a tile."""
    world.part(TileIds).delete(_tile(world, index))


@builtin(effect="reads")
def tile_get_depth(world: World, index: Value) -> float:
    """1.x: a tile's depth."""
    return float(_tile(world, index).layer.depth)


@builtin
def tile_set_depth(world: World, index: Value, depth: float) -> None:
    """1.x: move a tile to a depth."""
    world.layers.move(_tile(world, index), _layer_at(world, depth))


@builtin(effect="reads")
def tile_get_count(world: World) -> int:
    """1.x: how many tiles the room has."""
    return len(world.part(TileIds).tiles)


@builtin(effect="reads")
def tile_get_ids(world: World) -> list[float]:
    """1.x: the ids of all the room's tiles."""
    return [float(number) for number in world.part(TileIds).tiles]


@builtin(effect="reads", whole=True)
def tile_get_id(world: World, index: int) -> float:
    """1.x: the id of the tile at this index in the room's list of tiles, or -1."""
    numbers = list(world.part(TileIds).tiles)
    return float(numbers[index]) if 0 <= index < len(numbers) else -1.0


@builtin(effect="reads")
def tile_get_ids_at_depth(world: World, depth: float) -> list[float]:
    """1.x: the ids of the tiles at a depth."""
    return [float(to_int(tile.id)) for tile in _at_depth(world, depth)]


@builtin(effect="reads")
def tile_layer_find(world: World, depth: float, x: float, y: float) -> int:
    """1.x: the oldest tile at a depth that covers a point, or -1."""
    return next((to_int(tile.id) for tile in _at_point(world, depth, x, y)), -1)


@builtin
def tile_layer_delete_at(world: World, depth: float, x: float, y: float) -> None:
    """1.x: remove the tiles at a depth that cover a point."""
    for tile in _at_point(world, depth, x, y):
        world.part(TileIds).delete(tile)


@builtin
def tile_layer_delete(world: World, depth: float) -> None:
    """1.x: remove the tiles at a depth."""
    for tile in _at_depth(world, depth):
        world.part(TileIds).delete(tile)


@builtin
def tile_layer_hide(world: World, depth: float) -> None:
    """1.x: hide the tiles at a depth."""
    for tile in _at_depth(world, depth):
        tile.visible = False


@builtin
def tile_layer_show(world: World, depth: float) -> None:
    """1.x: show the tiles at a depth."""
    for tile in _at_depth(world, depth):
        tile.visible = True


@builtin
def tile_layer_shift(world: World, depth: float, x: float, y: float) -> None:
    """1.x: move the tiles at a depth by (x, y)."""
    for tile in _at_depth(world, depth):
        tile.x, tile.y = tile.x + x, tile.y + y


@builtin
def tile_layer_depth(world: World, depth: float, newdepth: float) -> None:
    """1.x: move the tiles at one depth to another."""
    for tile in _at_depth(world, depth):
        world.layers.move(tile, _layer_at(world, newdepth))
