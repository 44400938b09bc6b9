"""The order in which instances get an event, as the profile's `order` chooses it."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Event, EventType
from gmlike.engine.targets import order_of
from gmlike.profile import Profile

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.population.roster import Roster

_INPUT_TYPES = frozenset({EventType.ALARM, EventType.KEY, EventType.KEY_PRESS, EventType.KEY_RELEASE})
_ROOM_EVENTS = frozenset(EVENTS[name] for name in ("game_start", "room_start", "room_end", "game_end"))
_object_rank = attrgetter("__blueprint__.rank")


def by_object(instances: Iterable[Instance]) -> list[Instance]:
    """A new list of the instances: by object index, and then oldest first."""
    # Two sorts of plain numbers are faster than one of pairs.
    arranged = sorted(instances, key=order_of)
    arranged.sort(key=_object_rank)
    return arranged


class EventOrder:
    """Sorts the instances that handle an event."""

    def __init__(self, profile: Profile) -> None:
        self._order = profile.event_order
        self._depth_sign = profile.rules.room_start_depth_sign
        self._reaches_new = profile.rules.events_reach_new_instances

    def reaches_new_instances(self, event: Event) -> bool:
        """Whether instances that are made while an event goes round get it too."""
        return self._reaches_new and event.type not in _INPUT_TYPES

    def turns(self, roster: Roster, event: Event) -> list[Instance]:
        """All that handle an event, in order. Do not change the list."""
        if (arranged := roster.turns.get(event)) is None:
            arranged = self.arrange(roster.listeners[event], event)
            # Those are sorted by depth.
            if event not in _ROOM_EVENTS:
                roster.turns[event] = arranged
        return arranged

    def arrange(self, instances: Iterable[Instance], event: Event) -> list[Instance]:
        """A new list of instances that are given oldest first."""
        if self._order == "object" and event not in _ROOM_EVENTS:
            return by_object(instances)
        if self._order == "object" and (sign := self._depth_sign):
            return sorted(instances, key=lambda instance: sign * instance.depth)
        arranged = list(instances)
        # The one runner that steps the newest first still gives alarms and keys to the oldest first.
        if self._order == "newest" and event.type not in _INPUT_TYPES:
            arranged.reverse()
        return arranged
