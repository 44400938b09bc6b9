"""Lowering literals, variables and operators."""

from __future__ import annotations

import ast
import re

from gmlike.gml import resolved
from gmlike.gml.kinds import SCOPE, STRUCT, only
from gmlike.gml.lowering import python
from gmlike.gml.lowering.operators import COMPARISONS, calculate, comparison, condition, helper_for
from gmlike.gml.lowering.writer import Writer, expression_rules, identifier, lower, lower_all, lower_arguments
from gmlike.gml.runtime import arrays, control, functions, scopes
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import registry
from gmlike.values import Int64, Value, python_name

# The built-ins that read and write through each accessor.
ACCESSORS = {
    "|": ("ds_list_find_value", "ds_list_set"),
    "?": ("ds_map_find_value", "ds_map_set"),
    "#": ("ds_grid_get", "ds_grid_set"),
    "$": ("struct_get", "struct_set"),
}


@expression_rules.register
def _literal(node: tree.Literal, out: Writer) -> ast.expr:
    if isinstance(node.value, Int64):
        return out.call(Int64, python.constant(int(node.value)))
    return python.real(node.value) if isinstance(node.value, float) else python.constant(node.value)


def constant_name(name: str, value: Value) -> str:
    """What a constant is called in Python. An object is a class, and is named like one."""
    if isinstance(value, type):
        return identifier("".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]+", name)))
    return name.upper() if name in ("self", "other", "global", "all") else identifier(name)


@expression_rules.register
def _constant(node: resolved.Constant, out: Writer) -> ast.expr:
    value = float(node.value) if type(node.value) is int else node.value
    return out.module.bind(node.name, constant_name(node.name, node.value), value)


@expression_rules.register
def _local(node: resolved.Local, out: Writer) -> ast.expr:
    return python.name(python_name(node.name))


@expression_rules.register
def _static(node: resolved.Static, out: Writer) -> ast.expr:
    return python.attribute(python.name(out.statics), python_name(node.name))


@expression_rules.register
def _argument(node: resolved.Argument, out: Writer) -> ast.expr:
    return out.call(arrays.argument_at, python.name(out.arguments), lower(node.index, out))


@expression_rules.register
def _argument_count(node: resolved.ArgumentCount, out: Writer) -> ast.expr:
    return python.name(out.argument_count)


@expression_rules.register
def _keyword(node: resolved.Keyword, out: Writer) -> ast.expr:
    if node.word == "global":
        return python.attribute(out.world, "globals")
    name = out.scopes[-1 if node.word == "self" else -2]
    out.uses_other |= name == "other"
    return python.name(name)


@expression_rules.register
def _placed(node: resolved.Placed, out: Writer) -> ast.expr:
    return out.call(scopes.placed, out.world, python.constant(node.name))


@expression_rules.register
def _failure(node: resolved.Failure, out: Writer) -> ast.expr:
    keywords = {"can_be_caught": python.constant(True)} if node.can_be_caught else {}
    return out.call(control.fail, python.constant(node.message), **keywords)


@expression_rules.register
def _world_variable(node: resolved.WorldVariable, out: Writer) -> ast.expr:
    return read_world_variable(node, [lower(node.index, out)] if node.index else [], out)


def read_world_variable(node: resolved.WorldVariable, index: list[ast.expr], out: Writer) -> ast.expr:
    """A built-in global variable, given its index if it has one."""
    return python.call(out.module.builtin(node.variable.reader), out.world, *index)


def scope_value(node: Node, out: Writer, *, to_write: bool = False) -> ast.expr:
    """The instance or struct before a dot."""
    expression = lower(node, out)
    # An instance that was stored may have been destroyed since.
    if only(out.kind(node), STRUCT if isinstance(node, (resolved.Local, tree.Member)) else SCOPE):
        return expression
    return python.located(out.call(scopes.every if to_write else scopes.one, out.self_, expression), node.at)


@expression_rules.register
def _member(node: tree.Member, out: Writer) -> ast.expr:
    scope = scope_value(node.owner, out)
    if node.name == "id":
        return scope if isinstance(node, resolved.InstanceVariable) else out.call(scopes.id_of, scope)
    value = python.attribute(scope, python_name(node.name))
    return out.call(scopes.first_alarm, value) if isinstance(node, resolved.BareAlarm) else value


def built_in_call(name: str, arguments: list[ast.expr], out: Writer) -> ast.expr:
    """A call of a built-in: as a method of `self`, or as a function with the World, `self` or neither first."""
    entry = registry().functions[name]
    if entry.is_method:
        return python.method_call(out.self_, entry, arguments)
    context = [] if entry.context is None else [out.world if entry.context == "world" else out.self_]
    return python.call(out.module.builtin(entry), *context, *arguments)


