"""Asynchronous events: each is delivered at the end of the step that asked for it."""

from __future__ import annotations

from gmlike.assets import EVENTS, Event, EventType
from gmlike.engine.events.asynchronous import AsyncEvents
from gmlike.engine.tables.structures import Structures
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.data_structures.maps import ds_map_destroy
from gmlike.library.registry import builtin, variable
from gmlike.values import Value

# The numbers that the asynchronous events have among the Other events.
_ASYNC_NUMBERS = frozenset({*range(60, 64), *range(66, 76), 80})


class Requests:
    """Answers that are waiting for their event."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._count = 0
        self._waiting: list[tuple[str, dict[str, Value]]] = []
        world.hooks.after_step.append(self.deliver)

    @property
    def load(self) -> Value:
        """GML's `async_load`."""
        return self.world.part(AsyncEvents).maps["async_load"]

    def answer(self, event: str, **details: Value) -> int:
        """Queue an event whose `async_load` holds these details and a new id. Gives that id."""
        self._waiting.append((event, {"id": float(self._count), **details}))
        self._count += 1
        return self._count - 1

    def deliver(self) -> None:
        """Run the waiting events. Those that they ask for in turn wait for the next step."""
        due, self._waiting = self._waiting, []
        for name, details in due:
            self.world.part(AsyncEvents).fire(EVENTS[name], "async_load", details)


def announce(world: World, event: str, **details: Value) -> None:
    """Queue an event, if any instance takes it."""
    if world.roster.listeners.get(EVENTS[event]):
        world.part(Requests).answer(event, **details)


@builtin
def event_perform_async(world: World, type_: int, ds_map: Value) -> None:
    """Run an asynchronous event for every instance now, with a map as `async_load`, and then destroy the map."""
    if type_ not in _ASYNC_NUMBERS:
        raise ArgumentError(type_, "one of the ev_async_ constants")
    maps = world.part(Structures).maps
    maps.get_lenient(ds_map)
    world.part(AsyncEvents).run(Event(EventType.OTHER, type_), "async_load", ds_map)
    if maps.find(ds_map) is not None:
        ds_map_destroy(world, ds_map)


@variable
def async_load(world: World) -> Value:
    """The map that describes the running asynchronous event; -1 outside one."""
    return world.part(Requests).load
