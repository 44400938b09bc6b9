"""Axis-aligned bounding boxes: computing them, and overlap tests.

Every test is written so that NaN fails it. Additions keep GameMaker's order, since rounding can decide a tie. Hot
functions use conditionals, because `min` and `max` cost several times as much.
"""

from __future__ import annotations

import math
from typing import NamedTuple, TypeAlias

from gmlike import exact_maths
from gmlike.geometry.angles import SHORT_PI

# (left, top, right, bottom), so `box[2]` is the right edge. In legacy mode right and bottom are the last pixel inside,
# and otherwise the far edge. It is a bare tuple because every move and query builds one, and a NamedTuple takes
# several times as long to build.
Box: TypeAlias = tuple[float, float, float, float]

# In modern mode, a point this close to a box's right or bottom edge is outside it.
POINT_MARGIN = 0.00001
# Doubles of this size have no fraction, so adding it rounds. Unlike `round`, that lets NaN and infinity through.
ROUNDER = 1.5 * 2**52


class CollisionOptions(NamedTuple):
    """What the tests between shapes need to know of a profile."""

    legacy: bool
    # True for the `windows` target: follow the manual where the HTML5 runtime is known to differ from it.
    native: bool
    # The rules of the same names.
    circles_are_rounded: bool
    transformed_masks_keep_fraction: bool
    precise_masks_are_misread: bool


def nearest(number: float) -> float:
    """The nearest whole number, with ties going to the even one."""
    return number + ROUNDER - ROUNDER


def cosine_and_sine(degrees: float, pi: float = SHORT_PI) -> tuple[float, float]:
    """With the runtime's short pi, 90 degrees is not exactly a right angle. Both are NaN if it is not finite."""
    return exact_maths.cos_and_sin(degrees * pi / 180)


def box_from_corners(x1: float, y1: float, x2: float, y2: float) -> Box:
    """The box with these two opposite corners."""
    if x2 < x1:
        x1, x2 = x2, x1
    return (x1, y2, x2, y1) if y2 < y1 else (x1, y1, x2, y2)


def legacy_box(left: float, top: float, width: float, height: float) -> Box:
    """The whole-pixel box of an unrotated mask. A flipped mask has a negative width or height."""
    left, top = nearest(left), nearest(top)
    left, top, right, bottom = box_from_corners(left, top, nearest(left + width), nearest(top + height))
    return left, top, right - 1, bottom - 1


def rotated_box(x: float, y: float, around_origin: Box, degrees: float, legacy: bool) -> Box:
    """The bounding box of a rectangle that is rotated about (x, y)."""
    cosine, sine = cosine_and_sine(degrees)
    x1, y1, x2, y2 = around_origin
    level = box_from_corners(cosine * x1, cosine * y1, cosine * x2, cosine * y2)
    crossed = box_from_corners(sine * x1, sine * y1, sine * x2, sine * y2)
    left, right = x + level[0] + crossed[1], x + level[2] + crossed[3]
    top, bottom = y + level[1] - crossed[2], y + level[3] - crossed[0]
    if legacy:
        return (left + 0.5) // 1, (top + 0.5) // 1, (right - 0.5) // 1, (bottom - 0.5) // 1
    return left, top, right, bottom


def intersection(a: Box, b: Box) -> Box:
    """The overlap of two boxes. If there is none, left > right or top > bottom."""
    (a_left, a_top, a_right, a_bottom), (left, top, right, bottom) = a, b
    return (
        left if left > a_left else a_left, top if top > a_top else a_top,
        right if right < a_right else a_right, bottom if bottom < a_bottom else a_bottom,
    )  # fmt: skip


def share_pixel_centre(a: Box, b: Box) -> bool:
    """Whether the overlap of two overlapping boxes contains a pixel's centre, not counting its left and top edges."""
    a_left, a_top, a_right, a_bottom = a
    left, top, right, bottom = b
    left, right = a_left if a_left > left else left, a_right if a_right < right else right
    top, bottom = a_top if a_top > top else top, a_bottom if a_bottom < bottom else bottom
    # Two pixels hold a centre however they are rounded, and `//` is slow.
    return (right - left >= 2.0 or (right + 0.5) // 1.0 - (left + 0.5) // 1.0 != 0.0) and (
        bottom - top >= 2.0 or (bottom + 0.5) // 1.0 - (top + 0.5) // 1.0 != 0.0
    )


def overlaps_area(area: Box, box: Box, beyond: float) -> bool:
    """Whether an area, edges included, overlaps a box whose exclusive right and bottom edges are moved by `beyond`."""
    return area[0] < box[2] + beyond and area[2] >= box[0] and area[1] < box[3] + beyond and area[3] >= box[1]


def gap(a: Box, b: Box) -> float:
    """The shortest distance between two boxes' edges; 0 if they overlap."""
    across, down, before, above = a[0] - b[2], a[1] - b[3], b[0] - a[2], b[1] - a[3]
    across, down = across if across > 0.0 else 0.0, down if down > 0.0 else 0.0
    across, down = before if before > across else across, above if above > down else down
    return math.sqrt(across * across + down * down)
