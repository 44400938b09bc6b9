"""Where a table that is being written puts its files, and how it refers to other assets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gmlike.assets import Asset, Code, File, PythonName
from gmlike.errors import InputError
from gmlike.formats.room_files.nodes import GML_NAME
from gmlike.formats.room_files.writing.folder import Folder, numbered_names
from gmlike.formats.room_files.writing.python_files import copy_python
from gmlike.formats.text import decode

# Any other file gets a suffix that no tool acts on: pytest would run an included conftest.py or test.txt.
_INERT_SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".wav", ".ogg", ".mp3", ".ttf", ".otf", ".json", ".csv")
# Keys that would add nothing to a file's name.
_UNSAID = ("events", "moments", "images", "file", "atlas")


@dataclass
class Written:
    """What has gone into a game's folder so far."""

    folder: Folder
    # The Python files that are there, by the path that the game calls them.
    python: dict[Path, str]
    keys: dict[tuple[str, int | None], str] = field(default_factory=dict)
    object_keys: dict[str, str] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    copies: dict[File | Code, str] = field(default_factory=dict)

    def give_keys(self, assets: Iterable[Asset]) -> None:
        """Give each asset its name as its key or, where GML cannot spell that or it is taken, a key like it."""
        odd = []
        for asset in assets:
            if self.take(asset.name):
                self.keys[asset.kind, asset.index] = asset.name
            else:
                odd.append(asset)
        for asset in odd:
            stem = f"{asset.kind}_{re.sub(r'[^A-Za-z0-9_]+', '_', asset.name)}"
            self.keys[asset.kind, asset.index] = next(filter(self.take, numbered_names(stem)))

    def take(self, name: str) -> bool:
        """Reserve a name, if the reader would accept it."""
        is_free = name not in self.names and GML_NAME.fullmatch(name) is not None
        self.names.add(name)
        return is_free


@dataclass(frozen=True)
class Outlet:
    """A spot in a document. Files are named after `trail`, and `to_root` leads from the document to the folder."""

    written: Written
    trail: tuple[str, ...] = ()
    to_root: str = ""

    def within(self, key: str | int) -> Outlet:
        """The spot one key further in."""
        if key in _UNSAID and len(self.trail) > 1:
            return self
        return Outlet(self.written, (*self.trail, str(key)), self.to_root)

    def key_of(self, asset: Asset) -> str:
        """The key of an asset's table."""
        return self.written.keys[asset.kind, asset.index]

    def key_of_object(self, name: str) -> str:
        """The key of the table of the object with this name."""
        return self.written.object_keys.get(name, name)

    def naming(self, name: str) -> dict[str, str]:
        """The key and value by which a table gives itself this name."""
        return {"name" if self.written.take(name) else "exact_name": name}

    def file(self, file: File) -> str:
        """Copy a file, and return the way to it."""
        if file not in self.written.copies:
            suffix = PurePosixPath(file.member or file.path.name).suffix.lower()
            last = self.trail[-1]
            stem = last[: -len(suffix)] if suffix and last.lower().endswith(suffix) else last
            suffix = suffix if suffix in _INERT_SUFFIXES else f"{suffix if suffix[1:].isalnum() else ''}.data"
            self.written.copies[file] = self._add(stem, suffix, file.read())
        return self.to_root + self.written.copies[file]

    def code(self, code: Code, *, shared: bool = True) -> str | Mapping[str, str]:
        """Write GML to a file. What is blank, or would not come back from a file as it is, stays in the document."""
        if not (shared and code in self.written.copies):
            content = _as_file(code.text)
            if content is None:
                return code.text
            self.written.copies[code] = self._add(self.trail[-1], ".gml", content)
        return {"file": self.to_root + self.written.copies[code]}

    def python(self, name: PythonName) -> str:
        """Copy a Python file unless it is there already, and return the way to a name in it."""
        there = self.written.python
        file = name.file if name.file in there else name.file.resolve()
        if file not in there:
            copy_python(file, self.written.folder, there)
        return f"{self.to_root}{there[file]}:{name.name}"

    def _add(self, stem: str, suffix: str, content: bytes) -> str:
        folders, inner = self.trail[:-1][:2], self.trail[2:-1]
        path = self.written.folder.free_path([*folders, "_".join([*inner, stem])], suffix)
        self.written.folder.add(path, content)
        return path


def _as_file(text: str) -> bytes | None:
    with suppress(UnicodeError, InputError):
        if text.strip() and decode(content := text.encode(), "") == text:
            return content
    return None
