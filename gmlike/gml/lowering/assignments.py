"""Lowering assignments and increments. Whatever leads to the variable is evaluated once."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import NamedTuple

from gmlike.gml import resolved
from gmlike.gml.kinds import ARRAY, NUMERIC, Kind, only
from gmlike.gml.lowering import python
from gmlike.gml.lowering.expressions import ACCESSORS, built_in_call, read_entry, read_world_variable, scope_value
from gmlike.gml.lowering.operators import calculate, plain_operator
from gmlike.gml.lowering.writer import Writer, execute, translate, value, values
from gmlike.gml.runtime import arrays, control
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.values import python_name


class Slot(NamedTuple):
    """Somewhere that a value is kept."""

    read: ast.expr
    write: Callable[[ast.expr], ast.stmt]


def _plain(target: ast.expr) -> Slot:
    return Slot(target, lambda new: python.assign(target, new))


def _gap(out: Writer) -> dict[str, ast.expr]:
    """The HTML5 runner leaves undefined in the entries that a write passes over, where Windows leaves 0."""
    return {} if out.profile.windows else {"gap": python.constant(None)}


def _slot(target: Node, out: Writer, *, settle: bool) -> Slot:
    """With `settle`, the way to the slot is evaluated now, so that it can be used twice or after other effects."""

    def once(expression: ast.expr, wanted: str) -> ast.expr:
        return out.hold(expression, wanted) if settle else expression

    if isinstance(target, tree.Member):
        scope = scope_value(target.owner, out, to_write=True)
        scope = scope if isinstance(target.owner, resolved.Keyword) else once(scope, "scope")
        return _plain(python.attribute(scope, python_name(target.name)))
    if isinstance(target, resolved.WorldVariable):
        index = [once(value(target.index, out), "index")] if target.index else []
        assert target.variable.writer
        writer = out.module.builtin(target.variable.writer)
        read = read_world_variable(target, index, out)
        return Slot(read, lambda new: ast.Expr(python.call(writer, out.world, *index, new)))
    if isinstance(target, resolved.Argument):
        arguments, number = python.name(out.arguments), once(value(target.index, out), "index")
        read = out.use(arrays.argument_at, arguments, number)
        return Slot(read, lambda new: ast.Expr(out.use(arrays.set_item, arguments, number, new, python.constant(None))))
    if isinstance(target, resolved.Failure):
        return Slot(failure := value(target, out), lambda _: ast.Expr(failure))
    if not isinstance(target, tree.Index):
        return _plain(value(target, out))
    if target.accessor in ACCESSORS:
        parts = [once(part, "key") for part in values([target.container, *target.keys], out)]
        setter = ACCESSORS[target.accessor][1]
        read = read_entry(target.accessor, parts[0], parts[1:], out)
        return Slot(read, lambda new: ast.Expr(built_in_call(setter, [*parts, new], out)))
    array, key = _entry(target, out)
    array, key = once(array, "array"), once(key, "index")
    read = out.use(arrays.item, array, key)
    return Slot(read, lambda new: ast.Expr(out.use(arrays.set_item, array, key, new, **_gap(out))))


def _entry(node: tree.Index, out: Writer) -> tuple[ast.expr, ast.expr]:
    """The array to write to, and the index in it."""
    array = _writable_array(node.container, out, copies=out.profile.copy_on_write and node.accessor != "@")
    with out.block() as first:
        *rows, key = values(node.keys, out)
    array = out.hold(array, "array") if first else array
    out.body += first
    for row in rows:
        is_old = out.profile.dialect != "2.3"
        array = out.use(arrays.row_in_2d, array, row) if is_old else out.use(arrays.row_in, array, row, **_gap(out))
    return array, key


def _owner(node: Node, out: Writer) -> ast.expr:
    """How copy-on-write knows a local or an argument: by its name and the call that it belongs to."""
    out.this_call = out.this_call or out.fresh("this_call")
    name = node.name if isinstance(node, resolved.Local) else "argument"
    return ast.Tuple([python.name(out.this_call), python.constant(name)], ast.Load())


def _writable_array(node: Node, out: Writer, *, copies: bool) -> ast.expr:
    """The array in a variable, made there if there is none, or copied there if it is another's."""
    if (
        isinstance(node, resolved.InstanceVariable)
        and node.name == "alarm"
        and isinstance(node.owner, resolved.Keyword)
    ):
        return value(node, out)
    if isinstance(node, (tree.Member, resolved.Static)):
        scope = (
            scope_value(node.owner, out, to_write=True) if isinstance(node, tree.Member) else python.name(out.statics)
        )
        keywords = {"copies": python.constant(True)} if copies else {}
        return out.use(arrays.array_in, scope, python.constant(python_name(node.name)), **keywords)
    if isinstance(node, tree.Index) and node.accessor not in ACCESSORS:
        return out.use(arrays.row_in, *_entry(node, out), **_gap(out))
    if isinstance(node, (resolved.Local, resolved.Argument)):
        slot = _slot(node, out, settle=True)
        out.emit(slot.write(out.use(arrays.as_array, slot.read, *([_owner(node, out)] if copies else []))))
        return slot.read
    return value(node, out)


