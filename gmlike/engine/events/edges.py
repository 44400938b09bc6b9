"""The events of leaving the room or a view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import EVENTS
from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.geometry.boxes import Box

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

_OUTSIDE, _BOUNDARY = EVENTS["outside_room"], EVENTS["intersect_boundary"]
_VIEW_EVENTS = [(EVENTS[f"outside_view_{view}"], EVENTS[f"intersect_view_{view}"]) for view in range(8)]


def _outside(box: Box, area: Box) -> bool:
    return box[2] < area[0] or box[0] > area[2] or box[3] < area[1] or box[1] > area[3]


def _strictly_inside(box: Box, area: Box) -> bool:
    return box[0] > area[0] and box[2] < area[2] and box[1] > area[1] and box[3] < area[3]


def _check_room(world: World, instance: Instance) -> None:
    handlers, rooms = instance.__blueprint__.handlers, world.rooms
    if _OUTSIDE in handlers:
        was_outside = instance.__outside__
        instance.__outside__ = _outside(box_of(instance), (0, 0, rooms.width, rooms.height))
        if instance.__outside__ and not was_outside:
            world.events.perform(instance, _OUTSIDE)
    if _BOUNDARY in handlers and instance.__active__:
        left, top, right, bottom = box_of(instance)
        if left < 0.0 or top < 0.0 or right > rooms.right or bottom > rooms.bottom:
            world.events.perform(instance, _BOUNDARY)


def _check_view(world: World, instance: Instance, view: int) -> None:
    if (area := world.scenery.view_box(view)) is None:
        return
    outside, boundary = _VIEW_EVENTS[view]
    if instance.__active__ and _outside(box_of(instance), area):
        world.events.perform(instance, outside)
    box = box_of(instance)
    if instance.__active__ and outline_of(instance) and not _outside(box, area) and not _strictly_inside(box, area):
        world.events.perform(instance, boundary)


def run_edge_events(world: World) -> None:
    """Outside Room runs once each time an instance leaves. The others run on every step while their condition holds."""
    if not (instances := list(world.roster.phases["edges"])):
        return
    views = [view for view, events in enumerate(_VIEW_EVENTS) if any(map(world.roster.listeners.get, events))]
    for instance in instances:
        if instance.__active__:
            _check_room(world, instance)
            for view in views:
                _check_view(world, instance, view)
