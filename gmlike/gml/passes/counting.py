"""Counting: making compiled code record the statements and branches that run, and what its conditions compared."""

from __future__ import annotations

import ast
from collections.abc import Callable
from operator import setitem

from gmlike.gml import kinds
from gmlike.gml.counters import Counter, Counters
from gmlike.gml.lowering import Module, python
from gmlike.gml.resolved import Signature
from gmlike.library.arguments import entry_of
from gmlike.values import Value, at_least, at_most, equal, greater, less

_COMPARISONS = (equal, less, at_most, greater, at_least)
_AREA_TESTS = ("point_in_rectangle", "point_in_circle")
# A loop over a grid may test thousands of areas in a step.
_MAX_AREAS = 500


class Counting(ast.NodeTransformer):
    """Adds counters to one function, at the nodes that lowering has marked."""

    def __init__(self, module: Module, signature: Signature, counters: Counters) -> None:
        self._module, self._signature, self._counters = module, signature, counters
        self._hits = module.bind(counters, "counter hits", counters.hits)
        # Lowering may use a node twice.
        self._done: dict[ast.AST, ast.AST | list[ast.AST]] = {}

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        if node not in self._done:
            result = self._done[node] = self._counted(node)
            if isinstance(result, ast.AST):
                self._done[result] = result
        return self._done[node]

    def _counted(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        record: python.NodeInfo | None = vars(node).get("gml_info")
        if record and record.is_guard:
            return node
        self.generic_visit(node)
        if isinstance(node, ast.Call) and (entry := entry_of(self._module.callee_of(node))):
            if entry.name in _AREA_TESTS:
                node.func = self._noting(node.func, _note_area)
            elif entry.name.startswith("keyboard_check"):
                node.func = self._noting(node.func, _note_key)
        if record and record.statement:
            number = python.constant(self._counters.number(Counter(self._signature, record.statement)))
            # It counts before it runs, since the game may catch its error.
            before, seen = self._statement_hit(number, []), _keep_value(node)
            return [before, node, self._statement_hit(number, seen)] if seen else [before, node]
        if record and record.condition and isinstance(node, ast.expr):
            source, meaning = record.condition
            seen = self._keep_operands(node)
            if_true, if_false = (self._hit(Counter(self._signature, source, it), seen) for it in (meaning, not meaning))
            # Recording a hit gives None.
            arms = python.negate(if_true), python.compare(if_false, ast.IsNot(), python.constant(None))
            return python.with_kind(python.located(ast.IfExp(node, *arms), record.at), record.kind)
        return node

    def _statement_hit(self, number: ast.expr, seen: list[ast.expr]) -> ast.stmt:
        hit = python.assign(ast.Subscript(self._hits, number, ast.Load()), ast.Tuple(seen, ast.Load()))
        python.info(hit).is_guard = True
        return hit

    def _hit(self, counter: Counter, seen: list[ast.expr]) -> ast.expr:
        number = python.constant(self._counters.number(counter))
        return self._module.call(setitem, self._hits, number, ast.Tuple(seen, ast.Load()))

    def _keep_operands(self, test: ast.expr) -> list[ast.expr]:
        """Make a comparison save its operands, and return the expressions of its entry in `Counters.hits`."""
        operands = [test]
        is_comparison = self._module.callee_of(test) in _COMPARISONS
        if isinstance(test, ast.Call):
            operands = test.args[:2]
        elif isinstance(test, ast.Compare):
            operands = [test.left, *test.comparators]
        owners = (each.value for each in operands if isinstance(each, ast.Attribute))
        seen: list[ast.expr] = [next((it for it in owners if isinstance(it, ast.Name)), python.constant(None))]
        for number, operand in enumerate(operands if is_comparison else ()):
            if not isinstance(operand, (ast.Constant, ast.Name)):
                # Unique, since a condition may have others among its operands.
                kept = ast.Name(f"__operand {len(self._counters.all)} {number}", ast.Store())
                vars(test)["args"][number], operand = ast.NamedExpr(kept, operand), python.name(kept.id)
            seen.append(operand)
        return seen

    def _noting(self, callee: ast.expr, note: Callable[[Counters, tuple[Value, ...]], None]) -> ast.expr:
        """A built-in that also passes its arguments to `note`."""
        function, counters = self._module.value_of(callee), self._counters

        def noting(*arguments: Value) -> Value:
            note(counters, arguments)
            return function(*arguments)

        return self._module.bind((function, "noting"), "noting", noting)


def _keep_value(statement: ast.AST) -> list[ast.expr]:
    """Make an assignment save the number that it works out, and return what reads that."""
    if not isinstance(statement, (ast.Assign, ast.AugAssign)) or isinstance(value := statement.value, ast.Constant):
        return []
    if not python.kind_of(value) & kinds.NUMERIC:
        return []
    statement.value = python.with_kind(ast.NamedExpr(ast.Name("__value", ast.Store()), value), python.kind_of(value))
    return [python.name("__value")]


def _note_area(counters: Counters, arguments: tuple[Value, ...]) -> None:
    if len(counters.areas) < _MAX_AREAS:
        counters.areas.append(arguments)


def _note_key(counters: Counters, arguments: tuple[Value, ...]) -> None:
    if isinstance(arguments[-1], (float, int)):
        counters.keys.add(arguments[-1])
