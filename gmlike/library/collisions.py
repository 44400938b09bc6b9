"""Collision queries, and overlap tests between simple shapes."""

from __future__ import annotations

from gmlike.engine.collisions.spaces import SPACES
from gmlike.geometry.figures import OUTSIDE, box_in_box, box_in_circle, box_in_triangle, in_circle, in_triangle
from gmlike.library.registry import builtin, enums, methods
from gmlike.library.shared import numbered

enums({"colspace": numbered("", " ".join(SPACES))})

methods(
    """place_meeting place_empty place_free instance_place position_meeting position_empty instance_position
    collision_point collision_line collision_rectangle collision_ellipse collision_circle
    distance_to_point distance_to_object instance_nearest instance_furthest""",
    effect="reads", cost=1.5,
)  # fmt: skip
methods(
    """instance_place_list instance_position_list position_destroy position_change collision_point_list
    collision_line_list collision_rectangle_list collision_ellipse_list collision_circle_list"""
)


@builtin
def point_in_rectangle(px: float, py: float, x1: float, y1: float, x2: float, y2: float) -> bool:
    """Whether a point is in a rectangle or on its edge. The top left corner must come first."""
    return x1 <= px <= x2 and y1 <= py <= y2


@builtin
def point_in_circle(px: float, py: float, x1: float, y1: float, rad: float) -> bool:
    """Whether a point is in a circle or on its edge."""
    return in_circle((px, py), (x1, y1), rad)


@builtin
def point_in_triangle(px: float, py: float, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float) -> bool:
    """Whether a point is in a triangle. The edge from the second corner to the third counts as outside."""
    return in_triangle((px, py), [(x1, y1), (x2, y2), (x3, y3)])


@builtin
def rectangle_in_rectangle(
    sx1: float, sy1: float, sx2: float, sy2: float, dx1: float, dy1: float, dx2: float, dy2: float
) -> int:
    """1 if the first rectangle is wholly in the second, 2 if they only overlap or touch, and 0 if they are apart."""
    # Games test every instance against the view, and most lie to one side of it.
    if (dx2 < sx1 or sx2 < dx1) and sx1 <= sx2 and dx1 <= dx2:
        return OUTSIDE
    return box_in_box((sx1, sy1, sx2, sy2), (dx1, dy1, dx2, dy2))


@builtin
def rectangle_in_circle(sx1: float, sy1: float, sx2: float, sy2: float, x: float, y: float, rad: float) -> int:
    """1 if a rectangle is wholly in a circle, 2 if they only overlap or touch, and 0 if they are apart."""
    return box_in_circle((sx1, sy1, sx2, sy2), (x, y), rad)


@builtin
def rectangle_in_triangle(
    sx1: float, sy1: float, sx2: float, sy2: float,
    dx1: float, dy1: float, dx2: float, dy2: float, dx3: float, dy3: float,
) -> int:  # fmt: skip
    """1 if a rectangle is wholly in a triangle, 2 if they only overlap, and 0 if they are apart."""
    return box_in_triangle((sx1, sy1, sx2, sy2), [(dx1, dy1), (dx2, dy2), (dx3, dy3)])
