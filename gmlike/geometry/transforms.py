"""Affine transforms of the plane. Their entries are rounded to 32 bits, as GameMaker's matrices are on every target."""

from __future__ import annotations

import math
from array import array
from typing import NamedTuple

from gmlike import exact_maths

# In degrees. Angles that differ by less are the same.
_SAME_ANGLE = 0.0001


class Transform(NamedTuple):
    """Where the x axis, the y axis and the origin go."""

    xx: float = 1.0
    xy: float = 0.0
    yx: float = 0.0
    yy: float = 1.0
    x: float = 0.0
    y: float = 0.0

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point goes."""
        return x * self.xx + y * self.yx + self.x, x * self.xy + y * self.yy + self.y

    def then(self, outer: Transform) -> Transform:
        """This transform, followed by another."""
        xx, xy, yx, yy, x, y = self
        axes = (
            xx * outer.xx + xy * outer.yx, xx * outer.xy + xy * outer.yy,
            yx * outer.xx + yy * outer.yx, yx * outer.xy + yy * outer.yy,
        )  # fmt: skip
        return rounded(*axes, *outer.point(x, y))

    def scale_and_angle(self, expected_angle: float) -> tuple[float, float, float]:
        """The x scale, y scale and angle. A mirror image flips y if that gives the expected angle, and otherwise x."""
        angle = exact_maths.atan2(self.xy, self.xx) * -(180 / math.pi) + 0.0
        xscale = math.sqrt(self.xx * self.xx + self.xy * self.xy)
        yscale = math.sqrt(self.yx * self.yx + self.yy * self.yy)
        if not self.xx * self.yy < self.xy * self.yx:
            return xscale, yscale, angle
        if abs(angle - expected_angle) > _SAME_ANGLE:
            return -xscale, yscale, angle - 180
        return xscale, -yscale, angle


def rounded(*entries: float) -> Transform:
    """The transform with these entries, each rounded to 32 bits."""
    return Transform(*array("f", entries))


def shift(x: float, y: float) -> Transform:
    """A translation."""
    return rounded(1, 0, 0, 1, x, y)


def placement(x: float, y: float, xscale: float, yscale: float, angle: float, origin: tuple[float, float]) -> Transform:
    """Scale and turn counter-clockwise about `origin`, and put that at `x` and `y`."""
    placed = shift(-origin[0], -origin[1]).then(rounded(xscale, 0, 0, yscale, 0, 0))
    if angle:
        cos, sin = exact_maths.cos_and_sin(math.radians(angle))
        placed = placed.then(rounded(cos, -sin, sin, cos, 0, 0))
    return placed.then(shift(x, y))
