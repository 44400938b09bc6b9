"""The overlay drawn on the room: the grid, boxes, masks, origins, velocities, queries and ghosts."""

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
from gmlike.engine.scenery.cameras import Projection
from gmlike.errors import GmlikeError
from gmlike.geometry.boxes import Box
from gmlike.painting.projections import to_port
from gmlike.painting.quads import corners_of
from gmlike.values import Value
from gmlike.window.debugger import theme
from gmlike.window.debugger.camera import scale_of
from gmlike.window.debugger.colliders import area_of
from gmlike.window.debugger.formatting import place_text
from gmlike.window.debugger.ghosts import Ghost
from gmlike.window.debugger.outlines import Segment, covered, mask_sides
from gmlike.window.debugger.pen import Pen, sides_of
from gmlike.window.debugger.query_log import Query

# The zoom levels at which grid lines appear for whole pixels and for half pixels.
PIXEL_SCALE = 8
HALF_PIXEL_SCALE = 16
# A velocity arrow shows this many steps of movement. Its maximum length is in multiples of the font size.
ARROW_STEPS = 8
_MAX_ARROW_LENGTH = 7
# With more than this many instances in view, each gets only a box. Queries by instances other than A are hidden if
# there are more than this many.
MAX_DETAILED = 400
_MAX_LABELS = 4
# The size on screen, in text lines, that a box needs to have numbers beside it, and to have labels on top of it.
MIN_NUMBERED_SIZE = 1.6
MIN_LABELLED_SIZE = 8
_ELLIPSE_SIDES = 48
_placement = attrgetter("x", "y", "image_xscale", "image_yscale", "image_angle")

# Cached draw commands: by projection and display settings, and then by an instance's transform and mask.
OverlayCache: TypeAlias = dict[Hashable, dict[Hashable, list[Command]]]


