"""Distances between boxes, and the nearest and furthest instance."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, overload

from gmlike.engine.collisions.boxes import box_of
from gmlike.engine.collisions.search import by_id, target_parts
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import T, select
from gmlike.geometry.boxes import gap
from gmlike.values import NOONE, Value
from gmlike.values.aliases import Noone
from gmlike.values.work import PROCESS, spend

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.targets import Target

# GameMaker's result when there is no instance. It also ignores instances that are further away than this.
FAR = 1e10


def _instances(scope: Scope, target: Value) -> Sequence[Instance]:
    instances = select(scope, target)
    spend(len(instances), PROCESS / 2)
    return by_id(instances) if instances is scope.world.roster.active else instances


def distance_to_point(self: Instance, x: float, y: float) -> float:
    """The distance from this instance's box to a point; 0 if the point is inside."""
    return gap(box_of(self), (x, y, x, y))


def distance_to_object(self: Instance, obj: Target) -> float:
    """The distance from this instance's box to the target's nearest box, its own included; 1e10 if there is none."""
    box, best = box_of(self), FAR
    for part in target_parts(obj):
        for other in _instances(self, part):
            if (distance := gap(box, other.__box__ or box_of(other))) < best:
                best = distance
    return best


def _nearest_or_furthest(scope: Scope, x: float, y: float, target: Target, direction: int) -> Instance | int:
    best, found = FAR, None
    for part in target_parts(target):
        for instance in _instances(scope, part):
            across, down = x - instance.x, y - instance.y
            if (score := direction * math.sqrt(across * across + down * down)) < best:
                best, found = score, instance
    return NOONE if found is None else found


@overload
def instance_nearest(self: Scope, x: float, y: float, obj: type[T]) -> T | Noone: ...
@overload
def instance_nearest(self: Scope, x: float, y: float, obj: T) -> T | Noone: ...
@overload
def instance_nearest(self: Scope, x: float, y: float, obj: Target) -> Value: ...
def instance_nearest(self: Scope, x: float, y: float, obj: Target) -> Instance | int:
    """The instance whose position is nearest to a point, the oldest in a tie; else `noone`."""
    return _nearest_or_furthest(self, x, y, obj, 1)


@overload
def instance_furthest(self: Scope, x: float, y: float, obj: type[T]) -> T | Noone: ...
@overload
def instance_furthest(self: Scope, x: float, y: float, obj: T) -> T | Noone: ...
@overload
def instance_furthest(self: Scope, x: float, y: float, obj: Target) -> Value: ...
def instance_furthest(self: Scope, x: float, y: float, obj: Target) -> Instance | int:
    """The instance whose position is furthest from a point, the oldest in a tie; else `noone`."""
    return _nearest_or_furthest(self, x, y, obj, -1)
