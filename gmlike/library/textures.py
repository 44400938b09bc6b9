"""Textures. There are no texture pages: each image is a texture of its own, and is never cropped."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from gmlike.assets import Background, Font, Sprite, TileSet
from gmlike.assets.images import image_size
from gmlike.engine.drawing import render_state
from gmlike.engine.drawing.targets import Surfaces
from gmlike.engine.drawing.typefaces import AddedFont, SpriteFace
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin, constants, setter, variable
from gmlike.library.shared import numbered
from gmlike.library.surfaces.management import find_surface
from gmlike.values import Pointer, Value, to_int

TEXTURES = Skipped("texture pages and groups")
_NO_PAGES = "each image is a texture of its own, so UVs and texel sizes are not those of GameMaker's texture pages"
_WHOLE = [0.0, 0.0, 1.0, 1.0]
# No pixels are trimmed from the left or the top, and all of the width and the height is kept.
_UNCROPPED = [0.0, 0.0, 1.0, 1.0]

constants(numbered("texturegroup_status_", "unloaded loading loaded fetched"))
TEXTURES.functions("draw_texture_flush draw_flush font_set_cache_size")
TEXTURES.functions("debug_messages flush prefetch global_scale set_blending set_priority", prefix="texture_")
TEXTURES.functions("sprite_set_cache_size sprite_set_cache_size_ext texturegroup_set_mode texturegroup_unload")
TEXTURES.functions("flush flush_multi prefetch prefetch_multi", prefix="sprite_", result=0.0)
TEXTURES.functions("flush flush_multi prefetch prefetch_multi", prefix="background_", result=0.0)
TEXTURES.functions("texturegroup_load", result=0.0)
TEXTURES.functions("texturegroup_get_status", result=3.0)
TEXTURES.functions("texture_is_ready", result=True)
TEXTURES.functions("texture_get_width texture_get_height", result=1.0)
TEXTURES.functions("font_get_uvs background_get_uvs", result=_WHOLE)
TEXTURES.functions("tileset_get_uvs", result=_WHOLE + _UNCROPPED)


class Texture(NamedTuple):
    """A frame of a sprite or background, a font's atlas, or a surface. `number` is the asset's or the surface's."""

    kind: str
    number: int | None
    frame: int
    size: tuple[int, int]


@dataclass(frozen=True)
class TexturePointer(Pointer):
    """A pointer to the texture with the ID `texture`."""

    texture: int


class Textures:
    """The textures that a game has asked about. Each gets the next ID."""

    def __init__(self, world: World) -> None:
        self.by_id: list[Texture] = []
        self.ids: dict[Texture, int] = {}
        # Stored traces hold the addresses of pointers, which are numbered by size.
        self.addresses: dict[tuple[int, int], int] = {}
        self.font_page_size = 1024
        self.atlas_sizes: dict[int | None, tuple[int, int]] = {}


def _id_of(world: World, texture: Texture) -> int:
    textures = world.part(Textures)
    if (number := textures.ids.setdefault(texture, len(textures.by_id))) == len(textures.by_id):
        textures.by_id.append(texture)
    return number


def _atlas_size(world: World, font: Font) -> tuple[int, int]:
    textures = world.part(Textures)
    if isinstance(font, AddedFont):
        return textures.font_page_size, textures.font_page_size
    if font.index not in textures.atlas_sizes:
        glyphs = font.glyphs.values()
        needed = max((g.x + g.width for g in glyphs), default=1), max((g.y + g.height for g in glyphs), default=1)
        textures.atlas_sizes[font.index] = (font.atlas and image_size(font.atlas)) or needed
    return textures.atlas_sizes[font.index]


def texture_id(world: World, asset: Sprite | Font, frame: int = 0) -> int:
    """The ID of the texture of a font, or of a sprite's frame."""
    if isinstance(asset, Font):
        return _id_of(world, Texture(asset.kind, asset.index, 0, _atlas_size(world, asset)))
    return _id_of(world, Texture(asset.kind, asset.index, frame % max(asset.frames, 1), (asset.width, asset.height)))


def find_texture(world: World, value: Value) -> Texture | None:
    """The texture for a pointer or an ID, if there is one."""
    by_id = world.part(Textures).by_id
    number = value.texture if isinstance(value, TexturePointer) else value
    return by_id[int(number)] if isinstance(number, (int, float)) and 0 <= number < len(by_id) else None


