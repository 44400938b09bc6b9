"""The context for writing a table: where its files go, and how it refers to other assets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gmlike.assets import Asset, Code, File, PythonName
from gmlike.errors import InputError
from gmlike.formats.room_files.collages import Collage
from gmlike.formats.room_files.nodes import GML_NAME
from gmlike.formats.room_files.writing.folder import Folder, numbered_names
from gmlike.formats.room_files.writing.python_files import copy_python
from gmlike.formats.text import decode

# Any other file gets a suffix that no program acts on: pytest would run an included conftest.py or test.txt.
_SAFE_SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".wav", ".ogg", ".mp3", ".ttf", ".otf", ".json", ".csv")
# Keys that would add nothing to a file's name.
_KEYS_OMITTED_FROM_PATHS = ("events", "moments", "images", "file", "atlas", "vertex", "fragment")


@dataclass
class WriteState:
    """What has been written to a game's folder so far."""

    folder: Folder
    # The path in the folder of each Python file written, keyed by the path that the game uses for it.
    python: dict[Path, str]
    keys: dict[tuple[str, int | None], str] = field(default_factory=dict)
    object_keys: dict[str, str] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    copies: dict[File | Code, str] = field(default_factory=dict)

    def assign_keys(self, assets: Iterable[Asset]) -> None:
        """Use each asset's name as its key or, if that is not a GML identifier or is taken, a similar unique key."""
        unkeyed = []
        for asset in assets:
            if self.reserve(asset.name):
                self.keys[asset.kind, asset.index] = asset.name
            else:
                unkeyed.append(asset)
        for asset in unkeyed:
            stem = f"{asset.kind}_{re.sub(r'[^A-Za-z0-9_]+', '_', asset.name)}"
            self.keys[asset.kind, asset.index] = next(filter(self.reserve, numbered_names(stem)))

    def reserve(self, name: str) -> bool:
        """Reserve a name. Returns whether it was unused and valid, so that the reader will accept it."""
        is_free = name not in self.names and GML_NAME.fullmatch(name) is not None
        self.names.add(name)
        return is_free


@dataclass(frozen=True)
class WriteContext:
    """A position in a document. Files are named after `key_path`. `to_root` is the path to the game's folder."""

    state: WriteState
    key_path: tuple[str, ...] = ()
    to_root: str = ""

    def child(self, key: str | int) -> WriteContext:
        """The context for the value under a key."""
        if key in _KEYS_OMITTED_FROM_PATHS and len(self.key_path) > 1:
            return self
        return WriteContext(self.state, (*self.key_path, str(key)), self.to_root)

    def key_of(self, asset: Asset) -> str:
        """The key of an asset's table."""
        return self.state.keys[asset.kind, asset.index]

    def key_of_object(self, name: str) -> str:
        """The key of the table of the object with this name."""
        return self.state.object_keys.get(name, name)

    def name_fields(self, name: str) -> dict[str, str]:
        """The entry that gives a table this name: `name` if that is allowed, or else `exact_name`."""
        return {"name" if self.state.reserve(name) else "exact_name": name}

    def file(self, file: File) -> str:
        """Copy a file, and return its path relative to the document."""
        if file not in self.state.copies:
            suffix = (
                ".png" if isinstance(file, Collage) else PurePosixPath(file.member or file.path.name).suffix.lower()
            )
            last = self.key_path[-1]
            stem = last[: -len(suffix)] if suffix and last.lower().endswith(suffix) else last
            suffix = suffix if suffix in _SAFE_SUFFIXES else f"{suffix if suffix[1:].isalnum() else ''}.data"
            self.state.copies[file] = self._add(stem, suffix, file.read())
        return self.to_root + self.state.copies[file]

    def code(self, code: Code, *, shared: bool = True, suffix: str = ".gml") -> str | Mapping[str, str]:
        """Write code to a file. Code that is blank, or would not be read back unchanged, stays inline."""
        if not (shared and code in self.state.copies):
            content = _as_file(code.text)
            if content is None:
                return code.text
            self.state.copies[code] = self._add(self.key_path[-1], suffix, content)
        return {"file": self.to_root + self.state.copies[code]}

    def python(self, name: PythonName) -> str:
        """Copy a Python file unless that is already done, and return the `file.py:name` reference to the copy."""
        copies = self.state.python
        file = name.file if name.file in copies else name.file.resolve()
        if file not in copies:
            copy_python(file, self.state.folder, copies)
        return f"{self.to_root}{copies[file]}:{name.name}"

    def _add(self, stem: str, suffix: str, content: bytes) -> str:
        folders, inner = self.key_path[:-1][:2], self.key_path[2:-1]
        path = self.state.folder.free_path([*folders, "_".join([*inner, stem])], suffix)
        self.state.folder.add(path, content)
        return path


def _as_file(text: str) -> bytes | None:
    with suppress(UnicodeError, InputError):
        if text.strip() and decode(content := text.encode(), "") == text:
            return content
    return None
