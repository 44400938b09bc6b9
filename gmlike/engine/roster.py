"""Which instances exist: by id, by object, and by the events that they handle."""

from __future__ import annotations

import bisect
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import Event, parse_event
from gmlike.engine.instance import DEFAULTS, Instance

if TYPE_CHECKING:
    from gmlike.engine.world import World

FIRST_ID = 100001
order_of = attrgetter("__order__")


class Handler(NamedTuple):
    """One object's own code for an event."""

    owner: type[Instance]
    function: Callable[..., object]


class Blueprint:
    """What all instances of one class share."""

    def __init__(self, cls: type[Instance]) -> None:
        lineage = [base for base in cls.__mro__ if issubclass(base, Instance) and base is not Instance]
        # Objects are matched by name, so that a Python class can stand in for a GML object.
        self.names = tuple(dict.fromkeys(base.__asset_name__ for base in lineage))
        # For each event, the handler that runs and then those that it can inherit.
        self.handlers: dict[Event, list[Handler]] = {}
        for base in cls.__mro__:
            for name, function in vars(base).items():
                if name.startswith("on_") and callable(function):
                    with suppress(ValueError):
                        self.handlers.setdefault(parse_event(name[3:], "_"), []).append(Handler(base, function))


class Roster:
    """Every list here holds active, undestroyed instances, oldest first. Copy one before running game code over it."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.active: list[Instance] = []
        # By object name, children included.
        self.members: defaultdict[str, list[Instance]] = defaultdict(list)
        self.listeners: defaultdict[Event, list[Instance]] = defaultdict(list)
        # Also holds deactivated instances, and destroyed ones until they are gone.
        self.by_id: dict[int, Instance] = {}
        self._blueprints: dict[type[Instance], Blueprint] = {}
        self._next_id = FIRST_ID

    def blueprint(self, cls: type[Instance]) -> Blueprint:
        """The class's names and handlers."""
        return self._blueprints.get(cls) or self._blueprints.setdefault(cls, Blueprint(cls))

    def add(self, cls: type[Instance], x: float, y: float) -> Instance:
        """Bring an instance into being, with its object's settings, and run none of its events."""
        instance = object.__new__(cls)
        number, self._next_id = self._next_id, self._next_id + 1
        instance.__dict__ = DEFAULTS | {"world": self.world, "__id__": number, "__order__": number}
        instance.__blueprint__ = self.blueprint(cls)
        instance.__destroyed__ = instance.__gone__ = False
        instance.x = instance.xstart = instance.xprevious = x
        instance.y = instance.ystart = instance.yprevious = y
        for setting, value in cls.__settings__.items():
            setattr(instance, f"{setting}_index" if setting in ("sprite", "mask") else setting, value)
        self.by_id[number] = instance
        self.enlist(instance)
        return instance

    def _lists(self, instance: Instance) -> list[list[Instance]]:
        blueprint = instance.__blueprint__
        by_object = [self.members[name] for name in blueprint.names]
        return [self.active, *by_object, *[self.listeners[event] for event in blueprint.handlers]]

    def enlist(self, instance: Instance) -> None:
        """Make an instance active."""
        instance.__active__ = True
        self.world.stale_boxes[instance] = None
        for instances in self._lists(instance):
            bisect.insort(instances, instance, key=order_of)

    def delist(self, instance: Instance) -> None:
        """Make an active instance inactive."""
        instance.__active__ = False
        self.world.stale_boxes[instance] = None
        for instances in self._lists(instance):
            del instances[bisect.bisect_left(instances, instance.__order__, key=order_of)]
