"""Keeping what was built for one frame for the next."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

# A game may draw at a position that is infinite, not a number, or too large for a graphics card. Nothing shows then.
UNDRAWABLE = (ArithmeticError, ValueError)

Built = TypeVar("Built")


class Memo(dict[Any, Built]):
    """Things by what they were built from. Those that are no longer asked for are forgotten as others pile up."""

    def __init__(self, build: Callable[[Any], Built], spare: int) -> None:
        self._build = build
        self._spare = self._limit = spare
        self._older: dict[Any, Built] = {}
        self._just_aged = False

    def __missing__(self, key: Any) -> Built:
        built = self[key] = self._older[key] if key in self._older else self._build(key)
        return built

    def age(self) -> None:
        """Note that a frame is over."""
        if self._just_aged:
            # What is here now is one frame's worth.
            self._older, self._limit = {}, 2 * len(self) + self._spare
        self._just_aged = len(self) > self._limit
        if self._just_aged:
            self._older = dict(self)
            self.clear()
