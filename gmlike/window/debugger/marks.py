"""What is drawn over the room: the grid, boxes, masks, origins, velocities, queries and ghosts."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import TypeAlias

from gmlike.engine.collisions.boxes import body_of, box_at, box_of, outline_of
from gmlike.engine.drawing.commands import Command, Point
from gmlike.engine.host.display import Area
from gmlike.engine.instance import Instance
from gmlike.engine.push_out import CentreDistanceTest
from gmlike.engine.scenery.cameras import Projection
from gmlike.errors import GmlikeError
from gmlike.geometry.boxes import Box
from gmlike.values import Value
from gmlike.window.debugger import theme
from gmlike.window.debugger.ghosts import Ghost
from gmlike.window.debugger.lens import scale_of
from gmlike.window.debugger.outlines import Segment, covered, mask_sides
from gmlike.window.debugger.pen import Pen, ring
from gmlike.window.debugger.query_log import Query
from gmlike.window.debugger.wording import place_text
from gmlike.window.layout import to_port
from gmlike.window.quads import upright

# The scales from which whole pixels, and then half pixels, are ruled.
PIXEL_SCALE = 8
HALF_PIXEL_SCALE = 16
# An arrow is as long as this many steps' travel, up to so many times the type's size.
ARROW_STEPS = 8
_LONGEST_ARROW = 7
# Past this many in view, instances get only a box, and queries of others than A are left out.
MOST_DETAILED = 400
_MOST_LABELS = 4
# How many lines of type a box must be across to have numbers beside it, and to have them on it.
ROOM_FOR_NUMBERS = 1.6
_ROOM_FOR_LABELS = 8
_ELLIPSE_SIDES = 48
_placement = attrgetter("x", "y", "image_xscale", "image_yscale", "image_angle")

# The commands that mark instances: by how the room is shown, and then by how an instance stands.
Sketches: TypeAlias = dict[Hashable, dict[Hashable, list[Command]]]


class Marks:
    """Draws things of the room with a pen, as seen through a projection."""

    def __init__(self, pen: Pen, projection: Projection, legacy: bool) -> None:
        self.pen = pen
        self.scale = scale_of(projection)
        self.legacy = legacy
        self._projection = projection
        self._seen = projection.bounds

    def at(self, x: float, y: float) -> Point:
        """Where a position is shown."""
        return to_port(self._projection, x, y)

    def shown(self, segments: Iterable[Segment]) -> list[Segment]:
        """Where lines are shown."""
        return [(self.at(*start), self.at(*end)) for start, end in segments]

    def corners(self, box: Box) -> list[Point]:
        """Where a rectangle is shown, clockwise from its top left."""
        return [self.at(x, y) for x, y in upright(*box)]

    def area_of(self, instance: Instance) -> Box:
        """What an instance's box covers."""
        return covered(box_of(instance), self.legacy and outline_of(instance) is not None)

    def size_of(self, instance: Instance) -> float:
        """The longer side of an instance's box as shown, in lines of type."""
        left, top, right, bottom = box_of(instance)
        return max(right - left, bottom - top) * self.scale / self.pen.type.line

    def keep_clear(self, instance: Instance) -> None:
        """Keep labels off an instance, unless it is large enough to carry them."""
        xs, ys = zip(*self.corners(self.area_of(instance)), strict=True)
        if self.size_of(instance) < _ROOM_FOR_LABELS:
            self.pen.keep_clear(Area(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))

    def is_in_view(self, box: Box) -> bool:
        """Whether any of a rectangle can be seen."""
        left, top, right, bottom = self._seen
        return box[0] <= right and left <= box[2] + 1 and box[1] <= bottom and top <= box[3] + 1

    def tint(self, box: Box, colour: int, alpha: float) -> None:
        """Shade a rectangle."""
        left, top, right, bottom = self._seen
        if self.is_in_view(box):
            inside = max(box[0], left), max(box[1], top), min(box[2], right), min(box[3], bottom)
            self.pen.polygon(self.corners(inside), colour, alpha)

    def grid(self) -> None:
        """Rule the room's pixels, and their halves, once they are large enough."""
        left, top, right, bottom = self._seen
        for shift, least, alpha in ((0, PIXEL_SCALE, 0.2), (0.5, HALF_PIXEL_SCALE, 0.07)):
            if self.scale >= least * self.pen.type.stroke:
                lines = [((x + shift, top), (x + shift, bottom)) for x in range(int(left) - 1, int(right) + 1)]
                lines += [((left, y + shift), (right, y + shift)) for y in range(int(top) - 1, int(bottom) + 1)]
                self.pen.lines(self.shown(lines), theme.DIM, alpha=alpha)

    def room_edge(self, width: float, height: float) -> None:
        """Where the room ends."""
        self.pen.lines(ring(self.corners((0, 0, width, height))), theme.DIM, shadow=True)

    def instances(self, instances: Iterable[Instance], sketches: Sketches) -> Sketches:
        """Boxes, masks, origins and velocities. Given what the last frame's call returned, still ones cost little."""
        seen = [instance for instance in instances if self.is_in_view(box_of(instance))]
        commands, is_detailed = self.pen.commands, len(seen) <= MOST_DETAILED
        setting = self._projection, self.pen.type.size, self.legacy, is_detailed
        old = sketches.get(setting, {})
        new: dict[Hashable, list[Command]] = {}
        for instance in seen:
            outline = outline_of(instance)
            frame = instance.image_index // 1 if outline and outline.sprite.mask == "precise_per_frame" else 0
            if (sketch := old.get(key := (_placement(instance), outline and outline.sprite, frame))) is None:
                first = len(commands)
                self._sketch(instance, is_detailed=is_detailed)
                sketch = commands[first:]
            else:
                commands += sketch
            new[key] = sketch
        for instance in seen if is_detailed else ():
            self.velocity(instance)
        return {setting: new}

    def _sketch(self, instance: Instance, *, is_detailed: bool) -> None:
        if outline_of(instance):
            corners = self.corners(self.area_of(instance))
            if is_detailed:
                # A dark twin shows where the picture is too light for the pale line.
                self.pen.frame([(x + 1, y + 1) for x, y in corners], theme.PANEL, 0.45)
            self.pen.frame(corners, theme.WHITE, 0.45)
        if is_detailed:
            self.mask(instance)
            self.origin(instance, theme.WHITE, 2)

    def mask(self, instance: Instance) -> None:
        """An instance's mask, if that is not just its box."""
        if (outline := outline_of(instance)) and not outline.plain:
            # A mask that cannot be made is an error only if the game needs it.
            with suppress(GmlikeError, ArithmeticError, ValueError):
                if body := body_of(instance):
                    self.pen.lines(self.shown(mask_sides(body, self.legacy)), theme.MASK)

    def origin(self, instance: Instance, colour: int, arm: int) -> None:
        """A cross at an instance's position."""
        (x, y), reach = self.at(instance.x, instance.y), arm * self.pen.type.stroke
        cross = [((x - reach, y), (x + reach, y)), ((x, y - reach), (x, y + reach))]
        self.pen.lines(cross, colour, alpha=1 if arm > 2 else 0.6, shadow=arm > 2)

    def velocity(self, instance: Instance) -> None:
        """An arrow for its speeds; with none, for how it moved in this step."""
        dx, dy = instance.hspeed + _number_or_zero(instance.hv), instance.vspeed + _number_or_zero(instance.vv)
        if not (dx or dy):
            dx, dy = instance.x - instance.xprevious, instance.y - instance.yprevious
        if 0 < (speed := math.hypot(dx, dy)) < math.inf:
            steps = min(ARROW_STEPS, _LONGEST_ARROW * self.pen.type.size / self.scale / speed)
            tip = self.at(instance.x + dx * steps, instance.y + dy * steps)
            self.pen.arrow(self.at(instance.x, instance.y), tip, theme.WHITE)

    def queries(self, queries: Sequence[Query], *, strong: bool) -> None:
        """Outlines where they were asked: solid for a hit and dashed for a miss."""
        distinct = {(query.hit, query.figure, query.corners): query for query in queries}
        for query in sorted(distinct.values(), key=lambda query: query.hit):
            colour, alpha = theme.HIT if query.hit else theme.MISS, 1 if strong else 0.55
            x1, y1, x2, y2 = query.corners
            if not self.is_in_view((min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))):
                continue
            if query.figure == "point":
                with suppress(ArithmeticError, ValueError):
                    self.pen.disc(self.at(x1, y1), 3 * self.pen.type.stroke, colour, outline=not query.hit)
                continue
            with suppress(ArithmeticError, ValueError):
                sides = self.shown(self._sides(query))
                weight = 2 if strong and query.hit else 1
                self.pen.lines(sides, colour, weight, alpha, dashed=not query.hit, shadow=strong and len(sides) < 8)

    def _sides(self, query: Query) -> list[Segment]:
        x1, y1, x2, y2 = query.corners
        if query.body:
            return mask_sides(query.body, self.legacy)
        if query.figure == "line":
            return [((x1, y1), (x2, y2))]
        if query.figure == "rectangle":
            return ring(upright(x1, y1, x2, y2))
        turns = (2 * math.pi * side / _ELLIPSE_SIDES for side in range(_ELLIPSE_SIDES))
        return ring([(x1 + (x2 - x1) * (1 + math.cos(t)) / 2, y1 + (y2 - y1) * (1 + math.sin(t)) / 2) for t in turns])

    def query_labels(self, queries: Sequence[Query]) -> None:
        """The line that asked, beside the last query of each line and result. Hits come first."""
        latest = {(place_text(query.place), query.hit): query for query in queries}
        for (place, hit), query in sorted(latest.items(), key=lambda item: not item[1].hit)[:_MOST_LABELS]:
            x1, y1, x2, y2 = query.corners
            corner = {"line": (x2, y2), "ellipse": ((x1 + x2) / 2, min(y1, y2))}.get(query.figure)
            anchor = self.at(*corner or (max(x1, x2), min(y1, y2)))
            self.pen.label(anchor, f"{place} {'hit' if hit else 'miss'}", theme.HIT if hit else theme.MISS, (1, -1))

    def ghosts(self, ghosts: Iterable[Ghost]) -> None:
        """Pale boxes at the recorded positions. One that the live game has left is tied to its instance."""
        for ghost in ghosts:
            live, is_left = ghost.live, ghost.is_left
            # Walls stand on their ghosts, and would only be whitened.
            if (position := ghost.position) is None or (
                live and not is_left and position == (live.xstart, live.ystart)
            ):
                continue
            x, y = position
            reach = self.pen.type.gap / self.scale
            box = x - reach, y - reach, x + reach, y + reach
            if live and outline_of(live):
                with suppress(ArithmeticError, ValueError):
                    box = covered(box_at(live, x, y), self.legacy)
            if self.is_in_view(box):
                self.tint(box, theme.WHITE, 0.3 if is_left else 0.15)
                self.pen.lines(ring(self.corners(box)), theme.WHITE, 1 + is_left, dashed=True, shadow=is_left)
                if is_left:
                    self.pen.label(self.at((box[0] + box[2]) / 2, box[3]), "recorded", theme.WHITE, (0, 1))
            if is_left and live:
                self.pen.lines([(self.at(x, y), self.at(live.x, live.y))], theme.WHITE, dashed=True)


def _number_or_zero(value: Value) -> float:
    """`hv` or `vv`, in which a game may keep anything."""
    return float(value) if isinstance(value, (int, float)) else 0.0


def push_out_test(a: Instance, b: Instance) -> CentreDistanceTest:
    """The numbers that `push_out(a, b)` would work with."""
    return CentreDistanceTest(a, b, _number_or_zero(a.hv), _number_or_zero(a.vv))