def image_of(world: World, value: Value, *, is_drawn_now: bool = True) -> render_state.Texture | None:
    """What a texture holds at present; None for -1, or if its sprite, font or surface has gone."""
    if (texture := find_texture(world, value)) is None:
        return None
    if texture.kind == "surface":
        surfaces = world.part(Surfaces)
        if is_drawn_now:
            return surfaces.source(texture.number)
        return surface.contents if (surface := surfaces.find(texture.number)) else None
    if texture.kind == Font.kind:
        font = world.catalog.find(Font, texture.number)
        if isinstance(font, AddedFont) and isinstance(font.face, SpriteFace):
            return font.face.sprite
        return font.atlas if font else None
    sprite = world.catalog.find(Background if texture.kind == Background.kind else Sprite, texture.number)
    return sprite and ((sprite.images and sprite.images[texture.frame % len(sprite.images)]) or sprite)


def _pointer(world: World, number: int) -> Pointer:
    textures = world.part(Textures)
    texture = textures.by_id[number]
    size = (1, 1) if texture.kind == Font.kind else texture.size
    return TexturePointer(textures.addresses.setdefault(size, len(textures.addresses) + 1), number)


def _bitmap(world: World, value: Value) -> Sprite:
    if (sprite := world.catalog.get(Sprite, value)).image_type != "bitmap":
        raise ArgumentError(value, "a bitmap sprite")
    return sprite


@builtin(effect="isolated")
def sprite_get_texture(world: World, spr: Value, subimg: float) -> Value:
    """A pointer to the texture of a sprite's frame."""
    return _pointer(world, texture_id(world, world.catalog.get(Sprite, spr), to_int(subimg)))


@builtin(effect="isolated")
def background_get_texture(world: World, back: Value) -> Value:
    """1.x: a pointer to a background's texture."""
    return _pointer(world, texture_id(world, world.catalog.get(Background, back)))


@builtin(effect="isolated")
def tileset_get_texture(world: World, tileset: Value) -> Value:
    """A pointer to a tile set's texture, which is that of its sprite."""
    return _pointer(world, texture_id(world, world.catalog.get(TileSet, tileset).sprite or Sprite(1, 1)))


@builtin(effect="isolated")
def font_get_texture(world: World, font: Value) -> Value:
    """A pointer to a font's texture."""
    return _pointer(world, texture_id(world, world.catalog.get(Font, font)))


@builtin("surface_get_texture_depth", effect="isolated")
def surface_get_texture(world: World, surface_id: Value) -> Value:
    """A pointer to a surface's texture, or -1."""
    if (surface := find_surface(world, surface_id)) is None:
        return -1.0
    return _pointer(world, _id_of(world, Texture("surface", to_int(surface_id), 0, surface.size)))


@builtin(effect="isolated")
def sprite_get_uvs(world: World, sprite: Value, subimage: Value) -> list[float]:
    """Where a frame is on its texture, and how it was cropped: always the whole texture, and not at all."""
    _bitmap(world, sprite)
    world.console.notice(_NO_PAGES)
    return _WHOLE + _UNCROPPED


@builtin(effect="isolated")
def texture_get_uvs(world: World, texid: Value) -> list[float]:
    """Where an image is on its texture, which is all of it. For a sprite, the same as `sprite_get_uvs`."""
    world.console.notice(_NO_PAGES)
    texture = find_texture(world, texid)
    return _WHOLE + (_UNCROPPED if texture and texture.kind == Sprite.kind else [])


@builtin(effect="isolated")
def texture_get_texel_width(world: World, tex: Value) -> float:
    """The width of one texel: 1 divided by the texture's width in pixels."""
    world.console.notice(_NO_PAGES)
    return 1 / max(texture.size[0], 1) if (texture := find_texture(world, tex)) else 1.0


@builtin(effect="isolated")
def texture_get_texel_height(world: World, tex: Value) -> float:
    """The height of one texel: 1 divided by the texture's height in pixels."""
    world.console.notice(_NO_PAGES)
    return 1 / max(texture.size[1], 1) if (texture := find_texture(world, tex)) else 1.0


@variable
def font_texture_page_size(world: World) -> float:
    """The width and height of the texture of a font from `font_add`."""
    return float(world.part(Textures).font_page_size)


@setter
def set_font_texture_page_size(world: World, value: Value) -> None:
    world.part(Textures).font_page_size = to_int(value)
