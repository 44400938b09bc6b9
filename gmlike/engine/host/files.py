"""A game's sandboxed file system: the files that it saves, in memory or in a folder, overlaid on its included files."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets.base import File
from gmlike.errors import FatalError, InputError, Place
from gmlike.values.work import SCAN, spend
from gmlike.writing import replacing

if TYPE_CHECKING:
    from gmlike.engine.world import World

# A path inside the game's files, as its folders and then its name.
Parts = tuple[str, ...]

# The virtual root folders that a game sees. The last two map to names that no game can use, and stay in memory.
_ROOTS: dict[str, Parts] = {"game": (), "temp": ("<temp>",), "cache": ("<cache>",)}
# Names that some system would read as a drive, a stream, a device or another name.
_UNSAFE = re.compile(
    r'[\x00-\x1f<>:"|?*\ud800-\udfff]|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)',
    re.IGNORECASE,
)
_MAX_NAME_BYTES = 255
_MAX_PATH_DEPTH = 64


class _Entry(NamedTuple):
    parts: Parts
    # None for a folder.
    content: bytes | File | None


def locate(path: str) -> Parts | None:
    """Normalise a path that the game gives. None if it leads outside the sandbox or has an invalid name."""
    spend(len(path), SCAN)
    path = path.replace("\\", "/")
    root: Parts = ()
    if match := re.match(rf"(?ia)(?:c:)?/({'|'.join(_ROOTS)})(?:/|\Z)", path):
        root, path = _ROOTS[match[1].lower()], path[match.end() :]
    elif path.startswith("/"):
        return None
    parts: list[str] = []
    for part in path.split("/"):
        if part == ".." and parts:
            parts.pop()
        elif part not in ("", "."):
            if _UNSAFE.search(part) or len(part.encode()) > _MAX_NAME_BYTES:
                return None
            parts.append(part)
    return (*root, *parts) if len(parts) <= _MAX_PATH_DEPTH else None


def _lowercased(parts: Parts) -> Parts:
    return tuple(part.lower() for part in parts)


class Files:
    """Names match in any case. A saved file hides an included one of the same name; included files never change."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.folder: Path | None = None
        self._saved: dict[Parts, _Entry] = {}
        self._included = {root: _Entry(root, None) for root in _ROOTS.values()}
        for path, file in world.game.included_files.items():
            if (parts := locate(path)) and not file.path.is_symlink():
                for depth in range(1, len(parts)):
                    self._included.setdefault(_lowercased(parts[:depth]), _Entry(parts[:depth], None))
                self._included.setdefault(_lowercased(parts), _Entry(parts, file))

    def use_folder(self, path: str | os.PathLike[str]) -> None:
        """Keep saved files in a folder, starting from those that it holds. Call this before the game starts."""
        try:
            Path(path).mkdir(parents=True, exist_ok=True)
            self.folder = Path(path).resolve()
            self._scan(self.folder, ())
        except OSError as error:
            raise InputError(f"cannot be used as a save folder: {error.strerror}", Place(str(path))) from None

    def _scan(self, folder: Path, above: Parts) -> None:
        for path in sorted(folder.iterdir(), key=lambda path: path.name):
            parts = (*above, path.name)
            if locate("/".join(parts)) != parts or _lowercased(parts) in self._saved or not self._is_regular(parts):
                continue
            self._saved[_lowercased(parts)] = _Entry(parts, None if path.is_dir() else File(path))
            if path.is_dir():
                self._scan(path, parts)

    def root(self, name: str) -> str:
        """The absolute path that the game sees for "game", "temp" or "cache"."""
        return f"C:\\{name}\\" if self.world.profile.windows else f"/{name}/"

    def _on_disk(self, parts: Parts) -> Path | None:
        return None if self.folder is None or parts[:1] in _ROOTS.values() else self.folder.joinpath(*parts)

    def _is_regular(self, parts: Parts) -> bool:
        """Whether a path has no symbolic link in it, and is a regular file, a folder or absent."""
        if (path := self._on_disk(parts)) is None:
            return True
        if path.is_symlink() or Path(os.path.realpath(path)) != path:
            return False
        return path.is_file() or path.is_dir() or not path.exists()

    def _entry(self, parts: Parts | None) -> _Entry | None:
        return None if parts is None else self._saved.get(_lowercased(parts)) or self._included.get(_lowercased(parts))

    def _with_existing_case(self, parts: Parts) -> Parts:
        """A path in the letter case that its existing folders and file have."""
        known = [self._saved.get(_lowercased(parts[: depth + 1])) for depth in range(len(parts))]
        return tuple(entry.parts[-1] if entry else part for entry, part in zip(known, parts, strict=True))

    @contextlib.contextmanager
    def _reporting(self, parts: Parts) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FatalError(f"cannot change {self._on_disk(parts)}: {error.strerror}") from None

    def is_file(self, path: str) -> bool:
        """Whether there is such a file."""
        entry = self._entry(locate(path))
        return entry is not None and entry.content is not None

    def is_folder(self, path: str) -> bool:
        """Whether there is such a folder."""
        entry = self._entry(locate(path))
        return entry is not None and entry.content is None

    def is_saved(self, path: str) -> bool:
        """Whether a file or folder is among the saved ones, which the game may change."""
        return _lowercased(locate(path) or ()) in self._saved

    def was_written(self, path: str) -> bool:
        """Whether the game wrote a file in this run, rather than finding it in its save folder."""
        entry = self._entry(locate(path))
        return entry is not None and isinstance(entry.content, bytes)

    def names_in(self, path: str) -> list[str]:
        """The files and folders in a folder, in alphabetical order."""
        if (parts := locate(path)) is None:
            return []
        folder, entries = _lowercased(parts), self._included | self._saved
        return [entries[key].parts[-1] for key in sorted(entries) if key[:-1] == folder and key not in _ROOTS.values()]

    def read(self, path: str) -> bytes | None:
        """A file's content; None if there is no such file."""
        if (entry := self._entry(locate(path))) is None:
            return None
        if not isinstance(entry.content, File):
            return entry.content
        if self.is_saved(path) and not self._is_regular(entry.parts):
            return None
        try:
            return entry.content.read()
        except InputError as error:
            raise FatalError(str(error)) from None

    def writable(self, path: str, *, folder: bool = False) -> Parts | None:
        """Where a file or folder would be written. If it cannot be, the user is told why and this is None."""
        if (parts := locate(path)) is None:
            reason = "it is outside the game's files, or is not a valid name"
        else:
            parts = self._with_existing_case(parts)
            above = [self._entry(parts[:depth]) for depth in range(1, len(parts))]
            clash = self.is_file(path) if folder else self.is_folder(path)
            with self._reporting(parts):
                if clash or any(entry and entry.content is not None for entry in above):
                    reason = "a file or folder of that name is in the way"
                elif not self._is_regular(parts):
                    reason = "it leads to a link or a special file"
                else:
                    return parts
        self.world.console.notice(f"the game cannot write {path!r}: {reason}")
        return None

    def _make_folders(self, parts: Parts) -> None:
        if disk := self._on_disk(parts):
            disk.mkdir(parents=True, exist_ok=True)
        for depth in range(1, len(parts) + 1):
            if parts[:depth] not in _ROOTS.values():
                self._saved.setdefault(_lowercased(parts[:depth]), _Entry(parts[:depth], None))

    def make_folder(self, path: str) -> None:
        """Make a folder and those above it."""
        if parts := self.writable(path, folder=True):
            with self._reporting(parts):
                self._make_folders(parts)

    def write(self, path: str, content: bytes) -> bool:
        """Save a file, making its folders, and return whether that was allowed."""
        if (parts := self.writable(path)) is None:
            return False
        with self._reporting(parts):
            self._make_folders(parts[:-1])
            if disk := self._on_disk(parts):
                with replacing(disk) as stream:
                    stream.write(content)
        self._saved[_lowercased(parts)] = _Entry(parts, content)
        return True

    def remove(self, path: str) -> bool:
        """Delete a saved file, or a folder and the saved files in it, and return whether there was one."""
        top = _lowercased(locate(path) or ())
        if top not in self._saved:
            return False
        for key in sorted((key for key in self._saved if key[: len(top)] == top), reverse=True):
            parts, content = self._saved[key]
            with self._reporting(parts):
                if (disk := self._on_disk(parts)) and self._is_regular(parts) and disk.exists():
                    if content is not None:
                        disk.unlink()
                    # Keep a folder that holds files which were hidden from the game.
                    elif not any(disk.iterdir()):
                        disk.rmdir()
            del self._saved[key]
        return True
