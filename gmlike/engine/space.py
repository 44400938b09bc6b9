"""The spatial index."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.world import World


class Space:
    """Finds the instances near a box. It catches up from `world.stale_boxes` when asked."""

    def __init__(self, world: World) -> None:
        self.world = world

    def end_step(self) -> None:
        """Let go of instances that have left, so that a game that never asks does not hoard them."""
        self.world.stale_boxes.clear()
