"""Inlining the reads and writes of arrays.

With copy on write, a write first makes sure that the variable owns its array, and before 2.3 `a[i, j]` finds row `i`
and then an entry. Code often uses several entries of one array or row, so that list is cached in a temporary. One that
was found for a write stays in place through other writes. One that was found for a read may be replaced by a copy.
"""

from __future__ import annotations

import ast

from gmlike.engine.instance import Instance
from gmlike.gml.lowering import python
from gmlike.gml.passes import fast_paths
from gmlike.gml.passes.facts import NOT_OWNED, ONE_ROW
from gmlike.gml.passes.fast_paths import either
from gmlike.gml.passes.rewriting import Path, Rewriter, is_constant, locate, path_of
from gmlike.gml.runtime import arrays


class ArrayInliner(Rewriter):
    """Rewrites the calls of the array helpers."""

    def item(self, callee: ast.expr, array: ast.expr, index: ast.expr) -> ast.expr:
        """`array[index]`, for operands that have been rewritten."""
        if is_constant(array):
            return python.call(callee, array, index)
        is_inside, entry, operands = self._entry(array, index)
        return either(is_inside, entry, python.call(callee, *operands))

    def _entry(self, array: ast.expr, index: ast.expr) -> tuple[ast.expr, ast.expr, list[ast.expr]]:
        """A test that evaluates both operands, the entry if that passes, and the operands for the helper if not."""
        first, a = self.reusable(array)
        kind = fast_paths.IS_ONE_ROW if self.module.profile.copy_on_write else fast_paths.IS_LIST
        is_array = self.fill(kind, first=first, a=a)
        if (position := self._position(index)) is not None:
            test = self.fill(fast_paths.HAS_POSITION, is_array=is_array, a=a, b=position)
            return test, ast.Subscript(a, position, ast.Load()), [a, index]
        test, entry, b = self._entry_at(is_array, a, index)
        return test, entry, [a, index if path_of(index) else b]

    def _entry_at(self, is_array: ast.expr, array: ast.expr, index: ast.expr) -> tuple[ast.expr, ast.expr, ast.expr]:
        """For an index that is not constant: the test that it is inside, the entry, and what reads the index again."""
        (second, b), at = self.reusable(index), self.temporary()
        if self.is_float_atom(index):
            pattern = fast_paths.HAS_FLOAT_INDEX
        else:
            # The helper can read a variable itself. Any other index must be evaluated even if there is no array.
            pattern = fast_paths.HAS_INDEX if path_of(index) else fast_paths.HAS_COMPUTED_INDEX
        test = self.fill(pattern, is_array=is_array, second=second, a=array, b=b, at=at)
        return test, ast.Subscript(array, at, ast.Load()), b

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
        return [*before, ast.If(ast.UnaryOp(ast.Not(), is_inside), [slow], [python.assign(entry, value)])]

    def cached_item(self, callee: ast.expr, array: ast.expr, *indices: ast.expr) -> ast.expr | None:
        """`array[index]` or `array[row, index]`, before the operands are rewritten; None if it is not cached."""
        *row, index = indices
        position = self._position(index)
        # A plain list is tested faster than it is cached, and so is a local's array.
        if not row and not (self.module.profile.copy_on_write and isinstance(array, ast.Attribute)):
            return None
        if not (found := self._row(path_of(array), *row)) or not (position or path_of(index)):
            return None
        temporary, needs = found
        first: ast.expr = temporary
        if temporary.id not in self.facts.rows:
            self.facts.rows[temporary.id] = needs | {NOT_OWNED if row else ONE_ROW}
            lookup = self.module.call(arrays.row_if_any, array, *row) if row else self._if_one_row(array)
            first = _assigned(temporary, lookup)
        slow = python.call(callee, array, *indices)
        if position:
            return self.fill(fast_paths.ROW_POSITION, first=first, a=temporary, b=position, slow=slow)
        # The helper evaluates the index again, which is harmless for a variable.
        test, entry, _ = self._entry_at(first, temporary, index)
        return either(test, entry, slow)

    def _if_one_row(self, array: ast.expr) -> ast.expr:
        first, a = self.reusable(array)
        return either(self.fill(fast_paths.IS_ONE_ROW, first=first, a=a), a, python.constant(()))

    def writable(self, call: ast.Call) -> ast.expr | None:
        """`array_in(scope, name, copies=True)`, or `row_in_2d` of that; None for anything that cannot be cached."""
        array, *row = call.args if self.module.callee_of(call) is arrays.row_in_2d else [call]
        if not isinstance(array, ast.Call) or self.module.callee_of(array) is not arrays.array_in or not array.keywords:
            return None
        scope, name = array.args
        if not (found := self._row((owner := path_of(scope)) and (*owner, vars(name)["value"]), *row)):
            return None
        # An owned array may have rows, so it cannot stand in for one that is cached for reads.
        temporary, needs = found if row else (python.name(f"{found[0].id} to write"), found[1])
        if NOT_OWNED not in self.facts.rows.get(temporary.id, {NOT_OWNED}):
            return temporary
        self.facts.cached.clear()
        self.facts.forget_rows(ONE_ROW)
        self.facts.rows[temporary.id] = needs
        if row:
            return _assigned(temporary, self.module.call(arrays.owned_row, scope, name, *row))
        return _assigned(temporary, self.module.call(arrays.owned_array, scope, name))

    def _row(self, array: Path | None, row: ast.expr | None = None) -> tuple[ast.Name, frozenset[str]] | None:
        """The temporary for an array or one of its rows, and the locals and attributes that say which it is."""
        paths = [array]
        if row:
            paths.append(path_of(row) if (number := self.number_in(row)) is None else (str(number),))
        # A Python class may run code when a variable is set, and so may a built-in variable.
        if self.module.has_python or not all(path and Instance.__built_in__.isdisjoint(path[1:]) for path in paths):
            return None
        needs = {name for path in paths if path for name in (path[0], *(f".{each}" for each in path[1:]))}
        return python.name(f"__row {paths}"), frozenset(needs)


def _assigned(temporary: ast.Name, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(temporary.id, ast.Store()), value)
