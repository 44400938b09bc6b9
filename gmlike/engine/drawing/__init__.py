"""Draw events, and the list of draw commands that they fill."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.world import World


class DrawMethods:
    """GML's drawing functions that need an instance, as methods of Instance."""


def draw_room(world: World) -> None:
    """The draw phase of a step."""
