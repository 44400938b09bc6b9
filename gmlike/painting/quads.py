"""Packs quads as vertex data for the GPU. Everything is drawn as quads; a triangle repeats a corner."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from gmlike.engine.drawing.commands import COLOUR, FLOAT2, POSITION, RGBA, TEXCOORD, Element, Point
from gmlike.engine.drawing.surfaces import Contents
from gmlike.exact_maths import cos_and_sin

if TYPE_CHECKING:
    from PIL.Image import Image

# For each corner: x and y, a position in a page of the atlas, and red, green, blue and alpha.
_QUAD = struct.Struct("<" + "4fI" * 4)
QUAD_BYTES = _QUAD.size
CORNER_BYTES = QUAD_BYTES // 4
# In the order of their locations, which are the same in every shader program.
CORNER_ELEMENTS = Element(FLOAT2, POSITION, 0), Element(FLOAT2, TEXCOORD, 8), Element(RGBA, COLOUR, 16)
_BLOCK_BYTES = 128 * QUAD_BYTES
# Every atlas page is white at this texel, so an untextured shape can share a batch with any image.
WHITE_TEXEL = 1.0
# Texture coordinates are inset by this much, so that neighbouring texels do not bleed into a quad's edge.
_INSET = 1 / 64


@dataclass(eq=False)
class Page:
    """One texture. `pending` holds the images that have not yet been uploaded, each with its top-left corner."""

    width: int
    height: int
    has_white: bool = False
    pending: list[tuple[int, int, Image]] = field(default_factory=list)


# Left, top, right and bottom.
Edges: TypeAlias = tuple[float, float, float, float]
# What quads take their texels from.
Source: TypeAlias = Page | Contents
# The source that some quads need (None if any with white will do), and their packed vertices.
Chunk: TypeAlias = tuple[Source | None, bytes]


class Region(NamedTuple):
    """A rectangle of an atlas page or a surface. `density` is in texels per game pixel."""

    page: Source
    left: float
    top: float
    right: float
    bottom: float
    density: float = 1
    inset: float = _INSET

    def part(self, left: float, top: float, right: float, bottom: float) -> Region:
        """A sub-rectangle, given in game pixels from this region's top left."""
        page, x, y, _, _, density, _ = self
        part = Region(page, x + left * density, y + top * density, x + right * density, y + bottom * density, density)
        return self if part[:5] == self[:5] else part


class Transform:
    """Scales about the origin, rotates counter-clockwise, and then translates by `x` and `y`."""

    def __init__(self, x: float, y: float, xscale: float = 1, yscale: float = 1, angle: float = 0) -> None:
        cos, sin = cos_and_sin(math.radians(angle)) if angle else (1, 0)
        self._terms = x, y, xscale * cos, -xscale * sin, yscale * sin, yscale * cos

    def corners(self, left: float, top: float, right: float, bottom: float) -> tuple[Point, Point, Point, Point]:
        """A rectangle's transformed corners, clockwise from the top left."""
        x, y, xx, xy, yx, yy = self._terms
        return (
            (x + left * xx + top * yx, y + left * xy + top * yy),
            (x + right * xx + top * yx, y + right * xy + top * yy),
            (x + right * xx + bottom * yx, y + right * xy + bottom * yy),
            (x + left * xx + bottom * yx, y + left * xy + bottom * yy),
        )


def corners_of(left: float, top: float, right: float, bottom: float) -> tuple[Point, Point, Point, Point]:
    """A rectangle's corners, clockwise from the top left."""
    return (left, top), (right, top), (right, bottom), (left, bottom)


def rgba(colour: int, alpha: float) -> int:
    """Pack a GML colour and an alpha into one 32-bit number."""
    return colour & 0xFFFFFF | (255 if alpha >= 1 else round(alpha * 255) if alpha > 0 else 0) << 24


def mix(first: int, second: int, fraction: float) -> int:
    """Interpolate linearly between two colours."""
    levels = ((first >> shift & 255) * (1 - fraction) + (second >> shift & 255) * fraction for shift in (0, 8, 16))
    return sum(round(level) << 8 * channel for channel, level in enumerate(levels))


def textured(region: Region, corners: Sequence[Point], tints: Sequence[int]) -> bytes:
    """A quad that maps a region onto four corners, each with its own tint."""
    _, left, top, right, bottom, _, inset = region
    left, top, right, bottom = left + inset, top + inset, right - inset, bottom - inset
    a, b, c, d = corners
    return _QUAD.pack(
        *a, left, top, tints[0], *b, right, top, tints[1], *c, right, bottom, tints[2], *d, left, bottom, tints[3]
    )


def untextured(corners: Sequence[Point], tints: Sequence[int]) -> bytes:
    """A quad with a colour for each corner."""
    a, b, c, d = corners
    w = WHITE_TEXEL
    return _QUAD.pack(*a, w, w, tints[0], *b, w, w, tints[1], *c, w, w, tints[2], *d, w, w, tints[3])


def packed(*corners: tuple[float, float, float, float, int]) -> bytes:
    """A quad from four corners, each of x, y, a position in texels, and a tint."""
    return _QUAD.pack(*corners[0], *corners[1], *corners[2], *corners[3])


def unpacked(quads: bytes) -> list[tuple[float, ...]]:
    """Unpack quads into numbers, for `translated`."""
    return list(_QUAD.iter_unpack(quads))


def translated(quads: list[tuple[float, ...]], x: float, y: float) -> bytes:
    """Pack unpacked quads again, offset by `x` and `y`."""
    data = b""
    for ax, ay, au, av, ai, bx, by, bu, bv, bi, cx, cy, cu, cv, ci, dx, dy, du, dv, di in quads:
        data += _QUAD.pack(
            ax + x, ay + y, au, av, ai, bx + x, by + y, bu, bv, bi,
            cx + x, cy + y, cu, cv, ci, dx + x, dy + y, du, dv, di,
        )  # fmt: skip
    return data


def changed_spans(old: bytearray, new: bytearray) -> Iterator[tuple[int, int]]:
    """The start and end, in bytes, of each run of blocks that differ between two frames."""
    starts = range(0, len(new), _BLOCK_BYTES)
    for is_same, run in groupby(starts, lambda at: old.startswith(new[at : at + _BLOCK_BYTES], at)):
        if not is_same:
            blocks = list(run)
            yield blocks[0], min(blocks[-1] + _BLOCK_BYTES, len(new))


def triangle(corners: Sequence[Point], tints: Sequence[int]) -> bytes:
    """Three corners, each with its own colour."""
    return untextured((*corners, corners[2]), (*tints, tints[2]))
