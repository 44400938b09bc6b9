"""Registering functions that are skipped, and naming each family once."""

from __future__ import annotations

from typing import NamedTuple

from gmlike.engine.world import World
from gmlike.library.registry import register
from gmlike.values import Value


class Skipped(NamedTuple):
    """A family of decoration, by the words that name it."""

    words: str

    def tell(self, world: World) -> None:
        """Say, once, that the family is skipped."""
        world.console.notice(f"{self.words} are skipped")

    def functions(self, names: str, *, prefix: str = "", answer: Value = None) -> None:
        """Register functions that do nothing, and give a fixed answer."""

        def skip(world: World, *arguments: Value) -> Value:
            self.tell(world)
            return list(answer) if isinstance(answer, list) else answer

        skip.__doc__ = f"Skipped, like all {self.words}." + ("" if answer is None else f" Gives {answer}.".lower())
        register(skip, *(prefix + name for name in names.split()), effect="decorates")


def numbered(prefix: str, names: str, first: int = 0) -> dict[str, float]:
    """Constants that count up."""
    return {prefix + name: float(number) for number, name in enumerate(names.split(), first)}
