"""Directions, distances and dot products."""

from __future__ import annotations

import math

from gmlike.geometry import angles
from gmlike.library.registry import builtin, register
from gmlike.values import divide

register(angles.angle_difference, "angle_difference")
register(angles.lengthdir_x, "lengthdir_x", cost=1)
register(angles.lengthdir_y, "lengthdir_y", cost=1)
register(angles.point_direction, "point_direction", cost=1)
register(angles.point_distance, "point_distance")


def _length(x: float, y: float, z: float = 0.0) -> float:
    return math.sqrt(x * x + y * y + z * z)


@builtin
def point_distance_3d(x1: float, y1: float, z1: float, x2: float, y2: float, z2: float) -> float:
    """The distance between two 3D points."""
    x, y, z = x2 - x1, y2 - y1, z2 - z1
    return math.sqrt(x * x + y * y + z * z)


@builtin
def dot_product(x1: float, y1: float, x2: float, y2: float) -> float:
    """The dot product of two vectors."""
    return x1 * x2 + y1 * y2


@builtin
def dot_product_3d(x1: float, y1: float, z1: float, x2: float, y2: float, z2: float) -> float:
    """The dot product of two 3D vectors."""
    return x1 * x2 + y1 * y2 + z1 * z2


@builtin("dot_product_normalized")
def dot_product_normalised(x1: float, y1: float, x2: float, y2: float) -> float:
    """The cosine of the angle between two vectors; NaN if either has length 0."""
    return float(divide(dot_product(x1, y1, x2, y2), _length(x1, y1) * _length(x2, y2)))


@builtin("dot_product_3d_normalized")
def dot_product_3d_normalised(x1: float, y1: float, z1: float, x2: float, y2: float, z2: float) -> float:
    """The cosine of the angle between two 3D vectors; NaN if either has length 0."""
    return float(divide(dot_product_3d(x1, y1, z1, x2, y2, z2), _length(x1, y1, z1) * _length(x2, y2, z2)))
