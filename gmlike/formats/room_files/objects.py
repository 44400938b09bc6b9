"""The `objects` of a room file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gmlike.assets import EVENTS, Code, Event, EventType, ObjectAsset, parse_event
from gmlike.assets.objects import DEFAULT_SETTINGS, MAX_ANCESTORS
from gmlike.formats.room_files.fields import FINITE, OBJECT, PYTHON, SPRITE, Kind, asset_record
from gmlike.formats.room_files.keys import MISPLACED
from gmlike.formats.room_files.names import Names
from gmlike.formats.room_files.nodes import Node, unknown_name

if TYPE_CHECKING:
    from gmlike.formats.room_files.writing.outlet import Outlet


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


def _write_events(events: Mapping[Event, tuple[Code, ...]], outlet: Outlet) -> dict[str, Any]:
    table = {}
    for event, blocks in events.items():
        key = _event_key(event, outlet)
        written = [outlet.within(key).code(block) for block in blocks]
        table[key] = written[0] if len(written) == 1 else written
    return table


def _event_key(event: Event, outlet: Outlet) -> str:
    if event.type == EventType.COLLISION:
        return Event(event.type, outlet.key_of_object(str(event.number))).name
    try:
        parse_event(event.name)
    except ValueError:
        # The event of a key that no keyboard has.
        return f"event_{event.type}_{event.number}"
    return event.name


OBJECT_RECORD = asset_record(
    ObjectAsset,
    {
        "sprite": SPRITE,
        "mask": SPRITE,
        "parent": OBJECT,
        "depth": FINITE,
        "events": Kind(_read_events, _write_events),
        "python": PYTHON,
    },
    advice=MISPLACED | {name: f"An event goes under 'events', as events.{name}" for name in EVENTS},
)


def read_objects(nodes: Mapping[str, Node], names: Names) -> tuple[ObjectAsset, ...]:
    """Every object, in the order written, which is the order of their indexes."""
    objects = []
    for index, (key, node) in enumerate(nodes.items()):
        if "python" in node and "events" in node:
            raise node.get("events").key_error("an object's events come from 'python' or from 'events', not from both")
        objects.append(OBJECT_RECORD.read(node, names, name=names.objects[key], index=index))
    for key in nodes:
        lineage = [key]
        while (parent := nodes[lineage[-1]].get("parent")).given:
            if parent.value in lineage:
                circle = " -> ".join([*lineage[lineage.index(parent.value) :], parent.value])
                raise parent.error(f"the parents go in a circle: {circle}")
            if len(lineage) > MAX_ANCESTORS:
                raise nodes[key].get("parent").error(f"an object may have {MAX_ANCESTORS} ancestors, and no more")
            lineage.append(parent.value)
    return tuple(objects)


def write_object(asset: ObjectAsset, outlet: Outlet) -> dict[str, Any]:
    """The table of one object."""
    table = OBJECT_RECORD.write(asset, outlet)
    if asset.python:
        return table
    return {key: value for key, value in table.items() if DEFAULT_SETTINGS.get(key) != value}
