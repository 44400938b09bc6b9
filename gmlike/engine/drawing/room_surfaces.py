"""The surfaces that the room is drawn on: the application surface, and those of views.

A frame's passes are copied to one, as commands that outlast the step, only when the game asks for its picture.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import Sprite
from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.canvas import Canvas, Destination, DrawResult, Frame, Pass
from gmlike.engine.drawing.commands import Command, SurfacePart
from gmlike.engine.drawing.histories import Histories
from gmlike.engine.drawing.phase import DRAW, current_frame
from gmlike.engine.drawing.render_state import COPYING, RenderState, Viewpoint
from gmlike.engine.drawing.room import TOP, PlainInstances, Rank, contents
from gmlike.engine.drawing.surfaces import Contents, LiveRoom, Surface
from gmlike.engine.host.display import Area, Display, map_area
from gmlike.engine.scenery.cameras import Projection

if TYPE_CHECKING:
    from gmlike.engine.world import World

_MOVED = "the layers, and the instances with no Draw event, as they were when they were drawn"
_WINDOW = "what GameMaker's own window holds at this moment"


class _View(NamedTuple):
    """A view that is being drawn on a surface."""

    surface: Surface
    # What was on the surface before.
    under: Contents
    first_pass: int
    port: Area


class RoomSurfaces:
    """Keeps them up to date."""

    def __init__(self, world: World, application: Surface, histories: Histories) -> None:
        self._world, self._canvas, self._histories = world, world.canvas, histories
        self.application = application
        self._view: _View | None = None
        self._window = Surface((1, 1), application.format)
        # For each, how far the frame had come when it was copied, and what that gave.
        self._copied: dict[Surface, tuple[object, Contents]] = {}
        self._live: tuple[object, Contents] | None = None

    @property
    def running(self) -> Surface | None:
        """The surface that the running pass is drawn on."""
        if self._canvas.destination is Destination.VIEW_SURFACE and self._view:
            return self._view.surface
        return self.application if self._canvas.destination is Destination.APPLICATION_SURFACE else None

    def update(self, surface: Surface) -> None:
        """Give a surface all that the frame has drawn on it so far."""
        if surface is self.application:
            if self._is_stale(surface, self._progress()):
                self._copy_application()
        elif surface is self.running and self._is_stale(surface, self._progress()):
            self._copy_view()

    def note_same(self, surface: Surface, old: Contents, new: Contents) -> None:
        """Note that a surface's contents have been replaced by the same picture."""
        if surface in self._copied and self._copied[surface][1] is old:
            self._copied[surface] = self._copied[surface][0], new

    def note_written(self, surface: Surface) -> None:
        """Call after changing a surface other than by drawing, so that the running pass goes on from there."""
        if surface is self.running and (commands := self._canvas.commands) is not None:
            whole = Area(0, 0, *surface.size)
            commands += COPYING._replace(viewpoint=Viewpoint(whole, port=whole)), _whole(surface), self._canvas.state

    def _progress(self, *, of_window: bool = False) -> object:
        canvas = self._canvas
        if canvas.destination is Destination.WINDOW and not of_window:
            # Before the views are drawn, or after.
            return canvas.frames_begun, bool(canvas.projection) and not any(each.shows_room for each in canvas.passes)
        running = None if canvas.commands is None else (canvas.rank, len(canvas.commands))
        return canvas.frames_begun, [len(each.drawn) for each in canvas.passes], running

    def _is_stale(self, surface: Surface, progress: object) -> bool:
        return surface not in self._copied or self._copied[surface][0] != progress

    @property
    def is_application_changed(self) -> bool:
        """Whether the game has drawn on the application surface since the views were drawn."""
        surface = self.application
        return not self._is_stale(surface, self._progress()) and self._copied[surface][1] is not surface.contents

    def live(self) -> Contents:
        """The application surface, for the window. Games draw it in every step, and this costs nothing without one."""
        progress = self._progress(), self.application.size
        if self._live is None or self._live[0] != progress:
            room = LiveRoom(tuple(_on_application_surface(self._canvas.passes)))
            self._live = progress, Contents(*self.application.size, room)
        return self._live[1]

    def _copy(
        self, surface: Surface, source: Area, chosen: Callable[[list[Pass]], list[Pass]], frame: Frame | None = None
    ) -> None:
        world, canvas, end = self._world, self._canvas, TOP
        if frame is None:
            frame, end = _drawn_so_far(canvas) if canvas.projection else (canvas.frame or current_frame(world), TOP)
        passes = chosen(frame.passes)
        end = end if passes and passes[-1] is frame.passes[-1] else TOP
        for commands, state in _frozen(world, frame._replace(passes=passes), source, surface.size, end):
            self._histories.draw(surface, commands, state)
        if any(each.shows_room for each in passes) and _has_scenery(frame):
            surface.note_lack(_MOVED)
        self._copied[surface] = self._progress(of_window=surface is self._window), surface.contents

    def _copy_application(self) -> None:
        canvas, display = self._canvas, self._world.part(Display)
        self.application.clear(display.colour, 1)
        if not (any(each.shows_room for each in canvas.passes) if canvas.projection else canvas.frame):
            self.application.note_lack(_MOVED)
            if canvas.previous_frame:
                self._copy(self.application, display.picture, _on_application_surface, canvas.previous_frame)
        self._copy(self.application, display.picture, _on_application_surface)

    def _copy_view(self) -> None:
        view = self._view
        assert view
        if (view.under.width, view.under.height) == view.surface.size:
            view.surface.contents = view.under
        else:
            view.surface.clear()
        self._copy(view.surface, view.port, lambda passes: passes[view.first_pass :])

    def window(self) -> Surface:
        """The game's window, with all that has been drawn in it so far."""
        surface, display = self._window, self._world.part(Display)
        if self._is_stale(surface, self._progress(of_window=True)):
            surface.size = display.size
            surface.clear(display.colour, 1)
            self._copy(surface, Area(0, 0, *surface.size), lambda passes: [each for each in passes if each.is_shown])
            surface.note_lack(_WINDOW)
        return surface

    def begin_view(self, surface: Surface, port: Area) -> None:
        """Draw the passes that follow on a surface, which their port fills."""
        surface.shows_room = True
        self._view = _View(surface, surface.contents, len(self._canvas.passes), port)

    def end_view(self) -> None:
        """Leave that view on its surface, and not in the window."""
        view = self._view
        assert view
        self._copy_view()
        for each in self._canvas.passes[view.first_pass :]:
            each.is_shown = False
        self._view = None
        del self._copied[view.surface]

    def end_application(self, *, is_drawn: bool, is_enabled: bool) -> None:
        """After Post Draw: decide what the window shows of the application surface."""
        canvas, is_changed = self._canvas, self.is_application_changed
        if is_changed or (is_enabled and not is_drawn):
            for each in _on_application_surface(canvas.passes):
                each.is_shown = False
        if is_changed and is_drawn:
            projection = Projection(Area(0, 0, *self.application.size), self._world.part(Display).picture)
            state = COPYING._replace(sampling=canvas.state.sampling)
            canvas.passes.append(Pass(projection, [DrawResult([_whole(self.application)])], state=state))


