"""The line that a path's points describe, measured so that a place on it can be named by a fraction."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

from gmlike.assets import PathAsset
from gmlike.geometry.angles import point_distance
from gmlike.values.work import PROCESS, spend

# x, y and speed in percent.
Point: TypeAlias = tuple[float, float, float]

MAX_PRECISION = 8
# A curve is not divided further once its control points are within 4 pixels.
_SHORT_SQUARED = 16.0


def _midway(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2


def _far_apart(a: Point, b: Point) -> bool:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy > _SHORT_SQUARED


def _curve(start: Point, control: Point, end: Point, depth: int) -> Iterator[Point]:
    """Points inside a quadratic Bezier curve, found by halving it. Its two ends are not among them."""
    if depth <= 0:
        return
    x, y, speed = ((a + b + b + c) / 4 for a, b, c in zip(start, control, end, strict=True))
    middle = x, y, speed
    if _far_apart(start, control):
        yield from _curve(start, _midway(start, control), middle, depth - 1)
    yield middle
    if _far_apart(control, end):
        yield from _curve(middle, _midway(control, end), end, depth - 1)


def _smoothed(points: Sequence[Point], closed: bool, precision: int) -> list[Point]:
    """Each corner becomes a curve between the middles of the two sides that meet there."""
    ring = [*points, points[0], points[1 % len(points)]] if closed else points
    inside = [
        point
        for before, corner, after in zip(ring, ring[1:], ring[2:], strict=False)
        for point in _curve(_midway(before, corner), corner, _midway(corner, after), min(precision, MAX_PRECISION))
    ]
    return inside + inside[:1] if closed else [points[0], *inside, points[-1]]


class Track:
    """A path as straight pieces."""

    def __init__(self, path: PathAsset) -> None:
        points: list[Point] = [(float(x), float(y), float(speed)) for x, y, speed in path.points]
        if path.smooth and points:
            points = _smoothed(points, path.closed, path.precision)
        elif path.closed:
            points += points[:1]
        self.points = points or [(0.0, 0.0, 0.0)]
        spend(len(points), PROCESS)
        pieces = (point_distance(a[0], a[1], b[0], b[1]) for a, b in pairwise(points))
        # How far along the track each point lies.
        self.marks = list(accumulate(pieces, initial=0.0))
        self.length = self.marks[-1]

    def at(self, position: float) -> Point:
        """The place and speed at a fraction of the length. Beyond either end it is that end."""
        if self.length == 0 or position <= 0:
            return self.points[0]
        if position >= 1:
            return self.points[-1]
        marks, distance = self.marks, self.length * position
        after = bisect_right(marks, distance, 1, len(marks) - 1)
        gone, span = distance - marks[after - 1], marks[after] - marks[after - 1]
        a, b = self.points[after - 1], self.points[after]
        if span == 0:
            return a
        return (
            a[0] + gone * (b[0] - a[0]) / span,
            a[1] + gone * (b[1] - a[1]) / span,
            a[2] + gone * (b[2] - a[2]) / span,
        )
