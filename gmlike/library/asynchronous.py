"""Asynchronous events. Each is delivered at the end of the step that queued it."""

from __future__ import annotations

from gmlike.assets import EVENTS, Event, EventType, parse_event
from gmlike.engine.events.asynchronous import AsyncEvents
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.data_structures.maps import ds_map_destroy
from gmlike.library.registry import builtin, variable
from gmlike.values import Value

# Asynchronous events are Other events with these event numbers.
_ASYNC_NUMBERS = frozenset({*range(60, 64), *range(66, 76), 80})


class AsyncQueue:
    """The queue of asynchronous events that have not been delivered yet."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._count = 0
        self._pending: list[tuple[str, dict[str, Value]]] = []
        world.hooks.after_step.append(self.deliver)

    @property
    def load(self) -> Value:
        """GML's `async_load`."""
        return self.world.part(AsyncEvents).maps["async_load"]

    def answer(self, event: str, **details: Value) -> int:
        """Queue an event whose `async_load` holds these details and a new id. Returns the id."""
        self._pending.append((event, {"id": float(self._count), **details}))
        self._count += 1
        return self._count - 1

    def deliver(self) -> None:
        """Run the queued events. Any that they queue themselves are delivered in the next step."""
        due, self._pending = self._pending, []
        for name, details in due:
            self.world.part(AsyncEvents).fire(parse_event(name), "async_load", details)


def announce(world: World, event: str, **details: Value) -> None:
    """Queue an event that is not the reply to a request, but only if some instance handles it."""
    if world.roster.listeners.get(EVENTS[event]):
        world.part(AsyncQueue).answer(event, **details)


@builtin
def event_perform_async(world: World, type_: int, ds_map: Value) -> None:
    """Run an asynchronous event for every instance now, with a map as `async_load`, and then destroy the map."""
    if type_ not in _ASYNC_NUMBERS:
        raise ArgumentError(type_, "one of the ev_async_ constants")
    maps = world.structures.maps
    maps.get_lenient(ds_map)
    world.part(AsyncEvents).run(Event(EventType.OTHER, type_), "async_load", ds_map)
    if maps.find(ds_map) is not None:
        ds_map_destroy(world, ds_map)


@variable
def async_load(world: World) -> Value:
    """The ds_map of details for the asynchronous event that is running; -1 at other times."""
    return world.part(AsyncQueue).load
