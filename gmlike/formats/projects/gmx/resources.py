"""The resources that a `.project.gmx` lists, in order, and the references between them."""

from __future__ import annotations

import posixpath
from dataclasses import dataclass
from typing import Any

from gmlike.assets import File
from gmlike.errors import Place
from gmlike.formats.projects.files import ProjectFiles, fold_name
from gmlike.formats.projects.gmx.xml_tree import Node, parse
from gmlike.progress import tracked

# Resource kinds whose missing `.gmx` file does not stop a game from playing.
_OPTIONAL_KINDS = ("sound", "font", "background", "extension")


def listed_path(node: Node) -> str:
    """The path in an entry of the project's file."""
    return node.content.strip().replace("\\", "/")


@dataclass(frozen=True)
class Resource:
    """One asset's `.gmx` file."""

    name: str
    index: int
    folder: str
    node: Node

    @property
    def base_fields(self) -> dict[str, Any]:
        """The asset's name and index."""
        return {"name": self.name, "index": self.index}


class Resources:
    """A project's resources. The files of each kind are read on first use."""

    def __init__(self, files: ProjectFiles, project: File) -> None:
        self.files = files
        self.project = parse(files.text(project), str(project), "assets")
        self._by_kind: dict[str, dict[str, Resource]] = {}

    def paths(self, kind: str) -> list[str]:
        """The paths that the project lists for one kind, in the order of its resource tree."""
        listed = map(listed_path, self.project.descendants(kind))
        return list(dict.fromkeys(filter(None, listed)))

    def all(self, kind: str) -> list[Resource]:
        """The resources of one kind, in index order."""
        return list(self._table(kind).values())

    def resolve(self, kind: str, node: Node, name: str) -> Resource | None:
        """The resource that a value names. A dangling reference is reported and treated as None."""
        if (wanted := node.reference(name)) is None:
            return None
        table = self._table(kind)
        found = table.get(wanted) or next(
            (table[known] for known in table if fold_name(known) == fold_name(wanted)), None
        )
        if found is None:
            self.files.notice(Place(node.place.file), f"the {kind} '{wanted}' is not in the project, so it is left out")
        return found

    def _table(self, kind: str) -> dict[str, Resource]:
        if kind not in self._by_kind:
            table = self._by_kind[kind] = {}
            for path in tracked(self.paths(kind), f"Reading each {kind}"):
                folder, name = posixpath.split(path)
                if name not in table and (node := self._read(kind, f"{path}.{kind}.gmx")):
                    table[name] = Resource(name, len(table), folder, node)
        return self._by_kind[kind]

    def _read(self, kind: str, path: str) -> Node | None:
        if file := self.files.find(path):
            return parse(self.files.text(file), str(file), kind)
        report = self.files.notice if kind in _OPTIONAL_KINDS else self.files.error
        report(Place(self.files.describe(path)), "the project lists this file, but it is missing")
        return parse(f"<{kind}/>", self.files.describe(path), kind) if kind in _OPTIONAL_KINDS else None
