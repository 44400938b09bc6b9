"""Which input a game's code mentions, and so which keys the window must leave to it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from gmlike.assets import EventType, Game
from gmlike.assets.events import parse_event
from gmlike.assets.keys import ESCAPE, key_code
from gmlike.errors import InputError
from gmlike.window.debugger.sources import code_of

_KEY_EVENTS = (EventType.KEY, EventType.KEY_PRESS, EventType.KEY_RELEASE)
_EVENT_METHOD = re.compile(r"\bdef on_(\w+)")
_CONSTANT = re.compile(r"\bvk_\w+")
_KEY = r"""vk_\w+|ord\s*\(\s*["'].["']\s*\)|(?P<number>\d{1,3})(?:\.0)?(?![\w.])|["'](?P<name>\w+)["']"""
# A query, with its key if that is written in place. In Python the World may be the first argument.
_QUERY = re.compile(
    r"\b(?:keyboard_check\w*|keyboard_set_map|is_down|was_pressed|was_released)"
    rf"\s*\(\s*(?:(?:\w+\.)*world,\s*)?(?P<key>(?:{_KEY})\s*[,)])?"
)
_KEY_SET = re.compile(r"\bkeyboard\.(?:down|pressed|released|held)\b")
# The current or last key, with the key that it is compared with or set to.
_WHICHEVER_KEY = re.compile(
    rf"\b(?:keyboard_(?:last)?key\b(?:\([\w.]+\))?|keyboard\.(?:last_)?key\b)(?P<key>\s*[=!]?=\s*(?:{_KEY}))?"
)
# Esc's code or name as a whole value, as it would be in a table of bindings, and not as part of a sum.
_ESCAPE_VALUE = re.compile(
    r"""(?<![\w.+*/<>%-])(?<![+*/<>%-] )(?:27(?:\.0+)?|(?:\$|0x)0*1b|(?:["']|=)esc(?:ape)?)(?![\w.]| ?[+*/<>%-][^/])""",
    re.IGNORECASE,
)
_SETTINGS_FILES = (".ini", ".json", ".cfg", ".txt")
_MAX_SETTINGS_BYTES = 2**16


class InputUse:
    """What a scan of a game's GML and Python shows, including the code that has not run yet."""

    def __init__(self, game: Game) -> None:
        code = "\n".join(code_of(game))
        events = [event for asset in game.objects for event in asset.events]
        for name in set(_EVENT_METHOD.findall(code)):
            with suppress(ValueError):
                events.append(parse_event(name, "_"))
        queries, comparisons = list(_QUERY.finditer(code)), list(_WHICHEVER_KEY.finditer(code))
        self.keys = {event.number for event in events if event.type in _KEY_EVENTS}
        self.keys.update(int(match["number"]) for match in queries + comparisons if match["number"])
        for name in {*_CONSTANT.findall(code), *(match["name"] for match in queries if match["name"])}:
            with suppress(ValueError):
                self.keys.add(key_code(name))
        self.mouse = "mouse" in code or any(event.type in (EventType.MOUSE, EventType.GESTURE) for event in events)
        # A doubt goes the game's way: closing it by surprise is worse than one way fewer to quit.
        computes_keys = not all(match["key"] for match in queries) or _KEY_SET.search(code) is not None
        self.escape = (
            ESCAPE in self.keys
            or not all(match["key"] for match in comparisons)
            or (computes_keys and any(map(_ESCAPE_VALUE.search, (code, *_settings_of(game)))))
        )


def _settings_of(game: Game) -> Iterator[str]:
    """The included files that could hold key bindings."""
    for name, file in game.included_files.items():
        with suppress(InputError):
            if name.lower().endswith(_SETTINGS_FILES) and len(content := file.read()) <= _MAX_SETTINGS_BYTES:
                yield content.decode(errors="replace")
