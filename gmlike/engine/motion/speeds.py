"""`hspeed` and `vspeed`, `speed` and `direction`: two views of one velocity, each rewritten when the other changes."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from gmlike import exact_maths
from gmlike.engine.variables import Real
from gmlike.geometry.angles import (
    SHORT_PI,
    direction_from_clockwise,
    single_heading,
    snap_to_whole,
    truncate_to_millionths,
    truncated_heading,
    wrap_degrees,
)

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World


class Movers:
    """Instances that may be in motion. The motion phase drops those that it finds at rest, so rest costs nothing."""

    def __init__(self, world: World) -> None:
        # An ordered set.
        self.awake: dict[Instance, None] = {}
        # The roster's `last_order` when `awake` was put in event order; None once another has been added.
        self.sorted_at: int | None = None


def wake(instance: Instance) -> None:
    """Make the motion phase visit an instance. Code that bypasses the speed variables' setters must call this."""
    if instance not in (movers := instance.world.part(Movers)).awake:
        movers.awake[instance] = movers.sorted_at = None


def _heading(instance: Instance, direction: float) -> tuple[float, float]:
    is_single = instance.world.rules.gravity_is_single_precision
    return single_heading(direction) if is_single else truncated_heading(direction)


def _derive_speed_and_direction(instance: Instance) -> None:
    state, world = instance.__dict__, instance.world
    hspeed, vspeed = state["hspeed"], state["vspeed"]
    if hspeed == 0:
        at_rest = 0.0 if world.rules.direction_resets_at_rest else state["direction"]
        direction = 270.0 if vspeed > 0 else 90.0 if vspeed < 0 else at_rest
    elif world.single_precision:
        direction = direction_from_clockwise(math.degrees(exact_maths.atan2(vspeed, hspeed)))
    else:
        direction = direction_from_clockwise(truncate_to_millionths(180 * exact_maths.atan2(vspeed, hspeed) / SHORT_PI))
    state["direction"] = world.narrow(snap_to_whole(direction)) % 360.0
    state["speed"] = world.narrow(snap_to_whole(math.sqrt(hspeed * hspeed + vspeed * vspeed)))
    wake(instance)


def _derive_components(instance: Instance) -> None:
    state, narrow = instance.__dict__, instance.world.narrow
    across, down = _heading(instance, state["direction"])
    state["hspeed"] = narrow(snap_to_whole(state["speed"] * across))
    state["vspeed"] = narrow(snap_to_whole(state["speed"] * down))
    wake(instance)


class Component(Real):
    """`hspeed` or `vspeed`. Assigning its current value does nothing, so a negative `speed` stays negative."""

    def __set__(self, instance: Instance, value: float) -> None:
        value = self.stored(instance, value)
        if value != instance.__dict__[self.name]:
            instance.__dict__[self.name] = value
            _derive_speed_and_direction(instance)


class Speed(Real):
    """`speed`, which may be negative."""

    def __set__(self, instance: Instance, value: float) -> None:
        value = self.stored(instance, value)
        if value != instance.__dict__[self.name]:
            instance.__dict__[self.name] = value
            _derive_components(instance)


class Direction(Real):
    """`direction`. Every assignment recomputes `hspeed` and `vspeed`, even if the value is unchanged."""

    def __set__(self, instance: Instance, value: float) -> None:
        instance.__dict__[self.name] = instance.world.narrow(wrap_degrees(self.stored(instance, value))) % 360.0
        _derive_components(instance)


class Force(Real):
    """`gravity` or `friction`."""

    def __set__(self, instance: Instance, value: float) -> None:
        instance.__dict__[self.name] = self.stored(instance, value)
        wake(instance)


def motion_set(self: Instance, dir: float, speed: float) -> None:
    """Replace the instance's direction and speed."""
    self.direction = dir
    self.speed = speed


def motion_add(self: Instance, dir: float, speed: float) -> None:
    """Add a speed in a direction to the instance's velocity."""
    across, down = _heading(self, dir)
    narrow = self.world.narrow
    self.hspeed += narrow(narrow(speed) * across)
    self.vspeed += narrow(narrow(speed) * down)
    # Even adding zero turns a negative speed into a positive one the other way.
    _derive_speed_and_direction(self)


def move_towards_point(self: Instance, x: float, y: float, sp: float) -> None:
    """Head for a point at a speed. The instance does not stop when it gets there."""
    self.hspeed = x - self.x
    self.vspeed = y - self.y
    self.speed = sp


def apply_forces(instance: Instance) -> None:
    """One step of friction, which stops at 0, and then one of gravity."""
    speed, friction = instance.speed, instance.friction
    if friction and speed:
        instance.speed = max(speed - friction, 0.0) if speed > 0 else min(speed + friction, 0.0)
    if instance.gravity:
        motion_add(instance, instance.gravity_direction, instance.gravity)
