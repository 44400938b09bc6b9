"""The offset and length arguments that many array and string functions share, and the limit on sizes."""

from __future__ import annotations

from gmlike.errors import FatalError

# Elements or characters. A larger array or string is taken for a fault, before it exhausts the machine.
SIZE_LIMIT = 2**27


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


def allowed_size(size: int) -> int:
    """A size to allocate: 0 for a negative one, and a fault if it is absurd."""
    if size > SIZE_LIMIT:
        raise FatalError(f"a size of {size} is past gmlike's limit of {SIZE_LIMIT}")
    return max(size, 0)
