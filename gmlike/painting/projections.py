"""Mapping positions and areas through a projection."""

from __future__ import annotations

import math

from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import Projection
from gmlike.exact_maths import cos_and_sin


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
    left, top = max(port.x, limit.x), max(port.y, limit.y)
    width = min(port.x + port.width, limit.x + limit.width) - left
    height = min(port.y + port.height, limit.y + limit.height) - top
    if not (width > 0 and height > 0):
        return None
    # Rounding alone must not move a picture that fits.
    if math.isclose(width, port.width) and math.isclose(height, port.height):
        return projection
    x, y = projection.from_window(left + width / 2, top + height / 2)
    across, down = width * area.width / port.width, height * area.height / port.height
    return Projection(Area(x - across / 2, y - down / 2, across, down), Area(left, top, width, height), angle)


def map_area(area: Area, source: Area, target: Area) -> Area:
    """Map an area from the coordinates of `source` to those of `target`."""
    across, down = target.width / source.width, target.height / source.height
    x, y = target.x + (area.x - source.x) * across, target.y + (area.y - source.y) * down
    return Area(x, y, area.width * across, area.height * down)
