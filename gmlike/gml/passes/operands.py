"""Conversions that make Python's arithmetic match GML's when neither operand is certainly a float.

In Python, `true + true` is an int, which can grow without bound, and `[1] * true` is a list.
"""

from __future__ import annotations

import ast

from gmlike.gml import kinds
from gmlike.gml.lowering import python
from gmlike.gml.runtime.control import not_an_array
from gmlike.values import Value, arithmetic
from gmlike.values.sizes import LARGE, string_size

_OPERATORS = (ast.Add, ast.Sub, ast.Mult)


def as_operand(value: Value) -> Value:
    """Convert a bool or a plain int to a float. Also check a long string's size, since `+` can double it."""
    kind = value.__class__
    if kind is bool or kind is int:
        return float(value)
    if kind is str and len(value) > LARGE:
        string_size(len(value))
    return value


def total(a: Value, b: Value) -> Value:
    """`a + b` where both may be anything."""
    return not_an_array(a + as_operand(b))


def product(a: Value, b: Value) -> Value:
    """`a * b` where `b` may be a string. In GML, a number times a string repeats the string."""
    if a.__class__ is float and b.__class__ is bool:
        return a * b
    is_repeat = isinstance(b, str) and isinstance(a, (float, int))
    return arithmetic.multiply(a, b) if is_repeat else a * as_operand(b)


def as_converted(node: python.N) -> python.N:
    """Mark arithmetic as needing no conversion of its operands, and return it."""
    python.info(node).is_converted = True
    return node


def may_repeat(operation: ast.AST) -> bool:
    """Whether this is a `*` whose right side may be a string, so that it needs `product`."""
    if not isinstance(operation, ast.BinOp) or not isinstance(operation.op, ast.Mult):
        return False
    return not is_float_constant(operation.right) and bool(python.kind_of(operation.right) & kinds.STRING)


def is_float_constant(node: ast.expr) -> bool:
    """Whether this is a constant that will be a float at run time."""
    return isinstance(node, ast.Constant) and (node.value.__class__ is float or python.info(node).is_real)


def needs_conversion(operator: ast.operator, right: ast.expr) -> bool:
    """Whether the right side of an operation must pass through `as_operand`."""
    if not isinstance(operator, _OPERATORS) or is_float_constant(right):
        return False
    growing = kinds.STRING if isinstance(operator, ast.Add) and not isinstance(right, ast.Constant) else kinds.NOTHING
    return bool(python.kind_of(right) & (kinds.INT | kinds.NO_INSTANCE | growing))
