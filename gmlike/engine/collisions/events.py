"""The collision phase of a step."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.world import World


def run_collision_events(world: World) -> None:
    """The collision phase of a step."""
