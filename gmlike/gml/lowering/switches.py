"""Lowering `switch`: to `if` and `elif` where each case ends in a jump, and otherwise to a loop that runs once."""

from __future__ import annotations

import ast

from gmlike.gml.effects import Effect
from gmlike.gml.lowering import python
from gmlike.gml.lowering.operators import comparison
from gmlike.gml.lowering.writer import Writer, lower, lower_all, lower_block, statement_rules
from gmlike.gml.runtime import control
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node

# Each `elif` nests one deeper in Python's tree.
_MAX_ELIF_CHAIN = 60
_BREAK_TARGETS = (tree.Loop, tree.DoUntil, tree.Repeat, tree.With, tree.Switch)

# The labels (None for `default`) that lead to one body, and that body.
Branch = tuple[list[Node | None], list[Node]]


def _is_break(node: Node) -> bool:
    return isinstance(node, tree.Jump) and node.keyword == "break"


def _breaks_out(node: Node) -> bool:
    return _is_break(node) or (not isinstance(node, _BREAK_TARGETS) and any(map(_breaks_out, node.children())))


def _is_plain_variable(expression: ast.expr) -> bool:
    while isinstance(expression, ast.Attribute):
        expression = expression.value
    return isinstance(expression, ast.Name)


def _branches(cases: list[tree.Case]) -> list[Branch] | None:
    """The cases as separate branches without their final `break`; None if one falls through or breaks out early."""
    branches: list[Branch] = []
    labels: list[Node | None] = []
    body: list[Node] = []
    for case in cases:
        labels.append(case.label)
        body += case.body
        code = [statement for statement in body if not isinstance(statement, tree.Comment)]
        if not code and case is not cases[-1]:
            continue
        if case is not cases[-1] and not isinstance(code[-1], (tree.Jump, tree.Return, tree.Throw)):
            return None
        if code and _is_break(code[-1]):
            body.remove(code[-1])
        if any(map(_breaks_out, body)):
            return None
        branches.append((labels, body))
        labels, body = [], []
    # `default` becomes the final `else`, so labels that share its body would be tested too late.
    return None if any(None in labels and len(labels) > 1 for labels, _ in branches[:-1]) else branches


@statement_rules.register
def _switch(node: tree.Switch, out: Writer) -> None:
    label_nodes = [case.label for case in node.cases if case.label]
    subject = lower(node.value, out)
    # All tests run before any case's body, so each test can safely read a plain variable again.
    if not _is_plain_variable(subject) or out.module.effects.of(label_nodes) > Effect.READS:
        subject = out.spill(subject, "chosen")
    labels = dict(zip(label_nodes, lower_all(label_nodes, out), strict=True))
    branches = _branches(node.cases)
    if branches is None or len(branches) > _MAX_ELIF_CHAIN:
        _falling_through(node, subject, list(labels.values()), out)
        return
    chain = next((lower_block(body, out) for heads, body in branches if None in heads), [])
    for heads, body in reversed(branches):
        if None not in heads:
            kind = out.kind(node.value)
            tests = [comparison("==", python.copy(subject), labels[h], (kind, out.kind(h)), out) for h in heads if h]
            test = tests[0] if len(tests) == 1 else ast.BoolOp(ast.Or(), tests)
            chain = [python.if_(test, lower_block(body, out), chain)]
    for statement in chain:
        out.emit(statement)


def _falling_through(node: tree.Switch, subject: ast.expr, labels: list[ast.expr], out: Writer) -> None:
    default = next((number for number, case in enumerate(node.cases) if case.label is None), len(labels))
    arguments = [subject, ast.Tuple(labels, ast.Load()), python.constant(default), *out.tolerance()]
    start = out.spill(out.call(control.case_number, *arguments), "first_case")
    flags: list[ast.expr] = []

    def emit_continue() -> None:
        if not flags:
            flags.append(python.name(out.fresh_name("continues")))
        out.emit(python.assign(flags[0], python.constant(True)))
        out.emit(ast.Break())

    out.continue_emitters.append(emit_continue)
    cases: list[ast.stmt] = [
        python.if_(python.compare(start, ast.LtE(), python.constant(number)), lower_block(case.body, out))
        for number, case in enumerate(node.cases)
        if case.body
    ]
    out.continue_emitters.pop()
    if flags:
        out.emit(python.assign(flags[0], python.constant(False)))
    out.emit(python.while_true([*cases, ast.Break()]))
    if flags:
        with out.block() as outer_continue:
            out.continue_emitters[-1]()
        out.emit(python.if_(flags[0], outer_continue))
