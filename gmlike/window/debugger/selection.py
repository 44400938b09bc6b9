"""The selection: A is the instance being inspected, and B is the one that it is tested against."""

from __future__ import annotations

from collections.abc import Iterable

from gmlike.assets import EVENTS
from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.window.debugger.step_log import StepLog


def of_object(world: World, name: str) -> list[Instance]:
    """The active instances of exactly this object, not of its children, oldest first."""
    members = (each for each in world.roster.members.get(name, ()) if each.__asset_name__ == name)
    return sorted(members, key=lambda each: each.__id__)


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


class Selection:
    """A is the instance that was chosen, or else the likeliest player. B may be pinned."""

    def __init__(self) -> None:
        # Instance ids as in a trace, which are the same each time a step is replayed.
        self._chosen: int | None = None
        self._pinned: int | None = None
        # The chosen instance's object, if it had no other instance.
        self._sole_object = ""

    def choose(self, instance: Instance | None) -> None:
        """Make an instance A."""
        self._chosen, self._sole_object = instance.__id__ if instance else None, ""
        if instance and len(instance.world.roster.members.get(instance.__asset_name__, ())) <= 1:
            self._sole_object = instance.__asset_name__

    def pin(self, instance: Instance | None) -> None:
        """Make an instance B; with None, go back to what A touches."""
        self._pinned = instance.__id__ if instance else None

    def chosen(self, world: World, log: StepLog | None = None) -> Instance | None:
        """The chosen instance, up to the logged step that removes it. A lone player's successor then takes over."""
        members = world.roster.members.get(self._sole_object, ())
        found = with_id(world.roster.active, self._chosen) or with_id(log.instances() if log else (), self._chosen)
        return found or (members[0] if len(members) == 1 else None)

    def first(self, world: World, log: StepLog | None = None) -> Instance | None:
        """Instance A."""
        return self.chosen(world, log) or max(in_room(world), key=_player_score, default=None)

    def pinned(self, world: World) -> Instance | None:
        """Instance B, if it is pinned and still active."""
        return with_id(world.roster.active, self._pinned)

    def transfer(self, old: World, new: World) -> None:
        """Select the corresponding instances in a game that has been reloaded."""
        chosen, pinned = self.chosen(old), self.pinned(old)
        self.choose(chosen and _counterpart(chosen, new))
        self.pin(pinned and _counterpart(pinned, new))


def with_id(instances: Iterable[Instance], number: int | None) -> Instance | None:
    """The one among them that has an id of the kind that traces use."""
    return next((each for each in instances if each.__id__ == number), None) if number else None


def _counterpart(instance: Instance, world: World) -> Instance | None:
    """The instance with the same place among its object's. Unlike an id, that survives an edit that adds others."""
    place = [each.__id__ for each in of_object(instance.world, instance.__asset_name__)].index(instance.__id__)
    return next(iter(of_object(world, instance.__asset_name__)[place:]), None)


def _player_score(instance: Instance) -> tuple[bool, bool, bool, int]:
    handlers, name = instance.__blueprint__.handlers, instance.__asset_name__.lower()
    return outline_of(instance) is not None, EVENTS["step"] in handlers, "player" in name, len(handlers)
