"""Precise collision masks: which of a sprite's pixels are solid."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

# Left, top, right and bottom pixel, all inclusive.
Bounds: TypeAlias = tuple[int, int, int, int]


class Mask:
    """The solid pixels within a sprite's bounds."""

    def __init__(self, bounds: Bounds, rows: Sequence[bytes]) -> None:
        """`rows` fill the bounds, with a byte of 0 or 1 for each pixel."""
        self.bounds = bounds
        self.left, self.top = bounds[:2]
        self.width, self.height = max(bounds[2] - bounds[0] + 1, 0), len(rows)
        self._pixels = b"".join(rows)
        # A blank last row and column let the index -1 mean any pixel outside.
        self.columns = [self._pixels[u :: self.width] + b"\0" for u in range(self.width)]
        self.columns.append(bytes(self.height + 1))

    def solid(self, u: float, v: float) -> bool:
        """Whether the pixel that holds this point of the sprite is solid."""
        u, v = u // 1 - self.left, v // 1 - self.top
        return 0 <= u < self.width and 0 <= v < self.height and self.columns[int(u)][int(v)] == 1

    def any_solid(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether any pixel in a rectangle of the sprite is solid. Its right and bottom edges are exclusive."""
        left, right = max(left - self.left, 0), min(right - self.left, self.width)
        top, bottom = max(top - self.top, 0), min(bottom - self.top, self.height)
        if left >= right or top >= bottom:
            return False
        # Most overlaps are thin, so search along the longer side.
        if right - left < bottom - top:
            return any(1 in column[top:bottom] for column in self.columns[left:right])
        starts = range(top * self.width, bottom * self.width, self.width)
        return any(1 in self._pixels[start + left : start + right] for start in starts)

    @functools.cached_property
    def stretches(self) -> tuple[list[float], list[float]]:
        """By column, the sprite's `v` where its first solid pixel starts and its last ends. inf and -inf if blank."""
        starts = [float(self.top + column.find(1)) if 1 in column else math.inf for column in self.columns]
        return starts, [self.top + column.rfind(1) + 1.0 if 1 in column else -math.inf for column in self.columns]

    @functools.cached_property
    def stride(self) -> int:
        """The bytes in a row when eight pixels are packed in each."""
        return (self.width + 7) // 8

    def packed(self, index: float) -> bytes:
        """The pixels in one byte of that packing; none for an index that is fractional or out of range.

        The HTML5 runtime keeps masks packed, and two of its queries work out the index wrongly.
        """
        if not 0 <= index < self.stride * self.height or index % 1:
            return b""
        row, place = divmod(int(index), self.stride)
        start = row * self.width
        return self._pixels[start + place * 8 : start + min(place * 8 + 8, self.width)]


def cropped_mask(bounds: Bounds, image: Sequence[bytes]) -> Mask:
    """The part of a full-size image, a byte a pixel, within the bounds. Whatever lies beyond the image is blank."""
    left, top, right, bottom = bounds
    width = max(right - left + 1, 0)
    margin = bytes(max(-left, 0))
    rows = (margin + image[v][max(left, 0) :] if 0 <= v < len(image) else b"" for v in range(top, bottom + 1))
    return Mask(bounds, [row[:width].ljust(width, b"\0") for row in rows])


def ellipse_mask(bounds: Bounds, part: Bounds) -> Mask:
    """A part of the ellipse that fills the bounds."""
    return _symmetric_mask(bounds, part, lambda offset: offset * offset)


def diamond_mask(bounds: Bounds, part: Bounds) -> Mask:
    """A part of the diamond that fills the bounds."""
    return _symmetric_mask(bounds, part, abs)


def _symmetric_mask(bounds: Bounds, part: Bounds, weigh: Callable[[float], float]) -> Mask:
    def weights(axis: int) -> list[float]:
        first, last = bounds[axis], bounds[axis + 2]
        middle, radius = (first + last) / 2, (last - first + 1) / 2
        return [weigh((pixel - middle) / radius) for pixel in range(part[axis], part[axis + 2] + 1)]

    across, down = weights(0), weights(1)
    return Mask(part, [bytes([u + v < 1 for u in across]) for v in down])
