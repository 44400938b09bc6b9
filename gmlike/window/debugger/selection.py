"""The selection: A is the instance being inspected, and B is the one that it is tested against."""

from __future__ import annotations

import math
from typing import NamedTuple

from gmlike.assets import EVENTS
from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.instance import Instance
from gmlike.engine.world import World


class InstanceKey(NamedTuple):
    """Identifies an instance by its object and its index among that object's instances.

    Unlike an id, this survives an edit that adds instances of other objects.
    """

    object: str
    ordinal: int


def of_object(world: World, name: str) -> list[Instance]:
    """The active instances of exactly this object, not of its children, oldest first."""
    members = (each for each in world.roster.members.get(name, ()) if each.__asset_name__ == name)
    return sorted(members, key=lambda each: each.__id__)


def key_of(instance: Instance) -> InstanceKey:
    """The key of an active instance."""
    return InstanceKey(instance.__asset_name__, of_object(instance.world, instance.__asset_name__).index(instance))


def find(world: World, key: InstanceKey) -> Instance | None:
    """The active instance with this key, if any."""
    return next(iter(of_object(world, key.object)[key.ordinal :]), None)


def in_room(world: World) -> list[Instance]:
    """The active instances that are not on a UI layer. The overlay is drawn in the room's coordinates."""
    return [each for each in world.roster.active if not each.__space__] if world.rooms.ui else world.roster.active


def instance_at(world: World, x: float, y: float, slack: float) -> Instance | None:
    """The smallest instance whose box contains a point or, failing that, comes within `slack` of it."""
    found = []
    for instance in in_room(world):
        left, top, right, bottom = box_of(instance)
        if left - slack <= x <= right + slack and top - slack <= y <= bottom + slack:
            is_beside = left < right and not (left <= x <= right and top <= y <= bottom)
            found.append((is_beside, (right - left) * (bottom - top), -instance.__id__, instance))
    return min(found)[-1] if found else None


def nearest_neighbour(instance: Instance) -> Instance | None:
    """The instance with a mask whose box is nearest. Ties go to the deepest overlap, and then to the widest."""
    left, top, right, bottom = box_of(instance)

    def separation(other: Instance) -> tuple[float, float, float]:
        box = box_of(other)
        gaps = max(box[0] - right, left - box[2]), max(box[1] - bottom, top - box[3])
        distance = math.hypot(max(gaps[0], 0), max(gaps[1], 0))
        return math.inf if math.isnan(distance) else distance, max(gaps), min(gaps)

    others = (other for other in in_room(instance.world) if other is not instance and outline_of(other))
    return min(others, key=separation, default=None)


class Selection:
    """A is the instance that was clicked, or else the likeliest player. B is its nearest neighbour, unless pinned."""

    def __init__(self) -> None:
        # Instance ids as in a trace, which are the same each time a step is replayed.
        self._chosen: int | None = None
        self._pinned: int | None = None

    def choose(self, instance: Instance | None) -> None:
        """Make an instance A."""
        self._chosen = instance.__id__ if instance else None

    def pin(self, instance: Instance | None) -> None:
        """Make an instance B; with None, go back to the nearest."""
        self._pinned = instance.__id__ if instance else None

    def first(self, world: World) -> Instance | None:
        """Instance A."""
        return _with_id(world, self._chosen) or max(in_room(world), key=_player_score, default=None)

    def pinned(self, world: World) -> Instance | None:
        """Instance B, if it is pinned and still active."""
        return _with_id(world, self._pinned)

    def second(self, first: Instance) -> Instance | None:
        """Instance B."""
        pinned = self.pinned(first.world)
        return pinned if pinned and pinned is not first else nearest_neighbour(first)

    def transfer(self, old: World, new: World) -> None:
        """Select the corresponding instances in a game that has been reloaded."""
        chosen, pinned = (_with_id(old, number) for number in (self._chosen, self._pinned))
        self.choose(chosen and find(new, key_of(chosen)))
        self.pin(pinned and find(new, key_of(pinned)))


def _with_id(world: World, number: int | None) -> Instance | None:
    return next((each for each in world.roster.active if each.__id__ == number), None) if number else None


def _player_score(instance: Instance) -> tuple[bool, bool, bool, int]:
    handlers, name = instance.__blueprint__.handlers, instance.__asset_name__.lower()
    return outline_of(instance) is not None, EVENTS["step"] in handlers, "player" in name, len(handlers)
