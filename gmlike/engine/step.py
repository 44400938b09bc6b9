"""The order of things in one step."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS
from gmlike.engine.collisions import run_collision_events
from gmlike.engine.drawing import draw_room
from gmlike.engine.motion import move_instances

if TYPE_CHECKING:
    from gmlike.engine.world import World


@dataclass
class Hooks:
    """Work that the library's parts add to a step. Each is a bound method, so that it is copied with its part."""

    after_begin_step: list[Callable[[], None]] = field(default_factory=list)
    # Where asynchronous events are delivered.
    after_step: list[Callable[[], None]] = field(default_factory=list)


def _run_newest_first(world: World, name: str) -> None:
    world.events.perform_each(reversed(world.roster.listeners[EVENTS[name]]), EVENTS[name])


def run_step(world: World) -> None:
    """Play one step."""
    world.clock.tick()
    world.keyboard.begin_step()
    world.mouse.begin_step()
    world.gamepads.begin_step()
    for instance in world.moved:
        instance.xprevious, instance.yprevious = instance.x, instance.y
    world.moved.clear()
    _run_newest_first(world, "begin_step")
    for hook in world.hooks.after_begin_step:
        hook()
    _run_newest_first(world, "step")
    world.scenery.scroll()
    move_instances(world)
    run_collision_events(world)
    _run_newest_first(world, "end_step")
    world.scenery.update_views()
    draw_room(world)
    for hook in world.hooks.after_step:
        hook()
    world.space.end_step()
