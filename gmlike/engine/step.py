"""One step of a game. `_PHASES` is the order of its events."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS
from gmlike.engine.collisions import run_collision_events
from gmlike.engine.drawing import draw_room
from gmlike.engine.events.alarms import run_alarms
from gmlike.engine.events.asynchronous import run_broadcast_messages, run_gamepad_events
from gmlike.engine.events.edges import run_edge_events
from gmlike.engine.events.gestures import run_gesture_events
from gmlike.engine.events.input import run_key_events, run_mouse_events
from gmlike.engine.motion import move_instances

if TYPE_CHECKING:
    from gmlike.engine.particles.state import Particles
    from gmlike.engine.scenery.sequences import SequencePlayer
    from gmlike.engine.world import World


@dataclass
class Hooks:
    """Callbacks that the library adds to a step. Each is a bound method, so that snapshots can reach its state."""

    # After the timelines and before the alarms.
    after_begin_step: list[Callable[[], None]] = field(default_factory=list)
    # Where asynchronous events are delivered.
    after_step: list[Callable[[], None]] = field(default_factory=list)
    # In `game_restart`, once the old instances have gone.
    before_restart: list[Callable[[], None]] = field(default_factory=list)
    # None until the game's first sequence.
    sequences: SequencePlayer | None = None
    # None until the game first uses particles.
    particles: Particles | None = None


def _read_input(world: World) -> None:
    world.keyboard.begin_step()
    world.mouse.begin_step()
    world.gamepads.begin_step()


def _remember_positions(world: World) -> None:
    for instance in world.moved:
        if instance.__active__:
            state = instance.__dict__
            state["xprevious"], state["yprevious"] = state["x"], state["y"]
    if world.needs_redraw is not None:
        world.needs_redraw.update(world.moved)
    world.moved.clear()


def _begin_step(world: World) -> None:
    if sequences := world.hooks.sequences:
        sequences.run_event("step_begin")
    world.events.broadcast(EVENTS["begin_step"])
    if sequences and not world.events.halted:
        sequences.run_gamepad_events()


def _run_timelines(world: World) -> None:
    world.timelines.advance()


def _run_timers(world: World) -> None:
    for hook in world.hooks.after_begin_step:
        hook()


def _step(world: World) -> None:
    if sequences := world.hooks.sequences:
        sequences.advance()
        sequences.run_event("step")
    world.events.broadcast(EVENTS["step"])


def _move(world: World) -> None:
    world.scenery.scroll()
    move_instances(world)


def _end_step(world: World) -> None:
    if sequences := world.hooks.sequences:
        sequences.run_event("step_end")
    world.events.broadcast(EVENTS["end_step"])


def _draw(world: World) -> None:
    world.roster.lingering.clear()
    if particles := world.hooks.particles:
        particles.update()
    world.scenery.update_views()
    draw_room(world)


# A request to leave the room ends the step after the phase that made it.
_PHASES = (
    _begin_step,
    run_gamepad_events,
    _run_timelines,
    _run_timers,
    run_alarms,
    run_key_events,
    run_mouse_events,
    run_gesture_events,
    _step,
    run_broadcast_messages,
    _move,
    run_edge_events,
    run_collision_events,
    _end_step,
    _draw,
)


def run_step(world: World) -> None:
    """Play one step."""
    world.clock.tick()
    _read_input(world)
    _remember_positions(world)
    world.animator.advance()
    for phase in _PHASES:
        if world.events.halted:
            break
        phase(world)
    world.rooms.apply_request()
    if not world.ended:
        for hook in world.hooks.after_step:
            hook()
    world.roster.purge()
    world.spatial_index.end_step()
