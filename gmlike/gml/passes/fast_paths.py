"""The expressions that the inliner substitutes for helpers and small built-ins, mostly for float operands."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache

from gmlike.engine.collisions.boxes import box_of
from gmlike.engine.instance import ObjectType
from gmlike.geometry.boxes import ROUNDER
from gmlike.gml.passes.operands import as_converted, as_operand, product
from gmlike.gml.runtime import arrays, control, functions
from gmlike.library import maths
from gmlike.library.arrays import basics
from gmlike.library.value_types import checks
from gmlike.values import EPSILON, Int64, Struct, Value, arithmetic, comparisons, truthy
from gmlike.values.arrays import OwnedArray

_LOAD, _STORE = ast.Load(), ast.Store()
# The globals that patterns may name.
GLOBALS: dict[str, Value] = {
    "abs": abs, "float": float, "int": int, "len": len, "list": list, "trunc": math.trunc,
    "str": str, "type": type, "box_of": box_of, "ObjectType": ObjectType, "OwnedArray": OwnedArray,
    "Struct": Struct, "Int64": Int64, "NUMBERS": comparisons.NUMBERS,
}  # fmt: skip


class Pattern:
    """A template for a Python expression. Every name in it is a hole to fill."""

    def __init__(self, source: str) -> None:
        self._source = source.replace("EPSILON", repr(EPSILON))

    @cached_property
    def _build(self) -> Callable[[Mapping[str, ast.expr]], ast.expr]:
        # The template is compiled to a function, since copying its tree node by node would dominate compile time.
        tree = ast.parse(self._source, mode="eval").body
        names = {**vars(ast), "LOAD": _LOAD, "STORE": _STORE, "as_converted": as_converted, "IfExp": either}
        build: Callable[[Mapping[str, ast.expr]], ast.expr] = eval(f"lambda holes: {_builder_source(tree)}", names)
        return build

    def fill(self, holes: Mapping[str, ast.expr]) -> ast.expr:
        """A new tree, with each name replaced by its expression in `holes`."""
        return self._build(holes)


def either(test: ast.expr, usual: ast.expr, otherwise: ast.expr) -> ast.expr:
    """`usual if test else otherwise`, turned round: Python runs the last branch without a jump after it."""
    return ast.IfExp(ast.UnaryOp(ast.Not(), test), otherwise, usual)


def _builder_source(node: Value) -> str:
    if isinstance(node, ast.Name):
        return f"holes[{node.id!r}]" if isinstance(node.ctx, ast.Load) else f"Name(holes[{node.id!r}].id, STORE)"
    if isinstance(node, ast.Load):
        return "LOAD"
    if isinstance(node, ast.AST):
        fields = [_builder_source(getattr(node, field)) for field in node._fields]
        source = f"{type(node).__name__}({', '.join(fields)})"
        return f"as_converted({source})" if isinstance(node, ast.BinOp) else source
    return f"[{', '.join(map(_builder_source, node))}]" if isinstance(node, list) else repr(node)


class FastPath:
    """A function's value for float operands `a`, `b` and `c`. In a pattern, `slow` is the call that it replaces."""

    def __init__(self, source: str, *, gives_float: bool = False, reads_once: bool = False) -> None:
        self.pattern = Pattern(source)
        # Whether the function gives a float for any operands, if one of them is a float.
        self.gives_float = gives_float
        # Whether the pattern reads each operand once and in order.
        self.reads_once = reads_once


# By function and number of operands.
FAST_PATHS: dict[tuple[Value, int], FastPath] = {
    (comparisons.less, 2): FastPath("a - b < -EPSILON", reads_once=True),
    (comparisons.at_least, 2): FastPath("not a - b < -EPSILON", reads_once=True),
    (comparisons.at_most, 2): FastPath("a - b <= EPSILON or a == b"),
    (comparisons.greater, 2): FastPath("not (a - b <= EPSILON or a == b)"),
    (comparisons.equal, 2): FastPath("-EPSILON <= a - b <= EPSILON or a == b"),
    (comparisons.less, 3): FastPath("a - b < -c", reads_once=True),
    (comparisons.at_least, 3): FastPath("not a - b < -c", reads_once=True),
    (comparisons.at_most, 3): FastPath("a - b <= c or a == b"),
    (comparisons.greater, 3): FastPath("not (a - b <= c or a == b)"),
    (comparisons.equal, 3): FastPath("-c <= a - b <= c or a == b"),
    (arithmetic.divide, 2): FastPath("a / b if b else slow", gives_float=True),
    (arithmetic.mod, 2): FastPath("a % b if a > 0.0 and b > 0.0 else slow", gives_float=True),
    (arithmetic.sign, 1): FastPath("0.0 if a == 0.0 else 1.0 if a > 0.0 else -1.0", gives_float=True),
    (maths.abs_, 1): FastPath("abs(a)", gives_float=True, reads_once=True),
    (maths.floor, 1): FastPath("a // 1.0 if a - a == 0.0 else a", gives_float=True),
    (maths.ceil, 1): FastPath("-(-a // 1.0) if a - a == 0.0 else a", gives_float=True),
    (maths.round_, 1): FastPath(f"a + {ROUNDER} - {ROUNDER} if -1e15 < a and a < 1e15 else slow", gives_float=True),
    (maths.frac, 1): FastPath("a - trunc(a) if a - a == 0.0 else a", gives_float=True),
    (maths.sqr, 1): FastPath("a * a", gives_float=True),
    (maths.min_, 2): FastPath("b if b < a else a", gives_float=True),
    (maths.max_, 2): FastPath("b if b > a else a", gives_float=True),
    (maths.clamp, 3): FastPath("(c if b > c else b) if a < b else c if a > c else a", gives_float=True),
    (maths.lerp, 3): FastPath("a + (b - a) * c", gives_float=True),
    (control.not_an_array, 1): FastPath("a", reads_once=True),
    (product, 2): FastPath("a * b", reads_once=True),
    (as_operand, 1): FastPath("a", reads_once=True),
}

