"""Sines, cosines and tangents and their inverses, in radians and in degrees."""

from __future__ import annotations

import math

from gmlike import exact_maths
from gmlike.engine.tables.tolerance import Tolerance
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin

# The HTML5 runner converts with these rounded constants, so its dsin(180) is 3.6e-9.
_HTML5_RADIANS_PER_DEGREE = 0.0174532925
_HTML5_DEGREES_PER_RADIAN = 57.2957795


@builtin(effect="reads")
def degtorad(world: World, deg: float) -> float:
    """Convert degrees to radians."""
    return deg * math.pi / 180 if world.profile.windows else deg * _HTML5_RADIANS_PER_DEGREE


@builtin(effect="reads")
def radtodeg(world: World, rad: float) -> float:
    """Convert radians to degrees."""
    return rad * 180 / math.pi if world.profile.windows else rad * _HTML5_DEGREES_PER_RADIAN


@builtin(cost=1)
def sin(val: float) -> float:
    """The sine of an angle in radians."""
    return exact_maths.sin(val) if val - val == 0 else math.nan


@builtin(cost=1)
def cos(val: float) -> float:
    """The cosine of an angle in radians."""
    return exact_maths.cos(val) if val - val == 0 else math.nan


@builtin(cost=1)
def tan(val: float) -> float:
    """The tangent of an angle in radians."""
    return exact_maths.tan(val) if val - val == 0 else math.nan


def _checked_ratio(world: World, x: float) -> float:
    """Validate the argument of arcsin or arccos. A value within the tolerance of 1 or -1 is snapped to it."""
    if abs(abs(x) - 1) <= world.part(Tolerance).epsilon:
        return math.copysign(1, x)
    if abs(x) > 1:
        raise ArgumentError(x, "a number from -1 to 1")
    return x


@builtin(effect="reads", cost=1)
def arcsin(world: World, x: float) -> float:
    """The angle in radians that has this sine."""
    return exact_maths.asin(_checked_ratio(world, x))


@builtin(effect="reads", cost=1)
def arccos(world: World, x: float) -> float:
    """The angle in radians that has this cosine."""
    return exact_maths.acos(_checked_ratio(world, x))


@builtin(cost=1)
def arctan(x: float) -> float:
    """The angle in radians that has this tangent."""
    return exact_maths.atan(x)


@builtin(cost=1)
def arctan2(y: float, x: float) -> float:
    """The angle in radians of the point (x, y), from -pi to pi."""
    return exact_maths.atan2(y, x)


@builtin(effect="reads", cost=1)
def dsin(world: World, val: float) -> float:
    """The sine of an angle in degrees."""
    return sin(degtorad(world, val))


@builtin(effect="reads", cost=1)
def dcos(world: World, val: float) -> float:
    """The cosine of an angle in degrees."""
    return cos(degtorad(world, val))


@builtin(effect="reads", cost=1)
def dtan(world: World, val: float) -> float:
    """The tangent of an angle in degrees."""
    return tan(degtorad(world, val))


@builtin(effect="reads", cost=1)
def darcsin(world: World, val: float) -> float:
    """The angle in degrees that has this sine."""
    return radtodeg(world, arcsin(world, val))


@builtin(effect="reads", cost=1)
def darccos(world: World, val: float) -> float:
    """The angle in degrees that has this cosine."""
    return radtodeg(world, arccos(world, val))


@builtin(effect="reads", cost=1)
def darctan(world: World, val: float) -> float:
    """The angle in degrees that has this tangent."""
    return radtodeg(world, exact_maths.atan(val))


@builtin(effect="reads", cost=1)
def darctan2(world: World, y: float, x: float) -> float:
    """The angle in degrees of the point (x, y), from -180 to 180."""
    return radtodeg(world, exact_maths.atan2(y, x))
