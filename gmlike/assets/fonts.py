"""Fonts, as the editor rendered them: a picture of glyphs, and their measures."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from gmlike.assets.base import Asset, File


class Glyph(NamedTuple):
    """A rectangle of the atlas, drawn `offset` to the right of the pen, which then moves on by `shift`."""

    x: int
    y: int
    width: int
    height: int
    shift: int
    offset: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Font(Asset):
    """A font. `glyphs` goes by code point; it is empty if the project holds no rendering of the font."""

    kind: ClassVar[str] = "font"
    family: str = ""
    size: float = 12
    bold: bool = False
    italic: bool = False
    line_height: int = 0
    # Glyphs are drawn this much above the pen.
    ascender_offset: int = 0
    glyphs: Mapping[int, Glyph] = field(default_factory=dict)
    # What to add to the pen between two code points: the earlier one, then the later.
    kerning: Mapping[tuple[int, int], int] = field(default_factory=dict)
    atlas: File | None = None
