"""Counting the work of built-ins whose time grows with their input.

Work is in nominal microseconds: fixed figures near what a typical machine takes, so that the count is the same on all.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import Protocol, TypeVar

Item = TypeVar("Item")

# The work for each byte or entry: copied in bulk, scanned by a C routine, visited by a Python loop, or passed to
# a Python function.
COPY = 0.001
SCAN = 0.01
VISIT = 0.08
PROCESS = 0.6
# Less than this is covered by the fixed cost that the compiler gives every call.
_NEGLIGIBLE = 2.0
_BATCH = 16


class Meter(Protocol):
    """What counts a World's work and watches its memory."""

    def spend(self, work: float) -> None:
        """Count work, and stop the game if it has done too much."""

    def check_memory(self, coming: int = 0) -> None:
        """Stop the game if it uses too much memory. `coming` bytes are about to be added."""


# The meter of the World that this thread is running. It is a context variable because many built-ins get no World.
meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


def spend(count: float, each: float) -> None:
    """Charge the work on `count` items to the step in progress, if there is one."""
    if (work := count * each) > _NEGLIGIBLE and (current := meter.get()):
        current.spend(work)


def metered(items: Iterable[Item], each: float = PROCESS) -> Iterator[Item]:
    """Iterate over items, charging for them as they are consumed. For a search that may stop early."""
    for number, item in enumerate(items, 1):
        if not number % _BATCH:
            spend(_BATCH, each)
        yield item