class Overlay:
    """Draws shapes given in room coordinates with a pen, through a projection."""

    def __init__(self, pen: Pen, projection: Projection, legacy: bool) -> None:
        self.pen = pen
        self.scale = scale_of(projection)
        self.legacy = legacy
        self._projection = projection
        self._bounds = projection.bounds

    def at(self, x: float, y: float) -> Point:
        """Convert a room position to window pixels."""
        return to_port(self._projection, x, y)

    def project(self, segments: Iterable[Segment]) -> list[Segment]:
        """Convert line segments to window pixels."""
        return [(self.at(*start), self.at(*end)) for start, end in segments]

    def corners(self, box: Box) -> list[Point]:
        """A rectangle's corners in window pixels, clockwise from its top left."""
        return [self.at(x, y) for x, y in corners_of(*box)]

    def size_of(self, instance: Instance) -> float:
        """The longer side of an instance's box on screen, in text lines."""
        left, top, right, bottom = box_of(instance)
        return max(right - left, bottom - top) * self.scale / self.pen.style.line

    def keep_clear(self, box: Box, margin: float = 0) -> None:
        """Keep labels off a rectangle, and off `margin` window pixels around it."""
        xs, ys = zip(*self.corners(box), strict=True)
        x, y = min(xs) - margin, min(ys) - margin
        self.pen.keep_clear(Area(x, y, max(xs) + margin - x, max(ys) + margin - y))

    def is_in_view(self, box: Box) -> bool:
        """Whether any of a rectangle can be seen."""
        left, top, right, bottom = self._bounds
        return box[0] <= right and left <= box[2] + 1 and box[1] <= bottom and top <= box[3] + 1

    def tint(self, box: Box, colour: int, alpha: float) -> None:
        """Shade a rectangle."""
        left, top, right, bottom = self._bounds
        if self.is_in_view(box):
            inside = max(box[0], left), max(box[1], top), min(box[2], right), min(box[3], bottom)
            self.pen.polygon(self.corners(inside), colour, alpha)

    def grid(self) -> None:
        """Draw grid lines at whole and half pixels, when zoomed in far enough."""
        left, top, right, bottom = self._bounds
        for shift, min_scale, alpha in ((0, PIXEL_SCALE, 0.2), (0.5, HALF_PIXEL_SCALE, 0.07)):
            if self.scale >= min_scale * self.pen.style.stroke:
                lines = [((x + shift, top), (x + shift, bottom)) for x in range(int(left) - 1, int(right) + 1)]
                lines += [((left, y + shift), (right, y + shift)) for y in range(int(top) - 1, int(bottom) + 1)]
                self.pen.lines(self.project(lines), theme.DIM, alpha=alpha)

    def room_edge(self, width: float, height: float) -> None:
        """Outline the room."""
        self.pen.lines(sides_of(self.corners((0, 0, width, height))), theme.DIM, shadow=True)

    def instances(self, instances: Iterable[Instance], cache: OverlayCache) -> OverlayCache:
        """Draw boxes, masks, origins and velocities. Returns the cache to pass in for the next frame."""
        visible = [each for each in instances if not each.__space__ and self.is_in_view(box_of(each))]
        commands, is_detailed = self.pen.commands, len(visible) <= MAX_DETAILED
        setting = self._projection, self.pen.style.size, self.legacy, is_detailed
        old = cache.get(setting, {})
        new: dict[Hashable, list[Command]] = {}
        for instance in visible:
            outline = outline_of(instance)
            frame = instance.image_index // 1 if outline and outline.sprite.mask == "precise_per_frame" else 0
            if (cached := old.get(key := (_placement(instance), outline and outline.sprite, frame))) is None:
                first = len(commands)
                self._draw_instance(instance, is_detailed=is_detailed)
                cached = commands[first:]
            else:
                commands += cached
            new[key] = cached
        for instance in visible if is_detailed else ():
            self.velocity(instance)
        return {setting: new}

    def _draw_instance(self, instance: Instance, *, is_detailed: bool) -> None:
        if outline_of(instance):
            self.pen.frame(self.corners(area_of(instance)), theme.WHITE, 0.6)
        if is_detailed:
            self.mask(instance)
            self.origin(instance, theme.WHITE, 2)

    def mask(self, instance: Instance) -> None:
        """An instance's mask, if that is not just its box."""
        if (outline := outline_of(instance)) and not outline.plain:
            # A mask that cannot be made is an error only if the game needs it.
            with suppress(GmlikeError, ArithmeticError, ValueError):
                if body := body_of(instance):
                    self.pen.lines(self.project(mask_sides(body, self.legacy)), theme.MASK, shadow=True)

    def origin(self, instance: Instance, colour: int, arm: int) -> None:
        """A cross at an instance's position."""
        (x, y), reach = self.at(instance.x, instance.y), arm * self.pen.style.stroke
        cross = [((x - reach, y), (x + reach, y)), ((x, y - reach), (x, y + reach))]
        self.pen.lines(cross, colour, shadow=True)

    def velocity(self, instance: Instance) -> None:
        """An arrow for an instance's speed or, if that is zero, for how it moved in this step."""
        dx, dy = instance.hspeed + number_or_zero(instance.hv), instance.vspeed + number_or_zero(instance.vv)
        if not (dx or dy):
            dx, dy = instance.x - instance.xprevious, instance.y - instance.yprevious
        if 0 < (speed := math.hypot(dx, dy)) < math.inf:
            steps = min(ARROW_STEPS, _MAX_ARROW_LENGTH * self.pen.style.size / self.scale / speed)
            tip = self.at(instance.x + dx * steps, instance.y + dy * steps)
            self.pen.arrow(self.at(instance.x, instance.y), tip, theme.WHITE)

    def queries(self, queries: Sequence[Query], *, strong: bool) -> None:
        """Outline the shapes that queries tested: solid for a hit and dashed for a miss."""
        distinct = {(query.hit, query.shape, query.corners): query for query in queries}
        for query in sorted(distinct.values(), key=lambda query: query.hit):
            colour, alpha = theme.HIT if query.hit else theme.MISS, 1 if strong else 0.75
            x1, y1, x2, y2 = query.corners
            if not self.is_in_view((min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))):
                continue
            with suppress(ArithmeticError, ValueError):
                if query.shape == "point":
                    self.pen.dot(self.at(x1, y1), 3 * self.pen.style.stroke, colour, outline=not query.hit)
                    continue
                sides = self.project(self._sides(query))
                weight = 2 if strong and query.hit else 1
                self.pen.lines(sides, colour, weight, alpha, dashed=not query.hit, shadow=True)

    def _sides(self, query: Query) -> list[Segment]:
        x1, y1, x2, y2 = query.corners
        if query.body:
            return mask_sides(query.body, self.legacy)
        if query.shape == "line":
            return [((x1, y1), (x2, y2))]
        if query.shape == "rectangle":
            return sides_of(corners_of(x1, y1, x2, y2))
        angles = (2 * math.pi * side / _ELLIPSE_SIDES for side in range(_ELLIPSE_SIDES))
        points = [(x1 + (x2 - x1) * (1 + math.cos(t)) / 2, y1 + (y2 - y1) * (1 + math.sin(t)) / 2) for t in angles]
        return sides_of(points)

    def query_labels(self, queries: Sequence[Query]) -> None:
        """Label the last hit and the last miss of each source line with its file and line number. Hits come first."""
        latest = {(place_text(query.place), query.hit): query for query in queries}
        for (place, hit), query in sorted(latest.items(), key=lambda item: not item[1].hit)[:_MAX_LABELS]:
            x1, y1, x2, y2 = query.corners
            corner = {"line": (x2, y2), "ellipse": ((x1 + x2) / 2, min(y1, y2))}.get(query.shape)
            anchor = self.at(*corner or (max(x1, x2), min(y1, y2)))
            self.pen.label(anchor, f"{place} {'hit' if hit else 'miss'}", theme.HIT if hit else theme.MISS, (1, -1))

    def ghosts(self, ghosts: Iterable[Ghost]) -> None:
        """Pale boxes at the recorded positions. A ghost that has diverged is joined to its instance by a line."""
        for ghost in ghosts:
            live, diverged = ghost.live, ghost.has_diverged
            if live and live.__space__:
                continue
            # Skip instances that have not moved, such as walls: their ghosts would only wash them out.
            position = ghost.position
            if position is None or (live and not diverged and position == (live.xstart, live.ystart)):
                continue
            x, y = position
            reach = self.pen.style.gap / self.scale
            box = x - reach, y - reach, x + reach, y + reach
            if live and outline_of(live):
                with suppress(ArithmeticError, ValueError):
                    box = covered(box_at(live, x, y), self.legacy)
            if self.is_in_view(box):
                self.tint(box, theme.WHITE, 0.3 if diverged else 0.15)
                self.pen.lines(sides_of(self.corners(box)), theme.WHITE, 1 + diverged, dashed=True, shadow=True)
                if diverged:
                    self.pen.label(self.at((box[0] + box[2]) / 2, box[3]), "recorded", theme.WHITE, (0, 1))
            if diverged and live:
                self.pen.lines([(self.at(x, y), self.at(live.x, live.y))], theme.WHITE, dashed=True, shadow=True)


def number_or_zero(value: Value) -> float:
    """`hv` or `vv` as a number. A game may store anything in them."""
    return float(value) if isinstance(value, (int, float)) else 0.0
