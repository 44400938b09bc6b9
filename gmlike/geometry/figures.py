"""Tests between points, rectangles, circles and triangles, with no masks, pixels or tolerance."""

from __future__ import annotations

from collections.abc import Sequence

from gmlike.geometry.boxes import Box, box_from_corners
from gmlike.geometry.polygons import Point, separated

# How much of a rectangle lies in another figure.
OUTSIDE, INSIDE, OVERLAPPING = 0, 1, 2


def _corners(box: Box) -> list[Point]:
    return [(x, y) for x in (box[0], box[2]) for y in (box[1], box[3])]


def in_circle(point: Point, centre: Point, radius: float) -> bool:
    """Whether a point is in a circle or on it."""
    across, down = point[0] - centre[0], point[1] - centre[1]
    return across * across + down * down <= radius * radius


def in_triangle(point: Point, triangle: Sequence[Point]) -> bool:
    """Whether a point is in a triangle, by barycentric coordinates. The side facing the first corner is outside."""
    x, y = triangle[0]
    second, third, offset = ((px - x, py - y) for px, py in (triangle[1], triangle[2], point))

    def dot(a: Point, b: Point) -> float:
        return a[0] * b[0] + a[1] * b[1]

    skew = dot(third, second)
    if not (determinant := dot(third, third) * dot(second, second) - skew * skew):
        return False
    toward_third = (dot(second, second) * dot(third, offset) - skew * dot(second, offset)) * (1 / determinant)
    toward_second = (dot(third, third) * dot(second, offset) - skew * dot(third, offset)) * (1 / determinant)
    return toward_third >= 0 and toward_second >= 0 and toward_third + toward_second < 1


def box_in_box(source: Box, destination: Box) -> int:
    """How much of one rectangle lies in another. Edges count, and corners may come in any order."""
    (left, top, right, bottom), (x1, y1, x2, y2) = source, destination
    if right < left or bottom < top or x2 < x1 or y2 < y1:
        return box_in_box(box_from_corners(*source), box_from_corners(*destination))
    if x1 <= left and right <= x2 and y1 <= top and bottom <= y2:
        return INSIDE
    return OVERLAPPING if left <= x2 and x1 <= right and top <= y2 and y1 <= bottom else OUTSIDE


def box_in_circle(box: Box, centre: Point, radius: float) -> int:
    """How much of a rectangle lies in a circle."""
    closest = min(max(centre[0], box[0]), box[2]), min(max(centre[1], box[1]), box[3])
    if not in_circle(closest, centre, radius):
        return OUTSIDE
    return INSIDE if all(in_circle(corner, centre, radius) for corner in _corners(box)) else OVERLAPPING


def box_in_triangle(box: Box, triangle: Sequence[Point]) -> int:
    """How much of a rectangle lies in a triangle."""
    corners = _corners(box)
    within = [in_triangle(corner, triangle) for corner in corners]
    if any(within):
        return INSIDE if all(within) else OVERLAPPING
    sides = zip(triangle, [*triangle[1:], triangle[0]], strict=True)
    axes = [(0.0, 1.0), (1.0, 0.0), *((y1 - y2, x2 - x1) for (x1, y1), (x2, y2) in sides)]
    return OUTSIDE if separated(corners, triangle, axes) else OVERLAPPING
