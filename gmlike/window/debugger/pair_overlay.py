"""Draws A and B, and the four-condition overlap test and the push-out on their boxes."""

from __future__ import annotations

import math
from typing import NamedTuple

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.drawing.commands import Point
from gmlike.engine.instance import Instance
from gmlike.engine.push_out import CentreDistanceTest
from gmlike.engine.world import World
from gmlike.geometry.boxes import Box, intersection
from gmlike.geometry.overlaps import Conditions, conditions
from gmlike.window.debugger import theme
from gmlike.window.debugger.colliders import Collider, area_of, separation
from gmlike.window.debugger.formatting import brief
from gmlike.window.debugger.outlines import covered
from gmlike.window.debugger.overlay import MIN_LABELLED_SIZE, MIN_NUMBERED_SIZE, Overlay, number_or_zero
from gmlike.window.debugger.pen import sides_of
from gmlike.window.debugger.step_log import StepLog

# For each condition, its side of A: two corner indices, clockwise from the top left, and the outward direction.
_SIDES = (((3, 0), (-1, 0)), ((1, 2), (1, 0)), ((0, 1), (0, -1)), ((2, 3), (0, 1)))


class PushOut(NamedTuple):
    """The centre-distance test of A against B, and the area of A that it was made with."""

    test: CentreDistanceTest
    area: Box
    # Whether the game itself made it, and not the debugger.
    was_called: bool


def push_out_of(a: Instance, b: Instance, log: StepLog | None = None) -> PushOut:
    """The game's own call of `push_out(a, b)` if that pushed, or else the test as a call would make it now."""
    for query in log.queries_of(a) if log else ():
        if query.test and query.found[0].instance is b:
            return PushOut(query.test, covered(query.corners, a.world.profile.legacy), True)
    return PushOut(CentreDistanceTest(a, b, number_or_zero(a.hv), number_or_zero(a.vv)), area_of(a), False)


def edges_of(collider: Collider, world: World) -> Box:
    """A collider's `bbox_*` values. In legacy mode the right and bottom ones are the last pixel inside."""
    left, top, right, bottom = collider.area
    last_pixel = world.profile.legacy and not (collider.instance and outline_of(collider.instance) is None)
    return left, top, right - last_pixel, bottom - last_pixel


def conditions_of(a: Instance, b: Collider) -> Conditions:
    """The four-condition overlap test."""
    return conditions(box_of(a), edges_of(b, a.world))


def draw_box(overlay: Overlay, collider: Collider, colour: int) -> None:
    """Highlight A or B: its box, mask and origin. One that is gone has only a dashed box."""
    overlay.pen.lines(sides_of(overlay.corners(collider.area)), colour, 2, dashed=collider.is_gone, shadow=True)
    if collider.instance and not collider.is_gone:
        overlay.mask(collider.instance)
        overlay.origin(collider.instance, colour, 5)


def keep_clear(overlay: Overlay, a: Instance, b: Collider | None) -> None:
    """Keep labels off the place where A and B meet, and off A unless it is large enough to have them on top."""
    area, margin = area_of(a), overlay.pen.style.gap
    if overlay.size_of(a) < MIN_LABELLED_SIZE:
        overlay.keep_clear(area)
    if b and separation(area, b.area)[0] * overlay.scale <= 4 * margin:
        overlay.keep_clear(intersection(area, b.area), margin)


def draw_names(overlay: Overlay, a: Box, b: Box) -> None:
    """Label A on the side away from B. Label B in its middle or, if that is far off, in the part nearest to A."""
    dx, dy = (1 if b[axis] + b[axis + 2] > a[axis] + a[axis + 2] else -1 for axis in (0, 1))
    overlay.pen.label(overlay.at(a[1 - dx], a[2 - dy]), "A", theme.FIRST, (-dx, -dy))

    def inside_b(axis: int) -> float:
        inset = min(2 * overlay.pen.style.line / overlay.scale, (b[axis + 2] - b[axis]) / 2)
        return min(max((a[axis] + a[axis + 2]) / 2, b[axis] + inset), b[axis + 2] - inset)

    overlay.pen.label(overlay.at(inside_b(0), inside_b(1)), "B", theme.SECOND)


def draw_conditions(overlay: Overlay, a: Instance, b: Collider) -> None:
    """Number each condition beside its side of A: in a disc if it holds, or else in a ring, with the gap drawn."""
    pen, area = overlay.pen, area_of(a)
    corners, is_large = overlay.corners(area), overlay.size_of(a) >= MIN_NUMBERED_SIZE
    gaps = area[0] - b.area[2], b.area[0] - area[2], area[1] - b.area[3], b.area[1] - area[3]
    for number, (holds, gap, side) in enumerate(zip(conditions_of(a, b), gaps, _SIDES, strict=True), 1):
        (first, second), (dx, dy) = side
        x, y = _between(corners[first], corners[second])
        if not holds:
            end = x + dx * gap * overlay.scale, y + dy * gap * overlay.scale
            tick = pen.style.gap * dy, pen.style.gap * dx
            pen.lines([((x, y), end)], theme.NO, dashed=True, shadow=True)
            pen.lines([((end[0] - tick[0], end[1] - tick[1]), (end[0] + tick[0], end[1] + tick[1]))], theme.NO, 2)
        colour, reach = theme.YES if holds else theme.NO, pen.style.line * 0.45
        if is_large:
            pen.callout((x, y), str(number), colour, (dx, dy), filled=holds)
        else:
            pen.dot((x + dx * reach, y + dy * reach), pen.style.size // 4, colour, outline=not holds)


def draw_push_out(overlay: Overlay, a: Instance, b: Instance, push_out: PushOut) -> None:
    """Draw the distances between the two positions, the overlaps, and the push on the axis that would be chosen."""
    pen, test = overlay.pen, push_out.test
    a_x, a_y = b.x - test.dx, b.y - test.dy
    is_large = overlay.size_of(a) >= MIN_NUMBERED_SIZE
    start, bend, end = overlay.at(a_x, a_y), overlay.at(b.x, a_y), overlay.at(b.x, b.y)
    pen.lines([(start, bend), (bend, end)], theme.SECOND, dashed=True, shadow=True)
    left, top, right, bottom = intersection(push_out.area, area_of(b))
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
