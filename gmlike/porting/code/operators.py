"""Replacing helpers by Python's own operators, wherever the kinds of the operands show that they agree.

Lowering writes `a < b` as `less(a, b)`, which has GML's tolerance and conversions. If both sides are whole numbers,
Python's `<` gives the same result, and the port can use it. The rule is that a rewrite gives the same result whenever
the original succeeds. Where the original would stop with an error, the port may differ. `RewriteOptions` adjusts that
rule both ways: a game that catches errors can observe them, so its checks are kept; and `--plain` allows comparisons
that the kinds do not prove equivalent.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass

from gmlike.gml import kinds
from gmlike.gml.kinds import only
from gmlike.gml.lowering import Module, python
from gmlike.gml.lowering.python import info, kind_of
from gmlike.gml.runtime import control, scopes
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin, required_type
from gmlike.values import NOONE, Array, Struct, Value, at_least, at_most, divide, equal, greater, less, truthy
from gmlike.values.arithmetic import multiply

_ORDERINGS: dict[object, type[ast.cmpop]] = {less: ast.Lt, at_most: ast.LtE, greater: ast.Gt, at_least: ast.GtE}
_OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
}
_FLAG = kinds.BOOL | kinds.BIT
_NOT_AN_INDEX = kinds.MINUS_ONE | kinds.NO_INSTANCE
_SMALL = kinds.BOOL | kinds.BIT | _NOT_AN_INDEX
# `==` is GML's equality unless one side may be of the first kind here while the other may be of the second.
_INEXACT = (
    (kinds.FRACTIONAL, kinds.NUMERIC),
    (kinds.STRING, kinds.NUMERIC | kinds.ASSET | kinds.INSTANCE | kinds.FUNCTION),
    (kinds.ASSET, kinds.NUMERIC & ~_NOT_AN_INDEX),
    (kinds.INSTANCE | kinds.FUNCTION, kinds.NUMERIC & ~_SMALL),
    (kinds.ARRAY, kinds.ARRAY),
    (kinds.OTHER, kinds.ANY),
)
_ORDERED_BY_NUMBER = kinds.INSTANCE | kinds.ASSET | kinds.FUNCTION | kinds.OTHER
_REFERENCE = kinds.SCOPE | kinds.NO_INSTANCE | kinds.UNDEFINED
# The kinds that a method of Instance takes unconverted, by the annotation of its parameter.
_ACCEPTED_KINDS = {int: kinds.INT, str: kinds.STRING, Array: kinds.ARRAY, Struct: kinds.STRUCT}


@dataclass(frozen=True)
class RewriteOptions:
    """The settings and the facts about a function that decide which rewrites are allowed."""

    # Use Python's comparisons even where the kinds do not prove them equivalent. Only a replay can verify the result.
    plain: bool
    # An error here may be caught, so the port must also fail wherever the original does.
    catches_errors: bool


class NativeOperators(ast.NodeTransformer):
    """Rewrites one lowered function."""

    def __init__(self, module: Module, options: RewriteOptions, is_instance: Callable[[Node | None], bool]) -> None:
        self.module, self.options = module, options
        # Whether `self` is sure to be an instance at a node.
        self.is_instance = is_instance

    def visit(self, node: ast.AST) -> Value:
        changed = super().visit(node)
        if changed is not node and isinstance(node, ast.expr):
            python.with_kind(changed, kind_of(node) & kind_of(changed) or kind_of(node))
            info(changed).source = info(node).source or info(changed).source
        if isinstance(changed, (ast.If, ast.While, ast.IfExp)):
            changed.test = self._as_test(changed.test)
        return changed

    def _as_test(self, test: ast.expr) -> ast.expr:
        """Where only truth matters, a value that is 0 or 1 needs no comparison."""
        match test:
            case ast.BoolOp():
                test.values = [self._as_test(part) for part in test.values]
            case ast.UnaryOp(op=ast.Not()):
                return python.negate(self._as_test(test.operand))
            case ast.Compare(
                left=left,
                ops=[ast.Gt() | ast.Eq() | ast.NotEq() as operator],
                comparators=[ast.Constant(value=0 | 1 as bit)],
            ):
                # A number that is compared with 0 and 1 may be a state, and gain more.
                is_test = isinstance(operator, ast.Gt)
                if only(kind_of(left), _FLAG if is_test else kinds.BOOL) and not (is_test and bit):
                    wants_set = bool(bit) if isinstance(operator, ast.Eq) else not bit
                    return self._as_test(left) if wants_set else python.negate(self._as_test(left))
            case ast.Call(args=[operand]) if self.module.callee_of(test) is truthy:
                if only(kind_of(operand), _FLAG | kinds.SCOPE | kinds.METHOD | kinds.UNDEFINED):
                    return operand
        return test

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if info(node).is_truth_test and only(kind_of(node.left), kinds.INTEGRAL):
            node.comparators = [python.constant(0)]
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=ast.Compare(ops=[operator]) as test) if type(operator) in _OPPOSITES:
                return python.compare(test.left, _OPPOSITES[type(operator)](), test.comparators[0])
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if self.options.catches_errors and info(node).may_add_arrays:
            info(node).may_add_arrays = False
            return self.module.call(control.not_an_array, node)
        if isinstance(node.op, ast.Mult) and any(self._may_repeat(side) for side in (node.left, node.right)):
            return self.module.call(multiply, node.left, node.right)
        return node

    def _may_repeat(self, factor: ast.expr) -> bool:
        """Python's `*` repeats any sequence by an int; GML's repeats only a string on its right, by any number."""
        kind = kind_of(factor)
        return bool(kind & (kinds.STRING | kinds.ARRAY)) and (self.options.catches_errors or not kind & kinds.NUMERIC)

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        if info(node).is_compound_assignment and isinstance(node.value, ast.BinOp) and not self.options.catches_errors:
            update = ast.AugAssign(python.as_target(node.targets[0]), node.value.op, node.value.right)
            return python.located(update, info(node).at)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if entry := info(node).method:
            return self._method_call(node, entry)
        function = self.module.callee_of(node)
        if function is equal or (callable(function) and function in _ORDERINGS):
            return self._comparison(node, function) or node
        return self._helper(node, function) or node

    def _comparison(self, node: ast.Call, function: Value) -> ast.expr | None:
        left, right = node.args[:2]
        if len(node.args) > 2 and not self.options.plain:
            return None
        sides = kind_of(left), kind_of(right)
        both = sides[0] | sides[1]
        if function is equal and self._constant(right) == NOONE and not both & kinds.FRACTIONAL:
            sides = sides[0], kinds.NO_INSTANCE
        if function is not equal:
            is_exact = only(both, kinds.ON_GRID) or only(both, kinds.STRING)
            orders_references = any(kind != kinds.ANY and kind & _ORDERED_BY_NUMBER for kind in sides)
            if is_exact or (self.options.plain and not orders_references):
                return python.compare(left, _ORDERINGS[function](), right)
            return None
        is_exact = kinds.NO_INSTANCE in sides or not any(
            one & first and other & second for one, other in (sides, sides[::-1]) for first, second in _INEXACT
        )
        if not is_exact and not (self.options.plain and any(only(k, kinds.NUMERIC | kinds.STRING) for k in sides)):
            return None
        left, right = [_as_number(side) for side in (left, right)]
        return python.compare(left, ast.Eq(), right)

    def _helper(self, node: ast.Call, function: Value) -> ast.expr | None:
        if not node.args or not callable(function):
            return None
        first, last = node.args[0], node.args[-1]
        lenient = not self.options.catches_errors
        if function is truthy and only(kind_of(first), kinds.INSTANCE | kinds.NO_INSTANCE):
            return python.compare(first, ast.NotEq(), self.module.bind("noone", "noone", float(NOONE)))
        if function in (control.times, control.times_rounded_up) and only(kind_of(first), kinds.INT):
            return self.module.call(range, first)
        if function is scopes.id_of and only(kind_of(first), kinds.INSTANCE | kinds.NO_INSTANCE * lenient):
            return first
        if function is divide and self._constant(last):
            return ast.BinOp(first, ast.Div(), last)
        if function in (scopes.one, scopes.every) and lenient and only(kind_of(last), _REFERENCE):
            return last
        return None

    def _constant(self, node: ast.expr) -> float | None:
        """The value of an expression of constant reals."""
        match node:
            case ast.Constant(value=int() | float() as number):
                return number
            case ast.UnaryOp(op=ast.USub()):
                return (operand := self._constant(node.operand)) and -operand
            case ast.BinOp(op=ast.Mult() | ast.Div()):
                left, right = self._constant(node.left), self._constant(node.right)
                return left and right and (left * right if isinstance(node.op, ast.Mult) else left / right)
        return value if type(value := self.module.value_of(node)) is float else None

    def _method_call(self, node: ast.Call, entry: Builtin) -> ast.expr:
        """Keep a method call if the scope is an instance and no argument needs converting; else call the built-in."""
        assert isinstance(node.func, ast.Attribute)
        scope = node.func.value
        is_instance = self.is_instance(info(node).source)
        fits = not self.options.catches_errors and (is_instance or not entry.takes_structs)
        for number, argument in enumerate(node.args):
            parameter = entry.parameters[min(number, len(entry.parameters) - 1)]
            (annotation, _), kind = required_type(parameter), kind_of(argument)
            if annotation is bool and not only(kind, _FLAG):
                node.args[number] = self.module.call(truthy, argument)
            elif annotation in _ACCEPTED_KINDS or kind == kinds.UNDEFINED:
                fits &= only(kind, _ACCEPTED_KINDS.get(annotation, kinds.NOTHING))
            elif annotation is float:
                fits &= kind == kinds.ANY or only(kind, kinds.NUMERIC | kinds.UNDEFINED)
        return node if fits else python.call(self.module.builtin(entry), scope, *node.args)


def _as_number(side: ast.expr) -> ast.expr:
    return python.real(int(side.value)) if isinstance(side, ast.Constant) and isinstance(side.value, bool) else side
