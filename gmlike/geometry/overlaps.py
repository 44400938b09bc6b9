"""Overlap tests between two axis-aligned boxes, each given as left, top, right and bottom."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from gmlike.geometry.boxes import Box
from gmlike.values import EPSILON

Axis: TypeAlias = Literal["x", "y"]


class Conditions(NamedTuple):
    """The four conditions for two boxes to collide. True when all four hold; `sum` counts them."""

    a_left_within_b_right: bool
    b_left_within_a_right: bool
    a_top_within_b_bottom: bool
    b_top_within_a_bottom: bool

    def __bool__(self) -> bool:
        return all(self)


class Gaps(NamedTuple):
    """The four conditions for two boxes to be apart. True when any one holds."""

    a_left_of_b: bool
    b_left_of_a: bool
    a_above_b: bool
    b_above_a: bool

    def __bool__(self) -> bool:
        return any(self)


def conditions(a: Box, b: Box) -> Conditions:
    """Whether two boxes collide. The comparisons are exact, and touching counts."""
    (a_left, a_top, a_right, a_bottom), (b_left, b_top, b_right, b_bottom) = a, b
    return Conditions(a_left <= b_right, b_left <= a_right, a_top <= b_bottom, b_top <= a_bottom)


def gaps(a: Box, b: Box) -> Gaps:
    """Whether two boxes are apart, and on which sides."""
    (a_left, a_top, a_right, a_bottom), (b_left, b_top, b_right, b_bottom) = a, b
    return Gaps(a_right < b_left, b_right < a_left, a_bottom < b_top, b_bottom < a_top)


class Exit(NamedTuple):
    """A way out of an overlap: `depth` pixels along `axis`, toward its lower end if `sign` is -1."""

    depth: float
    axis: Axis
    sign: int


def exits(a: Box, b: Box) -> tuple[Exit, ...]:
    """How far `a` must go up, down, left and right to be flush with `b`."""
    (a_left, a_top, a_right, a_bottom), (b_left, b_top, b_right, b_bottom) = a, b
    return (
        Exit(a_bottom - b_top, "y", -1),
        Exit(b_bottom - a_top, "y", 1),
        Exit(a_right - b_left, "x", -1),
        Exit(b_right - a_left, "x", 1),
    )


def shortest_exit(a: Box, b: Box) -> Exit | None:
    """The shortest of the `exits`, the earliest among equals; None unless the overlap passes GML's tolerance."""
    ways = exits(a, b)
    return min(ways, key=lambda way: way.depth) if all(way.depth > EPSILON for way in ways) else None
