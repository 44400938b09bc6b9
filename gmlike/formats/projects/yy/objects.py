"""Objects with their events, and timelines."""

from __future__ import annotations

from collections.abc import Sequence

from gmlike.assets import EVENTS, Code, Event, EventType, ObjectAsset, Sprite, Timeline
from gmlike.formats.projects.files import ProjectFiles
from gmlike.formats.projects.yy.records import Record
from gmlike.formats.projects.yy.resources import Resource, Resources
from gmlike.formats.projects.yy.sprites import resolve_sprite
from gmlike.formats.projects.yy.variables import definitions_code

# The prefix of an event's file name, indexed by event type.
_PREFIXES = (
    "Create", "Destroy", "Alarm", "Step", "Collision", "Keyboard", "Mouse", "Other", "Draw", "KeyPress", "KeyRelease",
    "Trigger", "CleanUp", "Gesture", "PreCreate",
)  # fmt: skip


def read_object(resources: Resources, sprites: Sequence[Sprite], resource: Resource) -> ObjectAsset:
    """An object. Only the events that it lists exist, whatever other files are in its folder."""
    record = resource.record
    events = dict(filter(None, (_event(resources, resource, entry) for entry in record.records("eventList"))))
    if definitions := definitions_code(resources, resource):
        events[EVENTS["pre_create"]] = definitions
    parent = resources.resolve("GMObject", record, "parentObjectId")
    return ObjectAsset(
        **resource.base_fields,
        sprite=resolve_sprite(resources, sprites, record, "spriteId"),
        mask=resolve_sprite(resources, sprites, record, "spriteMaskId", "maskSpriteId"),
        parent=parent.name if parent else None,
        solid=record.flag("solid"),
        visible=record.flag("visible", default=True),
        persistent=record.flag("persistent"),
        events={event: (code,) for event, code in events.items()},
    )


def _event(resources: Resources, owner: Resource, entry: Record) -> tuple[Event, Code] | None:
    files = resources.files
    kind, number = entry.size("eventType", "eventtype", default=None), entry.size("eventNum", "enumb")
    if kind >= len(_PREFIXES):
        raise entry.damaged(f"an event is of type {kind}, which gmlike does not know")
    if kind != EventType.COLLISION:
        return Event(kind, number), files.code(owner.folder, f"{_PREFIXES[kind]}_{number}.gml")
    if (target := resources.resolve("GMObject", entry, "collisionObjectId")) is None:
        return None
    suffixes = (entry.text("id"), target.key, target.name) if resources.by_guid else (target.name,)
    names = [f"Collision_{suffix}.gml" for suffix in suffixes]
    name = next((name for name in names if files.find(owner.folder, name)), names[0])
    return Event(kind, target.name), files.code(owner.folder, name)


def read_timeline(files: ProjectFiles, resource: Resource) -> Timeline:
    """A timeline."""
    steps = sorted(moment.integer("moment") for moment in resource.record.records("momentList"))
    moments = {step: files.code(resource.folder, f"moment_{step}.gml") for step in steps}
    return Timeline(**resource.base_fields, moments=moments)
