"""GML's conversions to a number and to a truth value."""

from __future__ import annotations

import math
import re

from gmlike.errors import ArgumentError
from gmlike.values.callables import is_python_callable
from gmlike.values.kinds import Int64, Pointer, Reference, Value, identity
from gmlike.values.python_structs import is_plain_object
from gmlike.values.structs import HasVariables

_LEADING_NUMBER = re.compile(r"\s*([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)")


def leading_number(text: str) -> float | None:
    """The number that a string starts with, if it starts with one."""
    match = _LEADING_NUMBER.match(text)
    return float(match[1]) if match else None


def to_real(value: Value) -> float:
    """A value where a number is needed."""
    if value.__class__ is float:
        return value
    if isinstance(value, (int, float, Reference)):
        return float(value)
    if isinstance(value, str) and (number := leading_number(value)) is not None:
        return number
    raise ArgumentError(value, "a number")


def to_int(value: Value) -> int:
    """A value where a whole number is needed: truncated toward zero, clamped to 64 bits, and 0 for NaN."""
    if value.__class__ is float:
        number: float = value
    elif isinstance(value, int):
        return int(value)
    else:
        number = to_real(value)
    if number < 2.0**63 and number >= -(2.0**63):
        return math.trunc(number)
    if math.isnan(number):
        return 0
    return 2**63 - 1 if number > 0 else -(2**63)


def to_int64(value: Value) -> Int64:
    """A value as a 64-bit integer."""
    return Int64(value.address if isinstance(value, Pointer) else to_int(value))


def truthy(value: Value) -> bool:
    """Whether a value is true in GML. A number is true only above 0.5, so `noone` is false."""
    if value is True or value is False:
        return value
    if isinstance(value, (float, int)):
        return value > 0.5
    if value is None:
        return False
    if isinstance(value, HasVariables):
        return True
    if isinstance(value, Reference):
        return identity(value).number != 0
    if isinstance(value, Pointer):
        return value.address != 0
    if isinstance(value, str):
        if value in ("true", "false"):
            return value == "true"
        if (number := leading_number(value)) is not None:
            return number > 0.5
    if is_python_callable(value) or is_plain_object(value):
        return True
    raise ArgumentError(value, "true, false or a number")
