"""A loose grid of square cells, for finding the boxes near another."""

from __future__ import annotations

import bisect
from collections.abc import Hashable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, Generic, TypeAlias, TypeVar

from gmlike.geometry.boxes import Box

Item = TypeVar("Item", bound=Hashable)
# [rank, left, top, right, bottom, item, tag]. It is a bare list so that all the item's cells can share it, a small move
# can update it in place, and the query loops can index it at full speed.
Entry: TypeAlias = list[Any]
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

_rank_of = itemgetter(0)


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
        self.cells: dict[float, list[Entry]] = {}
        self.unindexed: list[Entry] = []
        self._places: dict[Item, tuple[Entry, Span]] = {}
        # Every entry in order, cached; None after one is added or removed.
        self._all: list[Entry] | None = None

    def put(self, item: Item, rank: int, box: Box, tag: object = None) -> None:
        """Insert or move an item. `rank` is its unique sort key, and `tag` is anything that queries should see."""
        left, top, right, bottom = box
        span = (
            left - SLACK + SNAP - SNAP, top - SLACK + SNAP - SNAP,
            right + MARGIN + SNAP - SNAP, bottom + MARGIN + SNAP - SNAP,
        )  # fmt: skip
        if place := self._places.get(item):
            entry, old_span = place
            if entry[0] == rank:
                entry[1], entry[2], entry[3], entry[4], entry[6] = left, top, right, bottom, tag
                if span != old_span:
                    self._places[item] = entry, span
                    self._refile(entry, _keys(old_span, MAX_CELLS), _keys(span, MAX_CELLS))
                return
            self.remove(item)
        entry = [rank, left, top, right, bottom, item, tag]
        self._places[item], self._all = (entry, span), None
        self._refile(entry, (), _keys(span, MAX_CELLS))

    def remove(self, item: Item) -> None:
        """Remove an item, if it is present."""
        if place := self._places.pop(item, None):
            self._all = None
            self._refile(place[0], _keys(place[1], MAX_CELLS), ())

    def _refile(self, entry: Entry, old: Sequence[float] | None, new: Sequence[float] | None) -> None:
        """Move an entry from some cells to others. None stands for `unindexed`."""
        cells, rank = self.cells, entry[0]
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
            elif found[-1][0] < rank:
                found.append(entry)
            else:
                bisect.insort(found, entry, key=_rank_of)

    def near(self, box: Box) -> Sequence[Entry]:
        """At least the entries within MARGIN of a box. Do not keep the result."""
        left, top, right, bottom = box
        column, row = left + SNAP - SNAP, top + SNAP - SNAP
        last_column = right - SMALL + SNAP - SNAP if right - left > SMALL else column
        last_row = bottom - SMALL + SNAP - SNAP if bottom - top > SMALL else row
        if last_column == column and last_row == row and not self.unindexed:
            return self.cells.get(column + row * ROW, ())
        span = column, row, last_column, last_row
        if (keys := _keys(span, len(self._places) // _ENTRIES_PER_CELL)) is None:
            if self._all is None:
                self._all = sorted([entry for entry, _ in self._places.values()], key=_rank_of)
            return self._all
        found = {entry[5]: entry for key in keys for entry in self.cells.get(key, ())}
        return sorted([*found.values(), *self.unindexed], key=_rank_of)
