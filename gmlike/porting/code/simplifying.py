"""Shorter forms of lowered code: `set_entry`, and a condition for a choice of True or False."""

from __future__ import annotations

import ast

from gmlike.gml.lowering import Module, python
from gmlike.gml.runtime import arrays


def _is_constant(node: ast.AST | None, value: bool) -> bool:
    return isinstance(node, ast.Constant) and node.value is value


def _as_condition(test: ast.expr, if_true: ast.expr | None, if_false: ast.expr | None) -> ast.expr | None:
    """`test` for a choice of True else False, and `not test` for the reverse. At this stage a test is always a bool."""
    if _is_constant(if_true, True) and _is_constant(if_false, False):
        return test
    return python.negate(test) if _is_constant(if_true, False) and _is_constant(if_false, True) else None


class Simplifier(ast.NodeTransformer):
    """Rewrites one lowered function."""

    def __init__(self, module: Module) -> None:
        self.module = module

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for field in ("body", "orelse"):
            if isinstance(suite := getattr(node, field, None), list):
                self._return_condition(suite)
        return node

    @staticmethod
    def _return_condition(suite: list[ast.stmt]) -> None:
        match suite:
            case [*_, ast.If(body=[ast.Return() as yes], orelse=[ast.Return() as no]) as choice]:
                length = 1
            case [*_, ast.If(body=[ast.Return() as yes], orelse=[]) as choice, ast.Return() as no]:
                length = 2
            case _:
                return
        if truth := _as_condition(choice.test, yes.value, no.value):
            suite[-length:] = [python.located(ast.Return(truth), python.info(choice).at)]

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        return _as_condition(node.test, node.body, node.orelse) or node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node.args:
            case [ast.Call() as array, index, value] if self.module.callee_of(node) is arrays.set_item:
                return self._set_entry(array, [index], value) or node
        return node

    def _set_entry(self, array: ast.Call, indices: list[ast.expr], value: ast.expr) -> ast.expr | None:
        profile, callee = self.module.profile, self.module.callee_of(array)
        row = arrays.row_in if profile.dialect == "2.3" else arrays.row_in_2d
        if callee is row and isinstance(array.args[0], ast.Call):
            return self._set_entry(array.args[0], [array.args[1], *indices], value)
        if callee is arrays.array_in and bool(array.keywords) == profile.copy_on_write:
            return self.module.call(arrays.set_entry, *array.args, *indices, value)
        return None
