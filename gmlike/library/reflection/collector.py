"""Weak references, and the garbage collector as a game sees it.

Python's own collector runs at unpredictable times, which would make runs differ. So a weak reference really keeps its
struct alive. A sweep at the end of fixed steps clears it once nothing else in the World refers to the struct.
"""

from __future__ import annotations

import gc
from types import FunctionType, ModuleType

from gmlike.engine.instance import Instance
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import find_instance
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin
from gmlike.values import Array, Struct, Value, own_variables
from gmlike.values.python_structs import is_plain_object

# A sweep visits the whole World, which is too slow to do in every step.
STEPS_BETWEEN_SWEEPS = 60

_LEAF_TYPES = (float, int, str, type, FunctionType, ModuleType)


class WeakReference(Struct):
    """A struct whose variable `ref` does not keep its value alive."""

    __slots__ = ()


class Collector:
    """Clears the weak references whose targets are unreachable."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.enabled = True
        self.requested = False
        self.target_frame_time = 100.0
        self.references: list[WeakReference] = []
        # The number of sweeps so far, and how many live structs the last one found and weak references it cleared.
        self.sweeps = self.touched = self.collected = 0
        world.hooks.after_step.append(self.end_step)

    def end_step(self) -> None:
        """Sweep if it is time to."""
        due = self.requested or (self.enabled and self.world.clock.step % STEPS_BETWEEN_SWEEPS == 0)
        self.requested = False
        if due and self.references:
            self._sweep()

    def _sweep(self) -> None:
        reached = self._reachable()
        self.sweeps += 1
        self.touched, self.collected = sum(isinstance(item, Struct) for item in reached.values()), 0
        for reference in self.references:
            target = vars(reference).get("ref")
            if target.__destroyed__ if isinstance(target, Instance) else id(target) not in reached:
                reference.ref = None
                self.collected += 1
        self.references = [kept for kept in self.references if id(kept) in reached and kept.ref is not None]

    def _reachable(self) -> dict[int, object]:
        world = self.world
        # Mark these as visited so that they are not searched. They lead to observers, such as a debugger, whose
        # references must not keep a struct alive.
        reached: dict[int, object] = {id(part): part for part in (self, world.console, world.hooks, world.game)}
        # Nor is the source map searched. It holds the syntax trees of all the code, which outnumber the rest by far.
        source_map = world.program.compiled_globals.get("__source_map__")
        reached[id(source_map)] = source_map
        level: list[object] = [world]
        while level:
            fresh = {id(it): it for it in level if not isinstance(it, _LEAF_TYPES) and id(it) not in reached}
            reached.update(fresh)
            level = gc.get_referents(*[it for it in fresh.values() if not isinstance(it, WeakReference)])
            for weak in [it for it in fresh.values() if isinstance(it, WeakReference)]:
                level += [value for name, value in own_variables(weak).items() if name != "ref"]
        return reached


@builtin
def weak_ref_create(self: Scope, struct_to_track: Value) -> Struct:
    """Create a weak reference: a struct whose `ref` is the tracked struct or instance, or undefined once collected."""
    is_struct = isinstance(struct_to_track, Struct) or is_plain_object(struct_to_track)
    target = struct_to_track if is_struct else find_instance(self, struct_to_track)
    if target is None:
        raise ArgumentError(struct_to_track, "a struct or an instance")
    reference = WeakReference(self.world)
    reference.ref = target
    self.world.part(Collector).references.append(reference)
    return reference


@builtin(effect="reads")
def weak_ref_alive(weak_ref: Value) -> Value:
    """Whether a weak reference's target is still alive; undefined if the value is not a weak reference."""
    return vars(weak_ref).get("ref") is not None if isinstance(weak_ref, WeakReference) else None


@builtin(effect="reads")
def weak_ref_any_alive(array: Array, index: int = 0, length: int | None = None) -> Value:
    """Whether any weak reference in an array is alive; undefined if the range is empty or holds any other value."""
    end = index + (len(array) if length is None else length)
    answers = [weak_ref_alive(reference) for reference in array[max(index, 0) : max(end, 0)]]
    return any(answers) if answers and None not in answers else None


@builtin
def gc_collect(world: World) -> None:
    """Run the garbage collector at the end of this step."""
    world.part(Collector).requested = True


@builtin
def gc_enable(world: World, enable: bool) -> None:
    """Turn automatic garbage collection on or off. On HTML5 it cannot be turned off."""
    world.part(Collector).enabled = enable or not world.profile.windows


@builtin(effect="reads")
def gc_is_enabled(world: World) -> bool:
    """Whether automatic garbage collection is on."""
    return world.part(Collector).enabled


@builtin
def gc_target_frame_time(world: World, time: float) -> None:
    """Set the garbage collector's time budget per step, in microseconds. gmlike only stores the value."""
    world.part(Collector).target_frame_time = time


@builtin(effect="reads")
def gc_get_target_frame_time(world: World) -> float:
    """The garbage collector's time budget per step, in microseconds."""
    return world.part(Collector).target_frame_time


@builtin(effect="stands in")
def gc_get_stats(world: World) -> Struct:
    """Statistics on gmlike's last garbage collection, which differ from GameMaker's. On HTML5 the counts are 0."""
    stats, collector = Struct(world), world.part(Collector)
    counts = (collector.touched, collector.collected, collector.sweeps) if world.profile.windows else (0, 0, 0)
    stats.objects_touched, stats.objects_collected, stats.gc_frame = map(float, counts)
    stats.traversal_time = stats.collection_time = stats.generation_collected = 0.0
    stats.num_generations, stats.num_objects_in_generation = 4.0, [0.0] * 4
    return stats
