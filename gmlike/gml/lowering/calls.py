"""Lowering calls, and functions used as values."""

from __future__ import annotations

import ast

from gmlike.engine.tables.functions import call, new
from gmlike.gml import resolved
from gmlike.gml.lowering import python
from gmlike.gml.lowering.expressions import built_in_call, scope_value
from gmlike.gml.lowering.writer import Writer, expression_rules, identifier, lower, lower_arguments
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime import functions
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.arguments import as_routine
from gmlike.library.registry import Builtin
from gmlike.values import python_name


@expression_rules.register
def _direct_call(node: resolved.DirectCall, out: Writer) -> ast.expr:
    if isinstance(function := node.function, Builtin):
        names = [parameter.name.rstrip("_") for parameter in function.parameters]
        return built_in_call(function.name, lower_arguments(node.arguments, out, names), out)
    names = [parameter.name for parameter in function.node.parameters] if isinstance(function, Signature) else []
    return python.call(_routine(function, out), out.self_, *lower_arguments(node.arguments, out, names))


def _routine(function: resolved.Callee, out: Writer) -> ast.expr:
    if isinstance(function, Builtin):
        return out.module.bind((function, "as a value"), f"{function.name}_routine", as_routine(function))
    if isinstance(function, resolved.PythonFunction):
        return out.module.bind(function, identifier(function.name), function.routine)
    return out.module.function(function)


def callee_and_arguments(callee: ast.expr, nodes: list[Node], out: Writer) -> list[ast.expr]:
    """The callee followed by its lowered arguments, with the callee evaluated first."""
    with out.block() as setup:
        arguments = lower_arguments(nodes, out)
    callee = out.spill(callee, "callee") if setup else callee
    out.body += setup
    return [callee, *arguments]


@expression_rules.register
def _call(node: tree.Call, out: Writer) -> ast.expr:
    callee = node.callee
    if not isinstance(callee, tree.Member) or resolved.is_keyword(callee.owner, "self"):
        return out.call(call, out.self_, *callee_and_arguments(lower(callee, out), node.arguments, out))
    scope, *arguments = callee_and_arguments(scope_value(callee.owner, out), node.arguments, out)
    return out.call(functions.call_member, out.self_, scope, python.constant(python_name(callee.name)), *arguments)


@expression_rules.register
def _new(node: tree.New, out: Writer) -> ast.expr:
    if isinstance(node.callee, resolved.FunctionValue):
        routine = _routine(node.callee.function, out)
        return out.call(functions.construct, out.self_, routine, *lower_arguments(node.arguments, out))
    return out.call(new, out.self_, *callee_and_arguments(lower(node.callee, out), node.arguments, out))


@expression_rules.register
def _inherit(node: resolved.Inherit, out: Writer) -> ast.expr:
    owner = out.signature.unit.owner
    assert owner is not None
    return out.call(functions.inherit, out.self_, lower(resolved.Constant(node.at, owner.__asset_name__, owner), out))


@expression_rules.register
def _function_value(node: resolved.FunctionValue, out: Writer) -> ast.expr:
    return out.call(functions.as_value, out.self_, _routine(node.function, out))


@expression_rules.register
def _method_value(node: resolved.MethodValue, out: Writer) -> ast.expr:
    make = functions.method_of if node.is_bound else functions.unbound
    return out.call(make, out.self_, out.module.function(node.function))


@expression_rules.register
def _declared_method(node: resolved.DeclaredMethod, out: Writer) -> ast.expr:
    return out.call(functions.declared, out.self_, out.module.function(node.function))
