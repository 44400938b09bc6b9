"""Zooming and panning over the room."""

from __future__ import annotations

import math

from gmlike.engine.drawing.commands import Point
from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import Projection

# In real pixels to one of the room's.
SMALLEST_SCALE = 1 / 64
LARGEST_SCALE = 128


def scale_of(projection: Projection) -> float:
    """How many real pixels show one of the room's."""
    return abs(projection.port.width / projection.area.width)


class Lens:
    """The debugger's own view of the room. Until it is zoomed or panned, the game's view is shown."""

    def __init__(self) -> None:
        self.centre: Point | None = None
        self._scale = 1.0

    def projection(self, stage: Area) -> Projection | None:
        """What the stage shows; None for the game's own view."""
        if self.centre is None:
            return None
        width, height = stage.width / self._scale, stage.height / self._scale
        return Projection(Area(self.centre[0] - width / 2, self.centre[1] - height / 2, width, height), stage)

    def zoom(self, shown: Projection, stage: Area, pointer: Point, notches: float) -> None:
        """Zoom about the pointer, by half a doubling a notch."""
        shown = self.projection(stage) or shown
        level = round(2 * math.log2(scale_of(shown))) + min(max(notches, -8), 8)
        self._scale = min(max(2 ** (level / 2), SMALLEST_SCALE), LARGEST_SCALE)
        self._put(shown.from_window(*pointer), pointer, stage)

    def pan(self, shown: Projection, stage: Area, start: Point, end: Point) -> None:
        """Slide what is under one point of the window to another."""
        shown = self.projection(stage) or shown
        self._scale = scale_of(shown)
        self._put(shown.from_window(*start), end, stage)

    def _put(self, position: Point, pointer: Point, stage: Area) -> None:
        offset = pointer[0] - stage.x - stage.width / 2, pointer[1] - stage.y - stage.height / 2
        self.centre = position[0] - offset[0] / self._scale, position[1] - offset[1] / self._scale
