"""The draw phase of a step. It is the same with and without a window, since games change things in Draw events."""

from __future__ import annotations

import bisect
import math
from collections.abc import Iterator, Sequence
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Event
from gmlike.engine.drawing.canvas import Canvas, Destination, DrawResult, Frame, Pass
from gmlike.engine.drawing.commands import Clear, Command, record
from gmlike.engine.drawing.order import UNDRAWN, draw_rank, hidden_layers, in_draw_order, own_rank
from gmlike.engine.drawing.room import TOP, PlainInstances, Rank, RoomCursor
from gmlike.engine.drawing.ui_layers import UiDrawing
from gmlike.engine.host.display import Display
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.scenery.layers import UI_DISPLAY, UI_VIEW, LiveLayer
from gmlike.engine.tables.functions import call
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

DRAW = EVENTS["draw"]
_PRE_DRAW, _POST_DRAW = EVENTS["pre_draw"], EVENTS["post_draw"]
IN_VIEW = (EVENTS["draw_begin"], DRAW, EVENTS["draw_end"])
IN_GUI = (EVENTS["draw_gui_begin"], EVENTS["draw_gui"], EVENTS["draw_gui_end"])
_ALL = (_PRE_DRAW, *IN_VIEW, _POST_DRAW, *IN_GUI)
_rank_of = attrgetter("rank")


def draw_room(world: World) -> None:
    """Run the Draw events, and leave what they drew as the canvas's frame."""
    canvas = world.canvas
    if not canvas.events_enabled:
        return
    previous, canvas.frame = canvas.frame, None
    canvas.frames_begun += 1
    world.scenery.drawn_in_step = world.clock.step
    if canvas.state.world and world.profile.windows:
        canvas.state = canvas.state.changed(world=None)
    tracks = world.hooks.sequences.draw() if world.hooks.sequences else []
    if tracks or world.rooms.ui or has_draw_code(world):
        try:
            canvas.previous_frame = previous
            canvas.frame = Frame(world.scenery, _Phase(world, canvas, tracks).run(), canvas.instances_drawn)
        finally:
            canvas.commands = canvas.event = canvas.instance = canvas.projection = canvas.previous_frame = None
            canvas.passes, canvas.destination, canvas.instances_drawn = [], Destination.WINDOW, []
            world.scenery.views.current = 0


def current_frame(world: World) -> Frame:
    """What there is to show now. If no Draw event has run in this room, that is the room by itself."""
    canvas = world.canvas
    if canvas.frame is not None and canvas.frame.scenery is world.scenery:
        return canvas.frame
    state = canvas.state.changed(viewpoint=None, scissor=None)
    passes = [
        Pass(projection, [], True, state, canvas.alpha, destination=Destination.APPLICATION_SURFACE)
        for projection in world.scenery.views.projections()
    ]
    return Frame(world.scenery, passes, world.roster.active)


