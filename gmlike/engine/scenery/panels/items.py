"""A node during one layout: its style with Yoga's defaults filled in. Axis 0 is across, and axis 1 is down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from gmlike.engine.scenery.panels.nodes import AT_MOST, EXACTLY, UNLIMITED, Node
from gmlike.engine.scenery.panels.styles import AUTO, NO_LENGTH, POINT, Length, choice, length, sides

AXES = (0, 1)
_SIZES, _MINIMA, _MAXIMA = ("width", "height"), ("minWidth", "minHeight"), ("maxWidth", "maxHeight")

# A width and a height, either of which may be unknown.
Sizes: TypeAlias = Sequence[float | None]


class Space(NamedTuple):
    """What a node is offered on one axis, without its margins."""

    # Percentages refer to it in any mode.
    size: float | None = None
    mode: int = UNLIMITED

    @property
    def is_exact(self) -> bool:
        """Whether the node must take this size."""
        return self.mode == EXACTLY


def offer(size: float | None, *, exact: bool) -> Space:
    """A space of exactly or at most this size; an unlimited one for None."""
    return Space() if size is None else Space(size, EXACTLY if exact else AT_MOST)


def _pixels(lengths: Sequence[Length], whole: float | None) -> list[float]:
    return [each.of(whole) or 0.0 for each in lengths]


def _dimensions(lengths: Sequence[Length], whole: Sizes) -> list[float | None]:
    return [None if each.value < 0 else each.of(whole[axis]) for axis, each in enumerate(lengths)]


class Item:
    """A node that is displayed, and the items of its children. Sides are in the order left, top, right, bottom."""

    def __init__(self, node: Node, parent: Item | None, rtl: bool) -> None:
        self.node, self.parent, style = node, parent, node.style
        direction = choice(style, "direction")
        self.rtl = rtl = rtl if direction == "inherit" else direction == "rtl"
        flow, wrap = choice(style, "flexDirection"), choice(style, "flexWrap")
        self.main, self.wraps, self.wraps_back = (
            int(flow.startswith("column")),
            wrap != "no-wrap",
            wrap == "wrap-reverse",
        )
        # On each axis, whether its children are laid out from the right or from the bottom.
        self.is_reversed = [(axis == self.main and flow.endswith("reverse")) != (axis == 0 and rtl) for axis in AXES]
        self.is_static = choice(style, "positionType") == "static"
        self.is_absolute = choice(style, "positionType") == "absolute"
        self.gap = [max(length(style, name, "gap").of(None) or 0.0, 0.0) for name in ("gapColumn", "gapRow")]
        self.ratio = max(length(style, "aspectRatio").of(None) or 0.0, 0.0)
        flex = length(style, "flex").of(None) or 0.0
        grow, shrink = (length(style, name).of(None) for name in ("flexGrow", "flexShrink"))
        self.grow = max(flex if grow is None else grow, 0.0)
        self.shrink = max(-flex if shrink is None else shrink, 0.0)
        self.basis = length(style, "flexBasis") if "flexBasis" in style or flex <= 0 else Length(0.0, POINT)
        self.align = choice(style, "alignSelf")
        if parent and self.align == "auto":
            self.align = choice(parent.node.style, "alignItems")
        if parent and parent.main == 1 and self.align == "baseline":
            self.align = "flex-start"

        self._margin, self._padding = sides(style, "margin", rtl), sides(style, "padding", rtl)
        self._inset = [NO_LENGTH] * 4 if self.is_static else sides(style, "position", rtl)
        self._dimensions = [[length(style, name) for name in names] for names in (_SIZES, _MINIMA, _MAXIMA)]
        self.has_auto_margin = [side.unit == AUTO for side in self._margin]
        self.border = [max(side, 0.0) for side in _pixels(sides(style, "border", rtl), None)]
        self.whole: Sizes = ()
        self.resolve((None, None))

        # The results. The position is from the parent's top left.
        self.position, self.size, self.had_overflow = [0.0, 0.0], [0.0, 0.0], False
        # What it was last laid out in, and the size that it took for each space in which it was only measured.
        self.space: Sequence[Space] = (Space(), Space())
        self.measured: dict[object, list[float]] = {}
        self.last_basis: float | None = None
        shown = [child for child in node.children if choice(child.style, "display") != "none"]
        self.children = [Item(child, self, rtl) for child in shown]
        self.in_flow = [child for child in self.children if not child.is_absolute]

    def resolve(self, whole: Sizes) -> None:
        """Work out its lengths in pixels, where `whole` is 100%. Margins and padding refer to the width alone."""
        if (whole := tuple(whole)) == self.whole:
            return
        self.whole = whole
        self.margin = _pixels(self._margin, whole[0])
        self.padding = [max(side, 0.0) for side in _pixels(self._padding, whole[0])]
        self.inset = [side.of(whole[number % 2] or 0.0) for number, side in enumerate(self._inset)]
        self.wanted, self.minimum, self.maximum = (_dimensions(each, whole) for each in self._dimensions)
        for axis in AXES:
            if self.maximum[axis] is not None and self._dimensions[1][axis] == self._dimensions[2][axis]:
                self.wanted[axis] = self.maximum[axis]
        # The padding and border of each side; and on each axis, the total of those and of the margins.
        self.edge = [padding + border for padding, border in zip(self.padding, self.border, strict=True)]
        self.frame = [self.edge[axis] + self.edge[axis + 2] for axis in AXES]
        self.outside = [self.margin[axis] + self.margin[axis + 2] for axis in AXES]

    def is_relative(self, axis: int) -> bool:
        """Whether its width or height is a percentage."""
        return self._dimensions[0][axis].unit not in (POINT, NO_LENGTH.unit)

    def limited(self, axis: int, size: float) -> float:
        """A size within its minimum and maximum."""
        if (most := self.maximum[axis]) is not None and size > most:
            return most
        return size if (least := self.minimum[axis]) is None else max(size, least)

    def bounded(self, axis: int, size: float) -> float:
        """Like `limited`, and large enough for its padding and border."""
        return max(self.limited(axis, size), self.frame[axis])

    def capped(self, axis: int, space: Space) -> Space:
        """A space that is no larger than its maximum."""
        if (most := self.maximum[axis]) is None:
            return space
        if space.size is None or space.mode == UNLIMITED:
            return Space(most, AT_MOST)
        return Space(min(space.size, most), space.mode)

    def by_ratio(self, axis: int, other: float) -> float:
        """The size that its aspect ratio gives an axis, from that of the other."""
        return other / self.ratio if axis else other * self.ratio

    def stretches(self, axis: int) -> bool:
        """Whether it fills its line on its parent's cross axis."""
        is_free = self.wanted[axis] is None and not (self.has_auto_margin[axis] or self.has_auto_margin[axis + 2])
        return is_free and self.align == "stretch"

    def leading_inset(self, axis: int, rtl: bool) -> float:
        """Its inset on the side from which reading starts. A percentage refers to the width, on either axis."""
        return self._inset[axis + 2 * (rtl and axis == 0)].of(self.whole[0] or 0.0) or 0.0

    def offset(self, axis: int) -> float:
        """How far its insets move it along the direction of reading, if it is not absolute."""
        start, end = self.inset[axis::2][:: -1 if self.rtl and self.parent and axis == 0 else 1]
        return start if start is not None else 0.0 - (end or 0.0)
