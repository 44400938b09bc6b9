"""The instances on a layer. In a targeted room that is not the current one, they are that room's placements."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from gmlike.assets import Room
from gmlike.engine.drawing.order import draw_rank
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.depth import instances_on
from gmlike.engine.scenery.layers import LiveLayer
from gmlike.engine.scenery.room import RoomEdits, targeted_layers
from gmlike.engine.world import World
from gmlike.values import Handle, Value
from gmlike.values.work import VISIT, spend


def other_room(world: World) -> Room | None:
    """The targeted room as it is now, unless that is the current room."""
    return None if targeted_layers(world) is world.layers else world.catalog.get(Room, world.part(RoomEdits).target)


def live_instances(world: World, layer: LiveLayer) -> list[Instance]:
    """The instances that exist on a layer of the targeted room."""
    return [] if other_room(world) else instances_on(world, layer)


def _handles(world: World) -> dict[int, Handle]:
    """The targeted room's instance elements by instance id. One that was got from another room is still valid in it."""
    layers = targeted_layers(world)
    if layers is world.layers and (prepared := world.part(RoomEdits).layers.get(world.rooms.current.index)):
        layers.instance_elements |= prepared.instance_elements
    spend(len(layers.instance_elements), VISIT)
    return layers.instance_elements


def instance_elements(world: World, layer: LiveLayer) -> list[Handle]:
    """An element for each instance on a layer, in the order in which they are drawn."""
    if room := other_room(world):
        spend(len(room.instances), VISIT)
        numbers = world.rooms.ids.on_layer(room, layer.name)
    else:
        numbers = [instance.id for instance in sorted(instances_on(world, layer), key=draw_rank(world))]
    known, layers = _handles(world), targeted_layers(world)
    known.update({number: layers.new_handle("element") for number in numbers if number not in known})
    return [known[number] for number in numbers]


def element_of(world: World, instance: Instance) -> Handle:
    """The element of an instance in the current room."""
    known = world.layers.instance_elements
    if instance.id not in known:
        known[instance.id] = world.layers.new_handle("element")
    return known[instance.id]


def _id_of(world: World, element_id: Value) -> int | None:
    wanted = element_id.number if isinstance(element_id, Handle) else element_id
    return next((number for number, handle in _handles(world).items() if handle.number == wanted), None)


def instance_of(world: World, element_id: Value) -> Instance | None:
    """The instance that an element of the current room refers to."""
    number = None if other_room(world) else _id_of(world, element_id)
    return None if number is None else world.roster.by_id.get(number)


def placement_of(world: World, element_id: Value) -> tuple[int, LiveLayer] | None:
    """The id and the layer of the placement that an element of another room refers to."""
    if (room := other_room(world)) and (number := _id_of(world, element_id)) in (numbers := world.rooms.ids.of(room)):
        layer = targeted_layers(world).find(room.instances[numbers.index(number)].layer)
        return (number, layer) if layer else None
    return None


def move_placement(world: World, room: Room, number: int, layer: LiveLayer) -> None:
    """Make a room start with the instance that has this id on another layer."""
    numbered = zip(room.instances, world.rooms.ids.of(room), strict=True)
    placements = (replace(placed, layer=layer.name) if each == number else placed for placed, each in numbered)
    world.catalog.put(replace(room, instances=tuple(placements)))


def remove_placements(world: World, room: Room, numbers: Collection[int]) -> None:
    """Make a room start without the instances that have these ids. The others keep theirs."""
    ids = world.rooms.ids.of(room)
    spend(len(ids), VISIT)
    kept = {number: placed for placed, number in zip(room.instances, ids, strict=True) if number not in numbers}
    ids[:] = kept
    world.catalog.put(replace(room, instances=tuple(kept.values())))
