"""The `objects` of a room file."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from gmlike.assets import Code, Event, EventType, ObjectAsset, PythonName, Sprite, parse_event
from gmlike.assets.events import EVENTS
from gmlike.formats.room_files.keys import MISPLACED
from gmlike.formats.room_files.nodes import Node, unknown_name

_KEYS = ("sprite", "mask", "parent", "solid", "visible", "persistent", "depth", "events", "python")
_ADVICE = MISPLACED | {name: f"An event goes under 'events', as events.{name}" for name in EVENTS}
# Each generation is a Python class, and Python recurses through them.
MAX_ANCESTORS = 200


def read_objects(nodes: Mapping[str, Node], sprites: Mapping[str, Sprite]) -> dict[str, ObjectAsset]:
    """Every object, in the order written, which is the order of their indexes."""
    objects = {name: _read_object(node, index, nodes, sprites) for index, (name, node) in enumerate(nodes.items())}
    for name in objects:
        lineage = [name]
        while (parent := objects[lineage[-1]].parent) is not None:
            if parent in lineage:
                circle = " -> ".join([*lineage[lineage.index(parent) :], parent])
                raise nodes[lineage[-1]].get("parent").error(f"the parents go in a circle: {circle}")
            if len(lineage) > MAX_ANCESTORS:
                raise nodes[name].get("parent").error(f"an object may have {MAX_ANCESTORS} ancestors, and no more")
            lineage.append(parent)
    return objects


def _read_object(node: Node, index: int, names: Collection[str], sprites: Mapping[str, Sprite]) -> ObjectAsset:
    node.table(_KEYS, _ADVICE)
    sprite, mask, parent, solid, visible, persistent, depth, events, python = map(node.get, _KEYS)
    if python.given and events.given:
        raise events.key_error("an object's events come from 'python' or from 'events', not from both")
    return ObjectAsset(
        name=str(node.key),
        index=index,
        sprite=sprites[sprite.known("sprite", sprites)] if sprite.given else None,
        mask=sprites[mask.known("sprite", sprites)] if mask.given else None,
        parent=parent.known("object", names) if parent.given else None,
        solid=solid.flag() if solid.given else None,
        visible=visible.flag() if visible.given else None,
        persistent=persistent.flag() if persistent.given else None,
        depth=depth.number() if depth.given else None,
        events=_read_events(events, names) if events.given else {},
        python=_read_python(python) if python.given else None,
    )


def _read_events(table: Node, objects: Collection[str]) -> dict[Event, tuple[Code, ...]]:
    events: dict[Event, tuple[Code, ...]] = {}
    for name, node in table.entries().items():
        try:
            event = parse_event(name)
        except ValueError as error:
            raise node.key_error(str(error)) from None
        if event.type == EventType.COLLISION and event.number not in objects:
            raise node.key_error(unknown_name("object", str(event.number), objects))
        if event in events:
            raise node.key_error(f"the event '{event.name}' is given twice")
        events[event] = tuple(block.code() for block in node.one_or_more())
    return events


def _read_python(node: Node) -> PythonName:
    file, _, name = node.text('"file.py:Class"').rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        raise node.mismatch('"file.py:Class"')
    return PythonName(node.file(file), name, node.place())