def has_draw_code(world: World) -> bool:
    """Whether the draw phase has any of the game's code to run, or any surface to draw on."""
    roster, scenery = world.roster, world.rooms.scenery
    if (roster.phases["draw"] and any(map(roster.listeners.get, _ALL))) or scenery.layers.scripted():
        return True
    views, canvas = scenery.views, world.canvas
    if canvas.surfaces and (canvas.target or any(canvas.surfaces.view_surface(view.surface) for view in views.slots)):
        return True
    if not views.enabled:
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
        # The room in the main Draw event, once a surface has been the target.
        self._room: RoomCursor[Command] | None = None

    def run(self) -> list[Pass]:
        canvas, views, display = self.canvas, self.world.scenery.views, self.world.part(Display)
        window = Projection(display.picture, display.picture)
        self._look_through(window)
        self._run_event(_PRE_DRAW)
        views.apply_changes()
        for view in views.showing():
            self._draw_view(view)
        self._look_through(window)
        after = self._run_event(_POST_DRAW)
        if surfaces := canvas.surfaces:
            surfaces.room.end_application(is_drawn=surfaces.application_drawn, is_enabled=surfaces.application_enabled)
        if after and any(each.shows_room and each.is_shown for each in self.passes):
            for drawn in after:
                # In GameMaker this clears the window behind the room, whose picture is put on top afterwards.
                drawn.commands[:] = [command for command in drawn.commands if not isinstance(command, Clear)]
        for event in IN_GUI:
            if self.world.roster.listeners.get(event) or self.world.layers.scripted():
                self._look_through(views.ui_projection(UI_DISPLAY))
                self._run_event(event)
            if event == IN_GUI[0]:
                self._draw_ui(UI_DISPLAY)
        return self.passes

    def _look_through(self, projection: Projection, destination: Destination = Destination.WINDOW) -> None:
        canvas = self.canvas
        canvas.projection, canvas.destination = projection, destination
        if (canvas.state.viewpoint or canvas.state.scissor) and not canvas.target:
            canvas.state = canvas.state.changed(viewpoint=None, scissor=None)

    def _draw_view(self, view: int) -> None:
        views, surfaces = self.world.scenery.views, self.canvas.surfaces
        views.current, camera = view, views.camera_of(view)
        self._run_script(camera and camera.begin_script)
        projection = views.projection(view)
        surface = surfaces.view_surface(views.in_effect[view].surface) if surfaces and views.enabled else None
        self._look_through(projection, Destination.VIEW_SURFACE if surface else Destination.APPLICATION_SURFACE)
        if surfaces and surface:
            surfaces.room.begin_view(surface, projection.port)
        for event in IN_VIEW:
            self._run_event(event)
            if event == DRAW:
                self.canvas.instances_drawn = self.world.roster.active.copy()
                if views.enabled:
                    self._draw_ui(UI_VIEW, view)
        if surfaces and surface:
            surfaces.room.end_view()
        self._run_script(camera and camera.end_script)

    def _draw_ui(self, space: int, view: int | None = None) -> None:
        if ui := self.world.rooms.ui:
            UiDrawing(ui, space, view).run()

    def _run_script(self, script: Value) -> None:
        if script is not None:
            call(self.world.globals, script)

    def _run_event(self, event: Event) -> list[DrawResult]:
        world, canvas, is_main = self.world, self.canvas, event == DRAW
        listeners = world.roster.listeners.get(event)
        if listeners and world.rooms.ui:
            if not is_main and event not in IN_GUI and any(instance.__space__ for instance in listeners):
                world.console.stand_in(f"the {event.name} event on a UI layer", "It does not run.")
            listeners = [instance for instance in listeners if not instance.__space__]
        drawn: list[DrawResult] = []
        ends = [] if event is _PRE_DRAW or event is _POST_DRAW else self._layer_ends()
        if not (listeners or ends or is_main):
            return drawn
        assert canvas.projection
        started = canvas.begin_pass(canvas.projection, drawn, shows_room=is_main)
        canvas.event, self._room = event, None
        if listeners:
            world.events.perform_each(self._turns(started, event, listeners, ends), event)
        for end in reversed(ends):
            self._run_layer_end(started, *end)
        if canvas.target and is_main:
            self._divert(started, TOP)
        canvas.commands = canvas.event = canvas.instance = None
        if is_main and self.tracks:
            self._add_tracks(started)
        return drawn

    def _turns(
        self, running: Pass, event: Event, listeners: list[Instance], ends: list[tuple[Rank, LiveLayer]]
    ) -> Iterator[Instance]:
        """Yield each instance when it may draw, from the bottom up. Run the layer scripts of `ends` in between."""
        world, canvas, drawn, is_main = self.world, self.canvas, running.drawn, running.shows_room
        own, hidden, other = own_rank(world), hidden_layers(world.layers), world.other
        rank = draw_rank(world) if is_main else own
        commands: list[Command] = []
        # Once the records are out of order, even an empty one decides the alpha of the plain instances above it.
        keeps_all = False
        # A sequence's ranks, and a UI layer's instances, change without the roster's knowing.
        kept = world.roster.by_depth if rank is own and not world.rooms.ui else {}
        if event not in kept:
            kept[event] = in_draw_order(listeners, rank)
        # An earlier event may hide, show, move or destroy an instance, so check each just before drawing it.
        for sorted_at, instance in zip(*kept[event], strict=True):
            if not instance.visible or (hidden and instance.layer in hidden):
                continue
            place = sorted_at
            if rank is not own or instance.depth != -sorted_at[0]:
                place, keeps_all = rank(instance), True
            while ends and ends[-1][0] < place:
                world.other = other
                self._run_layer_end(running, *ends.pop())
            if instance.__active__:
                if (target := canvas.target) and is_main:
                    self._divert(running, place)
                canvas.commands, canvas.instance, canvas.rank = commands, instance, place
                alpha = canvas.alpha
                yield instance
                # An event that is off screen often draws nothing, and then leaves no record.
                if commands or canvas.alpha != alpha or canvas.target or target or keeps_all:
                    drawn.append(record(DrawResult, (commands, place, canvas.alpha, canvas.target is not None)))
                    commands = []

    def _divert(self, running: Pass, rank: Rank) -> None:
        """Draw the room on the target surface, from the last Draw event up to a rank."""
        world, canvas = self.world, self.canvas
        assert canvas.target
        canvas.target.shows_room = True
        if self._room is None:
            self._room = RoomCursor(world, world.layers, PlainInstances(world, world.layers, world.roster.active))
        reached = running.drawn[-1].rank if running.drawn else UNDRAWN
        self._room.skip_to(reached)
        tracks = sorted((track for track in self.tracks if reached <= track[0] < rank), key=itemgetter(0))
        for place, track in (*tracks, (rank, None)):
            for command in self._room.up_to(place, canvas.alpha):
                canvas.add(command)
            if track:
                canvas.add(track)

    def _add_tracks(self, running: Pass) -> None:
        """Merge the sequences' commands into a pass. Each leaves the draw alpha as it finds it."""
        events = sorted(running.drawn, key=_rank_of)
        for rank, command in self.tracks:
            below = events[place - 1] if (place := bisect.bisect(events, rank, key=_rank_of)) else running
            if not below.diverts:
                running.drawn.append(DrawResult([command], rank, below.alpha))
        running.drawn.sort(key=_rank_of)

    def _layer_ends(self) -> list[tuple[Rank, LiveLayer]]:
        """The beginning and the end of each layer that has a script or a shader, by rank, topmost first."""
        if not (layers := self.world.layers.scripted()):
            return []
        ends = [((-layer.depth, side), layer) for layer in layers for side in (-math.inf, math.inf)]
        return sorted(ends, key=itemgetter(0))[::-1]

    def _run_layer_end(self, running: Pass, place: Rank, layer: LiveLayer) -> None:
        canvas, is_beginning = self.canvas, place[1] < 0
        if canvas.target and running.shows_room:
            self._divert(running, place)
        commands: list[Command] = []
        canvas.commands, canvas.instance, canvas.rank = commands, None, place
        if (shader := layer.shader) and is_beginning:
            canvas.set_shader(shader)
        if (script := layer.begin_script if is_beginning else layer.end_script) is not None:
            assert canvas.event
            self.world.events.run_within(canvas.event, script)
        if shader and not is_beginning:
            canvas.set_shader(None)
        running.drawn.append(DrawResult(commands, place, canvas.alpha, canvas.target is not None))
