"""Bounds on how large a game's values may grow, so that a runaway is stopped before it exhausts the machine."""

from __future__ import annotations

from gmlike.errors import FatalError
from gmlike.values.work import COPY, meter, spend

MAX_STRING_LENGTH = 2**25
MAX_ARRAY_LENGTH = 2**24
MAX_SERIALISED = 500_000
# For values above this size, checking memory use is cheap compared with building them.
LARGE = 2**20


def check_memory(entries: int) -> None:
    """Before a large value is built, stop the running game if it is over its memory limit."""
    if current := meter.get():
        current.check_memory(8 * entries)


def allowed_size(size: int, most: int, what: str, units: str) -> int:
    """A size to allocate: 0 for a negative one, and an error for one above `most`."""
    if size > most:
        raise FatalError(f"{what} of {size:,} {units} is past the limit of {most:,}")
    if size > LARGE:
        check_memory(size)
    return max(size, 0)


def string_size(size: int) -> int:
    """Check the length of a string that is about to be built, and return it."""
    return size if 0 <= size <= LARGE else allowed_size(size, MAX_STRING_LENGTH, "a string", "characters")


def array_size(size: int) -> int:
    """Check the length of an array that is about to be built, and return it."""
    return size if 0 <= size <= LARGE else allowed_size(size, MAX_ARRAY_LENGTH, "an array", "entries")


def joined(pieces: list[str], separator: str = "") -> str:
    """`separator.join(pieces)`, with the result's length checked first."""
    spend(string_size(sum(map(len, pieces), len(separator) * (len(pieces) - 1))), COPY / 10)
    return separator.join(pieces)


class ContainerCount:
    """Limits the arrays and structs visited while serialising a value. Shared ones can make that exponential."""

    _count = 0

    def add(self) -> None:
        """Count one more."""
        self._count += 1
        if self._count > MAX_SERIALISED:
            raise FatalError(f"this value is past the limit of {MAX_SERIALISED:,} arrays and structs to write out")
