"""Copies a frame's passes to the application surface or a view's surface, as commands that outlast the step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from gmlike.engine.drawing.canvas import Canvas, Destination, DrawResult, Frame, Pass
from gmlike.engine.drawing.commands import Command
from gmlike.engine.drawing.render_state import RenderState, Viewpoint
from gmlike.engine.drawing.room import TOP, PlainInstances, Rank, contents
from gmlike.engine.host.display import Area, map_area

if TYPE_CHECKING:
    from gmlike.engine.world import World


def on_application_surface(passes: Iterable[Pass]) -> list[Pass]:
    """Those of some passes that are drawn on the application surface."""
    return [each for each in passes if each.destination is Destination.APPLICATION_SURFACE]


def drawn_so_far(canvas: Canvas) -> tuple[Frame, Rank]:
    """The frame that is being drawn, up to the running command, and how far up the room its last pass has come."""
    world, passes, end = canvas.world, canvas.passes, TOP
    if canvas.commands is not None and passes and not any(canvas.commands is it.commands for it in passes[-1].drawn):
        end = canvas.rank
        running = DrawResult(list(canvas.commands), end, canvas.alpha)
        passes = [*passes[:-1], replace(passes[-1], drawn=[*passes[-1].drawn, running])]
    is_open = bool(passes) and passes[-1].shows_room
    return Frame(world.scenery, passes, world.roster.active), end if is_open else TOP


def frozen(
    world: World, frame: Frame, source: Area, size: tuple[int, int], end: Rank = TOP
) -> Iterator[tuple[Command, RenderState]]:
    """A frame's commands, each with its state, for a surface that shows the area `source` of the window."""
    whole, layers = Area(0, 0, *size), frame.scenery.layers
    instances = PlainInstances(world, layers, frame.instances)
    for each in frame.passes:
        area, port, angle = each.projection
        own = Viewpoint(area, angle, None if port == source else map_area(port, source, whole))
        state = _seen_from(each.state, own)
        for command in contents(world, each, layers, instances, end if each is frame.passes[-1] else TOP):
            if isinstance(command, RenderState):
                state = _seen_from(command, own)
            else:
                yield command, state


def _seen_from(state: RenderState, own: Viewpoint) -> RenderState:
    chosen = state.viewpoint or own
    return state._replace(viewpoint=chosen._replace(port=chosen.port or own.port))
