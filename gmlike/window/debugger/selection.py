"""Which instance is being inspected, and against which other."""

from __future__ import annotations

import math
from typing import NamedTuple

from gmlike.assets import EVENTS
from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.instance import Instance
from gmlike.engine.world import World


class Name(NamedTuple):
    """An instance in terms that outlast an edit which adds others: its object, and which of those it is, from 0."""

    object: str
    ordinal: int


def of_object(world: World, name: str) -> list[Instance]:
    """The active instances of an object, without its children's, oldest first."""
    members = (each for each in world.roster.members.get(name, ()) if each.__asset_name__ == name)
    return sorted(members, key=lambda each: each.__id__)


def name_of(instance: Instance) -> Name:
    """The name of an active instance."""
    return Name(instance.__asset_name__, of_object(instance.world, instance.__asset_name__).index(instance))


def find(world: World, name: Name) -> Instance | None:
    """The instance that has a name now."""
    return next(iter(of_object(world, name.object)[name.ordinal :]), None)


def instance_at(world: World, x: float, y: float, slack: float) -> Instance | None:
    """The smallest instance whose box holds a point, or else comes within `slack` of it."""
    found = []
    for instance in world.roster.active:
        left, top, right, bottom = box_of(instance)
        if left - slack <= x <= right + slack and top - slack <= y <= bottom + slack:
            is_beside = left < right and not (left <= x <= right and top <= y <= bottom)
            found.append((is_beside, (right - left) * (bottom - top), -instance.__id__, instance))
    return min(found)[-1] if found else None


def nearest_neighbour(instance: Instance) -> Instance | None:
    """The instance with a mask whose box is nearest; among several that touch, the deepest in, then the widest."""
    left, top, right, bottom = box_of(instance)

    def remoteness(other: Instance) -> tuple[float, float, float]:
        box = box_of(other)
        gaps = max(box[0] - right, left - box[2]), max(box[1] - bottom, top - box[3])
        distance = math.hypot(max(gaps[0], 0), max(gaps[1], 0))
        return math.inf if math.isnan(distance) else distance, max(gaps), min(gaps)

    others = (other for other in instance.world.roster.active if other is not instance and outline_of(other))
    return min(others, key=remoteness, default=None)


class Selection:
    """A is the instance that was clicked, or else the likeliest player. B is its nearest neighbour, unless pinned."""

    def __init__(self) -> None:
        # A trace's ids, which are the same each time that a step is played.
        self._chosen: int | None = None
        self._pinned: int | None = None

    def choose(self, instance: Instance | None) -> None:
        """Make an instance A."""
        self._chosen = instance.__id__ if instance else None

    def pin(self, instance: Instance | None) -> None:
        """Make an instance B; with None, go back to the nearest."""
        self._pinned = instance.__id__ if instance else None

    def first(self, world: World) -> Instance | None:
        """A."""
        return _with_id(world, self._chosen) or max(world.roster.active, key=_interest, default=None)

    def pinned(self, world: World) -> Instance | None:
        """B, if it is pinned and there."""
        return _with_id(world, self._pinned)

    def second(self, first: Instance) -> Instance | None:
        """B."""
        pinned = self.pinned(first.world)
        return pinned if pinned and pinned is not first else nearest_neighbour(first)

    def carry(self, old: World, new: World) -> None:
        """Keep to the same instances in a game that has been loaded again."""
        chosen, pinned = (_with_id(old, number) for number in (self._chosen, self._pinned))
        self.choose(chosen and find(new, name_of(chosen)))
        self.pin(pinned and find(new, name_of(pinned)))


def _with_id(world: World, number: int | None) -> Instance | None:
    return next((each for each in world.roster.active if each.__id__ == number), None) if number else None


def _interest(instance: Instance) -> tuple[bool, bool, bool, int]:
    handlers, name = instance.__blueprint__.handlers, instance.__asset_name__.lower()
    return outline_of(instance) is not None, EVENTS["step"] in handlers, "player" in name, len(handlers)
