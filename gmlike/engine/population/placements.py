"""Creating the instances that were placed in a room in the editor or the room file."""

from __future__ import annotations

import math
from collections.abc import Collection
from operator import attrgetter
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Code, Placement, PythonName, Room
from gmlike.assets.references import PlacedInstance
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
        rooms, roster = world.game.rooms, world.roster
        given = [placement.id for room in rooms for placement in room.instances if placement.id]
        roster.next_id = max(given) + 1 if given else roster.next_id
        self._by_room = {room.index: [placed.id or roster.new_id() for placed in room.instances] for room in rooms}
        # By the name that the room editor gave the instance.
        self.named: dict[str, int] = {}
        for room in rooms:
            numbered = zip(room.instances, self.of(room), strict=False)
            self.named.update({placement.name: number for placement, number in numbered if placement.name})

    def of(self, room: Room) -> list[int]:
        """The id of each of a room's placements. Placements that the game has added get their ids now."""
        numbers = self._by_room.setdefault(room.index, [])
        added = range(len(numbers), len(room.instances))
        numbers += [0] * len(added)
        # A copy of a room cannot have the original's ids, but keeps their order.
        for position in sorted(added, key=lambda position: room.instances[position].id or math.inf):
            numbers[position] = self.world.roster.new_id()
        return numbers

    def on_layer(self, room: Room, layer: str) -> list[int]:
        """The ids of a room's placements on the layer with this name, in the layer's order."""
        numbered = zip(room.instances, self.of(room), strict=False)
        return sorted(number for placement, number in numbered if placement.layer == layer)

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
    if isinstance(data, PlacedInstance):
        number = world.rooms.ids.named[data.name]
        return world.roster.by_id.get(number, float(number))
    return float(data) if type(data) is int else data


def place_instances(world: World, room: Room, carried: Collection[Instance], *, starting: bool) -> None:
    """Add all of a room's instances, and only then run each one's Create event and creation code.

    A persistent instance that comes back to the room that placed it is not placed again, nor is a UI layer's.
    """
    returning = {instance.id for instance in carried}
    numbered = zip(room.instances, world.rooms.ids.of(room), strict=False)
    ui = world.rooms.ui
    placed = [
        (_place(world, placement, number), placement)
        for placement, number in numbered
        if number not in returning and (starting or not (ui and ui.holds(placement)))
    ]
    if ui and starting:
        ui.adopt(placed)
    _order_for_drawing([instance for instance, _ in placed])
    for instance, placement in placed:
        if not instance.__destroyed__:
            _start(world, instance, placement)


def _place(world: World, placement: Placement, number: int) -> Instance:
    instance = world.roster.add(world.object_named(placement.object), placement.x, placement.y, number)
    if placement.layer is not None:
        put_on_layer(instance, world.layers.get(placement.layer))
    assign(instance, placement.settings)
    return instance


def _order_for_drawing(instances: list[Instance]) -> None:
    """Deal out the instances' trace ids in the order of their GML ids, to rank them among older and newer instances."""
    for instance, nth_created in zip(sorted(instances, key=attrgetter("id")), instances, strict=True):
        instance.__placed__, instance.__layer_order__ = True, nth_created.__id__
        instance.world.roster.by_depth.clear()


def _start(world: World, instance: Instance, placement: Placement) -> None:
    world.events.perform(instance, EVENTS["pre_create"])
    _run(instance, placement.overrides, "the variable definitions")
    assign(instance, {python_name(name): game_value(world, value) for name, value in placement.variables.items()})
    world.events.perform(instance, EVENTS["create"])
    _run(instance, placement.creation_code, "the creation code")


def _run(instance: Instance, code: Code | PythonName | None, what: str) -> None:
    if code is not None:
        instance.world.events.run_code(instance, instance.world.program.routines[code], what)
