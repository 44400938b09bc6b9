"""Making compiled code count its work, for the watchdog.

Costs are nominal microseconds, fitted to Python 3.11 on a typical machine by `tests/benchmarks/work.py`.
"""

from __future__ import annotations

import ast

from gmlike.engine.host.call_stack import recursive
from gmlike.engine.host.watchdog import WORK_LEFT, Loop
from gmlike.engine.instance import DEFAULTS
from gmlike.engine.tables.functions import call, new
from gmlike.gml import kinds
from gmlike.gml.lowering import Module, python
from gmlike.gml.passes.operands import as_converted
from gmlike.gml.passes.shortcuts import HARMLESS
from gmlike.gml.runtime import control, functions, scopes
from gmlike.library.arguments import entry_of

# Each is at the low end of what it stands for: counting too much would stop an honest game.
_NODE = 0.006
_TURN = 0.03
# A `with` also checks that each instance is still there.
_WITH_TURN = 0.1
# Setting `x` or another built-in variable has effects.
_BUILT_IN_WRITE = 0.15
_INLINED_CALL = 0.02
_CALL = 0.15
_INDIRECT_CALL = 0.5
# A function that may call itself has its depth counted on the way in.
_RECURSIVE_CALL = 0.4
# By what the built-in takes first.
_BUILT_IN_CALL = {None: 0.12, "world": 0.25, "self": 0.6}
# Python copies a string to add to it.
_PER_CHARACTER = 0.00002
# A branch or an event that costs less than this is not worth the time that counting it takes.
_WORTH_COUNTING = 0.3
_INLINED = HARMLESS | {scopes.one, scopes.every}
_INDIRECT = {call, new, functions.call_member, functions.call_parent, functions.construct}


