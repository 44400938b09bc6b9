"""Asynchronous events that answer no request."""

from __future__ import annotations

from gmlike.assets import EVENTS
from gmlike.engine.world import World
from gmlike.library.asynchronous import Requests
from gmlike.values import Value


def announce(world: World, event: str, **details: Value) -> None:
    """Queue an event, if any instance takes it."""
    if world.roster.listeners.get(EVENTS[event]):
        world.part(Requests).answer(event, **details)
