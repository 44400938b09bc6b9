"""Collision queries and events."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.world import World


class CollisionMethods:
    """GML's collision functions, as methods of Instance."""


def run_collision_events(world: World) -> None:
    """The collision phase of a step."""
