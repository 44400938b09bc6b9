"""Lays out and draws one column of the inspector."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from gmlike.engine.drawing.commands import Point
from gmlike.engine.host.display import Area
from gmlike.window.debugger import theme
from gmlike.window.debugger.hotspots import Heading, Hotspots, Target
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.rows import Row, Section
from gmlike.window.debugger.theme import shortened, width_of


class InspectorColumn:
    """Draws rows from the top of a pen's area downward, scrolled up by `scroll` pixels."""

    def __init__(self, pen: Pen, hotspots: Hotspots, scroll: float, pointer: Point) -> None:
        self._pen = pen
        self._hotspots = hotspots
        self._pointer = pointer
        self._scroll = round(scroll)
        self._left = pen.area.x + pen.style.size
        self._right = pen.area.x + pen.area.width - pen.style.size
        self._y = pen.area.y - self._scroll
        # The row that is under the pointer.
        self.hovered: Row | None = None
        pen.fill(pen.area, theme.PANEL)

    def rows(self, rows: Sequence[Row]) -> None:
        """Add rows, with a margin above and below."""
        self._y += self._pen.style.gap // 2
        for row in rows:
            self._row(row)
        self._y += self._pen.style.gap // 2

    def section(self, section: Section, folded: Collection[str]) -> None:
        """Add a heading, and its rows unless it is folded."""
        pen, style = self._pen, self._pen.style
        area = Area(pen.area.x, self._y, pen.area.width, style.line + style.gap)
        self._add_hotspot(area, Heading(section.title))
        pen.fill(area, theme.RAISED)
        top, x, y, arm = self._y + style.gap // 2, self._left + style.gap / 2, self._y + area.height / 2, style.size / 3
        corners = [(-arm / 2, -arm), (arm * 0.7, 0), (-arm / 2, arm)]
        is_folded = section.title in folded
        pen.polygon([(x + u, y + v) if is_folded else (x + v, y + u) for u, v in corners], theme.DIM)
        start = self._left + style.size + style.gap // 2
        start += pen.text(start, top, section.title, theme.TEXT, style.bold) + style.gap
        summary = shortened(style.plain, section.summary.text, self._right - start)
        pen.text(self._right, top, summary, section.summary.colour, align=1)
        self._y += area.height + 1
        if section.rows and not is_folded:
            self.rows(section.rows)

    def finish(self) -> float:
        """Draw the border and the scroll bar, and return the maximum scroll offset."""
        pen, (x, y, width, height) = self._pen, self._pen.area
        length = self._y + self._scroll - y
        pen.fill(Area(x, y, 1, height), theme.BORDER)
        if length > height:
            thickness = 3 * pen.style.stroke
            thumb = Area(x + width - thickness, y + height * self._scroll // length, thickness, height**2 // length)
            pen.fill(thumb, theme.DIM, 0.6)
        return max(length - height, 0)

    def _add_hotspot(self, area: Area, target: Target | None) -> None:
        column = self._pen.area
        top, bottom = max(area.y, column.y), min(area.y + area.height, column.y + column.height)
        if target is not None and top < bottom:
            self._hotspots.append((Area(area.x, top, area.width, bottom - top), target))

    def _row(self, row: Row) -> None:
        pen, style, top = self._pen, self._pen.style, self._y
        left = self._left + (style.line + style.gap // 2 if row.badge else 0) + row.indent * style.size
        column = row.columns * width_of(style.mono, "0")
        widths = [max(width_of(style.mono, cell.text) + style.gap, column) for cell in row.cells]
        label = width_of(style.plain, row.label.text)
        # Cells that do not fit beside the label go on a second line. In a row that quotes code, the label is a file and
        # line, and is truncated from the left instead.
        needed = min(label, (self._right - left) / 3) if row.code else label
        is_split = bool(row.cells and row.label.text) and needed + sum(widths) > self._right - left
        self._y += style.line * (1 + is_split + bool(row.code))
        if self._y < pen.area.y or top > pen.area.y + pen.area.height:
            return
        area = Area(pen.area.x, top, pen.area.width, self._y - top)
        responds = row.queries or row.cause or row.target is not None or row.cell_target
        if responds and area.contains(*self._pointer) and pen.area.contains(*self._pointer):
            self.hovered = row
            pen.fill(area, theme.RAISED)
        self._add_hotspot(area, row.target)
        # A short value is hard to hit, so all of the row to the right of the middle counts.
        start = left if is_split else max(min(self._right - sum(widths), (left + self._right) / 2), left + label)
        cells_top = top + style.line * is_split
        self._add_hotspot(Area(start, cells_top, area.x + area.width - start, style.line), row.cell_target)
        centre = self._left + style.line // 2 - 1, top + style.line // 2
        if row.badge and row.badge.text:
            pen.badge(centre, row.badge.text, row.badge.colour, filled=row.badge.filled)
        elif row.badge:
            pen.disc(centre, style.size // 3, row.badge.colour, outline=not row.badge.filled)
        space = self._right - left - (0 if is_split else sum(widths))
        order = -1 if row.code and row.cells else 1
        pen.text(left, top, shortened(style.plain, row.label.text[::order], space)[::order], row.label.colour)
        right = self._right
        for cell, width in reversed(list(zip(row.cells, widths, strict=True))):
            text = shortened(style.mono, cell.text, right - self._left)
            pen.text(right, top + style.line * is_split, text, cell.colour, style.mono, 1)
            right -= width
        if row.code:
            code = shortened(style.mono, row.code.expandtabs(1), self._right - left)
            pen.text(left, top + style.line * (1 + is_split), code, theme.DIM, style.mono)
