"""Rooms, their instances and their views.

The editor saves a child room in full, including what it inherits. Only inherited code stays in the parent's folder.
"""

from __future__ import annotations

from collections.abc import Iterator

from gmlike.assets import Code, Placement, Room, View
from gmlike.assets.objects import MAX_ANCESTORS
from gmlike.assets.rooms import LOWEST_ID
from gmlike.formats.projects.common import PHYSICS_ERROR, instance_settings, make_view
from gmlike.formats.projects.files import ProjectFiles, base_name, safe_relative_path
from gmlike.formats.projects.yy.layers import LayerReader, flatten_layers
from gmlike.formats.projects.yy.records import Record
from gmlike.formats.projects.yy.resources import Resource, Resources
from gmlike.formats.projects.yy.ui_layers import UiReader
from gmlike.formats.projects.yy.variables import overrides_code

_ROOM_CODE = "RoomCreationCode.gml"
_Table = dict[str, tuple[str, Record]]


def read_room(resources: Resources, layers: LayerReader, resource: Resource, ui: UiReader) -> Room:
    """A room. The first also has the instances of the UI layers."""
    record = resource.record
    settings = record.record("roomSettings")
    if physics := record.record("physicsSettings").flag("PhysicsWorld"):
        resources.files.error(record.place, PHYSICS_ERROR, deferred=True)
    ancestry = _lineage(resources, resource)
    tables = [_instances(room) for room in ancestry]
    on_ui = ui.instances if resource.index == 0 else {}
    placements = tuple(_placements(resources, ancestry, tables, on_ui))
    return Room(
        **resource.base_fields,
        width=settings.size("Width", default=None),
        height=settings.size("Height", default=None),
        persistent=settings.flag("persistent"),
        layers=tuple(layers.read(layer, visible) for layer, visible in flatten_layers(record)),
        instances=placements,
        unused_ids=len(tables[0]) + len(on_ui) - len(placements),
        views=tuple(_view(resources, view) for view in record.records("views")[:8]),
        physics=physics,
        views_enabled=record.record("viewSettings").flag("enableViews"),
        creation_code=_room_code(resources.files, ancestry),
    )


def _lineage(resources: Resources, room: Resource) -> list[Resource]:
    """The room and its ancestors, nearest first."""
    ancestry = [room]
    while parent := resources.resolve("GMRoom", ancestry[-1].record, "parentRoom", "parentId"):
        if any(parent is known for known in ancestry):
            raise room.record.damaged(f"the room {parent.name} inherits from itself")
        if len(ancestry) > MAX_ANCESTORS:
            raise room.record.damaged(f"the room is past the limit of {MAX_ANCESTORS} ancestors")
        ancestry.append(parent)
    return ancestry


def _room_code(files: ProjectFiles, ancestry: list[Resource]) -> Code | None:
    room, *parents = ancestry
    if parents and room.record.flag("inheritCode") and (inherited := _room_code(files, parents)):
        return inherited
    if not (named := room.record.text("creationCodeFile").replace("\\", "/")):
        return None
    # After a room is copied or renamed the path still names the old folder, and it may be from another machine.
    own = f"{room.folder}/{base_name(named)}"
    candidates = (own, f"{room.folder}/{_ROOM_CODE}", "/".join(named.split("/")[-3:]))
    return files.code(next((path for path in candidates if safe_relative_path(path) and files.find(path)), own))


def _instances(room: Resource) -> _Table:
    """A room's instances with their layers' names, keyed as in the room's creation order list."""
    found: _Table = {}
    for layer, _ in flatten_layers(room.record):
        for instance in layer.records("instances"):
            key = instance.text("id") or instance.name
            # A merge can leave two instances with one name, and both are in the room.
            found[key if key not in found else f"{key} {len(found)}"] = layer.name, instance
    return found


def _placements(
    resources: Resources, ancestry: list[Resource], tables: list[_Table], on_ui: dict[str, tuple[Resource, Record]]
) -> Iterator[Placement]:
    order = ancestry[0].record.references("instanceCreationOrder", "instanceCreationOrderIDs")
    # Ids follow the layers' order. Every room starts at the lowest, until `as_exported` gives each its own range.
    entries: dict[str, tuple[str | None, Record]] = {**tables[0]}
    # Where a room's instance has the name of a UI layer's, the creation order means the room's.
    ui_names = {name if name not in tables[0] else f"{name} ui": name for name in on_ui}
    entries |= {key: (None, on_ui[name][1]) for key, name in ui_names.items()}
    ids = {key: number for number, key in enumerate(entries, LOWEST_ID)}
    for key in dict.fromkeys([*order, *entries]):
        if key not in entries:
            continue
        layer, record = entries[key]
        lineage = [on_ui[ui_names[key]][0]] if key in ui_names else ancestry
        if record.flag("ignore") or not (owner := resources.resolve("GMObject", record, "objectId", "objId")):
            continue
        yield Placement(
            object=owner.name,
            x=record.number("x", default=None),
            y=record.number("y", default=None),
            name=ui_names.get(key, record.name),
            id=ids[key],
            layer=layer,
            settings=instance_settings(
                record.number("scaleX", default=1),
                record.number("scaleY", default=1),
                record.number("rotation"),
                record.colour(),
                record.number("imageIndex"),
                record.number("imageSpeed", default=1),
            ),
            overrides=overrides_code(resources, owner, record.records("properties")),
            creation_code=_instance_code(resources.files, lineage, tables, record),
        )


def _instance_code(
    files: ProjectFiles, ancestry: list[Resource], tables: list[_Table], instance: Record
) -> Code | None:
    if len(ancestry) > 1 and instance.flag("inheritCode"):
        original = tables[1].get(instance.reference("inheritedItemId", "m_originalParentID") or "")
        if original and (inherited := _instance_code(files, ancestry[1:], tables[1:], original[1])):
            return inherited
    named = base_name(instance.text("creationCodeFile"))
    if not named and not instance.flag("hasCreationCode"):
        return None
    folder, default_name = ancestry[0].folder, f"InstanceCreationCode_{instance.name}.gml"
    return files.code(folder, named if named and files.find(folder, named) else default_name)


def _view(resources: Resources, record: Record) -> View:
    followed = resources.resolve("GMObject", record, "objectId", "objId")
    return make_view(record, followed.name if followed else None)
