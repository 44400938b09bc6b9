"""The `objects` of a room file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gmlike.assets import EVENTS, Code, Event, EventType, ObjectAsset, parse_event
from gmlike.assets.objects import DEFAULT_SETTINGS, MAX_ANCESTORS
from gmlike.formats.room_files.fields import FINITE, OBJECT, PYTHON, SPRITE, Codec, asset_schema
from gmlike.formats.room_files.keys import TOP_LEVEL_HINTS
from gmlike.formats.room_files.names import Names
from gmlike.formats.room_files.nodes import Node, unknown_name

if TYPE_CHECKING:
    from gmlike.formats.room_files.writing.context import WriteContext


def _read_events(table: Node, names: Names) -> dict[Event, tuple[Code, ...]]:
    events: dict[Event, tuple[Code, ...]] = {}
    for name, node in table.entries().items():
        try:
            event = parse_event(name)
        except ValueError as error:
            raise node.key_error(str(error)) from None
        if event.type == EventType.COLLISION:
            if event.number not in names.objects:
                raise node.key_error(unknown_name("object", str(event.number), names.objects))
            event = Event(event.type, names.objects[str(event.number)])
        if event in events:
            raise node.key_error(f"the event '{event.name}' is given twice")
        events[event] = tuple(block.code() for block in node.one_or_more())
    return events


def _write_events(events: Mapping[Event, tuple[Code, ...]], context: WriteContext) -> dict[str, Any]:
    table = {}
    for event, blocks in events.items():
        key = _event_key(event, context)
        written = [context.child(key).code(block) for block in blocks]
        table[key] = written[0] if len(written) == 1 else written
    return table


def _event_key(event: Event, context: WriteContext) -> str:
    if event.type == EventType.COLLISION:
        return Event(event.type, context.key_of_object(str(event.number))).name
    try:
        parse_event(event.name)
    except ValueError:
        # A keyboard event with an out-of-range key code.
        return f"event_{event.type}_{event.number}"
    return event.name


OBJECT_SCHEMA = asset_schema(
    ObjectAsset,
    {
        "sprite": SPRITE,
        "mask": SPRITE,
        "parent": OBJECT,
        "depth": FINITE,
        "events": Codec(_read_events, _write_events),
        "python": PYTHON,
    },
    hints=TOP_LEVEL_HINTS | {name: f"An event goes under 'events', as events.{name}" for name in EVENTS},
)


def read_objects(nodes: Mapping[str, Node], names: Names) -> tuple[ObjectAsset, ...]:
    """Every object, in the order written, which is the order of their indexes."""
    objects = []
    for index, (key, node) in enumerate(nodes.items()):
        if "python" in node and "events" in node:
            raise node.get("events").key_error("an object's events come from 'python' or from 'events', not from both")
        objects.append(OBJECT_SCHEMA.read(node, names, name=names.objects[key], index=index))
    for key in nodes:
        ancestry = [key]
        while (parent := nodes[ancestry[-1]].get("parent")).given:
            if parent.value in ancestry:
                cycle = " -> ".join([*ancestry[ancestry.index(parent.value) :], parent.value])
                raise parent.error(f"the parents go in a circle: {cycle}")
            if len(ancestry) > MAX_ANCESTORS:
                raise nodes[key].get("parent").error(f"an object may have {MAX_ANCESTORS} ancestors, and no more")
            ancestry.append(parent.value)
    return tuple(objects)


def write_object(asset: ObjectAsset, context: WriteContext) -> dict[str, Any]:
    """The table of one object."""
    table = OBJECT_SCHEMA.write(asset, context)
    if asset.python:
        return table
    return {key: value for key, value in table.items() if DEFAULT_SETTINGS.get(key) != value}
