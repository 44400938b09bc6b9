"""The parts of a frame that answer to the mouse."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gmlike.engine.host.display import Area
from gmlike.window.debugger.bindings import Action


class Heading(NamedTuple):
    """A section's heading, which folds it."""

    title: str


class Track(NamedTuple):
    """The timeline: where its two ends are, and their steps."""

    left: float
    right: float
    first: int
    last: int

    def step_at(self, x: float) -> int:
        """The step at a place along it."""
        share = min(max((x - self.left) / max(self.right - self.left, 1), 0), 1)
        return self.first + round(share * (self.last - self.first))

    def place_of(self, step: float) -> int:
        """The place of a step along it."""
        share = min(max((step - self.first) / (self.last - self.first), 0), 1)
        return round(self.left + share * (self.right - self.left))


class Column(NamedTuple):
    """A column of the inspector, which scrolls."""

    number: int


Target = Action | Heading | Track | Column
Hotspots = list[tuple[Area, Target]]


def targets_at(hotspots: Sequence[tuple[Area, Target]], x: float, y: float) -> list[Target]:
    """What is under a point, topmost first."""
    return [target for area, target in reversed(hotspots) if area.contains(x, y)]
