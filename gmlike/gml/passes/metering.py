"""Metering: making compiled code count its work, so that the watchdog can stop a game without reading a clock.

The cost of each statement is estimated at compile time. A guard subtracts a cost from the global `WORK_LEFT`, and calls
the watchdog if that falls below a threshold. Every loop iteration and every function starts with a guard, so no code
can run for ever without passing one. An event has a guard only if it costs enough.

A guard charges for the cheapest path through the code after it, because overcounting would stop a correct game. A
costlier branch charges the difference when it is taken, and statements that a jump may skip are charged when they are
reached. These extra charges only subtract, and the next guard does the check.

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
from gmlike.gml.passes.fast_paths import SIDE_EFFECT_FREE
from gmlike.gml.passes.operands import as_converted
from gmlike.gml.runtime import control, functions, scopes
from gmlike.library import maths
from gmlike.library.arguments import entry_of

# Each cost is a low estimate.
_NODE = 0.006
_ITERATION = 0.03
# A `with` also checks that each instance is still there.
_WITH_ITERATION = 0.1
# Setting `x` or another built-in variable has effects.
_BUILT_IN_WRITE = 0.15
_INLINED_CALL = 0.02
_CALL = 0.15
_INDIRECT_CALL = 0.5
# A function that may call itself has its depth checked on entry.
_RECURSIVE_CALL = 0.4
# By the built-in's implicit first parameter.
_BUILT_IN_CALL = {None: 0.12, "world": 0.25, "self": 0.6}
# Python copies a string to add to it.
_PER_CHARACTER = 0.00002
# A branch or an event that costs less than this is not worth the time that counting it takes.
_MIN_COST = 0.3
# A game's clock can depend on its work, so the costs of these two stay those of calls, as in stored traces.
_INLINED = SIDE_EFFECT_FREE - {maths.round_, maths.frac} | {scopes.one, scopes.every}
_INDIRECT = {call, new, functions.call_member, functions.call_parent, functions.construct}


class Metering:
    """Adds guards and charges to one function."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._loops: list[Loop] = []
        self._nesting = 0
        self._jumps = 0
        self._name = ""

    def add_guards(self, definition: ast.FunctionDef, *, is_function: bool) -> tuple[Loop, ...]:
        """Add guards to a function in place, and return its loops, outer before inner."""
        self._name = definition.name
        cost = self._block(definition.body)
        if recursive in map(self._module.value_of, definition.decorator_list):
            cost += _RECURSIVE_CALL
        guard = self._guard(cost, python.constant(0.0)) if is_function or cost >= _MIN_COST else []
        definition.body[:0] = [_as_guard(ast.Global([WORK_LEFT])), *guard]
        return tuple(self._loops)

    def _block(self, statements: list[ast.stmt]) -> float:
        """Add guards to statements, and return the cost that an enclosing guard must charge."""
        guarded: list[ast.stmt] = []
        # The block is split after each statement that may jump. These are the start and the cost of each part.
        starts, costs = [0], [0.0]
        for statement in statements:
            jumps = self._jumps
            costs[-1] += self._statement(statement, guarded)
            if self._jumps > jumps:
                starts.append(len(guarded))
                costs.append(0.0)
        for start, cost in reversed([*zip(starts, costs, strict=True)][1:]):
            if cost >= _MIN_COST:
                guarded.insert(start, _charge(python.constant(cost)))
        statements[:] = guarded
        return costs[0]

    def _statement(self, node: ast.stmt, guarded: list[ast.stmt]) -> float:
        """Append a statement to `guarded` with its own charges, and return the cost not yet charged."""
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
        if text := _concatenation_target(node):
            length = self._module.call(len, text)
            guarded.append(_charge(ast.BinOp(length, ast.Mult(), python.constant(_PER_CHARACTER))))
        return cost

    def _cheapest(self, *branches: list[ast.stmt]) -> float:
        costs = [self._block(branch) for branch in branches]
        for branch, cost in zip(branches, costs, strict=True):
            if cost - min(costs) >= _MIN_COST:
                branch.insert(0, _charge(python.constant(cost - min(costs))))
        return min(costs)

    def _loop(self, node: ast.While | ast.For) -> list[ast.stmt]:
        """Guard a loop, and return the statements that must come before it."""
        # The space keeps this name from clashing with any GML name.
        entry = python.name(f"__entry {self._nesting}")
        cost = _ITERATION
        before: list[ast.stmt] = []
        if isinstance(node, ast.While):
            cost += self._expression(node.test)
            before = [python.assign(entry, ast.List([], ast.Load()))]
        elif self._module.callee_of(node.iter) is scopes.within:
            cost = _WITH_ITERATION
        elif self._module.callee_of(node.iter) in (control.times, control.times_rounded_up):
            # The watchdog tells from the range whether a `repeat` will end. Its check for a frozen game ignores names
            # that start with two underscores, so the counter gets one.
            before = [python.located(python.assign(entry, node.iter), python.info(node).at or 0)]
            node.target, node.iter = python.as_target(python.name("__turn")), entry
        self._loops.append(loop := Loop(f"threshold {len(self._loops)} of {self._name}", may_freeze=bool(before)))
        self._nesting += 1
        cost += self._block(node.body)
        self._nesting -= 1
        details = [self._module.bind(loop, "loop", loop), *([entry] if before else [])]
        node.body[:0] = self._guard(cost, python.name(loop.threshold), *details)
        return before

    def _guard(self, cost: float, threshold: ast.expr, *details: ast.expr) -> list[ast.stmt]:
        left = python.name(WORK_LEFT)
        watchdog = python.attribute(python.attribute(python.name("self"), "world"), "watchdog")
        report = python.assign(left, python.call(python.attribute(watchdog, "report"), left, *details))
        is_due = python.compare(left, ast.Lt(), threshold)
        return [_charge(python.constant(cost)), _as_guard(python.if_(is_due, [report]))]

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
        callee = self._module.callee_of(node)
        if entry := python.info(node).method or entry_of(callee):
            cost: float = entry.traits.get("cost", _BUILT_IN_CALL[entry.context])
            return _INLINED_CALL if entry.function in _INLINED else cost
        return _INLINED_CALL if callee in _INLINED else _INDIRECT_CALL if callee in _INDIRECT else _CALL


def _as_guard(statement: ast.stmt) -> ast.stmt:
    python.info(statement).is_guard = True
    return as_converted(statement)


def _charge(cost: ast.expr) -> ast.stmt:
    return _as_guard(ast.AugAssign(python.as_target(python.name(WORK_LEFT)), ast.Sub(), as_converted(cost)))


def _concatenation_target(statement: ast.stmt) -> ast.expr | None:
    """The variable to which a statement assigns a string that it builds with `+`, if any."""
    match statement:
        # Python appends to a local's string in place, so only an attribute's is copied.
        case ast.AugAssign(ast.Attribute() as target, ast.Add(), added):
            sides = [added]
        case ast.Assign([target], ast.BinOp(left, ast.Add(), right)):
            sides = [left, right]
        case _:
            return None
    return _as_load(target) if any(python.kind_of(side) == kinds.STRING for side in sides) else None


def _as_load(variable: ast.expr) -> ast.expr | None:
    if isinstance(variable, ast.Attribute) and (owner := _as_load(variable.value)):
        return python.attribute(owner, variable.attr)
    return python.name(variable.id) if isinstance(variable, ast.Name) else None
