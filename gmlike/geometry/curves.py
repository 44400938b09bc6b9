"""Animation curves, flattened to polylines. A point is a position and a value."""

from __future__ import annotations

import bisect
import itertools
import math
from collections.abc import Sequence

from gmlike import exact_maths
from gmlike.assets.curves import CurvePoint

Point = tuple[float, float]
# Replaces a distance of 0 between points. That happens at each end, where the end point is repeated.
_MIN_DISTANCE = 0.01


def _interpolate(a: Point, b: Point, start: float, end: float, time: float) -> Point:
    """Linear interpolation at `time`, from `a` at `start` to `b` at `end`."""
    before, after = (end - time) / (end - start), (time - start) / (end - start)
    return before * a[0] + after * b[0], before * a[1] + after * b[1]


def _spline_at(points: Sequence[Point], knots: Sequence[float], time: float) -> Point:
    """Barry and Goldman's pyramid for a Catmull-Rom span."""
    three = [_interpolate(points[i], points[i + 1], knots[i], knots[i + 1], time) for i in range(3)]
    two = [_interpolate(three[i], three[i + 1], knots[i], knots[i + 2], time) for i in range(2)]
    return _interpolate(two[0], two[1], knots[1], knots[2], time)


def smooth(points: Sequence[CurvePoint], pieces: int) -> list[Point]:
    """A centripetal Catmull-Rom spline, computed on values scaled to a range of at most 1. Positions never decrease."""
    lowest = min(point.value for point in points)
    scale = max(max(point.value for point in points) - lowest, 1)
    scaled_points = [(point.position, (point.value - lowest) / scale) for point in (points[0], *points, points[-1])]
    polyline = []
    for first in range(len(points) - 1):
        span = scaled_points[first : first + 4]
        gaps = (
            math.sqrt(exact_maths.hypot(a[0] - b[0], a[1] - b[1]) or _MIN_DISTANCE) for a, b in itertools.pairwise(span)
        )
        knots, reached = [0.0, *itertools.accumulate(gaps)], span[1][0]
        for piece in range(pieces):
            position, value = _spline_at(span, knots, knots[1] + (knots[2] - knots[1]) * piece / pieces)
            reached = min(max(position, reached), span[2][0])
            polyline.append((reached, value * scale + lowest))
    return [*polyline, (points[-1].position, points[-1].value)]


def bezier(points: Sequence[CurvePoint], pieces: int) -> list[Point]:
    """Cubic Bezier spans through the points' handles."""
    polyline = []
    for a, b in itertools.pairwise(points):
        leaving, arriving = (a[0] + a.after[0], a[1] + a.after[1]), (b[0] + b.before[0], b[1] + b.before[1])
        for piece in range(pieces):
            level = [(a.position, a.value), leaving, arriving, (b.position, b.value)]
            while len(level) > 1:
                level = [_interpolate(p, q, 0, pieces, piece) for p, q in itertools.pairwise(level)]
            polyline += level
    return [*polyline, (points[-1].position, points[-1].value)]


def value_at(polyline: Sequence[Point], position: float) -> float:
    """The value at a position along a polyline of two points or more. Past either end it extrapolates."""
    index = bisect.bisect_right(polyline, position, 1, len(polyline) - 1, key=lambda point: point[0])
    (start, low), (end, high) = polyline[index - 1], polyline[index]
    return float(low if start == end else low + (high - low) * ((position - start) / (end - start)))
