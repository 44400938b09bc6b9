"""A path flattened to a polyline and measured, so that a place on it can be given as a fraction of its length.

GameMaker's rule for a smooth path: each corner is rounded off by a quadratic Bezier arc, which runs from the midpoint
of the side before the corner to the midpoint of the side after it. The arcs are then cut in half, `precision` times
over, and the polyline goes through the cuts. A half is not cut again if its side of the arc, from that end to the
corner, was at most 4 pixels long. The arcs' own ends are not on the polyline, but an open path keeps its two ends.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from gmlike.assets import PathAsset
from gmlike.geometry.angles import point_distance
from gmlike.values.work import PROCESS, spend

# x, y and speed in percent.
Point: TypeAlias = tuple[float, float, float]

MAX_PRECISION = 8
_SHORT_SIDE = 4.0


def _midpoint(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2


class _Arc(NamedTuple):
    start: Point
    corner: Point
    end: Point

    def cut(self) -> list[_Arc | Point]:
        """The arc's middle point, between those of its halves that are long enough to be cut again."""
        start, corner, end = self
        x, y, speed = ((a + b + b + c) / 4 for a, b, c in zip(start, corner, end, strict=True))
        middle = x, y, speed
        first = [_Arc(start, _midpoint(start, corner), middle)] if self._is_long(start) else []
        second = [_Arc(middle, _midpoint(corner, end), end)] if self._is_long(end) else []
        return [*first, middle, *second]

    def _is_long(self, end: Point) -> bool:
        dx, dy = end[0] - self.corner[0], end[1] - self.corner[1]
        return dx * dx + dy * dy > _SHORT_SIDE * _SHORT_SIDE


def _smoothed(points: Sequence[Point], closed: bool, precision: int) -> list[Point]:
    # A closed path goes two points further round, so that every point is a corner.
    outline = [*points, *points, *points][: len(points) + 2] if closed else points
    midpoints = [_midpoint(a, b) for a, b in pairwise(outline)]
    parts: list[_Arc | Point] = [*map(_Arc, midpoints, outline[1:], midpoints[1:])]
    for _ in range(min(precision, MAX_PRECISION)):
        parts = [piece for part in parts for piece in (part.cut() if isinstance(part, _Arc) else [part])]
    cuts = [part for part in parts if not isinstance(part, _Arc)]
    return cuts + cuts[:1] if closed else [points[0], *cuts, points[-1]]


class Track:
    """A path as a polyline."""

    def __init__(self, path: PathAsset) -> None:
        points: list[Point] = [(float(x), float(y), float(speed)) for x, y, speed in path.points]
        if path.smooth and points:
            points = _smoothed(points, path.closed, path.precision)
        elif path.closed:
            points += points[:1]
        self.points = points or [(0.0, 0.0, 0.0)]
        spend(len(points), PROCESS)
        pieces = (point_distance(a[0], a[1], b[0], b[1]) for a, b in pairwise(points))
        # The distance along the polyline to each point.
        self.distances = list(accumulate(pieces, initial=0.0))
        self.length = self.distances[-1]

    def at(self, position: float) -> Point:
        """The position and speed at a fraction of the length, which is clamped to 0..1."""
        if self.length == 0 or position <= 0:
            return self.points[0]
        if position >= 1:
            return self.points[-1]
        distances, distance = self.distances, self.length * position
        after = bisect_right(distances, distance, 1, len(distances) - 1)
        offset, span = distance - distances[after - 1], distances[after] - distances[after - 1]
        a, b = self.points[after - 1], self.points[after]
        if span == 0:
            return a
        return (
            a[0] + offset * (b[0] - a[0]) / span,
            a[1] + offset * (b[1] - a[1]) / span,
            a[2] + offset * (b[2] - a[2]) / span,
        )
