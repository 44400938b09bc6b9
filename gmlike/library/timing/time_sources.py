"""Time sources and call_later. They run between Begin Step and Step."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import total_ordering
from typing import SupportsIndex

from gmlike.engine.tables.functions import call
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants
from gmlike.values import Array, Handle, Value, to_int

# The IDs of the built-in sources. _LATER is a hidden parent for the sources that `call_later` creates.
_GLOBAL, _GAME, _LATER = range(3)
_SECONDS, _FRAMES = range(2)
_NEAREST, _AFTER = range(2)
_INITIAL, _ACTIVE, _PAUSED, _STOPPED = range(4)

for _names in (
    "global game",
    "units_seconds units_frames",
    "expire_nearest expire_after",
    "state_initial state_active state_paused state_stopped",
):
    constants({f"time_source_{name}": float(number) for number, name in enumerate(_names.split())})


@dataclass(frozen=True)
class Schedule:
    """A time source's settings. The period is in microseconds or in steps, depending on `units`."""

    period: int
    units: int
    callback: Value
    arguments: tuple[Value, ...]
    repetitions: int
    expiry: int

    def in_units(self, amount: int) -> float:
        """Convert microseconds or steps to the seconds or frames that the game uses."""
        return amount / 1e6 if self.units == _SECONDS else float(amount)


@total_ordering
class TimeSourceId(Handle):
    """A handle that Python can also compare as a number, since released ports take a time source for an int."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return self.number == (other.number if isinstance(other, Handle) and other.kind == self.kind else other)

    def __lt__(self, other: SupportsIndex | float) -> bool:
        return self.number < float(other)

    def __hash__(self) -> int:
        return hash(self.number)


@dataclass(eq=False)
class Source:
    """A time source. The built-in ones have no parent and no schedule."""

    number: int
    parent: Source | None = None
    schedule: Schedule | None = None
    state: int = _INITIAL
    elapsed: int = 0
    completed: int = 0
    # Negative for no limit.
    remaining: int = -1
    children: dict[int, Source] = field(default_factory=dict)

    @property
    def id(self) -> Value:
        """What GML holds for it. The built-in sources are constants."""
        return TimeSourceId("time_source", self.number) if self.parent else float(self.number)

    def tree(self) -> list[Source]:
        """This source and its descendants, each before its children."""
        found, pending = [], [self]
        while pending:
            found.append(source := pending.pop())
            pending += reversed(source.children.values())
        return found

    def rewind(self) -> None:
        """Go back to the start of the first repetition."""
        self.elapsed, self.remaining = 0, self.schedule.repetitions if self.schedule else -1


class TimeSources:
    """Every time source. Numbers are never reused."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.sources = {number: Source(number, state=_ACTIVE) for number in (_GLOBAL, _GAME, _LATER)}
        self._next_number = len(self.sources)
        self._last_tick = round(world.clock.microseconds)
        world.hooks.after_begin_step.append(self.tick)
        world.hooks.before_restart.append(self.cancel_calls)

    def add(self, parent: Source, schedule: Schedule) -> Source:
        """Create a source."""
        source = Source(self._next_number, parent, schedule, remaining=schedule.repetitions)
        self.sources[source.number] = parent.children[source.number] = source
        self._next_number += 1
        return source

    def remove(self, top: Source) -> None:
        """Destroy a source and its descendants. Built-in sources are never destroyed."""
        for source in top.tree():
            if source.parent:
                del self.sources[source.number], source.parent.children[source.number]

    def cancel_calls(self) -> None:
        """Destroy every source that `call_later` made."""
        self.remove(self.sources[_LATER])

    def is_hidden(self, source: Source) -> bool:
        """Whether a source belongs to `call_later`."""
        return self.sources[_LATER] in (source, source.parent)

    def tick(self) -> None:
        """Advance every source before running any callback, so that a source started by a callback waits a step."""
        now = round(self.world.clock.microseconds)
        passed, self._last_tick = now - self._last_tick, now
        sources = [source for root in (_GLOBAL, _LATER, _GAME) for source in self.sources[root].tree()]
        for source in sources:
            if source.schedule and source.state == _ACTIVE:
                source.elapsed += passed if source.schedule.units == _SECONDS else 1
        for source in sources:
            if (schedule := source.schedule) and source.state == _ACTIVE and source.number in self.sources:
                left = schedule.period - source.elapsed
                if left <= 0 or (schedule.expiry == _NEAREST and schedule.units == _SECONDS and 2 * left < passed):
                    self._expire(source, schedule)

    def _expire(self, source: Source, schedule: Schedule) -> None:
        source.completed += 1
        source.remaining -= source.remaining > 0
        if source.remaining == 0:
            source.elapsed, source.state = schedule.period, _STOPPED
            if self.is_hidden(source):
                self.remove(source)
        elif source.elapsed < schedule.period:
            source.elapsed -= schedule.period
        else:
            source.elapsed %= schedule.period
        call(self.world.globals, schedule.callback, *schedule.arguments)


