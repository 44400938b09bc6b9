"""The window and screen as the game knows them.

They are virtual: a real window only shows this one, scaled to fit. So a game gets the same answers with and without a
real window, and whatever the user does to it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.world import World

SCREEN_SIZE = (1920, 1080)


class Display:
    """The game's window, and the GUI layer that is stretched over it. Get it with `world.part(Display)`."""

    def __init__(self, world: World) -> None:
        first = world.game.rooms[0]
        self.windowed_size: tuple[int, int] = (max(first.width, 1), max(first.height, 1))
        self.caption = world.game.name or first.name
        self.fullscreen = False
        # What the game has asked for; None follows the window.
        self.chosen_gui_size: tuple[float, float] | None = None

    @property
    def size(self) -> tuple[int, int]:
        """Width and height of the game's window."""
        return SCREEN_SIZE if self.fullscreen else self.windowed_size

    @property
    def gui_size(self) -> tuple[float, float]:
        """Width and height of the GUI layer."""
        return self.chosen_gui_size or self.size

    def window_to_gui(self, x: float, y: float) -> tuple[float, float]:
        """The GUI position under a point of the game's window."""
        (width, height), (gui_width, gui_height) = self.size, self.gui_size
        return x * gui_width / width, y * gui_height / height
