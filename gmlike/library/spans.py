"""The offset and length arguments that many array and string functions share."""

from __future__ import annotations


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
