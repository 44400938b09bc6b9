"""Font properties, and creating fonts from sprites and files."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import replace

from gmlike.assets import Font, Sprite
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.typefaces import AddedFont, FileFace, PlainFace, SpriteFace, face_of, open_font
from gmlike.engine.population.rooms import game_value
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, InputError
from gmlike.library.registry import builtin, setter, variable
from gmlike.values import Value, to_int

_SPACE, _LAST_ASCII = 32, 127
_MAX_SIZE = 1000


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
        open_font(file, round(size))
    except InputError as error:
        world.console.notice(str(error))
        return -1.0
    return _add(world, replace(font, face=FileFace(file, round(size), world.part(Canvas).antialias_added_fonts)))


@builtin
def font_add_enable_aa(world: World, enable: bool) -> None:
    """Set whether fonts that `font_add` creates from now on are anti-aliased."""
    world.part(Canvas).antialias_added_fonts = enable


@builtin(effect="reads")
def font_add_get_enable_aa(world: World) -> bool:
    """Whether fonts that `font_add` creates are anti-aliased."""
    return world.part(Canvas).antialias_added_fonts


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


def _glyphs(font: Font) -> Mapping[str, Mapping[str, Value]]:
    if isinstance(face := face_of(font, kerned=False), SpriteFace):
        return {character: {"char": frame} for character, frame in face.frames.items()}
    return {
        chr(code): {
            "char": code, "x": glyph.x, "y": glyph.y, "w": glyph.width, "h": glyph.height,
            "shift": glyph.shift, "offset": glyph.offset, "yoffset": 0,
            "kerning": [n for (a, b), amount in font.kerning.items() if a == code for n in (b, amount)],
        }
        for code, glyph in font.glyphs.items()
    }  # fmt: skip


@builtin(effect="reads")
def font_get_info(world: World, font: Value) -> Value:
    """A struct of a font's settings and glyphs, without its texture and effects; undefined if there is no such font."""
    if (found := world.catalog.find(Font, font)) is None:
        return None
    face = face_of(found, kerned=False)
    info = {
        "name": found.family, "size": found.size, "bold": found.bold, "italic": found.italic,
        "ascenderOffset": found.ascender_offset, "spriteIndex": face.sprite if isinstance(face, SpriteFace) else -1,
        "glyphs": _glyphs(found),
    }  # fmt: skip
    return game_value(world, info)


class GlyphCache:
    """The value of `font_texture_page_size`."""

    def __init__(self, world: World) -> None:
        self.size = 1024


@variable
def font_texture_page_size(world: World) -> float:
    """The texture size for fonts from `font_add`. It is stored but has no effect."""
    return float(world.part(GlyphCache).size)


@setter
def set_font_texture_page_size(world: World, value: Value) -> None:
    world.part(GlyphCache).size = to_int(value)
