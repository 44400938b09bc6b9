"""Moving up to an obstacle, out of one, and bouncing off one."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gmlike.engine.motion.probing import IsFree, metered_range
from gmlike.geometry.angles import SHORT_PI, nearest_whole, unit_step
from gmlike.values.aliases import AsBool

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance

_DEFAULT_DISTANCE = 1000
# An advanced bounce probes for the surface in steps of this many degrees.
_PROBE_ANGLE = 10


def _pixels_ahead(instance: Instance, direction: float, maxdist: float) -> Iterator[tuple[float, float]]:
    """Yield, up to `maxdist` times, the position one pixel ahead of wherever the instance is by then."""
    dx, dy = unit_step(direction * math.pi / 180)
    for _ in metered_range(instance.world, _DEFAULT_DISTANCE if maxdist <= 0 else nearest_whole(maxdist)):
        yield instance.x + dx, instance.y + dy


def _move_contact(instance: Instance, direction: float, maxdist: float, is_free: IsFree) -> None:
    if is_free(instance.x, instance.y):
        for place in _pixels_ahead(instance, direction, maxdist):
            if not is_free(*place):
                return
            instance.x, instance.y = place


def _move_outside(instance: Instance, direction: float, maxdist: float, is_free: IsFree) -> None:
    for place in _pixels_ahead(instance, direction, maxdist):
        if is_free(instance.x, instance.y):
            return
        instance.x, instance.y = place


def move_contact_solid(self: Instance, dir: float, maxdist: float) -> None:
    """Move pixel by pixel until the next would hit a solid. A `maxdist` of 0 or less means 1000."""
    _move_contact(self, dir, maxdist, self.place_free)


def move_contact_all(self: Instance, dir: float, maxdist: float) -> None:
    """Move pixel by pixel until the next would hit any instance. A `maxdist` of 0 or less means 1000."""
    _move_contact(self, dir, maxdist, self.place_empty)


def move_outside_solid(self: Instance, dir: float, maxdist: float) -> None:
    """Move pixel by pixel until clear of solids. A `maxdist` of 0 or less means 1000."""
    _move_outside(self, dir, maxdist, self.place_free)


def move_outside_all(self: Instance, dir: float, maxdist: float) -> None:
    """Move pixel by pixel until clear of all instances. A `maxdist` of 0 or less means 1000."""
    _move_outside(self, dir, maxdist, self.place_empty)


def _turn_until_free(instance: Instance, heading: float, sign: int, is_free: IsFree) -> int:
    """How many degrees to one side the first free step lies; 350 if none is free."""
    for turn in range(_PROBE_ANGLE, 360, _PROBE_ANGLE):
        dx, dy = unit_step((heading + sign * turn) * SHORT_PI / 180)
        if is_free(instance.x + instance.speed * dx, instance.y + instance.speed * dy):
            break
    return turn


def _bounce(instance: Instance, advanced: AsBool, is_free: IsFree) -> None:
    was_inside = not is_free(instance.x, instance.y)
    if was_inside:
        instance.x, instance.y = instance.xprevious, instance.yprevious
    if advanced:
        heading = (instance.direction / _PROBE_ANGLE + 0.5) // 1 * _PROBE_ANGLE
        clockwise, anticlockwise = (_turn_until_free(instance, heading, sign, is_free) for sign in (-1, 1))
        if was_inside or max(clockwise, anticlockwise) > _PROBE_ANGLE:
            # The surface faces halfway between the two free directions, and the heading is mirrored in it.
            instance.direction = heading + 180 + anticlockwise - clockwise
        return
    x, y, hspeed, vspeed = instance.x, instance.y, instance.hspeed, instance.vspeed
    blocked_across, blocked_down = not is_free(x + hspeed, y), not is_free(x, y + vspeed)
    on_corner = not (blocked_across or blocked_down or is_free(x + hspeed, y + vspeed))
    if blocked_across or on_corner:
        instance.hspeed = -hspeed
    if blocked_down or on_corner:
        instance.vspeed = -vspeed


def move_bounce_solid(self: Instance, adv: AsBool) -> None:
    """Bounce off solids: along the axes, or with `adv` off the slope of the surface."""
    _bounce(self, adv, self.place_free)


def move_bounce_all(self: Instance, adv: AsBool) -> None:
    """Bounce off all instances: along the axes, or with `adv` off the slope of the surface."""
    _bounce(self, adv, self.place_empty)
