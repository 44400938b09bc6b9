"""Progress reporting for the slow stages of loading a game."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

# Takes a stage's name, how many of its items are done, and how many it has.
listener: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("listener", default=None)


def tracked(items: Collection[Item], stage: str) -> Iterator[Item]:
    """Yield the items, reporting progress to the `listener` if there is one."""
    report = listener.get()
    for done, item in enumerate(items):
        if report:
            report(stage, done, len(items))
        yield item
    if report:
        report(stage, len(items), len(items))
