"""Running an event for one instance or for all."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import Event, EventType
from gmlike.engine.failures import blame
from gmlike.values import Scope

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.roster import Handler
    from gmlike.engine.world import World


class Running(NamedTuple):
    """The event in progress, and whose code it is."""

    event: Event
    owner: type[Instance]


class Events:
    """Calls handlers, keeping `world.other` and `running` right around each."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.running: Running | None = None

    def perform(self, instance: Instance, event: Event, other: Scope | None = None) -> None:
        """Run an instance's handler for an event, if it has one."""
        if handlers := instance.__blueprint__.handlers.get(event):
            self._run(instance, event, handlers[0], other or instance)

    def perform_each(self, instances: Iterable[Instance], event: Event) -> None:
        """Run an event for each of these instances that is still active when its turn comes."""
        for instance in list(instances):
            if instance.__active__:
                self.perform(instance, event)

    def inherit(self, instance: Instance, event: Event, owner: type[Instance]) -> None:
        """Run the handler that `owner`'s own one overrides."""
        lineage = type(instance).__mro__
        above = lineage[lineage.index(owner) + 1 :] if owner in lineage else ()
        for handler in instance.__blueprint__.handlers.get(event, ()):
            if handler.owner in above:
                self._run(instance, event, handler, self.world.other)
                return

    def run_code(self, scope: Scope, routine: Callable[[Scope], object], what: str) -> None:
        """Run code that belongs to no event, such as creation code. `what` names it in an error."""
        world, before = self.world, self.world.other
        world.other = scope
        try:
            routine(scope)
        except Exception as error:
            blame(error, scope, what)
            raise
        finally:
            world.other = before

    def _run(self, instance: Instance, event: Event, handler: Handler, other: Scope) -> None:
        world = self.world
        before = world.other, self.running
        world.other, self.running = other, Running(event, handler.owner)
        try:
            if event.type == EventType.COLLISION:
                handler.function(instance, other)
            else:
                handler.function(instance)
        except Exception as error:
            blame(error, instance, f"the {event.name} event")
            raise
        finally:
            world.other, self.running = before
