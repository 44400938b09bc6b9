"""Which instances the motion phase has to visit."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World


class Movers:
    """Instances that may be in motion. The motion phase drops those that it finds at rest, so rest costs nothing."""

    def __init__(self, world: World) -> None:
        # An ordered set.
        self.awake: dict[Instance, None] = {}


def wake(instance: Instance) -> None:
    """Have the motion phase look at an instance. Code that copies variables past their setters must call this."""
    instance.world.part(Movers).awake[instance] = None
