"""The motion phase of a step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.engine.motion.movers import Movers
from gmlike.engine.motion.speeds import apply_forces

if TYPE_CHECKING:
    from gmlike.engine.world import World


def move_instances(world: World) -> None:
    """Apply friction and gravity to every active instance, and move it by its speed."""
    awake = world.part(Movers).awake
    for instance in list(awake):
        if not instance.__active__:
            if instance.__destroyed__:
                del awake[instance]
            continue
        if instance.friction or instance.gravity:
            apply_forces(instance)
        if instance.hspeed or instance.vspeed:
            instance.x += instance.hspeed
            instance.y += instance.vspeed
        elif not (instance.gravity or instance.speed):
            del awake[instance]
