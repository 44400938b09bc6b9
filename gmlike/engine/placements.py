"""Setting out the instances that a room places."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Code, Placement, PythonName, Room
from gmlike.engine.instance import Instance
from gmlike.engine.layering import put_on_layer
from gmlike.engine.lifecycle import assign
from gmlike.values import Struct, Value, python_name

if TYPE_CHECKING:
    from gmlike.engine.world import World


def game_value(world: World, data: Value) -> Value:
    """A fresh GML value for plain data from a room file."""
    if isinstance(data, dict):
        struct = Struct(world)
        vars(struct).update({python_name(name): game_value(world, value) for name, value in data.items()})
        return struct
    if isinstance(data, (list, tuple)):
        return [game_value(world, value) for value in data]
    return float(data) if type(data) is int else data


def place_instances(world: World, room: Room, carried: Collection[Instance]) -> None:
    """Bring all of a room's instances into being, then run each one's starting code.

    A persistent instance that comes back to the room that placed it is not placed again.
    """
    returning = {instance.__placed__ for instance in carried}
    placed = []
    for position, placement in enumerate(room.instances):
        if (spot := (room.index, position)) not in returning:
            instance = _place(world, placement, world.rooms.promised_ids.get(spot))
            instance.__placed__ = spot
            placed.append((instance, placement))
    for instance, placement in placed:
        if not instance.__destroyed__:
            _start(world, instance, placement)


def _place(world: World, placement: Placement, number: int | None) -> Instance:
    instance = world.roster.add(world.object_named(placement.object), placement.x, placement.y, number)
    if placement.layer is not None:
        put_on_layer(instance, world.layers.get(placement.layer))
    assign(instance, placement.settings)
    if placement.name:
        world.rooms.named[placement.name] = instance
    return instance


def _start(world: World, instance: Instance, placement: Placement) -> None:
    world.events.perform(instance, EVENTS["pre_create"])
    _run(instance, placement.overrides, "the variable definitions")
    assign(instance, {python_name(name): game_value(world, value) for name, value in placement.variables.items()})
    world.events.perform(instance, EVENTS["create"])
    _run(instance, placement.creation_code, "the creation code")


def _run(instance: Instance, code: Code | PythonName | None, what: str) -> None:
    if code is not None:
        instance.world.events.run_code(instance, instance.world.program.routines[code], what)
