"""A project's files, in a folder or an archive. Lookups ignore case, as on Windows, and never leave the project."""

from __future__ import annotations

import os
import posixpath
import re
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import replace
from io import FileIO
from operator import attrgetter
from pathlib import Path

from gmlike.assets import Code, File
from gmlike.assets.base import LFS_POINTER
from gmlike.errors import InputError, Place, Problem
from gmlike.formats.text import MAX_BYTES, decode, too_large
from gmlike.terminal import to_standard_error

_LFS_MESSAGE = "is a Git LFS pointer, not the file itself. Run `git lfs pull` in the project"
_CONFLICT = re.compile(r"^<{7}(?: .*)?$", re.MULTILINE)


def fold_name(name: str) -> str:
    """A name with its case and Unicode form normalized, since file systems change both."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).casefold()


def safe_relative_path(*parts: str) -> str | None:
    """Join the parts into a normalized path with "/" separators; None if it is absolute or escapes its base folder."""
    parts = tuple(part.replace("\\", "/") for part in parts if part)
    path = posixpath.normpath("/".join(parts))
    absolute = any(part.startswith("/") or part[1:2] == ":" for part in parts)
    return None if absolute or path.partition("/")[0] == ".." else path


def base_name(path: str) -> str:
    """The last part of a path that may have backslashes."""
    return path.replace("\\", "/").rpartition("/")[2]


class ProjectFiles(ABC):
    """Finds and reads a project's files, and collects the problems that do not stop reading."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    @abstractmethod
    def _locate(self, path: str) -> File | None:
        """The file at a relative path, ignoring case."""

    @abstractmethod
    def read(self, file: File, size: int) -> bytes:
        """The first `size` bytes of a file, or all of a shorter one."""

    @abstractmethod
    def describe(self, *parts: str) -> str:
        """The path to show in messages for a file, which need not exist."""

    def say(self, message: str) -> None:
        """Print a warning at once."""
        to_standard_error(message)

    def notice(self, place: Place, message: str) -> None:
        """Record a problem that does not affect play."""
        self.problems.append(Problem(place, message, "notice"))

    def error(self, place: Place, message: str, *, deferred: bool = False) -> None:
        """Record a problem that keeps the game from playing correctly."""
        self.problems.append(Problem(place, message, "error", deferred))

    def escalate(self, notice: Problem) -> None:
        """Make an error of a notice that was recorded, since the game turns out to need what it is about."""
        self.problems[:] = [replace(each, severity="error") if each == notice else each for each in self.problems]

    def find(self, *parts: str) -> File | None:
        """The file at this path, relative to the project's folder, if it exists."""
        if (path := safe_relative_path(*parts)) is None:
            self.error(Place(self.describe()), f"the path '{'/'.join(parts)}' leads outside the project")
            return None
        return self._locate(path)

    def text(self, file: File) -> str:
        """A file's text. A Git LFS pointer or a merge conflict marker is an error."""
        data = self.read(file, MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise too_large(str(file))
        if data.startswith(LFS_POINTER):
            raise InputError(_LFS_MESSAGE, Place(str(file)))
        text = decode(data, str(file), self.say)
        for marker in _CONFLICT.finditer(text) if "<<<<<<<" in text else ():
            at = marker.start()
            commented_out = text.rfind("/*", 0, at) > text.rfind("*/", 0, at) and text.find("*/", at) >= 0
            if not (commented_out and str(file).lower().endswith(".gml")):
                place = Place(str(file), text.count("\n", 0, at) + 1, excerpt=marker[0])
                raise InputError("holds a merge conflict marker. Finish the merge, and keep one side", place)
        return text

    def code(self, *parts: str) -> Code:
        """The GML in a file. A missing file is reported and treated as empty."""
        if file := self.find(*parts):
            return Code(self.text(file), str(file))
        self.notice(Place(self.describe(*parts)), "this code file is missing, so it counts as empty")
        return Code("", self.describe(*parts))

    def media(self, what: str, *parts: str, consequence: str = "") -> File | None:
        """An image, sound or data file. A missing file is reported, with its `consequence`."""
        file = self.find(*parts)
        if file is None:
            self.notice(Place(self.describe(*parts)), f"this {what} is missing{consequence and ', so '}{consequence}")
        elif self.read(file, len(LFS_POINTER)) == LFS_POINTER:
            report = self.error if consequence else self.notice
            report(Place(str(file)), f"this {what} {_LFS_MESSAGE}{consequence and '. Until then, '}{consequence}")
            return None
        return file


class FolderFiles(ProjectFiles):
    """A project in a folder."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root
        self._listings: dict[str, dict[str, list[os.DirEntry[str]]]] = {}

    def describe(self, *parts: str) -> str:
        return str(self.root.joinpath(*(part.replace("\\", "/") for part in parts)))

    def entries(self, folder: str) -> list[os.DirEntry[str]]:
        """What a folder holds."""
        return entries_of(folder)

    def _listing(self, folder: str) -> dict[str, list[os.DirEntry[str]]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            for entry in self.entries(folder):
                listing.setdefault(fold_name(entry.name), []).append(entry)
        return self._listings[folder]

    def _locate(self, path: str) -> File | None:
        return self._descend(str(self.root), path.split("/"))

    def _descend(self, folder: str, names: list[str]) -> File | None:
        # Git can leave two folders whose names differ only by case, with some of the files in each.
        matches = self._listing(folder).get(fold_name(names[0]), [])
        for entry in sorted(matches, key=lambda entry: entry.name != names[0]):
            if entry.is_symlink() and not self._stays_inside(entry.path):
                continue
            if len(names) == 1 and entry.is_file():
                return File(Path(entry.path))
            if len(names) > 1 and entry.is_dir() and (found := self._descend(entry.path, names[1:])):
                return found
        return None

    def _stays_inside(self, link: str) -> bool:
        target = Path(os.path.realpath(link))
        if not target.is_relative_to(os.path.realpath(self.root)):
            self.error(Place(link), "this link leads outside the project")
            return False
        return os.path.exists(link)  # noqa: PTH110 (Path.exists raises on some broken links)

    def read(self, file: File, size: int) -> bytes:
        return read_start(str(file), size)


def entries_of(folder: str) -> list[os.DirEntry[str]]:
    """What a folder holds, in order of name."""
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=attrgetter("name"))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", Place(folder)) from None


def read_start(path: str, size: int) -> bytes:
    """The first `size` bytes of a file, or all of a shorter one."""
    try:
        with FileIO(path) as stream:
            return stream.readall() if os.fstat(stream.fileno()).st_size <= size else stream.read(size)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", Place(path)) from None
