"""Draws the four-condition overlap test and the push-out on the boxes of A and B."""

from __future__ import annotations

import math

from gmlike.engine.drawing.commands import Point
from gmlike.engine.instance import Instance
from gmlike.engine.push_out import four_conditions
from gmlike.window.debugger import theme
from gmlike.window.debugger.formatting import brief
from gmlike.window.debugger.overlay import MIN_NUMBERED_SIZE, Overlay, push_out_test
from gmlike.window.debugger.pen import sides_of

# For each condition, its side of A: two corner indices, clockwise from the top left, and the outward direction.
_SIDES = (((3, 0), (-1, 0)), ((1, 2), (1, 0)), ((0, 1), (0, -1)), ((2, 3), (0, 1)))


def draw_box(overlay: Overlay, instance: Instance, colour: int) -> None:
    """Highlight A or B: its box, mask and origin."""
    overlay.pen.lines(sides_of(overlay.corners(overlay.area_of(instance))), colour, 2, shadow=True)
    overlay.mask(instance)
    overlay.origin(instance, colour, 5)


def draw_name(overlay: Overlay, instance: Instance, name: str, colour: int) -> None:
    """Label A at its top-left corner, or B at its bottom-right."""
    corner, away = (0, (-0.6, -0.7)) if name == "A" else (2, (0.6, 0.7))
    overlay.pen.label(overlay.corners(overlay.area_of(instance))[corner], name, colour, away)


def draw_conditions(overlay: Overlay, a: Instance, b: Instance) -> None:
    """Number each condition beside its side of A: in a disc if it holds, or else in a ring, with the gap drawn."""
    pen, corners = overlay.pen, overlay.corners(overlay.area_of(a))
    is_large = overlay.size_of(a) >= MIN_NUMBERED_SIZE
    gaps = (
        a.bbox_left - b.bbox_right,
        b.bbox_left - a.bbox_right,
        a.bbox_top - b.bbox_bottom,
        b.bbox_top - a.bbox_bottom,
    )
    badges = []
    for number, (holds, gap, side) in enumerate(zip(four_conditions(a, b), gaps, _SIDES, strict=True), 1):
        (first, second), (dx, dy) = side
        x, y = _between(corners[first], corners[second])
        if not holds:
            end = x + dx * (gap - overlay.legacy) * overlay.scale, y + dy * (gap - overlay.legacy) * overlay.scale
            tick = pen.style.gap * dy, pen.style.gap * dx
            pen.lines([((x, y), end)], theme.NO, dashed=True, shadow=True)
            pen.lines([((end[0] - tick[0], end[1] - tick[1]), (end[0] + tick[0], end[1] + tick[1]))], theme.NO, 2)
        reach = pen.style.line * (0.75 if is_large else 0.45)
        badges.append(((x + dx * reach, y + dy * reach), number, holds))
    for centre, number, holds in badges:
        colour = theme.YES if holds else theme.NO
        if pen.area.contains(*centre) and is_large:
            pen.badge(centre, str(number), colour, filled=holds)
        elif pen.area.contains(*centre):
            pen.disc(centre, pen.style.size // 4 + 1, theme.PANEL)
            pen.disc(centre, pen.style.size // 4, colour, outline=not holds)


def draw_push_out(overlay: Overlay, a: Instance, b: Instance) -> None:
    """Draw the distances between the two positions, the overlaps, and the push on the axis that would be chosen."""
    pen, test = overlay.pen, push_out_test(a, b)
    first, second = overlay.area_of(a), overlay.area_of(b)
    is_large = overlay.size_of(a) >= MIN_NUMBERED_SIZE
    start, bend, end = overlay.at(a.x, a.y), overlay.at(b.x, a.y), overlay.at(b.x, b.y)
    pen.lines([(start, bend), (bend, end)], theme.SECOND, alpha=0.8, dashed=True)
    left, top, right, bottom = (*map(max, first[:2], second[:2]), *map(min, first[2:], second[2:]))
    if left < right and top < bottom:
        overlay.tint((left, top, right, bottom), theme.WHITE, 0.35)
    if test.collides():
        push = test.response()
        x, y = overlay.at((left + right) / 2, (top + bottom) / 2)
        along_x = push.axis == "x"
        if push.amount and is_large:
            length = math.copysign(max(abs(push.amount) * overlay.scale, 1.5 * pen.style.line), push.amount)
            pen.arrow((x, y), (x + length, y) if along_x else (x, y + length), theme.HIT)
        if is_large:
            colours = (theme.HIT, theme.TEXT) if along_x else (theme.TEXT, theme.HIT)
            # Put each label on the side away from the arrow.
            row, down = (top, -1) if push.amount > 0 else (bottom, 1)
            column, across = (left, -1) if along_x and push.amount > 0 else (right, 1)
            texts = f"overlap x {brief(test.depth_x)}", f"overlap y {brief(test.depth_y)}"
            pen.label(overlay.at((left + right) / 2, row), texts[0], colours[0], (0, down))
            pen.label(overlay.at(column, (top + bottom) / 2), texts[1], colours[1], (across, 0))
    if is_large:
        for name, distance, ends in (("dx", test.dx, (start, bend)), ("dy", test.dy, (bend, end))):
            if math.dist(*ends) > pen.style.line:
                pen.label(_between(*ends, 0.7), f"{name} {brief(distance)}", theme.SECOND)


def _between(start: Point, end: Point, fraction: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction
