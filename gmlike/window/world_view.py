"""WorldView: a World as one of an Arcade program's views."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import arcade
from arcade.types import Rect, RGBOrA255
from pyglet import gl
from pyglet.math import Mat4

from gmlike.engine.drawing.commands import Point
from gmlike.engine.world import World
from gmlike.painting.projections import to_port
from gmlike.session import Session
from gmlike.window import gl_state
from gmlike.window.compositor import Compositor
from gmlike.window.controllers import Controllers
from gmlike.window.keys import KEY_CODES, MOUSE_BUTTONS
from gmlike.window.rendering import PixelRect, Renderer, clip, to_device
from gmlike.window.sound import Speaker
from gmlike.window.stray_drawing import StrayDrawing

# Arcade's cameras show depths from minus this to this.
_DEPTH_RANGE = 100
# With more instances and layer elements than this, keeping each dropped frame would slow a game that is already behind.
_MAX_KEPT_ITEMS = 500


class WorldView(arcade.View):
    """Steps a World at its room's speed, draws it, plays its sounds, and passes input on to it.

    `viewport` is the part of the window that it fills, or None for all of it. `background_color` is that of the bars
    around the picture. Without `gamepads`, it leaves them for the program to open.
    """

    def __init__(
        self,
        world: World | Session,
        window: arcade.Window | None = None,
        background_color: RGBOrA255 | None = None,
        *,
        viewport: Rect | None = None,
        gamepads: bool = True,
    ) -> None:
        if not isinstance(world, (World, Session)):
            raise TypeError(f"WorldView needs a World, such as gmlike.load(source) returns, not {world!r}")
        if not (window is None or isinstance(window, arcade.Window)):
            raise TypeError(f"window must be an arcade.Window, not {window!r}")
        super().__init__(window, background_color)
        self.viewport = viewport
        # Subclasses belong to other programs, so the state here has names that they are unlikely to choose.
        self._session = session = world if isinstance(world, Session) else Session(world, keeps_input=False)
        self._devices = session.live_input.devices if session.live_input else session.world
        self._controllers = Controllers(self._devices.gamepads) if gamepads else None
        self._speaker = Speaker(session.world)
        self._is_paused = self._has_told_of_end = False
        with gl_state.borrowed(self.window.ctx):
            self._stray_drawing = StrayDrawing(self.window.ctx)
        self._attach_world()
        self._arrange_frame()
        session.before_step = self._keep_picture

    @property
    def world(self) -> World:
        """The World that is shown."""
        return self._session.world

    @property
    def paused(self) -> bool:
        """While this is set, the World is drawn but not stepped."""
        return self._is_paused

    @paused.setter
    def paused(self, value: bool) -> None:
        if self._is_paused and not value:
            # What was tapped meanwhile was meant for a menu.
            self._devices.keyboard.forget_taps()
            self._devices.mouse.forget_taps()
        self._is_paused = value

    def _attach_world(self) -> None:
        self._compositor = Compositor(self.world, self.window.get_pixel_ratio())
        self._compositor.shows_help = False
        with gl_state.borrowed(self.window.ctx):
            self._renderer = Renderer(self.window.ctx, self._compositor.painter)
        self._speaker.close()
        self._speaker = Speaker(self.world)

    def on_update(self, delta_time: float) -> None:
        """Play the steps that are due."""
        played = self._session.played
        if not self.paused:
            with self._stray_drawing.reported(self.world):
                self._play_for(delta_time)
        if self.world is not self._compositor.world:
            self._attach_world()
        if self._is_silent():
            self._speaker.close()
        elif self._session.played > played:
            self._speaker.sync()
        had_ended, self._has_told_of_end = self._has_told_of_end, self.world.ended
        if self.world.ended and not had_ended:
            self.on_game_end()

    def _play_for(self, seconds: float) -> None:
        self._session.advance(seconds)

    def _keep_picture(self) -> None:
        """A large room that is played with no end in sight keeps only the pictures that are shown."""
        world = self.world
        is_small = len(world.roster.active) + len(world.layers.elements) <= _MAX_KEPT_ITEMS
        if world is self._compositor.world and (is_small or self._session.limit is not None):
            self._compositor.keep_picture()

    def _is_silent(self) -> bool:
        return self.paused or self.world.ended

    def on_game_end(self) -> None:
        """Called once, when the game has ended itself. Override it to show another view."""

    def on_draw(self) -> None:
        """Fill the viewport: the room on its backdrop, between bars."""
        red, green, blue, _ = self.background_color or arcade.color.BLACK
        self._draw_frame(red | green << 8 | blue << 16)

    def draw(self) -> None:
        """Draw only what is in the room, so that what the program has drawn already shows behind it."""
        self._draw_frame(None)

    def _draw_frame(self, bar_colour: int | None) -> None:
        frame = self._pixel_rect()
        self._compose_frame(frame.width, frame.height, backdrop=bar_colour is not None)
        with self._borrowing_gl():
            self._renderer.draw(frame, bar_colour)

    def _borrowing_gl(self) -> AbstractContextManager[None]:
        return gl_state.borrowed(self.window.ctx)

    def _compose_frame(self, width: int, height: int, *, backdrop: bool) -> None:
        self._compositor.compose(width, height, backdrop=backdrop)

    @contextmanager
    def room_coordinates(self, *, y_up: bool = False) -> Iterator[None]:
        """Within this block, Arcade draws in the room: scaled, scrolled and clipped as the room's first view is.

        y points down, which turns Arcade's text and textures upside down. With `y_up` it is measured up from the bottom
        of the room instead, and they are upright.
        """
        window, frame = self.window, self._arrange_frame()
        view, before = self._compositor.view, (window.projection, window.view)
        across, upward = to_device(view, (0, self.world.rooms.height if y_up else 0), frame)
        sign = -1 if y_up else 1
        window.view = Mat4()
        window.projection = Mat4(
            across[0], upward[0], 0, 0,
            sign * across[1], sign * upward[1], 0, 0,
            0, 0, -1 / _DEPTH_RANGE, 0,
            across[2], upward[2], 0, 1,
        )  # fmt: skip
        try:
            with gl_state.keeping_viewport():
                gl.glViewport(*frame[:4])
                clip(view.port, frame)
                yield
        finally:
            window.projection, window.view = before

    def to_window(self, x: float, y: float) -> Point:
        """Where a position of the room is in the window, in Arcade's coordinates."""
        frame, scale = self._arrange_frame(), self._pixels_per_unit()
        x, y = to_port(self._compositor.view, x, y)
        return (frame.left + x) / scale, (frame.bottom + frame.height - y) / scale

    def to_room(self, x: float, y: float) -> Point:
        """The position of the room that is shown at a point of the window."""
        self._arrange_frame()
        return self._compositor.view.from_window(*self._in_frame(x, y))

    def _arrange_frame(self) -> PixelRect:
        frame = self._pixel_rect()
        self._compositor.arrange(frame.width, frame.height)
        return frame

    def _pixels_per_unit(self) -> float:
        """Arcade's units are not pixels on a scaled display, unless it is drawing off screen."""
        target = self.window.ctx.active_framebuffer
        return target.width / max(self.window.width, 1) or 1 if target.is_default else 1

    def _pixel_rect(self) -> PixelRect:
        if self.viewport is None:
            left, bottom, right, top = 0, 0, *self.window.ctx.active_framebuffer.size
        elif not isinstance(self.viewport, Rect):
            raise TypeError(f"viewport must be an arcade.Rect, such as LBWH(0, 0, 480, 540), not {self.viewport!r}")
        else:
            scale = self._pixels_per_unit()
            left, right, bottom, top = (round(edge * scale) for edge in self.viewport.lrbt)
        return PixelRect(left, bottom, max(right - left, 1), max(top - bottom, 1))

    def _in_frame(self, x: float, y: float) -> Point:
        frame, scale = self._pixel_rect(), self._pixels_per_unit()
        return x * scale - frame.left, frame.bottom + frame.height - y * scale

    def _pointer_in_frame(self, x: float, y: float) -> Point:
        x, y = self._in_frame(x, y)
        # pyglet gives the top row the y of `height - 1` on X11, and of `height` elsewhere.
        return x, y - (1 if sys.platform == "linux" else 0)

    def on_show_view(self) -> None:
        """Start listening to gamepads."""
        if self._controllers and not self.window.headless:
            self._controllers.watch()

    def on_hide_view(self) -> None:
        """Stop the sounds and release all input, since the real releases will go to another view."""
        self._speaker.close()
        self._release_input()
        if self._controllers:
            self._controllers.close()

    def on_deactivate(self) -> None:
        """Release all keys and buttons, since the real releases will go to another window."""
        self._release_input()
        # Otherwise, on X11, pyglet would mistake the next press of a held key for an auto-repeat, and drop it.
        getattr(self.window, "pressed_keys", set()).clear()

    def _release_input(self) -> None:
        self._devices.keyboard.hold()
        self._devices.mouse.hold()

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        if symbol in KEY_CODES:
            self._devices.keyboard.press(KEY_CODES[symbol])
        return None

    def on_key_release(self, symbol: int, modifiers: int) -> bool | None:
        if symbol in KEY_CODES:
            self._devices.keyboard.release(KEY_CODES[symbol])
        return None

    def on_text(self, text: str) -> None:
        self._devices.keyboard.type(text)

    def on_text_motion(self, motion: int) -> None:
        if motion == arcade.key.MOTION_BACKSPACE:
            self._devices.keyboard.type("\b")

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> bool | None:
        self._move_pointer(x, y)
        return None

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> bool | None:
        if self._move_pointer(x, y) and button in MOUSE_BUTTONS:
            self._devices.mouse.press(MOUSE_BUTTONS[button])
        return None

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> bool | None:
        if button in MOUSE_BUTTONS:
            self._devices.mouse.release(MOUSE_BUTTONS[button])
        return None

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> bool | None:
        if self._move_pointer(x, y):
            self._devices.mouse.scroll(scroll_y)
        return None

    def _move_pointer(self, x: float, y: float) -> bool:
        """Tell the game where the pointer is, and return whether that is in the viewport."""
        self._devices.mouse.move(*map(math.floor, self._compositor.to_game_window(*self._pointer_in_frame(x, y))))
        return self.viewport is None or self.viewport.point_in_rect((x, y))
