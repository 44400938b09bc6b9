"""A small graph of one variable over the last steps, in a corner of the viewport."""

from __future__ import annotations

from itertools import pairwise

from gmlike.engine.host.display import Area
from gmlike.window.debugger import theme
from gmlike.window.debugger.formatting import brief
from gmlike.window.debugger.history import GRAPH_STEPS, History
from gmlike.window.debugger.hotspots import Graphed, Hotspots
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.popups import draw_background
from gmlike.window.debugger.theme import shortened, width_of

# In multiples of the font size.
_SIZE = (22, 9)


def draw_graph(pen: Pen, hotspots: Hotspots, history: History, now: int, *, on_left: bool) -> None:
    """The present is at the right edge. A step with no number leaves a gap."""
    style, (x, y, width, _) = pen.style, pen.area
    size = min(_SIZE[0] * style.size, width - 2 * style.gap), _SIZE[1] * style.size
    if history.graphed is None or size[0] < 8 * style.size:
        return
    area = Area(x + style.gap if on_left else x + width - size[0] - style.gap, y + 2 * style.line, *size)
    draw_background(pen, area, theme.BORDER)
    hotspots.append((area, Graphed(history.graphed)))
    known = history.values.by_step
    values = {step: known[step][0] for step in range(now - GRAPH_STEPS, now + 1) if known.get(step)}
    left, right, top = area.x + style.gap, area.x + area.width - style.gap, area.y + style.gap // 2
    used = pen.text(right, top, _short(values[now]) if now in values else "no number", theme.TEXT, style.mono, 1)
    pen.text(left, top, shortened(style.plain, str(history.graphed), right - left - used - style.gap), theme.MASK)
    if not values:
        return
    low, high = min(values.values()), max(values.values())
    top, bottom = top + style.line + style.gap, area.y + area.height - style.gap - style.line // 2
    left += max(width_of(style.mono, _short(each)) for each in (low, high)) + style.gap

    def y_of(value: float) -> float:
        return bottom - (bottom - top) * ((value - low) / (high - low) if high > low else 0.5)

    for value in {low, high}:
        pen.text(left - style.gap, y_of(value) - style.line / 2, _short(value), theme.DIM, style.mono, 1)
    levels = {low, high, *[0.0] * (low < 0 < high)}
    pen.lines([((left, y_of(level)), (right, y_of(level))) for level in levels], theme.BORDER)
    points = {step: (right - (right - left) * (now - step) / GRAPH_STEPS, y_of(it)) for step, it in values.items()}
    pen.lines([(points[a], points[b]) for a, b in pairwise(points) if b == a + 1], theme.MASK, 2)
    if now in points:
        pen.dot(points[now], 3 * style.stroke, theme.MASK)


def _short(number: float) -> str:
    return brief(number) if abs(number) < 1e7 else f"{number:.3g}"
