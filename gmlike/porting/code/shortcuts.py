"""Shorter ways to write what the lowering spells out in full."""

from __future__ import annotations

import ast
from collections.abc import Callable

from gmlike.engine.tables.functions import call
from gmlike.gml.lowering import Module, python
from gmlike.gml.runtime import arrays, functions
from gmlike.values import Value, gml_name


def _is_constant(node: ast.AST | None, value: bool) -> bool:
    return isinstance(node, ast.Constant) and node.value is value


def _as_truth(test: ast.expr, if_true: ast.expr | None, if_false: ast.expr | None) -> ast.expr | None:
    """A choice between True and False as its own test, which is still a bool at this stage."""
    if _is_constant(if_true, True) and _is_constant(if_false, False):
        return test
    return python.negate(test) if _is_constant(if_true, False) and _is_constant(if_false, True) else None


class Shortcuts(ast.NodeTransformer):
    """Rewrites one lowered function."""

    def __init__(self, module: Module, is_own_method: Callable[[str], bool]) -> None:
        self.module, self.is_own_method = module, is_own_method

    def _calls(self, node: ast.AST, function: Value) -> bool:
        is_named = isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        return is_named and self.module.namespace.get(vars(node)["func"].id) is function

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for field in ("body", "orelse"):
            if isinstance(suite := getattr(node, field, None), list):
                self._return_the_test(suite)
        return node

    @staticmethod
    def _return_the_test(suite: list[ast.stmt]) -> None:
        match suite:
            case [*_, ast.If(body=[ast.Return() as yes], orelse=[ast.Return() as no]) as choice]:
                length = 1
            case [*_, ast.If(body=[ast.Return() as yes], orelse=[]) as choice, ast.Return() as no]:
                length = 2
            case _:
                return
        if truth := _as_truth(choice.test, yes.value, no.value):
            suite[-length:] = [python.located(ast.Return(truth), python.info(choice).at)]

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        return _as_truth(node.test, node.body, node.orelse) or node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node.args:
            case [_, ast.Attribute(attr=name) as method, *arguments] if self._calls(node, call) and self._is_method(
                name
            ):
                node.func, node.args = method, arguments
            case [_, scope, ast.Constant(value=str(name)), *arguments] if self._calls(
                node, functions.call_member
            ) and self._is_method(name):
                node.func, node.args = python.attribute(scope, name), arguments
            case [ast.Call() as array, index, value] if self._calls(node, arrays.set_item):
                return self._set_entry(array, [index], value) or node
        return node

    def _is_method(self, attribute: str) -> bool:
        return self.is_own_method(gml_name(attribute) or "")

    def _set_entry(self, array: ast.Call, indices: list[ast.expr], value: ast.expr) -> ast.expr | None:
        profile = self.module.profile
        row = arrays.row_in if profile.dialect == "2.3" else arrays.row_in_2d
        if self._calls(array, row) and isinstance(array.args[0], ast.Call):
            return self._set_entry(array.args[0], [array.args[1], *indices], value)
        if self._calls(array, arrays.array_in) and bool(array.keywords) == profile.copy_on_write:
            return python.call(self.module.helper(arrays.set_entry), *array.args, *indices, value)
        return None
