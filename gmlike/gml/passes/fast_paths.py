"""The expressions that the inliner substitutes for helpers and small built-ins, mostly for float operands."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable, Mapping
from functools import cached_property

from gmlike.engine.collisions.boxes import box_of
from gmlike.engine.instance import ObjectType
from gmlike.gml.passes.operands import as_converted, as_operand, product
from gmlike.gml.runtime import arrays, control
from gmlike.library import maths
from gmlike.values import EPSILON, Struct, Value, arithmetic, comparisons, truthy

_LOAD, _STORE = ast.Load(), ast.Store()
# The globals that patterns may name.
GLOBALS: dict[str, Value] = {
    "abs": abs, "float": float, "len": len, "list": list, "trunc": math.trunc,
    "box_of": box_of, "ObjectType": ObjectType, "Struct": Struct,
}  # fmt: skip


class Pattern:
    """A template for a Python expression. Every name in it is a hole to fill."""

    def __init__(self, source: str) -> None:
        self._source = source.replace("EPSILON", repr(EPSILON))

    @cached_property
    def _build(self) -> Callable[[Mapping[str, ast.expr]], ast.expr]:
        # The template is compiled to a function, since copying its tree node by node would dominate compile time.
        tree = ast.parse(self._source, mode="eval").body
        names = {**vars(ast), "LOAD": _LOAD, "STORE": _STORE, "as_converted": as_converted}
        build: Callable[[Mapping[str, ast.expr]], ast.expr] = eval(f"lambda holes: {_builder_source(tree)}", names)
        return build

    def fill(self, holes: Mapping[str, ast.expr]) -> ast.expr:
        """A new tree, with each name replaced by its expression in `holes`."""
        return self._build(holes)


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

    def __init__(
        self, source: str, *, by_constant: str = "", gives_float: bool = False, reads_once: bool = False
    ) -> None:
        self.pattern = Pattern(source)
        # A shorter pattern for when the last operand is a finite constant.
        self.by_constant = Pattern(by_constant) if by_constant else None
        # Whether the function gives a float for any operands, if one of them is a float.
        self.gives_float = gives_float
        # Whether the pattern reads each operand once and in order. `by_constant` always does.
        self.reads_once = reads_once


# By function and number of operands.
FAST_PATHS: dict[tuple[Value, int], FastPath] = {
    (comparisons.less, 2): FastPath("a - b < -EPSILON", reads_once=True),
    (comparisons.at_least, 2): FastPath("not a - b < -EPSILON", reads_once=True),
    (comparisons.at_most, 2): FastPath("a - b <= EPSILON or a == b", by_constant="a - b <= EPSILON"),
    (comparisons.greater, 2): FastPath("not (a - b <= EPSILON or a == b)", by_constant="not a - b <= EPSILON"),
    (comparisons.equal, 2): FastPath(
        "-EPSILON <= a - b <= EPSILON or a == b", by_constant="-EPSILON <= a - b <= EPSILON"
    ),
    (arithmetic.divide, 2): FastPath("a / b if b else slow", gives_float=True),
    (arithmetic.mod, 2): FastPath("a % b if a > 0.0 and b > 0.0 else slow", gives_float=True),
    (arithmetic.sign, 1): FastPath("0.0 if a == 0.0 else 1.0 if a > 0.0 else -1.0", gives_float=True),
    (maths.abs_, 1): FastPath("abs(a)", gives_float=True, reads_once=True),
    (maths.floor, 1): FastPath("a // 1.0 if a - a == 0.0 else a", gives_float=True),
    (maths.ceil, 1): FastPath("-(-a // 1.0) if a - a == 0.0 else a", gives_float=True),
    (maths.sqr, 1): FastPath("a * a", gives_float=True),
    (maths.min_, 2): FastPath("b if b < a else a", gives_float=True),
    (maths.max_, 2): FastPath("b if b > a else a", gives_float=True),
    (maths.clamp, 3): FastPath("(c if b > c else b) if a < b else c if a > c else a", gives_float=True),
    (maths.lerp, 3): FastPath("a + (b - a) * c", gives_float=True),
    (control.not_an_array, 1): FastPath("a", reads_once=True),
    (product, 2): FastPath("a * b", reads_once=True),
    (as_operand, 1): FastPath("a", reads_once=True),
}

# In the patterns below, `first` and `second` evaluate operands, and `a` and `b` read them again.
TRUTH = Pattern("first is True or a is not False and (a > 0.5 if a.__class__ is float else slow)")
FLOAT_TRUTH = Pattern("a > 0.5")
ITEM = Pattern("a[trunc(b)] if (first.__class__ is list) & (second.__class__ is float) and 0.0 <= b < len(a) else slow")
ITEM_BY_FLOAT = Pattern("a[trunc(b)] if first.__class__ is list and 0.0 <= b < len(a) else slow")
ITEM_BY_CONSTANT = Pattern("a[b] if first.__class__ is list and b < len(a) else slow")
SCOPE = Pattern(
    "a if (a := value).__class__.__class__ is ObjectType and not a.__destroyed__ or a.__class__ is Struct "
    "else (a := slow)"
)
INSTANCE_BBOX = Pattern("(box := scope.__box__ or box_of(scope))[side]")
INSTANCE_BBOX_CACHED = Pattern("box[side]")
BBOX = Pattern("box[side] if (box := first.__class__.__class__ is ObjectType and scope.__box__) else slow")
BBOX_CACHED = Pattern("box[side] if box else slow")

# Helpers that change nothing and run none of the game's code.
SIDE_EFFECT_FREE = {function for function, _ in FAST_PATHS} | {truthy, arrays.item}
