"""Helpers for `repeat`, `switch`, `throw`, `catch` and a few operators."""

from __future__ import annotations

from typing import NoReturn

from gmlike.engine.host.error_reports import explain
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import FatalError, GameError
from gmlike.gml.runtime.functions import make_struct
from gmlike.values import (
    EPSILON,
    POINTER_NULL,
    Pointer,
    Struct,
    Thrown,
    Value,
    describe,
    equal,
    to_int,
    to_real,
    to_text,
)
from gmlike.values.sizes import joined
from gmlike.values.work import spend

# Mostly the cost of building the error report: its call stack, and the search for a "did you mean" suggestion.
_WORK_TO_CATCH = 100


def times(count: Value) -> range:
    """The iterations of `repeat (count)`."""
    return range(to_int(count))


def times_rounded_up(count: Value) -> range:
    """The iterations of `repeat (count)` where a fraction counts as one more, as in current HTML5 exports."""
    whole = to_int(count)
    return range(whole + (to_real(count) > whole))


def case_number(value: Value, labels: tuple[Value, ...], default: int, epsilon: float = EPSILON) -> int:
    """The case at which a switch starts. `default` is the number of the default case, which is not in `labels`."""
    for number, label in enumerate(labels):
        if equal(value, label, epsilon):
            return number + (number >= default)
    return default


def as_real(value: Value) -> Value:
    """Convert a plain int to a float, so that in `n = n * k` it rounds as in GML and cannot grow without bound."""
    return float(value) if value.__class__ is int else value


def is_nullish(value: Value) -> bool:
    """Whether `value ?? fallback` gives the fallback."""
    return value is None or (type(value) is Pointer and value == POINTER_NULL)


def template(world: World, *parts: Value) -> str:
    """A template string."""
    return joined([to_text(part, world.profile.windows) for part in parts])


def not_an_array(total: Value) -> Value:
    """Check the result of a `+` on unknown types: Python concatenates two arrays, but in GML that is an error."""
    if isinstance(total, list):
        raise GameError("'+' cannot be used on arrays: array_concat joins them")
    return total


def fail(message: str, *, can_be_caught: bool = False) -> NoReturn:
    """Stop at something that the compiler knew could not run."""
    raise GameError(message) if can_be_caught else FatalError(message)


def thrown(value: Value) -> Thrown:
    """The exception for `throw value`."""
    message = getattr(value, "message", value) if isinstance(value, Struct) else value
    return Thrown(value, message if isinstance(message, str) else describe(message))


def caught(scope: Scope, error: Exception) -> Value:
    """The value for `catch`. A fatal error is re-raised, even if a `finally` has since thrown something else."""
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
    # Games log and keep `longMessage`. It names no place, which would change with the working folder and in a port.
    details = {"message": report.message, "longMessage": report.message, "script": name, "line": float(place.line)}
    return make_struct(scope, {**details, "stacktrace": stacktrace})
