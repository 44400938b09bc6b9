"""Lines, shapes and text in the real window's pixels, as draw commands."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise, product

from gmlike.engine.drawing.commands import Command, Point, Primitive, PrimitiveType, Rectangle, Rounded, Text, Vertex
from gmlike.engine.drawing.typefaces import FileFace, open_font
from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import Projection
from gmlike.window.debugger.theme import PANEL, Style, width_of

_DASH = 5
_CAPITAL_HEIGHT = 0.69
# The offsets at which a label is tried, nearest first: in label heights down, and half widths across.
_LABEL_SHIFTS = sorted(
    product(range(6, -7, -1), range(3, -4, -1)), key=lambda shift: abs(shift[0]) + 1.5 * abs(shift[1])
)
_FAR = 1e5
SHADOW_ALPHA = 0.8


class Pen:
    """Collects draw commands for one area of the window. They are clipped to that area."""

    def __init__(self, area: Area, style: Style) -> None:
        self.area = area
        self.style = style
        self.commands: list[Command] = []
        # Labels and badges, which are drawn after all other commands.
        self.on_top: list[Command] = []
        self._labels: list[Area] = []

    @property
    def projection(self) -> Projection:
        """The identity projection for this pen's area."""
        return Projection(self.area, self.area)

    def fill(self, area: Area, colour: int, alpha: float = 1) -> None:
        """A rectangle."""
        x, y, width, height = area
        self.commands.append(Rectangle(x, y, x + width - 1, y + height - 1, (colour,) * 4, alpha, False))

    def rounded_rect(self, area: Area, colour: int, radius: float, alpha: float = 1, *, outline: bool = False) -> None:
        """A rectangle with round corners."""
        x, y, width, height = area
        corners = x, y, x + width - 1, y + height - 1
        self.commands.append(Rounded(*corners, radius, radius, colour, colour, alpha, outline, 24))

    def disc(self, centre: Point, radius: int, colour: int, *, outline: bool = False) -> None:
        """A disc or a ring."""
        area = Area(round(centre[0]) - radius, round(centre[1]) - radius, 2 * radius + 1, 2 * radius + 1)
        self.rounded_rect(area, colour, radius, outline=outline)

    def dot(self, centre: Point, radius: int, colour: int, *, outline: bool = False) -> None:
        """A disc or a ring with a shadow, if it is in view."""
        if self.area.contains(*centre):
            self.disc(centre, radius + 1, PANEL, outline=outline)
            self.disc(centre, radius, colour, outline=outline)

    def polygon(self, points: Sequence[Point], colour: int, alpha: float = 1) -> None:
        """A filled convex shape."""
        vertices = tuple(Vertex(x, y, colour, alpha) for x, y in points)
        self.commands.append(Primitive(PrimitiveType.TRIANGLEFAN, vertices))

    def frame(self, corners: Sequence[Point], colour: int, alpha: float) -> None:
        """A thin outline with a shadow. An axis-aligned one is two Rectangles, so thousands are cheap to draw."""
        (x1, y1), (_, y2), (x3, y3), _ = corners
        if y1 == y2 and max(abs(x1), abs(y1), abs(x3), abs(y3)) < _FAR:
            (x1, x3), (y1, y3) = sorted((round(x1), round(x3))), sorted((round(y1), round(y3)))
            # The shadow is on the inside, where a neighbour's outline cannot cover it.
            self.commands.append(Rectangle(x1 + 1, y1 + 1, x3 - 1, y3 - 1, (PANEL,) * 4, SHADOW_ALPHA, True))
            self.commands.append(Rectangle(x1, y1, x3, y3, (colour,) * 4, alpha, True))
        else:
            self.lines(sides_of(corners), colour, alpha=alpha, shadow=True)

    def lines(
        self, segments: Sequence[tuple[Point, Point]], colour: int, weight: int = 1, alpha: float = 1,
        *, dashed: bool = False, shadow: bool = False,
    ) -> None:  # fmt: skip
        """Straight lines. A shadow keeps them visible on any background."""
        ends: list[Point] = []
        for segment in segments:
            if inside := _clipped(*segment, self.area):
                ends += _dashes(*inside, _DASH * self.style.stroke * weight) if dashed else inside
        width = weight * self.style.stroke
        for shade, opacity, thickness in [(PANEL, SHADOW_ALPHA, width + 2)] * shadow + [(colour, alpha, width)]:
            vertices = tuple(Vertex(round(x), round(y), shade, opacity) for x, y in ends)
            self.commands.append(Primitive(PrimitiveType.LINELIST, vertices, thickness))

    def arrow(self, start: Point, end: Point, colour: int) -> None:
        """A line with a head at its end."""
        if (length := math.dist(start, end)) >= 1 and math.isfinite(length):
            head = min(self.style.size * 0.7, length)
            dx, dy = ((b - a) / length * head for a, b in zip(start, end, strict=True))
            neck = end[0] - dx, end[1] - dy
            self.lines([(start, neck)], colour, 2, shadow=True)
            wings = [(neck[0] + 0.5 - side * dy, neck[1] + 0.5 + side * dx) for side in (0.55, -0.55)]
            tip = [(end[0] + 0.5, end[1] + 0.5), *wings]
            self.lines(sides_of([(x - 0.5, y - 0.5) for x, y in tip]), PANEL, 2, 0.6)
            self.polygon(tip, colour)

    def text(self, x: float, y: float, text: str, colour: int, face: FileFace | None = None, align: float = 0) -> int:
        """Draw a line of text in a row whose top is `y`, and return its width. `align` is 0 for left, 1 for right."""
        face = face or self.style.plain
        baseline = y + (self.style.line + _CAPITAL_HEIGHT * face.pixels) / 2
        width, top = width_of(face, text), baseline - open_font(face.file, face.pixels).getmetrics()[0]
        self.commands.append(Text(face, text, round(x - width * align), round(top), (colour,) * 4))
        return width

    def badge(self, centre: Point, text: str, colour: int, *, filled: bool = True) -> None:
        """A character in a disc, or in a ring."""
        x, y, radius = round(centre[0]), round(centre[1]), round(self.style.size * 0.6)
        first = len(self.commands)
        self.disc((x, y), radius + 1, PANEL)
        self.disc((x, y), radius, colour if filled else PANEL)
        if not filled:
            self.disc((x, y), radius, colour, outline=True)
        self.text(x + 0.6, y - self.style.line // 2, text, PANEL if filled else colour, self.style.bold, 0.5)
        self._move_on_top(first, Area(x - radius, y - radius, 2 * radius, 2 * radius))

    def _move_on_top(self, first: int, area: Area) -> None:
        self.on_top += self.commands[first:]
        del self.commands[first:]
        self._labels.append(area)

    def keep_clear(self, area: Area) -> None:
        """Keep later labels out of an area."""
        self._labels.append(area)

    def label(self, anchor: Point, text: str, colour: int, away: Point = (0, 0)) -> None:
        """Text on a dark background, at `anchor` or beside it in the direction `away`."""
        if area := self._place(anchor, width_of(self.style.plain, text) + self.style.gap, colour, away):
            first = len(self.commands)
            self.rounded_rect(area, PANEL, 3)
            self.text(area.x + area.width / 2, area.y, text, colour, align=0.5)
            self._move_on_top(first, area)

    def callout(self, anchor: Point, text: str, colour: int, away: Point, *, filled: bool = True) -> None:
        """A badge that is placed as a label is."""
        if area := self._place(anchor, self.style.line, colour, away):
            self.badge((area.x + area.width / 2, area.y + area.height / 2), text, colour, filled=filled)

    def _place(self, anchor: Point, width: int, colour: int, away: Point) -> Area | None:
        """The nearest area that covers no label and nothing that is kept clear. A far one gets a leader line."""
        height = self.style.line
        x = anchor[0] + away[0] * (width + self.style.gap) / 2 - width / 2
        y = anchor[1] + away[1] * (height + self.style.gap) / 2 - height / 2
        for down, across in _LABEL_SHIFTS if self.area.contains(*anchor) else ():
            left = x + across * max(width / 2, height) * (away[0] or 1)
            left = max(min(left, self.area.x + self.area.width - width), self.area.x)
            area = Area(round(left), round(y + down * (height + 1) * (away[1] or -1)), width, height)
            is_inside = self.area.y <= area.y <= self.area.y + self.area.height - height
            if is_inside and not any(_overlap(area, other) for other in self._labels):
                if down or across:
                    self.lines([(anchor, (area.x + width / 2, area.y + height / 2))], colour, shadow=True)
                return area
        return None


def sides_of(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    """The sides of a polygon."""
    return list(pairwise([*points, points[0]]))


def _overlap(a: Area, b: Area) -> bool:
    return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height


def _clipped(start: Point, end: Point, area: Area) -> tuple[Point, Point] | None:
    """The part of a line that lies in an area, by Liang-Barsky clipping."""
    if area.contains(*start) and area.contains(*end):
        return start, end
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    if not math.isfinite(dx + dy):
        return None
    first, last = 0.0, 1.0
    margins = x - area.x, area.x + area.width - x, y - area.y, area.y + area.height - y
    for delta, margin in zip((-dx, dx, -dy, dy), margins, strict=True):
        if delta < 0:
            first = max(first, margin / delta)
        elif delta > 0:
            last = min(last, margin / delta)
        elif margin < 0:
            return None
    return ((x + first * dx, y + first * dy), (x + last * dx, y + last * dy)) if first <= last else None


def _dashes(start: Point, end: Point, dash: float) -> list[Point]:
    """The end points of each dash. The line starts and ends with a dash."""
    parts = 2 * round(math.dist(start, end) / dash / 2) + 1
    dx, dy = (end[0] - start[0]) / parts, (end[1] - start[1]) / parts
    return [(start[0] + dx * part, start[1] + dy * part) for part in range(parts + 1)]
