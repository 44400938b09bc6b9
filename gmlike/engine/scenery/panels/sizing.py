"""Sizing an item and the children in its flow.

Yoga differs from CSS in how a node's size depends on its content: each node is offered an exact size, an upper limit
or nothing, and percentages refer to that offer. So the offers are made here, and Taffy gets one container at a time.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from gmlike.engine.scenery.panels.flexbox import Box, Cell, Row, solve
from gmlike.engine.scenery.panels.items import AXES, Item, Space, offer
from gmlike.engine.scenery.panels.nodes import AT_MOST, EXACTLY, UNLIMITED
from gmlike.engine.scenery.panels.styles import choice, single
from gmlike.exact_maths import add_up
from gmlike.values.work import spend

# Nominal microseconds to size one item.
_ITEM_WORK = 20
_OVERFLOW_TOLERANCE = 0.01


def measure(item: Item, space: Sequence[Space]) -> list[float]:
    """The width and height that an item would take."""
    if (key := (*space, item.whole)) not in item.measured:
        item.measured[key] = _size(item, space, places=False)
    return item.measured[key]


def lay_out(item: Item, space: Sequence[Space]) -> None:
    """Set an item's size, and the size and position of all that are in its flow."""
    item.space = space
    item.size = _size(item, space, places=True) if item.in_flow else measure(item, space)


def _size(item: Item, space: Sequence[Space], *, places: bool) -> list[float]:
    spend(1, _ITEM_WORK)
    is_settled = space[0].is_exact and space[1].is_exact
    content = [0.0, 0.0]
    if item.node.measure and not is_settled:
        width, height = (
            math.nan if size is None or mode == UNLIMITED else single(max(size - frame, 0.0))
            for (size, mode), frame in zip(space, item.frame, strict=True)
        )
        asked = item.node.measure(width, space[0].mode, height, space[1].mode)
        content = [size if 0 < size < math.inf else 0.0 for size in map(single, asked)]
    elif item.node.children:
        # Yoga does not look into a container that is offered no room on one axis. It takes all of the other.
        has_no_room = any(mode == AT_MOST and (size or 0.0) <= 0 for size, mode in space)
        if not places and (is_settled or has_no_room):
            return [item.bounded(axis, space[axis].size or 0.0) for axis in AXES]
        return _Container(item, space).arrange(places=places)
    return [
        item.bounded(axis, (size or 0.0) if mode == EXACTLY else content[axis] + item.frame[axis])
        for axis, (size, mode) in enumerate(space)
    ]


