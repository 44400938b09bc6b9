"""A World's surfaces, and which of them is being drawn on."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.application import drawn_so_far, frozen, on_application_surface
from gmlike.engine.drawing.canvas import Canvas, Destination, DrawResult, Frame, Pass
from gmlike.engine.drawing.commands import Command, SurfacePart, Tiles
from gmlike.engine.drawing.histories import Histories
from gmlike.engine.drawing.phase import current_frame
from gmlike.engine.drawing.render_state import COPYING, RenderState, Viewpoint
from gmlike.engine.drawing.room import TOP
from gmlike.engine.drawing.surfaces import Contents, LiveRoom, Surface
from gmlike.engine.host.display import Area, Display
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.tables.structures import Table
from gmlike.values import Handle, Value

if TYPE_CHECKING:
    from gmlike.engine.world import World

APPLICATION = Handle("surface", 0)
RGBA8 = 6
_MOVED = "where the layers, and the instances with no Draw event, were in the last frame"


class Target(NamedTuple):
    """An entry of the stack of targets, with the camera and the scissor that were set before it."""

    handle: Handle
    surface: Surface
    viewpoint: Viewpoint | None
    scissor: Area | None


class Surfaces:
    """Get it with `world.part(Surfaces)`."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.canvas = world.part(Canvas)
        self.canvas.surfaces = self
        self.table: Table[Surface] = Table(APPLICATION.kind)
        self._application = Surface(world.part(Display).surface_size, RGBA8)
        self.table.add(self._application)
        self.histories = Histories(world, self.table)
        self.stack: list[Target] = []
        # The render targets after the first, by index. They are not drawn on.
        self.other_targets: dict[int, Value] = {}
        self.depth_disabled = False
        self.application_enabled = True
        self.application_drawn = True
        # How far the room had been drawn when it was copied to the application surface, and what that gave.
        self._copied: tuple[object, Contents] | None = None
        self._live: tuple[object, Contents] | None = None

    def draw_on(self, surface: Surface, command: Command, state: RenderState) -> None:
        """Add a command to a surface."""
        if type(command) is Tiles and command.then is None:
            command = command.as_it_is(self.world)
        self.histories.count(surface.add(command, state))

    def find(self, value: Value) -> Surface | None:
        """A surface whose contents are up to date, if it exists."""
        if (surface := self.table.find(value)) is self._application:
            self._copy_room()
        return surface

    def get(self, value: Value) -> Surface:
        """Like `find`, but it is an error if there is none."""
        if (surface := self.table.get(value)) is self._application:
            self._copy_room()
        return surface

    def replace(self, surface: Surface, contents: Contents) -> None:
        """Give a surface the same picture in another form."""
        if self._copied and self._copied[1] is surface.contents and surface is self._application:
            self._copied = self._copied[0], contents
        surface.contents, surface.first_weight = contents, 0
        self.histories.count(contents.weight)

    def source(self, value: Value) -> Contents | None:
        """What drawing a surface draws. There is nothing if it does not exist, or is itself the target."""
        surface, canvas = self.table.find(value), self.canvas
        if surface is None or surface is (canvas.target or self._running_target()):
            return None
        is_for_window = canvas.projection and not canvas.target and canvas.destination is Destination.WINDOW
        if surface is self._application and is_for_window and not self.is_application_changed():
            return self._live_room()
        return self.get(value).contents

    def _running_target(self) -> Surface | None:
        return self._application if self.canvas.destination is Destination.APPLICATION_SURFACE else None

    def _progress(self) -> object:
        canvas = self.canvas
        if canvas.destination is Destination.WINDOW:
            # Before the views are drawn, or after.
            return canvas.frames_begun, bool(canvas.projection) and not any(each.shows_room for each in canvas.passes)
        return canvas.frames_begun, [len(each.drawn) for each in canvas.passes], len(canvas.commands or ())

    def is_application_changed(self) -> bool:
        """Whether the game has drawn on the application surface since the views were drawn."""
        copied = self._copied
        return bool(copied and copied[0] == self._progress() and copied[1] is not self._application.contents)

    def _live_room(self) -> Contents:
        """Games that draw the application surface do so in every step, and this costs nothing without a window."""
        progress = self._progress(), self._application.size
        if self._live is None or self._live[0] != progress:
            room = LiveRoom(tuple(on_application_surface(self.canvas.passes)))
            self._live = progress, Contents(*self._application.size, room)
        return self._live[1]

    def _copy_room(self) -> None:
        if self._copied and self._copied[0] == self._progress():
            return
        world, canvas, surface = self.world, self.canvas, self._application
        if canvas.projection:
            frame, end = drawn_so_far(canvas)
        else:
            frame, end = canvas.frame or current_frame(world), TOP
        passes = on_application_surface(frame.passes)
        end = end if passes and passes[-1] is frame.passes[-1] else TOP
        display = world.part(Display)
        surface.clear(display.colour, 1)
        for command, state in frozen(world, frame._replace(passes=passes), display.picture, surface.size, end):
            self.draw_on(surface, command, state)
        surface.note_lack(canvas.room_lacks or ("" if any(each.shows_room for each in canvas.passes) else _MOVED))
        self._copied = self._progress(), surface.contents

    def end_application(self) -> None:
        """After Post Draw: decide what the window shows of the application surface."""
        canvas, is_changed = self.canvas, self.is_application_changed()
        if is_changed or (self.application_enabled and not self.application_drawn):
            for each in on_application_surface(canvas.passes):
                each.is_shown = False
        if is_changed and self.application_drawn:
            size, picture = self._application.size, self.world.part(Display).picture
            whole = SurfacePart(self._application.contents, 0, 0, 0, *size, 0, 0, 1, 1, 0, (WHITE,) * 4, 1)
            state = COPYING._replace(sampling=canvas.state.sampling)
            canvas.passes.append(Pass(Projection(Area(0, 0, *size), picture), [DrawResult([whole])], state=state))

    def view_surface(self, value: Value) -> Surface | None:
        """The surface that a view with this `view_surface_id` is drawn on, unless that is the application surface."""
        return None if (surface := self.table.find(value)) is self._application else surface

    def draw_view(self, surface: Surface, passes: list[Pass], port: Area) -> None:
        """Draw the passes of a view on its surface, which its port then fills."""
        world, surface.shows_room = self.world, True
        for command, state in frozen(world, Frame(world.scenery, passes, world.roster.active), port, surface.size):
            self.draw_on(surface, command, state)
        surface.note_lack(self.canvas.room_lacks)

    def push(self, handle: Handle) -> None:
        """Make a surface the target. It is seen at its own size, with no scissor."""
        state = self.canvas.state
        self.stack.append(Target(handle, self.table.get(handle), state.viewpoint, state.scissor))
        viewpoint = None
        if self._retarget() is None:
            whole = Area(0, 0, *self._application.size)
            viewpoint = Viewpoint(whole, port=whole)
        self._change(viewpoint, None)

    def pop(self) -> None:
        """Go back to the previous target."""
        _, _, viewpoint, scissor = self.stack.pop()
        self._retarget()
        self._change(viewpoint, scissor)

    def _retarget(self) -> Surface | None:
        self.other_targets = {}
        surface = self.stack[-1].surface if self.stack else None
        if surface is self._application:
            # While the views are drawn, their passes are what is on it.
            surface = None if self._running_target() else self.get(APPLICATION)
        self.canvas.target = surface
        return surface

    def _change(self, viewpoint: Viewpoint | None, scissor: Area | None) -> None:
        if (state := self.canvas.state).viewpoint != viewpoint or state.scissor != scissor:
            self.canvas.state = state._replace(viewpoint=viewpoint, scissor=scissor)
