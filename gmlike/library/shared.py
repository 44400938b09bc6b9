"""Helpers that several families of built-ins share: in-memory files, numbered constants and index ranges."""

from __future__ import annotations

from dataclasses import dataclass, field

from gmlike.assets.base import File


@dataclass(frozen=True)
class MadeFile(File):
    """A file that is held in memory. Its path only names it in messages."""

    content: bytes = field(default=b"", repr=False)

    def read(self) -> bytes:
        """The file's content."""
        return self.content


def numbered(prefix: str, names: str, first: int = 0) -> dict[str, float]:
    """Constants that count up."""
    return {prefix + name: float(number) for number, name in enumerate(names.split(), first)}


def span(size: int, offset: int = 0, length: int | None = None) -> range:
    """The indices to visit, in order. A negative offset counts from the end and a negative length walks backwards."""
    if size == 0:
        return range(0)
    first = max(offset + size, 0) if offset < 0 else min(offset, size - 1)
    if length is None:
        return range(first, size)
    return range(first, max(first + length, -1), -1) if length < 0 else range(first, min(first + length, size))


def stretch(size: int, index: int, count: int) -> slice:
    """The part to delete: like `span`, but lowest index first, and what lies past the end is not moved back in."""
    first = max(index + size, 0) if index < 0 else index
    return slice(max(first + count + 1, 0), first + 1) if count < 0 else slice(first, first + count)
