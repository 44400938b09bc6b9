"""The bits of tile data, and collision tests against a single tile."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from gmlike.geometry.bodies import Body
from gmlike.geometry.boxes import Box, intersection
from gmlike.geometry.masks import Mask
from gmlike.geometry.precise import centre_reader, is_rotated
from gmlike.geometry.sampling import EllipseReader, both_solid, everywhere, next_float_up, pixel_centres, steps

INDEX_BITS = 0x7FFFF
MIRROR_BIT = 1 << 28
FLIP_BIT = 1 << 29
ROTATE_BIT = 1 << 30

# Rounds an overlap's left and top edges. Being under a half, it lets a pixel centre on those edges count.
_NEARLY_HALF = 0.49999


class Tile(NamedTuple):
    """A tile in the room. With no mask it is solid all over."""

    box: Box
    data: int
    mask: Mask | None = None
    # Its top left corner in the tile set's sprite.
    u: float = 0
    v: float = 0

    def _in_source(self, x: float, y: float) -> tuple[float, float]:
        """Where a room position falls in the tile's source image, before it was mirrored, flipped and rotated."""
        left, top, right, bottom = self.box
        width, height = right - left, bottom - top
        u, v = x - left, y - top
        if self.data & ROTATE_BIT:
            u, v = v * (width / height), height - u * (height / width)
        return width - u if self.data & MIRROR_BIT else u, height - v if self.data & FLIP_BIT else v

    def solid(self, x: float, y: float) -> bool:
        """Whether the tile is solid at a room position."""
        left, top, right, bottom = self.box
        if self.mask is None:
            return left <= x < right and top <= y < bottom
        u, v = self._in_source(x, y)
        return 0 <= u < right - left and 0 <= v < bottom - top and self.mask.solid(self.u + u, self.v + v)

    def read(self, xs: Sequence[float], ys: Sequence[float]) -> Iterator[Sequence[int]]:
        """The tile's reader."""
        if self.mask is None:
            yield from everywhere(xs, ys)
        else:
            yield from ([self.solid(x, y) for y in ys] for x in xs)


def tile_meets_body(tile: Tile, body: Body) -> bool:
    """Whether an instance meets a tile that its box reaches. The collision mode makes no difference."""
    if tile.mask is None and body.mask is None:
        left, top, right, bottom = intersection(tile.box, body.box)
        return (left + _NEARLY_HALF) // 1 != (right + 0.5) // 1 and (top + _NEARLY_HALF) // 1 != (bottom + 0.5) // 1
    if not (body.xscale and body.yscale):
        return False
    reader = centre_reader(body, body.x, body.y, all_upright=not is_rotated(body))
    return both_solid(pixel_centres(tile.box, body.box), reader.read, tile.read)


def tile_contains_point(tile: Tile, x: float, y: float) -> bool:
    """Whether a tile is solid at a point within it. It is sampled half a pixel further on, inside the tile."""
    return tile.mask is None or tile.solid(min(x + 0.5, tile.box[2] - 0.25), min(y + 0.5, tile.box[3] - 0.25))


def _whole_pixels(tile: Tile, area: Box) -> Box:
    left, top, right, bottom = intersection(tile.box, area)
    return left // 1, top // 1, right // 1, bottom // 1


def tile_meets_rectangle(tile: Tile, area: Box) -> bool:
    """Whether a tile is solid anywhere in an area that reaches it."""
    return tile.mask is None or both_solid(_whole_pixels(tile, area), tile.read, everywhere)


def tile_meets_ellipse(tile: Tile, area: Box) -> bool:
    """Whether a tile meets the ellipse that fills an area. One with no width or height is taken as a rectangle."""
    if area[0] == area[2] or area[1] == area[3]:
        return tile_meets_rectangle(tile, area)
    left, top, right, bottom = _whole_pixels(tile, area)
    lattice = left, top, next_float_up(right), next_float_up(bottom)
    return both_solid(lattice, tile.read, EllipseReader(area, divides=True).read)


def tile_meets_line(tile: Tile, ends: Box) -> bool:
    """Whether a tile is solid at some whole step along a line."""
    x1, y1, x2, y2 = ends
    if x1 == x2 and y1 == y2:
        return tile.solid(x1, y1)
    left, top, right, bottom = tile.box
    if abs(x2 - x1) >= abs(y2 - y1):
        # For a plain tile GameMaker tests the main coordinate only where the walk starts.
        walk = _walk((x1, y1), (x2, y2), left, right)
        return any(tile.solid(walk[0][0] if tile.mask is None else x, y) for x, y in walk)
    walk = _walk((y1, x1), (y2, x2), top, bottom)
    return any(tile.solid(x, walk[0][0] if tile.mask is None else y) for y, x in walk)


def _walk(start: tuple[float, float], end: tuple[float, float], low: float, high: float) -> list[tuple[float, float]]:
    """The points of a line at whole values of the first coordinate, from `low` to `high` inclusive."""
    (along1, across1), (along2, across2) = sorted([start, end])
    first = max(low, along1) // 1
    across = across1 + (first - along1) / (along2 - along1) * (across2 - across1)
    slope = (across2 - across1) / (along2 - along1)
    return list(zip(steps(first, next_float_up(min(high, along2) // 1)), count(across, slope), strict=False))
