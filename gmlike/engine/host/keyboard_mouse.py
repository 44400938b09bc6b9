"""The keyboard and mouse. Changes made between steps take effect at the next one.

A button changes at most once a step, so a tap shorter than a step is held for one step. That is why the `held` of each
step is all that a replay needs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gmlike.assets.keys import ANY_KEY, ESCAPE, NO_KEY, VIRTUAL_KEYS, key_code

KEY_CODES = range(256)
MAX_TEXT_LENGTH = 1024
_BACKSPACE = VIRTUAL_KEYS["vk_backspace"]
_EITHER_SIDE = {
    VIRTUAL_KEYS[f"vk_{side}{name}"]: VIRTUAL_KEYS[f"vk_{name}"]
    for name in ("shift", "control", "alt")
    for side in "lr"
}

MOUSE_BUTTONS = {"mb_left": 1, "mb_right": 2, "mb_middle": 3, "mb_side1": 4, "mb_side2": 5}
ANY_BUTTON = -1
NO_BUTTON = 0


class ButtonLatch:
    """Buttons that change at any time and are read once per step. A tap between two reads is not lost."""

    def __init__(self) -> None:
        self._held: frozenset[int] = frozenset()
        self._wanted: set[int] = set()
        # The buttons that have changed since the last read, even if they have changed back.
        self._flipped: set[int] = set()

    def move(self, button: int, *, down: bool) -> None:
        """Press or release one button."""
        (self._wanted.add if down else self._wanted.discard)(button)
        if down != (button in self._held):
            self._flipped.add(button)

    def hold(self, buttons: Iterable[int]) -> None:
        """Hold exactly these buttons."""
        self._wanted = set(buttons)
        self._flipped = self._wanted ^ self._held

    def forget_taps(self) -> None:
        """Forget the changes since the last read that have been undone."""
        self.hold(self._wanted)

    def read(self) -> frozenset[int]:
        """The buttons that are down for the next step."""
        if self._flipped:
            self._held ^= self._flipped
            self._flipped = self._wanted ^ self._held
        return self._held


def _key(key: int | str) -> int:
    code = key_code(key) if isinstance(key, str) else key
    if code not in KEY_CODES or code in (NO_KEY, ANY_KEY):
        raise ValueError(f"{key!r} is not a key that can be pressed: use a name such as 'vk_left', or 2 to 255")
    return int(code)


class Keyboard:
    """The keyboard. A key is a code or a name such as "vk_left" or "A"."""

    def __init__(self, *, windows: bool = False) -> None:
        self._windows = windows
        # What the player did for this step.
        self.held: frozenset[int] = frozenset()
        self.typed = ""
        # What the game sees, after its own key map, simulated presses and clearing; with `vk_anykey` or `vk_nokey`.
        self.down = {NO_KEY}
        self.pressed = {NO_KEY}
        self.released = {NO_KEY}
        self.key = self.last_key = NO_KEY
        self.text = self.last_character = ""
        self.mapping: dict[int, int] = {}
        self.num_lock = False
        # Tells the window to leave that key to the game.
        self.was_asked_for_escape = False
        self._latch = ButtonLatch()
        self._typing = ""
        # The player's keys and the simulated ones together, before `keyboard_set_map` is applied.
        self._raw_down: set[int] = set()
        self._raw_pressed: list[int] = []
        self._raw_released: list[int] = []

    def is_down(self, key: int | str) -> bool:
        """Whether a key is down in this step: GML's `keyboard_check`."""
        return self._queried(key) in self.down

    def was_pressed(self, key: int | str) -> bool:
        """Whether a key went down as this step began: GML's `keyboard_check_pressed`."""
        return self._queried(key) in self.pressed

    def was_released(self, key: int | str) -> bool:
        """Whether a key came up as this step began: GML's `keyboard_check_released`."""
        return self._queried(key) in self.released

    def _queried(self, key: int | str) -> int:
        """A key that a game may ask about, which can also be `vk_anykey` or `vk_nokey`."""
        code = key_code(key) if isinstance(key, str) else key
        if code not in KEY_CODES:
            raise ValueError(f"{key!r} is not a key: use a name such as 'vk_left', or 0 to 255")
        if code == ESCAPE:
            self.was_asked_for_escape = True
        return int(code)

    def press(self, key: int | str) -> None:
        """Press a key."""
        self._latch.move(_key(key), down=True)

    def release(self, key: int | str) -> None:
        """Release a key."""
        self._latch.move(_key(key), down=False)

    def hold(self, *keys: int | str) -> None:
        """Hold exactly these keys from now on."""
        self._latch.hold(map(_key, keys))

    def type(self, text: str) -> None:
        """Add to `keyboard_string`, pressing no key. A backspace character erases."""
        self._typing += text

    def forget_taps(self) -> None:
        """Drop what has been tapped or typed since the last step. Keys that are still held stay so."""
        self._latch.forget_taps()
        self._typing = ""

    def simulate_press(self, key: int) -> None:
        """Press a key from GML, as `keyboard_key_press` does."""
        if key not in self._raw_down:
            self._raw_down.add(key)
            self._raw_pressed.append(key)

    def simulate_release(self, key: int) -> None:
        """Release a key from GML, as `keyboard_key_release` does."""
        self._raw_down.discard(key)
        self._raw_released.append(key)

    def clear(self, key: int) -> None:
        """Forget a key for this step; on Windows, until it is pressed again."""
        for keys in (self.down, self.pressed, self.released):
            keys.discard(key)
        if self._windows:
            self._raw_down = {raw for raw in self._raw_down if self.mapping.get(raw, raw) != key}

    def clear_all(self) -> None:
        """Forget the keys for this step, and what has been typed."""
        self.down, self.pressed, self.released = {NO_KEY}, {NO_KEY}, {NO_KEY}
        self.key = self.last_key = NO_KEY
        self.text = self.last_character = ""

    def begin_step(self) -> None:
        """Apply the input that arrived since the last step."""
        before, self.held = self.held, self._latch.read()
        if before != self.held:
            was, now = _with_either_side(before), _with_either_side(self.held)
            for key in sorted(now - was):
                self.simulate_press(key)
            for key in sorted((was - now) & self._raw_down):
                self.simulate_release(key)
        self.down = self._mapped(self._raw_down) if self._raw_down else {NO_KEY}
        self.pressed = self._mapped(self._raw_pressed) if self._raw_pressed else {NO_KEY}
        self.released = self._mapped(self._raw_released) if self._raw_released else {NO_KEY}
        self._follow_current_key()
        if self._typing or self.typed or self._raw_pressed:
            self._apply_typing()
        self._raw_pressed, self._raw_released = [], []

    def _mapped(self, keys: Iterable[int]) -> set[int]:
        mapped = {self.mapping.get(key, key) for key in keys} - {NO_KEY, ANY_KEY}
        mapped.add(ANY_KEY if mapped else NO_KEY)
        return mapped

    def _follow_current_key(self) -> None:
        # In HTML5 a key becomes the last one only when it stops being the current one.
        if self._raw_pressed:
            newest = self._raw_pressed[-1]
            self.last_key = newest if self._windows else self.key or self.last_key
            self.key = newest
        elif self.key not in self.down:
            self.last_key = self.last_key if self._windows else self.key
            self.key = NO_KEY

    def _apply_typing(self) -> None:
        self.typed, self._typing = self._typing, ""
        erases = _BACKSPACE in self._raw_pressed and "\b" not in self.typed
        for character in "\b" * erases + self.typed:
            if character == "\b":
                self.text, self.last_character = self.text[:-1], character
            elif character.isprintable():
                self.text, self.last_character = (self.text + character)[-MAX_TEXT_LENGTH:], character


