"""What lies over the stage: the list of keys, an error, and a notice."""

from __future__ import annotations

from gmlike.engine.host.display import Area
from gmlike.window.debugger import theme
from gmlike.window.debugger.bindings import Bindings
from gmlike.window.debugger.control import Fault
from gmlike.window.debugger.pen import Pen, ring
from gmlike.window.debugger.theme import shortened, width_of, wrapped
from gmlike.window.quads import upright

_MOUSE = {
    "Click": "Inspect an instance as A, or fold a heading",
    "Right click": "Pin B, or go back to the nearest",
    "Drag": "Move an instance while paused, or pan",
    "Wheel": "Zoom, or scroll the inspector",
    "Esc": "Quit",
}
_LEGEND = (
    ("query that hit", theme.HIT, False),
    ("missed", theme.MISS, True),
    ("mask", theme.MASK, False),
    ("ghost", theme.WHITE, True),
)
_MOST_REPORT_LINES = 14


def _card(pen: Pen, area: Area, edge: int) -> None:
    pen.pill(area, theme.PANEL, 6)
    pen.pill(area, edge, 6, outline=True)


def draw_keys(pen: Pen, stage: Area, bindings: Bindings) -> None:
    """The list of keys, over the stage if it fits there. In a small window it is set tighter, and loses the legend."""
    kind, area = pen.type, pen.area
    rows = {name: action.value[1] for action, name in bindings.names.items() if name} | _MOUSE
    column = max(width_of(kind.bold, name) for name in rows) + kind.size
    width = min(column + max(width_of(kind.plain, text) for text in rows.values()) + 3 * kind.size, area.width)
    pitch = max(min(kind.line + kind.gap // 2, (area.height - 2 * kind.size) // len(rows)), kind.size)
    has_legend = area.height >= pitch * (len(rows) + 2) + 2 * kind.size
    height = pitch * (len(rows) + 2 * has_legend) + 2 * kind.size
    area = stage if width <= stage.width and height <= stage.height else area
    card = Area(area.x + (area.width - width) // 2, area.y + max(area.height - height, 0) // 2, width, height)
    _card(pen, card, theme.RULE)
    x, y = card.x + kind.size * 3 // 2, card.y + kind.size
    for name, text in rows.items():
        pen.text(x, y, name, theme.YES, kind.bold)
        pen.text(x + column, y, shortened(kind.plain, text, width - column - 2 * kind.size), theme.TEXT)
        y += pitch
    y += pitch
    for name, colour, dashed in _LEGEND if has_legend else ():
        pen.lines(ring(upright(x, y + 2, x + kind.line - 4, y + kind.line - 3)), colour, dashed=dashed)
        x += kind.line + pen.text(x + kind.line + 2, y, name, theme.DIM) + kind.size


def draw_fault(pen: Pen, fault: Fault) -> None:
    """An error's report, across the top."""
    kind, area = pen.type, pen.area
    room = area.width - 2 * kind.gap - 2 * kind.size
    title = wrapped(kind.bold, fault.title, room)
    report = [line.expandtabs(1)[:400] for line in fault.report.splitlines()[:_MOST_REPORT_LINES]]
    # Quoted code is cut, not broken, so that the caret stays under its place.
    lines = [
        (part, theme.FIRST if line.startswith("    ") else theme.DIM if line.startswith(" ") else theme.TEXT)
        for line in report
        for part in ([shortened(kind.mono, line, room)] if line.startswith("    ") else wrapped(kind.mono, line, room))
    ][:_MOST_REPORT_LINES]
    height = (len(title) + len(lines)) * kind.line + 3 * kind.gap
    card = Area(area.x + kind.gap, area.y + kind.gap, area.width - 2 * kind.gap, height)
    _card(pen, card, theme.NO)
    x, y = card.x + kind.size, card.y + kind.gap
    for number, text in enumerate(title):
        pen.text(x, y + number * kind.line, text, theme.NO, kind.bold)
    for number, (text, colour) in enumerate(lines, len(title)):
        pen.text(x, y + kind.gap + number * kind.line, text, colour, kind.mono)


def draw_notice(pen: Pen, notice: str) -> None:
    """A sentence or two, at the bottom."""
    kind, area = pen.type, pen.area
    lines = wrapped(kind.plain, notice, area.width - 2 * kind.gap - 2 * kind.size)
    width = max(width_of(kind.plain, line) for line in lines) + 2 * kind.size
    height = len(lines) * kind.line + 2 * kind.gap
    card = Area(area.x + (area.width - width) // 2, area.y + area.height - height - kind.gap, width, height)
    _card(pen, card, theme.YES)
    for number, line in enumerate(lines):
        pen.text(card.x + kind.size, card.y + kind.gap + number * kind.line, line, theme.TEXT)
