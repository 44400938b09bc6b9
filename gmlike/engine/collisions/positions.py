"""Queries about one position in the room, always against precise masks."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from gmlike.engine.collisions.boxes import box_of
from gmlike.engine.collisions.search import Hit, append_shape_hits, first_hit, shape_hits
from gmlike.engine.collisions.spaces import space_of
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import T, get_object
from gmlike.geometry.figures import box_in_box
from gmlike.geometry.shapes import Point
from gmlike.values import ALL, NOONE, Handle, Value, to_int
from gmlike.values.aliases import AsBool, Noone

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.targets import Target


def position_meeting(self: Scope, x: float, y: float, obj: Target) -> bool:
    """Whether the target covers a point. The caller counts too."""
    if self.world.rules.position_meeting_truncates:
        x, y = to_int(x), to_int(y)
    return first_hit(self, Point, (x, y), obj) is not NOONE


def position_empty(self: Scope, x: float, y: float) -> bool:
    """Whether no instance covers a point. The caller counts too."""
    return shape_hits(self, Point(x, y), ALL) is NOONE


@overload
def instance_position(self: Scope, x: float, y: float, obj: type[T]) -> T | Noone: ...
@overload
def instance_position(self: Scope, x: float, y: float, obj: T) -> T | Noone: ...
@overload
def instance_position(self: Scope, x: float, y: float, obj: Target) -> Value: ...
def instance_position(self: Scope, x: float, y: float, obj: Target) -> Instance | Handle | int:
    """The oldest instance, or the tile map, that covers a point; else `noone`."""
    return first_hit(self, Point, (x, y), obj)


def instance_position_list(self: Scope, x: float, y: float, obj: Target, list: Value, ordered: AsBool) -> int:
    """Add all that cover a point to a list, and count them."""
    return append_shape_hits(self, Point(x, y), obj, True, False, list, ordered, x, y)


def _instances_at(scope: Scope, x: float, y: float) -> list[Instance]:
    hits: list[Hit] = []
    shape_hits(scope, Point(x, y), ALL, hits=hits)
    return sorted([hit for hit in hits if not isinstance(hit, Handle)], key=lambda instance: instance.__order__)


def position_destroy(self: Scope, x: float, y: float) -> None:
    """Destroy every instance that covers a point."""
    for instance in _instances_at(self, x, y):
        instance.instance_destroy()


def position_change(self: Scope, x: float, y: float, obj: Value, perf: AsBool) -> None:
    """Change every instance that covers a point into another object; `perf` runs the events of the change."""
    world, point = self.world, (x, y, x, y)
    cls = get_object(world, obj)
    if world.profile.windows:
        found = _instances_at(self, x, y)
    else:
        # The HTML5 runtime tests only bounding boxes, edges included.
        found = [instance for instance in world.spatial_index.near(None, point) if box_in_box(point, box_of(instance))]
    for instance in found:
        if instance.__active__ and instance.__space__ == space_of(self):
            instance.instance_change(cls, perf)
