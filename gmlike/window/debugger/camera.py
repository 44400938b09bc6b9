"""The debugger's camera: zooming and panning over the room."""

from __future__ import annotations

import math

from gmlike.engine.drawing.commands import Point
from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import Projection
from gmlike.geometry.boxes import Box

# In window pixels per room pixel.
MIN_SCALE = 1 / 64
MAX_SCALE = 128


def scale_of(projection: Projection) -> float:
    """Window pixels per room pixel."""
    return abs(projection.port.width / projection.area.width)


class Camera:
    """The debugger's own view of the room. Until it is zoomed or panned, the game's view is shown."""

    def __init__(self) -> None:
        self.centre: Point | None = None
        self._scale = 1.0

    def projection(self, viewport: Area) -> Projection | None:
        """The projection onto the viewport, or None while the game's own view is shown."""
        if self.centre is None:
            return None
        width, height = viewport.width / self._scale, viewport.height / self._scale
        return Projection(Area(self.centre[0] - width / 2, self.centre[1] - height / 2, width, height), viewport)

    def zoom(self, shown: Projection, viewport: Area, pointer: Point, notches: float) -> None:
        """Zoom about the pointer, by a factor of sqrt(2) per wheel notch."""
        shown = self.projection(viewport) or shown
        level = round(2 * math.log2(scale_of(shown))) + min(max(notches, -8), 8)
        self._scale = min(max(2 ** (level / 2), MIN_SCALE), MAX_SCALE)
        self._put(shown.from_window(*pointer), pointer, viewport)

    def pan(self, shown: Projection, viewport: Area, start: Point, end: Point) -> None:
        """Pan so that the room position under window point `start` moves to `end`."""
        shown = self.projection(viewport) or shown
        self._scale = scale_of(shown)
        self._put(shown.from_window(*start), end, viewport)

    def look_at(self, shown: Projection, box: Box) -> None:
        """Centre a box, at the scale that is shown."""
        if abs(sum(box)) < 1e9:
            self.centre, self._scale = ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), scale_of(shown)

    def _put(self, position: Point, pointer: Point, viewport: Area) -> None:
        offset = pointer[0] - viewport.x - viewport.width / 2, pointer[1] - viewport.y - viewport.height / 2
        self.centre = position[0] - offset[0] / self._scale, position[1] - offset[1] / self._scale
