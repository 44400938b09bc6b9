"""Running an event for one instance or for all."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gmlike.assets import EVENTS, Event, EventType
from gmlike.engine.collisions.spaces import space_of
from gmlike.engine.events.order import EventOrder
from gmlike.engine.host.error_reports import note_context
from gmlike.engine.scenery.layers import ROOM
from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import get_object
from gmlike.errors import ArgumentError, GameError
from gmlike.values import Value, to_int
from gmlike.values.aliases import AsInt

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.population.blueprints import Blueprint, Handler
    from gmlike.engine.world import World

_Scope = TypeVar("_Scope", bound=Scope)

USER_EVENTS = 16
# Once a room change is requested, only these events still run, and only if the instance or the room is persistent.
_RUN_IF_PERSISTENT = frozenset(
    {EventType.PRE_CREATE, EventType.CREATE, EventType.DESTROY, EventType.ALARM, EventType.OTHER}
)
_UNNUMBERED = frozenset({EventType.PRE_CREATE, EventType.CREATE, EventType.DESTROY, EventType.CLEANUP})
_COLLISION = EventType.COLLISION
_USER = [EVENTS[f"user_{number}"] for number in range(USER_EVENTS)]


class Running(NamedTuple):
    """The event in progress, and whose code it is."""

    event: Event
    owner: type[Instance]


class Events:
    """Calls event handlers, setting `world.other` and `running` for each call and restoring them afterwards."""

    def __init__(self, world: World) -> None:
        self.world = world
        # True between a request such as `room_goto` and the room change. Most events are skipped meanwhile.
        self.halted = False
        self.order = EventOrder(world.profile)
        # The collision space of the instance whose event or creation code is running.
        self.space = ROOM
        self._event: Event | None = None
        self._handler: Handler | None = None

    @property
    def running(self) -> Running | None:
        """The innermost event in progress."""
        return Running(self._event, self._handler.owner) if self._event and self._handler else None

    @property
    def event(self) -> Event | None:
        """The innermost event in progress, whether or not an instance is handling it."""
        return self._event

    def perform(self, instance: Instance, event: Event, other: Scope | None = None) -> None:
        """Run an instance's handler for an event, if it has one."""
        if handlers := instance.__blueprint__.handlers.get(event):
            self.run(instance, event, handlers[0], other or instance)

    def perform_each(self, instances: Iterable[Instance], event: Event) -> None:
        """Run an event for each of these instances that is still active when its turn comes.

        `instances` must not be one of the roster's own lists, which the events may change.
        """
        # `run` inlined for speed, with the shared set-up done once. It is never used for collision events.
        world = self.world
        outer_other, outer_event, outer_handler = world.other, self._event, self._handler
        blueprint = function = None
        self._event, outer_space = event, self.space
        try:
            for instance in self.noting_spaces(instances) if world.rooms.ui else instances:
                if instance.__blueprint__ is not blueprint:
                    blueprint, function = instance.__blueprint__, None
                    if handlers := blueprint.handlers.get(event):
                        self._handler, function = handlers[0], handlers[0].function
                if function and instance.__active__ and (not self.halted or self._survives_halt(instance, event)):
                    world.other = instance
                    try:
                        function(instance)
                    except Exception as error:
                        note_context(error, instance, f"the {event.name} event")
                        raise
        finally:
            world.other, self._event, self._handler = outer_other, outer_event, outer_handler
            self.space = outer_space

    def noting_spaces(self, scopes: Iterable[_Scope]) -> Iterator[_Scope]:
        """The same scopes, with `space` set to each instance's in turn."""
        for scope in scopes:
            self.space = space_of(scope)
            yield scope

    def broadcast(self, event: Event) -> None:
        """Run an event for every instance that handles it."""
        roster, order = self.world.roster, self.order
        if listeners := roster.listeners.get(event):
            turns = order.turns(roster, event)
            self.perform_each(
                roster.and_arrivals(turns, listeners) if order.reaches_new_instances(event) else turns, event
            )

    def perform_as(self, instance: Instance, blueprint: Blueprint, kind: int, number: Value) -> None:
        """Run an object's handler on an instance, for an event given as GML's type and number."""
        if kind == _COLLISION:
            names = self.world.roster.blueprint(get_object(self.world, number)).names
            events = [Event(kind, name) for name in names]
        else:
            events = [Event(kind, 0 if kind in _UNNUMBERED else to_int(number))]
        for event in events:
            if handlers := blueprint.handlers.get(event):
                self.run(instance, event, handlers[0], self.world.other if self._event else instance)
                return

    def inherit(self, instance: Instance, event: Event, owner: type[Instance]) -> None:
        """Run the handler that `owner`'s own one overrides."""
        # Handlers are in the order of the class's bases, so if `owner` has one of them, it is the next class's.
        is_found = False
        for handler in instance.__blueprint__.handlers.get(event, ()):
            if handler.owner is owner:
                is_found = True
            elif is_found:
                self.run(instance, event, handler, self.world.other)
                return
        if not is_found and (inherited := self._inherited(type(instance), event, owner)):
            self.run(instance, event, inherited, self.world.other)

    def _inherited(self, cls: type[Instance], event: Event, owner: type[Instance]) -> Handler | None:
        if not issubclass(cls, owner):
            # Only the game's class has a parent that is still in GML.
            in_game = self.world.program.by_name.get(owner.__asset_name__, owner)
            cls = in_game if issubclass(in_game, owner) else owner
        # By `id`: a game's class equals the Python class that it is made from.
        order = [*map(id, cls.__mro__)]
        above = order[order.index(id(owner)) + 1 :]
        handlers = self.world.roster.blueprint(cls).handlers.get(event, ())
        return next((handler for handler in handlers if id(handler.owner) in above), None)

    def run_within(self, event: Event, script: Value) -> None:
        """Call a function such as a layer script: it has no instance, but may read `event_type` and `event_number`."""
        outer = self._event, self._handler
        self._event, self._handler = event, None
        try:
            call(self.world.globals, script)
        finally:
            self._event, self._handler = outer

    def run_code(self, scope: Scope, routine: Callable[[Scope], object], what: str) -> None:
        """Run code that belongs to no event, such as creation code. `what` names it in an error."""
        world, before = self.world, self.world.other
        world.other, outer_space = scope, self.space
        self.space = vars(scope).get("__space__", ROOM)
        try:
            routine(scope)
        except Exception as error:
            note_context(error, scope, what)
            raise
        finally:
            world.other, self.space = before, outer_space

    def _survives_halt(self, instance: Instance, event: Event) -> bool:
        is_persistent = instance.persistent or self.world.rooms.persistent or bool(instance.__space__)
        return event.type == EventType.CLEANUP or (is_persistent and event.type in _RUN_IF_PERSISTENT)

    def run(self, instance: Instance, event: Event, handler: Handler, other: Scope) -> None:
        """Run one handler of an event on an instance."""
        if self.halted and not self._survives_halt(instance, event):
            return
        world = self.world
        outer_other, outer_event, outer_handler = world.other, self._event, self._handler
        world.other, self._event, self._handler = other, event, handler
        outer_space, self.space = self.space, instance.__space__
        function, depth = handler.function, (stack := world.call_stack).depth
        try:
            if depth >= stack.shallow:
                stack.run(function, (instance, other) if event.type == _COLLISION else (instance,))
                return
            # `CallStack.run`, inlined: Python makes a plain call without entering the interpreter again.
            stack.depth = depth + 1
            if event.type == _COLLISION:
                function(instance, other)
            else:
                function(instance)
        except Exception as error:
            note_context(error, instance, f"the {event.name} event")
            raise
        finally:
            world.other, self._event, self._handler = outer_other, outer_event, outer_handler
            self.space, stack.depth = outer_space, depth


