"""The collision rules: `bodies_meet` for two instances, and a class for each shape that a game can query with."""

from __future__ import annotations

from typing import Protocol

from gmlike.geometry import polygons, precise, tiles
from gmlike.geometry.bodies import Body
from gmlike.geometry.boxes import (
    POINT_MARGIN,
    Box,
    CollisionOptions,
    box_from_corners,
    nearest,
    overlaps_area,
    share_pixel_centre,
)
from gmlike.geometry.sampling import EllipseReader
from gmlike.geometry.tiles import Tile


def bodies_meet(first: Body, second: Body, options: CollisionOptions) -> bool:
    """Whether two bodies collide, given that their boxes overlap and that they are not both plain rectangles."""
    if (first.outline.rotates or second.outline.rotates) and not polygons.meets_points(first, polygons.corners(second)):
        return False
    return precise.share_solid_pixel(first, second, options)


class Shape(Protocol):
    """A point, rectangle, ellipse or line. A query that is not `exact` passes bodies and tiles without their masks."""

    # The coordinates that it was made from, and its bounding box.
    given: Box
    area: Box

    def meets_body(self, body: Body, options: CollisionOptions, exact: bool) -> bool:
        """Whether it hits an instance."""

    def meets_tile(self, tile: Tile) -> bool:
        """Whether it hits a tile that its area reaches."""


def _has_pixels(body: Body) -> bool:
    return body.xscale != 0 and body.yscale != 0


class Point:
    """A point."""

    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.given = self.area = x, y, x, y

    def meets_body(self, body: Body, options: CollisionOptions, exact: bool) -> bool:
        if not overlaps_area(self.area, body.box, 1 if options.legacy else -POINT_MARGIN):
            return False
        if body.outline.rotates:
            return polygons.meets_points(body, [(self.x, self.y)])
        return body.mask is None or (_has_pixels(body) and precise.contains_point(body, body.mask, self.x, self.y))

    def meets_tile(self, tile: Tile) -> bool:
        return tiles.tile_contains_point(tile, self.x, self.y)


class Rectangle:
    """An axis-aligned rectangle between any two opposite corners."""

    def __init__(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.given: Box = x1, y1, x2, y2
        self.area = box_from_corners(x1, y1, x2, y2)

    def meets_body(self, body: Body, options: CollisionOptions, exact: bool) -> bool:
        if not overlaps_area(self.area, body.box, 1 if options.legacy else 0):
            return False
        if body.outline.rotates:
            x1, y1, x2, y2 = self.given
            if not polygons.meets_points(body, ((x1, y1), (x2, y1), (x1, y2), (x2, y2))):
                return False
        if body.outline.plain or not exact:
            return options.legacy or share_pixel_centre(self.area, body.box)
        return body.mask is None or (_has_pixels(body) and precise.meets_rectangle(body, self.area, options))

    def meets_tile(self, tile: Tile) -> bool:
        return tiles.tile_meets_rectangle(tile, self.area)


class Ellipse:
    """The ellipse that fills an axis-aligned rectangle."""

    def __init__(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.given, self.area = (x1, y1, x2, y2), box_from_corners(x1, y1, x2, y2)
        self.rounded = nearest(x1), nearest(y1), nearest(x2), nearest(y2)

    def meets_body(self, body: Body, options: CollisionOptions, exact: bool) -> bool:
        limits = self.rounded if options.legacy or options.circles_are_rounded else self.area
        area = box_from_corners(*limits)
        if not overlaps_area(area, body.box, 0):
            return False
        if area[0] == area[2] or area[1] == area[3]:
            return Rectangle(*limits).meets_body(body, options, exact)
        if _misses_corner(area, body.box):
            return False
        if body.outline.rotates:
            return polygons.meets_ellipse(body, area)
        return body.mask is None or (_has_pixels(body) and precise.meets_ellipse(body, body.mask, area, options))

    def meets_tile(self, tile: Tile) -> bool:
        return tiles.tile_meets_ellipse(tile, self.area)


def _misses_corner(area: Box, box: Box) -> bool:
    """Whether a box lies diagonally from an ellipse's centre with its nearest corner outside."""
    left, top, right, bottom = box
    x, y = (area[0] + area[2]) / 2, (area[1] + area[3]) / 2
    if left <= x <= right or top <= y <= bottom:
        return False
    corner_x, corner_y = right if right <= x else left, bottom if bottom <= y else top
    (strip,) = EllipseReader(area, divides=True).read([corner_x], [corner_y])
    return not strip[0]


class Line:
    """A straight line between two points."""

    def __init__(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.given = x1, y1, x2, y2
        self.ends = (x2, y2, x1, y1) if x2 < x1 else self.given
        self.area = self.given if x1 <= x2 and y1 <= y2 else box_from_corners(x1, y1, x2, y2)

    def meets_body(self, body: Body, options: CollisionOptions, exact: bool) -> bool:
        # The HTML5 runtime keeps legacy mode's extra pixel in modern mode too.
        beyond = 0 if options.native and not options.legacy else 1
        if not overlaps_area(self.area, body.box, beyond):
            return False
        left, top, right, bottom = body.box
        x1, y1, x2, y2 = ends = self._clipped(left, right + beyond)
        if not (max(y1, y2) >= top and min(y1, y2) < bottom + beyond):
            return False
        if body.outline.rotates:
            return polygons.meets_points(body, [(x1, y1), (x2, y2)])
        return body.mask is None or (_has_pixels(body) and precise.meets_line(body, body.mask, ends, options))

    def _clipped(self, left: float, right: float) -> Box:
        """The line's ends after clipping it to x between `left` and `right`."""
        x1, y1, x2, y2 = self.ends
        if x1 < left:
            x1, y1 = left, y1 + (left - x1) * (y2 - y1) / (x2 - x1)
        if x2 > right and x2 != x1:
            x2, y2 = right, y2 + (right - x2) * (y2 - y1) / (x2 - x1)
        return x1, y1, x2, y2

    def meets_tile(self, tile: Tile) -> bool:
        return tiles.tile_meets_line(tile, self.ends)
