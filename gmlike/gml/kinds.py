"""The types that a value may have, and what operators and built-ins make of them."""

from __future__ import annotations

from gmlike.engine.instance import DEFAULTS, Instance
from gmlike.library.registry import Builtin
from gmlike.values import NOONE, Array, Int64, Value

# A set of the bits below. They are plain ints because an enum's operators would double the time to compile.
Kind = int

NOTHING = 0
BOOL = 1 << 0
# The next two are ints in printed Python, though floats when run.
BIT = 1 << 1
COUNT = 1 << 2
# A float with no fraction, and one that may have a fraction.
WHOLE = 1 << 3
FRACTIONAL = 1 << 4
INT64 = 1 << 5
NOBODY = 1 << 6
STRING = 1 << 7
ARRAY = 1 << 8
STRUCT = 1 << 9
INSTANCE = 1 << 10
UNDEFINED = 1 << 11
OTHER = 1 << 12

INT = BOOL | BIT | COUNT
INTEGRAL = INT | WHOLE | INT64 | NOBODY
NUMERIC = INTEGRAL | FRACTIONAL
FLOAT = WHOLE | FRACTIONAL
SCOPE = STRUCT | INSTANCE
ANY = (OTHER << 1) - 1

# Whole numbers from here up are printed as floats, so that products of them round as GML's do.
LARGEST_COUNT = 2**20

_TESTS = ("==", "!=", "<", "<=", ">", ">=", "&&", "||", "^^")
_BY_ANNOTATION = {
    float: FLOAT, int: COUNT, bool: BOOL, str: STRING, Array: ARRAY, None: UNDEFINED,
    Instance: INSTANCE, Instance | float: INSTANCE | NOBODY,
}  # fmt: skip
_BY_NAME = dict.fromkeys(("floor", "ceil", "round", "sign", "irandom", "irandom_range"), WHOLE)
_BY_NAME |= dict.fromkeys(("instance_nearest", "instance_furthest"), INSTANCE | NOBODY)
_KEEP_WHOLE = ("abs", "min", "max", "clamp", "sqr")
_ALSO_NUMBERS = ("bbox_left", "bbox_top", "bbox_right", "bbox_bottom", "image_index", "sprite_width", "sprite_height")


def only(kind: Kind, allowed: Kind) -> bool:
    """Whether a value of this kind is certainly one of those allowed."""
    return not kind & ~allowed


def of_value(value: Value) -> Kind:
    """The kind of a constant."""
    if isinstance(value, (bool, Int64)):
        return BOOL if isinstance(value, bool) else INT64
    if isinstance(value, (int, float)):
        if not abs(value) < LARGEST_COUNT or value != int(value):
            return FRACTIONAL
        return BIT if value in (0, 1) else COUNT
    return STRING if isinstance(value, str) else UNDEFINED if value is None else OTHER


def of_constant(name: str, value: Value) -> Kind:
    """The kind of a named constant."""
    return NOBODY if name == "noone" and value == NOONE else of_value(value)


def of_instance_variable(name: str) -> Kind | None:
    """The kind of a built-in instance variable; None if there is no such variable."""
    if name not in Instance.__built_in__:
        return None
    if name in _ALSO_NUMBERS or isinstance(DEFAULTS.get(name), float):
        return FLOAT
    return BOOL if isinstance(DEFAULTS.get(name), bool) else INSTANCE if name == "id" else ANY


def of_operation(operator: str, left: Kind, right: Kind) -> Kind:
    """The kind of `left operator right`; with no operator, that of an assignment."""
    if operator in _TESTS:
        return BOOL
    if operator in ("", "??"):
        return right if operator == "" else left & ~UNDEFINED | right
    text = left & right & STRING if operator == "+" else right & STRING if operator == "*" else NOTHING
    if operator == "+":
        left, right = left & ~STRING, right & ~STRING
    if not left or not right:
        return text
    if operator not in ("+", "-", "*", "/", "%"):
        return WHOLE | INT64
    if operator == "/" or not only(left | right, INTEGRAL):
        result = FLOAT
    else:
        result = COUNT if only(left | right, INT) and operator != "%" else WHOLE
    # What may be an int on both sides may still be one after.
    may_count = COUNT if left & INT and right & INT and operator in "+-*" else NOTHING
    return result | may_count | text | (left & right & INT64)


def of_result(entry: Builtin, arguments: list[Kind]) -> Kind:
    """The kind of what a built-in returns."""
    passed = NOTHING
    for kind in arguments:
        passed |= kind
    if entry.name == "choose":
        return passed
    if entry.name in _KEEP_WHOLE and only(passed, INTEGRAL):
        return WHOLE
    return _BY_NAME.get(entry.name) or _BY_ANNOTATION.get(entry.returns, ANY)
