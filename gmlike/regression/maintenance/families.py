"""Which objects a name stands for in an option such as `--ignore OBJ:VAR`."""

from __future__ import annotations

from functools import cached_property

from gmlike.engine.population.blueprints import ancestry
from gmlike.regression.setups import Setup
from gmlike.regression.watching import EVERY_OBJECT, GLOBALS


class Families:
    """The ancestors of a game's objects. The game is not loaded until they are needed."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    @cached_property
    def _names(self) -> dict[str, tuple[str, ...]]:
        # From the classes and not the assets, since a Python class may inherit from another object's.
        program = self._setup.loader.build(self._setup.source, self._setup.chosen_profile()).program
        return {
            name: (*(base.__asset_name__ for base in ancestry(cls)), EVERY_OBJECT)
            for name, cls in program.by_name.items()
        }

    def has(self, name: str) -> bool:
        """Whether the game has this object. It always has `all` and `global`."""
        return name in (EVERY_OBJECT, GLOBALS) or name in self._names

    def of(self, name: str) -> tuple[str, ...]:
        """The names that stand for an object: its own, its ancestors' from the nearest, and `all`."""
        return (GLOBALS,) if name == GLOBALS else self._names.get(name, (name, EVERY_OBJECT))
