"""Laying the inspector's rows out in a column."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from gmlike.engine.drawing.commands import Point
from gmlike.engine.host.display import Area
from gmlike.window.debugger import theme
from gmlike.window.debugger.hotspots import Heading, Hotspots
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.query_log import Query
from gmlike.window.debugger.sections import Row, Section
from gmlike.window.debugger.theme import shortened, width_of


class InspectorColumn:
    """Writes from the top of a pen's area down, starting `scroll` pixels above it."""

    def __init__(self, pen: Pen, hotspots: Hotspots, scroll: float, pointer: Point) -> None:
        self._pen = pen
        self._hotspots = hotspots
        self._pointer = pointer
        self._scroll = round(scroll)
        self._left = pen.area.x + pen.type.size
        self._right = pen.area.x + pen.area.width - pen.type.size
        self._y = pen.area.y - self._scroll
        # The queries of the row that is under the pointer.
        self.picked: Sequence[Query] = ()
        pen.fill(pen.area, theme.PANEL)

    def rows(self, rows: Sequence[Row]) -> None:
        """Add rows, with a margin above and below."""
        self._y += self._pen.type.gap // 2
        for row in rows:
            self._row(row)
        self._y += self._pen.type.gap // 2

    def section(self, section: Section, folded: Collection[str]) -> None:
        """Add a heading, and its rows unless it is folded."""
        pen, kind = self._pen, self._pen.type
        area = Area(pen.area.x, self._y, pen.area.width, kind.line + kind.gap)
        if self._y + area.height > pen.area.y and self._y < pen.area.y + pen.area.height:
            self._hotspots.append((area, Heading(section.title)))
        pen.fill(area, theme.RAISED)
        top, x, y, arm = self._y + kind.gap // 2, self._left + kind.gap / 2, self._y + area.height / 2, kind.size / 3
        corners = [(-arm / 2, -arm), (arm * 0.7, 0), (-arm / 2, arm)]
        is_folded = section.title in folded
        pen.polygon([(x + u, y + v) if is_folded else (x + v, y + u) for u, v in corners], theme.DIM)
        start = self._left + kind.size + kind.gap // 2
        start += pen.text(start, top, section.title, theme.TEXT, kind.bold) + kind.gap
        pen.text(
            self._right,
            top,
            shortened(kind.plain, section.upshot.text, self._right - start),
            section.upshot.colour,
            align=1,
        )
        self._y += area.height + 1
        if section.rows and not is_folded:
            self.rows(section.rows)

    def finish(self) -> float:
        """Add the edge and the scroll bar, and say how far the column can be scrolled."""
        pen, (x, y, width, height) = self._pen, self._pen.area
        length = self._y + self._scroll - y
        pen.fill(Area(x, y, 1, height), theme.RULE)
        if length > height:
            thickness = 3 * pen.type.stroke
            pen.fill(
                Area(x + width - thickness, y + height * self._scroll // length, thickness, height * height // length),
                theme.DIM,
                0.6,
            )
        return max(length - height, 0)

    def _row(self, row: Row) -> None:
        pen, kind, top = self._pen, self._pen.type, self._y
        left = self._left + (kind.line + kind.gap // 2 if row.badge else 0)
        column = row.columns * width_of(kind.mono, "0")
        widths = [max(width_of(kind.mono, cell.text) + kind.gap, column) for cell in row.cells]
        label = width_of(kind.plain, row.label.text)
        # Cells that have no room beside the label go under it; a line's place gives way instead.
        is_split = bool(row.cells) and not row.code and label + sum(widths) > self._right - left
        self._y += kind.line * (1 + is_split + bool(row.code))
        if self._y < pen.area.y or top > pen.area.y + pen.area.height:
            return
        area = Area(pen.area.x, top, pen.area.width, self._y - top)
        if row.queries and area.contains(*self._pointer) and pen.area.contains(*self._pointer):
            self.picked = row.queries
            pen.fill(area, theme.RAISED)
        centre = self._left + kind.line // 2 - 1, top + kind.line // 2
        if row.badge and row.badge.text:
            pen.badge(centre, row.badge.text, row.badge.colour, filled=row.badge.filled)
        elif row.badge:
            pen.disc(centre, kind.size // 3, row.badge.colour, outline=not row.badge.filled)
        room = self._right - left - (0 if is_split else sum(widths))
        text = (
            shortened(kind.plain, row.label.text[::-1], room)[::-1]
            if row.code
            else shortened(kind.plain, row.label.text, room)
        )
        pen.text(left, top, text, row.label.colour)
        right = self._right
        for cell, width in reversed(list(zip(row.cells, widths, strict=True))):
            pen.text(
                right,
                top + kind.line * is_split,
                shortened(kind.mono, cell.text, right - self._left),
                cell.colour,
                kind.mono,
                1,
            )
            right -= width
        if row.code:
            pen.text(
                left,
                top + kind.line,
                shortened(kind.mono, row.code.expandtabs(1), self._right - left),
                theme.DIM,
                kind.mono,
            )
