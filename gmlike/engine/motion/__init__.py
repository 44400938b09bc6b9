"""Built-in motion: speeds, movement functions and paths."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.world import World


class MotionMembers:
    """GML's motion variables and functions, as members of Instance."""


def move_instances(world: World) -> None:
    """The motion phase of a step."""
