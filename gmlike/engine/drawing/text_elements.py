"""Measuring and drawing a layer's text elements, which the room editor lays out in a frame."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import Font
from gmlike.engine.drawing.commands import Text
from gmlike.engine.drawing.text import break_lines
from gmlike.engine.drawing.typefaces import Typeface, face_of
from gmlike.engine.scenery.elements import LiveText
from gmlike.geometry.transforms import placement
from gmlike.values.work import VISIT, spend

if TYPE_CHECKING:
    from gmlike.engine.world import World

# By `textalign_*`. Justified text is drawn from the left.
ALIGNMENTS: dict[float, float] = {1: 0.5, 2: 1.0}
_SPLIT_WORDS = 1


class _Spaced(Typeface):
    """A typeface with more room after each character."""

    def __init__(self, face: Typeface, spacing: float) -> None:
        self._face, self._spacing = face, spacing

    def width(self, line: str) -> float:
        return self._face.width(line) + self._spacing * len(line)


class Block(NamedTuple):
    """A text's lines, each with its top and its width, and the size of them all."""

    lines: list[tuple[str, float, float]]
    width: float
    height: float


def face_for(world: World, element: LiveText) -> Typeface:
    """The typeface of an element's font."""
    font = world.catalog.find(Font, world.catalog.by_name.get(element.font_name))
    return face_of(font, kerned=world.profile.windows)


def _split_words(face: Typeface, paragraph: str, width: float) -> Iterator[str]:
    line = ""
    for character in paragraph:
        spend(len(line), VISIT / 2)
        if line and face.width(line + character) > width:
            yield line
            line = ""
        line += character
    yield line


def block_of(world: World, element: LiveText, frame_width: float) -> Block:
    """An element's text, unscaled, in a frame of this width."""
    face = face_for(world, element)
    spaced, wraps = _Spaced(face, element.character_spacing), element.wrap and frame_width > 0
    lines: list[tuple[str, float, float]] = []
    top = 0.0
    for paragraph in break_lines(face, element.text):
        if wraps and element.wrap_mode == _SPLIT_WORDS:
            parts = list(_split_words(spaced, paragraph, frame_width))
        else:
            parts = break_lines(spaced, paragraph, frame_width if wraps else -1) or [""]
        for part in parts:
            lines.append((part, top, spaced.width(part)))
            top += face.line_height + element.line_spacing
        top += element.paragraph_spacing
    height = lines[-1][1] + face.line_height if lines else 0.0
    return Block(lines, max((width for _, _, width in lines), default=0.0), height)


def text_commands(world: World, element: LiveText, x: float, y: float) -> Iterator[Text]:
    """What draws an element with its origin at this position. Only text that wraps is aligned in its frame."""
    if not math.isfinite(element.angle):
        return
    face, block = face_for(world, element), block_of(world, element, element.frame_width)
    width = element.frame_width if element.wrap else block.width
    height = element.frame_height if element.wrap else block.height
    row, column = divmod(element.origin, 3)
    origin = element.xorigin + width * column / 2, element.yorigin + height * row / 2
    transform = placement(x, y, element.xscale, element.yscale, element.angle, origin)
    above = (height - block.height) * ALIGNMENTS.get(element.valign, 0)
    for line, top, line_width in block.lines:
        left = (width - line_width) * ALIGNMENTS.get(element.halign, 0)
        for part in line if element.character_spacing else [line]:
            yield Text(
                face, part, *transform.point(left, above + top), (element.colour,) * 4, element.alpha,
                xscale=element.xscale, yscale=element.yscale, angle=element.angle,
            )  # fmt: skip
            left += face.width(part) + element.character_spacing
