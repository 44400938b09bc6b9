"""Inlining the reads and writes of arrays.

Before 2.3, `a[i, j]` finds row `i` and then an entry, and a write first makes sure that the variable owns both the
array and the row. Code often uses several entries of one row, so the row is cached in a temporary. A row that was
found for a write stays in place through other writes. One that was found for a read may be replaced by a copy.
"""

from __future__ import annotations

import ast

from gmlike.engine.instance import Instance
from gmlike.gml.lowering import python
from gmlike.gml.passes import fast_paths
from gmlike.gml.passes.facts import NOT_OWNED
from gmlike.gml.passes.rewriting import Path, Rewriter, is_constant, locate, path_of
from gmlike.gml.runtime import arrays


class ArrayInliner(Rewriter):
    """Rewrites the calls of the array helpers."""

    def item(self, callee: ast.expr, array: ast.expr, index: ast.expr) -> ast.expr:
        """`array[index]`, for operands that have been rewritten."""
        if is_constant(array):
            return python.call(callee, array, index)
        is_inside, entry, operands = self._entry(array, index)
        return ast.IfExp(is_inside, entry, python.call(callee, *operands))

    def _entry(self, array: ast.expr, index: ast.expr) -> tuple[ast.expr, ast.expr, list[ast.expr]]:
        """A test that evaluates both operands, the entry if that passes, and the operands for the helper if not."""
        first, a = self.reusable(array)
        kind = fast_paths.IS_ONE_ROW if self.module.profile.copy_on_write else fast_paths.IS_LIST
        is_array = self.fill(kind, first=first, a=a)
        if (position := self._position(index)) is not None:
            test = self.fill(fast_paths.HAS_POSITION, is_array=is_array, a=a, b=position)
            return test, ast.Subscript(a, position, ast.Load()), [a, index]
        second, b = self.reusable(index)
        pattern = fast_paths.HAS_FLOAT_INDEX if self.is_float_atom(index) else fast_paths.HAS_INDEX
        test = self.fill(pattern, is_array=is_array, second=second, a=a, b=b)
        return test, self.fill(fast_paths.ENTRY, a=a, b=b), [a, b]

    def _position(self, index: ast.expr) -> ast.expr | None:
        number = self.number_in(index)
        return python.constant(int(number)) if number is not None and number >= 0 else None

    def set_item(self, call: ast.Call) -> list[ast.stmt]:
        """The statements for `array[index] = value`."""
        before: list[ast.stmt] = []
        operands: list[ast.expr] = []
        for operand in call.args[:3]:
            operands.append(operand := self.expression(operand))
            if not is_constant(operand) and not self.is_float_atom(operand) and self.number_in(operand) is None:
                operands[-1] = self.temporary()
                before.append(python.assign(operands[-1], operand))
        array, index, value = operands
        slow = ast.Expr(locate(call, python.copy(call, args=[*operands, *call.args[3:]])))
        self.facts.cached.clear()
        self.facts.forget_rows(NOT_OWNED)
        if is_constant(array):
            return [*before, slow]
        is_inside, entry, _ = self._entry(array, index)
        return [*before, ast.If(is_inside, [python.assign(entry, value)], [slow])]

    def item_2d(self, callee: ast.expr, array: ast.expr, row: ast.expr, index: ast.expr) -> ast.expr | None:
        """`array[row, index]`, for operands that have not been rewritten; None if its row cannot be cached."""
        position = self._position(index)
        if not (found := self._row(path_of(array), row)) or not (position or path_of(index)):
            return None
        temporary, needs = found
        first: ast.expr = temporary
        if temporary.id not in self.facts.rows:
            self.facts.rows[temporary.id] = needs | {NOT_OWNED}
            first = ast.NamedExpr(ast.Name(temporary.id, ast.Store()), self.module.call(arrays.row_if_any, array, row))
        slow = python.call(callee, array, row, index)
        if position:
            return self.fill(fast_paths.ROW_POSITION, first=first, a=temporary, b=position, slow=slow)
        second, b = self.reusable(index)
        return self.fill(fast_paths.ROW_INDEX, first=first, second=second, a=temporary, b=b, slow=slow)

    def writable_row(self, call: ast.Call) -> ast.expr | None:
        """`row_in_2d(array_in(scope, name, copies=True), row)`; None for anything that cannot be cached."""
        match call.args:
            case [ast.Call(args=[scope, ast.Constant(str(name))], keywords=[_]) as array, row]:
                owner = path_of(scope) if self.module.callee_of(array) is arrays.array_in else None
            case _:
                return None
        if not (found := self._row(owner and (*owner, name), row)):
            return None
        temporary, needs = found
        if NOT_OWNED not in self.facts.rows.get(temporary.id, {NOT_OWNED}):
            return temporary
        self.facts.cached.clear()
        self.facts.rows[temporary.id] = needs
        return ast.NamedExpr(ast.Name(temporary.id, ast.Store()), call)

    def _row(self, array: Path | None, row: ast.expr) -> tuple[ast.Name, frozenset[str]] | None:
        """The temporary for a row, and the locals and attributes that say which row it is."""
        number = self.number_in(row)
        paths = [array, path_of(row) if number is None else (str(number),)]
        # A Python class may run code when a variable is set, and so may a built-in variable.
        if self.module.has_python or not all(path and Instance.__built_in__.isdisjoint(path[1:]) for path in paths):
            return None
        needs = {name for path in paths if path for name in (path[0], *(f".{each}" for each in path[1:]))}
        return python.name(f"__row {paths}"), frozenset(needs)
