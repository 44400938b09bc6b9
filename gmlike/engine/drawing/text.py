"""Wrapping and measuring text."""

from __future__ import annotations

import re

from gmlike.engine.drawing.typefaces import Typeface
from gmlike.values.work import VISIT, spend

_LINE_END = re.compile(r"\r\n|\n\r|[\r\n]")
_HASH = re.compile(r"\\?#")
# A word and the spaces before it.
_WORD = re.compile(r" *[^ ]+")


def hashes_to_line_ends(text: str) -> str:
    r"""Text as Studio 1.x reads it: "#" ends a line, and "\#" is a "#"."""
    return _HASH.sub(lambda match: "\n" if match[0] == "#" else "#", text) if "#" in text else text


def break_lines(face: Typeface, text: str, width: float = -1) -> list[str]:
    """The lines of a text, wrapped at spaces to fit `width` unless that is negative. A word is never split."""
    spend(len(text), VISIT / 2)
    paragraphs = _LINE_END.split(text)
    if not paragraphs[-1]:
        paragraphs.pop()
    if not width >= 0:
        return paragraphs
    lines = []
    for paragraph in paragraphs:
        line = ""
        for word in _WORD.findall(paragraph.rstrip(" ")):
            if line and face.width(line + word) > width:
                lines.append(line)
                line = word.lstrip(" ")
            else:
                line += word
        lines.append(line)
    return lines


def text_width(face: Typeface, text: str, width: float = -1) -> float:
    """The width of a text's widest line."""
    return float(max(map(face.width, break_lines(face, text, width)), default=0))


def text_height(face: Typeface, text: str, separation: float = -1, width: float = -1) -> float:
    """From the top of a text's first line to the bottom of its last."""
    count = len(break_lines(face, text, width))
    return float(count and face.line_height + (count - 1) * (separation if separation >= 0 else face.line_height))
