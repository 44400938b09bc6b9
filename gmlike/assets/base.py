"""The building blocks of assets: the base class, files, and code that keeps its source location."""

from __future__ import annotations

import bisect
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from numbers import Real
from pathlib import Path
from typing import ClassVar

from gmlike.errors import InputError, Place
from gmlike.values import Identity, Value
from gmlike.values.kinds import Numbered

# For an image, a sound or an included file, since each is read into memory whole.
MAX_FILE_BYTES = 2**29
# How a file starts when Git LFS has not fetched its content.
LFS_POINTER = b"version https://git-lfs"
# Newline counts are cached per block of this many characters, so `Code.place` is as fast anywhere in a long file.
_BLOCK_SIZE = 1024


@dataclass(frozen=True, eq=False, kw_only=True)
class Asset(Numbered):
    """A named resource of a game. `index` is its position among the game's assets of that kind."""

    kind: ClassVar[str]
    name: str = ""
    index: int | None = None
    tags: tuple[str, ...] = ()

    def __identity__(self) -> Identity:
        return Identity(self.kind, self.index, self.name)

    def __eq__(self, other: object) -> bool:
        # A changed sprite equals its original, so a cache of what one looks like must be keyed by `id`.
        if not isinstance(other, Asset) or self.index is None:
            return NotImplemented
        return self.index == other.index and self.kind == other.kind

    def __hash__(self) -> int:
        return object.__hash__(self) if self.index is None else self.index


def check_numbers(what: str, value: Value, *names: str) -> None:
    """Raise TypeError unless the value is a sequence with one number for each name."""
    is_sequence = hasattr(value, "__len__") and len(value) == len(names)
    if not (is_sequence and all(isinstance(item, Real) for item in value)):
        raise TypeError(f"{what} must be the numbers ({', '.join(names)}), not {value!r}")


@dataclass(frozen=True)
class File:
    """A file that is read only when needed: one on disk, or a member of the ZIP archive at `path`."""

    path: Path
    member: str | None = None

    def __str__(self) -> str:
        return str(self.path) if self.member is None else f"{self.path}/{self.member}"

    def read(self) -> bytes:
        """The file's content."""
        import zipfile
        import zlib

        try:
            if self.member is None:
                self._check_size(self.path.stat().st_size)
                return self.path.read_bytes()
            with zipfile.ZipFile(self.path) as archive, archive.open(self.member) as stream:
                # Pass the size, or a member whose header understates it would be unpacked in full.
                return stream.read(self._check_size(archive.getinfo(self.member).file_size))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror or error}", Place(str(self))) from None
        except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError) as error:
            raise InputError(f"cannot be unpacked: {error}", Place(str(self))) from None

    def _check_size(self, size: int) -> int:
        if size > MAX_FILE_BYTES:
            raise InputError(f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB for a file", Place(str(self)))
        return size


@dataclass(frozen=True)
class Code:
    """GML or shader source with `\\n` line ends.

    Each anchor is (offset in `text`, line in `file`, column in `file`). Between anchors the two advance together, so
    GML inside another file needs one where it starts and one after each escape.
    """

    text: str
    file: str = "<gml>"
    anchors: tuple[tuple[int, int, int], ...] = ((0, 1, 1),)

    @cached_property
    def _newlines_by_block(self) -> list[int]:
        counts = (self.text.count("\n", start, start + _BLOCK_SIZE) for start in range(0, len(self.text), _BLOCK_SIZE))
        return list(accumulate(counts, initial=0))

    def _newlines_before(self, offset: int) -> int:
        block = min(offset, len(self.text)) // _BLOCK_SIZE
        return self._newlines_by_block[block] + self.text.count("\n", block * _BLOCK_SIZE, offset)

    def place(self, offset: int) -> Place:
        """The location in the file of an offset in the text."""
        text = self.text
        anchor, line, column = self.anchors[max(bisect.bisect_right(self.anchors, offset, key=lambda a: a[0]) - 1, 0)]
        start = text.rfind("\n", 0, offset) + 1
        end = text.find("\n", offset)
        newlines = max(self._newlines_before(offset) - self._newlines_before(anchor), 0)
        column = offset - start + 1 if newlines else column + offset - anchor
        return Place(self.file, line + newlines, column, text[start : end if end >= 0 else None], offset - start)

    def excerpt(self, start: int, end: int) -> Code:
        """A part of the text, which keeps its location."""
        place = self.place(start)
        later = [(offset - start, line, column) for offset, line, column in self.anchors if start < offset < end]
        return Code(self.text[start:end], self.file, ((0, place.line, place.column), *later))


@dataclass(frozen=True)
class PythonName:
    """A top-level name in a Python file, written `file.py:name` in a room file at the location `named_at`."""

    file: Path
    name: str
    named_at: Place = field(compare=False)


def outermost_package(file: Path) -> Path:
    """The outermost package that a Python file is in, or the file itself."""
    top = file
    while (top.parent / "__init__.py").is_file() and top.parent != top:
        top = top.parent
    return top
