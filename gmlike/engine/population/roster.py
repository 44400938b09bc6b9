"""Which instances exist: by id, by object, and by the events that they handle."""

from __future__ import annotations

import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from gmlike.assets import Event
from gmlike.assets.rooms import MAX_INSTANCES
from gmlike.engine.instance import DEFAULTS, EventEdits, Instance
from gmlike.engine.motion import wake
from gmlike.engine.population.blueprints import Blueprint, ancestry, loose_name
from gmlike.engine.population.mistakes import warn_of_hidden_methods, warn_of_unknown_objects
from gmlike.engine.targets import event_order_of, order_of
from gmlike.errors import FatalError
from gmlike.values.work import PROCESS, spend

if TYPE_CHECKING:
    from gmlike.engine.world import World

FIRST_ID = 100001
# For a dummy instance that is never active.
NO_ID = -1

_SPRITES = ("sprite_index", "mask_index")
# What every step reads comes first, so that it lies close together in memory.
_HOT_VARIABLES = ("x", "y", "xprevious", "yprevious", "hspeed", "vspeed", "friction", "gravity")
_NEW_STATE: dict[str, object] = {
    **dict.fromkeys(("world", "__blueprint__", "__active__", "__event_order__", *_HOT_VARIABLES)),
    **dict.fromkeys(("__box__", "__extent__", "__indexed_as__", "__path__", "__order__", "solid", "__body__")),
    **dict.fromkeys(("__active__", "__destroyed__", "__purged__"), False),
    **DEFAULTS,
}


