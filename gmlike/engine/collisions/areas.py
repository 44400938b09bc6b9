"""Queries with a point, line, rectangle, circle or ellipse.

`prec` tests precise masks and not only their boxes, and `notme` leaves out the caller.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from gmlike.engine.collisions.search import append_shape_hits, first_hit
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import T
from gmlike.geometry.shapes import Ellipse, Line, Point, Rectangle
from gmlike.values import Handle, Value
from gmlike.values.aliases import AsBool, Noone

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.targets import Target


@overload
def collision_point(self: Scope, x: float, y: float, obj: type[T], prec: AsBool, notme: AsBool) -> T | Noone: ...
@overload
def collision_point(self: Scope, x: float, y: float, obj: T, prec: AsBool, notme: AsBool) -> T | Noone: ...
@overload
def collision_point(self: Scope, x: float, y: float, obj: Target, prec: AsBool, notme: AsBool) -> Value: ...
def collision_point(
    self: Scope, x: float, y: float, obj: Target, prec: AsBool, notme: AsBool
) -> Instance | Handle | int:
    """The oldest instance, or the tile map, at a point; else `noone`."""
    return first_hit(self, Point, (x, y), obj, prec, notme)


def collision_point_list(
    self: Scope, x: float, y: float, obj: Target, prec: AsBool, notme: AsBool, list: Value, ordered: AsBool
) -> int:
    """Add all that are at a point to a list, nearest to the point first if `ordered`."""
    return append_shape_hits(self, Point(x, y), obj, prec, notme, list, ordered, x, y)


@overload
def collision_line(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: type[T], prec: AsBool, notme: AsBool
) -> T | Noone: ...
@overload
def collision_line(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: T, prec: AsBool, notme: AsBool
) -> T | Noone: ...
@overload
def collision_line(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: Target, prec: AsBool, notme: AsBool
) -> Value: ...
def collision_line(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: Target, prec: AsBool, notme: AsBool
) -> Instance | Handle | int:
    """The oldest instance, or the tile map, on a line; else `noone`."""
    return first_hit(self, Line, (x1, y1, x2, y2), obj, prec, notme)


def collision_line_list(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: Target, prec: AsBool, notme: AsBool,
    list: Value, ordered: AsBool,
) -> int:  # fmt: skip
    """Add all that are on a line to a list, nearest to its start first if `ordered`."""
    return append_shape_hits(self, Line(x1, y1, x2, y2), obj, prec, notme, list, ordered, x1, y1)


@overload
def collision_rectangle(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: type[T], prec: AsBool, notme: AsBool
) -> T | Noone: ...
@overload
def collision_rectangle(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: T, prec: AsBool, notme: AsBool
) -> T | Noone: ...
@overload
def collision_rectangle(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: Target, prec: AsBool, notme: AsBool
) -> Value: ...
def collision_rectangle(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: Target, prec: AsBool, notme: AsBool
) -> Instance | Handle | int:
    """The oldest instance, or the tile map, in a rectangle; else `noone`."""
    return first_hit(self, Rectangle, (x1, y1, x2, y2), obj, prec, notme)


def collision_rectangle_list(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: Target, prec: AsBool, notme: AsBool,
    list: Value, ordered: AsBool,
) -> int:  # fmt: skip
    """Add all that are in a rectangle to a list, nearest to its centre first if `ordered`."""
    shape = Rectangle(x1, y1, x2, y2)
    return append_shape_hits(self, shape, obj, prec, notme, list, ordered, (x1 + x2) / 2, (y1 + y2) / 2)


@overload
def collision_ellipse(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: type[T], prec: AsBool, notme: AsBool
) -> T | Noone: ...
@overload
def collision_ellipse(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: T, prec: AsBool, notme: AsBool
) -> T | Noone: ...
@overload
def collision_ellipse(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: Target, prec: AsBool, notme: AsBool
) -> Value: ...
def collision_ellipse(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: Target, prec: AsBool, notme: AsBool
) -> Instance | Handle | int:
    """The oldest instance, or the tile map, in the ellipse that fills a rectangle; else `noone`."""
    return first_hit(self, Ellipse, (x1, y1, x2, y2), obj, prec, notme)


def collision_ellipse_list(
    self: Scope, x1: float, y1: float, x2: float, y2: float, obj: Target, prec: AsBool, notme: AsBool,
    list: Value, ordered: AsBool,
) -> int:  # fmt: skip
    """Add all that are in the ellipse that fills a rectangle to a list, nearest to its centre first if `ordered`."""
    shape = Ellipse(x1, y1, x2, y2)
    return append_shape_hits(self, shape, obj, prec, notme, list, ordered, (x1 + x2) / 2, (y1 + y2) / 2)


@overload
def collision_circle(
    self: Scope, x1: float, y1: float, rad: float, obj: type[T], prec: AsBool, notme: AsBool
) -> T | Noone: ...
@overload
def collision_circle(
    self: Scope, x1: float, y1: float, rad: float, obj: T, prec: AsBool, notme: AsBool
) -> T | Noone: ...
@overload
def collision_circle(
    self: Scope, x1: float, y1: float, rad: float, obj: Target, prec: AsBool, notme: AsBool
) -> Value: ...
def collision_circle(
    self: Scope, x1: float, y1: float, rad: float, obj: Target, prec: AsBool, notme: AsBool
) -> Instance | Handle | int:
    """The oldest instance, or the tile map, in a circle; else `noone`."""
    return collision_ellipse(self, x1 - rad, y1 - rad, x1 + rad, y1 + rad, obj, prec, notme)


def collision_circle_list(
    self: Scope,
    x1: float,
    y1: float,
    rad: float,
    obj: Target,
    prec: AsBool,
    notme: AsBool,
    list: Value,
    ordered: AsBool,
) -> int:
    """Add all that are in a circle to a list, nearest to its centre first if `ordered`."""
    return collision_ellipse_list(self, x1 - rad, y1 - rad, x1 + rad, y1 + rad, obj, prec, notme, list, ordered)
