"""Making, finding, activating and destroying instances."""

from __future__ import annotations

from gmlike.engine.lifecycle import CountingMethods, LifecycleMethods, instance_create, instance_id_get
from gmlike.engine.world import World
from gmlike.library.registry import methods, register, variable
from gmlike.values import Value, to_int

methods(CountingMethods, family="instances", effect="reads")
methods(LifecycleMethods, family="instances")
# Not a method: the manual has dropped it, so a game may have a variable of this name.
register(instance_create, "instance_create", family="instances")


@variable
def instance_count(world: World) -> float:
    """How many instances are active."""
    return float(len(world.roster.active))


@variable
def instance_id(world: World, index: Value) -> Value:
    """The room's active instance number `index`; or `noone`."""
    return instance_id_get(world.globals, to_int(index))
