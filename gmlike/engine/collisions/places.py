"""Queries that test the calling instance's own mask at some position, without moving it there."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from gmlike.engine.collisions.search import all_collisions, append_hits, first_collision, list_for_hits
from gmlike.engine.targets import T
from gmlike.values import ALL, NOONE, Handle, Value
from gmlike.values.aliases import AsBool, Noone

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.targets import Target


def place_meeting(self: Instance, x: float, y: float, obj: Target) -> bool:
    """Whether this instance would collide with the target if it stood at (x, y)."""
    return first_collision(self, x, y, obj) is not None


def place_empty(self: Instance, x: float, y: float, object_id: Target | None = None) -> bool:
    """Whether this instance would be clear of the target at (x, y); with no target, of every instance."""
    return first_collision(self, x, y, ALL if object_id is None else object_id) is None


def place_free(self: Instance, x: float, y: float) -> bool:
    """Whether this instance would be clear of every solid instance at (x, y)."""
    return first_collision(self, x, y, ALL, solid_only=True) is None


@overload
def instance_place(self: Instance, x: float, y: float, obj: type[T]) -> T | Noone: ...
@overload
def instance_place(self: Instance, x: float, y: float, obj: T) -> T | Noone: ...
@overload
def instance_place(self: Instance, x: float, y: float, obj: Target) -> Value: ...
def instance_place(self: Instance, x: float, y: float, obj: Target) -> Instance | Handle | int:
    """The oldest instance, or the tile map, that this one would collide with at (x, y); else `noone`."""
    hit = first_collision(self, x, y, obj)
    return NOONE if hit is None else hit


def instance_place_list(self: Instance, x: float, y: float, obj: Target, list: Value, ordered: AsBool) -> int:
    """Add all that this instance would collide with at (x, y) to a list, and count them."""
    values, hits = list_for_hits(self.world, list), [*all_collisions(self, x, y, obj)]
    return append_hits(self.world, values, hits, ordered, x, y) if hits else 0