# In the patterns below, `first` and `second` evaluate operands, and `a` and `b` read them again. They avoid chained
# comparisons, which take Python more instructions.

# A comparison of a number of any class with a constant, to which those from `low` to `high` count as equal.
BY_BOUNDS: dict[Value, Pattern] = {
    comparisons.less: Pattern("first < low"),
    comparisons.at_least: Pattern("not first < low"),
    comparisons.at_most: Pattern("first <= high"),
    comparisons.greater: Pattern("not first <= high"),
    comparisons.equal: Pattern("low <= first and a <= high"),
}


@lru_cache(maxsize=4096)
def equal_range(number: float, epsilon: float) -> tuple[float, float]:
    """The least and the greatest float whose difference from a finite number, once rounded, is within `epsilon`."""

    def last_inside(inside: float, outside: float) -> float:
        while (middle := inside + (outside - inside) / 2) not in (inside, outside):
            inside, outside = (middle, outside) if abs(middle - number) <= epsilon else (inside, middle)
        return inside

    reach = 2 * (epsilon + math.ulp(number))
    return last_inside(number, number - reach), last_inside(number, number + reach)


TRUTH = Pattern("first is True or a is not False and (a > 0.5 if a.__class__ is float or a.__class__ is int else slow)")
AS_FLOAT = Pattern("1.0 if a else 0.0")
FLOAT_TRUTH = Pattern("a > 0.5")
SUM = Pattern("a + b")
IS_FLOAT = Pattern("first.__class__ is float")
IS_NUMBER = Pattern("first.__class__ is float or a.__class__ in NUMBERS")
SAME_INT64 = Pattern("a == b if first.__class__ is Int64 else slow")
SAME_TEXT = Pattern("a == b if first.__class__ is str else slow")
FOR_ANY_VALUE: dict[Value, Pattern] = {
    basics.array_length: Pattern("float(len(a)) if first.__class__ is list or a.__class__ is OwnedArray else slow"),
    checks.is_undefined: Pattern("first is None"),
    functions.is_first_call: Pattern("not first.__function__.has_run and slow"),
}
IS_LIST = Pattern("first.__class__ is list")
IS_ONE_ROW = Pattern("not a.has_rows if first.__class__ is OwnedArray else a.__class__ is list")
HAS_POSITION = Pattern("is_array and b < len(a)")
# These leave the index in `at` as a plain int. Python compares two floats or two ints much faster than any other pair.
_FLOAT_IS_INSIDE = "0.0 <= b and b < 1e9 and (at := trunc(b)) < len(a)"
HAS_FLOAT_INDEX = Pattern(f"is_array and {_FLOAT_IS_INSIDE}")
HAS_INDEX = Pattern(
    f"is_array and ({_FLOAT_IS_INSIDE} if second.__class__ is float"
    " else b.__class__ is Int64 and 0 <= (at := +b) and at < len(a))"
)
HAS_COMPUTED_INDEX = Pattern(f"is_array & (second.__class__ is float or b.__class__ is Int64) and {_FLOAT_IS_INSIDE}")
ROW_POSITION = Pattern("a[b] if b < len(first) else slow")
# `type` is faster than `__class__` for a struct, whose class has a `__getattr__`.
SCOPE = Pattern(
    "a if type(a := value) is Struct or type(type(a)) is ObjectType and not a.__destroyed__ else (a := slow)"
)
STATICS = Pattern("a.statics if (a := scope.world.functions.by_routine.get(routine)) is not None else slow")
FIRST_INSTANCE = Pattern("(a := a[0] if (a := caller.world.roster.members[name]) else slow)")
ONLY_INSTANCE = Pattern("(a := a[0] if len(a := caller.world.roster.members[name]) == 1 else slow)")
INSTANCE_BBOX = Pattern("(box := scope.__box__ or box_of(scope))[side]")
INSTANCE_BBOX_CACHED = Pattern("box[side]")
BBOX = Pattern("box[side] if (box := first.__class__.__class__ is ObjectType and scope.__box__) else slow")
BBOX_CACHED = Pattern("box[side] if box else slow")

# Helpers that change nothing and run none of the game's code.
SIDE_EFFECT_FREE = {function for function, _ in FAST_PATHS} | {truthy, arrays.item}
