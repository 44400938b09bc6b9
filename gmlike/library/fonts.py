"""Font properties, and creating fonts from sprites and files."""

from __future__ import annotations

import sys
from dataclasses import replace

from gmlike.assets import Font, Sprite
from gmlike.engine.drawing.typefaces import AddedFont, FileFace, PlainFace, SpriteFace, face_of, open_font
from gmlike.engine.population.rooms import game_value
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, InputError
from gmlike.library.accessors import struct_of
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin
from gmlike.library.textures import TEXTURES, texture_id
from gmlike.values import Struct, Value, to_real, truthy
from gmlike.values.structs import own_variables
from gmlike.values.work import PROCESS, spend

_SPACE, _LAST_ASCII = 32, 127
_MAX_SIZE = 1000
_DEFAULT_SPREAD = 8
_EFFECTS = Skipped("font effects")
_WHITE, _BLACK = 0xFFFFFFFF, 0xFF000000
_DEFAULT_EFFECTS = {
    "thickness": 0, "coreColour": _WHITE, "coreAlpha": 1,
    "glowEnable": False, "glowStart": 0, "glowEnd": 32, "glowColour": _WHITE, "glowAlpha": 1,
    "outlineEnable": False, "outlineDistance": 1, "outlineColour": _WHITE, "outlineAlpha": 1,
    "dropShadowEnable": False, "dropShadowSoftness": 0, "dropShadowOffsetX": 0, "dropShadowOffsetY": 0,
    "dropShadowColour": _BLACK, "dropShadowAlpha": 1,
}  # fmt: skip


def _font(world: World, ind: Value) -> Font:
    """A font, where -1 is the default one."""
    if isinstance(ind, (int, float)) and ind == -1:
        return Font(size=PlainFace.POINTS)
    return world.catalog.get(Font, ind)


def _add(world: World, font: AddedFont) -> Font:
    added = world.catalog.put(font)
    return world.catalog.put(replace(added, name=f"__newfont{added.index}"))


def _sprite_font(world: World, spr: Value, characters: str, prop: bool, sep: float) -> AddedFont:
    sprite = world.catalog.get(Sprite, spr)
    try:
        face = SpriteFace.cut(sprite, characters, proportional=prop, gap=sep)
    except InputError as error:
        world.console.notice(f"{error}; its font is spaced evenly")
        face = SpriteFace.cut(sprite, characters, proportional=False, gap=sep)
    return AddedFont(family=sprite.name, size=sprite.height, face=face)


def _characters_from(world: World, spr: Value, first: int) -> str:
    count = world.catalog.get(Sprite, spr).frames
    if not 0 <= first <= sys.maxunicode - count:
        raise ArgumentError(first, "a character's code")
    return "".join(map(chr, range(first, first + count)))


@builtin
def font_add_sprite(world: World, spr: Value, first: int, prop: bool, sep: float) -> Font:
    """Create a font from a sprite's frames, which are consecutive characters starting at the code `first`."""
    return font_add_sprite_ext(world, spr, _characters_from(world, spr, first), prop, sep)


@builtin
def font_add_sprite_ext(world: World, spr: Value, string_map: str, prop: bool, sep: float) -> Font:
    """Create a font from a sprite's frames, which are the characters of `string_map` in order."""
    return _add(world, _sprite_font(world, spr, string_map, prop, sep))


@builtin
def font_replace_sprite(world: World, ind: Value, spr: Value, first: int, prop: bool, sep: float) -> None:
    """Like `font_add_sprite`, but replaces an existing font."""
    font_replace_sprite_ext(world, ind, spr, _characters_from(world, spr, first), prop, sep)


@builtin
def font_replace_sprite_ext(world: World, font: Value, spr: Value, string_map: str, prop: bool, sep: float) -> None:
    """Like `font_add_sprite_ext`, but replaces an existing font."""
    old = world.catalog.get(Font, font)
    world.catalog.put(replace(_sprite_font(world, spr, string_map, prop, sep), name=old.name, index=old.index))


