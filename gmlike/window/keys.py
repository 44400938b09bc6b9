"""GameMaker's codes for pyglet's keys and mouse buttons."""

from __future__ import annotations

import string

from pyglet.window import key, mouse

from gmlike.assets.keys import VIRTUAL_KEYS

_NAMED = {
    "BACKSPACE": "backspace", "TAB": "tab", "ENTER": "enter", "NUM_ENTER": "enter", "PAUSE": "pause", "SPACE": "space",
    "ESCAPE": "escape",
    "LSHIFT": "lshift", "RSHIFT": "rshift", "LCTRL": "lcontrol", "RCTRL": "rcontrol", "LALT": "lalt", "RALT": "ralt",
    "PAGEUP": "pageup", "PAGEDOWN": "pagedown", "END": "end", "HOME": "home", "INSERT": "insert", "DELETE": "delete",
    "LEFT": "left", "UP": "up", "RIGHT": "right", "DOWN": "down", "PRINT": "printscreen",
    "NUM_MULTIPLY": "multiply", "NUM_ADD": "add", "NUM_SUBTRACT": "subtract", "NUM_DIVIDE": "divide",
    "NUM_DECIMAL": "decimal", "NUM_DELETE": "decimal",
    **{f"F{number}": f"f{number}" for number in range(1, 13)},
    **{f"NUM_{digit}": f"numpad{digit}" for digit in range(10)},
    # X11 names the number pad's keys by what they do without Num Lock.
    **{
        f"NUM_{name}": f"numpad{digit}"
        for digit, name in enumerate(
            ["INSERT", "END", "DOWN", "PAGE_DOWN", "LEFT", "BEGIN", "RIGHT", "HOME", "UP", "PAGE_UP"]
        )
    },
}  # fmt: skip
# Windows' codes for the keys that GML has no name for.
_UNNAMED = {
    "CAPSLOCK": 20, "NUMLOCK": 144, "SCROLLLOCK": 145, "SEMICOLON": 186, "EQUAL": 187, "COMMA": 188, "MINUS": 189,
    "PERIOD": 190, "SLASH": 191, "GRAVE": 192, "BRACKETLEFT": 219, "BACKSLASH": 220, "BRACKETRIGHT": 221,
    "APOSTROPHE": 222,
}  # fmt: skip

KEY_CODES: dict[int, int] = {
    **{getattr(key, name): VIRTUAL_KEYS[f"vk_{ours}"] for name, ours in _NAMED.items()},
    **{getattr(key, name): code for name, code in _UNNAMED.items()},
    **{getattr(key, letter): ord(letter) for letter in string.ascii_uppercase},
    **{getattr(key, f"_{digit}"): ord(digit) for digit in string.digits},
}
MOUSE_BUTTONS: dict[int, int] = {mouse.LEFT: 1, mouse.RIGHT: 2, mouse.MIDDLE: 3, mouse.MOUSE4: 4, mouse.MOUSE5: 5}
