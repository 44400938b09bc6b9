"""Asynchronous events: each is delivered at the end of the step that asked for it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import EVENTS
from gmlike.engine.structures import Structures
from gmlike.library.data_structures.maps import ds_map_create, ds_map_destroy, ds_map_set
from gmlike.library.registry import variable
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.world import World


class Requests:
    """Answers that are waiting for their event."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.load: Value = -1.0
        self._count = 0
        self._waiting: list[tuple[str, dict[str, Value]]] = []
        world.hooks.after_step.append(self.deliver)

    def answer(self, event: str, **details: Value) -> int:
        """Queue an event whose `async_load` holds these details and a new id. Gives that id."""
        self._waiting.append((event, {"id": float(self._count), **details}))
        self._count += 1
        return self._count - 1

    def deliver(self) -> None:
        """Run the waiting events. Those that they ask for in turn wait for the next step."""
        world = self.world
        due, self._waiting = self._waiting, []
        for name, details in due:
            self.load = ds_map_create(world)
            for key, value in details.items():
                ds_map_set(world, self.load, key, value)
            world.events.perform_each(reversed(world.roster.listeners[EVENTS[name]]), EVENTS[name])
            if world.part(Structures).maps.find(self.load):
                ds_map_destroy(world, self.load)
            self.load = -1.0


@variable
def async_load(world: World) -> Value:
    """The map that describes the running asynchronous event; -1 outside one."""
    return world.part(Requests).load
