"""Lowering assignments and increments. The parts of a target, such as `a` and `i` in `a[i]`, are evaluated once."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import NamedTuple

from gmlike.gml import resolved
from gmlike.gml.kinds import ARRAY, NUMERIC, Kind, only
from gmlike.gml.lowering import python
from gmlike.gml.lowering.expressions import ACCESSORS, built_in_call, read_entry, read_world_variable, scope_value
from gmlike.gml.lowering.operators import calculate, native_operator
from gmlike.gml.lowering.writer import Writer, expression_rules, lower, lower_all, statement_rules
from gmlike.gml.runtime import arrays, control, scopes
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.values import python_name


class Slot(NamedTuple):
    """A lowered assignment target: an expression that reads it, and a function that builds a write to it."""

    read: ast.expr
    write: Callable[[ast.expr], ast.stmt]


def _simple_slot(target: ast.expr) -> Slot:
    return Slot(target, lambda new: python.assign(target, new))


def _gap(out: Writer) -> dict[str, ast.expr]:
    """A write past an array's end fills the gap with undefined in the HTML5 runner, and with 0 on Windows."""
    return {} if out.profile.windows else {"gap": python.constant(None)}


def _slot(target: Node, out: Writer, *, spill: bool) -> Slot:
    """With `spill`, the target's parts are evaluated now, so that the slot can be used twice or after side effects."""

    def maybe_spill(expression: ast.expr, wanted: str) -> ast.expr:
        return out.spill(expression, wanted) if spill else expression

    if isinstance(target, tree.Member):
        scope = scope_value(target.owner, out, to_write=True)
        scope = scope if isinstance(target.owner, resolved.Keyword) else maybe_spill(scope, "scope")
        slot = _simple_slot(python.attribute(scope, python_name(target.name)))
        if isinstance(target, resolved.BareAlarm):
            return slot._replace(read=out.call(scopes.first_alarm, slot.read))
        return slot
    if isinstance(target, resolved.WorldVariable):
        index = [maybe_spill(lower(target.index, out), "index")] if target.index else []
        assert target.variable.writer
        writer = out.module.builtin(target.variable.writer)
        read = read_world_variable(target, index, out)
        return Slot(read, lambda new: ast.Expr(python.call(writer, out.world, *index, new)))
    if isinstance(target, resolved.Argument):
        arguments, key = python.name(out.arguments), maybe_spill(lower(target.index, out), "index")
        read = out.call(arrays.argument_at, arguments, key)
        return Slot(read, lambda new: ast.Expr(out.call(arrays.set_item, arguments, key, new, python.constant(None))))
    if isinstance(target, resolved.Failure):
        return Slot(failure := lower(target, out), lambda _: ast.Expr(failure))
    if not isinstance(target, tree.Index):
        return _simple_slot(lower(target, out))
    if target.accessor in ACCESSORS:
        parts = [maybe_spill(part, "key") for part in lower_all([target.container, *target.keys], out)]
        setter = ACCESSORS[target.accessor][1]
        read = read_entry(target.accessor, parts[0], parts[1:], out)
        return Slot(read, lambda new: ast.Expr(built_in_call(setter, [*parts, new], out)))
    array, key = _entry(target, out)
    array, key = maybe_spill(array, "array"), maybe_spill(key, "index")
    read = out.call(arrays.item, array, key)
    return Slot(read, lambda new: ast.Expr(out.call(arrays.set_item, array, key, new, **_gap(out))))


def _entry(node: tree.Index, out: Writer) -> tuple[ast.expr, ast.expr]:
    """The array to write to, and the index in it."""
    array = _writable_array(node.container, out, copies=out.profile.copy_on_write and node.accessor != "@")
    with out.block() as setup:
        *rows, key = lower_all(node.keys, out)
    array = out.spill(array, "array") if setup else array
    out.body += setup
    for row in rows:
        is_old = out.profile.dialect != "2.3"
        array = out.call(arrays.row_in_2d, array, row) if is_old else out.call(arrays.row_in, array, row, **_gap(out))
    return array, key


def _owner(node: Node, out: Writer) -> ast.expr:
    """The copy-on-write owner for a local or an argument: the current call and the variable's name."""
    out.this_call = out.this_call or out.fresh_name("this_call")
    name = node.name if isinstance(node, resolved.Local) else "argument"
    return ast.Tuple([python.name(out.this_call), python.constant(name)], ast.Load())


