"""Arrays in games that copy on write. Everywhere else an array is a plain list."""

from __future__ import annotations

from collections.abc import Iterable

from gmlike.values.kinds import Array, Value
from gmlike.values.work import COPY, spend


class OwnedArray(list[Value]):
    """An array that belongs to one variable. Writing to it through any other makes a copy first."""

    __slots__ = ("has_rows", "owner")

    def __init__(self, items: Iterable[Value] = (), owner: object = None) -> None:
        super().__init__(items)
        spend(len(self), COPY)
        self.owner = owner
        # Set by `a[i, j] = v` before 2.3, when every array had rows and `a[j]` meant `a[0, j]`.
        self.has_rows: bool = isinstance(items, OwnedArray) and items.has_rows


def rows_of(array: Array) -> list[Array]:
    """An array's rows as GML before 2.3 saw them: one that was never given two indices is a single row."""
    return array if isinstance(array, OwnedArray) and array.has_rows else [array]
