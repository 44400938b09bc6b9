"""Fonts, sounds and shaders."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from gmlike.assets.base import Asset, Code, File

ShaderLanguage = Literal["GLSL ES", "GLSL", "HLSL"]


class Glyph(NamedTuple):
    """A rectangle of the atlas, drawn `offset` to the right of the pen position, which then advances by `shift`."""

    x: int
    y: int
    width: int
    height: int
    shift: int
    offset: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Font(Asset):
    """A font as the editor rendered it. `glyphs` is keyed by code point, and empty if the project has no rendering."""

    kind: ClassVar[str] = "font"
    family: str = ""
    size: float = 12
    bold: bool = False
    italic: bool = False
    line_height: int = 0
    # From the top of a line to its baseline, in pixels. 0 if the project does not say.
    ascender: int = 0
    # Glyphs are drawn this much above the pen.
    ascender_offset: int = 0
    glyphs: Mapping[int, Glyph] = field(default_factory=dict)
    # The extra advance between two code points, keyed by (first, second).
    kerning: Mapping[tuple[int, int], int] = field(default_factory=dict)
    atlas: File | None = None
    # How many pixels the signed distance field extends around each glyph; 0 for a font that is not rendered as one.
    sdf_spread: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class AudioGroup(Asset):
    """A group of sounds. The one with index 0 is `audiogroup_default`."""

    kind: ClassVar[str] = "audiogroup"


@dataclass(frozen=True, eq=False, kw_only=True)
class Sound(Asset):
    """A sound. Its file is WAV, Ogg Vorbis or MP3, and its name may have no suffix to say which."""

    kind: ClassVar[str] = "sound"
    file: File | None = None
    # In seconds. 0 if neither the project nor the file gives it.
    duration: float = 0
    volume: float = 1
    group: str = "audiogroup_default"


@dataclass(frozen=True, eq=False, kw_only=True)
class Shader(Asset):
    """A shader's source. A stage that is None passes its input through."""

    kind: ClassVar[str] = "shader"
    language: ShaderLanguage = "GLSL ES"
    vertex: Code | None = None
    fragment: Code | None = None
    # Why the source could not be read, if it could not. Such a shader has neither stage.
    unreadable: str = ""
