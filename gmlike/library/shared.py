"""Helpers that several families of built-ins share: in-memory files, numbered constants, index ranges and numbers."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path

from gmlike.assets.base import File
from gmlike.values import Value, to_real


@dataclass(frozen=True)
class MemoryFile(File):
    """A file that a running game created in memory. Its path is only used in messages."""

    content: bytes = field(default=b"", repr=False)

    def read(self) -> bytes:
        """The file's content."""
        return self.content


def numbered(prefix: str, names: str, first: int = 0) -> dict[str, float]:
    """Constants with consecutive values: `numbered("a_", "x y")` is `{"a_x": 0.0, "a_y": 1.0}`."""
    return {prefix + name: float(number) for number, name in enumerate(names.split(), first)}


def words_in(file: str) -> frozenset[str]:
    """The words of a data file in the library's folder, apart from its comment lines."""
    lines = Path(__file__).with_name(file).read_text(encoding="ascii").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def span(size: int, offset: int = 0, length: int | None = None) -> range:
    """The indices for an offset and a length. A negative offset counts from the end; a negative length goes back."""
    if size == 0:
        return range(0)
    first = max(offset + size, 0) if offset < 0 else min(offset, size - 1)
    if length is None:
        return range(first, size)
    return range(first, max(first + length, -1), -1) if length < 0 else range(first, min(first + length, size))


def stretch(size: int, index: int, count: int) -> slice:
    """The slice to delete. Unlike `span`, it always ascends, and an index past the end is not clamped to the end."""
    first = max(index + size, 0) if index < 0 else index
    return slice(max(first + count + 1, 0), first + 1) if count < 0 else slice(first, first + count)


def reals(values: Collection[Value], convert: Callable[[Value], float] = to_real) -> list[float]:
    """Each value as a number."""
    for value in values:
        if value.__class__ is not float:
            return [*map(convert, values)]
    return list(values)
