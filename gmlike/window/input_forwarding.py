"""Passes the real keyboard and mouse on to the game."""

from __future__ import annotations

import math
from collections.abc import Callable

from pyglet.window import key

from gmlike.engine.world import World
from gmlike.window.keys import KEY_CODES, MOUSE_BUTTONS


class InputForwarder:
    """Handles a window's input events. `locate` converts a pointer position to the game's virtual window."""

    def __init__(self, world: World, locate: Callable[[float, float], tuple[float, float]]) -> None:
        self._keyboard = world.keyboard
        self._mouse = world.mouse
        self._locate = locate

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in KEY_CODES:
            self._keyboard.press(KEY_CODES[symbol])

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in KEY_CODES:
            self._keyboard.release(KEY_CODES[symbol])

    def on_text(self, text: str) -> None:
        self._keyboard.type(text)

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE:
            self._keyboard.type("\b")

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._mouse.move(*map(math.floor, self._locate(x, y)))

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        if button in MOUSE_BUTTONS:
            self._mouse.press(MOUSE_BUTTONS[button])

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in MOUSE_BUTTONS:
            self._mouse.release(MOUSE_BUTTONS[button])

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        self._mouse.scroll(scroll_y)

    def on_deactivate(self) -> None:
        """Release all keys and buttons, since the real releases will go to another window."""
        self._keyboard.hold()
        self._mouse.hold()