def _writable_array(node: Node, out: Writer, *, copies: bool) -> ast.expr:
    """A variable's array, created if it has none. With `copies`, an array that has another owner is copied first."""
    match node:
        case resolved.InstanceVariable(owner=resolved.Keyword(), name="alarm"):
            return lower(node, out)
    if isinstance(node, (tree.Member, resolved.Static)):
        scope = (
            scope_value(node.owner, out, to_write=True) if isinstance(node, tree.Member) else python.name(out.statics)
        )
        keywords = {"copies": python.constant(True)} if copies else {}
        return out.call(arrays.array_in, scope, python.constant(python_name(node.name)), **keywords)
    if isinstance(node, tree.Index) and node.accessor not in ACCESSORS:
        return out.call(arrays.row_in, *_entry(node, out), **_gap(out))
    if isinstance(node, (resolved.Local, resolved.Argument)):
        slot = _slot(node, out, spill=True)
        out.emit(slot.write(out.call(arrays.as_array, slot.read, *([_owner(node, out)] if copies else []))))
        return slot.read
    return lower(node, out)


def _is_new_array(node: Node) -> bool:
    if isinstance(node, resolved.DirectCall):
        return isinstance(node.function, Builtin) and node.function.name == "array_create"
    return isinstance(node, tree.ArrayLiteral)


def _with_owner(node: tree.Assign, slot: Slot, new: ast.expr, out: Writer) -> ast.expr:
    """With copy-on-write, a new array belongs to the variable that it is first put in."""
    if out.profile.copy_on_write and _is_new_array(node.value):
        if isinstance(node.target, resolved.Local):
            return out.call(arrays.owned, new, _owner(node.target, out))
        if isinstance(slot.read, ast.Attribute):
            owner = ast.Tuple([slot.read.value, python.constant(slot.read.attr)], ast.Load())
            return out.call(arrays.owned, new, owner)
    return new


def _assigns_to_itself(node: tree.Assign) -> bool:
    """Whether this is `a = a` for a variable of `self`. GameMaker's compiler drops it, so an unset `a` is not read."""
    match node.target, node.value:
        case tree.Member(owner=resolved.Keyword(word="self"), name=name), tree.Member(
            owner=resolved.Keyword(word="self")
        ) as value:
            return not node.operator and name == value.name
    return False


@statement_rules.register
def _assign(node: tree.Assign, out: Writer) -> None:
    if _assigns_to_itself(node):
        return
    target, operator = node.target, node.operator
    with out.block() as setup:
        new = lower(node.value, out)
    kinds = out.kind(target), out.kind(node.value)
    is_simple = isinstance(target, (tree.Member, resolved.Local, resolved.Static))
    # `a += b` would read a bare alarm without `first_alarm`.
    may_compound = not setup and not isinstance(target, resolved.BareAlarm)
    if is_simple and may_compound and (augmented := _augmented(operator, new, kinds)):
        out.emit(ast.AugAssign(python.as_target(_slot(target, out, spill=False).read), augmented, new))
        return
    # Python evaluates the right side of a plain assignment first; a setter call evaluates its target first.
    effects = out.module.effects
    reordered = (bool(setup) or not is_simple) and any(effects.order_matters([*target.children(), node.value]))
    if reordered and not operator and out.profile.windows:
        out.body += setup
        new, setup, reordered = out.spill(new), [], False
    takes_ownership = out.profile.copy_on_write and _is_new_array(node.value)
    slot = _slot(target, out, spill=reordered or takes_ownership or bool(operator))
    if not operator:
        out.body += setup
        out.emit(slot.write(_with_owner(node, slot, new, out)))
    elif operator == "??":
        out.emit(python.if_(out.call(control.is_nullish, slot.read), [*setup, slot.write(new)]))
    else:
        old = python.with_kind(slot.read, kinds[0])
        old = out.spill(old) if setup else old
        out.body += setup
        out.emit(update := slot.write(calculate(operator, old, new, kinds, out)))
        python.info(update).is_compound_assignment = may_compound


def _augmented(operator: str, new: ast.expr, kinds: tuple[Kind, Kind]) -> ast.operator | None:
    """The operator of Python's augmented assignment, unless its `+=` could append to an array."""
    may_append = operator == "+" and kinds[0] & ARRAY and not only(kinds[1], NUMERIC)
    return None if may_append else native_operator(operator, new, kinds[1])


def as_assignment(node: tree.Increment) -> tree.Assign:
    """An increment whose value is not used."""
    return tree.Assign(node.at, node.target, node.operator, tree.Literal(node.at, 1.0))


@expression_rules.register
def _increment(node: tree.Increment, out: Writer) -> ast.expr:
    slot = _slot(node.target, out, spill=True)
    operator = ast.Add() if node.operator == "+" else ast.Sub()
    if node.gives_old_value:
        old = out.spill(slot.read, "before")
        out.emit(slot.write(ast.BinOp(old, operator, python.real(1))))
        return old
    new = out.spill(ast.BinOp(slot.read, operator, python.real(1)), "after")
    out.emit(slot.write(new))
    return new


def store(target: Node, new: ast.expr, out: Writer) -> None:
    """Emit the assignment of a value that is already lowered."""
    out.emit(_slot(target, out, spill=False).write(new))
