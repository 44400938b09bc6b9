"""Lowering a whole function: its parameters, what happens on entry, and its body."""

from __future__ import annotations

import ast

from gmlike.assets import EventType
from gmlike.engine.host.call_stack import recursive
from gmlike.engine.tables.functions import constructor
from gmlike.gml import resolved
from gmlike.gml.inference import written_array
from gmlike.gml.lowering import python
from gmlike.gml.lowering.assignments import store
from gmlike.gml.lowering.calls import callee_and_arguments
from gmlike.gml.lowering.statements import implicit_result
from gmlike.gml.lowering.writer import Module, Writer, emit_statements, lower
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime import functions
from gmlike.gml.syntax import tree
from gmlike.values import python_name


def lower_function(signature: Signature, module: Module) -> ast.stmt:
    """A function or an event as a Python function whose first parameter is GML's `self`."""
    out, node, event = Writer(module, signature), signature.node, signature.event
    is_collision = event is not None and event.type == EventType.COLLISION
    _emit_entry(out)
    _emit_initialisers(out)
    emit_statements(node.body, out)
    if (result := implicit_result(out)) and not (out.body and isinstance(out.body[-1], ast.Return)):
        out.emit(ast.Return(result))
    if out.this_call:
        out.body.insert(0, python.assign(python.name(out.this_call), out.call(object)))
    if out.uses_other and not is_collision:
        out.body.insert(0, python.assign(python.name("other"), python.attribute(out.world, "other")))

    named = [] if signature.has_argument_list else [python_name(parameter.name) for parameter in node.parameters]
    # GML lets a caller pass more arguments than a function names.
    takes_extra = signature.has_argument_list or signature.is_function
    parameters = ast.arguments(
        posonlyargs=[],
        args=[ast.arg(name) for name in ["self", *(["other"] if is_collision else []), *named]],
        vararg=ast.arg(out.arguments or out.unused) if takes_extra else None,
        kwonlyargs=[],
        kw_defaults=[],
        defaults=[python.constant(None) for _ in named],
    )
    decorators: list[ast.expr] = [module.helper(constructor)] if node.is_constructor else []
    if signature in module.recursive:
        decorators.append(module.helper(recursive))
    return python.located(python.define(module.function(signature).id, parameters, out.body, decorators), node.at)


def _emit_entry(out: Writer) -> None:
    signature = out.signature
    if signature.has_argument_list:
        arguments = python.name(out.arguments)
        out.emit(python.assign(arguments, out.call(list, arguments)))
        if any(isinstance(node, resolved.ArgumentCount) for node in signature.walk_with_statics()):
            out.emit(python.assign(python.name(out.argument_count), out.call(float, out.call(len, arguments))))
    parameters = {parameter.name for parameter in signature.node.parameters}
    # `var a; a[0] = 1` reads `a` to see whether it holds an array yet, so `a` must be initialised.
    targets = (node.target for node in signature.node.walk() if isinstance(node, (tree.Assign, tree.Increment)))
    arrays = map(written_array, targets)
    for name in dict.fromkeys(array.name for array in arrays if isinstance(array, resolved.Local)):
        if name not in parameters:
            out.emit(python.assign(python.name(python_name(name)), python.constant(None)))
    if signature.statics:
        routine = out.module.function(signature)
        out.emit(python.assign(python.name(out.statics), out.call(functions.statics_of, out.self_, routine)))
    for number, parameter in enumerate(signature.node.parameters):
        if parameter.value is None:
            continue
        slot: tree.Node = resolved.Local(parameter.at, parameter.name)
        if signature.has_argument_list:
            slot = resolved.Argument(parameter.at, tree.Literal(parameter.at, float(number)))
        with out.block() as default:
            store(slot, lower(parameter.value, out), out)
        out.emit(python.if_(python.compare(lower(slot, out), ast.Is(), python.constant(None)), default))


def _emit_initialisers(out: Writer) -> None:
    """The parent constructor runs first, and then statics get their values, wherever they are declared."""
    signature, node = out.signature, out.signature.node
    routine = out.module.function(signature)
    if parent := node.parent:
        arguments = callee_and_arguments(lower(parent.callee, out), parent.arguments, out)
        out.emit(python.located(ast.Expr(out.call(functions.call_parent, out.self_, routine, *arguments)), parent.at))
    if node.is_constructor:
        out.emit(ast.Expr(out.call(functions.begin_constructor, out.self_, routine)))
    if signature.statics:
        with out.block() as first_call:
            for static in signature.statics:
                assert static.value is not None
                store(resolved.Static(static.at, static.name), lower(static.value, out), out)
        out.emit(python.if_(out.call(functions.is_first_call, python.name(out.statics)), first_call))
