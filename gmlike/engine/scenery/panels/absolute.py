"""Laying out absolute items, which take up no space and so come after all that do."""

from __future__ import annotations

from gmlike.engine.scenery.panels.items import AXES, Item, offer
from gmlike.engine.scenery.panels.sizing import lay_out, measure
from gmlike.engine.scenery.panels.styles import choice

# How much of the free space comes before an item that has no insets. It is 0 for any other alignment.
_SHARES = {"center": 0.5, "space-around": 0.5, "space-evenly": 0.5, "flex-end": 1.0}


def place_absolute(item: Item, block: Item, origin: tuple[float, float] = (0.0, 0.0)) -> None:
    """Lay out the absolute items below an item. Their insets refer to `block`, in which the item is at `origin`."""
    for child in item.children:
        if child.is_absolute:
            child.resolve([block.size[axis] - block.border[axis] - block.border[axis + 2] for axis in AXES])
            lay_out(child, [offer(size, exact=True) for size in _size(child, block)])
            child.position = [_position(child, item, block, axis, origin[axis]) for axis in AXES]
        if child.is_static:
            place_absolute(child, block, (origin[0] + child.position[0], origin[1] + child.position[1]))
        else:
            place_absolute(child, child)


def _size(item: Item, block: Item) -> list[float]:
    known = list(item.wanted)
    for axis in AXES:
        before, after = item.inset[axis::2]
        if known[axis] is None and before is not None and after is not None:
            known[axis] = item.bounded(axis, (item.whole[axis] or 0.0) - before - after - item.outside[axis])
    for axis in AXES:
        if item.ratio and known[axis] is None and (other := known[1 - axis]) is not None:
            known[axis] = item.by_ratio(axis, other)
    space = [offer(size, exact=True) for size in known]
    # In a column, text wraps at the block's width.
    if known[0] is None and block.main == 1 and block.space[0].mode and (width := item.whole[0]):
        space[0] = offer(width - item.outside[0], exact=False)
    return measure(item, space)


def _position(item: Item, parent: Item, block: Item, axis: int, origin: float) -> float:
    before, after = item.inset[axis::2]
    if after is not None and (before is None or (axis == 0 and parent.rtl)):
        return block.size[axis] - block.border[axis + 2] - after - item.margin[axis + 2] - item.size[axis] - origin
    if before is not None:
        return block.border[axis] + before + item.margin[axis] - origin
    if axis == parent.main:
        share = _SHARES.get(choice(parent.node.style, "justifyContent"), 0.0)
    else:
        share = _SHARES.get(item.align, 0.0)
    if parent.is_reversed[axis] != (axis != parent.main and parent.wraps_back):
        share = 1 - share
    free = parent.size[axis] - parent.frame[axis] - item.size[axis] - item.outside[axis]
    return parent.edge[axis] + item.margin[axis] + free * share
