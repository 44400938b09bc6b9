"""What helpers and small built-ins come to when their operands are floats, written to be put in place of a call."""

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
    each.__name__: each for each in (abs, float, len, list, math.trunc, box_of, ObjectType, Struct)
}


class Pattern:
    """A Python expression with holes. Every name in it is one."""

    def __init__(self, source: str) -> None:
        self._source = source.replace("EPSILON", repr(EPSILON))

    @cached_property
    def _build(self) -> Callable[[Mapping[str, ast.expr]], ast.expr]:
        # Compiled to a function, since copying a tree node by node would be most of a game's time to compile.
        tree = ast.parse(self._source, mode="eval").body
        names = {**vars(ast), "LOAD": _LOAD, "STORE": _STORE, "as_converted": as_converted}
        build: Callable[[Mapping[str, ast.expr]], ast.expr] = eval(f"lambda holes: {_construction(tree)}", names)
        return build

    def fill(self, holes: Mapping[str, ast.expr]) -> ast.expr:
        """A new tree, with these expressions for its names."""
        return self._build(holes)


def _construction(node: Value) -> str:
    if isinstance(node, ast.Name):
        return f"holes[{node.id!r}]" if isinstance(node.ctx, ast.Load) else f"Name(holes[{node.id!r}].id, STORE)"
    if isinstance(node, ast.Load):
        return "LOAD"
    if isinstance(node, ast.AST):
        fields = [_construction(getattr(node, field)) for field in node._fields]
        source = f"{type(node).__name__}({', '.join(fields)})"
        return f"as_converted({source})" if isinstance(node, ast.BinOp) else source
    return f"[{', '.join(map(_construction, node))}]" if isinstance(node, list) else repr(node)


class Shortcut:
    """A function's value for float operands `a`, `b` and `c`. In a pattern, `slow` is the call that it replaces."""

    def __init__(self, source: str, *, by_constant: str = "", gives_float: bool = False, once: bool = False) -> None:
        self.pattern = Pattern(source)
        # A shorter way, where the last operand is a finite constant.
        self.by_constant = Pattern(by_constant) if by_constant else None
        # Whether the function gives a float for any operands, if one of them is a float.
        self.gives_float = gives_float
        # Whether the pattern reads each operand once and in order. `by_constant` always does.
        self.once = once


# By function and number of operands.
SHORTCUTS: dict[tuple[Value, int], Shortcut] = {
    (comparisons.less, 2): Shortcut("a - b < -EPSILON", once=True),
    (comparisons.at_least, 2): Shortcut("not a - b < -EPSILON", once=True),
    (comparisons.at_most, 2): Shortcut("a - b <= EPSILON or a == b", by_constant="a - b <= EPSILON"),
    (comparisons.greater, 2): Shortcut("not (a - b <= EPSILON or a == b)", by_constant="not a - b <= EPSILON"),
    (comparisons.equal, 2): Shortcut(
        "-EPSILON <= a - b <= EPSILON or a == b", by_constant="-EPSILON <= a - b <= EPSILON"
    ),
    (arithmetic.divide, 2): Shortcut("a / b if b else slow", gives_float=True),
    (arithmetic.mod, 2): Shortcut("a % b if a > 0.0 and b > 0.0 else slow", gives_float=True),
    (arithmetic.sign, 1): Shortcut("0.0 if a == 0.0 else 1.0 if a > 0.0 else -1.0", gives_float=True),
    (maths.abs_, 1): Shortcut("abs(a)", gives_float=True, once=True),
    (maths.floor, 1): Shortcut("a // 1.0 if a - a == 0.0 else a", gives_float=True),
    (maths.ceil, 1): Shortcut("-(-a // 1.0) if a - a == 0.0 else a", gives_float=True),
    (maths.sqr, 1): Shortcut("a * a", gives_float=True),
    (maths.min_, 2): Shortcut("b if b < a else a", gives_float=True),
    (maths.max_, 2): Shortcut("b if b > a else a", gives_float=True),
    (maths.clamp, 3): Shortcut("(c if b > c else b) if a < b else c if a > c else a", gives_float=True),
    (maths.lerp, 3): Shortcut("a + (b - a) * c", gives_float=True),
    (control.not_an_array, 1): Shortcut("a", once=True),
    (product, 2): Shortcut("a * b", once=True),
    (as_operand, 1): Shortcut("a", once=True),
}

# In the rest, `first` evaluates an operand and `a` reads it again.
TRUTH = Pattern("first is True or a is not False and (a > 0.5 if a.__class__ is float else slow)")
FLOAT_TRUTH = Pattern("a > 0.5")
ITEM = Pattern("a[trunc(b)] if (first.__class__ is list) & (second.__class__ is float) and 0.0 <= b < len(a) else slow")
ITEM_BY_FLOAT = Pattern("a[trunc(b)] if first.__class__ is list and 0.0 <= b < len(a) else slow")
ITEM_BY_CONSTANT = Pattern("a[b] if first.__class__ is list and b < len(a) else slow")
SCOPE = Pattern(
    "a if (a := value).__class__.__class__ is ObjectType and not a.__purged__ or a.__class__ is Struct else (a := slow)"
)
OWN_EDGE = Pattern("(box := scope.__box__ or box_of(scope))[side]")
OWN_EDGE_AGAIN = Pattern("box[side]")
EDGE = Pattern("box[side] if (box := first.__class__.__class__ is ObjectType and scope.__box__) else slow")
EDGE_AGAIN = Pattern("box[side] if box else slow")

# Helpers that change nothing and run none of the game's code.
HARMLESS = {function for function, _ in SHORTCUTS} | {truthy, arrays.item}
