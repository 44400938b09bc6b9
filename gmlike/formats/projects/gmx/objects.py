"""Objects with their events, and timelines."""

from __future__ import annotations

from collections.abc import Sequence

from gmlike.assets import Code, Event, EventType, ObjectAsset, Sprite, Timeline
from gmlike.formats.projects.gmx.actions import event_code
from gmlike.formats.projects.gmx.resources import Resource, Resources
from gmlike.formats.projects.gmx.xml_tree import Node


def read_object(resources: Resources, sprites: Sequence[Sprite], resource: Resource) -> ObjectAsset:
    """An object."""
    node = resource.node
    events: dict[Event, tuple[Code, ...]] = {}
    for entry in node.items("events"):
        if event := _event(resources, entry):
            events[event] = (event_code(resources, entry),)
    sprite, mask = (resources.resolve("sprite", node, name) for name in ("spriteName", "maskName"))
    parent = resources.resolve("object", node, "parentName")
    return ObjectAsset(
        **resource.base_fields,
        sprite=sprites[sprite.index] if sprite else None,
        mask=sprites[mask.index] if mask else None,
        parent=parent.name if parent else None,
        solid=node.flag("solid"),
        visible=node.flag("visible", default=True),
        persistent=node.flag("persistent"),
        depth=node.number("depth"),
        events=events,
    )


def _event(resources: Resources, entry: Node) -> Event | None:
    if (kind := entry.size("eventtype", None)) != EventType.COLLISION:
        return Event(kind, entry.size("enumb"))
    target = resources.resolve("object", entry, "ename")
    return Event(kind, target.name) if target else None


def read_timeline(resources: Resources, resource: Resource) -> Timeline:
    """A timeline."""
    entries = {entry.integer("step"): entry for entry in resource.node.descendants("entry")}
    moments = {step: event_code(resources, entries[step]) for step in sorted(entries)}
    return Timeline(**resource.base_fields, moments=moments)
