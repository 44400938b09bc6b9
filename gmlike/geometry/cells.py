"""A loose grid of square cells, for finding the boxes near another."""

from __future__ import annotations

import bisect
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Generic, TypeAlias, TypeVar

from gmlike.geometry.boxes import Box

Item = TypeVar("Item", bound=Hashable)
# The cells that a box covers, as the centres of the first column, first row, last column and last row.
Span: TypeAlias = tuple[float, float, float, float]

CELL = 64.0
# Adding and then subtracting this rounds to the centre of a cell, in a third of the time that `//` takes.
SNAP = 1.5 * 2**52 * CELL
# A cell's key is `column + row * ROW`. The fraction scatters the keys' hashes. Far cells may share a key, harmlessly.
ROW = 40507.618
# A box is also indexed this far to its left and above, so a query up to this size needs only its top-left cell.
SLACK = 40.0
# A box is indexed this far past its right and bottom, which covers a legacy box's last pixel and a query's rounding.
MARGIN = 2.0
SMALL = SLACK - MARGIN
# A box that covers more cells, or lies further out, is kept in `unindexed` and returned by every query.
MAX_CELLS = 1024
MAX_COORDINATE = 2.0**30

# Reading one cell costs about as much as testing this many entries.
_ENTRIES_PER_CELL = 8

_rank_of = attrgetter("rank")


@dataclass(slots=True, eq=False)
class Entry(Generic[Item]):
    """An item's box, shared by all its cells. Slots keep it in one block, since large rooms miss the CPU's cache."""

    left: float
    top: float
    right: float
    bottom: float
    rank: int
    item: Item
    # Whether the item is just this box, so that a query need not read the item.
    is_plain: bool
    span: Span


@lru_cache(maxsize=1024)
def _keys(span: Span, most: int) -> Sequence[float] | None:
    """The keys of a span's cells; None if there are too many, or it is inverted, NaN or too far out."""
    left, top, right, bottom = span
    if not (-MAX_COORDINATE < left <= right < MAX_COORDINATE and -MAX_COORDINATE < top <= bottom < MAX_COORDINATE):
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
    """A spatial hash of items by their boxes. Every result is sorted by rank."""

    def __init__(self) -> None:
        self.cells: dict[float, list[Entry[Item]]] = {}
        self.unindexed: list[Entry[Item]] = []
        self._entries: dict[Item, Entry[Item]] = {}
        # Every entry in order, cached; None after one is added or removed.
        self._all: list[Entry[Item]] | None = None

    def put(self, item: Item, rank: int, box: Box, is_plain: bool = False) -> None:
        """Insert or move an item. `rank` is its unique sort key."""
        left, top, right, bottom = box
        span = (
            left - SLACK + SNAP - SNAP, top - SLACK + SNAP - SNAP,
            right + MARGIN + SNAP - SNAP, bottom + MARGIN + SNAP - SNAP,
        )  # fmt: skip
        if (entry := self._entries.get(item)) is not None:
            if entry.rank == rank:
                entry.left, entry.top, entry.right = left, top, right
                entry.bottom, entry.is_plain = bottom, is_plain
                if span != entry.span:
                    self._refile(entry, _keys(entry.span, MAX_CELLS), _keys(span, MAX_CELLS))
                    entry.span = span
                return
            self.remove(item)
        self._entries[item] = entry = Entry(left, top, right, bottom, rank, item, is_plain, span)
        self._all = None
        self._refile(entry, (), _keys(span, MAX_CELLS))

    def remove(self, item: Item) -> None:
        """Remove an item, if it is present."""
        if (entry := self._entries.pop(item, None)) is not None:
            self._all = None
            self._refile(entry, _keys(entry.span, MAX_CELLS), ())

    def _refile(self, entry: Entry[Item], old: Sequence[float] | None, new: Sequence[float] | None) -> None:
        """Move an entry from some cells to others. None stands for `unindexed`."""
        cells, rank = self.cells, entry.rank
        if old is None:
            self.unindexed.remove(entry)
        if new is None:
            bisect.insort(self.unindexed, entry, key=_rank_of)
        kept = {*old}.intersection(new) if old and new else ()
        for key in old or ():
            if key in kept:
                continue
            if len(cell := cells[key]) == 1:
                del cells[key]
            else:
                cell.remove(entry)
        for key in new or ():
            if key in kept:
                continue
            if (found := cells.get(key)) is None:
                cells[key] = [entry]
            elif found[-1].rank < rank:
                found.append(entry)
            else:
                bisect.insort(found, entry, key=_rank_of)

    def near(self, box: Box) -> Sequence[Entry[Item]]:
        """At least the entries within MARGIN of a box. Do not keep the result."""
        left, top, right, bottom = box
        column, row = left + SNAP - SNAP, top + SNAP - SNAP
        last_column = right - SMALL + SNAP - SNAP if right - left > SMALL else column
        last_row = bottom - SMALL + SNAP - SNAP if bottom - top > SMALL else row
        if last_column == column and last_row == row and not self.unindexed:
            return self.cells.get(column + row * ROW, ())
        span = column, row, last_column, last_row
        if (keys := _keys(span, len(self._entries) // _ENTRIES_PER_CELL)) is None:
            if self._all is None:
                self._all = sorted(self._entries.values(), key=_rank_of)
            return self._all
        found = {entry.item: entry for key in keys for entry in self.cells.get(key, ())}
        return sorted([*found.values(), *self.unindexed], key=_rank_of)
