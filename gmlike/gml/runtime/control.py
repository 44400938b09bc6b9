"""Counting, choosing, throwing and catching."""

from __future__ import annotations

import os
from typing import NoReturn

from gmlike.engine.host.error_reports import explain
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import FatalError, GameError
from gmlike.gml.runtime.functions import make_struct
from gmlike.values import EPSILON, POINTER_NULL, Struct, Thrown, Value, describe, equal, to_int, to_text
from gmlike.values.sizes import joined
from gmlike.values.work import spend

# Most of it goes into the report: its call stack, and a search for the name that was meant.
_WORK_TO_CATCH = 100


def times(count: Value) -> range:
    """The turns of `repeat (count)`."""
    return range(to_int(count))


def case_number(value: Value, labels: tuple[Value, ...], default: int, epsilon: float = EPSILON) -> int:
    """The case at which a switch starts. `default` is that case's own number, and has no entry in `labels`."""
    for number, label in enumerate(labels):
        if equal(value, label, epsilon):
            return number + (number >= default)
    return default


def as_real(value: Value) -> Value:
    """A plain int as a float, so that a product which keeps growing rounds as GML's does. All else is unchanged."""
    return float(value) if value.__class__ is int else value


def is_nullish(value: Value) -> bool:
    """Whether `??` passes over a value."""
    return value is None or value == POINTER_NULL


def template(world: World, *parts: Value) -> str:
    """A template string."""
    return joined([to_text(part, world.profile.windows) for part in parts])


def not_an_array(total: Value) -> Value:
    """The result of a `+` on unknown types. Python would join two arrays, where GML stops."""
    if isinstance(total, list):
        raise GameError("'+' cannot be used on arrays: array_concat joins them")
    return total


def fail(message: str, *, can_be_caught: bool = False) -> NoReturn:
    """Stop at something that the compiler knew could not run."""
    raise GameError(message) if can_be_caught else FatalError(message)


def thrown(value: Value) -> Thrown:
    """The exception for `throw value`."""
    told = getattr(value, "message", value) if isinstance(value, Struct) else value
    return Thrown(value, told if isinstance(told, str) else describe(told))


def caught(scope: Scope, error: Exception) -> Value:
    """What `catch` gets. A fatal error goes on, even if a `finally` has thrown something else over it."""
    spend(1, _WORK_TO_CATCH)
    is_ported = error.__traceback__ is not None and "__source_map__" not in error.__traceback__.tb_frame.f_globals
    earlier: BaseException | None = error
    while isinstance(earlier, Exception):
        report = explain(earlier, is_ported=is_ported)
        if isinstance(report, FatalError) or not isinstance(report, GameError):
            raise earlier
        earlier = None if earlier.__suppress_context__ else earlier.__context__
    report = explain(error, is_ported=is_ported)
    assert isinstance(report, GameError)
    if isinstance(report, Thrown):
        return report.value
    name, place = report.stack[0]
    stacktrace = [f"{caller} (line {where.line})" for caller, where in report.stack]
    # The game may keep this text, so it must be the same on every system.
    text = report.long_message
    for file in dict.fromkeys(where.file for _, where in report.stack):
        text = text.replace(file, file.replace(os.sep, "/"))
    details = {"message": report.message, "longMessage": text, "script": name, "line": float(place.line)}
    return make_struct(scope, {**details, "stacktrace": stacktrace})
