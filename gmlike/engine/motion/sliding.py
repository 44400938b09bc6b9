"""`move_and_collide`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from gmlike.engine.motion.probing import metered_range
from gmlike.geometry.angles import point_distance
from gmlike.values import NOONE, Array, Handle

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.targets import Target

# The square root of a half, as GameMaker has it.
_DIAGONAL = 0.70710678118654


def _bounds(position: float, reach: float) -> tuple[float, float]:
    return (position - reach, position + reach) if reach >= 0 else (-math.inf, math.inf)


class _Slide:
    """One call's obstacle and bounds, and what it has run into."""

    def __init__(self, instance: Instance, obstacle: Target, max_x_move: float, max_y_move: float) -> None:
        self.instance = instance
        self.obstacle = obstacle
        self.left, self.right = _bounds(instance.x, max_x_move)
        self.top, self.bottom = _bounds(instance.y, max_y_move)
        self.hits: Array = []

    def advance(self, dx: float, dy: float) -> bool:
        """Move if the place is free, or else note what is there."""
        instance = self.instance
        x = min(max(instance.x + dx, self.left), self.right)
        y = min(max(instance.y + dy, self.top), self.bottom)
        hit = instance.instance_place(x, y, self.obstacle)
        if hit == NOONE:
            instance.x, instance.y = x, y
            return True
        if hit not in self.hits:
            self.hits.append(hit)
        return False

    def sidestep(
        self, ahead: tuple[float, float], sides: list[tuple[float, float]], stride: float, widest: float
    ) -> int:
        """Try wider and wider sidesteps. Return how many strides wide the first free one was; 0 if none is free."""
        for iteration in metered_range(self.instance.world, widest, queries=4):
            width = iteration + 1
            for side in sides:
                dx, dy = (_DIAGONAL * (on + width * off) * stride for on, off in zip(ahead, side, strict=True))
                if self.advance(dx, dy):
                    return width
        return 0


def _is_stuck(instance: Instance, obstacle: Target) -> bool:
    """Whether it starts inside the obstacle. The HTML5 runtime overlooks this if the first hit is a tile map."""
    hit = instance.instance_place(instance.x, instance.y, obstacle)
    return instance.world.profile.windows if isinstance(hit, Handle) else hit != NOONE


def move_and_collide(
    self: Instance,
    dx: float,
    dy: float,
    obj: Target,
    num_iterations: float = 4,
    xoff: float | None = None,
    yoff: float | None = None,
    max_x_move: float = -1,
    max_y_move: float = -1,
) -> Array:
    """Move in several small steps, sliding around `obj`, and return the instances and tile maps that got in the way.

    A sidestep goes to either side, or only toward (`xoff`, `yoff`). Nothing moves if `obj` is `noone`, or if
    the caller starts inside one of its instances.
    """
    distance = point_distance(0, 0, dx, dy)
    if obj == NOONE or _is_stuck(self, obj) or distance == 0:
        return []
    ahead = dx / distance, dy / distance
    sides = [(ahead[1], -ahead[0]), (-ahead[1], ahead[0])]
    if xoff is not None and yoff is not None and (offset := point_distance(0, 0, xoff, yoff)):
        sides = [(xoff / offset, yoff / offset)]
    slide, remaining = _Slide(self, obj, max_x_move, max_y_move), distance
    for iteration in metered_range(self.world, num_iterations, queries=2):
        if remaining <= 0:
            break
        stride = min(distance / num_iterations, remaining)
        if slide.advance(ahead[0] * stride, ahead[1] * stride):
            remaining -= stride
        elif strides := slide.sidestep(ahead, sides, stride, num_iterations - iteration):
            remaining -= stride * strides
        else:
            break
    return slide.hits
