"""Separating-axis tests, for rotated rectangles and triangles. Shapes that only touch do not collide."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

from gmlike.geometry.bodies import Body
from gmlike.geometry.boxes import Box, cosine_and_sine

Point: TypeAlias = tuple[float, float]


def corners(body: Body) -> list[Point]:
    """The corners of a body's rotated rectangle, in order. GameMaker puts them half a pixel up and to the left."""
    cosine, sine = cosine_and_sine(-body.angle)
    x1, y1, x2, y2 = body.outline.scaled(body.xscale, body.yscale)
    x, y = body.x - 0.5, body.y - 0.5
    around = ((x1, y1), (x2, y1), (x2, y2), (x1, y2))
    return [(x + cosine * u - sine * v, y + cosine * v + sine * u) for u, v in around]


def _normals(points: Sequence[Point]) -> list[Point]:
    """The unit normals of the first two sides, which are all that a rectangle has. A side of no length has none."""
    sides = [(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise(points[:3])]
    return [(-dy / length, dx / length) for dx, dy in sides if (length := math.sqrt(dx * dx + dy * dy))]


def separated(a: Sequence[Point], b: Sequence[Point], axes: Iterable[Point], radius: float = 0) -> bool:
    """Whether one of the axes shows a gap between two convex shapes, the second grown by `radius`."""
    for across, down in axes:
        first = [x * across + y * down for x, y in a]
        second = [x * across + y * down for x, y in b]
        if max(first) <= min(second) - radius or max(second) + radius <= min(first):
            return True
    return False


def meets_points(body: Body, points: Sequence[Point]) -> bool:
    """Whether a body's rotated rectangle meets a point, a line or another rectangle."""
    own = corners(body)
    return not separated(own, points, _normals(own) + _normals(points))


def meets_ellipse(body: Body, area: Box) -> bool:
    """Whether a body's rotated rectangle meets the ellipse in an area. As in GameMaker, corners are not tested."""
    left, top, right, bottom = area
    squeeze = (bottom - top) / (right - left)
    own = [(x * squeeze, y) for x, y in corners(body)]
    centre = (left + right) / 2 * squeeze, (top + bottom) / 2
    return not separated(own, [centre], _normals(own), (bottom - top) / 2)
