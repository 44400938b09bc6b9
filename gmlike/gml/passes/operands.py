"""Keeping Python's arithmetic to GML's where neither side need be a float.

To Python, `true + true` is an int, which can grow without end, and `[1] * true` is a list.
"""

from __future__ import annotations

import ast

from gmlike.gml import kinds
from gmlike.gml.lowering import python
from gmlike.values import Value

_OPERATORS = (ast.Add, ast.Sub, ast.Mult)


def as_operand(value: Value) -> Value:
    """A boolean or a plain int as a float. All else is unchanged."""
    return float(value) if value.__class__ is bool or value.__class__ is int else value


def needs_conversion(operator: ast.operator, right: ast.expr) -> bool:
    """Whether the right side of an operation must pass through `as_operand`."""
    notes = vars(right)
    if not isinstance(operator, _OPERATORS) or "is_real" in notes or notes.get("value").__class__ is float:
        return False
    return bool(python.kind_of(right) & (kinds.INT | kinds.NOBODY))
