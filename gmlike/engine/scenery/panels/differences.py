"""Recognising the layouts in which Yoga departs from CSS in ways that gmlike does not follow."""

from __future__ import annotations

from gmlike.engine.scenery.panels.items import Item
from gmlike.engine.scenery.panels.styles import choice
from gmlike.exact_maths import add_up

_TOLERANCE = 0.01


def _is_at_limit(item: Item, axis: int) -> bool:
    size, most = item.size[axis], item.maximum[axis]
    return size < item.bounded(axis, 0.0) + _TOLERANCE or (most is not None and size > most - _TOLERANCE)


def _wraps_differently(item: Item, child: Item) -> bool:
    cross = 1 - item.main
    lines = choice(item.node.style, "alignContent")
    if item.parent and item.stretches(1 - item.parent.main) and child.is_relative(1 - item.parent.main):
        return True
    has_column_margins = item.main == 1 and child.outside[cross]
    is_sized_again = child.ratio or child.in_flow or child.is_relative(item.main)
    return child.stretches(cross) and (bool(has_column_margins or is_sized_again) or lines != "flex-start")


def difference(item: Item) -> str | None:
    """What a container that has been laid out uses that Yoga may place differently, if anything."""
    flexible = [child for child in item.in_flow if child.grow or child.shrink]
    if len(flexible) > 1 and any(_is_at_limit(child, item.main) for child in flexible):
        return "flexible nodes of which one reaches its minimum or maximum"
    for factors in ([child.grow for child in flexible], [child.shrink for child in flexible]):
        if any(0 < total < 1 for total in (factors if item.wraps else [add_up(factors)])):
            return "flex factors that add up to less than 1"
    for child in item.in_flow:
        if any(child.has_auto_margin):
            return "automatic margins"
        if item.main == 0 and "baseline" in (child.align, choice(item.node.style, "alignItems")):
            return "baseline alignment"
        if item.wraps and _wraps_differently(item, child):
            return "stretching across wrapped lines"
    return None
