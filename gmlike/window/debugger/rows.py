"""What the inspector's content is made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gmlike.window.debugger import theme
from gmlike.window.debugger.cause_log import Cause
from gmlike.window.debugger.hotspots import Target
from gmlike.window.debugger.query_log import Query


class Cell(NamedTuple):
    """Text in a colour."""

    text: str
    colour: int = theme.TEXT


class Badge(NamedTuple):
    """A disc or a ring before a row, with or without a character in it."""

    text: str
    colour: int
    filled: bool = True


class Row(NamedTuple):
    """A label, with cells on the right. `columns` is each cell's minimum width, in characters."""

    label: Cell
    cells: tuple[Cell, ...] = ()
    badge: Badge | None = None
    columns: int = 0
    # A line of code to quote underneath.
    code: str = ""
    # What the overlay highlights while the pointer is over the row.
    queries: Sequence[Query] = ()
    cause: Cause | None = None
    indent: int = 0
    # What a click on the row means, and what a click on its cells means instead.
    target: Target | None = None
    cell_target: Target | None = None


class Section(NamedTuple):
    """Rows under a heading. The summary is shown in the heading, beside the title."""

    title: str
    summary: Cell
    rows: list[Row]
