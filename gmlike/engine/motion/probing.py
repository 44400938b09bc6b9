"""Helpers for the movement functions that probe for obstacles."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from gmlike.values.aliases import AsBool

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.targets import Target
    from gmlike.engine.world import World

# Whether the instance could stand at an x and y.
IsFree: TypeAlias = Callable[[float, float], bool]

_ITERATIONS_PER_CHARGE = 16
_WORK_PER_QUERY = 1.5


def clear_of(instance: Instance, obstacle: Target) -> IsFree:
    """The test for places where the instance meets no such obstacle."""
    return lambda x, y: not instance.place_meeting(x, y, obstacle)


def clear_of_all_or_solids(instance: Instance, everything: AsBool) -> IsFree:
    """The test for places where the instance meets nothing at all, or else nothing solid."""
    return instance.place_empty if everything else instance.place_free


def metered_range(world: World, limit: float, queries: int = 1) -> Iterator[int]:
    """`range(limit)` for a limit that may be infinite. Each iteration is charged as `queries` collision queries."""
    iteration = 0
    while iteration < limit:
        yield iteration
        iteration += 1
        if iteration == _ITERATIONS_PER_CHARGE:
            # If Python called this between steps, entering `playing` resets the count of work.
            with world.playing:
                world.watchdog.spend(iteration * queries * _WORK_PER_QUERY)
        elif iteration % _ITERATIONS_PER_CHARGE == 0:
            world.watchdog.spend(_ITERATIONS_PER_CHARGE * queries * _WORK_PER_QUERY)
