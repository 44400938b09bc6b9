"""Resolving a target, which is an object, an instance, a keyword such as `all` or a plain number, to instances."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

from gmlike.assets.rooms import LOWEST_ID
from gmlike.engine.host.error_reports import is_called_by_gml
from gmlike.engine.tables.program import Scope
from gmlike.engine.tables.untyped import untyped
from gmlike.errors import ArgumentError
from gmlike.values import ALL, NOONE, OTHER, SELF, Handle, HasVariables, Reference, Struct, Value, to_int

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

# An object or its name, an instance, `all`, `other`, `noone`, a tile map, the number of one, or a list of them.
Target: TypeAlias = "type[Instance] | Instance | Handle | float | str | Sequence[Target]"
# The class of the instances that a query finds.
T = TypeVar("T", bound="Instance")

# An instance's sort keys: among its object's instances, and among those that handle an event. See `Roster`.
order_of = attrgetter("__order__")
event_order_of = attrgetter("__event_order__")


def find_object(world: World, value: Value) -> type[Instance] | None:
    """The World's class for an object or an object's number; None if the value is neither."""
    if isinstance(value, type) and isinstance(value, Reference):
        cls: Any = value
        found: type[Instance] = world.program.by_name.get(cls.__asset_name__, cls)
        return found
    if isinstance(value, (int, float)) and 0 <= value < len(world.program.objects):
        return world.program.objects[int(value)]
    return None


def object_by_name(world: World, value: Value) -> type[Instance] | None:
    """The object whose name Python has passed; None if the value is not a string, or if GML passed it.

    Use this only where GML rejects a string, so that a port does what its original did whenever that succeeds.
    """
    # Both languages call the same functions with no wrapper between, so only the stack tells them apart.
    return world.object_named(value) if isinstance(value, str) and not is_called_by_gml(sys._getframe()) else None


def get_object(world: World, value: Value) -> type[Instance]:
    """Like `find_object`, but it takes a name from Python too, and it is an error if there is none."""
    if (cls := find_object(world, value) or object_by_name(world, value)) is None and (
        cls := find_object(world, untyped(value, "object"))
    ) is None:
        raise ArgumentError(value, "an object")
    return cls


def find_instance(scope: Scope, value: Value) -> Instance | None:
    """The one instance that a value names by reference, id, `self` or `other`, whether it is active or not."""
    if isinstance(value, (int, float)):
        if value >= LOWEST_ID:
            return scope.world.roster.by_id.get(to_int(value))
        value = scope if value == SELF else scope.world.other if value == OTHER else None
    if not isinstance(value, HasVariables) or isinstance(value, Struct):
        return None
    instance = cast("Instance", value)
    # A reference is an id, and a room gives the same ids to the instances that it places on every visit.
    return scope.world.roster.by_id.get(instance.__gml_id__, instance) if instance.__purged__ else instance


def select(scope: Scope, target: Value) -> Sequence[Instance]:
    """The active instances of a single target, oldest first. The result may be the roster's own list."""
    world = scope.world
    # Fast paths for the usual targets: one of the game's objects, or an active instance.
    if isinstance(target, type):
        if (name := getattr(target, "__asset_name__", "")) and world.program.by_name.get(name) is target:
            return world.roster.members[name]
    elif id(target.__class__) in world.roster.blueprints and target.__active__:
        return (target,)
    if (cls := find_object(world, target)) is not None:
        return world.roster.members[cls.__asset_name__]
    if (instance := find_instance(scope, target)) is not None:
        return (instance,) if instance.__active__ else ()
    if isinstance(target, (int, float)):
        if target == ALL:
            return world.roster.active
        if target >= LOWEST_ID or target in (NOONE, SELF, OTHER):
            return ()
    if (cls := object_by_name(world, target) or find_object(world, untyped(target, "object"))) is not None:
        return world.roster.members[cls.__asset_name__]
    raise ArgumentError(target, "an object or an instance")


def in_with_order(scope: Scope, target: Value) -> list[Instance]:
    """The instances of a target, in the order in which `with` visits them."""
    instances = list(select(scope, target))
    if len(instances) > 1 and scope.world.rules.with_goes_newest_first and target != ALL:
        instances.reverse()
    return instances
