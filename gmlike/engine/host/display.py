"""The window and screen that the game sees.

They are virtual: a real window only shows this one, scaled to fit. So a game gets the same answers with and without a
real window, and whatever the user does to it.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import Room

if TYPE_CHECKING:
    from gmlike.engine.world import World

SCREEN_SIZE = (1920, 1080)
DOTS_PER_INCH = 96
MAX_SIDE = 32768
# GML's `cr_none`.
NO_CURSOR = -1
# How far inside its pixel the pointer is taken to be when HTML5 rounds it down. On the very edge, a rounding error in
# the scaling would decide between two pixels.
POINTER_OFFSET = 0.001


class Area(NamedTuple):
    """A rectangle, by its top-left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    def contains(self, x: float, y: float) -> bool:
        """Whether a point is inside."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


def overlap(first: Area, second: Area) -> Area:
    """The part that two areas share, which may be empty."""
    x, y = max(first.x, second.x), max(first.y, second.y)
    right = min(first.x + first.width, second.x + second.width)
    bottom = min(first.y + first.height, second.y + second.height)
    return Area(x, y, max(right - x, 0), max(bottom - y, 0))


def map_area(area: Area, source: Area, target: Area) -> Area:
    """Map an area from the coordinates of `source` to those of `target`."""
    across, down = target.width / source.width, target.height / source.height
    x, y = target.x + (area.x - source.x) * across, target.y + (area.y - source.y) * down
    return Area(x, y, area.width * across, area.height * down)


def _starting_size(room: Room) -> tuple[int, int]:
    """The first room's size, or that of its view ports."""
    width: float = room.width
    height: float = room.height
    if room.views_enabled and (views := [view for view in room.views if view.visible]):
        width = max(view.port_x + view.port_width for view in views)
        height = max(view.port_y + view.port_height for view in views)
    # A World made in Python may be infinitely large.
    return max(int(min(width, 2**31)), 1), max(int(min(height, 2**31)), 1)


def _within(port: Area, size: tuple[float, float], x: float, y: float) -> tuple[float, float]:
    """A point of the window, in the coordinates of something of this size that is stretched over `port`."""
    return (x - port.x) * size[0] / port.width, (y - port.y) * size[1] / port.height


class Display:
    """The game's window, and the GUI layer that is stretched over its picture. Get it with `world.part(Display)`."""

    def __init__(self, world: World) -> None:
        first = world.game.rooms[0]
        self.windowed_size = _starting_size(first)
        # The size of the application surface, on which the room is drawn. `surface_resize` changes it.
        self.surface_size = self.windowed_size
        self.caption = world.game.name or first.name
        self.colour = 0
        self.fullscreen = False
        self.borderless_fullscreen = False
        self.shows_border = True
        self.cursor = 0
        self.sleep_margin = 10.0
        self.timing_method = 1
        self.position = (0, 0)
        self.centre()
        # The game may fix the GUI layer's size, or else its scale and offset in the window.
        self.chosen_gui_size: tuple[float, float] | None = None
        self.gui_scale: tuple[float, float] | None = None
        self.gui_offset = (0.0, 0.0)
        self._html5 = not world.profile.windows

    @property
    def size(self) -> tuple[int, int]:
        """Width and height of the game's window."""
        return SCREEN_SIZE if self.fullscreen else self.windowed_size

    @property
    def corner(self) -> tuple[int, int]:
        """Where the window's top-left corner is on the screen."""
        return (0, 0) if self.fullscreen else self.position

    def centre(self) -> None:
        """Put the window in the middle of the screen."""
        width, height = self.windowed_size
        self.position = (SCREEN_SIZE[0] - width) // 2, (SCREEN_SIZE[1] - height) // 2

    @property
    def picture(self) -> Area:
        """Where the application surface lies in the window: as large as fits, keeping its aspect ratio."""
        (width, height), (surface_width, surface_height) = self.size, self.surface_size
        if width * surface_height >= height * surface_width:
            fitted = surface_width * height / surface_height
            return Area((width - fitted) / 2, 0, fitted, height)
        fitted = surface_height * width / surface_width
        return Area(0, (height - fitted) / 2, width, fitted)

    @property
    def gui_size(self) -> tuple[float, float]:
        """Width and height of the GUI layer."""
        if self.gui_scale:
            return self.size[0] / self.gui_scale[0], self.size[1] / self.gui_scale[1]
        return self.chosen_gui_size or (self.size if self._html5 else self.surface_size)

    @property
    def gui_port(self) -> Area:
        """Where the GUI layer lies in the window."""
        return Area(*self.gui_offset, *self.size) if self.gui_scale else self.picture

    def window_to_gui(self, x: float, y: float) -> tuple[float, float]:
        """The GUI position under a point of the game's window."""
        if not self._html5:
            return _within(self.gui_port, self.gui_size, x, y)
        # HTML5 ignores the scale and offset of a maximised GUI layer here, and drops the fraction.
        x, y = _within(self.picture, self.chosen_gui_size or self.size, x + POINTER_OFFSET, y + POINTER_OFFSET)
        return x - math.modf(x)[0], y - math.modf(y)[0]
