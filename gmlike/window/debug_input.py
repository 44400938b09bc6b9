"""Passes key and mouse events to the debugger first. The game never sees an event that the debugger handles."""

from __future__ import annotations

from collections.abc import Callable

from pyglet.window import key, mouse

from gmlike.engine.drawing.commands import Point
from gmlike.window.debugger.bindings import Action, Bindings
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.gestures import Button, Gestures
from gmlike.window.debugger.prompt import MAX_LENGTH, Prompt
from gmlike.window.debugger.view import View
from gmlike.window.keys import KEY_CODES

_BUTTONS: dict[int, Button] = {mouse.LEFT: "left", mouse.MIDDLE: "middle", mouse.RIGHT: "right"}
_DELETIONS = {key.MOTION_BACKSPACE: -1, key.MOTION_DELETE: 1}
_CURSOR_MOVES = {
    key.MOTION_LEFT: -1,
    key.MOTION_RIGHT: 1,
    key.MOTION_BEGINNING_OF_LINE: -MAX_LENGTH,
    key.MOTION_END_OF_LINE: MAX_LENGTH,
}
_REPEAT_DELAY = 0.4
_REPEAT_INTERVAL = 1 / 30


class DebugInput:
    """Handles a window's input events. The debugger is created on first use."""

    def __init__(
        self, bindings: Bindings, make_debugger: Callable[[], Debugger], to_pixels: Callable[[float, float], Point]
    ) -> None:
        self.view: View | None = None
        # Set by any input that the debugger handles. The window clears it.
        self.had_input = False
        self._bindings = bindings
        self._make_debugger = make_debugger
        self._to_pixels = to_pixels
        self._gestures: Gestures | None = None
        self._held: Action | None = None
        self._seconds_to_repeat = 0.0

    @property
    def bindings(self) -> Bindings:
        """The keys for the game as it was last loaded."""
        return self.view.debugger.bindings if self.view else self._bindings

    def start(self) -> View:
        """The debugger's view. The first call creates the debugger, closed."""
        if self.view is None:
            self.view = View(self._make_debugger())
            self._gestures = Gestures(self.view)
        return self.view

    def act(self, action: Action) -> None:
        """Perform an action."""
        self.start().act(action)
        self.had_input = True

    def repeat(self, seconds: float) -> None:
        """Auto-repeat a held step key. A stall counts as one interval at most, since the release may be queued."""
        self._seconds_to_repeat -= min(seconds, _REPEAT_INTERVAL)
        if self._held and self._seconds_to_repeat <= 0 and self.view and self.view.debugger.goal is None:
            self._seconds_to_repeat = _REPEAT_INTERVAL
            self.act(self._held)

    def _typing(self) -> Prompt | None:
        """The open prompt, which takes every key."""
        prompt = self.view.commands.prompt if self.view else None
        self.had_input |= prompt is not None
        return prompt

    def on_text(self, text: str) -> bool:
        # Enter is taken as text, since its text would otherwise reach the game once the key had closed the prompt.
        if (prompt := self._typing()) and text in ("\r", "\n"):
            self.start().commands.submit()
        elif prompt and text.isprintable():
            prompt.type(text)
        return prompt is not None

    def on_text_motion(self, motion: int) -> bool:
        if (prompt := self._typing()) and motion in _DELETIONS:
            prompt.delete(_DELETIONS[motion])
        elif prompt and motion in _CURSOR_MOVES:
            prompt.move(_CURSOR_MOVES[motion])
        return prompt is not None

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if self._typing():
            if symbol == key.ESCAPE:
                self.start().commands.prompt = None
            return True
        if symbol == key.ESCAPE and self.view and self.view.debugger.cancel_search():
            return True
        if action := self.bindings.actions.get(KEY_CODES.get(symbol, 0)):
            self._held = action if action in (Action.BACK, Action.FORWARD) else None
            self._seconds_to_repeat = _REPEAT_DELAY
            self.act(action)
        return action is not None

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if self.view and KEY_CODES.get(symbol, 0) in self.view.debugger.bindings.actions:
            self._held = None

    def on_deactivate(self) -> None:
        self._held = None

    def _capturing(self, x: float, y: float) -> Gestures | None:
        gestures = self._gestures if self._gestures and self._gestures.captures(self._to_pixels(x, y)) else None
        self.had_input |= gestures is not None
        return gestures

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> bool:
        gestures = self._capturing(x, y)
        if self._gestures:
            self._gestures.move(self._to_pixels(x, y))
        return gestures is not None

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> bool:
        return self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> bool:
        if (gestures := self._capturing(x, y)) and button in _BUTTONS:
            gestures.press(self._to_pixels(x, y), _BUTTONS[button])
        return gestures is not None

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        # Releases always reach the game too, or a button that it saw pressed would stay down.
        if self._gestures:
            self._gestures.release()
            self.had_input = True

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> bool:
        if gestures := self._capturing(x, y):
            gestures.scroll(self._to_pixels(x, y), scroll_y)
        return gestures is not None
