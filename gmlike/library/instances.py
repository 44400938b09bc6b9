"""Creating, finding, moving, activating and destroying instances."""

from __future__ import annotations

from gmlike.engine.instance import Instance
from gmlike.engine.lifecycle import instance_create, instance_id_get
from gmlike.engine.world import World
from gmlike.library.registry import methods, register, variable, whole_variable
from gmlike.values import Value, to_int

methods("instance_number instance_exists instance_find instance_id_get alarm_get", effect="reads")
methods(
    """instance_create_depth instance_create_layer instance_destroy instance_copy instance_change alarm_set
    instance_activate_all instance_activate_object instance_activate_region instance_activate_layer
    instance_deactivate_all instance_deactivate_object instance_deactivate_region instance_deactivate_layer"""
)
# Not a method: the manual has dropped it, so a game may have a variable of this name.
register(instance_create, "instance_create")

methods("place_snapped", effect="reads")
methods(
    """motion_set motion_add move_towards_point move_and_collide move_contact_solid move_contact_all move_outside_solid
    move_outside_all move_bounce_solid move_bounce_all move_snap move_wrap move_random""",
)


@whole_variable
def instance_count(world: World) -> float:
    """How many instances are active. One that was destroyed in this step still counts, until the Draw events."""
    return float(len(world.roster.active) + len(world.roster.lingering))


@variable
def instance_id(world: World, index: Value) -> Instance | float:
    """The instance at this index among those that `instance_count` counts, or `noone`."""
    return instance_id_get(world.globals, to_int(index))
