"""A loose grid of square cells, for finding the boxes near another."""

from __future__ import annotations

import bisect
from collections.abc import Hashable, Sequence
from operator import itemgetter
from typing import Any, Generic, TypeAlias, TypeVar

from gmlike.geometry.boxes import Box

Item = TypeVar("Item", bound=Hashable)
# An item's rank, its left, top, right and bottom, and the item. All of its cells share the one list.
Entry: TypeAlias = list[Any]
# The middles of the first column, first row, last column and last row.
Span: TypeAlias = tuple[float, float, float, float]

CELL = 64.0
# Adding this and taking it away again rounds to the middle of a cell, in a third of the time that `//` takes.
SNAP = 1.5 * 2**52 * CELL
# A cell's key is `column + row * ROW`. The fraction scatters the keys' hashes. Far cells may share a key, harmlessly.
ROW = 40507.618
# A box is filed this far to its left and above as well, so a query no larger reads only the cell of its top left.
SLACK = 40.0
# A box is filed this far past its right and bottom, which covers a legacy box's last pixel and a query's rounding.
MARGIN = 2.0
SMALL = SLACK - MARGIN
# A box that covers more cells, or lies further out, is not filed but offered to every query.
MOST_CELLS = 1024
FURTHEST = 2.0**30

# Gathering a cell costs about as much as looking at so many entries.
_ENTRIES_A_CELL = 8

_rank_of = itemgetter(0)


def _span(left: float, top: float, right: float, bottom: float) -> Span:
    return left + SNAP - SNAP, top + SNAP - SNAP, right + SNAP - SNAP, bottom + SNAP - SNAP


def _keys(span: Span, most: int) -> list[float] | None:
    """The keys of a span's cells; None if there are too many, or it is not a sound one."""
    left, top, right, bottom = span
    if not (-FURTHEST < left <= right < FURTHEST and -FURTHEST < top <= bottom < FURTHEST):
        return None
    if (right - left + CELL) * (bottom - top + CELL) > most * CELL * CELL:
        return None
    keys = []
    while top <= bottom:
        column = left
        while column <= right:
            keys.append(column + top * ROW)
            column += CELL
        top += CELL
    return keys


class Grid(Generic[Item]):
    """Items by where their boxes lie. Every answer is in order of rank."""

    def __init__(self) -> None:
        self.cells: dict[float, list[Entry]] = {}
        self.unindexed: list[Entry] = []
        self._places: dict[Item, tuple[Entry, Span]] = {}
        # Every entry in order, or None since one came or went.
        self._all: list[Entry] | None = None

    def put(self, item: Item, rank: int, box: Box) -> None:
        """Give an item its box, and a rank that no other has."""
        left, top, right, bottom = box
        span = _span(left - SLACK, top - SLACK, right + MARGIN, bottom + MARGIN)
        if place := self._places.get(item):
            if place[1] == span and place[0][0] == rank:
                place[0][1:5] = box
                return
            self.remove(item)
        entry = [rank, left, top, right, bottom, item]
        self._places[item], self._all = (entry, span), None
        if (keys := _keys(span, MOST_CELLS)) is None:
            bisect.insort(self.unindexed, entry, key=_rank_of)
        for key in keys or ():
            if (cell := self.cells.get(key)) is None:
                self.cells[key] = [entry]
            elif cell[-1][0] < rank:
                cell.append(entry)
            else:
                bisect.insort(cell, entry, key=_rank_of)

    def remove(self, item: Item) -> None:
        """Take an item out, if it is in."""
        if (place := self._places.pop(item, None)) is None:
            return
        (entry, span), self._all = place, None
        if (keys := _keys(span, MOST_CELLS)) is None:
            self.unindexed.remove(entry)
        for key in keys or ():
            if len(cell := self.cells[key]) == 1:
                del self.cells[key]
            else:
                cell.remove(entry)

    def near(self, box: Box) -> Sequence[Entry]:
        """At least the entries within MARGIN of a box. Do not keep the result."""
        left, top, right, bottom = box
        if right - left <= SMALL and bottom - top <= SMALL and not self.unindexed:
            return self.cells.get(left + SNAP - SNAP + (top + SNAP - SNAP) * ROW, ())
        span = _span(left, top, max(left, right - SMALL), max(top, bottom - SMALL))
        if (keys := _keys(span, len(self._places) // _ENTRIES_A_CELL)) is None:
            if self._all is None:
                self._all = sorted([entry for entry, _ in self._places.values()], key=_rank_of)
            return self._all
        found = {entry[5]: entry for key in keys for entry in self.cells.get(key, ())}
        return sorted([*found.values(), *self.unindexed], key=_rank_of)
