"""The draw phase of a step. It is the same with and without a window, since games change things in Draw events."""

from __future__ import annotations

import bisect
import math
from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Event
from gmlike.engine.drawing.canvas import Canvas, DrawResult, Frame, Pass
from gmlike.engine.drawing.commands import Clear, Command
from gmlike.engine.drawing.order import UNDRAWN, draw_rank, own_rank, shown
from gmlike.engine.drawing.surfaces import ROOM
from gmlike.engine.drawing.ui_layers import UiDrawing
from gmlike.engine.host.display import Display
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.scenery.layers import UI_DISPLAY, UI_VIEW
from gmlike.engine.scenery.sequences import Rank
from gmlike.engine.tables.functions import call
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.world import World

DRAW = EVENTS["draw"]
_PRE_DRAW, _POST_DRAW = EVENTS["pre_draw"], EVENTS["post_draw"]
IN_VIEW = (EVENTS["draw_begin"], DRAW, EVENTS["draw_end"])
IN_GUI = (EVENTS["draw_gui_begin"], EVENTS["draw_gui"], EVENTS["draw_gui_end"])
_ALL = (_PRE_DRAW, *IN_VIEW, _POST_DRAW, *IN_GUI)
_rank_of = attrgetter("rank")


def draw_room(world: World) -> None:
    """Run the Draw events, and leave what they drew as the canvas's frame."""
    canvas = world.part(Canvas)
    if not canvas.events_enabled:
        return
    canvas.frame = None
    canvas.leave_out(ROOM)
    tracks = world.hooks.sequences.draw() if world.hooks.sequences else []
    if tracks or world.rooms.ui or has_draw_code(world):
        try:
            canvas.frame = Frame(world.scenery, _Phase(world, canvas, tracks).run())
        finally:
            canvas.commands = canvas.event = canvas.instance = None
            canvas.passes = []
            canvas.frames_drawn += 1
            world.scenery.views.current = 0


def current_frame(world: World) -> Frame:
    """What there is to show now. If no Draw event has run in this room, that is the room by itself."""
    canvas, views = world.part(Canvas), world.scenery.views
    if canvas.frame is not None and canvas.frame.scenery is world.scenery:
        return canvas.frame
    state = canvas.blend, canvas.alpha
    return Frame(world.scenery, [Pass(projection, [], True, *state) for projection in views.projections()])


def has_draw_code(world: World) -> bool:
    """Whether the draw phase has any of the game's code to run."""
    roster, scenery = world.roster, world.rooms.scenery
    if (roster.phases["draw"] and any(map(roster.listeners.get, _ALL))) or scenery.layers.scripted():
        return True
    if not (views := scenery.views).enabled:
        return False
    cameras = map(views.camera_of, views.showing())
    return any(camera.begin_script is not None or camera.end_script is not None for camera in cameras if camera)


class _Phase:
    def __init__(self, world: World, canvas: Canvas, tracks: Sequence[tuple[Rank, Command]]) -> None:
        self.world = world
        self.canvas = canvas
        # What the sequences show.
        self.tracks = tracks
        self.passes = canvas.passes

    def run(self) -> list[Pass]:
        views, display = self.world.scenery.views, self.world.part(Display)
        window = Projection(display.picture, display.picture)
        self._run_event(_PRE_DRAW, window)
        views.apply_changes()
        for view in views.showing():
            views.current, camera = view, views.camera_of(view)
            self._run_script(camera and camera.begin_script)
            projection = views.projection(view)
            for event in IN_VIEW:
                self._run_event(event, projection)
                if event == DRAW and views.enabled:
                    self._draw_ui(UI_VIEW, view)
            self._run_script(camera and camera.end_script)
        for drawn in self._run_event(_POST_DRAW, window):
            # In GameMaker this clears the window behind the room, whose picture is put on top afterwards.
            drawn.commands[:] = [command for command in drawn.commands if not isinstance(command, Clear)]
        for event in IN_GUI:
            if self.world.roster.listeners.get(event) or self.world.layers.scripted():
                self._run_event(event, views.ui_projection(UI_DISPLAY))
            if event == IN_GUI[0]:
                self._draw_ui(UI_DISPLAY)
        return self.passes

    def _draw_ui(self, space: int, view: int | None = None) -> None:
        if ui := self.world.rooms.ui:
            UiDrawing(ui, self.passes, space, view).run()

    def _run_script(self, script: Value) -> None:
        if script is not None:
            call(self.world.globals, script)
            self.canvas.leave_out(ROOM)

    def _run_event(self, event: Event, projection: Projection) -> list[DrawResult]:
        world, canvas = self.world, self.canvas
        listeners = world.roster.listeners.get(event)
        if listeners and world.rooms.ui:
            if event != DRAW and event not in IN_GUI and any(instance.__space__ for instance in listeners):
                world.console.stand_in(f"the {event.name} event on a UI layer", "It does not run.")
            listeners = [instance for instance in listeners if not instance.__space__]
        drawn: list[DrawResult] = []
        scripts = self._layer_scripts() if event in IN_VIEW or event in IN_GUI else []
        if listeners or scripts or event == DRAW:
            self.passes.append(Pass(projection, drawn, event == DRAW, canvas.blend, canvas.alpha))
        canvas.event = event
        if listeners:
            rank = draw_rank(world) if event == DRAW else own_rank(world)
            if world.hooks.sequences:
                listeners = [instance for instance in listeners if rank(instance) != UNDRAWN]
            # An earlier event may hide, show or destroy an instance, so check each just before drawing it.
            for instance in shown(world, sorted(listeners, key=rank)):
                while scripts and scripts[-1][0] < rank(instance):
                    drawn.append(self._run_layer_script(event, *scripts.pop()))
                if instance.__active__:
                    commands: list[Command] = []
                    canvas.commands, canvas.instance, place = commands, instance, rank(instance)
                    world.events.perform(instance, event)
                    if canvas.target:
                        # Layers, and instances with no Draw event, are drawn only on the screen.
                        canvas.leave_out(ROOM)
                    drawn.append(DrawResult(commands, place, canvas.alpha))
        drawn += [self._run_layer_script(event, *script) for script in reversed(scripts)]
        canvas.commands = canvas.event = canvas.instance = None
        if event == DRAW and self.tracks:
            self._add_tracks(drawn, self.passes[-1].alpha)
        return drawn

    def _add_tracks(self, drawn: list[DrawResult], alpha: float) -> None:
        """Merge the sequences' commands into a pass. Each leaves the draw alpha as it finds it."""
        events = sorted(drawn, key=_rank_of)
        for rank, command in self.tracks:
            below = bisect.bisect(events, rank, key=_rank_of)
            drawn.append(DrawResult([command], rank, events[below - 1].alpha if below else alpha))
        drawn.sort(key=_rank_of)

    def _layer_scripts(self) -> list[tuple[tuple[float, float], Value]]:
        """Each layer script with its sort key among the instances, topmost first."""
        ends = [
            ((-layer.depth, side), script)
            for layer in self.world.layers.scripted()
            for side, script in ((-math.inf, layer.begin_script), (math.inf, layer.end_script))
            if script is not None
        ]
        return sorted(ends, key=lambda end: end[0])[::-1]

    def _run_layer_script(self, event: Event, place: tuple[float, float], script: Value) -> DrawResult:
        commands: list[Command] = []
        self.canvas.commands, self.canvas.instance = commands, None
        self.world.events.run_within(event, script)
        self.canvas.leave_out(ROOM)
        return DrawResult(commands, place, self.canvas.alpha)
