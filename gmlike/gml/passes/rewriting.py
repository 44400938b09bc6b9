"""What every part of the inliner needs: the facts at the current point, temporaries, and tests of a node."""

from __future__ import annotations

import ast

from gmlike.gml.lowering import Module, python
from gmlike.gml.passes import fast_paths
from gmlike.gml.passes.facts import Facts
from gmlike.gml.passes.fast_paths import Pattern
from gmlike.gml.passes.operands import is_float_constant
from gmlike.values.arithmetic import EXACT_LIMIT

Path = tuple[str, ...]


class Rewriter:
    """The state of a walk over one function."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.facts = Facts()
        self._globals = {name: module.bind((name, "in a pattern"), name, it) for name, it in fast_paths.GLOBALS.items()}
        # How many temporaries the current statement has used. No GML name begins with two underscores in Python.
        self.temporaries = 0

    def expression(self, node: ast.expr) -> ast.expr:
        """A rewritten copy of an expression, which brings the facts up to date."""
        raise NotImplementedError

    def fill(self, pattern: Pattern, **holes: ast.expr) -> ast.expr:
        """A pattern with its holes filled."""
        return pattern.fill(self._globals | holes)

    def temporary(self) -> ast.Name:
        """A local that lasts until the end of the statement."""
        self.temporaries += 1
        return python.name(f"__{self.temporaries}")

    def reusable(self, operand: ast.expr) -> tuple[ast.expr, ast.expr]:
        """An expression that evaluates an operand, and one that reads it again: `(__1 := f())` and `__1`."""
        if _is_atom(operand):
            return operand, operand
        temporary = self.temporary()
        return ast.NamedExpr(ast.Name(temporary.id, ast.Store()), operand), temporary

    def is_float(self, node: ast.expr) -> bool:
        """Whether an expression that has just been rewritten gives exactly a float."""
        if isinstance(node, ast.Name):
            return node.id in self.facts.floats or python.info(node).is_float
        return is_float_constant(node) or python.info(node).is_float

    def is_float_atom(self, operand: ast.expr) -> bool:
        """Whether an operand is certainly a float, and `reusable` leaves it as it is."""
        return self.is_float(operand) and _is_atom(operand)

    def number_in(self, node: ast.expr) -> float | None:
        """The value of a constant number of any class, such as an enum's member, if a float holds it exactly."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            # Only a float has a negative zero.
            number = self.number_in(node.operand)
            return -number if number or (number == 0 and is_float_constant(node.operand)) else None
        value = node.value if isinstance(node, ast.Constant) else self.module.value_of(node)
        return float(value) if isinstance(value, (float, int)) and abs(value) < EXACT_LIMIT else None


def _is_atom(node: ast.expr) -> bool:
    # A cached lookup's temporary may be assigned again before it is read.
    is_stable = isinstance(node, ast.Name) and (not node.id.startswith("__") or node.id[2:].isdigit())
    return is_stable or is_constant(node)


def path_of(node: ast.expr) -> Path | None:
    """`("a", "b", "c")` for `a.b.c`; None unless the node is a name or a chain of attributes on a name."""
    if isinstance(node, ast.Attribute) and (owner := path_of(node.value)):
        return (*owner, node.attr)
    return (node.id,) if isinstance(node, ast.Name) else None


def is_constant(node: ast.expr) -> bool:
    """Whether this is a literal, possibly negated."""
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def mark_float(node: ast.expr) -> ast.expr:
    """Record that an expression gives exactly a float."""
    python.info(node).is_float = True
    return node


def locate(original: ast.expr, replacement: ast.expr) -> ast.expr:
    """Give a replacement the GML offset of the node that it replaces."""
    if (at := python.info(original).at) is not None and not isinstance(replacement, ast.Name):
        python.info(replacement).at = at
    return replacement
