"""What the engine reads from an object's class: its names, its settings and its event handlers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from types import FunctionType
from typing import NamedTuple

from gmlike.assets import EVENTS, Event, EventType, parse_event
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.instance import Instance, Settings
from gmlike.values import Value, gml_name

# The phases that go instance by instance, and not event by event.
_PHASES: dict[str, frozenset[Event]] = {
    "alarms": frozenset(event for event in EVENTS.values() if event.type == EventType.ALARM),
    "hover": frozenset(Event(EventType.MOUSE, number) for number in range(int(EVENTS["mouse_leave"].number) + 1)),
    "touch": frozenset(event for name, event in EVENTS.items() if name.startswith("gesture_")),
    "edges": frozenset(event for name, event in EVENTS.items() if name.startswith(("outside_", "intersect_"))),
}
# The phases that go event by event, but are skipped whole if no instance has an event of their types.
_SKIPPABLE_PHASES = {
    "keys": {EventType.KEY, EventType.KEY_PRESS, EventType.KEY_RELEASE},
    "gestures": {EventType.GESTURE},
    "draw": {EventType.DRAW},
}


@not_game_state
class Handler(NamedTuple):
    """One object's own code for an event."""

    owner: type[Instance]
    function: Callable[..., object]


def loose_name(name: str) -> str:
    """A name without case or underscores, so that `ObjWall` matches `obj_wall`."""
    return name.replace("_", "").lower()


def ancestry(cls: type[Instance]) -> list[type[Instance]]:
    """An object's class and then its ancestors'."""
    return [base for base in cls.__mro__ if issubclass(base, Instance) and base is not Instance]


def declared_handlers(cls: type[Instance]) -> Iterable[tuple[Event, Handler]]:
    """The handlers of a class and then of its bases, with collision events named as their methods spell them."""
    for base in cls.__mro__:
        for name, function in vars(base).items():
            if name.startswith("on_") and callable(function):
                with suppress(ValueError):
                    yield parse_event(name[3:], "_"), Handler(base, function)


def _methods(cls: type[Instance]) -> dict[str, type]:
    """The methods that Python classes add to an object, by GML name, each with the class that defines it."""
    added = [base for base in reversed(cls.__mro__) if not issubclass(Instance, base)]
    members = {attribute: (base, member) for base in added for attribute, member in vars(base).items()}
    named = ((gml_name(attribute), base) for attribute, (base, it) in members.items() if isinstance(it, FunctionType))
    return {name: base for name, base in named if name}


class Blueprint:
    """What all instances of one class share in one World."""

    def __init__(self, cls: type[Instance], rank: int, settings: Settings) -> None:
        self.cls = cls
        # The object's index. A Python class that is not among the game's objects comes after them all.
        self.rank = rank
        # Objects are matched by name, so that a Python class can stand in for a GML object.
        self.names = tuple(dict.fromkeys(base.__asset_name__ for base in ancestry(cls)))
        # The events that another object may have for a collision with this one, the most specific first.
        self.collision_events = tuple(Event(EventType.COLLISION, name) for name in self.names)
        # By built-in variable. The `object_set_` functions change these.
        self.settings: dict[str, Value] = {
            f"{name}_index" if name in ("sprite", "mask") else name: value for name, value in settings.items()
        }
        # For each event, the object's handler and then its ancestors', for `event_inherited`.
        self.handlers: dict[Event, list[Handler]] = {}
        self.read_class()

    def is_outdated(self) -> bool:
        """Whether an event method of the class has been set or deleted since `read_class`."""
        return self._declared != list(declared_handlers(self.cls))

    def read_class(self) -> None:
        """Find the methods and handlers, at first or after a test has replaced one. `bind` must follow."""
        self.methods = _methods(self.cls)
        self._declared = list(declared_handlers(self.cls))
        self.bind({})
        self.phases = [phase for phase, events in _PHASES.items() if not events.isdisjoint(self.handlers)]
        types = {event.type for event in self.handlers}
        self.phases += [phase for phase, wanted in _SKIPPABLE_PHASES.items() if types & wanted]
        self.alarms = sorted(int(event.number) for event in self.handlers if event.type == EventType.ALARM)

    def bind(self, spellings: Mapping[str, str]) -> set[Event]:
        """Resolve the object named by each `on_collision_` method, and return the events that were added or removed."""
        before, self.handlers = self.handlers, {}
        for event, handler in self._declared:
            if isinstance(name := event.number, str):
                event = Event(event.type, spellings.get(name) or spellings.get(loose_name(name), name))
            self.handlers.setdefault(event, []).append(handler)
        return before.keys() ^ self.handlers.keys()
