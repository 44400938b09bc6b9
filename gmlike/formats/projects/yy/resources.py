"""The resources that a `.yyp` lists, in order, and the references between them."""

from __future__ import annotations

import posixpath
from dataclasses import dataclass
from typing import TypedDict

from gmlike.assets import File
from gmlike.errors import Place, Problem
from gmlike.formats.projects.files import ProjectFiles, fold_name
from gmlike.formats.projects.yy.records import Record, parse
from gmlike.progress import tracked

# Resource kinds, keyed by folder, whose missing `.yy` file does not stop a game from playing.
_OPTIONAL_KINDS = {
    "sounds": "GMSound",
    "fonts": "GMFont",
    "shaders": "GMShader",
    "sequences": "GMSequence",
    "particles": "GMParticleSystem",
    "scripts": "GMScript",
    "datafiles_yy": "",
    "views": "",
}
_KINDS = {
    *_OPTIONAL_KINDS.values(),
    *("GMSprite", "GMTileSet", "GMObject", "GMRoom", "GMPath", "GMTimeline", "GMAnimCurve", "GMExtension"),
    *("GMFolder", "GMIncludedFile", "GMNotes", "GMRoomUI"),
}
_MISSING = "the project lists this file, but it is missing"
_UNUSED_FOLDERS = ("notes", "options", "configs")


class BaseFields(TypedDict):
    """The fields that every asset has."""

    name: str
    index: int
    tags: tuple[str, ...]


@dataclass
class Resource:
    """One asset's `.yy` file. Other files refer to it by `key`."""

    key: str
    name: str
    folder: str
    record: Record
    index: int = 0

    @property
    def base_fields(self) -> BaseFields:
        """The asset's name, index and tags."""
        return BaseFields(name=self.name, index=self.index, tags=self.record.strings("tags"))


class Resources:
    """A project's resources, with all of their files parsed."""

    def __init__(self, files: ProjectFiles, project: File) -> None:
        self.files = files
        self.project = parse(files.text(project), str(project))
        if "resources" not in self.project:
            raise self.project.damaged('it has no list of "resources", so it is not a GameMaker project')
        # Before 2.3, references are GUIDs and scripts are functions.
        self.by_guid = "modelName" in self.project
        # The files that the game cannot do without if another asset refers to them, and which are missing.
        self._missing: dict[str, Place] = {}
        self._by_kind: dict[str, dict[str, Resource]] = {}
        for entry in tracked(self.project.records("resources"), "Reading the project"):
            self._add(entry)
        # Before 2.3 the list is sorted by GUID, an order that no later version keeps.
        self.listed_rooms = () if self.by_guid else tuple(room.name for room in self.all("GMRoom"))
        ranks = {key: rank for rank, key in enumerate(self._tree_order() if self.by_guid else self._room_order())}
        for kind, table in self._by_kind.items():
            ordered = sorted(table.values(), key=lambda resource: ranks.get(resource.key, len(ranks)))
            self._by_kind[kind] = {resource.key: resource for resource in ordered}
            for index, resource in enumerate(ordered):
                resource.index = index

    def all(self, kind: str) -> list[Resource]:
        """The resources of one kind, in index order."""
        return list(self._by_kind.get(kind, {}).values())

    def resolve(self, kind: str, record: Record, *keys: str) -> Resource | None:
        """The resource that a record refers to. A dangling reference is reported and treated as None."""
        if (key := record.reference(*keys)) is None:
            return None
        table = self._by_kind.get(kind, {})
        found = table.get(key) or next((table[known] for known in table if fold_name(known) == fold_name(key)), None)
        if found is None and (place := self._missing.get(fold_name(key))):
            self.files.escalate(Problem(place, _MISSING, "notice"))
        if found is None:
            what = kind.removeprefix("GM").lower()
            self.files.notice(record.place, f"the {what} '{key}' is not in the project, so it is left out")
        return found

    def _add(self, entry: Record) -> None:
        listed = entry.record("Value" if self.by_guid else "id")
        path = listed.text("resourcePath", "path").replace("\\", "/")
        if not path:
            raise entry.damaged("one of its resources has no path")
        top = path.partition("/")[0].lower()
        if top in _UNUSED_FOLDERS:
            return
        if file := self.files.find(path):
            record = parse(self.files.text(file), str(file))
            if not (kind := record.kind):
                raise record.damaged("it does not say what kind of asset it is")
            if kind not in _KINDS and not kind.endswith("Options"):
                self.files.notice(record.place, f"gmlike does not know the kind of asset {kind!r}, and leaves it out")
        else:
            self.files.notice(place := Place(self.files.describe(path)), _MISSING)
            if top not in _OPTIONAL_KINDS:
                self._missing[fold_name(entry.text("Key") if self.by_guid else listed.name)] = place
            record, kind = parse("{}", self.files.describe(path)), _OPTIONAL_KINDS.get(top, "")
        name = listed.name or record.name or posixpath.splitext(posixpath.basename(path))[0]
        key = entry.text("Key") if self.by_guid else name
        self._by_kind.setdefault(kind, {}).setdefault(key, Resource(key, name, posixpath.dirname(path), record))

    def _room_order(self) -> list[str]:
        rooms = [self.resolve("GMRoom", node, "roomId") for node in self.project.records("RoomOrderNodes")]
        return list(dict.fromkeys([*(room.key for room in rooms if room), *self.project.references("RoomOrder")]))

    def _tree_order(self) -> list[str]:
        """Every key in the order of the editor's resource tree, which determines asset indices."""
        folders = {folder.key: folder.record for folder in self.all("GMFolder")}
        inner = {child for record in folders.values() for child in record.references("children")}
        roots = [key for key in folders if key not in inner]
        pending = sorted(roots, key=lambda key: folders[key].flag("isDefaultView"))
        order: dict[str, None] = {}
        while pending:
            if (key := pending.pop()) not in order:
                order[key] = None
                pending += reversed(folders[key].references("children")) if key in folders else []
        rooms = self.all("GMRoom")
        if len(rooms) > 1 and (unordered := [room.name for room in rooms if room.key not in order]):
            problem = (
                f"the files in views/ do not give the order of these rooms, so they come last: {', '.join(unordered)}"
            )
            self.files.notice(self.project.place, problem)
        return list(order)
