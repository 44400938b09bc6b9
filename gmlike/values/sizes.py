"""Bounds on how large a game's values may grow, so that a runaway is stopped before it exhausts the machine."""

from __future__ import annotations

from gmlike.errors import FatalError
from gmlike.values.work import COPY, meter, spend

LONGEST_STRING = 2**25
LONGEST_ARRAY = 2**24
MOST_WRITTEN_OUT = 500_000
# Making so many characters or entries takes far longer than asking how much memory is in use.
LARGE = 2**20


def check_memory(entries: int) -> None:
    """Before a large value is made, stop the game whose code is running if it has outgrown its limit."""
    if current := meter.get():
        current.check_memory(8 * entries)


def allowed_size(size: int, most: int, what: str, units: str) -> int:
    """A size to allocate: 0 for a negative one, and a fault for one past `most`."""
    if size > most:
        raise FatalError(f"{what} of {size:,} {units} is past the limit of {most:,}")
    if size > LARGE:
        check_memory(size)
    return max(size, 0)


def string_size(size: int) -> int:
    """The length of a string to make."""
    return size if 0 <= size <= LARGE else allowed_size(size, LONGEST_STRING, "a string", "characters")


def array_size(size: int) -> int:
    """The length of an array to make."""
    return size if 0 <= size <= LARGE else allowed_size(size, LONGEST_ARRAY, "an array", "entries")


def joined(pieces: list[str], separator: str = "") -> str:
    """Pieces as one string, which is measured before it is made."""
    spend(string_size(sum(map(len, pieces), len(separator) * (len(pieces) - 1))), COPY / 10)
    return separator.join(pieces)


class Tally:
    """Counts the arrays and structs in a value that is written out. One held twice at each level doubles them."""

    _count = 0

    def add(self) -> None:
        """Count one more."""
        self._count += 1
        if self._count > MOST_WRITTEN_OUT:
            raise FatalError(f"this value is past the limit of {MOST_WRITTEN_OUT:,} arrays and structs to write out")
