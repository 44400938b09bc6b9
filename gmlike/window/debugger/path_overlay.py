"""Draws how A came to be where it is: its trail over the last steps, and its path within this one."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from gmlike.engine.collisions.boxes import box_at, outline_of
from gmlike.engine.drawing.commands import Point
from gmlike.engine.instance import Instance
from gmlike.window.debugger import theme
from gmlike.window.debugger.cause_log import Cause
from gmlike.window.debugger.outlines import covered
from gmlike.window.debugger.overlay import Overlay
from gmlike.window.debugger.pen import sides_of

_MAX_NUMBERED = 8


def draw_trail(overlay: Overlay, trail: Sequence[Point]) -> None:
    """A line through the positions, with a dot for each step."""
    overlay.pen.lines(overlay.project(pairwise(trail)), theme.MASK, shadow=True)
    for position in trail:
        overlay.pen.dot(overlay.at(*position), overlay.pen.style.stroke, theme.MASK)


def draw_path(overlay: Overlay, causes: Sequence[Cause], *, is_numbered: bool) -> None:
    """A line through each position that was written, with each cause's number where it left the instance."""
    pen, paths = overlay.pen, [cause.path for cause in causes if cause.path]
    for path in paths:
        pen.lines(overlay.project(pairwise(path)), theme.FIRST, 2, shadow=True)
    for path in paths[:1]:
        pen.dot(overlay.at(*path[0]), 3 * pen.style.stroke, theme.FIRST, outline=True)
    for number, path in enumerate(paths, 1):
        pen.dot(end := overlay.at(*path[-1]), 2 * pen.style.stroke, theme.FIRST)
        if is_numbered and (number < _MAX_NUMBERED or number == len(paths)):
            pen.callout(end, str(number), theme.FIRST, (0, -1))


def draw_cause(overlay: Overlay, a: Instance, cause: Cause) -> None:
    """Single out a cause: the other instance of a collision, or A's box before and after a move."""
    pen = overlay.pen
    if cause.other:
        pen.lines(sides_of(overlay.corners(cause.other.area)), theme.HIT, 2, shadow=True)
    if cause.path and outline_of(a):
        for position, is_before in (cause.path[0], True), (cause.path[-1], False):
            with suppress(ArithmeticError, ValueError):
                box = covered(box_at(a, *position), overlay.legacy)
                pen.lines(sides_of(overlay.corners(box)), theme.WHITE, 2, dashed=is_before, shadow=True)
    if cause.path:
        pen.arrow(overlay.at(*cause.path[0]), overlay.at(*cause.path[-1]), theme.WHITE)
