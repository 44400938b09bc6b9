"""Lowering statements other than assignments and switches."""

from __future__ import annotations

import ast
from collections.abc import Callable

from gmlike.gml import resolved
from gmlike.gml.lowering import python
from gmlike.gml.lowering.assignments import as_assignment, store
from gmlike.gml.lowering.operators import condition
from gmlike.gml.lowering.writer import Writer, emit_statements, lower, lower_block, statement_rules
from gmlike.gml.runtime import control, scopes
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node


@statement_rules.register
def _comment(node: tree.Comment, out: Writer) -> None:
    text = node.text.removesuffix("*/").removeprefix("/*") if node.text.startswith("/*") else node.text.lstrip("/#")
    for line in text.strip().splitlines():
        line = line.strip().removeprefix("@description").removeprefix("@desc ")
        out.emit(comment := python.comment(line.strip()))
        python.info(comment).is_trailing_comment = not node.own_line


@statement_rules.register
def _block(node: tree.Block, out: Writer) -> None:
    emit_statements(node.body, out)


@statement_rules.register
def _evaluate(node: tree.Evaluate, out: Writer) -> None:
    if isinstance(node.value, tree.Increment):
        statement_rules(as_assignment(node.value), out)
    else:
        out.emit(ast.Expr(lower(node.value, out)))


@statement_rules.register
def _if(node: tree.If, out: Writer) -> None:
    out.emit(python.if_(condition(node.condition, out), lower_block(node.body, out), lower_block(node.otherwise, out)))


def loop_body(nodes: list[Node], out: Writer, before_continue: Callable[[], None] | None = None) -> list[ast.stmt]:
    """Lower a loop's body. `before_continue` emits what must run before each `continue`."""

    def emit_continue() -> None:
        if before_continue:
            before_continue()
        out.emit(ast.Continue())

    out.continue_emitters.append(emit_continue)
    body = lower_block(nodes, out)
    out.continue_emitters.pop()
    return body


def _continues_from_try(body: list[Node]) -> bool:
    tries = (node for statement in body for node in statement.walk() if isinstance(node, tree.Try))
    return any(isinstance(node, tree.Jump) and node.keyword == "continue" for each in tries for node in each.walk())


def _iteration(body: list[Node], advance: Callable[[], None], out: Writer) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """A loop's statements before its test and after it. `advance` follows every iteration, even after `continue`."""
    if not _continues_from_try(body):
        with out.block() as iteration:
            out.body += loop_body(body, out, advance)
            advance()
        return [], iteration
    # Emitting `advance` at the `continue` would put it inside the `try`, so it runs as the next iteration starts.
    out.emit(python.assign(has_run := python.name(out.fresh_name("has_turned")), python.constant(False)))
    with out.block() as after_first:
        advance()
    prefix = [python.if_(has_run, after_first), python.assign(has_run, python.constant(True))]
    return prefix, loop_body(body, out)


@statement_rules.register
def _loop(node: tree.Loop, out: Writer) -> None:
    prefix, iteration = _iteration(node.body, lambda: emit_statements(node.advance, out), out)
    with out.block() as setup:
        test = condition(node.condition, out)
    if prefix or setup:
        out.emit(python.while_true([*prefix, *setup, python.if_(python.negate(test), [ast.Break()]), *iteration]))
    else:
        out.emit(ast.While(test, python.suite(iteration), []))


@statement_rules.register
def _do_until(node: tree.DoUntil, out: Writer) -> None:
    def emit_exit_test() -> None:
        out.emit(python.if_(condition(node.condition, out), [ast.Break()]))

    prefix, iteration = _iteration(node.body, emit_exit_test, out)
    out.emit(python.while_true(prefix + iteration))


@statement_rules.register
def _repeat(node: tree.Repeat, out: Writer) -> None:
    times = control.times_rounded_up if out.profile.rules.repeat_rounds_up else control.times
    iterations = out.call(times, lower(node.count, out))
    out.emit(python.for_each(out.unused, iterations, loop_body(node.body, out)))


def scopes_visited(node: tree.With, out: Writer) -> ast.expr:
    """What a `with` loops over."""
    keywords = {"always": python.constant(True)} if isinstance(node.target, resolved.Keyword) else {}
    return out.call(scopes.within, out.self_, lower(node.target, out), **keywords)


@statement_rules.register
def _with(node: tree.With, out: Writer) -> None:
    visited = scopes_visited(node, out)
    out.scopes.append(out.fresh_name("each"))
    out.emit(python.for_each(out.scopes[-1], visited, loop_body(node.body, out)))
    out.scopes.pop()


@statement_rules.register
def _jump(node: tree.Jump, out: Writer) -> None:
    if node.keyword == "break":
        out.emit(ast.Break())
    else:
        out.continue_emitters[-1]()


def implicit_result(out: Writer) -> ast.expr | None:
    """The result of a function that returns no value: 0 for a script before 2.3, and otherwise None."""
    if out.profile.dialect == "2.3" or out.signature.unit.role != "function":
        return None
    python.info(zero := python.real(0)).is_implicit_result = True
    return zero


@statement_rules.register
def _return(node: tree.Return, out: Writer) -> None:
    out.emit(ast.Return(lower(node.value, out) if node.value else implicit_result(out)))


@statement_rules.register
def _throw(node: tree.Throw, out: Writer) -> None:
    out.emit(ast.Raise(out.call(control.thrown, lower(node.value, out)), None))


@statement_rules.register
def _try(node: tree.Try, out: Writer) -> None:
    body, handlers = python.suite(lower_block(node.body, out)), []
    if node.handler is not None:
        error = out.fresh_name("error")
        with out.block() as handler:
            caught = out.call(control.caught, out.self_, python.name(error))
            if node.caught:
                store(node.caught, caught, out)
            else:
                out.emit(ast.Expr(caught))
            emit_statements(node.handler, out)
        handlers.append(ast.ExceptHandler(out.module.bind(Exception, "Catchable", Exception), error, handler))
    final_body = lower_block(node.final_body, out)
    out.emit(ast.Try(body, handlers, [], python.suite(final_body) if final_body or not handlers else []))
