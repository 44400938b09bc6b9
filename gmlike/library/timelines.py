"""Making and changing timelines."""

from __future__ import annotations

from gmlike.assets.objects import Timeline
from gmlike.engine.world import World
from gmlike.library.registry import builtin
from gmlike.values import Value


def _moments(world: World, ind: Value) -> dict[int, list[Value]]:
    return world.timelines.moments(world.catalog.get(Timeline, ind))


@builtin
def timeline_add(world: World) -> Timeline:
    """Make an empty timeline."""
    world.timelines.added += 1
    return world.catalog.put(Timeline(name=f"__newtimeline{world.timelines.added - 1}"))


@builtin
def timeline_delete(world: World, ind: Value) -> None:
    """Delete a timeline."""
    timeline_clear(world, ind)
    world.catalog.remove(world.catalog.get(Timeline, ind))


@builtin(effect="reads")
def timeline_exists(world: World, ind: Value) -> bool:
    """Whether a value is a timeline."""
    return world.catalog.find(Timeline, ind) is not None


@builtin(effect="reads")
def timeline_get_name(world: World, ind: Value) -> str:
    """A timeline's name."""
    return world.catalog.get(Timeline, ind).name


@builtin
def timeline_clear(world: World, ind: Value) -> None:
    """Remove all of a timeline's moments."""
    _moments(world, ind).clear()


@builtin
def timeline_moment_add_script(world: World, ind: Value, step: int, script: Value) -> None:
    """Add a function to a timeline, to run at the given step."""
    world.functions.get(script)
    _moments(world, ind).setdefault(step, []).append(script)


@builtin
def timeline_moment_clear(world: World, ind: Value, step: int) -> None:
    """Remove one of a timeline's moments."""
    _moments(world, ind).pop(step, None)


@builtin(effect="reads")
def timeline_size(world: World, ind: Value) -> int:
    """How many moments a timeline has."""
    return len(_moments(world, ind))


@builtin(effect="reads")
def timeline_max_moment(world: World, ind: Value) -> int:
    """The step of a timeline's last moment; -1 if it has none."""
    return max(_moments(world, ind), default=-1)
