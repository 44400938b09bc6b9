"""`debug_event`, whose reserved strings report on a game's resources and memory."""

from __future__ import annotations

from typing import Any

from gmlike.assets import Font, PathAsset, Room, Sprite, Timeline
from gmlike.engine.drawing.targets import Surfaces
from gmlike.engine.particles.state import Particles
from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.library.accessors import struct_of
from gmlike.library.audio.mixer import Mixer
from gmlike.library.buffers.memory import Buffers
from gmlike.library.planning import PlanningGrids
from gmlike.library.registry import builtin
from gmlike.library.timing.time_sources import TimeSources
from gmlike.library.vertices.memory import Vertices
from gmlike.values import Value

_ASSETS = {"sprite": Sprite, "path": PathAsset, "font": Font, "room": Room, "timeline": Timeline}


def _resource_counts(world: World) -> dict[str, int]:
    ds, particles = world.structures, world.part(Particles)
    tables: dict[str, Table[Any]] = {
        "list": ds.lists, "map": ds.maps, "queue": ds.queues, "grid": ds.grids, "priority": ds.priorities,
        "stack": ds.stacks, "mpGrid": world.part(PlanningGrids), "buffer": world.part(Buffers).table,
        "audioEmitter": world.part(Mixer).emitters, "partSystem": particles.systems, "partType": particles.types,
        "vertexBuffer": world.part(Vertices).buffers,
    }  # fmt: skip
    counts = {f"{name}Count": len(world.catalog.all(kind)) for name, kind in _ASSETS.items()}
    for name, table in tables.items():
        counts[f"{name}Count"], counts[f"{name}MaxIndex"] = len(table.items), max(table.items, default=-1)
        counts[f"{name}ArrayAllocatedSize"] = table.most
    return counts | {
        "surfaceCount": len(world.part(Surfaces).table.items),
        "partSystemCount": sum(not system.is_destroyed for system in particles.systems.items.values()),
        "partEmitterCount": sum(len(system.emitters.items) for system in particles.systems.items.values()),
        "timeSourceCount": sum(source.parent is not None for source in world.part(TimeSources).sources.values()),
    }


@builtin(stands_in_when="it is asked for ResourceCounts or DumpMemory")
def debug_event(world: World, string: Value, silent: bool = False) -> Value:
    """A struct for "ResourceCounts", and one with no memory in use for "DumpMemory". It prints nothing."""
    if string == "ResourceCounts":
        numbers = _resource_counts(world)
    elif string == "DumpMemory":
        numbers = dict.fromkeys(("totalUsed", "free", "peakUsage"), 0)
    else:
        return None
    world.console.stand_in("debug_event", "Its counts leave out what GameMaker makes for itself, and memory is 0.")
    return struct_of(world, **{name: float(number) for name, number in numbers.items()})
