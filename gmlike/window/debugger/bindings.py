"""The debugger's key bindings.

If the game uses a key, its action moves to a spare key. There are no key combinations, since games read Shift and Ctrl.
"""

from __future__ import annotations

import re
from contextlib import suppress
from enum import Enum

from gmlike.assets import EventType, Game
from gmlike.assets.events import parse_event
from gmlike.assets.keys import VIRTUAL_KEYS, key_code
from gmlike.window.debugger.sources import python_of


class Action(Enum):
    """A debugger command. Its value is its default key and its description in the help."""

    HELP = "F1", "Show or hide this list"
    TOGGLE = "F2", "Open or close the debugger"
    MARKS = "F3", "Mark every instance, only A, or none"
    FIT = "F4", "Go back to the game's own view"
    PAUSE = "F5", "Pause, or resume from here"
    BACK = "F6", "One step back (hold to repeat)"
    FORWARD = "F7", "One step forward (hold to repeat)"
    SLOW = "F8", "Slow motion: 1/2, 1/4, 1/10, full speed"
    SAVE = "F9", "Save the steps so far as a trace"
    UNDO = "F10", "Undo every drag"


_SPARE_KEYS = ("F12", "Insert", "Home", "End", "PageUp", "PageDown", "Pause", "Delete", "F11")
_KEY_EVENTS = (EventType.KEY, EventType.KEY_PRESS, EventType.KEY_RELEASE)
# A `vk_` constant, or a number or name passed to a keyboard function. In Python the World may be the first argument.
_KEY = re.compile(
    r"\b(vk_\w+)|\b(?:keyboard_check\w*|is_down|was_pressed|was_released)"
    r"""\s*\(\s*(?:[\w.]+,\s*)?(?:(\d{1,3})|["'](\w+)["'])\s*[,)]"""
)
_EVENT_METHOD = re.compile(r"\bdef on_(\w+)")


def _code(name: str) -> int:
    return VIRTUAL_KEYS[f"vk_{name.lower()}"]


class Bindings:
    """The key for each action in one game, and whether that game uses the mouse. Both come from scanning its code."""

    def __init__(self, game: Game) -> None:
        texts = [code.text for code in game.gml()]
        for path in python_of(game):
            with suppress(OSError):
                texts.append(path.read_text(encoding="utf-8", errors="replace"))
        events = [event for asset in game.objects for event in asset.events]
        for name in {name for text in texts for name in _EVENT_METHOD.findall(text)}:
            with suppress(ValueError):
                events.append(parse_event(name, "_"))
        used = {event.number for event in events if event.type in _KEY_EVENTS}
        for constant, number, name in {match for text in texts for match in _KEY.findall(text)}:
            with suppress(ValueError):
                used.add(int(number) if number else key_code(constant or name))
        spare = (name for name in _SPARE_KEYS if _code(name) not in used)
        keys = {action: next(spare, "") if _code(action.value[0]) in used else action.value[0] for action in Action}
        # An action with no key left has the name "", and only its button.
        self.names = keys
        self.actions = {_code(name): action for action, name in keys.items() if name}
        has_mouse_events = any(event.type == EventType.MOUSE for event in events)
        self.game_uses_mouse = has_mouse_events or any("mouse" in text for text in texts)
