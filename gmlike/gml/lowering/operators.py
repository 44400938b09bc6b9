"""Lowering operators: to Python's own where the kinds show that it agrees with GML's, and otherwise to a helper."""

from __future__ import annotations

import ast
from collections.abc import Callable

from gmlike.gml.kinds import ARRAY, BOOL, NUMERIC, STRING, Kind, only
from gmlike.gml.lowering import python
from gmlike.gml.lowering.writer import Writer, lower
from gmlike.gml.resolved import Constant
from gmlike.gml.syntax.tree import Binary, Literal, Node, Unary
from gmlike.profile import Profile
from gmlike.values import Value, arithmetic, at_least, at_most, equal, greater, leading_number, less, truthy

_NATIVE: dict[str, type[ast.operator]] = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div}
_HELPERS: dict[str, Callable[..., Value]] = {
    "*": arithmetic.multiply, "/": arithmetic.divide, "%": arithmetic.mod, "div": arithmetic.div,
    "&": arithmetic.bit_and, "|": arithmetic.bit_or, "^": arithmetic.bit_xor, "~": arithmetic.bit_not,
    "<<": arithmetic.shift_left, ">>": arithmetic.shift_right,
}  # fmt: skip
_HTML5_HELPERS = _HELPERS | {"div": arithmetic.div_html5, ">>": arithmetic.shift_right_html5}
_INT64_HELPERS: dict[str, Callable[..., Value]] = _HELPERS | {
    "&": arithmetic.bit_and_64, "|": arithmetic.bit_or_64, "^": arithmetic.bit_xor_64, "~": arithmetic.bit_not_64,
    "<<": arithmetic.shift_left_64, ">>": arithmetic.shift_right_64,
}  # fmt: skip
_ORDERINGS = {"<": less, "<=": at_most, ">": greater, ">=": at_least}
COMPARISONS = ("==", "!=", *_ORDERINGS)


def helper_for(operator: str, profile: Profile) -> Callable[..., Value]:
    """The helper that implements an operator."""
    if not profile.windows:
        return _HTML5_HELPERS[operator]
    return (_HELPERS if profile.dialect == "1.x" else _INT64_HELPERS)[operator]


def native_operator(operator: str, right: ast.expr, right_kind: Kind) -> ast.operator | None:
    """Python's operator for a GML arithmetic operator, if it gives the same result."""
    if operator == "/" and not (isinstance(right, ast.Constant) and python.info(right).is_real and right.value):
        return None
    if operator not in _NATIVE or (operator == "*" and right_kind == STRING):
        return None
    return _NATIVE[operator]()


def calculate(operator: str, left: ast.expr, right: ast.expr, kinds: tuple[Kind, Kind], out: Writer) -> ast.expr:
    """An arithmetic or bitwise operation."""
    if native := native_operator(operator, right, kinds[1]):
        result = ast.BinOp(left, native, right)
        python.info(result).may_add_arrays = operator == "+" and all(kind & ARRAY for kind in kinds)
        return result
    return out.call(helper_for(operator, out.profile), left, right)


def _is_non_numeric_string(expression: ast.expr) -> bool:
    """Whether this is a string constant that cannot equal any number."""
    text = expression.value if isinstance(expression, ast.Constant) else None
    return isinstance(text, str) and leading_number(text) is None


def comparison(operator: str, left: ast.expr, right: ast.expr, kinds: tuple[Kind, Kind], out: Writer) -> ast.expr:
    """One of the six comparisons."""
    if operator in _ORDERINGS:
        return out.call(_ORDERINGS[operator], left, right, *out.tolerance())
    wants_equal = operator == "=="
    if isinstance(right, ast.Constant) and right.value is None and not isinstance(left, ast.Constant):
        return python.compare(left, ast.Is() if wants_equal else ast.IsNot(), right)
    if kinds[0] == kinds[1] == STRING or _is_non_numeric_string(left) or _is_non_numeric_string(right):
        return python.compare(left, ast.Eq() if wants_equal else ast.NotEq(), right)
    test = out.call(equal, left, right, *out.tolerance())
    return test if wants_equal else python.negate(test)


def condition(node: Node, out: Writer) -> ast.expr:
    """Lower an expression to a bool, by GML's rule of truth."""
    test = _as_bool(node, out)
    is_compound = isinstance(node, (Binary, Unary)) and node.operator in ("&&", "||", "^^", "!")
    if not (is_compound or isinstance(node, (Literal, Constant))):
        # A temporary's node may be in use elsewhere, as in `a ?? b`.
        test = python.copy(test) if isinstance(test, ast.Name) else test
        # `python.negate` drops a `not`, so mark what is under it.
        core = test.operand if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not) else test
        python.info(core).condition = node, core is test
    return test


def _as_bool(node: Node, out: Writer) -> ast.expr:
    expression, kind = lower(node, out), out.kind(node)
    if only(kind, BOOL):
        return expression
    if only(kind, NUMERIC):
        python.info(test := python.compare(expression, ast.Gt(), python.constant(0.5))).is_truth_test = True
        return test
    return python.located(out.call(truthy, expression), node.at)