def _schedule(
    world: World, period: float, units: int, callback: Value, args: Array | None, repetitions: int, expiry: int
) -> Schedule:
    world.functions.get(callback)
    if units not in (_SECONDS, _FRAMES):
        raise ArgumentError(units, "time_source_units_seconds or time_source_units_frames")
    if expiry not in (_NEAREST, _AFTER):
        raise ArgumentError(expiry, "time_source_expire_nearest or time_source_expire_after")
    if repetitions < -1:
        raise ArgumentError(repetitions, "a count of repetitions, or -1 for no limit")
    length = max(to_int(period * 1e6 if units == _SECONDS else period), 1)
    return Schedule(length, units, callback, tuple(args or ()), repetitions, expiry)


def _find(world: World, id_: int) -> Source | None:
    """The source with this ID; None, with a notice, if there is none. GameMaker also only warns."""
    if time_source_exists(world, id_):
        return world.part(TimeSources).sources[id_]
    world.console.notice("the game used a time source that does not exist")
    return None


def _tree(world: World, id_: int, lowest: int) -> list[Source]:
    """A source and its descendants, for a change of state; empty if its ID is below `lowest`.

    The built-in sources have the lowest IDs. The global one allows no change, and the game one cannot stop or reset.
    """
    source = _find(world, id_)
    return source.tree() if source and id_ >= lowest else []


@builtin(effect="reads")
def time_source_exists(world: World, id_: Value) -> bool:
    """Whether a value is a time source."""
    manager = world.part(TimeSources)
    is_id = id_.kind == "time_source" if isinstance(id_, Handle) else isinstance(id_, (float, int))
    source = manager.sources.get(to_int(id_)) if is_id else None
    return source is not None and not manager.is_hidden(source)


@builtin
def time_source_create(
    world: World,
    parent: int,
    period: float,
    units: int,
    callback: Value,
    args: Array | None = None,
    repetitions: int = 1,
    expiry_type: int = _AFTER,
) -> Value:
    """A new time source, not yet started; -1 if the parent does not exist."""
    schedule, owner = _schedule(world, period, units, callback, args, repetitions, expiry_type), _find(world, parent)
    return world.part(TimeSources).add(owner, schedule).id if owner else -1.0


@builtin
def time_source_reconfigure(
    world: World,
    id_: int,
    period: float,
    units: int,
    callback: Value,
    args: Array | None = None,
    repetitions: int = 1,
    expiry_type: int = _AFTER,
) -> None:
    """Change a time source's settings, and reset it."""
    if (source := _find(world, id_)) and source.schedule:
        source.schedule = _schedule(world, period, units, callback, args, repetitions, expiry_type)
        time_source_reset(world, id_)


@builtin
def time_source_destroy(world: World, id_: int, destroy_tree: bool = False) -> None:
    """Destroy a time source. One with children needs `destroy_tree`, which destroys them too."""
    if source := _find(world, id_):
        if destroy_tree or not source.children:
            world.part(TimeSources).remove(source)
        else:
            world.console.notice("a time source with children was not destroyed: that needs destroy_tree")


@builtin
def time_source_start(world: World, id_: int) -> None:
    """Start a time source and its children. If it has finished, it starts over."""
    for source in _tree(world, id_, _GAME):
        if source.number == id_ and source.remaining == 0:
            source.rewind()
        source.state = _ACTIVE