class _Container:
    """An item with children, in one space."""

    def __init__(self, item: Item, space: Sequence[Space]) -> None:
        self.item, self.children, self.space = item, item.in_flow, list(space)
        self.main, self.cross = item.main, 1 - item.main
        self.inner = [
            None if size is None else max(item.limited(axis, size) - item.frame[axis], self._floor(axis))
            for axis, (size, _) in enumerate(space)
        ]
        for child in self.children:
            child.resolve(self.inner)

    def _floor(self, axis: int) -> float:
        least = self.item.minimum[axis]
        return 0.0 if least is None else least - self.item.frame[axis]

    def _by_axis(self, along: Space, across: Space) -> list[Space]:
        return [across, along] if self.main else [along, across]

    def _offer(self, child: Item, axis: int, *, fills: bool = False) -> Space:
        if (wanted := child.wanted[axis]) is not None:
            return Space(wanted, EXACTLY)
        return offer(None if (inner := self.inner[axis]) is None else inner - child.outside[axis], exact=fills)

    def _basis(self, child: Item) -> float:
        """A child's size on the main axis before it grows or shrinks."""
        main, cross = self.main, self.cross
        size = None if self.inner[main] is None else child.basis.of(self.inner[main])
        if size is not None and child.last_basis is not None:
            # Yoga does not work out a basis from the style again when the container's size changes.
            return child.last_basis
        if size is None and (size := child.wanted[main]) is None:
            along = self._offer(child, main)
            across = self._offer(child, cross, fills=self.space[cross].is_exact and child.align == "stretch")
            if child.ratio and across.is_exact:
                # Yoga takes the margins out of a size that comes from stretching.
                margins = child.outside[main] if child.wanted[cross] is None else 0.0
                along = Space(child.by_ratio(main, across.size or 0.0) - margins, EXACTLY)
            size = measure(child, self._by_axis(child.capped(main, along), child.capped(cross, across)))[main]
        child.last_basis = max(size, child.frame[main])
        return child.last_basis

    def _bases(self) -> list[float]:
        flexible = [child for child in self.children if child.grow or child.shrink]
        # A lone child that can both grow and shrink ends up with what is left, so it is not measured.
        is_alone = self.space[self.main].is_exact and len(flexible) == 1 and flexible[0].grow and flexible[0].shrink
        return [0.0 if is_alone and child is flexible[0] else self._basis(child) for child in self.children]

    def _total(self, sizes: Sequence[float]) -> float:
        """The length of one line that has all the children at these sizes."""
        margins = add_up(child.outside[self.main] for child in self.children)
        return add_up(sizes) + margins + self.item.gap[self.main] * max(len(sizes) - 1, 0)

    def _cell(self, child: Item, basis: float, *, flexes: bool) -> Cell:
        margins = [
            None if child.has_auto_margin[side] else child.margin[side]
            for axis in (self.main, self.cross)
            for side in (axis, axis + 2)[:: -1 if self.item.is_reversed[axis] else 1]
        ]
        least, most = child.bounded(self.main, 0.0), child.maximum[self.main]
        return Cell(basis, child.grow * flexes, child.shrink * flexes, margins, [least, 0.0], [most, None], child.align)

    def _final_space(self, child: Item, length: float, *, one_line: bool) -> list[Space]:
        """What a child is offered once its length is known."""
        cross, is_exact = self.cross, self.space[self.cross].is_exact
        across = self._offer(child, cross, fills=is_exact and one_line and child.stretches(cross))
        if child.ratio:
            across = Space(child.by_ratio(cross, length), EXACTLY)
        elif child.is_relative(cross) and not is_exact:
            across = Space(across.size, UNLIMITED)
        return self._by_axis(Space(length, EXACTLY), child.capped(cross, across))

    def arrange(self, *, places: bool) -> list[float]:
        """The container's size. If it `places`, its children get their sizes and positions."""
        item, main, cross, children = self.item, self.main, self.cross, self.children
        raw = self._bases()
        bases = [child.limited(main, basis) for child, basis in zip(children, raw, strict=True)]
        length, needed = self.inner[main], self._total(bases)
        one_line = not (item.wraps and length is not None and self._total(raw) > length)
        flexes = True
        size = [item.bounded(axis, self.space[axis].size or 0.0) for axis in AXES]
        if length is None or (one_line and not self.space[main].is_exact):
            length = item.limited(main, needed + item.frame[main]) - item.frame[main]
            flexes = item.limited(main, needed + item.frame[main]) != needed + item.frame[main]
            skips_flexing = not places and self.space[cross].is_exact
            size[main] = item.bounded(main, (self._total(raw) if skips_flexing else length) + item.frame[main])
        if not places and self.space[cross].is_exact:
            return size

        cells = [self._cell(child, basis, flexes=flexes) for child, basis in zip(children, bases, strict=True)]
        style, gaps = item.node.style, (item.gap[main], item.gap[cross])
        row = Row(length, None, item.wraps, gaps, choice(style, "justifyContent"), choice(style, "alignContent"))
        lengths = [child.bounded(main, basis) for child, basis in zip(children, bases, strict=True)]
        if any(cell.grow or cell.shrink for cell in cells):
            lengths = [box.size[0] for box in solve(row, cells)[1:]]
        spaces = [self._final_space(*pair, one_line=one_line) for pair in zip(children, lengths, strict=True)]
        for child, cell, space in zip(children, cells, spaces, strict=True):
            if places and not child.stretches(cross):
                lay_out(child, space)
                cell.thickness = child.size[cross]
            else:
                cell.thickness = measure(child, space)[cross]
        if not self.space[cross].is_exact:
            size[cross] = item.bounded(cross, self._thickness(row, cells) + item.frame[cross])
        if places:
            self._place(row._replace(thickness=size[cross] - item.frame[cross]), cells, spaces, size)
            item.had_overflow = (one_line and self._total(lengths) > length + _OVERFLOW_TOLERANCE) or any(
                child.had_overflow or child.size[main] + child.outside[main] > length + _OVERFLOW_TOLERANCE
                for child in children
            )
        return size

    def _thickness(self, row: Row, cells: Sequence[Cell]) -> float:
        """The size across the main axis that the lines need."""
        if row.wraps or any(cell.align == "baseline" for cell in cells):
            return solve(row, cells)[0].size[1]
        pairs = zip(self.children, cells, strict=True)
        return max(((cell.thickness or 0.0) + child.outside[self.cross] for child, cell in pairs), default=0.0)

    def _place(self, row: Row, cells: Sequence[Cell], spaces: Sequence[list[Space]], size: Sequence[float]) -> None:
        cross = self.cross
        for child, cell, space in zip(self.children, cells, spaces, strict=True):
            if child.stretches(cross) and not child.ratio:
                cell.minimum[1], cell.maximum[1] = child.bounded(cross, 0.0), child.maximum[cross]
                # A line is as thick as its content only if there may be several.
                if row.wraps and row.align_lines == "stretch":
                    cell.minimum[1] = cell.thickness or 0.0
                elif row.wraps:
                    unlimited = Space(cell.thickness, UNLIMITED)
                    cell.minimum[1] = measure(child, self._by_axis(space[self.main], unlimited))[cross]
                cell.thickness = None
        for child, cell, space, box in zip(self.children, cells, spaces, solve(row, cells)[1:], strict=True):
            if child.stretches(cross):
                lay_out(child, self._by_axis(space[self.main], Space(box.size[1], EXACTLY)))
            self._position(child, cell, box, size)

    def _offset_in_line(self, child: Item, cell: Cell) -> float:
        """Across wrapped lines, Yoga drops the margins of a child at the start or centre, and all insets but one."""
        before, after = (margin or 0.0 for margin in cell.margins[2:])
        if child.align == "center":
            return (after - before) / 2
        if child.align == "flex-start":
            return child.leading_inset(self.cross, self.item.rtl) - before
        return 0.0

    def _position(self, child: Item, cell: Cell, box: Box, size: Sequence[float]) -> None:
        item, (along, across) = self.item, box.position
        offsets = [child.offset(axis) for axis in AXES]
        if item.wraps:
            offsets[self.cross] = self._offset_in_line(child, cell)
        # An automatic margin is never negative.
        for axis, position in (
            (self.main, along),
            (self.cross, max(across, 0.0) if cell.margins[2] is None else across),
        ):
            is_reversed = item.is_reversed[axis]
            position += item.edge[axis + 2 * is_reversed] + offsets[axis]
            if is_reversed != (axis == self.cross and item.wraps_back):
                position = size[axis] - child.size[axis] - position
            child.position[axis] = position
