"""Kinds, the compiler's static types, and the kinds of the results of operators and built-ins.

A kind is the set of types that a value may have at run time, as a bit mask. It may include types that never occur, but
it must never omit one that does: `ANY` is always safe, and a smaller kind only allows simpler code. For example,
`only(kind, STRING)` on both sides of `==` means that Python's `==` can replace GML's. Numbers are split more finely
than in GML, because a port prints small whole numbers as ints, and whole numbers compare without a tolerance.
"""

from __future__ import annotations

from gmlike.engine.instance import DEFAULTS, Instance
from gmlike.library.registry import Builtin
from gmlike.values import NOONE, Array, Int64, Value
from gmlike.values.arithmetic import EXACT_LIMIT

# A set of the bits below. They are plain ints because an enum's operators would double compile time.
Kind = int

NOTHING = 0
BOOL = 1 << 0
# 0 or 1, and other small whole numbers. A port prints both as ints, though compiled code holds them as floats.
BIT = 1 << 1
SMALL_INT = 1 << 2
# -1, which games use for "none", and an enum's member. Only a port's inference tells them from other ints.
MINUS_ONE = 1 << 3
ENUM = 1 << 4
# A float with no fraction; one that is a multiple of `GRID_STEP`; and one that may have any fraction.
WHOLE = 1 << 5
DYADIC = 1 << 6
FRACTIONAL = 1 << 7
INT64 = 1 << 8
# The constant `noone`.
NO_INSTANCE = 1 << 9
STRING = 1 << 10
ARRAY = 1 << 11
STRUCT = 1 << 12
INSTANCE = 1 << 13
UNDEFINED = 1 << 14
# An asset, an object or a handle.
ASSET = 1 << 15
FUNCTION = 1 << 16
METHOD = 1 << 17
OTHER = 1 << 18

INT = BOOL | BIT | SMALL_INT | MINUS_ONE | ENUM
INTEGRAL = INT | WHOLE | INT64 | NO_INSTANCE
# Two such numbers are equal, or else further apart than GML's tolerance.
ON_GRID = INTEGRAL | DYADIC
NUMERIC = ON_GRID | FRACTIONAL
FLOAT = WHOLE | DYADIC | FRACTIONAL
SCOPE = STRUCT | INSTANCE
ANY = (OTHER << 1) - 1

GRID_STEP = 2**-12
# Whole numbers from here up are printed as floats, so that products of them round as GML's do.
SMALL_INT_LIMIT = 2**20

_BOOLEAN_OPERATORS = ("==", "!=", "<", "<=", ">", ">=", "&&", "||", "^^")
_BY_ANNOTATION = {
    float: FLOAT, int: SMALL_INT, bool: BOOL, str: STRING, Array: ARRAY, None: UNDEFINED,
    Instance: INSTANCE, Instance | float: INSTANCE | NO_INSTANCE,
}  # fmt: skip
_BY_NAME = dict.fromkeys(("floor", "ceil", "round", "sign", "irandom", "irandom_range"), WHOLE)
_BY_NAME |= dict.fromkeys(("instance_nearest", "instance_furthest"), INSTANCE | NO_INSTANCE)
_KEEP_WHOLE = ("abs", "min", "max", "clamp", "sqr")
_OTHER_FLOATS = (
    "bbox_left",
    "bbox_top",
    "bbox_right",
    "bbox_bottom",
    "image_index",
    "sprite_width",
    "sprite_height",
)


def only(kind: Kind, allowed: Kind) -> bool:
    """Whether a value of this kind is certainly one of those allowed."""
    return not kind & ~allowed


def of_value(value: Value) -> Kind:
    """The kind of a constant."""
    if isinstance(value, (bool, Int64)):
        return BOOL if isinstance(value, bool) else INT64
    if isinstance(value, (int, float)):
        if not abs(value) < EXACT_LIMIT or value % GRID_STEP:
            return FRACTIONAL
        if value % 1:
            return DYADIC
        return BIT if value in (0, 1) else SMALL_INT if abs(value) < SMALL_INT_LIMIT else WHOLE
    return STRING if isinstance(value, str) else UNDEFINED if value is None else OTHER


def of_constant(name: str, value: Value) -> Kind:
    """The kind of a named constant."""
    return NO_INSTANCE if name == "noone" and value == NOONE else of_value(value)


def of_instance_variable(name: str) -> Kind | None:
    """The kind of a built-in instance variable; None if there is no such variable."""
    if name not in Instance.__built_in__:
        return None
    if name in _OTHER_FLOATS or isinstance(DEFAULTS.get(name), float):
        return FLOAT
    return BOOL if isinstance(DEFAULTS.get(name), bool) else INSTANCE if name == "id" else ANY


def of_operation(operator: str, left: Kind, right: Kind) -> Kind:
    """The kind of `left operator right`; with no operator, that of an assignment."""
    if operator in _BOOLEAN_OPERATORS:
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
    if operator == "/" or not only(left | right, ON_GRID) or (operator == "*" and left & right & DYADIC):
        result = FLOAT
    elif (left | right) & DYADIC:
        result = WHOLE | DYADIC
    else:
        result = SMALL_INT if only(left | right, INT) and operator != "%" else WHOLE
    # If both sides may be ints, so may the result.
    small_int = SMALL_INT if left & INT and right & INT and operator in "+-*" else NOTHING
    return result | small_int | text | (left & right & INT64)


def of_result(entry: Builtin, arguments: list[Kind]) -> Kind:
    """The kind of what a built-in returns."""
    passed = NOTHING
    for kind in arguments:
        passed |= kind
    if entry.name == "choose":
        return passed
    if entry.name in _KEEP_WHOLE and only(passed, INTEGRAL if entry.name == "sqr" else ON_GRID):
        return WHOLE | passed & DYADIC
    return _BY_NAME.get(entry.name) or _BY_ANNOTATION.get(entry.returns, ANY)
