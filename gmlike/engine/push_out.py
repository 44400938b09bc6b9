"""The two articles' algorithms, on instances."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gmlike.engine.instance import Instance
from gmlike.engine.targets import find_instance, find_object, select
from gmlike.engine.variables import NO_SPRITE
from gmlike.errors import GameError
from gmlike.geometry.articles import Axis, Conditions, Edges, Gaps, conditions, exits, gaps, shortest_exit
from gmlike.values import describe, less, sign


@dataclass(frozen=True, slots=True)
class Push:
    """What was added to `x` or `y`. False if there was no response; a response that adds 0 is still true."""

    axis: Axis | None = None
    amount: float = 0.0

    def __bool__(self) -> bool:
        return self.axis is not None


NO_PUSH = Push()


def push_out(instance: Instance, target: Instance | type[Instance]) -> Push:
    """The Turkish article's script, with all its quirks: push `instance` out of `target` on the shallower axis.

    An object stands for its first instance. `separate` is the version that rests flush.
    """
    other = _one_instance(instance, target)
    # Positions are taken for centres, whatever the origins.
    dx = other.x - instance.x
    dy = other.y - instance.y
    width = instance.bbox_right - instance.bbox_left
    height = instance.bbox_bottom - instance.bbox_top
    other_width = other.bbox_right - other.bbox_left
    other_height = other.bbox_bottom - other.bbox_top

    reach_x = width / 2 + other_width / 2
    reach_y = height / 2 + other_height / 2
    # Only y looks a step ahead.
    if less(abs(dx), reach_x) and less(abs(dy - instance.vv), reach_y):
        depth_x = reach_x - abs(dx)
        depth_y = reach_y - abs(dy)
        # A tie goes to y. The speed is added to the push, and sign(0) cancels the rest.
        if less(abs(depth_x), abs(depth_y)):
            amount = instance.hv - depth_x * sign(dx)
            instance.x += amount
            return Push("x", amount)
        amount = instance.vv - depth_y * sign(dy)
        instance.y += amount
        return Push("y", amount)
    return NO_PUSH


def separate(instance: Instance, target: Instance | type[Instance]) -> Push:
    """Move `instance` the shortest way that leaves its box flush with `target`'s. Call it after moving.

    An object stands for its first instance. Ties go up, then down, left and right. Speeds play no part.
    """
    other = _one_instance(instance, target)
    if other is instance or not (_has_mask(instance) and _has_mask(other)):
        return NO_PUSH
    wall = _covered_area(other)
    way = shortest_exit(_covered_area(instance), wall)
    if way is None:
        return NO_PUSH
    before: float = getattr(instance, way.axis)
    setattr(instance, way.axis, before + way.sense * way.depth)
    if instance.world.profile.legacy:
        # Halves round to even, so an edge on a half pixel lands one off after an odd push. Drop the half.
        (rest,) = (e.depth for e in exits(_covered_area(instance), wall) if (e.axis, e.sense) == (way.axis, way.sense))
        setattr(instance, way.axis, getattr(instance, way.axis) + way.sense * rest / 2)
    amount = getattr(instance, way.axis) - before
    # An overlap finer than a 32-bit position can express is as flush as the boxes get.
    return Push(way.axis, amount) if amount else NO_PUSH


def four_conditions(a: Instance | Sequence[float], b: Instance | Sequence[float]) -> Conditions:
    """The French article's test, on instances or on boxes as (left, top, right, bottom). Touching counts."""
    return conditions(_edges(a), _edges(b))


def inverse_conditions(a: Instance | Sequence[float], b: Instance | Sequence[float]) -> Gaps:
    """The French article's test for no collision: true just when `four_conditions` is false."""
    return gaps(_edges(a), _edges(b))


def _one_instance(instance: Instance, target: Instance | type[Instance]) -> Instance:
    """The instance whose variables GML's `target.x` would read."""
    if not isinstance(instance, Instance):
        raise TypeError(f"only an instance can be pushed, not {instance!r}")
    if (named := find_instance(instance, target)) is not None and not named.__gone__:
        return named
    if members := select(instance, target):
        return members[0]
    reason = "has no active instance" if find_object(instance.world, target) else "does not exist"
    raise GameError(f"the target, {describe(target)}, {reason}")


def _has_mask(instance: Instance) -> bool:
    return instance.mask_index != NO_SPRITE or instance.sprite_index != NO_SPRITE


def _covered_area(instance: Instance) -> Edges:
    # A legacy box names its last pixel, whose far side is 1 further on.
    last_pixel = 1 if instance.world.profile.legacy else 0
    return instance.bbox_left, instance.bbox_top, instance.bbox_right + last_pixel, instance.bbox_bottom + last_pixel


def _edges(box: Instance | Sequence[float]) -> Edges:
    match box:
        case Instance():
            return box.bbox_left, box.bbox_top, box.bbox_right, box.bbox_bottom
        case [int() | float() as left, int() | float() as top, int() | float() as right, int() | float() as bottom]:
            if left > right or top > bottom:
                raise ValueError(f"a box is (left, top, right, bottom), but {box!r} ends before it starts")
            return left, top, right, bottom
    raise TypeError(f"expected an instance or a box as (left, top, right, bottom), got {box!r}")
