"""Finding the first call that differs in what two runs drew or played, and writing it as GML."""

from __future__ import annotations

import json
from itertools import zip_longest
from typing import NamedTuple

from gmlike.regression.comparison import Comparison, Difference
from gmlike.regression.encoding import Json


class UnlikeCall(NamedTuple):
    """An item of two lists of calls: a call, a digest of several, or None where a list has ended."""

    # The Draw event, for a drawing.
    event: str
    position: int
    # Which call of the second run this is, counting from 1. A digest before it counts as all its calls.
    number: int
    expected: Json
    actual: Json


def first_unlike_call(comparison: Comparison, difference: Difference) -> UnlikeCall | None:
    """None if the values are not lists of calls, as in a trace that was edited."""
    first, second = ({"": it} if isinstance(it, list) else it for it in (difference.expected, difference.actual))
    for event in first | second if isinstance(first, dict) and isinstance(second, dict) else ():
        lists, number = (first.get(event, []), second.get(event, [])), 1
        for position, pair in enumerate(zip_longest(*lists) if all(isinstance(it, list) for it in lists) else ()):
            if not comparison.agree(*pair):
                return UnlikeCall(event, position, number, *pair)
            number += count if isinstance(pair[1], dict) and isinstance(count := pair[1].get("calls"), int) else 1
    return None


def format_call(call: Json) -> str:
    """An item of a list of calls, in words."""
    match call:
        case None:
            return "no call"
        case [str(name), *arguments]:
            return f"{name}({', '.join(map(_format_argument, arguments))})"
        case {"digest": digest, "calls": count}:
            assets = f" with {_format_argument(call['assets'])}" if "assets" in call else ""
            return f"{'a call' if count == 1 else f'{count} calls'}{assets} (digest {digest})"
    return json.dumps(call)


def _format_argument(value: Json) -> str:
    match value:
        case None:
            return "undefined"
        case list():
            return f"[{', '.join(map(_format_argument, value))}]"
        case {"asset": str(name)}:
            return name
        case {"x": int(offset) | float(offset)} | {"y": int(offset) | float(offset)}:
            return str(*value) + (f" {'-' if offset < 0 else '+'} {abs(offset)}" if offset else "")
    return json.dumps(value)