@builtin
def time_source_stop(world: World, id_: int) -> None:
    """Stop a time source and its children, and reset their timers."""
    for source in _tree(world, id_, _LATER):
        if source.state != _INITIAL and source.remaining != 0:
            source.state, source.elapsed = _STOPPED, 0


@builtin
def time_source_pause(world: World, id_: int) -> None:
    """Pause a time source and its children."""
    for source in _tree(world, id_, _GAME):
        if source.state == _ACTIVE:
            source.state = _PAUSED


@builtin
def time_source_resume(world: World, id_: int) -> None:
    """Resume a paused time source and its children."""
    for source in _tree(world, id_, _GAME):
        if source.state == _PAUSED:
            source.state = _ACTIVE


@builtin
def time_source_reset(world: World, id_: int) -> None:
    """Reset a time source to its initial state. It and its children must be started again."""
    for source in _tree(world, id_, _LATER):
        source.state = _INITIAL
        if source.number == id_:
            source.rewind()
            source.completed = 0


@builtin(effect="reads")
def time_source_get_children(world: World, id_: int) -> Value:
    """The children of a time source."""
    source = _find(world, id_)
    return [child.id for child in source.children.values()] if source else None


@builtin(effect="reads")
def time_source_get_parent(world: World, id_: int) -> Value:
    """The parent of a time source."""
    source = _find(world, id_)
    return source.parent.id if source and source.parent else None


@builtin(effect="reads")
def time_source_get_period(world: World, id_: int) -> float | None:
    """A time source's period, in seconds or frames according to its units."""
    source = _find(world, id_)
    return source.schedule.in_units(source.schedule.period) if source and source.schedule else None


@builtin(effect="reads")
def time_source_get_units(world: World, id_: int) -> float | None:
    """A time source's units: `time_source_units_seconds` or `time_source_units_frames`."""
    source = _find(world, id_)
    return float(source.schedule.units) if source and source.schedule else None


@builtin(effect="reads")
def time_source_get_state(world: World, id_: int) -> float | None:
    """A time source's state, as a `time_source_state_*` constant."""
    source = _find(world, id_)
    return float(source.state) if source and id_ != _GLOBAL else None


@builtin(effect="reads")
def time_source_get_reps_completed(world: World, id_: int) -> float | None:
    """How many times a time source has expired since it was reset."""
    source = _find(world, id_)
    return float(source.completed) if source and source.schedule else None


@builtin(effect="reads")
def time_source_get_reps_remaining(world: World, id_: int) -> float | None:
    """How many repetitions a time source has left; undefined if there is no limit."""
    source = _find(world, id_)
    return float(source.remaining) if source and source.remaining >= 0 else None


@builtin(effect="reads")
def time_source_get_time_remaining(world: World, id_: int) -> float | None:
    """The time until a time source next expires, in seconds or frames according to its units."""
    if (source := _find(world, id_)) and (schedule := source.schedule):
        return schedule.in_units(max(schedule.period - source.elapsed, 0))
    return None


@builtin
def call_later(world: World, period: float, unit: int, callback: Value, loop: bool = False) -> Value:
    """Call a function after a delay, once or repeatedly. Returns a handle for `call_cancel`."""
    manager = world.part(TimeSources)
    schedule = _schedule(world, period, unit, callback, None, -1 if loop else 1, _AFTER)
    source = manager.add(manager.sources[_LATER], schedule)
    source.state = _ACTIVE
    return source.id


@builtin
def call_cancel(world: World, handle: int) -> None:
    """Cancel a `call_later`, if it is still waiting."""
    manager = world.part(TimeSources)
    if source := manager.sources[_LATER].children.get(handle):
        manager.remove(source)


@builtin
def time_bpm_to_seconds(bpm: float) -> float:
    """Convert beats per minute to the length of a beat in seconds."""
    return 60 / bpm if bpm > 0 else math.inf


@builtin
def time_seconds_to_bpm(seconds: float) -> float:
    """Convert the length of a beat in seconds to beats per minute."""
    return 60 / seconds if seconds > 0 else math.inf
