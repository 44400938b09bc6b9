"""Long stages of loading report here, so that a command can show how far they are."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

# Takes a stage's name, how many of its items are done, and how many it has.
listener: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("listener", default=None)


def tracked(items: Collection[Item], stage: str) -> Iterator[Item]:
    """The items, one by one."""
    report = listener.get()
    for done, item in enumerate(items):
        if report:
            report(stage, done, len(items))
        yield item
    if report:
        report(stage, len(items), len(items))
