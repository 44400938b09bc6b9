"""A project's files, in a folder or an archive: found as Windows would find them, and never outside the project."""

from __future__ import annotations

import os
import posixpath
import re
import unicodedata
from abc import ABC, abstractmethod
from pathlib import Path

from gmlike.assets import Code, File
from gmlike.assets.base import LFS_POINTER
from gmlike.errors import InputError, Place, Problem
from gmlike.formats.text import MAX_BYTES, decode, too_large

_LFS_CAUSE = "is a Git LFS pointer, not the file itself. Run `git lfs pull` in the project"
_CONFLICT = re.compile(r"^<{7}(?: .*)?$", re.MULTILINE)


def folded(name: str) -> str:
    """A name in a form that is the same however a file system changed its case or its accents."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).casefold()


def inner_path(*parts: str) -> str | None:
    """The parts as one path with "/" between folders; None if it leads out of the folder that it starts from."""
    parts = tuple(part.replace("\\", "/") for part in parts if part)
    path = posixpath.normpath("/".join(parts))
    absolute = any(part.startswith("/") or part[1:2] == ":" for part in parts)
    return None if absolute or path.partition("/")[0] == ".." else path


def base_name(path: str) -> str:
    """The last part of a path that may have backslashes."""
    return path.replace("\\", "/").rpartition("/")[2]


class ProjectFiles(ABC):
    """Finds and reads a project's files, and keeps the problems that reading carries on past."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    @abstractmethod
    def _locate(self, path: str) -> File | None:
        """The file at an inner path, in any case."""

    @abstractmethod
    def read(self, file: File, size: int) -> bytes:
        """At most so many bytes from a file's start."""

    @abstractmethod
    def describe(self, *parts: str) -> str:
        """How to name to the user a file that may not exist."""

    def notice(self, place: Place, message: str) -> None:
        """Note something that the game can do without."""
        self.problems.append(Problem(place, message, "notice"))

    def error(self, place: Place, message: str, *, deferred: bool = False) -> None:
        """Note something that keeps the game from playing as it should."""
        self.problems.append(Problem(place, message, "error", deferred))

    def find(self, *parts: str) -> File | None:
        """The file at this path from the project's folder, if there is one."""
        if (path := inner_path(*parts)) is None:
            self.error(Place(self.describe()), f"the path '{'/'.join(parts)}' leads outside the project")
            return None
        return self._locate(path)

    def text(self, file: File) -> str:
        """A file's text. What Git leaves behind in place of it is an error."""
        data = self.read(file, MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise too_large(str(file))
        if data.startswith(LFS_POINTER):
            raise InputError(_LFS_CAUSE, Place(str(file)))
        text = decode(data, str(file))
        for marker in _CONFLICT.finditer(text) if "<<<<<<<" in text else ():
            at = marker.start()
            commented_out = text.rfind("/*", 0, at) > text.rfind("*/", 0, at) and text.find("*/", at) >= 0
            if not (commented_out and str(file).lower().endswith(".gml")):
                place = Place(str(file), text.count("\n", 0, at) + 1, excerpt=marker[0])
                raise InputError("holds a merge conflict marker. Finish the merge, and keep one side", place)
        return text

    def code(self, *parts: str) -> Code:
        """The GML in a file. One that is missing is noted, and counts as empty."""
        if file := self.find(*parts):
            return Code(self.text(file), str(file))
        self.notice(Place(self.describe(*parts)), "this code file is missing, so it counts as empty")
        return Code("", self.describe(*parts))

    def media(self, what: str, *parts: str, loss: str = "") -> File | None:
        """An image, sound or data file. One that is missing is noted, with the `loss` that this means."""
        file = self.find(*parts)
        if file is None:
            self.notice(Place(self.describe(*parts)), f"this {what} is missing{loss and ', so '}{loss}")
        elif self.read(file, len(LFS_POINTER)) == LFS_POINTER:
            report = self.error if loss else self.notice
            report(Place(str(file)), f"this {what} {_LFS_CAUSE}{loss and '. Until then, '}{loss}")
            return None
        return file


class FolderFiles(ProjectFiles):
    """A project that lies in a folder."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root
        self._listings: dict[str, dict[str, list[os.DirEntry[str]]]] = {}

    def describe(self, *parts: str) -> str:
        return str(self.root.joinpath(*(part.replace("\\", "/") for part in parts)))

    def _listing(self, folder: str) -> dict[str, list[os.DirEntry[str]]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            try:
                with os.scandir(folder) as entries:
                    for entry in sorted(entries, key=lambda entry: entry.name):
                        listing.setdefault(folded(entry.name), []).append(entry)
            except OSError as error:
                raise InputError(f"cannot be read: {error.strerror or error}", Place(folder)) from None
        return self._listings[folder]

    def _locate(self, path: str) -> File | None:
        return self._descend(str(self.root), path.split("/"))

    def _descend(self, folder: str, names: list[str]) -> File | None:
        # Git can leave two folders that differ only by case, with a part of the files in each.
        twins = self._listing(folder).get(folded(names[0]), [])
        for entry in sorted(twins, key=lambda entry: entry.name != names[0]):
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
        try:
            with file.path.open("rb", buffering=0) as stream:
                whole = os.fstat(stream.fileno()).st_size
                return stream.readall() if whole <= size else stream.read(size)
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror or error}", Place(str(file))) from None
