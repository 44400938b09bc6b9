"""Snapping to a grid, wrapping around the room, and jumping to a random position."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from gmlike.engine.tables.random_numbers import RandomGenerator
from gmlike.engine.variables import NO_SPRITE
from gmlike.geometry.angles import nearest_whole
from gmlike.values.aliases import AsBool

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance

_ON_GRID = 0.001
_RANDOM_TRIES = 99


def _nearest_line(position: float, spacing: float) -> float:
    return nearest_whole(position / spacing) * spacing if spacing > 0 else position


def move_snap(self: Instance, hsnap: float, vsnap: float) -> None:
    """Jump to the nearest point of a grid. A spacing of 0 leaves that axis alone."""
    self.x, self.y = _nearest_line(self.x, hsnap), _nearest_line(self.y, vsnap)


def place_snapped(self: Instance, hsnap: float, vsnap: float) -> bool:
    """Whether the instance is within 0.001 of a point of a grid."""
    return not any(abs(at - _nearest_line(at, snap)) >= _ON_GRID for at, snap in ((self.x, hsnap), (self.y, vsnap)))


def _wrapped(position: float, size: float, margin: float) -> float:
    if position < -margin:
        position = position + size + 2 * margin
    if position > size + margin:
        position = position - size - 2 * margin
    return position


def move_wrap(self: Instance, hor: AsBool, vert: AsBool, margin: float) -> None:
    """Wrap to the opposite side if the instance's origin is more than `margin` outside the room."""
    rooms, x, y = self.world.rooms, self.x, self.y
    # Not chained, which is slower.
    if margin >= 0.0 and x >= 0.0 and y >= 0.0 and x <= rooms.right and y <= rooms.bottom:
        return
    if hor and not -margin <= self.x <= rooms.width + margin:
        self.x = _wrapped(self.x, rooms.width, margin)
    if vert and not -margin <= self.y <= rooms.height + margin:
        self.y = _wrapped(self.y, rooms.height, margin)


def move_random(self: Instance, hsnap: float, vsnap: float) -> None:
    """Jump to a random point of a grid at which no solid is in the way; stay put if 99 tries find none."""
    rooms, generator = self.world.rooms, self.world.part(RandomGenerator)

    def pick(low: float, high: float, snap: float) -> float:
        position, spacing = low + generator.random(high - low), nearest_whole(snap)
        return spacing * math.floor(position / spacing) if spacing > 0 and math.isfinite(position) else position

    across, down = (0.0, float(rooms.width)), (0.0, float(rooms.height))
    if self.sprite_index != NO_SPRITE or self.mask_index != NO_SPRITE:
        across = nearest_whole(self.x - self.bbox_left), nearest_whole(rooms.width + self.x - self.bbox_right)
        down = nearest_whole(self.y - self.bbox_top), nearest_whole(rooms.height + self.y - self.bbox_bottom)
    for _ in range(_RANDOM_TRIES):
        x, y = pick(*across, hsnap), pick(*down, vsnap)
        if self.place_free(x, y):
            self.x, self.y = x, y
            return