def event_perform(self: Instance, type: AsInt, numb: Value) -> None:
    """Run one of the instance's own events now."""
    self.world.events.perform_as(self, self.__blueprint__, to_int(type), numb)


def event_perform_object(self: Instance, obj: Value, type: AsInt, numb: Value) -> None:
    """Run another object's event on this instance."""
    blueprint = self.world.roster.blueprint(get_object(self.world, obj))
    self.world.events.perform_as(self, blueprint, to_int(type), numb)


def event_user(self: Instance, numb: AsInt) -> None:
    """Run one of the sixteen user events now."""
    if not 0 <= numb < USER_EVENTS:
        raise ArgumentError(numb, f"a user event from 0 to {USER_EVENTS - 1}")
    event = _USER[numb if numb.__class__ is int else to_int(numb)]
    if handlers := self.__blueprint__.handlers.get(event):
        world = self.world
        world.events.run(self, event, handlers[0], world.other if world.events.event else self)


def event_inherited(self: Instance) -> None:
    """Run the parent's version of the event in progress."""
    if (running := self.world.events.running) is None:
        raise GameError("event_inherited can only be used during an event")
    self.world.events.inherit(self, *running)


class EventMethods:
    """GML's functions that run an event on request, as methods of Instance."""

    event_perform = event_perform
    event_perform_object = event_perform_object
    event_user = event_user
    event_inherited = event_inherited
