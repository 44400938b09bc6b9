"""GML's six comparisons. Numbers closer than a tolerance count as equal, in all six."""

from __future__ import annotations

import math
from types import MethodType

from gmlike.errors import GameError
from gmlike.values.conversions import leading_number
from gmlike.values.kinds import Handle, Int32, Int64, Numbered, Pointer, Reference, Value, identity
from gmlike.values.python_structs import StructView
from gmlike.values.structs import Function, HasVariables, Struct
from gmlike.values.text import describe

EPSILON = 0.00001
NUMBERS: frozenset[Value] = frozenset({float, int, bool, Int32, Int64})


def _number(value: Value) -> float | None:
    if isinstance(value, (float, int)):
        return float(value)
    if isinstance(value, Handle):
        return value.number
    if isinstance(value, Reference):
        return float(value.__index__()) if isinstance(value, HasVariables) else identity(value).number
    return leading_number(value) if isinstance(value, str) else None


def _order(a: float, b: float, epsilon: float) -> int:
    gap = a - b
    # Equal infinities subtract to NaN, hence `a == b`. Any other NaN gives 1, whichever operand it is.
    if -epsilon <= gap <= epsilon or a == b:
        return 0
    return -1 if gap < 0 else 1


def equal(a: Value, b: Value, epsilon: float = EPSILON) -> bool:
    """GML's `a == b`. Arrays and structs are equal only to themselves."""
    kind, its_kind = a.__class__, b.__class__
    if kind is its_kind:
        if kind is float:
            return -epsilon <= a - b <= epsilon or a == b  # type: ignore[no-any-return]  # A cast would cost a call.
        if kind is Int64 or isinstance(a, (str, Pointer)):
            return a == b  # type: ignore[no-any-return]
        if isinstance(a, Numbered) and a.index is not None and b.index is not None:
            return a.index == b.index  # type: ignore[no-any-return]
    if isinstance(b, (float, int)):
        if kind is Struct or a is None:
            return False
        if (number := float(a) if isinstance(a, (float, int)) else _number(a)) is not None:
            its_number = float(b)
            return -epsilon <= number - its_number <= epsilon or number == its_number
    elif isinstance(a, Reference) and isinstance(b, Reference):
        if a is b:
            return True
        if isinstance(a, HasVariables) and isinstance(b, HasVariables):
            return a.__index__() == b.__index__()
        first, second = identity(a), identity(b)
        if first.number is None or second.number is None:
            return first.kind == second.kind and first.name == second.name != ""
        return first.number == second.number and first.kind == second.kind
    left, right = _number(a), _number(b)
    if left is None or right is None:
        return a is b or (a is not None and b is not None and _same_in_python(a, b))
    return _order(left, right, epsilon) == 0


def _same_in_python(a: Value, b: Value) -> bool:
    """Whether two Python objects are one GML value, such as two reads of a method, or a script and its Function."""
    if a.__class__ is MethodType or a.__class__ is StructView or b.__class__ is StructView:
        return bool(a == b if b.__class__ is not StructView else b == a)
    if b.__class__ is Function:
        a, b = b, a
    return a.__class__ is Function and a.statics.world.functions.registered(b) is a


def compare(a: Value, b: Value, epsilon: float = EPSILON) -> float:
    """-1, 0 or 1 as `a` is less than, equal to or greater than `b`; NaN if exactly one of them is undefined."""
    if a.__class__ is b.__class__ and isinstance(a, (str, Int64)):
        return int(a > b) - int(a < b)
    if isinstance(a, (float, int)) and isinstance(b, (float, int)):
        return _order(float(a), float(b), epsilon)
    left, right = _number(a), _number(b)
    if left is not None and right is not None:
        return _order(left, right, epsilon)
    if a is b:
        return 0
    if a is None or b is None:
        return math.nan
    # Libraries ask whether a struct is below 0, or a method at least 100000, on every target.
    if (left is None) != (right is None) and isinstance(a if left is None else b, (Struct, MethodType, StructView)):
        return 1 if left is None else -1
    raise GameError(f"cannot compare {describe(a)} with {describe(b)}")


def less(a: Value, b: Value, epsilon: float = EPSILON) -> bool:
    """GML's `a < b`."""
    if a.__class__ is float and (b.__class__ is float or b.__class__ is int):
        return a - b < -epsilon
    return compare(a, b, epsilon) < 0


def greater(a: Value, b: Value, epsilon: float = EPSILON) -> bool:
    """GML's `a > b`."""
    if a.__class__ is float and (b.__class__ is float or b.__class__ is int):
        return not (a - b <= epsilon or a == b)
    return compare(a, b, epsilon) > 0


def at_most(a: Value, b: Value, epsilon: float = EPSILON) -> bool:
    """GML's `a <= b`."""
    if a.__class__ is float and (b.__class__ is float or b.__class__ is int):
        return a - b <= epsilon or a == b
    return compare(a, b, epsilon) <= 0


def at_least(a: Value, b: Value, epsilon: float = EPSILON) -> bool:
    """GML's `a >= b`."""
    if a.__class__ is float and (b.__class__ is float or b.__class__ is int):
        return not a - b < -epsilon
    return compare(a, b, epsilon) >= 0