def _whole(surface: Surface) -> SurfacePart:
    return SurfacePart(surface.contents, 0, 0, 0, *surface.size, 0, 0, 1, 1, 0, (WHITE,) * 4, 1)


def _has_scenery(frame: Frame) -> bool:
    """Whether a frame has anything that is read from the World, which may have changed it since it was drawn."""
    world, layers = frame.scenery.world, frame.scenery.layers
    plain = (each for each in frame.instances if DRAW not in each.__blueprint__.handlers)
    has_elements = any(layer.elements for layer in layers.by_number.values())
    return has_elements or any(world.catalog.find(Sprite, each.sprite_index) for each in plain)


def _on_application_surface(passes: Iterable[Pass]) -> list[Pass]:
    return [each for each in passes if each.destination is Destination.APPLICATION_SURFACE]


def _drawn_so_far(canvas: Canvas) -> tuple[Frame, Rank]:
    """The frame that is being drawn, up to the running command, and how far up the room its last pass has come."""
    world, passes, end = canvas.world, canvas.passes, TOP
    if canvas.commands is not None and passes and not any(canvas.commands is it.commands for it in passes[-1].drawn):
        end = canvas.rank
        running = DrawResult(list(canvas.commands), end, canvas.alpha)
        passes = [*passes[:-1], replace(passes[-1], drawn=[*passes[-1].drawn, running])]
    is_open = bool(passes) and passes[-1].shows_room
    return Frame(world.scenery, passes, canvas.instances_drawn or world.roster.active), end if is_open else TOP


def _frozen(
    world: World, frame: Frame, source: Area, size: tuple[int, int], end: Rank = TOP
) -> Iterator[tuple[list[Command], RenderState]]:
    """A frame's commands, in runs of one type and state, for a surface that shows the area `source` of the window."""
    whole, layers = Area(0, 0, *size), frame.scenery.layers
    instances = PlainInstances(world, layers, frame.instances)
    for each in frame.passes:
        area, port, angle = each.projection
        own = Viewpoint(area, angle, None if port == source else map_area(port, source, whole))
        state = _seen_from(each.state, own)
        for _, run in groupby(contents(world, each, layers, instances, end if each is frame.passes[-1] else TOP), type):
            commands = list(run)
            if isinstance(last := commands[-1], RenderState):
                state = _seen_from(last, own)
            else:
                yield commands, state


def _seen_from(state: RenderState, own: Viewpoint) -> RenderState:
    if (chosen := state.viewpoint) is None:
        return state.changed(viewpoint=own)
    return state if chosen.port else state.changed(viewpoint=chosen._replace(port=own.port))
