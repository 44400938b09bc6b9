"""Background assets, and the backgrounds, views and tiles that a 1.x room starts with."""

from __future__ import annotations

from dataclasses import replace

from gmlike.assets import AssetLayer, Background, BackgroundLayer, FreeTile, Room, Sprite
from gmlike.engine.targets import find_object
from gmlike.engine.world import World
from gmlike.library.cameras import change_view
from gmlike.library.legacy_scenery.tiles import TileIds
from gmlike.library.legacy_scenery.variables import slot_depth
from gmlike.library.registry import builtin
from gmlike.library.sprites import creation
from gmlike.values import Value


@builtin(effect="reads")
def background_exists(world: World, index: Value) -> bool:
    """1.x: whether a value is a background."""
    return world.catalog.find(Background, index) is not None


@builtin(effect="reads")
def background_get_name(world: World, index: Value) -> str:
    """1.x: a background's name."""
    return found.name if (found := world.catalog.find(Background, index)) else "<undefined>"


@builtin(effect="reads")
def background_get_width(world: World, index: Value) -> int:
    """1.x: a background's width, or -1."""
    return found.width if (found := world.catalog.find(Background, index)) else -1


@builtin(effect="reads")
def background_get_height(world: World, index: Value) -> int:
    """1.x: a background's height, or -1."""
    return found.height if (found := world.catalog.find(Background, index)) else -1


@builtin
def background_add(world: World, fname: str, removeback: bool, smooth: bool) -> Sprite | float:
    """1.x: load an image file as a new background; -1 if that fails."""
    loaded = creation.load(world, Background, fname, 1, removeback)
    return creation.add(world, loaded) if loaded else -1.0


@builtin
def background_create_colour(world: World, w: int, h: int, col: int) -> Sprite:
    """1.x: make a background of one colour."""
    return creation.add(world, creation.filled(Background, w, h, col))


@builtin
def background_replace(world: World, index: Value, fname: str, removeback: bool, smooth: bool) -> bool:
    """1.x: replace a background with an image file. Returns whether that worked."""
    if loaded := creation.load(world, Background, fname, 1, removeback):
        creation.assign(world, world.catalog.get(Background, index), loaded)
    return loaded is not None


@builtin
def background_duplicate(world: World, index: Value) -> Sprite:
    """1.x: make a copy of a background."""
    return creation.add(world, world.catalog.get(Background, index))


@builtin
def background_assign(world: World, index: Value, source: Value) -> None:
    """1.x: make one background a copy of another."""
    creation.assign(world, world.catalog.get(Background, index), world.catalog.get(Background, source))


@builtin
def background_delete(world: World, index: Value) -> None:
    """1.x: delete a background."""
    world.catalog.remove(world.catalog.get(Background, index))
    world.scenery.refresh_sprites()


@builtin
def background_save(world: World, index: Value, fname: str) -> None:
    """1.x: write a background as a PNG file."""
    creation.save(world, world.catalog.get(Background, index), 0, fname)


@builtin
def room_set_view(
    world: World, ind: Value, vind: int, vis: bool, xview: float, yview: float, wview: float, hview: float,
    xport: int, yport: int, wport: int, hport: int, hborder: int, vborder: int, hspeed: int, vspeed: int, obj: Value,
) -> None:  # fmt: skip
    """1.x: set all the starting settings of one of a room's views."""
    followed = find_object(world, obj)
    change_view(
        world, ind, vind, visible=vis, x=xview, y=yview, width=wview, height=hview,
        port_x=xport, port_y=yport, port_width=wport, port_height=hport, hborder=hborder, vborder=vborder,
        hspeed=hspeed, vspeed=vspeed, follows=followed.__asset_name__ if followed else None,
    )  # fmt: skip


def _change_slot(world: World, ind: Value, slot: int | None, **fields: Value) -> None:
    room = world.catalog.get(Room, ind)
    old = next((each for each in room.layers if isinstance(each, BackgroundLayer) and each.slot == slot), None)
    new = replace(old or BackgroundLayer(name="", slot=slot), **fields)
    world.catalog.put(replace(room, layers=(*(each for each in room.layers if each is not old), new)))


@builtin
def room_set_background_colour(world: World, ind: Value, col: int, show: bool) -> None:
    """1.x: set the background colour that a room starts with."""
    _change_slot(world, ind, None, colour=col, visible=show, depth=slot_depth(None))


@builtin
def room_set_background(
    world: World, ind: Value, bind: int, vis: bool, fore: bool, back: Value, x: float, y: float,
    htiled: bool, vtiled: bool, hspeed: float, vspeed: float, alpha: float,
) -> None:  # fmt: skip
    """1.x: set one of the backgrounds that a room starts with."""
    _change_slot(
        world, ind, bind, visible=vis, foreground=fore, depth=slot_depth(bind, fore),
        sprite=world.catalog.find(Background, back), x=x, y=y, htiled=htiled, vtiled=vtiled,
        hspeed=hspeed, vspeed=vspeed, alpha=alpha,
    )  # fmt: skip


@builtin("room_tile_add_ext")
def room_tile_add(
    world: World, ind: Value, back: Value, left: int, top: int, width: int, height: int, x: float, y: float,
    depth: float, xscale: float = 1, yscale: float = 1, alpha: float = 1,
) -> int:  # fmt: skip
    """1.x: add a tile to a room's starting contents, and return its id."""
    room, number = world.catalog.get(Room, ind), world.part(TileIds).new_number()
    tile = FreeTile(
        sprite=world.catalog.get(Background, back), left=left, top=top, width=width, height=height, x=x, y=y,
        xscale=xscale, yscale=yscale, alpha=alpha, id=number,
    )  # fmt: skip
    old = next((each for each in room.layers if isinstance(each, AssetLayer) and each.depth == depth), None)
    new = replace(old, tiles=(*old.tiles, tile)) if old else AssetLayer(name="", depth=depth, tiles=(tile,))
    world.catalog.put(replace(room, layers=(*(each for each in room.layers if each is not old), new)))
    return number


@builtin
def room_tile_clear(world: World, ind: Value) -> None:
    """1.x: make a room start with no tiles."""
    room = world.catalog.get(Room, ind)
    world.catalog.put(replace(room, layers=tuple(each for each in room.layers if not isinstance(each, AssetLayer))))
