"""The areas of the debugger's window that respond to the mouse."""

from __future__ import annotations

from typing import NamedTuple

from gmlike.engine.host.display import Area
from gmlike.engine.instance import Instance
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.search import Sought
from gmlike.window.debugger.variables import Variable


class Heading(NamedTuple):
    """A section's heading. Clicking it folds the section."""

    title: str


class Track(NamedTuple):
    """The timeline's slider: the x of its two ends, and the steps there."""

    left: float
    right: float
    first: int
    last: int

    def step_at(self, x: float) -> int:
        """The step at an x position."""
        fraction = min(max((x - self.left) / max(self.right - self.left, 1), 0), 1)
        return self.first + round(fraction * (self.last - self.first))

    def x_of(self, step: float) -> int:
        """The x position of a step."""
        fraction = min(max((step - self.first) / (self.last - self.first), 0), 1)
        return round(self.left + fraction * (self.right - self.left))


class Column(NamedTuple):
    """A column of the inspector, which scrolls."""

    number: int


class Fold(NamedTuple):
    """A row that opens to show what is inside it: an object's instances, a struct or an array."""

    subject: str | Variable


class Graphed(NamedTuple):
    """A number's name, or its graph. Clicking it shows or hides the graph."""

    variable: Variable


class Editable(NamedTuple):
    """A variable's value. Clicking it asks for a new one."""

    variable: Variable


Target = Action | Sought | Heading | Track | Column | Fold | Graphed | Editable | Instance
Hotspots = list[tuple[Area, Target]]


def targets_at(hotspots: Hotspots, x: float, y: float) -> list[Target]:
    """What is under a point, topmost first."""
    return [target for area, target in reversed(hotspots) if area.contains(x, y)]
