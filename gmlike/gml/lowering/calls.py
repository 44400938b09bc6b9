"""Lowering calls, and functions used as values."""

from __future__ import annotations

import ast

from gmlike.engine.tables.functions import call, new
from gmlike.gml import resolved
from gmlike.gml.lowering import python
from gmlike.gml.lowering.expressions import built_in_call, scope_value
from gmlike.gml.lowering.writer import Writer, argument_values, identifier, translate, value
from gmlike.gml.runtime import functions
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.arguments import as_routine
from gmlike.library.registry import Builtin
from gmlike.values import python_name


@translate.register
def _direct_call(node: resolved.DirectCall, out: Writer) -> ast.expr:
    if isinstance(function := node.function, Builtin):
        names = [parameter.name.rstrip("_") for parameter in function.parameters]
        return built_in_call(function.name, argument_values(node.arguments, out, names), out)
    if isinstance(function, resolved.PythonFunction):
        return python.call(_routine(function, out), out.self_, *argument_values(node.arguments, out))
    names = [parameter.name for parameter in function.node.parameters]
    return python.call(_routine(function, out), out.self_, *argument_values(node.arguments, out, names))


def _routine(function: resolved.Callee, out: Writer) -> ast.expr:
    if isinstance(function, Builtin):
        return out.module.refer((function, "as a value"), f"{function.name}_routine", as_routine(function))
    if isinstance(function, resolved.PythonFunction):
        return out.module.refer(function, identifier(function.name), function.routine)
    return out.module.function(function)


def then_arguments(callee: ast.expr, nodes: list[Node], out: Writer) -> list[ast.expr]:
    """What is called, and then its arguments, evaluated in that order."""
    with out.block() as first:
        arguments = argument_values(nodes, out)
    callee = out.hold(callee, "callee") if first else callee
    out.body += first
    return [callee, *arguments]


@translate.register
def _call(node: tree.Call, out: Writer) -> ast.expr:
    callee = node.callee
    if not isinstance(callee, tree.Member):
        return out.use(call, out.self_, *then_arguments(value(callee, out), node.arguments, out))
    if isinstance(callee.owner, resolved.Keyword) and callee.owner.word == "self":
        return out.use(call, out.self_, *then_arguments(value(callee, out), node.arguments, out))
    scope, *arguments = then_arguments(scope_value(callee.owner, out), node.arguments, out)
    return out.use(functions.call_member, out.self_, scope, python.constant(python_name(callee.name)), *arguments)


@translate.register
def _new(node: tree.New, out: Writer) -> ast.expr:
    if isinstance(node.callee, resolved.FunctionValue):
        routine = _routine(node.callee.function, out)
        return out.use(functions.construct, out.self_, routine, *argument_values(node.arguments, out))
    return out.use(new, out.self_, *then_arguments(value(node.callee, out), node.arguments, out))


@translate.register
def _inherit(node: resolved.Inherit, out: Writer) -> ast.expr:
    owner = out.signature.unit.owner
    assert owner is not None
    return out.use(functions.inherit, out.self_, value(resolved.Constant(node.at, owner.__asset_name__, owner), out))


@translate.register
def _function_value(node: resolved.FunctionValue, out: Writer) -> ast.expr:
    return out.use(functions.as_value, out.self_, _routine(node.function, out))


@translate.register
def _method_value(node: resolved.MethodValue, out: Writer) -> ast.expr:
    make = functions.method_of if node.is_bound else functions.unbound
    return out.use(make, out.self_, out.module.function(node.function))


@translate.register
def _declared_method(node: resolved.DeclaredMethod, out: Writer) -> ast.expr:
    return out.use(functions.declared, out.self_, out.module.function(node.function))
