"""What the functions that feel their way past obstacles share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.targets import Target
    from gmlike.engine.world import World

# Whether the instance could stand at an x and y.
IsFree: TypeAlias = Callable[[float, float], bool]

_TURNS_BETWEEN_CHECKS = 16
_WORK_PER_QUERY = 1.5


def clear_of(instance: Instance, obstacle: Target) -> IsFree:
    """The test for places where the instance meets no such obstacle."""
    return lambda x, y: not instance.place_meeting(x, y, obstacle)


def clear_of_all_or_solids(instance: Instance, everything: bool) -> IsFree:
    """The test for places where the instance meets nothing at all, or else nothing solid."""
    return instance.place_empty if everything else instance.place_free


def turns(world: World, limit: float, queries: int = 1) -> Iterator[int]:
    """0, 1, 2 and so on below a limit that the game chose, and so may be endless. Each is about so many `queries`."""
    turn = 0
    while turn < limit:
        yield turn
        turn += 1
        if turn == _TURNS_BETWEEN_CHECKS:
            # Python may call from between steps. Entering the game then starts a fresh count.
            with world.playing:
                world.watchdog.spend(turn * queries * _WORK_PER_QUERY)
        elif turn % _TURNS_BETWEEN_CHECKS == 0:
            world.watchdog.spend(_TURNS_BETWEEN_CHECKS * queries * _WORK_PER_QUERY)
