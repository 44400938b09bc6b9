"""The Arcade window in which a game plays."""

from __future__ import annotations

import math

import arcade
import pyglet
from PIL import Image

from gmlike.engine.display import Display
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.phase import has_draw_code
from gmlike.window.composer import Composer
from gmlike.window.controllers import Controllers
from gmlike.window.layout import SMALLEST_WINDOW, opening_size
from gmlike.window.live_input import LiveInput
from gmlike.window.renderer import Renderer
from gmlike.window.session import Session
from gmlike.window.sound import Speaker

# How often to look for steps that are due. A frame is drawn only when there is something new to show.
_TICK = 1 / 240
_NO_CURSOR = -1


class GameWindow(arcade.Window):
    """Shows a session's game, and gives it the keyboard, the mouse and gamepads unless a script is playing."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._game_display = session.world.part(Display)
        self._outdated = True
        self._speaker = Speaker(session.world)
        super().__init__(
            *SMALLEST_WINDOW, self._title, resizable=True, visible=False, antialiasing=False, enable_polling=False,
            update_rate=_TICK, draw_rate=_TICK,
        )  # fmt: skip
        self.composer = Composer(session.world, self.get_pixel_ratio())
        self._renderer = Renderer(self.ctx)
        self._cursor_shown = True
        self._fit_to_game()
        self.set_minimum_size(*SMALLEST_WINDOW)
        if session.player is None:
            # pyglet keeps only weak references to handlers.
            self._live_input = LiveInput(session.world, self._locate)
            self._controllers = Controllers(session.world.gamepads)
            self.push_handlers(self._live_input)

    @property
    def _title(self) -> str:
        return "".join(filter(str.isprintable, self._game_display.caption)) or "gmlike"

    def play(self) -> None:
        """Play until the session is over or the user quits. The window stays open for `screenshot`."""
        self.center_window()
        self.set_visible()
        if self.session.player is None:
            self._controllers.watch()
        self._playing = True
        if not self.session.over:
            arcade.run()

    def screenshot(self) -> Image.Image:
        """The whole window as it is now."""
        self.switch_to()
        size = self.get_framebuffer_size()
        # Not the window's own buffer, which may be covered, or not yet resized.
        with self.ctx.framebuffer(color_attachments=[self.ctx.texture(size)]).activate() as target:
            self.on_draw()
            pixels = target.read(components=4)
        return Image.frombytes("RGBA", size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB")

    def on_update(self, delta_time: float) -> None:
        played = self.session.played
        if self._playing:
            self.session.advance(delta_time)
        if self.session.over:
            self.on_close()
        elif self.session.played > played:
            self._speaker.follow()
            self._follow_game()
            self._outdated |= self._has_new_picture()

    def _has_new_picture(self) -> bool:
        """Whether the last step was drawn. One that changes the room is not, and the old picture stays until then."""
        world = self.session.world
        canvas = world.part(Canvas)
        drawn = canvas.frame is not None and canvas.frame.scenery is world.scenery
        return canvas.events_enabled and (drawn or not has_draw_code(world))

    def _follow_game(self) -> None:
        game = self._game_display
        if self.caption != self._title:
            self.set_caption(self._title)
        if self._cursor_shown != (game.cursor != _NO_CURSOR):
            self._cursor_shown = not self._cursor_shown
            self.set_mouse_visible(self._cursor_shown)
        # A size that the user has chosen stays.
        if self._fitted_to != game.surface_size and self.get_size() == self._fitted_size:
            self._fit_to_game()

    def _fit_to_game(self) -> None:
        self._fitted_to = self._game_display.surface_size
        width, height = opening_size(self._fitted_to, (self.screen.width, self.screen.height))
        density = self.get_pixel_ratio()
        self._fitted_size = width, height + math.ceil(self.composer.help_height(round(width * density)) / density)
        self.set_size(*self._fitted_size)

    def draw(self, dt: float) -> None:
        if self._outdated:
            self._outdated = False
            super().draw(dt)

    def on_draw(self) -> None:
        size = self.get_framebuffer_size()
        self.composer.compose(*size)
        self._renderer.draw(self.composer.painter, size)

    def on_resize(self, width: int, height: int) -> None:
        self._outdated = True

    def on_expose(self) -> None:
        self._outdated = True

    def on_deactivate(self) -> None:
        # On X11 pyglet would take the next press of a key that is down now for a repeat, and drop it.
        getattr(self, "pressed_keys", set()).clear()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.ESCAPE:
            self.on_close()

    def on_close(self) -> None:
        self._playing = False
        pyglet.app.exit()

    def close(self) -> None:
        # Arcade leaves its timer running, which would reach into the next window's event loop.
        pyglet.clock.unschedule(self._dispatch_frame)
        self._speaker.close()
        super().close()

    def _locate(self, x: float, y: float) -> tuple[float, float]:
        density = self.get_pixel_ratio()
        return self.composer.to_game_window(x * density, (self.height - y) * density)