def _with_either_side(keys: frozenset[int]) -> frozenset[int]:
    return keys | {_EITHER_SIDE[key] for key in keys if key in _EITHER_SIDE}


def _button(button: int | str) -> int:
    number = MOUSE_BUTTONS.get(button) if isinstance(button, str) else button
    if number is None or number not in MOUSE_BUTTONS.values():
        raise ValueError(f"{button!r} is not a mouse button: use 1 to 5, or one of {', '.join(MOUSE_BUTTONS)}")
    return int(number)


class Mouse:
    """The mouse. A button is a number or a name such as "mb_left"."""

    def __init__(self) -> None:
        # What the player did for this step. The position is in pixels of the game's window.
        self.x = self.y = 0.0
        self.held: frozenset[int] = frozenset()
        self.wheel = 0.0
        # What the game sees, after its own clearing.
        self.down: set[int] = set()
        self.pressed: set[int] = set()
        self.released: set[int] = set()
        self.button = self.last_button = NO_BUTTON
        # Called once a step's input has been applied. Each is a bound method, so that snapshots can reach its state.
        self.after_read: list[Callable[[], None]] = []
        self._latch = ButtonLatch()
        self._position = (0.0, 0.0)
        self._scrolled = 0.0

    def move(self, x: float, y: float) -> None:
        """Put the pointer at a position in the game's window."""
        self._position = float(x), float(y)

    def press(self, button: int | str) -> None:
        """Press a button."""
        self._latch.move(_button(button), down=True)

    def release(self, button: int | str) -> None:
        """Release a button."""
        self._latch.move(_button(button), down=False)

    def hold(self, *buttons: int | str) -> None:
        """Hold exactly these buttons from now on."""
        self._latch.hold(map(_button, buttons))

    def scroll(self, notches: float) -> None:
        """Turn the wheel: up if positive, down if negative."""
        self._scrolled += notches

    def forget_taps(self) -> None:
        """Drop the clicks and scrolling since the last step. Buttons that are still held stay so."""
        self._latch.forget_taps()
        self._scrolled = 0.0

    def clear(self, button: int) -> None:
        """Forget a button, or with `mb_any` all of them, until it is pressed again."""
        for buttons in (self.down, self.pressed, self.released):
            buttons.difference_update(MOUSE_BUTTONS.values() if button == ANY_BUTTON else (button,))
        if self.button not in self.down:
            self.button = NO_BUTTON

    def begin_step(self) -> None:
        """Apply the input that arrived since the last step."""
        self.x, self.y = self._position
        self.wheel, self._scrolled = self._scrolled, 0.0
        before, self.held = self.held, self._latch.read()
        if self.held is not before or self.pressed or self.released:
            self.pressed, self.released = set(self.held - before), set(before - self.held)
            self.down = (self.down | self.pressed) - self.released
        if self.pressed:
            self.button = self.last_button = min(self.pressed)
        elif self.button not in self.down:
            self.button = NO_BUTTON
        for hook in self.after_read:
            hook()
