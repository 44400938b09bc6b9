"""The debugger's key bindings.

If the game uses a key, its action moves to a spare key. There are no key combinations, since games read Shift and Ctrl.
"""

from __future__ import annotations

from enum import Enum

from gmlike.assets import Game
from gmlike.assets.keys import VIRTUAL_KEYS
from gmlike.window.debugger.input_use import InputUse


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
    UNDO = "F10", "Undo every drag and changed value"
    FIND_BACK = "PageUp", "Find the last contact, overlap or condition"
    FIND_NEXT = "PageDown", "Find the next one"


_SPARE_KEYS = ("F12", "Insert", "Home", "End", "Pause", "Delete", "F11")
# In a game that leaves few keys, these get the first spare ones, and then those of the searches.
_MOST_NEEDED = (Action.HELP, Action.TOGGLE, Action.PAUSE, Action.BACK, Action.FORWARD)


def _code(name: str) -> int:
    return VIRTUAL_KEYS[f"vk_{name.lower()}"]


class Bindings:
    """The key for each action in one game, and whether that game's code uses the mouse and Esc."""

    def __init__(self, game: Game) -> None:
        use = InputUse(game)
        taken, keys = set(use.keys), dict.fromkeys(Action, "")
        for action in sorted(Action, key=lambda each: each not in _MOST_NEEDED):
            choices = action.value[0], *_SPARE_KEYS, *(("PageUp", "PageDown") if action in _MOST_NEEDED else ())
            keys[action] = next((name for name in choices if _code(name) not in taken), "")
            taken |= {_code(keys[action])} if keys[action] else set()
        # An action with no key left has the name "".
        self.names = keys
        self.actions = {_code(name): action for action, name in keys.items() if name}
        self.game_uses_mouse, self.game_uses_escape = use.mouse, use.escape
