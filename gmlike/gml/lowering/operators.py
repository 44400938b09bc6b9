"""GML's operators: Python's own where the types show that they agree, and a helper elsewhere."""

from __future__ import annotations

import ast
from collections.abc import Callable

from gmlike.gml.kinds import ARRAY, BOOL, NUMERIC, STRING, Kind, only
from gmlike.gml.lowering import python
from gmlike.gml.lowering.writer import Writer, value
from gmlike.gml.syntax.tree import Node
from gmlike.profile import Profile
from gmlike.values import Value, arithmetic, at_least, at_most, equal, greater, leading_number, less, truthy

_PLAIN: dict[str, type[ast.operator]] = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div}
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
    """The function that stands for an operator."""
    if not profile.windows:
        return _HTML5_HELPERS[operator]
    return (_HELPERS if profile.dialect == "1.x" else _INT64_HELPERS)[operator]


def plain_operator(operator: str, right: ast.expr, right_kind: Kind) -> ast.operator | None:
    """Python's operator for an arithmetic one, if it gives the same."""
    if operator == "/" and not (isinstance(right, ast.Constant) and python.info(right).is_real and right.value):
        return None
    if operator not in _PLAIN or (operator == "*" and right_kind == STRING):
        return None
    return _PLAIN[operator]()


def calculate(operator: str, left: ast.expr, right: ast.expr, kinds: tuple[Kind, Kind], out: Writer) -> ast.expr:
    """An arithmetic or bitwise operation."""
    if plain := plain_operator(operator, right, kinds[1]):
        result = ast.BinOp(left, plain, right)
        python.info(result).may_add_arrays = operator == "+" and all(kind & ARRAY for kind in kinds)
        return result
    return out.use(helper_for(operator, out.profile), left, right)


def _is_word(expression: ast.expr) -> bool:
    """Whether this is a string that no number is equal to."""
    text = expression.value if isinstance(expression, ast.Constant) else None
    return isinstance(text, str) and leading_number(text) is None


def comparison(operator: str, left: ast.expr, right: ast.expr, kinds: tuple[Kind, Kind], out: Writer) -> ast.expr:
    """One of the six comparisons."""
    if operator in _ORDERINGS:
        return out.use(_ORDERINGS[operator], left, right, *out.tolerance())
    wants_equal = operator == "=="
    if isinstance(right, ast.Constant) and right.value is None and not isinstance(left, ast.Constant):
        return python.compare(left, ast.Is() if wants_equal else ast.IsNot(), right)
    if kinds[0] == kinds[1] == STRING or _is_word(left) or _is_word(right):
        return python.compare(left, ast.Eq() if wants_equal else ast.NotEq(), right)
    test = out.use(equal, left, right, *out.tolerance())
    return test if wants_equal else python.negate(test)


def condition(node: Node, out: Writer) -> ast.expr:
    """An expression where GML asks whether it is true."""
    expression, kind = value(node, out), out.kind(node)
    if only(kind, BOOL):
        return expression
    if only(kind, NUMERIC):
        python.info(test := python.compare(expression, ast.Gt(), python.constant(0.5))).is_truth_test = True
        return test
    return python.located(out.use(truthy, expression), node.at)
