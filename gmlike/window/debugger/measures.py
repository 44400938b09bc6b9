"""The numbers that the Turkish article's script works out for two instances, without moving either."""

from __future__ import annotations

from typing import NamedTuple

from gmlike.engine.instance import Instance
from gmlike.geometry.articles import Axis
from gmlike.values import Value, less, sign


class Along(NamedTuple):
    """The script's numbers on one axis."""

    distance: float
    # What the test compares: on y, the distance less `vv`.
    tested: float
    reach: float
    speed: float

    @property
    def is_within(self) -> bool:
        """Whether this axis's half of the test holds."""
        return less(abs(self.tested), self.reach)

    @property
    def overlap(self) -> float:
        """How deep the boxes are in each other; negative for a gap."""
        return self.reach - abs(self.distance)

    @property
    def push(self) -> float:
        """What a response on this axis adds to the position."""
        return self.speed - self.overlap * sign(self.distance)


class Measures(NamedTuple):
    """The script's numbers on both axes."""

    x: Along
    y: Along

    @property
    def collides(self) -> bool:
        """Whether the script responds."""
        return self.x.is_within and self.y.is_within

    @property
    def axis(self) -> Axis:
        """The axis that it would choose."""
        return "x" if less(abs(self.x.overlap), abs(self.y.overlap)) else "y"

    @property
    def push(self) -> float:
        """What it would add on that axis."""
        return (self.x if self.axis == "x" else self.y).push


def measure(a: Instance, b: Instance) -> Measures:
    """What `push_out(a, b)` would see."""
    dx, dy, vv = b.x - a.x, b.y - a.y, number_or_zero(a.vv)
    reach_x = (a.bbox_right - a.bbox_left) / 2 + (b.bbox_right - b.bbox_left) / 2
    reach_y = (a.bbox_bottom - a.bbox_top) / 2 + (b.bbox_bottom - b.bbox_top) / 2
    return Measures(Along(dx, dx, reach_x, number_or_zero(a.hv)), Along(dy, dy - vv, reach_y, vv))


def number_or_zero(value: Value) -> float:
    """`hv` or `vv`, in which a game may keep anything."""
    return float(value) if isinstance(value, (int, float)) else 0.0
