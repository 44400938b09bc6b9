"""The Arcade window in which a game plays."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable

import arcade
import pyglet
from PIL import Image

from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.phase import has_draw_code
from gmlike.engine.host.display import Display
from gmlike.session import LiveInput, Session
from gmlike.window.compositor import QUIT_HINT, Compositor
from gmlike.window.controllers import Controllers
from gmlike.window.debug_input import DebugInput
from gmlike.window.debugger.bindings import Action, Bindings
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.view import View, window_around
from gmlike.window.gif_writer import GifWriter, steps_per_frame
from gmlike.window.input_forwarding import InputForwarder
from gmlike.window.layout import MIN_WINDOW_SIZE, opening_size
from gmlike.window.macos import close_windows_on_quit
from gmlike.window.renderer import Renderer
from gmlike.window.sound import Speaker

# How often to check for steps that are due, in seconds. A frame is drawn only when something has changed.
_TICK = 1 / 240
_NO_CURSOR = -1

# Makes sizes and pointer positions physical pixels. Arcade's default scales them differently on each system.
pyglet.options["dpi_scaling"] = "platform"


class GameWindow(arcade.Window):
    """Shows a session's game, and gives it the keyboard, the mouse and gamepads unless a script is playing.

    A `bare` window is all the game's: it has no help line, and Esc is a key like any other.
    """

    def __init__(self, session: Session, *, bare: bool = False) -> None:
        self.session = session
        self._bare = bare
        self.gif: GifWriter | None = None
        self._last_gif_step: int | None = None
        self._debug: DebugInput | None = None
        self._hint = QUIT_HINT
        self._outdated = True
        self._is_closed = False
        self._speaker = Speaker(session.world)
        super().__init__(
            *MIN_WINDOW_SIZE, self._title, resizable=True, visible=False, antialiasing=False, enable_polling=False,
            update_rate=_TICK, draw_rate=_TICK,
        )  # fmt: skip
        self._show_world()
        self._cursor_shown = True
        self._fit_to_game()
        self.set_minimum_size(*MIN_WINDOW_SIZE)
        live_input = session.live_input = LiveInput()
        # pyglet keeps only weak references to handlers.
        self._live_input = InputForwarder(live_input.devices, self._locate)
        self._controllers = Controllers(live_input.devices.gamepads)
        self.push_handlers(self._live_input)
        if not bare:
            self.push_handlers(on_key_press=self._quit_on_escape)

    def _show_world(self) -> None:
        self.compositor = Compositor(self.session.world, self.get_pixel_ratio())
        self.compositor.shows_help = not self._bare
        self._renderer = Renderer(self.ctx)
        self._speaker.close()
        self._speaker = Speaker(self.session.world)

    def offer_debugger(self, bindings: Bindings, make_debugger: Callable[[], Debugger], *, is_open: bool) -> None:
        """Listen for the debugger's keys. It opens at once if `is_open`, and otherwise when one is pressed."""
        self._debug = DebugInput(bindings, make_debugger, self._to_pixels)
        self.push_handlers(self._debug)
        if key := bindings.names[Action.HELP]:
            self._hint = f"{key} lists the keys.   {QUIT_HINT}"
        if is_open:
            self._debug.act(Action.TOGGLE)
        self._fit_to_game()

    @property
    def debugger(self) -> Debugger | None:
        """The debugger, if it has ever been opened."""
        return self._debug.view.debugger if self._debug and self._debug.view else None

    @property
    def debug_view(self) -> View | None:
        """The debugger's view, while it is open."""
        return self._debug.view if self._debug and self.debugger and self.debugger.is_open else None

    @property
    def _game_display(self) -> Display:
        return self.session.world.part(Display)

    @property
    def _title(self) -> str:
        caption = self._game_display.caption or (self.session.world.game.name if self._bare else "gmlike")
        return "".join(filter(str.isprintable, caption))

    def play(self) -> None:
        """Play until the session is over or the user quits. The window stays open for `screenshot`."""
        if not self.headless:
            self._centre()
            self.set_visible()
            self._controllers.watch()
        self._playing = True
        if self.gif:
            self.session.max_steps_per_frame = 1
            self._add_gif_frame(self.gif)
        if self.headless:
            # Arcade's headless loop ends only when the window is destroyed, and no user needs real-time pacing.
            while self._playing:
                self.on_update(1 / self.session.world.clock.speed)
        elif not self.session.over:
            if pyglet.compat_platform == "darwin":
                close_windows_on_quit()
            arcade.run()
        if self.debugger:
            self.debugger.close()

    def screenshot(self) -> Image.Image:
        """The whole window as it is now."""
        self.switch_to()
        size = self._pixels
        # Draw off screen, since the window's own buffer may be covered or not yet resized.
        with self.ctx.framebuffer(color_attachments=[self.ctx.texture(size)]).activate() as target:
            self.on_draw()
            pixels = target.read(components=4)
        return Image.frombytes("RGBA", size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB")

    def on_update(self, delta_time: float) -> None:
        session, debugger, played = self.session, self.debugger, self.session.played
        if self._playing and self._debug and debugger:
            self._debug.repeat(delta_time)
            self._outdated |= debugger.tick(delta_time) and (not debugger.is_playing or self._has_new_picture())
            self._outdated |= self._debug.had_input or (debugger.is_open and session.played != played)
            self._debug.had_input = False
        elif self._playing:
            session.advance(delta_time)
            self._outdated |= session.played > played and self._has_new_picture()
        if debugger and not debugger.is_playing:
            self._speaker.close()
        elif session.played > played:
            self._speaker.sync()
        if self.gif and self._playing:
            self._add_gif_frame(self.gif)
        if debugger.is_finished if debugger else session.over:
            self.on_close()
        elif self._outdated or session.played != played:
            self._follow_game()

    def _add_gif_frame(self, gif: GifWriter) -> None:
        speed, played = self.session.world.clock.speed, self.session.played
        if self._last_gif_step is None or abs(played - self._last_gif_step) >= steps_per_frame(speed):
            self._last_gif_step = played
            slowdown = self.debugger.slowdown if self.debugger else 1
            gif.add(self.screenshot(), steps_per_frame(speed) * slowdown / speed)

    def _has_new_picture(self) -> bool:
        """Whether the last step was drawn. A step that changes room is not, so the old picture stays on screen."""
        world = self.session.world
        canvas = world.part(Canvas)
        drawn = canvas.frame is not None and canvas.frame.scenery is world.scenery
        return canvas.events_enabled and (drawn or not has_draw_code(world))

    def _follow_game(self) -> None:
        game = self._game_display
        if self.caption != self._title:
            self.set_caption(self._title)
        if self._cursor_shown != (game.cursor != _NO_CURSOR or self.debug_view is not None):
            self._cursor_shown = not self._cursor_shown
            self.set_mouse_visible(self._cursor_shown)
        # Refit when the game's size changes or the debugger is toggled, unless the user has resized the window.
        if self._fitted_to != (game.surface_size, self.debug_view is not None) and self._pixels == self._fitted_size:
            self._fit_to_game()

    def _fit_to_game(self) -> None:
        self._fitted_to = self._game_display.surface_size, self.debug_view is not None
        density, unit = self.get_pixel_ratio(), self._desktop_unit
        screen = round(self.screen.width * unit), round(self.screen.height * unit)
        width, height = opening_size(self._fitted_to[0], screen, density)
        self.compositor.hint = "" if self.debug_view else self._hint
        size = width, height + (0 if self._bare else self.compositor.help_height(width))
        if self.debug_view:
            size = window_around(size, screen, density)
        self.set_size(math.ceil(size[0] / unit), math.ceil(size[1] / unit))
        self._fitted_size = size if self.headless else self.get_size()

    @property
    def _pixels(self) -> tuple[int, int]:
        # A headless window cannot be resized, but it is only ever drawn into a screenshot's own buffer.
        return self._fitted_size if self.headless else self.get_framebuffer_size()

    @property
    def _desktop_unit(self) -> float:
        """Physical pixels per unit of `screen.width`, `set_size` and `set_location`. macOS uses points."""
        return self.get_pixel_ratio() if sys.platform == "darwin" else 1

    def _centre(self) -> None:
        screen, unit = self.screen, self._desktop_unit
        spare = screen.width - self.width / unit, screen.height - self.height / unit
        self.set_location(screen.x + round(spare[0] / 2), screen.y + round(spare[1] / 2))

    def draw(self, dt: float) -> None:
        if self._outdated:
            self._outdated = False
            super().draw(dt)

    def on_draw(self) -> None:
        size = self._pixels
        if self.session.world is not self.compositor.world:
            self._show_world()
        if view := self.debug_view:
            view.compose(self.compositor, *size)
        else:
            self.compositor.hint, self.compositor.shows_help = self._hint, not self._bare
            self.compositor.compose(*size)
        self._renderer.draw(self.compositor.painter, size)

    def on_resize(self, width: int, height: int) -> None:
        self._outdated = True

    def on_expose(self) -> None:
        self._outdated = True

    def on_deactivate(self) -> None:
        # Otherwise, on X11, pyglet would mistake the next press of a held key for an auto-repeat, and drop it.
        getattr(self, "pressed_keys", set()).clear()

    def _quit_on_escape(self, symbol: int, modifiers: int) -> bool:
        if symbol == arcade.key.ESCAPE:
            self.on_close()
        return symbol == arcade.key.ESCAPE

    def on_close(self) -> None:
        self._playing = False
        pyglet.app.exit()

    def close(self) -> None:
        # pyglet closes a window again when it is garbage-collected, which would make Arcade forget a newer window.
        if self._is_closed:
            return
        self._is_closed = True
        # Arcade leaves its timer scheduled, and it would fire in the next window's event loop.
        pyglet.clock.unschedule(self._dispatch_frame)
        self._speaker.close()
        super().close()

    def _to_pixels(self, x: float, y: float) -> tuple[float, float]:
        # pyglet gives the top row the y of `height - 1` on X11, and of `height` elsewhere.
        return x, self.height - y - (1 if sys.platform == "linux" else 0)

    def _locate(self, x: float, y: float) -> tuple[float, float]:
        return self.compositor.to_game_window(*self._to_pixels(x, y))
