"""Rectangles, round shapes and primitives as quads. A position means a whole pixel, so lines join pixel centres."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from itertools import pairwise

from gmlike.engine.drawing.commands import Line, Primitive, PrimitiveType, Rectangle, Rounded, Vertex
from gmlike.exact_maths import cos_and_sin
from gmlike.painting.quads import corners_of, rgba, triangle, untextured


def rectangle(shape: Rectangle) -> bytes:
    """A rectangle, filled or as a line one pixel wide."""
    left, right = min(shape.x1, shape.x2), max(shape.x1, shape.x2) + 1
    top, bottom = min(shape.y1, shape.y2), max(shape.y1, shape.y2) + 1
    tints = [rgba(colour, shape.alpha) for colour in shape.colours]
    outer = corners_of(left, top, right, bottom)
    if not shape.outline or min(right - left, bottom - top) <= 2:
        return untextured(outer, tints)
    inner = corners_of(left + 1, top + 1, right - 1, bottom - 1)
    sides = pairwise((0, 1, 2, 3, 0))
    return b"".join(
        untextured((outer[a], outer[b], inner[b], inner[a]), [tints[n] for n in (a, b, b, a)]) for a, b in sides
    )


@functools.cache
def _quarter_circle(corner: int, sides: int) -> list[tuple[float, float]]:
    return [cos_and_sin((corner + side / sides) * math.pi / 2) for side in range(sides + 1)]


def rounded(shape: Rounded) -> bytes:
    """An ellipse or a rectangle with round corners."""
    x, y = (shape.x1 + shape.x2 + 1) / 2, (shape.y1 + shape.y2 + 1) / 2
    half_width, half_height = abs(shape.x2 - shape.x1) / 2, abs(shape.y2 - shape.y1) / 2
    xradius, yradius = min(abs(shape.xradius), half_width), min(abs(shape.yradius), half_height)
    per_corner = shape.sides // 4

    def perimeter(growth: float) -> list[tuple[float, float]]:
        points = []
        for corner, (across, down) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
            centre_x, centre_y = x + across * (half_width - xradius), y + down * (half_height - yradius)
            for cos, sin in _quarter_circle(corner, per_corner):
                points.append((centre_x + (xradius + growth) * cos, centre_y + (yradius + growth) * sin))
        return [*points, points[0]]

    inner, outer = rgba(shape.inner, shape.alpha), rgba(shape.outer, shape.alpha)
    if shape.outline:
        bands = zip(pairwise(perimeter(0.5)), pairwise(perimeter(-0.5)), strict=True)
        return b"".join(untextured((a, b, d, c), (outer,) * 4) for (a, b), (c, d) in bands)
    return b"".join(triangle(((x, y), a, b), (inner, outer, outer)) for a, b in pairwise(perimeter(0.5)))


def primitive(shape: Primitive) -> bytes:
    """Points, lines or triangles."""
    points = shape.vertices
    match shape.primitive_type:
        case PrimitiveType.POINTLIST:
            return b"".join(untextured(corners_of(x, y, x + 1, y + 1), (rgba(c, a),) * 4) for x, y, c, a, *_ in points)
        case PrimitiveType.LINELIST:
            return b"".join(_line(a, b, shape.width) for a, b in zip(points[::2], points[1::2], strict=False))
        case PrimitiveType.LINESTRIP:
            return b"".join(_line(a, b, shape.width) for a, b in pairwise(points))
    return b"".join(map(_triangle, triangles(shape.primitive_type, points)))


def triangles(kind: PrimitiveType, points: Sequence[Vertex]) -> list[tuple[Vertex, Vertex, Vertex]]:
    """The triangles of a list, a strip or a fan."""
    match kind:
        case PrimitiveType.TRIANGLELIST:
            return list(zip(points[::3], points[1::3], points[2::3], strict=False))
        case PrimitiveType.TRIANGLESTRIP:
            return list(zip(points, points[1:], points[2:], strict=False))
        case PrimitiveType.TRIANGLEFAN:
            return [(points[0], b, c) for b, c in pairwise(points[1:])]
    return []


def _triangle(corners: Sequence[Vertex]) -> bytes:
    return triangle([(corner.x, corner.y) for corner in corners], [rgba(c.colour, c.alpha) for c in corners])


def _line(start: Vertex, end: Vertex, width: float) -> bytes:
    return _band(start.x, start.y, end.x, end.y, width, rgba(start.colour, start.alpha), rgba(end.colour, end.alpha))


def line(shape: Line) -> bytes:
    """One line."""
    x1, y1, x2, y2, width, first, last, alpha = shape
    return _band(x1, y1, x2, y2, width, rgba(first, alpha), rgba(last, alpha))


def _band(x1: float, y1: float, x2: float, y2: float, width: float, first: int, last: int) -> bytes:
    across, down = x2 - x1, y2 - y1
    length = math.sqrt(across * across + down * down)
    dx, dy = (across / length, down / length) if length else (1, 0)
    # Half a pixel longer at each end, to cover the end pixels.
    x1, y1, x2, y2 = x1 + (1 - dx) / 2, y1 + (1 - dy) / 2, x2 + (1 + dx) / 2, y2 + (1 + dy) / 2
    side_x, side_y = -dy * width / 2, dx * width / 2
    corners = [(x1 - side_x, y1 - side_y), (x2 - side_x, y2 - side_y)]
    corners += [(x2 + side_x, y2 + side_y), (x1 + side_x, y1 + side_y)]
    return untextured(corners, (first, last, last, first))
