"""The operators and roundings on which GML and Python disagree."""

from __future__ import annotations

import math

from gmlike.errors import GameError
from gmlike.values.conversions import to_int, to_real
from gmlike.values.kinds import Int64, Value
from gmlike.values.sizes import string_size

# Above this, a float cannot represent every integer.
EXACT_LIMIT = 2**53


def sign(n: float) -> float:
    """1 above zero, -1 below it and 0 at it, with no tolerance. NaN gives -1."""
    return 0.0 if n == 0 else 1.0 if n > 0 else -1.0


def _whole_quotient(a: int, b: int) -> int:
    if b == 0:
        raise GameError("division by zero")
    return abs(a) // abs(b) if (a < 0) == (b < 0) else -(abs(a) // abs(b))


def divide(a: Value, b: Value) -> float:
    """GML's `a / b`. Dividing a real by zero gives infinity or NaN."""
    if a.__class__ is not float or b.__class__ is not float:
        if a.__class__ is b.__class__ is Int64:
            return Int64(_whole_quotient(int(a), int(b)))
        a, b = to_real(a), to_real(b)
    return a / b if b else a * math.copysign(math.inf, b)  # type: ignore[no-any-return]  # A cast would cost a call.


def div(a: Value, b: Value) -> float:
    """GML's `a div b`: both sides and the result are truncated toward zero."""
    quotient = _whole_quotient(to_int(a), to_int(b))
    return Int64(quotient) if a.__class__ is Int64 else float(quotient)


def div_html5(a: Value, b: Value) -> float:
    """`div` in the HTML5 runner, which works in 32 bits and allows a divisor between -1 and 1."""
    if a.__class__ is Int64:
        return div(a, b)
    a, b = to_real(a), to_real(b)
    if b == 0:
        raise GameError("division by zero")
    if math.isnan(a) or math.isnan(b):
        return math.nan if math.isfinite(a) or math.isfinite(b) else 1.0
    if a == b:
        return 1.0
    divisor = _int32(b)
    return float(_int32(_whole_quotient(_int32(a), divisor))) if divisor else 0.0


def _int32(number: float) -> int:
    return (int(number) + 2**31) % 2**32 - 2**31 if math.isfinite(number) else 0


def mod(a: Value, b: Value) -> float:
    """GML's `a mod b`: the remainder has the sign of `a`."""
    if a.__class__ is not float or b.__class__ is not float:
        if a.__class__ is b.__class__ is Int64:
            return Int64(int(a) - int(b) * _whole_quotient(int(a), int(b)))
        a, b = to_real(a), to_real(b)
    if b == 0:
        raise GameError("mod by zero")
    return math.nan if math.isinf(a) else math.fmod(a, b)


def multiply(a: Value, b: Value) -> Value:
    """GML's `a * b` where a side may be a string: a number times a string repeats it."""
    if isinstance(b, str) and not isinstance(a, str):
        return b * to_int(a) if string_size(len(b) * to_int(a)) else ""
    if isinstance(a, list) or isinstance(b, list):
        raise GameError("'*' cannot be used on a string or an array")
    return to_real(a) * to_real(b)


def _bits(result: int, *operands: Value) -> float:
    """A bitwise result is a plain real unless an operand was an int64 or a real could not hold it."""
    if -EXACT_LIMIT <= result <= EXACT_LIMIT and Int64 not in (type(operands[0]), type(operands[-1])):
        return float(result)
    wide = Int64(result)
    return wide if abs(int(wide)) > EXACT_LIMIT or Int64 in map(type, operands) else float(wide)


def bit_and(a: Value, b: Value) -> float:
    """GML's `a & b`."""
    return _bits(to_int(a) & to_int(b), a, b)


def bit_or(a: Value, b: Value) -> float:
    """GML's `a | b`."""
    return _bits(to_int(a) | to_int(b), a, b)


def bit_xor(a: Value, b: Value) -> float:
    """GML's `a ^ b`."""
    return _bits(to_int(a) ^ to_int(b), a, b)


def bit_not(a: Value) -> float:
    """GML's `~a`."""
    return _bits(~to_int(a), a)


def shift_left(a: Value, places: Value) -> float:
    """GML's `a << places`."""
    count = to_int(places)
    return _bits(to_int(a) << (count & 63) if count < 64 else 0, a)


def shift_right(a: Value, places: Value) -> float:
    """GML's `a >> places`, which keeps the sign."""
    count = to_int(places)
    return _bits(to_int(a) >> (count & 63 if count < 64 else 63), a)


def shift_right_html5(a: Value, places: Value) -> float:
    """`>>` in the HTML5 runner, which shifts a negative number's magnitude and so rounds toward zero."""
    whole = to_int(a)
    return _bits(-(-whole >> (to_int(places) & 63)), a) if whole < 0 else shift_right(a, places)


def bit_and_64(a: Value, b: Value) -> Int64:
    """`a & b` in the Windows runner since Studio 2, where it is always an int64."""
    return Int64(to_int(a) & to_int(b))


def bit_or_64(a: Value, b: Value) -> Int64:
    """`a | b` in the Windows runner since Studio 2, where it is always an int64."""
    return Int64(to_int(a) | to_int(b))


def bit_xor_64(a: Value, b: Value) -> Int64:
    """`a ^ b` in the Windows runner since Studio 2, where it is always an int64."""
    return Int64(to_int(a) ^ to_int(b))


def bit_not_64(a: Value) -> Int64:
    """`~a` in the Windows runner since Studio 2, where it is always an int64."""
    return Int64(bit_not(a))


def shift_left_64(a: Value, b: Value) -> Int64:
    """`a << b` in the Windows runner since Studio 2, where it is always an int64."""
    return Int64(shift_left(a, b))


def shift_right_64(a: Value, b: Value) -> Int64:
    """`a >> b` in the Windows runner since Studio 2, where it is always an int64."""
    return Int64(shift_right(a, b))
