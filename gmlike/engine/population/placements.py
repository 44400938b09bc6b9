"""Creating the instances that were placed in a room in the editor or the room file."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Code, Placement, PythonName, Room
from gmlike.engine.instance import Instance
from gmlike.engine.lifecycle import assign
from gmlike.engine.scenery.depth import put_on_layer
from gmlike.values import Struct, Value, python_name

if TYPE_CHECKING:
    from gmlike.engine.world import World


class PlacedIds:
    """The ids of the instances that rooms place. They are all assigned before the game starts, room by room."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._by_room: dict[int | None, list[int]] = {}
        # By the name that the room editor gave the instance.
        self.named: dict[str, int] = {}
        for room in world.game.rooms:
            numbered = zip(room.instances, self.of(room), strict=False)
            self.named.update({placement.name: number for placement, number in numbered if placement.name})

    def of(self, room: Room) -> list[int]:
        """The id of each of a room's placements. Placements that the game has added get their ids now."""
        numbers = self._by_room.setdefault(room.index, [])
        numbers += [self.world.roster.new_id() for _ in room.instances[len(numbers) :]]
        return numbers

    def forget(self, room: Room) -> None:
        """Drop a room's ids, so that what it places next gets new ones."""
        self._by_room.pop(room.index, None)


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
    """Add all of a room's instances, and only then run each one's Create event and creation code.

    A persistent instance that comes back to the room that placed it is not placed again.
    """
    returning = {instance.id for instance in carried}
    numbered = zip(room.instances, world.rooms.ids.of(room), strict=False)
    placed = [
        (_place(world, placement, number), placement) for placement, number in numbered if number not in returning
    ]
    for instance, placement in placed:
        if not instance.__destroyed__:
            _start(world, instance, placement)


def _place(world: World, placement: Placement, number: int) -> Instance:
    instance = world.roster.add(world.object_named(placement.object), placement.x, placement.y, number)
    if placement.layer is not None:
        put_on_layer(instance, world.layers.get(placement.layer))
    assign(instance, placement.settings)
    instance.__placed__ = True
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
