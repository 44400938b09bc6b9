"""Asynchronous events and broadcast messages. They go to every instance that handles them, with a ds_map of data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Event
from gmlike.engine.events.order import by_object
from gmlike.engine.tables.structures import Map
from gmlike.values import Handle, Value

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

NO_MAP = -1.0
_SYSTEM, _MESSAGE = EVENTS["async_system"], EVENTS["broadcast_message"]


class AsyncEvents:
    """Holds GML's `async_load` and `event_data` while their events run."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.maps: dict[str, Value] = {"async_load": NO_MAP, "event_data": NO_MAP}

    def new_map(self, details: Mapping[str, Value]) -> Handle:
        """A ds_map with these details."""
        return self.world.structures.maps.add(Map({key: (key, value) for key, value in details.items()}))

    def run(self, event: Event, variable: str, details: Value, among: list[Instance] | None = None) -> None:
        """Run an event by object index, then oldest first. `variable` is `async_load` or `event_data`."""
        world, before = self.world, self.maps[variable]
        listening = by_object(world.roster.listeners[event] if among is None else among)
        self.maps[variable] = details
        try:
            world.events.perform_each(listening, event)
        finally:
            self.maps[variable] = before

    def fire(
        self, event: Event, variable: str, details: Mapping[str, Value], among: list[Instance] | None = None
    ) -> None:
        """Like `run`, with a temporary ds_map that is destroyed after the event."""
        maps, handle = self.world.structures.maps, self.new_map(details)
        self.run(event, variable, handle, among)
        if maps.find(handle) is not None:
            maps.remove(handle)


def run_gamepad_events(world: World) -> None:
    """Run Async System for each gamepad that was connected or disconnected since the last step."""
    for slot in world.gamepads.changed:
        change = "gamepad discovered" if world.gamepads.slots[slot].connected else "gamepad lost"
        world.part(AsyncEvents).fire(_SYSTEM, "async_load", {"event_type": change, "pad_index": float(slot)})


def run_broadcast_messages(world: World) -> None:
    """Run Broadcast Message for each message that an instance's sprite passed in this step."""
    for sender, message in world.animator.messages:
        elements = world.layers.instance_elements
        if sender.id not in elements:
            elements[sender.id] = world.layers.new_handle("element")
        details = {"event_type": "sprite event", "element_id": elements[sender.id], "message": message}
        world.part(AsyncEvents).fire(_MESSAGE, "event_data", details)
