"""Lowering statements, but for assignments and switches."""

from __future__ import annotations

import ast
from collections.abc import Callable

from gmlike.gml import resolved
from gmlike.gml.lowering import python
from gmlike.gml.lowering.assignments import as_assignment, store
from gmlike.gml.lowering.operators import condition
from gmlike.gml.lowering.writer import Enclosure, Writer, body_of, execute, instance_name, run, value
from gmlike.gml.runtime import control, scopes
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node


@execute.register
def _comment(node: tree.Comment, out: Writer) -> None:
    text = node.text.removesuffix("*/").removeprefix("/*") if node.text.startswith("/*") else node.text.lstrip("/#")
    for line in text.strip().splitlines():
        line = line.strip().removeprefix("@description").removeprefix("@desc ")
        out.emit(comment := python.comment(line.strip()))
        python.info(comment).is_trailing_comment = not node.own_line


@execute.register
def _block(node: tree.Block, out: Writer) -> None:
    run(node.body, out)


@execute.register
def _evaluate(node: tree.Evaluate, out: Writer) -> None:
    if isinstance(node.value, tree.Increment):
        execute(as_assignment(node.value), out)
    else:
        out.emit(ast.Expr(value(node.value, out)))


@execute.register
def _if(node: tree.If, out: Writer) -> None:
    out.emit(python.when(condition(node.condition, out), body_of(node.body, out), body_of(node.otherwise, out)))


def loop_body(nodes: list[Node], out: Writer, before_continue: Callable[[], None] | None = None) -> list[ast.stmt]:
    """Statements that `break` and `continue` end."""

    def write_continue() -> None:
        if before_continue:
            before_continue()
        out.emit(ast.Continue())

    out.enclosures.append(Enclosure(write_continue))
    body = body_of(nodes, out)
    out.enclosures.pop()
    return body


def _continues_from_try(body: list[Node]) -> bool:
    tries = (node for statement in body for node in statement.walk() if isinstance(node, tree.Try))
    return any(isinstance(node, tree.Jump) and node.keyword == "continue" for each in tries for node in each.walk())


def _turns(body: list[Node], between: Callable[[], None], out: Writer) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """What a loop does before its test and after it, when `between` must follow each turn, even one cut short."""
    if not _continues_from_try(body):
        with out.block() as turn:
            out.body += loop_body(body, out, between)
            between()
        return [], turn
    # Writing `between` at the `continue` would put it inside the `try`.
    out.emit(python.assign(has_turned := python.name(out.fresh("has_turned")), python.constant(False)))
    with out.block() as later_turns:
        between()
    opening = [python.when(has_turned, later_turns), python.assign(has_turned, python.constant(True))]
    return opening, loop_body(body, out)


@execute.register
def _loop(node: tree.Loop, out: Writer) -> None:
    opening, turn = _turns(node.body, lambda: run(node.advance, out), out)
    with out.block() as first:
        test = condition(node.condition, out)
    if opening or first:
        out.emit(python.forever([*opening, *first, python.when(python.negate(test), [ast.Break()]), *turn]))
    else:
        out.emit(ast.While(test, python.suite(turn), []))


@execute.register
def _do_until(node: tree.DoUntil, out: Writer) -> None:
    opening, turn = _turns(node.body, lambda: out.emit(python.when(condition(node.condition, out), [ast.Break()])), out)
    out.emit(python.forever(opening + turn))


@execute.register
def _repeat(node: tree.Repeat, out: Writer) -> None:
    turns = out.use(control.times, value(node.count, out))
    out.emit(python.for_each(out.unused, turns, loop_body(node.body, out)))


@execute.register
def _with(node: tree.With, out: Writer) -> None:
    target = node.target
    keywords = {"always": python.constant(True)} if isinstance(target, resolved.Keyword) else {}
    visited = out.use(scopes.within, out.self_, value(target, out), **keywords)
    visit_each(node, visited, out)


def visit_each(node: tree.With, visited: ast.expr, out: Writer) -> None:
    """Emit a `with` as a loop, whose variable is named after the object if the target mentions one."""
    objects = [
        part for part in node.target.walk() if isinstance(part, resolved.Constant) and isinstance(part.value, type)
    ]
    out.scopes.append(out.fresh(instance_name(objects[0].name) if objects else "each"))
    out.emit(python.for_each(out.scopes[-1], visited, loop_body(node.body, out)))
    out.scopes.pop()


@execute.register
def _jump(node: tree.Jump, out: Writer) -> None:
    if node.keyword == "break":
        out.emit(ast.Break())
    else:
        out.enclosures[-1].write_continue()


def nothing_returned(out: Writer) -> ast.expr | None:
    """What a function gives when it returns nothing. Before 2.3 a script gave 0."""
    if out.profile.dialect == "2.3" or out.signature.unit.role != "function":
        return None
    python.info(zero := python.real(0)).is_implicit_result = True
    return zero


@execute.register
def _return(node: tree.Return, out: Writer) -> None:
    out.emit(ast.Return(value(node.value, out) if node.value else nothing_returned(out)))


@execute.register
def _throw(node: tree.Throw, out: Writer) -> None:
    out.emit(ast.Raise(out.use(control.thrown, value(node.value, out)), None))


@execute.register
def _try(node: tree.Try, out: Writer) -> None:
    body, handlers = python.suite(body_of(node.body, out)), []
    if node.handler is not None:
        error = out.fresh("error")
        with out.block() as handler:
            caught = out.use(control.caught, out.self_, python.name(error))
            if node.caught:
                store(node.caught, caught, out)
            else:
                out.emit(ast.Expr(caught))
            run(node.handler, out)
        handlers.append(ast.ExceptHandler(out.module.refer(Exception, "Catchable", Exception), error, handler))
    finale = body_of(node.finale, out)
    out.emit(ast.Try(body, handlers, [], python.suite(finale) if finale or not handlers else []))
