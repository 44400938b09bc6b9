"""Both articles' tests, drawn on the two boxes."""

from __future__ import annotations

import math

from gmlike.engine.drawing.commands import Point
from gmlike.engine.instance import Instance
from gmlike.engine.push_out import four_conditions
from gmlike.window.debugger import theme
from gmlike.window.debugger.marks import ROOM_FOR_NUMBERS, Marks, push_out_test
from gmlike.window.debugger.pen import ring
from gmlike.window.debugger.wording import brief

# For each condition, the side of A that it is about: two corners, counted clockwise from the top left, and outward.
_SIDES = (((3, 0), (-1, 0)), ((1, 2), (1, 0)), ((0, 1), (0, -1)), ((2, 3), (0, 1)))


def draw_box(marks: Marks, instance: Instance, colour: int) -> None:
    """A or B."""
    marks.pen.lines(ring(marks.corners(marks.area_of(instance))), colour, 2, shadow=True)
    marks.mask(instance)
    marks.origin(instance, colour, 5)


def draw_name(marks: Marks, instance: Instance, name: str, colour: int) -> None:
    """A's letter off its top left corner, or B's off its bottom right."""
    corner, away = (0, (-0.6, -0.7)) if name == "A" else (2, (0.6, 0.7))
    marks.pen.label(marks.corners(marks.area_of(instance))[corner], name, colour, away)


def draw_conditions(marks: Marks, a: Instance, b: Instance) -> None:
    """Each condition's number beside its side of A: in a disc while it holds, and in a ring with the gap when not."""
    pen, corners = marks.pen, marks.corners(marks.area_of(a))
    is_large = marks.size_of(a) >= ROOM_FOR_NUMBERS
    gaps = (
        a.bbox_left - b.bbox_right,
        b.bbox_left - a.bbox_right,
        a.bbox_top - b.bbox_bottom,
        b.bbox_top - a.bbox_bottom,
    )
    badges = []
    for number, (holds, gap, ((first, second), (dx, dy))) in enumerate(
        zip(four_conditions(a, b), gaps, _SIDES, strict=True), 1
    ):
        x, y = _between(corners[first], corners[second])
        if not holds:
            end = x + dx * (gap - marks.legacy) * marks.scale, y + dy * (gap - marks.legacy) * marks.scale
            tick = pen.type.gap * dy, pen.type.gap * dx
            pen.lines([((x, y), end)], theme.NO, dashed=True, shadow=True)
            pen.lines([((end[0] - tick[0], end[1] - tick[1]), (end[0] + tick[0], end[1] + tick[1]))], theme.NO, 2)
        reach = pen.type.line * (0.75 if is_large else 0.45)
        badges.append(((x + dx * reach, y + dy * reach), number, holds))
    for centre, number, holds in badges:
        colour = theme.YES if holds else theme.NO
        if pen.area.contains(*centre) and is_large:
            pen.badge(centre, str(number), colour, filled=holds)
        elif pen.area.contains(*centre):
            pen.disc(centre, pen.type.size // 4 + 1, theme.PANEL)
            pen.disc(centre, pen.type.size // 4, colour, outline=not holds)


def draw_push_out(marks: Marks, a: Instance, b: Instance) -> None:
    """The distances between the two positions; the overlaps; and the push, on the axis that would be chosen."""
    pen, test = marks.pen, push_out_test(a, b)
    first, second = marks.area_of(a), marks.area_of(b)
    has_room = marks.size_of(a) >= ROOM_FOR_NUMBERS
    start, bend, end = marks.at(a.x, a.y), marks.at(b.x, a.y), marks.at(b.x, b.y)
    pen.lines([(start, bend), (bend, end)], theme.SECOND, alpha=0.8, dashed=True)
    left, top, right, bottom = shared = (*map(max, first[:2], second[:2]), *map(min, first[2:], second[2:]))
    if left < right and top < bottom:
        marks.tint((shared[0], shared[1], shared[2], shared[3]), theme.WHITE, 0.35)
    if test.collides():
        push = test.response()
        x, y = marks.at((left + right) / 2, (top + bottom) / 2)
        along_x = push.axis == "x"
        if push.amount and has_room:
            length = math.copysign(max(abs(push.amount) * marks.scale, 1.5 * pen.type.line), push.amount)
            pen.arrow((x, y), (x + length, y) if along_x else (x, y + length), theme.HIT)
        if has_room:
            colours = (theme.HIT, theme.TEXT) if along_x else (theme.TEXT, theme.HIT)
            # Each goes on the side that the arrow leaves free.
            row, down = (top, -1) if push.amount > 0 else (bottom, 1)
            column, across = (left, -1) if along_x and push.amount > 0 else (right, 1)
            texts = f"overlap x {brief(test.depth_x)}", f"overlap y {brief(test.depth_y)}"
            pen.label(marks.at((left + right) / 2, row), texts[0], colours[0], (0, down))
            pen.label(marks.at(column, (top + bottom) / 2), texts[1], colours[1], (across, 0))
    if has_room:
        for name, distance, ends in (("dx", test.dx, (start, bend)), ("dy", test.dy, (bend, end))):
            if math.dist(*ends) > pen.type.line:
                pen.label(_between(*ends, 0.7), f"{name} {brief(distance)}", theme.SECOND)


def _between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
