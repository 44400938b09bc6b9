"""A loose grid of square cells, for finding the boxes near another."""

from __future__ import annotations

import bisect
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeAlias, TypeVar

from gmlike.geometry.boxes import Box

Item = TypeVar("Item", bound=Hashable)
# First column, first row, last column and last row.
Span: TypeAlias = tuple[int, int, int, int]

CELL = 64.0
# A box is filed this far to its left and above as well, so a query no larger reads only the cell of its top left.
SLACK = 40.0
# A box is filed this far past its right and bottom, which covers a legacy box's last pixel and a query's rounding.
MARGIN = 2.0
# A box that covers more cells, or lies further out, is not filed but offered to every query.
MOST_CELLS = 1024
FURTHEST = 2.0**30

_SMALL = SLACK - MARGIN
_ROW = 2.0**26


def _span(left: float, top: float, right: float, bottom: float, most: int) -> Span | None:
    if not (-FURTHEST < left <= right < FURTHEST and -FURTHEST < top <= bottom < FURTHEST):
        return None
    span = int(left // CELL), int(top // CELL), int(right // CELL), int(bottom // CELL)
    return span if (span[2] - span[0] + 1) * (span[3] - span[1] + 1) <= most else None


def _keys(span: Span) -> list[float]:
    return [column + row * _ROW for row in range(span[1], span[3] + 1) for column in range(span[0], span[2] + 1)]


class Grid(Generic[Item]):
    """Items by where their boxes lie. Every answer is in order of `rank`."""

    def __init__(self, rank: Callable[[Item], int]) -> None:
        self._rank = rank
        self._cells: dict[float, list[Item]] = {}
        self._unfiled: list[Item] = []
        self._entries: dict[Item, tuple[int, Span | None]] = {}

    def update(self, changes: Iterable[tuple[Item, Box | None]]) -> None:
        """Give items their new boxes and ranks. One with no box is taken out."""
        arriving = []
        for item, box in changes:
            entry = None
            if box is not None:
                span = _span(box[0] - SLACK, box[1] - SLACK, box[2] + MARGIN, box[3] + MARGIN, MOST_CELLS)
                entry = self._rank(item), span
            if entry != (before := self._entries.get(item)):
                if before is not None:
                    self._remove(item)
                if entry is not None:
                    arriving.append((item, entry))
        # Only now is every list free of outdated ranks, and so in order.
        for item, entry in arriving:
            self._entries[item] = entry
            span = entry[1]
            for cell in [self._cells.setdefault(key, []) for key in _keys(span)] if span else [self._unfiled]:
                bisect.insort(cell, item, key=self._rank)

    def _remove(self, item: Item) -> None:
        _, span = self._entries.pop(item)
        if span is None:
            self._unfiled.remove(item)
            return
        for key in _keys(span):
            self._cells[key].remove(item)
            if not self._cells[key]:
                del self._cells[key]

    def near(self, box: Box) -> Sequence[Item] | None:
        """At least the items within MARGIN of a box; None if looking at all of them is quicker. Do not keep it."""
        left, top, right, bottom = box
        if right - left <= _SMALL and bottom - top <= _SMALL and not self._unfiled:
            return self._cells.get(left // CELL + top // CELL * _ROW, ())
        span = _span(left, top, max(left, right - _SMALL), max(top, bottom - _SMALL), 4 * len(self._entries))
        if span is None:
            return None
        found = {item for key in _keys(span) for item in self._cells.get(key, ())}
        return sorted([*found, *self._unfiled], key=self._rank)
