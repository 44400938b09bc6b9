"""Calculating the layout of a tree of flex panel nodes, as GameMaker does with Yoga."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from gmlike.engine.scenery.panels.absolute import place_absolute
from gmlike.engine.scenery.panels.differences import difference
from gmlike.engine.scenery.panels.items import AXES, Item, Space, offer
from gmlike.engine.scenery.panels.nodes import Layout, Node, Panels
from gmlike.engine.scenery.panels.sizing import lay_out
from gmlike.engine.scenery.panels.styles import single
from gmlike.values.work import spend

if TYPE_CHECKING:
    from gmlike.engine.world import World

# Nominal microseconds to read one node's style and store its layout.
_NODE_WORK = 80
# Yoga takes numbers that are this close to be equal.
_TOLERANCE = 0.0001


def calculate_layout(world: World, root: Node, width: float | None, height: float | None, rtl: bool = False) -> None:
    """Set the `layout` of a node and of all below it, on a canvas of this size. None is no limit."""
    nodes = list(root.walk())
    spend(len(nodes), _NODE_WORK)
    top = Item(root, None, rtl)
    top.resolve([size if size is not None and math.isfinite(single(size)) else None for size in (width, height)])
    lay_out(top, [_root_space(top, axis) for axis in AXES])
    top.position = [top.margin[axis] + top.offset(axis) for axis in AXES]
    place_absolute(top, top)
    for node in nodes:
        node.layout = Layout()
    _store(world, top, (0.0, 0.0))


def _root_space(root: Item, axis: int) -> Space:
    """With no size and no maximum of its own, the root fills the canvas."""
    if root.wanted[axis] is not None:
        return offer(root.wanted[axis], exact=True)
    most = root.maximum[axis]
    size = root.whole[axis] if most is None else most
    return offer(None if size is None else size - root.outside[axis], exact=most is None)


def _rounded(value: float, scale: float, *, ceil: bool = False, floor: bool = False) -> float:
    if not math.isfinite(scaled := value * scale):
        return value
    fraction = scaled % 1
    if fraction < _TOLERANCE or fraction > 1 - _TOLERANCE or not (ceil or floor):
        ceil = fraction > 0.5 - _TOLERANCE
    return single((scaled - fraction + ceil) / scale)


def _on_grid(item: Item, axis: int, start: float, scale: float) -> tuple[float, float]:
    """An item's position and size. Its edges are rounded on the canvas, where it is at `start`, so that none gape."""
    position, size = item.position[axis], item.size[axis]
    if not scale:
        return single(position), single(size)
    # What is measured is taken to be text, which must not lose a fraction of its size.
    is_text = item.node.measure is not None
    is_whole = not _TOLERANCE <= size * scale % 1 <= 1 - _TOLERANCE
    end = _rounded(start + size, scale, ceil=is_text and not is_whole, floor=is_text and is_whole)
    return _rounded(position, scale, floor=is_text), single(end - _rounded(start, scale, floor=is_text))


def _far_edge(item: Item, axis: int) -> float:
    """Yoga's `right` or `bottom`."""
    if (parent := item.parent) and parent.is_reversed[axis]:
        return single(parent.size[axis] - item.position[axis] - item.size[axis])
    return single(item.margin[axis + 2] + item.offset(axis))


def _store(world: World, item: Item, origin: tuple[float, float]) -> None:
    if found := difference(item):
        world.console.stand_in("flexpanel_calculate_layout", f"GameMaker may differ for a layout with {found}.")
    scale = world.part(Panels).rounding_scale
    start = origin[0] + item.position[0], origin[1] + item.position[1]
    (left, width), (top, height) = (_on_grid(item, axis, start[axis], scale) for axis in AXES)
    item.node.layout = Layout(
        left, top, width, height, _far_edge(item, 0), _far_edge(item, 1), tuple(item.padding), tuple(item.margin),
        "rtl" if item.rtl else "ltr", item.had_overflow,
    )  # fmt: skip
    for child in item.children:
        _store(world, child, start)