@builtin
def font_add(world: World, name: str, size: float, bold: bool, italic: bool, first: int, last: int) -> Font | float:
    """Create a font from an included .ttf or .otf file; -1 if that fails. A system font becomes the default font."""
    if not 1 <= size <= _MAX_SIZE:
        raise ArgumentError(size, f"a size from 1 to {_MAX_SIZE}")
    font = AddedFont(family=name, size=size, bold=bold, italic=italic, face=PlainFace(size))
    path = name.replace("\\", "/").lower()
    if not path.endswith((".ttf", ".otf")):
        world.console.notice(f"font_add: system fonts are not used, so the default font replaces '{name}'")
        return _add(world, font)
    # The name may start with `working_directory`.
    matches = [key for key in world.game.included_files if f"/{path}".endswith(f"/{key.lower()}")]
    if not matches:
        return -1.0
    file = world.game.included_files[max(matches, key=len)]
    try:
        ascender, _ = open_font(file, round(size)).getmetrics()
    except InputError as error:
        world.console.notice(str(error))
        return -1.0
    face = FileFace(file, round(size), world.canvas.antialias_added_fonts)
    return _add(world, replace(font, face=face, ascender=ascender))


@builtin
def font_add_enable_aa(world: World, enable: bool) -> None:
    """Set whether fonts that `font_add` creates from now on are anti-aliased."""
    world.canvas.antialias_added_fonts = enable


@builtin(effect="reads")
def font_add_get_enable_aa(world: World) -> bool:
    """Whether fonts that `font_add` creates are anti-aliased."""
    return world.canvas.antialias_added_fonts


@builtin
def font_delete(world: World, ind: Value) -> None:
    """Delete a font."""
    world.catalog.remove(world.catalog.get(Font, ind))


@builtin(effect="reads")
def font_exists(world: World, ind: Value) -> bool:
    """Whether a value is a font."""
    return world.catalog.find(Font, ind) is not None


@builtin(effect="reads")
def font_get_name(world: World, ind: Value) -> str:
    """A font's asset name."""
    return _font(world, ind).name


@builtin(effect="reads")
def font_get_fontname(world: World, ind: Value) -> str:
    """The name of a font's family, or the file that it was added from."""
    return _font(world, ind).family


@builtin(effect="reads")
def font_get_size(world: World, ind: Value) -> float:
    """A font's size in points."""
    return float(_font(world, ind).size)


@builtin(effect="reads")
def font_get_bold(world: World, ind: Value) -> bool:
    """Whether a font is set to be bold."""
    return _font(world, ind).bold


@builtin(effect="reads")
def font_get_italic(world: World, ind: Value) -> bool:
    """Whether a font is set to be italic."""
    return _font(world, ind).italic


@builtin(effect="reads")
def font_get_first(world: World, ind: Value) -> int:
    """The code of a font's first character: always 32, the space."""
    _font(world, ind)
    return _SPACE


@builtin(effect="reads")
def font_get_last(world: World, ind: Value) -> int:
    """The code of a font's last character."""
    return max(map(ord, _glyphs(_font(world, ind))), default=_LAST_ASCII)


def _glyphs(font: Font) -> dict[str, dict[str, Value]]:
    if isinstance(face := face_of(font, kerned=False), SpriteFace):
        spend(len(face.frames), 4 * PROCESS)
        # Scribble relies on a space being listed. If the font has none, its frame is past the sprite's last.
        frames = {**face.frames, " ": face.frames.get(" ", face.sprite.frames)}
        return {character: {"char": frame} for character, frame in frames.items()}
    spend(len(font.glyphs) * 15 + len(font.kerning), PROCESS)
    # The runners list a pair under its second character, although the manual says the first.
    kerning: dict[int, list[int]] = {}
    for (first, second), amount in sorted(font.kerning.items()):
        kerning.setdefault(second, []).extend((first, amount))
    return {
        chr(code): {
            "char": code, "x": glyph.x, "y": glyph.y, "w": glyph.width, "h": glyph.height,
            "shift": glyph.shift, "offset": glyph.offset, "yoffset": 0, "kerning": kerning.get(code, []),
        }
        for code, glyph in font.glyphs.items()
    }  # fmt: skip


class FontEffects:
    """The effects that fonts have been given, by the font's index. They are not drawn."""

    def __init__(self, world: World) -> None:
        self.enabled: set[int | None] = set()
        self.parameters: dict[int | None, dict[str, float]] = {}


