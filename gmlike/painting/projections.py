"""Mapping positions and areas through a projection."""

from __future__ import annotations

import math

from gmlike.engine.drawing.render_state import Matrix
from gmlike.engine.host.display import Area, overlap
from gmlike.engine.scenery.cameras import Projection
from gmlike.exact_maths import cos_and_sin
from gmlike.painting.quads import Edges, corners_of


def to_port(projection: Projection, x: float, y: float) -> tuple[float, float]:
    """Project a room position into the port."""
    area, port, angle = projection
    right, below = x - area.x - area.width / 2, y - area.y - area.height / 2
    if angle:
        cos, sin = cos_and_sin(math.radians(angle))
        right, below = right * cos + below * sin, below * cos - right * sin
    return port.x + port.width * (0.5 + right / area.width), port.y + port.height * (0.5 + below / area.height)


def crop(projection: Projection, limit: Area) -> Projection | None:
    """The part of a projection whose port lies within `limit`, if any does."""
    area, port, angle = projection
    left, top, width, height = overlap(port, limit)
    if not (width > 0 and height > 0):
        return None
    # Rounding alone must not move a picture that fits.
    if math.isclose(width, port.width) and math.isclose(height, port.height):
        return projection
    x, y = projection.from_window(left + width / 2, top + height / 2)
    across, down = width * area.width / port.width, height * area.height / port.height
    return Projection(Area(x - across / 2, y - down / 2, across, down), Area(left, top, width, height), angle)


def transformed(matrix: Matrix, x: float, y: float) -> tuple[float, float]:
    """Where a world matrix puts a position, seen from the front."""
    return matrix[0] * x + matrix[4] * y + matrix[12], matrix[1] * x + matrix[5] * y + matrix[13]


def before_transform(matrix: Matrix, edges: Edges) -> Edges:
    """The box around all that a world matrix puts within some edges."""
    if not (determinant := matrix[0] * matrix[5] - matrix[1] * matrix[4]):
        return edges
    corners = [(x - matrix[12], y - matrix[13]) for x, y in corners_of(*edges)]
    xs = [(x * matrix[5] - y * matrix[4]) / determinant for x, y in corners]
    ys = [(y * matrix[0] - x * matrix[1]) / determinant for x, y in corners]
    return min(xs), min(ys), max(xs), max(ys)


def pixel_edges(port: Area, width: int, height: int) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of the whole pixels that a port covers in a picture of this size."""
    left, right = (round(min(max(x, 0), width)) for x in (port.x, port.x + port.width))
    top, bottom = (round(min(max(y, 0), height)) for y in (port.y, port.y + port.height))
    return left, top, right, bottom