class Metering:
    """Puts a guard at the start of each loop turn and each call.

    A guard pays for the cheapest way through the code that follows it, and a dearer branch pays the difference.
    """

    def __init__(self, module: Module) -> None:
        self._module = module
        self._loops: list[Loop] = []
        self._nesting = 0
        self._loop_count = self._jumps = 0

    def add_guards(self, definition: ast.FunctionDef, *, is_function: bool) -> tuple[Loop, ...]:
        """Change a function in place, and give its loops, each before those inside it."""
        self._loops = []
        cost = self._block(definition.body)
        if recursive in map(self._named, definition.decorator_list):
            cost += _RECURSIVE_CALL
        guard = self._guard(cost, python.constant(0.0)) if is_function or cost >= _WORTH_COUNTING else []
        definition.body[:0] = [_final(ast.Global([WORK_LEFT])), *guard]
        return tuple(self._loops)

    def _block(self, statements: list[ast.stmt]) -> float:
        """Add guards to statements, and give the cost that is left for an enclosing guard to pay."""
        guarded: list[ast.stmt] = []
        # Each stretch of statements that an earlier one may jump over: where it starts, and its cost.
        starts, costs = [0], [0.0]
        for statement in statements:
            jumps = self._jumps
            costs[-1] += self._statement(statement, guarded)
            if self._jumps > jumps:
                starts.append(len(guarded))
                costs.append(0.0)
        for start, cost in reversed([*zip(starts, costs, strict=True)][1:]):
            if cost >= _WORTH_COUNTING:
                guarded.insert(start, _payment(python.constant(cost)))
        statements[:] = guarded
        return costs[0]

    def _statement(self, node: ast.stmt, guarded: list[ast.stmt]) -> float:
        """Append a statement to `guarded` with what must surround it, and give the cost that is left to pay."""
        if isinstance(node, (ast.While, ast.For)):
            cost = self._expression(node.iter if isinstance(node, ast.For) else node.test)
            guarded += self._loop(node)
        elif isinstance(node, ast.If):
            cost = self._expression(node.test) + self._cheapest(node.body, node.orelse)
        elif isinstance(node, ast.Try):
            cost = self._block(node.body) + self._block(node.finalbody)
            cost += self._cheapest([], *(handler.body for handler in node.handlers))
        else:
            cost = self._expression(node)
            self._jumps += isinstance(node, (ast.Break, ast.Continue, ast.Return, ast.Raise))
        guarded.append(node)
        if text := _joined_string(node):
            length = python.call(self._module.helper(len), text)
            guarded.append(_payment(ast.BinOp(length, ast.Mult(), python.constant(_PER_CHARACTER))))
        return cost

    def _cheapest(self, *branches: list[ast.stmt]) -> float:
        costs = [self._block(branch) for branch in branches]
        for branch, cost in zip(branches, costs, strict=True):
            if cost - min(costs) >= _WORTH_COUNTING:
                branch.insert(0, _payment(python.constant(cost - min(costs))))
        return min(costs)

    def _loop(self, node: ast.While | ast.For) -> list[ast.stmt]:
        """Guard a loop, and give the statements that must come before it."""
        self._loop_count += 1
        # No GML name has a space.
        entry = python.name(f"__entry {self._nesting}")
        cost = _WITH_TURN if isinstance(node, ast.For) and self._callee(node.iter) is scopes.within else _TURN
        before: list[ast.stmt] = []
        if isinstance(node, ast.While):
            cost += self._expression(node.test)
            before = [python.assign(entry, ast.List([], ast.Load()))]
        elif self._callee(node.iter) is control.times:
            # The count of a `repeat` is hidden from the watchdog, which tells by the range whether it will end.
            before = [python.located(python.assign(entry, node.iter), python.info(node).at or 0)]
            node.target, node.iter = python.stored(python.name("__turn")), entry
        self._loops.append(loop := Loop(f"threshold {self._loop_count}", may_freeze=bool(before)))
        self._module.namespace[loop.threshold] = 0.0
        self._nesting += 1
        cost += self._block(node.body)
        self._nesting -= 1
        details = [self._module.refer(loop, f"loop {self._loop_count}", loop), *([entry] if before else [])]
        node.body[:0] = self._guard(cost, python.name(loop.threshold), *details)
        return before

    def _guard(self, cost: float, threshold: ast.expr, *details: ast.expr) -> list[ast.stmt]:
        left, watchdog = (
            python.name(WORK_LEFT),
            python.attribute(python.attribute(python.name("self"), "world"), "watchdog"),
        )
        report = python.assign(left, python.call(python.attribute(watchdog, "report"), left, *details))
        is_due = python.compare(left, ast.Lt(), threshold)
        return [_payment(python.constant(cost)), _final(python.when(is_due, [report]))]

    def _callee(self, node: ast.AST) -> object:
        return self._named(node.func) if isinstance(node, ast.Call) else None

    def _named(self, node: ast.AST) -> object:
        return self._module.namespace.get(node.id) if isinstance(node, ast.Name) else None

    def _expression(self, root: ast.AST) -> float:
        cost, pending = 0.0, [root]
        while pending:
            node = pending.pop()
            cost += _NODE
            if isinstance(node, (ast.Name, ast.Constant)):
                continue
            if isinstance(node, ast.Call):
                cost += self._call(node)
                pending += node.args
            elif isinstance(node, (ast.BoolOp, ast.IfExp)):
                # Only this part is sure to be evaluated.
                pending.append(node.values[0] if isinstance(node, ast.BoolOp) else node.test)
            elif isinstance(node, ast.Attribute):
                cost += _BUILT_IN_WRITE if isinstance(node.ctx, ast.Store) and node.attr in DEFAULTS else 0
                pending.append(node.value)
            else:
                pending += ast.iter_child_nodes(node)
        return cost

    def _call(self, node: ast.Call) -> float:
        callee = self._callee(node)
        if entry := python.info(node).method or entry_of(callee):
            return (
                _INLINED_CALL if entry.function in _INLINED else entry.traits.get("cost", _BUILT_IN_CALL[entry.context])
            )
        return _INLINED_CALL if callee in _INLINED else _INDIRECT_CALL if callee in _INDIRECT else _CALL


def _final(statement: ast.stmt) -> ast.stmt:
    python.info(statement).is_guard = True
    return as_converted(statement)


def _payment(cost: ast.expr) -> ast.stmt:
    return _final(ast.AugAssign(python.stored(python.name(WORK_LEFT)), ast.Sub(), as_converted(cost)))


def _joined_string(statement: ast.stmt) -> ast.expr | None:
    """The variable in which a statement leaves a string that it has made with `+`."""
    match statement:
        # A local is extended where it lies.
        case ast.AugAssign(ast.Attribute() as target, ast.Add(), added):
            sides = [added]
        case ast.Assign([target], ast.BinOp(left, ast.Add(), right)):
            sides = [left, right]
        case _:
            return None
    return _read_again(target) if any(python.kind_of(side) == kinds.STRING for side in sides) else None


def _read_again(variable: ast.expr) -> ast.expr | None:
    if isinstance(variable, ast.Attribute) and (owner := _read_again(variable.value)):
        return python.attribute(owner, variable.attr)
    return python.name(variable.id) if isinstance(variable, ast.Name) else None
