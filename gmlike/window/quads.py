"""Quads as the bytes that the graphics card takes. Everything is drawn as quads; a triangle repeats a corner."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from gmlike.engine.drawing.commands import Point

# For each corner: x and y, a position in a page of the atlas, and red, green, blue and alpha.
_QUAD = struct.Struct("<" + "4fI" * 4)
QUAD_BYTES = _QUAD.size
_BLOCK_BYTES = 128 * QUAD_BYTES
# Every page of the atlas is white here, so a plain shape can share a batch with any picture.
WHITE_TEXEL = 1.0
# Keeps a quad's edge from showing the texels next to its own.
_INSET = 1 / 64

# Left, top, right and bottom.
Edges: TypeAlias = tuple[float, float, float, float]
# Quads, and the page of the atlas that they need; None for any.
Piece: TypeAlias = tuple[int | None, bytes]


class Region(NamedTuple):
    """A rectangle of a page of the atlas, and how many texels stand for a pixel."""

    page: int
    left: float
    top: float
    right: float
    bottom: float
    density: float = 1

    def part(self, left: float, top: float, right: float, bottom: float) -> Region:
        """The region of a rectangle of this picture."""
        page, x, y, _, _, density = self
        return Region(page, x + left * density, y + top * density, x + right * density, y + bottom * density, density)


class Placing:
    """Scales about the origin, turns counter-clockwise, and then moves to `x` and `y`."""

    def __init__(self, x: float, y: float, xscale: float = 1, yscale: float = 1, angle: float = 0) -> None:
        cos, sin = (math.cos(math.radians(angle)), math.sin(math.radians(angle))) if angle else (1, 0)
        self._terms = x, y, xscale * cos, -xscale * sin, yscale * sin, yscale * cos

    def corners(self, left: float, top: float, right: float, bottom: float) -> tuple[Point, Point, Point, Point]:
        """Where a rectangle's corners go, clockwise from the top left."""
        x, y, xx, xy, yx, yy = self._terms
        return (
            (x + left * xx + top * yx, y + left * xy + top * yy),
            (x + right * xx + top * yx, y + right * xy + top * yy),
            (x + right * xx + bottom * yx, y + right * xy + bottom * yy),
            (x + left * xx + bottom * yx, y + left * xy + bottom * yy),
        )


def upright(left: float, top: float, right: float, bottom: float) -> tuple[Point, Point, Point, Point]:
    """A rectangle's corners, clockwise from the top left."""
    return (left, top), (right, top), (right, bottom), (left, bottom)


def ink(colour: int, alpha: float) -> int:
    """A GML colour and an alpha as one number."""
    return colour & 0xFFFFFF | (255 if alpha >= 1 else round(alpha * 255) if alpha > 0 else 0) << 24


def mix(first: int, second: int, share: float) -> int:
    """The colour that lies a share of the way from one to another."""
    channels = (((first >> shift & 255) * (1 - share) + (second >> shift & 255) * share, shift) for shift in (0, 8, 16))
    return sum(round(level) << shift for level, shift in channels)


def textured(region: Region, corners: Sequence[Point], inks: Sequence[int]) -> bytes:
    """A region pulled over four corners, each with its own tint."""
    _, left, top, right, bottom, _ = region
    left, top, right, bottom = left + _INSET, top + _INSET, right - _INSET, bottom - _INSET
    a, b, c, d = corners
    return _QUAD.pack(
        *a, left, top, inks[0], *b, right, top, inks[1], *c, right, bottom, inks[2], *d, left, bottom, inks[3]
    )


def plain(corners: Sequence[Point], inks: Sequence[int]) -> bytes:
    """Four corners, each with its own colour."""
    a, b, c, d = corners
    w = WHITE_TEXEL
    return _QUAD.pack(*a, w, w, inks[0], *b, w, w, inks[1], *c, w, w, inks[2], *d, w, w, inks[3])


def unpacked(quads: bytes) -> list[tuple[float, ...]]:
    """Quads as numbers, ready to be `moved`."""
    return list(_QUAD.iter_unpack(quads))


def moved(quads: list[tuple[float, ...]], x: float, y: float) -> bytes:
    """Unpacked quads, shifted."""
    data = b""
    for ax, ay, au, av, ai, bx, by, bu, bv, bi, cx, cy, cu, cv, ci, dx, dy, du, dv, di in quads:
        data += _QUAD.pack(
            ax + x, ay + y, au, av, ai, bx + x, by + y, bu, bv, bi,
            cx + x, cy + y, cu, cv, ci, dx + x, dy + y, du, dv, di,
        )  # fmt: skip
    return data


def changed_spans(old: bytearray, new: bytearray) -> Iterator[tuple[int, int]]:
    """Where each run of blocks that differ between two frames starts and ends."""
    starts = range(0, len(new), _BLOCK_BYTES)
    for is_same, run in groupby(starts, lambda at: old.startswith(new[at : at + _BLOCK_BYTES], at)):
        if not is_same:
            blocks = list(run)
            yield blocks[0], min(blocks[-1] + _BLOCK_BYTES, len(new))


def triangle(corners: Sequence[Point], inks: Sequence[int]) -> bytes:
    """Three corners, each with its own colour."""
    return plain((*corners, corners[2]), (*inks, inks[2]))
