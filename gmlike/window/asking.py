"""Showing a dialog in the window, in the middle of a step, until it is answered."""

from __future__ import annotations

import time

import arcade

from gmlike.engine.drawing.commands import Clear
from gmlike.engine.host.dialogs import Answer, Dialog
from gmlike.engine.host.display import Area
from gmlike.engine.world import World
from gmlike.painting.painter import Painter
from gmlike.window import gl_state
from gmlike.window.debugger import theme
from gmlike.window.debugger.pen import Pen
from gmlike.window.dialog_box import DialogBox
from gmlike.window.rendering import PixelRect, Renderer

_SECONDS_BETWEEN_FRAMES = 1 / 60


class Asker:
    """Asks in a window. Releases of keys and buttons still reach the game, so that none stays held."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        with gl_state.borrowed(window.ctx):
            self._painter = Painter(World())
            self._renderer = Renderer(window.ctx, self._painter)
        self._box = DialogBox(Dialog("message", ""))
        self._is_closing = False

    def __call__(self, dialog: Dialog) -> Answer:
        """The answer. Closing the window cancels this dialog and any that follow it."""
        window, box = self._window, DialogBox(dialog)
        self._box = box
        window.push_handlers(self)
        window.set_mouse_visible(True)
        try:
            while not (box.is_done or self._is_closing):
                with gl_state.borrowed(window.ctx):
                    self._draw()
                time.sleep(_SECONDS_BETWEEN_FRAMES)
                window.dispatch_events()
        finally:
            window.remove_handlers(self)
        box.finish(accepted=False)
        return box.answer

    def _draw(self) -> None:
        window = self._window
        window.switch_to()
        width, height = window.get_framebuffer_size()
        pen = Pen(Area(0, 0, width, height), theme.style_for(2 * width, 2 * height, window.get_pixel_ratio()))
        self._box.draw(pen)
        self._painter.begin_frame()
        self._painter.paint(pen.projection, [Clear(theme.PANEL), *pen.commands])
        self._renderer.draw(PixelRect(0, 0, width, height), 0)
        window.flip()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol in (arcade.key.ENTER, arcade.key.NUM_ENTER, arcade.key.ESCAPE):
            self._box.finish(accepted=symbol != arcade.key.ESCAPE)
        return True

    def on_text(self, text: str) -> bool:
        self._box.type(text)
        return True

    def on_text_motion(self, motion: int) -> bool:
        if motion == arcade.key.MOTION_BACKSPACE:
            self._box.erase()
        return True

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> bool:
        _, height = self._window.get_framebuffer_size()
        scale = height / max(self._window.height, 1)
        self._box.click(x * scale, height - y * scale)
        return True

    def on_close(self) -> None:
        self._is_closing = True
