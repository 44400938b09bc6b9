"""Panels drawn over the game: the list of keys, an error report, a notice and a prompt."""

from __future__ import annotations

from gmlike.engine.host.display import Area
from gmlike.painting.quads import corners_of
from gmlike.window.debugger import theme
from gmlike.window.debugger.bindings import Bindings
from gmlike.window.debugger.control import Failure
from gmlike.window.debugger.pen import Pen, sides_of
from gmlike.window.debugger.prompt import Prompt
from gmlike.window.debugger.theme import shortened, width_of, wrapped

_MOUSE = {
    "Click": "Choose A, graph a name, or change a value",
    "Right click": "Pin B, or go back to what A touches",
    "Drag": "Move an instance while paused, or pan",
    "Wheel": "Zoom, or scroll the inspector",
}
_LEGEND = (
    ("query that hit", theme.HIT, False),
    ("missed", theme.MISS, True),
    ("mask, trail", theme.MASK, False),
    ("ghost", theme.WHITE, True),
)
_MAX_REPORT_LINES = 14


def draw_background(pen: Pen, area: Area, edge: int) -> None:
    """A dark panel with a coloured edge."""
    pen.rounded_rect(area, theme.PANEL, 6)
    pen.rounded_rect(area, edge, 6, outline=True)


def draw_keys(pen: Pen, viewport: Area, bindings: Bindings, *, escape_quits: bool) -> None:
    """The list of keys, over the viewport if it fits there. A small window gets tighter rows and no legend."""
    style, area = pen.style, pen.area
    rows = {name: action.value[1] for action, name in bindings.names.items() if name} | _MOUSE
    rows["Esc"] = "Quit" if escape_quits else "Goes to the game. Close the window to quit"
    column = max(width_of(style.bold, name) for name in rows) + style.size
    width = min(column + max(width_of(style.plain, text) for text in rows.values()) + 3 * style.size, area.width)
    pitch = max(min(style.line + style.gap // 2, (area.height - 2 * style.size) // len(rows)), style.size)
    has_legend = area.height >= pitch * (len(rows) + 2) + 2 * style.size
    height = pitch * (len(rows) + 2 * has_legend) + 2 * style.size
    area = viewport if width <= viewport.width and height <= viewport.height else area
    popup = Area(area.x + (area.width - width) // 2, area.y + max(area.height - height, 0) // 2, width, height)
    draw_background(pen, popup, theme.BORDER)
    x, y = popup.x + style.size * 3 // 2, popup.y + style.size
    for name, text in rows.items():
        pen.text(x, y, name, theme.YES, style.bold)
        pen.text(x + column, y, shortened(style.plain, text, width - column - 2 * style.size), theme.TEXT)
        y += pitch
    y += pitch
    for name, colour, dashed in _LEGEND if has_legend else ():
        pen.lines(sides_of(corners_of(x, y + 2, x + style.line - 4, y + style.line - 3)), colour, dashed=dashed)
        x += style.line + pen.text(x + style.line + 2, y, name, theme.DIM) + style.size


def draw_failure(pen: Pen, failure: Failure) -> None:
    """An error's report, across the top."""
    style, area = pen.style, pen.area
    width = area.width - 2 * style.gap - 2 * style.size
    title = wrapped(style.bold, failure.title, width)
    report = [line.expandtabs(1)[:400] for line in failure.report.splitlines()[:_MAX_REPORT_LINES]]
    # Quoted code is truncated, not wrapped, so that the caret stays under the right character.
    lines = [
        (part, theme.FIRST if line.startswith("    ") else theme.DIM if line.startswith(" ") else theme.TEXT)
        for line in report
        for part in (
            [shortened(style.mono, line, width)] if line.startswith("    ") else wrapped(style.mono, line, width)
        )
    ][:_MAX_REPORT_LINES]
    height = (len(title) + len(lines)) * style.line + 3 * style.gap
    popup = Area(area.x + style.gap, area.y + style.gap, area.width - 2 * style.gap, height)
    draw_background(pen, popup, theme.NO)
    x, y = popup.x + style.size, popup.y + style.gap
    for number, text in enumerate(title):
        pen.text(x, y + number * style.line, text, theme.NO, style.bold)
    for number, (text, colour) in enumerate(lines, len(title)):
        pen.text(x, y + style.gap + number * style.line, text, colour, style.mono)


def draw_notice(pen: Pen, notice: str) -> None:
    """A sentence or two, at the bottom."""
    style, area = pen.style, pen.area
    lines = wrapped(style.plain, notice, area.width - 2 * style.gap - 2 * style.size)
    width = max(width_of(style.plain, line) for line in lines) + 2 * style.size
    height = len(lines) * style.line + 2 * style.gap
    popup = Area(area.x + (area.width - width) // 2, area.y + area.height - height - style.gap, width, height)
    draw_background(pen, popup, theme.YES)
    for number, line in enumerate(lines):
        pen.text(popup.x + style.size, popup.y + style.gap + number * style.line, line, theme.TEXT)


def draw_prompt(pen: Pen, prompt: Prompt) -> None:
    """The line that is being typed, at the bottom, with the reason if it was refused."""
    style, area = pen.style, pen.area
    width = min(area.width - 2 * style.gap, 50 * style.size)
    inner = width - 2 * style.size
    remarks = wrapped(style.plain, prompt.error or "Enter accepts, and Esc cancels.", inner)[:4]
    height = (2 + len(remarks)) * style.line + 4 * style.gap
    popup = Area(area.x + (area.width - width) // 2, area.y + area.height - height - style.gap, width, height)
    draw_background(pen, popup, theme.NO if prompt.error else theme.YES)
    x, y = popup.x + style.size, popup.y + style.gap
    pen.text(x, y, shortened(style.bold, prompt.title, inner), theme.TEXT, style.bold)
    y += style.line + style.gap
    # A long line scrolls, to keep the cursor in view.
    fitting = max(int(inner // style.mono.advance("0")), 1)
    first = max(prompt.cursor - fitting + 1, 0)
    shown = prompt.text[first : first + fitting]
    pen.fill(Area(x - 2, y - 1, inner + 4, style.line + 2), theme.RAISED)
    if prompt.is_selected:
        pen.fill(Area(x, y, width_of(style.mono, shown), style.line), theme.YES)
    pen.text(x, y, shown, theme.PANEL if prompt.is_selected else theme.TEXT, style.mono)
    pen.fill(Area(x + width_of(style.mono, shown[: prompt.cursor - first]), y, style.stroke, style.line), theme.WHITE)
    for number, remark in enumerate(remarks, 1):
        pen.text(x, y + style.gap + number * style.line, remark, theme.NO if prompt.error else theme.DIM)
