"""Readying a lowered function to run."""

from __future__ import annotations

import ast

from gmlike.gml.lowering import Module, python
from gmlike.gml.passes.inlining import Inliner
from gmlike.gml.passes.operands import as_operand, may_repeat, needs_conversion, product
from gmlike.gml.runtime.control import not_an_array
from gmlike.values import Scope

_LEAVES = (ast.expr_context, ast.operator, ast.cmpop, ast.unaryop, ast.boolop)


def turns_allowed(scope: Scope, nesting: int) -> int:
    """Ask the watchdog how long a loop may go on."""
    return scope.world.watchdog.check(nesting)


class Finisher:
    """Readies functions to run.

    Numbers become floats, so that none outgrows GML's; methods of Instance get their arguments checked; loops and
    calls report to the watchdog; and each node's column becomes its offset in the GML, for the source map.
    """

    def __init__(self, module: Module) -> None:
        self.module = module
        self.turns = module.refer("turns left", "turns_left", 0).id
        self._line = 1
        self._nesting = 0

    def finish(self, definition: ast.stmt, line: int, *, may_recurse: bool) -> ast.stmt:
        """Finish a function in place. `line` is where it starts in its file."""
        assert isinstance(definition, ast.FunctionDef)
        self._line = line
        Inliner(self.module, definition).block(definition.body)
        definition.body[:0] = [ast.Global([self.turns]), *(self._guard() if may_recurse else ())]
        self._visit(definition, 0)
        return definition

    def _guard(self) -> list[ast.stmt]:
        turns = python.name(self.turns)
        ask = python.call(self.module.helper(turns_allowed), python.name("self"), python.constant(self._nesting))
        return [
            python.mark(ast.AugAssign(python.stored(turns), ast.Sub(), python.constant(1)), is_exact=True),
            python.when(python.compare(turns, ast.Lt(), python.constant(0)), [python.assign(turns, ask)]),
        ]

    def _visit(self, node: ast.AST, at: int) -> ast.AST:
        notes = vars(node)
        at = notes.get("at", at)
        if notes.pop("is_real", False):
            notes["value"] = float(notes["value"])
        elif entry := notes.pop("method", None):
            notes["func"], notes["args"] = self.module.builtin(entry), [notes["func"].value, *notes["args"]]
        elif notes.pop("may_join", False):
            assert isinstance(node, ast.expr)
            return self._visit(python.call(self.module.helper(not_an_array), node), at)
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and "is_exact" not in notes:
            if may_repeat(node):
                return self._visit(python.call(self.module.helper(product), notes["left"], notes["right"]), at)
            side = "right" if isinstance(node, ast.BinOp) else "value"
            if needs_conversion(node.op, notes[side]):
                notes[side] = python.call(self.module.helper(as_operand), notes[side])
        is_loop = isinstance(node, (ast.While, ast.For))
        if is_loop:
            self._nesting += 1
            notes["body"][:0] = self._guard()
        for field in node._fields:
            child = notes.get(field)
            if child.__class__ is list:
                notes[field] = [
                    self._visit(item, at) if isinstance(item, ast.AST) else item
                    for item in child
                    if not python.is_comment(item)
                ]
            elif isinstance(child, ast.AST) and not isinstance(child, _LEAVES):
                notes[field] = self._visit(child, at)
        self._nesting -= is_loop
        notes["lineno"] = notes["end_lineno"] = self._line
        notes["col_offset"] = notes["end_col_offset"] = at
        return node
