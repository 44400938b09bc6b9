"""Which assets are in which texture group. gmlike has no texture pages, since GameMaker's compiler builds those."""

from __future__ import annotations

from collections.abc import Mapping

from gmlike.assets import Asset, Font, Sprite, TileSet
from gmlike.engine.world import World
from gmlike.errors import FatalError
from gmlike.library.registry import builtin
from gmlike.library.textures import texture_id
from gmlike.values import Array


def _groups(world: World) -> Mapping[str, tuple[str, ...]]:
    if not world.game.texture_groups:
        raise FatalError("gmlike reads texture groups only from projects of version 2.3 or later")
    return world.game.texture_groups


def _members(world: World, kind: type[Asset], group: str) -> Array:
    names = set(_groups(world).get(group, ()))
    return [asset for asset in world.catalog.all(kind) if asset.name in names]


@builtin(effect="reads")
def texturegroup_get_names(world: World) -> list[str]:
    """The project's texture groups, without the one that GameMaker adds for its fallback texture."""
    return list(_groups(world))


@builtin(effect="reads")
def texturegroup_exists(world: World, groupname: str) -> bool:
    """Whether a texture group with this name exists and is not empty."""
    return bool(_groups(world).get(groupname))


@builtin(effect="reads")
def texturegroup_get_sprites(world: World, tex_id: str) -> Array:
    """A texture group's sprites."""
    return _members(world, Sprite, tex_id)


@builtin(effect="decorates")
def texturegroup_get_textures(world: World, tex_id: str) -> list[float]:
    """The IDs of a texture group's textures: one for each font, tile set and frame of a bitmap sprite."""
    sprites = [sprite for sprite in _members(world, Sprite, tex_id) if sprite.image_type == "bitmap"]
    images = [(sprite, frame) for sprite in sprites for frame in range(sprite.frames)]
    images += [(font, 0) for font in _members(world, Font, tex_id)]
    images += [(tileset.sprite, 0) for tileset in _members(world, TileSet, tex_id) if tileset.sprite]
    return list(dict.fromkeys(float(texture_id(world, *image)) for image in images))


@builtin(effect="reads")
def texturegroup_get_fonts(world: World, tex_id: str) -> Array:
    """A texture group's fonts."""
    return _members(world, Font, tex_id)


@builtin(effect="reads")
def texturegroup_get_tilesets(world: World, tex_id: str) -> Array:
    """A texture group's tile sets."""
    return _members(world, TileSet, tex_id)