def read_entry(accessor: str, container: ast.expr, keys: list[ast.expr], out: Writer) -> ast.expr:
    """A read of `container[keys]` through an accessor."""
    if accessor in ACCESSORS:
        return built_in_call(ACCESSORS[accessor][0], [container, *keys], out)
    if len(keys) == 2 and out.profile.dialect != "2.3":
        return out.call(arrays.item_2d, container, *keys)
    for key in keys:
        container = out.call(arrays.item, container, key)
    return container


@expression_rules.register
def _index(node: tree.Index, out: Writer) -> ast.expr:
    container, *keys = lower_all([node.container, *node.keys], out)
    return read_entry(node.accessor, container, keys, out)


@expression_rules.register
def _array(node: tree.ArrayLiteral, out: Writer) -> ast.expr:
    return ast.List(lower_arguments(node.items, out), ast.Load())


@expression_rules.register
def _template(node: tree.Template, out: Writer) -> ast.expr:
    return out.call(control.template, out.world, *lower_arguments(node.parts, out))


def _binds_to_struct(node: Node) -> bool:
    """A function or a bare `self` in a struct literal means the new struct, and a bare `other` the outer `self`."""
    if isinstance(node, tree.ArrayLiteral):
        return any(map(_binds_to_struct, node.items))
    return isinstance(node, resolved.MethodValue) or (isinstance(node, resolved.Keyword) and node.word != "global")


def _field_value(node: Node, struct: ast.expr, out: Writer) -> ast.expr:
    if not _binds_to_struct(node):
        return lower(node, out)
    if isinstance(node, tree.ArrayLiteral):
        return ast.List([out.spill(_field_value(item, struct, out)) for item in node.items], ast.Load())
    if isinstance(node, resolved.MethodValue):
        return out.call(functions.method_of, struct, out.module.function(node.function))
    return out.self_ if resolved.is_keyword(node, "other") else struct


@expression_rules.register
def _struct(node: tree.StructLiteral, out: Writer) -> ast.expr:
    names = [python_name(field.name) for field in node.fields]
    if not any(_binds_to_struct(field.value) for field in node.fields):
        contents = lower_arguments([field.value for field in node.fields], out)
        return out.call(functions.make_struct, out.self_, ast.Dict([*map(python.constant, names)], contents))
    struct = out.spill(out.call(functions.make_struct, out.self_), "struct")
    for name, field in zip(names, node.fields, strict=True):
        contents = [_field_value(field.value, struct, out)]
        if name.isascii() and name.isidentifier():
            out.emit(python.assign(python.attribute(struct, name), *contents))
        else:
            out.emit(ast.Expr(out.call(setattr, struct, python.constant(name), *contents)))
    return struct


@expression_rules.register
def _unary(node: tree.Unary, out: Writer) -> ast.expr:
    if node.operator == "!":
        return python.negate(condition(node.operand, out))
    operand = lower(node.operand, out)
    return ast.UnaryOp(ast.USub(), operand) if node.operator == "-" else out.call(helper_for("~", out.profile), operand)


@expression_rules.register
def _binary(node: tree.Binary, out: Writer) -> ast.expr:
    if node.operator in ("&&", "||", "^^"):
        return _logical(node, out)
    if node.operator == "??":
        out.emit(python.assign(result := python.name(out.fresh_name("value")), lower(node.left, out)))
        with out.block() as fallback:
            out.emit(python.assign(result, lower(node.right, out)))
        out.emit(python.if_(out.call(control.is_nullish, result), fallback))
        return result
    left, right = lower_all([node.left, node.right], out)
    operation = comparison if node.operator in COMPARISONS else calculate
    return operation(node.operator, left, right, (out.kind(node.left), out.kind(node.right)), out)


def _logical(node: tree.Binary, out: Writer) -> ast.expr:
    left = condition(node.left, out)
    with out.block() as setup:
        right = condition(node.right, out)
    is_and = node.operator == "&&"
    if node.operator == "^^" or not out.profile.short_circuit:
        left = out.spill(left) if setup else left
        out.body += setup
        return ast.BinOp(left, {"&&": ast.BitAnd, "||": ast.BitOr, "^^": ast.BitXor}[node.operator](), right)
    if not setup:
        operator = ast.And if is_and else ast.Or
        earlier = left.values if isinstance(left, ast.BoolOp) and isinstance(left.op, operator) else [left]
        return ast.BoolOp(operator(), [*earlier, right])
    out.emit(python.assign(result := python.name(out.fresh_name("holds")), left))
    out.emit(python.if_(result if is_and else python.negate(result), [*setup, python.assign(result, right)]))
    return result


@expression_rules.register
def _conditional(node: tree.Conditional, out: Writer) -> ast.expr:
    test = condition(node.condition, out)
    with out.block() as before_true:
        if_true = lower(node.if_true, out)
    with out.block() as before_false:
        if_false = lower(node.if_false, out)
    if not before_true and not before_false:
        return ast.IfExp(test, if_true, if_false)
    result = python.name(out.fresh_name("value"))
    before_true.append(python.assign(result, if_true))
    out.emit(python.if_(test, before_true, [*before_false, python.assign(result, if_false)]))
    return result
