"""A cache for values that are reused from one frame to the next."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

# Raised by drawing at a position that is infinite, NaN or too large for the GPU. Such a command draws nothing.
UNDRAWABLE = (ArithmeticError, ValueError)

Cached = TypeVar("Cached")


class FrameCache(dict[Any, Cached]):
    """A dict that builds missing values, and evicts unused ones in two generations.

    When it outgrows its limit, all entries move to `_older`. The next frame copies back the ones that it uses, and
    the rest are then dropped.
    """

    def __init__(self, build: Callable[[Any], Cached], slack: int) -> None:
        self._build = build
        self._slack = self._limit = slack
        self._older: dict[Any, Cached] = {}
        self._just_rotated = False

    def __missing__(self, key: Any) -> Cached:
        value = self[key] = self._older[key] if key in self._older else self._build(key)
        return value

    def end_frame(self) -> None:
        """Call once per frame, to evict entries if the cache has grown too large."""
        if self._just_rotated:
            # The cache holds exactly what one frame used, so base the next limit on that.
            self._older, self._limit = {}, 2 * len(self) + self._slack
        self._just_rotated = len(self) > self._limit
        if self._just_rotated:
            self._older = dict(self)
            self.clear()


class NoCache(FrameCache[Cached]):
    """Builds every value afresh."""

    def __missing__(self, key: Any) -> Cached:
        return self._build(key)
