"""The Arcade window in which a game plays."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from contextlib import nullcontext

import arcade
import pyglet
from arcade.gl import Context
from PIL import Image

from gmlike.engine.host.dialogs import Answer, Dialog
from gmlike.engine.host.display import NO_CURSOR, Display
from gmlike.session import Session
from gmlike.window.asking import Asker
from gmlike.window.collecting import PacedCollector
from gmlike.window.compositor import Compositor
from gmlike.window.debugger.bindings import Action, Bindings
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.view import View, window_around
from gmlike.window.game_view import GameView
from gmlike.window.gif_writer import GifWriter, steps_per_frame
from gmlike.window.layout import MIN_WINDOW_SIZE, opening_size
from gmlike.window.macos import close_windows_on_quit

# How often to check for steps that are due, in seconds. A frame is drawn only when something has changed.
_TICK = 1 / 240
# The height to leave free at the bottom of the screen.
_TASK_BAR = 48


def _current_window() -> arcade.Window | None:
    try:
        return arcade.get_window()
    except RuntimeError:
        return None


class GameWindow(arcade.Window):
    """A window around a `GameView`. It follows the game's size and caption, takes pictures, and closes at the end.

    A `bare` window is all the game's: it has no help line, and Esc never closes it.
    """

    def __init__(self, session: Session, *, bare: bool = False) -> None:
        self.session = session
        self._bare = bare
        self.gif: GifWriter | None = None
        self.wants_next = False
        self._last_gif_step: int | None = None
        self._is_closed = False
        self._asker: Asker | None = None
        self._collector = PacedCollector()
        self._followed_step = session.played
        self._hosts_window, self._hosts_scaling = _current_window(), pyglet.options["dpi_scaling"]
        # Makes sizes and pointer positions physical pixels. Arcade's default scales them differently on each system.
        pyglet.options["dpi_scaling"] = "platform"
        super().__init__(
            *MIN_WINDOW_SIZE, self._title, resizable=True, visible=False, antialiasing=False, enable_polling=False,
            update_rate=_TICK, draw_rate=_TICK,
        )  # fmt: skip
        self.game_view = GameView(session, self, bare=bare)
        self.show_view(self.game_view)
        self._cursor_shown = True
        self._fit_to_game()
        self.set_minimum_size(*MIN_WINDOW_SIZE)
        self.push_handlers(on_key_press=self._quit_on_escape)

    def offer_next_example(self) -> None:
        """Let N close the window, and set `wants_next`. Call it before `offer_debugger`, whose prompt takes N too."""
        self.game_view.extra_hint = "N opens the next example."
        self.push_handlers(on_key_press=self._leave_on_n)

    def _leave_on_n(self, symbol: int, modifiers: int) -> bool:
        if symbol == arcade.key.N:
            self.wants_next = True
            self.on_close()
        return self.wants_next

    def offer_debugger(
        self, bindings: Bindings, make_debugger: Callable[[], Debugger], *, is_open: bool, starts: bool = False
    ) -> None:
        """Listen for the debugger's keys. It opens at once if `is_open`; with `starts`, it runs even while closed."""
        debug_input = self.game_view.add_debugger(bindings, make_debugger)
        self.push_handlers(debug_input)
        if is_open:
            debug_input.act(Action.TOGGLE)
        elif starts:
            debug_input.start()
        self._fit_to_game()

    @property
    def compositor(self) -> Compositor:
        """What lays out the window."""
        return self.game_view.compositor

    @property
    def debugger(self) -> Debugger | None:
        """The debugger, if it has been started."""
        return self.game_view.debugger

    @property
    def debug_view(self) -> View | None:
        """The debugger's view, while it is open."""
        return self.game_view.debug_view

    @property
    def _game_display(self) -> Display:
        return self.session.world.part(Display)

    @property
    def _title(self) -> str:
        caption = self._game_display.caption or (self.session.world.game.name if self._bare else "gmlike")
        return "".join(filter(str.isprintable, caption))

    def play(self) -> None:
        """Play until the session is over or the user quits. The window stays open for `screenshot`."""
        # Without a screen nobody would see a pause.
        with nullcontext() if self.headless else self._collector:
            self._play()

    def _play(self) -> None:
        if not self.headless:
            # A run of a set length must end by itself.
            self.session.ask = self.ask if self.session.limit is None else None
            self._centre()
            self.set_visible()
        self.game_view.paused = False
        if self.gif:
            self.session.max_steps_per_frame = 1
            self._add_gif_frame(self.gif)
        if self.headless:
            # Arcade's headless loop ends only when the window is destroyed, and no user needs real-time pacing.
            while not self.game_view.paused:
                for each in (self.game_view, self):
                    each.on_update(1 / self.session.world.clock.speed)
        elif not self.session.over:
            if pyglet.compat_platform == "darwin":
                close_windows_on_quit()
            arcade.run()
        if self.debugger:
            self.debugger.close()

    def ask(self, dialog: Dialog) -> Answer:
        """Show a dialog in place of the game, and wait for its answer."""
        if not self.visible:
            self._centre()
            self.set_visible()
        self._asker = self._asker or Asker(self)
        answer = self._asker(dialog)
        self.set_mouse_visible(self._cursor_shown)
        self.game_view.is_outdated = True
        return answer

    def screenshot(self) -> Image.Image:
        """The whole window as it is now."""
        self.switch_to()
        size = self._pixels
        # Draw off screen, since the window's own buffer may be covered or not yet resized.
        with self.ctx.framebuffer(color_attachments=[self.ctx.texture(size)]).activate() as target:
            self.game_view.on_draw()
            pixels = target.read(components=4)
        return Image.frombytes("RGBA", size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB")

    def on_update(self, delta_time: float) -> None:
        """Runs after the view's own `on_update`."""
        session, debugger = self.session, self.debugger
        self._collector.tick(session.world)
        if self.gif and not self.game_view.paused:
            self._add_gif_frame(self.gif)
        if debugger.is_finished if debugger else session.over:
            self.on_close()
        elif self.game_view.is_outdated or session.played != self._followed_step:
            self._followed_step = session.played
            self._follow_game()

    def _add_gif_frame(self, gif: GifWriter) -> None:
        speed, played = self.session.world.clock.speed, self.session.played
        if self._last_gif_step is None or abs(played - self._last_gif_step) >= steps_per_frame(speed):
            self._last_gif_step = played
            slowdown = self.debugger.slowdown if self.debugger else 1
            gif.add(self.screenshot(), steps_per_frame(speed) * slowdown / speed)

    def _follow_game(self) -> None:
        game = self._game_display
        if self.caption != self._title:
            self.set_caption(self._title)
        if self._cursor_shown != (game.cursor != NO_CURSOR or self.debug_view is not None):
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
        self.compositor.hint = "" if self.debug_view else self.game_view.hint
        size = width, height + (0 if self._bare else self.compositor.help_height(width))
        if self.debug_view:
            size = window_around(size, screen, density)
        self.set_size(math.ceil(size[0] / unit), math.ceil(size[1] / unit))
        self._fitted_size = size if self.headless else self.get_size()
        if self.visible and not self.headless:
            self._keep_on_screen(size[0] / unit, size[1] / unit)

    def _keep_on_screen(self, width: float, height: float) -> None:
        """A window grows to the right and down, so move it back if that has taken it over its screen's edge."""
        x, y = self.get_location()
        screens = self.display.get_screens()
        screen = next(
            (it for it in screens if it.x <= x < it.x + it.width and it.y <= y < it.y + it.height), self.screen
        )
        spare = screen.width - width, screen.height - height
        if x - screen.x > spare[0] or y - screen.y > spare[1] - min(spare[1] / 2, _TASK_BAR):
            self.set_location(min(x, screen.x + round(spare[0] / 2)), min(y, screen.y + round(spare[1] / 2)))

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
        if self.game_view.is_outdated:
            self.game_view.is_outdated = False
            super().draw(dt)

    def _quit_on_escape(self, symbol: int, modifiers: int) -> bool:
        if quits := symbol == arcade.key.ESCAPE and self.game_view.escape_quits:
            self.on_close()
        return quits

    def on_close(self) -> None:
        self.game_view.paused = True
        pyglet.app.exit()

    def close(self) -> None:
        # pyglet closes a window again when it is garbage-collected, which would make Arcade forget a newer window.
        if self._is_closed:
            return
        self._is_closed = True
        # Arcade leaves its timer scheduled, and it would fire in the next window's event loop.
        pyglet.clock.unschedule(self._dispatch_frame)
        # There is no view if the window could not be opened.
        if hasattr(self, "game_view"):
            self.hide_view()
        super().close()
        pyglet.options["dpi_scaling"] = self._hosts_scaling
        # Arcade has one current window, and would now have none.
        if (window := self._hosts_window) and window.context:
            arcade.set_window(window)
            window.switch_to()
            Context.activate(window.ctx)