def _is_new_array(node: Node) -> bool:
    if isinstance(node, resolved.DirectCall):
        return isinstance(node.function, Builtin) and node.function.name == "array_create"
    return isinstance(node, tree.ArrayLiteral)


def _claimed(node: tree.Assign, slot: Slot, new: ast.expr, out: Writer) -> ast.expr:
    """With copy-on-write, a new array belongs to the variable that it is first put in."""
    if out.profile.copy_on_write and _is_new_array(node.value):
        if isinstance(node.target, resolved.Local):
            return out.use(arrays.owned, new, _owner(node.target, out))
        if isinstance(slot.read, ast.Attribute):
            owner = ast.Tuple([slot.read.value, python.constant(slot.read.attr)], ast.Load())
            return out.use(arrays.owned, new, owner)
    return new


@execute.register
def _assign(node: tree.Assign, out: Writer) -> None:
    target, operator = node.target, node.operator
    with out.block() as first:
        new = value(node.value, out)
    kinds = out.kind(target), out.kind(node.value)
    is_plain = isinstance(target, (tree.Member, resolved.Local, resolved.Static))
    if is_plain and not first and (augmented := _augmented(operator, new, kinds)):
        out.emit(ast.AugAssign(python.stored(_slot(target, out, settle=False).read), augmented, new))
        return
    # Python evaluates the right side of a plain assignment first; the calls that stand for the others do not.
    effects = out.module.effects
    reordered = (bool(first) or not is_plain) and any(effects.order_matters([*target.children(), node.value]))
    if reordered and not operator and out.profile.windows:
        out.body += first
        new, first, reordered = out.hold(new), [], False
    claims = out.profile.copy_on_write and _is_new_array(node.value)
    slot = _slot(target, out, settle=reordered or claims or bool(operator))
    if not operator:
        out.body += first
        out.emit(slot.write(_claimed(node, slot, new, out)))
    elif operator == "??":
        out.emit(python.when(out.use(control.is_nullish, slot.read), [*first, slot.write(new)]))
    else:
        old = python.with_kind(slot.read, kinds[0])
        old = out.hold(old) if first else old
        out.body += first
        out.emit(update := slot.write(calculate(operator, old, new, kinds, out)))
        python.info(update).is_compound_assignment = not first


def _augmented(operator: str, new: ast.expr, kinds: tuple[Kind, Kind]) -> ast.operator | None:
    """The operator of Python's augmented assignment, unless its `+=` could append to an array."""
    may_append = operator == "+" and kinds[0] & ARRAY and not only(kinds[1], NUMERIC)
    return None if may_append else plain_operator(operator, new, kinds[1])


def as_assignment(node: tree.Increment) -> tree.Assign:
    """An increment whose value is not used."""
    return tree.Assign(node.at, node.target, node.operator, tree.Literal(node.at, 1.0))


@translate.register
def _increment(node: tree.Increment, out: Writer) -> ast.expr:
    slot = _slot(node.target, out, settle=True)
    operator = ast.Add() if node.operator == "+" else ast.Sub()
    if node.gives_old_value:
        old = out.hold(slot.read, "before")
        out.emit(slot.write(ast.BinOp(old, operator, python.real(1))))
        return old
    new = out.hold(ast.BinOp(slot.read, operator, python.real(1)), "after")
    out.emit(slot.write(new))
    return new


def store(target: Node, new: ast.expr, out: Writer) -> None:
    """Emit the assignment of a value that is already lowered."""
    out.emit(_slot(target, out, settle=False).write(new))