@builtin(effect="decorates")
def font_enable_effects(world: World, ind: Value, enable: Value, params: Value = None) -> None:
    """Store a font's effects for `font_get_info`. They are not drawn."""
    _EFFECTS.warn(world)
    if font := world.catalog.find(Font, ind):
        effects = world.part(FontEffects)
        (effects.enabled.add if truthy(enable) else effects.enabled.discard)(font.index)
        stored = effects.parameters.setdefault(font.index, dict(_DEFAULT_EFFECTS))
        for name, value in own_variables(params).items() if isinstance(params, Struct) else ():
            if (key := name.replace("Color", "Colour")) in stored and value is not None:
                stored[key] = truthy(value) if key.endswith("Enable") else to_real(value)


def _set_spread(world: World, ind: Value, spread: int) -> None:
    """Only a font from a file can be changed, and not in HTML5."""
    _EFFECTS.warn(world)
    font = world.catalog.find(Font, ind)
    if world.profile.windows and isinstance(font, AddedFont) and not isinstance(font.face, SpriteFace):
        world.catalog.put(replace(font, sdf_spread=spread))


@builtin(effect="decorates")
def font_enable_sdf(world: World, ind: Value, enable: Value) -> None:
    """Store whether a font from `font_add` is a signed distance field. It is drawn the same either way."""
    _set_spread(world, ind, (font_get_sdf_spread(world, ind) or _DEFAULT_SPREAD) if truthy(enable) else 0)


@builtin(effect="decorates")
def font_sdf_spread(world: World, ind: Value, spread: float) -> None:
    """Store the spread, from 2 to 32 pixels, of a font for which `font_enable_sdf` was called."""
    _set_spread(world, ind, int(max(2.0, min(spread, 32.0))) if font_get_sdf_enabled(world, ind) else 0)


@builtin(cost=20)
def font_get_info(world: World, font: Value) -> Value:
    """A struct of a font's settings and glyphs; undefined if there is no such font."""
    if (found := world.catalog.find(Font, font)) is None:
        return None
    face = face_of(found, kerned=False)
    sprite = face.sprite if isinstance(face, SpriteFace) else None
    # HTML5 has no glyphs for a font file either.
    if isinstance(face, PlainFace) or (isinstance(face, FileFace) and world.profile.windows):
        world.console.stand_in("font_get_info", "It lists no glyphs for a font that the editor did not render.")
    effects = world.part(FontEffects)
    info = {
        "name": found.family if world.profile.windows else found.name, "size": found.size, "bold": found.bold,
        "italic": found.italic, "ascender": found.ascender, "ascenderOffset": found.ascender_offset,
        "spriteIndex": sprite or -1, "texture": -1 if sprite else texture_id(world, found),
        "freetype": isinstance(face, FileFace) and world.profile.windows,
        "sdfEnabled": found.sdf_spread > 0, "sdfSpread": found.sdf_spread,
        "effectsEnabled": found.index in effects.enabled,
        "effectParams": effects.parameters.get(found.index, _DEFAULT_EFFECTS), "glyphs": _glyphs(found),
    }  # fmt: skip
    return game_value(world, info)


@builtin(effect="reads")
def font_get_sdf_enabled(world: World, ind: Value) -> bool:
    """Whether a font is rendered as a signed distance field."""
    return font_get_sdf_spread(world, ind) > 0


@builtin(effect="reads")
def font_get_sdf_spread(world: World, ind: Value) -> int:
    """How many pixels a font's signed distance field extends: 0 if it has none, and -1 if there is no such font."""
    return font.sdf_spread if (font := world.catalog.find(Font, ind)) else -1


@builtin(effect="reads")
def font_cache_glyph(world: World, font: Value, glyph_index: int) -> Value:
    """A struct with the `x` and `y` of a glyph on its font's texture. Both are -1 if the editor did not render it."""
    if glyph := _font(world, font).glyphs.get(glyph_index):
        return struct_of(world, x=glyph.x, y=glyph.y)
    TEXTURES.warn(world)
    return struct_of(world, x=-1, y=-1)