class Roster:
    """Every list here holds active, undestroyed instances, oldest first. Copy one before running game code over it.

    As in GameMaker, an instance that is activated again counts as new. `members` follows `__order__`; `active`,
    `listeners` and `phases` follow `__event_order__`. The two differ only after `instance_change` and room changes.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.active: list[Instance] = []
        # By object name, children included.
        self.members: defaultdict[str, list[Instance]] = defaultdict(list)
        self.listeners: defaultdict[Event, list[Instance]] = defaultdict(list)
        # The instances with any event of a phase, such as "alarms" or "hover".
        self.phases: defaultdict[str, list[Instance]] = defaultdict(list)
        # Those lists in other orders, kept until an instance comes or goes: for events, and by depth for drawing.
        self.turns: dict[Event, list[Instance]] = {}
        self.by_depth: dict[Event | None, tuple[list[tuple[float, int]], list[Instance]]] = {}
        # An ordered set of the current room's deactivated instances.
        self.deactivated: dict[Instance, None] = {}
        # By GML's id. Also holds inactive instances, and destroyed ones until `purge`.
        self.by_id: dict[int, Instance] = {}
        # Instances that were destroyed while active. `instance_count` includes them until the step's Draw events.
        self.lingering: list[Instance] = []
        # The destroyed instances that a running `with` is visiting. Their ids are dead, so only their `self` is left.
        self.visited_after_destruction: list[Instance] = []
        # By the class's `id`, since two classes may be equal.
        self.blueprints: dict[int, Blueprint] = {}
        self._lists_by_blueprint: dict[Blueprint, list[tuple[list[Instance], Callable[[Instance], int]]]] = {}
        self._destroyed: list[Instance] = []
        self.next_id = FIRST_ID
        self._last_trace_id = FIRST_ID - 1
        self.last_order = 0
        # Maps each spelling that an `on_collision_` method may use to the object's name.
        self._spellings: dict[str, str] = {}
        for name, cls in world.program.by_name.items():
            self._add_spellings(name, cls)
        # The classes and instances that are new in this step, and that may have mistakes to warn of.
        self._unchecked_classes: list[type[Instance]] = []
        self._unchecked_instances: list[Instance] = []
        self.class_edits = EventEdits.count
        if not world.program.is_all_gml:
            warn_of_unknown_objects(world.program.objects, self._spellings)

    def _add_spellings(self, name: str, cls: type[Instance]) -> None:
        self._spellings[cls.__asset_name__] = cls.__asset_name__
        for spelling in (cls.__asset_name__, name):
            self._spellings.setdefault(loose_name(spelling), cls.__asset_name__)

    def blueprint(self, cls: type[Instance]) -> Blueprint:
        """The class's names, settings and handlers."""
        if (blueprint := self.blueprints.get(id(cls))) is None:
            known = dict(self._spellings)
            for base in ancestry(cls):
                if base.__asset_name__ not in self.world.program.by_name:
                    self._add_spellings(base.__name__, base)
            rank = len(self.world.program.objects) + len(self.blueprints) if cls.__number__ is None else cls.__number__
            blueprint = self.blueprints[id(cls)] = Blueprint(cls, rank, self.world.program.settings_of(cls))
            if cls.__asset_name__ not in self.world.program.by_name:
                self._unchecked_classes.append(cls)
            blueprint.bind(self._spellings)
            if known != self._spellings:
                self._rebind()
        return blueprint

    def _rebind(self) -> None:
        """A Python class is known only once it is used, which may be after a collision handler has named it."""
        changed = {event for blueprint in self.blueprints.values() for event in blueprint.bind(self._spellings)}
        self._lists_by_blueprint.clear()
        self._forget_orders()
        for event in sorted(changed):
            listening = (instance for instance in self.active if event in instance.__blueprint__.handlers)
            self.listeners[event][:] = sorted(listening, key=event_order_of)

    def follow_class_edits(self) -> None:
        """Take up the event methods that have been set on a class or deleted since, as by a test's monkeypatch."""
        if self.class_edits == EventEdits.count:
            return
        self.class_edits = EventEdits.count
        if not (outdated := [blueprint for blueprint in self.blueprints.values() if blueprint.is_outdated()]):
            return
        for blueprint in outdated:
            blueprint.read_class()
            blueprint.bind(self._spellings)
        self._lists_by_blueprint.clear()
        self._forget_orders()
        for instances in (*self.listeners.values(), *self.phases.values()):
            instances.clear()
        for instance in self.active:
            for event in instance.__blueprint__.handlers:
                self.listeners[event].append(instance)
            for phase in instance.__blueprint__.phases:
                self.phases[phase].append(instance)

    def _forget_orders(self) -> None:
        self.turns.clear()
        self.by_depth.clear()

    def next_order(self) -> int:
        """An `__order__` or `__event_order__` that sorts after all existing ones."""
        self.last_order += 1
        return self.last_order

    def new_id(self) -> int:
        """A GML id that no instance or placement has had."""
        self.next_id += 1
        return self.next_id - 1

    def add(self, cls: type[Instance], x: float, y: float, number: int | None = None) -> Instance:
        """Create an instance with its object's settings. No event is run."""
        if len(self.by_id) >= MAX_INSTANCES:
            raise FatalError(f"the game is past the limit of {MAX_INSTANCES:,} instances")
        spend(10, PROCESS)
        blueprint = self.blueprint(cls)
        instance = object.__new__(cls)
        world, gml_id, place = self.world, number or self.new_id(), self.next_order()
        if number != NO_ID:
            self._last_trace_id += 1
        instance.__dict__ = state = _NEW_STATE.copy()
        instance.world, instance.__blueprint__ = world, blueprint
        instance.__id__, instance.__gml_id__ = gml_id if number == NO_ID else self._last_trace_id, gml_id
        instance.__order__ = instance.__event_order__ = place
        instance.x, instance.y = x, y
        state["xstart"] = state["xprevious"] = instance.x
        state["ystart"] = state["yprevious"] = instance.y
        for name, value in blueprint.settings.items():
            # Most settings are a flag or a missing sprite, which an instance starts with anyway.
            if value is not state.get(name) and (value is not None or name not in _SPRITES):
                setattr(instance, name, value)
        self.by_id[instance.__gml_id__] = instance
        self._insert_into_lists(instance)
        if blueprint.methods:
            self._unchecked_instances.append(instance)
        return instance

    def _lists(self, instance: Instance) -> list[tuple[list[Instance], Callable[[Instance], int]]]:
        blueprint = instance.__blueprint__
        if (lists := self._lists_by_blueprint.get(blueprint)) is None:
            by_order = [self.members[name] for name in blueprint.names]
            by_event_order = [self.active, *(self.listeners[event] for event in blueprint.handlers)]
            by_event_order += [self.phases[phase] for phase in blueprint.phases]
            lists = [(each, order_of) for each in by_order] + [(each, event_order_of) for each in by_event_order]
            self._lists_by_blueprint[blueprint] = lists
        return lists

    def _insert_into_lists(self, instance: Instance) -> None:
        spend(4, PROCESS)
        instance.__active__ = True
        self._forget_orders()
        self.world.stale_boxes[instance] = self.world.moved[instance] = None
        is_newest = instance.__order__ == instance.__event_order__ == self.last_order
        for instances, key in self._lists(instance):
            if is_newest:
                instances.append(instance)
            else:
                bisect.insort(instances, instance, key=key)
        self.world.animator.refresh(instance)

    def add_to_lists(self, instance: Instance) -> None:
        """Make an instance active, inserting it into each list by its sort keys."""
        self._insert_into_lists(instance)
        wake(instance)

    def remove_from_lists(self, instance: Instance) -> None:
        """Make an active instance inactive."""
        spend(4, PROCESS)
        instance.__active__ = False
        self._forget_orders()
        self.world.stale_boxes[instance] = None
        for instances, key in self._lists(instance):
            # Fast path: a room is emptied oldest first.
            del instances[0 if instances[0] is instance else bisect.bisect_left(instances, key(instance), key=key)]
        self.world.animator.refresh(instance)

    def and_arrivals(self, instances: list[Instance], source: list[Instance]) -> Iterator[Instance]:
        """`instances`, and then those that have meanwhile joined `source`, a list in event order. Each comes once."""
        return chain.from_iterable(self._batches(instances, source))

    def _batches(self, instances: list[Instance], source: list[Instance]) -> Iterator[list[Instance]]:
        seen: set[Instance] = set()
        while instances:
            newest = self.last_order
            yield instances
            if arrivals := source[bisect.bisect_right(source, newest, key=event_order_of) :]:
                seen.update(instances)
            instances = [instance for instance in arrivals if instance not in seen]

    def deactivate(self, instance: Instance) -> None:
        """Make an instance inactive until `activate`."""
        if instance.__active__:
            self.remove_from_lists(instance)
            self.deactivated[instance] = None

    def activate(self, instance: Instance) -> None:
        """Make a deactivated instance active again. It then sorts as the newest."""
        if instance in self.deactivated:
            del self.deactivated[instance]
            instance.__order__ = instance.__event_order__ = self.next_order()
            self.add_to_lists(instance)

    def remove(self, instance: Instance) -> None:
        """Destroy an instance without running events. Its variables stay readable until `purge`."""
        if instance.__active__:
            self.remove_from_lists(instance)
            if instance.__gml_id__ != NO_ID:
                self.lingering.append(instance)
        self.deactivated.pop(instance, None)
        if not instance.__destroyed__:
            instance.__destroyed__ = True
            self._destroyed.append(instance)

    def purge(self) -> None:
        """At the end of a step: forget the destroyed instances, and check the new ones."""
        for instance in self._destroyed:
            instance.__purged__ = True
            if self.by_id.get(instance.__gml_id__) is instance:
                del self.by_id[instance.__gml_id__]
        self._destroyed.clear()
        self.lingering.clear()
        if self._unchecked_classes or self._unchecked_instances:
            classes, instances = self._unchecked_classes, self._unchecked_instances
            self._unchecked_classes, self._unchecked_instances = [], []
            warn_of_unknown_objects(classes, self._spellings)
            warn_of_hidden_methods(instances)
