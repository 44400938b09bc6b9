"""Font metrics. They come from the game's own files or from constants here, never from the machine's fonts."""

from __future__ import annotations

import functools
import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from gmlike.assets import File, Font, Glyph, Sprite
from gmlike.assets.images import opaque_bounds
from gmlike.errors import InputError, Place
from gmlike.exact_maths import add_up

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont


class Typeface:
    """The metrics of one font."""

    @property
    def line_height(self) -> float:
        """The height of a line."""
        raise NotImplementedError

    def advance(self, character: str) -> float:
        """How far the pen moves for a character."""
        raise NotImplementedError

    def kerning(self, earlier: str, later: str) -> float:
        """What is added between two characters."""
        return 0

    def width(self, line: str) -> float:
        """The width of one line."""
        return add_up(map(self.advance, line)) + add_up(map(self.kerning, line, line[1:]))


@dataclass(frozen=True)
class PlainFace(Typeface):
    """The default monospaced font. It is also used for a font asset that has no glyphs."""

    CELL: ClassVar[tuple[int, int]] = (9, 20)
    POINTS: ClassVar[int] = 12
    points: float = POINTS

    @property
    def line_height(self) -> float:
        return max(round(self.CELL[1] * self.points / self.POINTS), 1)

    def advance(self, character: str) -> float:
        return max(round(self.CELL[0] * self.points / self.POINTS), 1)

    def width(self, line: str) -> float:
        return self.advance(" ") * len(line)


@dataclass(frozen=True)
class AtlasFace(Typeface):
    """A font that the editor rendered. The HTML5 runner measures it without kerning."""

    font: Font
    kerned: bool

    @property
    def line_height(self) -> float:
        return self.font.line_height or max(glyph.height for glyph in self.font.glyphs.values())

    def glyph(self, character: str) -> Glyph:
        """A character's glyph. One that the font lacks takes the first, which is the space."""
        glyphs = self.font.glyphs
        return glyphs.get(ord(character)) or glyphs[min(glyphs)]

    def advance(self, character: str) -> float:
        return self.glyph(character).shift

    def kerning(self, earlier: str, later: str) -> float:
        return self.font.kerning.get((ord(earlier), ord(later)), 0) if self.kerned else 0


@dataclass(frozen=True, eq=False)
class SpriteFace(Typeface):
    """A font whose characters are a sprite's frames."""

    sprite: Sprite
    frames: Mapping[str, int]
    # For each frame, the left edge and the width of the part that counts.
    spans: tuple[tuple[int, int], ...]
    gap: float

    @classmethod
    def cut(cls, sprite: Sprite, characters: str, *, proportional: bool, gap: float) -> SpriteFace:
        """The font in which these characters are the sprite's frames, in order."""
        files = [*sprite.images, *[None] * sprite.frames][: sprite.frames]
        spans = tuple((proportional and file and _opaque_span(file)) or (0, sprite.width) for file in files)
        return cls(sprite, {character: frame for frame, character in enumerate(characters[: len(spans)])}, spans, gap)

    @property
    def line_height(self) -> float:
        return self.sprite.height

    def advance(self, character: str) -> float:
        if character in self.frames:
            return self.spans[self.frames[character]][1] + self.gap
        return self.gap + (max((width for _, width in self.spans), default=0) if character == " " else 0)


def _opaque_span(file: File) -> tuple[int, int] | None:
    box = opaque_bounds([file])
    return None if box is None else (box[0], box[2] - box[0] + 1)


@dataclass(frozen=True)
class FileFace(Typeface):
    """A TrueType or OpenType file, at a size in pixels."""

    file: File
    pixels: int
    smooth: bool = True

    @property
    def line_height(self) -> float:
        return sum(open_font(self.file, self.pixels).getmetrics())

    def advance(self, character: str) -> float:
        return _advance(self.file, self.pixels, character)


@functools.lru_cache(maxsize=4096)
def _advance(file: File, pixels: int, character: str) -> int:
    return round(open_font(file, pixels).getlength(character))


@functools.lru_cache(maxsize=32)
def open_font(file: File, pixels: float) -> FreeTypeFont:
    """A font file, ready to measure and render with."""
    from PIL import ImageFont

    try:
        # The basic layout is the one that every build of Pillow has.
        return ImageFont.truetype(io.BytesIO(file.read()), pixels, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        raise InputError("is not a TrueType or OpenType font", Place(str(file))) from None


@dataclass(frozen=True, eq=False, kw_only=True)
class AddedFont(Font):
    """A font that the game created at run time."""

    face: Typeface


def face_of(font: Font | None, *, kerned: bool) -> Typeface:
    """The typeface of a font; None is the default font."""
    if font is None:
        return PlainFace()
    if isinstance(font, AddedFont):
        return font.face
    return AtlasFace(font, kerned) if font.glyphs else PlainFace(font.size)
