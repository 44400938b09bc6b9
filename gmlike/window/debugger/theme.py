"""The debugger's colours and fonts. Nothing is shown by colour alone: there is also a line style, shape or word."""

from __future__ import annotations

import functools
from typing import NamedTuple

from gmlike.engine.drawing.typefaces import FileFace
from gmlike.painting.text import bundled_font


def _colour(digits: str) -> int:
    return int.from_bytes(bytes.fromhex(digits), "little")


PANEL = _colour("14171c")
RAISED = _colour("232830")
BORDER = _colour("3b434f")
TEXT = _colour("e8eaed")
DIM = _colour("9ba4b0")
# Okabe and Ito's hues, lightened for a dark background. Each pair of opposites is a blue and an orange.
YES = MISS = _colour("6cc4f5")
NO = HIT = _colour("ff8a3d")
FIRST = _colour("f0e442")
SECOND = _colour("f0a3d0")
MASK = _colour("3fd6a8")
WHITE = _colour("ffffff")

MIN_FONT_SIZE = 12
MAX_FONT_SIZE = 16
# The window width and height needed for each pixel of font size.
_WINDOW_PER_PIXEL = (78, 50)


class Style(NamedTuple):
    """Fonts of one size, and the matching line height, spacing and stroke width, in pixels."""

    plain: FileFace
    bold: FileFace
    mono: FileFace
    size: int
    line: int
    gap: int
    stroke: int


@functools.lru_cache(maxsize=8)
def style_for(width: int, height: int, density: float = 1) -> Style:
    """The style for a window of this size in physical pixels."""
    wanted = min(width / _WINDOW_PER_PIXEL[0], height / _WINDOW_PER_PIXEL[1]) / density
    size = round(min(max(wanted, MIN_FONT_SIZE), MAX_FONT_SIZE) * density)
    plain, bold, mono = (FileFace(bundled_font(name), size) for name in ("Sans_Regular", "Sans_Bold", "Mono_Regular"))
    return Style(plain, bold, mono, size, round(size * 1.45), round(size * 0.6), max(size // 12, 1))


@functools.lru_cache(maxsize=4096)
def width_of(face: FileFace, text: str) -> int:
    """The width of one line."""
    return round(face.width(text))


@functools.lru_cache(maxsize=1024)
def shortened(face: FileFace, text: str, width: float) -> str:
    """Truncate a line to fit a width, with an ellipsis."""
    if width_of(face, text) <= width:
        return text
    used = face.advance("…")
    for count, character in enumerate(text):
        if (used := used + face.advance(character)) > width:
            return text[:count] + "…"
    return text


@functools.lru_cache(maxsize=256)
def wrapped(face: FileFace, text: str, width: float) -> tuple[str, ...]:
    """Wrap a line to fit a width, at spaces where possible."""
    lines = []
    while len(text) > 1 and width_of(face, text) > width:
        fitting = max(len(shortened(face, text, width)) - 1, 1)
        cut = space if (space := text.rfind(" ", 0, fitting + 1)) > fitting // 2 else fitting
        lines.append(text[:cut])
        text = text[cut:].lstrip(" ")
    return (*lines, text)
