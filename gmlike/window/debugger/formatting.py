"""Short text for values, source locations and errors. Nothing here runs the game's code."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import PurePath

from gmlike.engine.host.error_reports import game_calls
from gmlike.engine.instance import Instance
from gmlike.errors import GmlikeError, Place
from gmlike.values import Handle, Method, Reference, Struct, Value, identity, own_variables

_MAX_ITEMS = 8
_MAX_STRING_LENGTH = 80


def exact(number: float) -> str:
    """A number with enough digits to round-trip."""
    return repr(float(number) + 0.0).removesuffix(".0")


def brief(number: float) -> str:
    """A number to three decimals, or to more if it would look whole: such a fraction is often the fault."""
    rounded = float(round(number, 3))
    return f"{number:.9g}" if rounded.is_integer() and rounded != number else exact(rounded)


def point(x: float, y: float, format_number: Callable[[float], str] = brief) -> str:
    """A position."""
    return f"({format_number(x)}, {format_number(y)})"


def value_text(value: Value, depth: int = 2) -> str:
    """A variable's value, on one line."""
    if value is None or isinstance(value, bool):
        return {None: "undefined", True: "true", False: "false"}[value]
    if isinstance(value, (int, float)):
        return str(int(value)) if isinstance(value, int) else f"{value + 0.0:.12g}"
    if isinstance(value, str):
        return '"' + "".join(c if c.isprintable() else " " for c in value[:_MAX_STRING_LENGTH]) + '"'
    if isinstance(value, Instance):
        return f"{value.__asset_name__} {value.id}"
    if isinstance(value, Handle):
        return f"{value.kind} {value.number}"
    if isinstance(value, Reference):
        kind, number, name = identity(value)
        return name or f"{kind} {number}"
    if isinstance(value, Method):
        return "function"
    if isinstance(value, (list, tuple)):
        return f"[{_items([('', item) for item in value[: _MAX_ITEMS + 1]], depth)}]"
    if isinstance(value, Struct):
        return f"{{{_items([(f'{name}: ', item) for name, item in own_variables(value).items()], depth)}}}"
    return type(value).__name__


def _items(items: list[tuple[str, Value]], depth: int) -> str:
    shown = [label + value_text(item, depth - 1) for label, item in items[: _MAX_ITEMS if depth else 0]]
    return ", ".join(shown + ["…"] * (len(shown) < len(items)))


def place_text(place: Place | None) -> str:
    """A file and line. Event files have the same names in every object, so they are shown with their folder."""
    if place is None:
        return "gmlike"
    path = PurePath(place.file)
    is_event = path.suffix == ".gml" and path.parent.parent.name == "objects"
    return f"{f'{path.parent.name}/' * is_event}{path.name}:{place.line}"


def error_report(error: Exception) -> str:
    """What went wrong and on which line, for GML and Python alike."""
    if isinstance(error, GmlikeError):
        return str(error)
    place, message = next((place for _, place in game_calls(error)), None), str(error)
    if isinstance(error, SyntaxError) and error.filename:
        caret = error.offset - 1 if error.offset else None
        place, message = Place(error.filename, error.lineno or 0, 0, (error.text or "").rstrip(), caret), error.msg
    report = f"{type(error).__name__}: {message}"
    during = f"\n  {vars(error)['during']}" if vars(error).get("during") else ""
    return (f"{place}: {report}{place.quote()}" if place else report) + during
