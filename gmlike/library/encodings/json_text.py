"""JSON text to and from plain Python data, formatted as the Windows and HTML5 runners do it."""

from __future__ import annotations

import math
import re

from gmlike.library.encodings.text import exact_number
from gmlike.values import Int32, Int64, Value
from gmlike.values.sizes import string_size
from gmlike.values.work import PROCESS, VISIT, spend

MAX_DEPTH = 128
_STRING = r'("(?:[^"\\]|\\.)*+"?)'


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def parse(text: str, *, ignore_rest: bool = False, comments: bool = False) -> Value:
    """Parse JSON text, with every number as a float. Raises ValueError if it is invalid.

    With `ignore_rest`, anything may follow the first value. With `comments`, it may hold those of C.
    """
    import json

    def reject_constant(word: str) -> None:
        raise ValueError(f"{word} is not a JSON value")

    spend(len(text), VISIT / 2)
    if comments and "/" in text:
        text = re.sub(rf"(?s){_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", lambda match: match[1] or _blank(match[0]), text)
    # GameMaker allows trailing commas. Replacing each with a space keeps the positions in error messages right.
    text = re.sub(rf"(?s){_STRING}|,(?=\s*[\]}}])", lambda match: match[1] or " ", text)
    options: dict[str, Value] = {"parse_int": float, "parse_constant": reject_constant, "strict": False}
    try:
        if ignore_rest:
            return json.JSONDecoder(**options).raw_decode(text, len(text) - len(text.lstrip(" \t\n\r")))[0]
        return json.loads(text, **options)
    except RecursionError:
        raise ValueError(f"it is nested over {MAX_DEPTH} deep") from None


def browser_order(members: dict[str, Value]) -> dict[str, Value]:
    """An object's members in JavaScript's order: keys that are array indices come first, ascending."""
    indices = sorted((name for name in members if re.fullmatch("0|[1-9][0-9]{0,8}", name)), key=int)
    return dict.fromkeys(indices) | members


def _number(number: float, windows: bool) -> str:
    if isinstance(number, (Int32, Int64)):
        return str(int(number)) if abs(number) <= 2**53 else f'"@i64@{int(number) % 2**64:x}$i64$"'
    if not math.isfinite(number):
        return '"@@nan$$"' if math.isnan(number) else '"@@infinity$$"' if number > 0 else '"@@-infinity$$"'
    text = exact_number(number)
    return text + ".0" if windows and text.lstrip("-").isdigit() else text


def render(data: Value, *, windows: bool, pretty: bool, spaced: bool = False) -> str:
    """Data as JSON text: indented if `pretty`, otherwise on one line, with spaces between items if `spaced`.

    `json.dumps` cannot do this alone, since GameMaker has its own spacing and its own forms for numbers.
    """
    import json

    colon = ": " if (not windows if pretty else spaced) else ":"

    def text(value: Value, newline: str) -> str:
        inner = newline + "  "
        if isinstance(value, dict):
            members = value if windows else browser_order(value)
            parts, brackets = [text(name, "") + colon + text(item, inner) for name, item in members.items()], "{}"
        elif isinstance(value, list):
            parts, brackets = [text(item, inner) for item in value], "[]"
        elif value is None or isinstance(value, (str, bool)):
            return json.dumps(value, ensure_ascii=False)
        else:
            return _number(value, windows)
        spend(len(parts), 3 * PROCESS)
        string_size(sum(map(len, parts)))
        if pretty and parts:
            return brackets[0] + inner + ("," + inner).join(parts) + newline + brackets[1]
        if spaced:
            return " ".join(filter(None, [brackets[0], ", ".join(parts), brackets[1]]))
        return ",".join(parts).join(brackets)

    return text(data, "\n")
