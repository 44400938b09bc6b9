"""A World's surfaces, and which of them is being drawn on."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gmlike.engine.drawing.canvas import Destination
from gmlike.engine.drawing.histories import Histories
from gmlike.engine.drawing.render_state import Viewpoint
from gmlike.engine.drawing.room_surfaces import RoomSurfaces
from gmlike.engine.drawing.surfaces import Contents, Surface
from gmlike.engine.host.display import Area, Display
from gmlike.engine.tables.structures import Table
from gmlike.values import Handle, Value

if TYPE_CHECKING:
    from gmlike.engine.world import World

APPLICATION = Handle("surface", 0)
RGBA8 = 6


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
        self.canvas = world.canvas
        self.canvas.surfaces = self
        self.table: Table[Surface] = Table(APPLICATION.kind)
        self.histories = Histories(world, self.table)
        self.room = RoomSurfaces(world, Surface(world.part(Display).surface_size, RGBA8), self.histories)
        self.table.add(self.room.application)
        self.stack: list[Target] = []
        # The render targets after the first, by index. They are not drawn on.
        self.other_targets: dict[int, Value] = {}
        self.depth_disabled = False
        self.application_enabled = True
        self.application_drawn = True

    def find(self, value: Value) -> Surface | None:
        """A surface whose contents are up to date, if it exists."""
        if surface := self.table.find(value):
            self.room.update(surface)
        return surface

    def get(self, value: Value) -> Surface:
        """Like `find`, but it is an error if there is none."""
        self.room.update(surface := self.table.get(value))
        return surface

    def current(self) -> Surface:
        """What is being drawn on, up to date. Between frames that is the application surface, unless one is set."""
        surface = self.canvas.target or self.room.running
        if surface is None and self.canvas.projection:
            return self.room.window()
        self.room.update(surface := surface or self.room.application)
        return surface

    def replace(self, surface: Surface, contents: Contents) -> None:
        """Give a surface the same picture in another form."""
        self.room.note_same(surface, surface.contents, contents)
        surface.contents = contents
        self.histories.count(contents.weight)

    def source(self, value: Value) -> Contents | None:
        """What drawing a surface draws. There is nothing if it does not exist, or is itself the target."""
        surface, canvas, room = self.table.find(value), self.canvas, self.room
        if surface is None or surface is (canvas.target or room.running):
            return None
        is_for_window = canvas.projection and not canvas.target and canvas.destination is Destination.WINDOW
        if surface is room.application and is_for_window and not room.is_application_changed:
            return room.live()
        room.update(surface)
        return surface.contents

    def view_surface(self, value: Value) -> Surface | None:
        """The surface that a view with this `view_surface_id` is drawn on, unless that is the application surface."""
        return None if (surface := self.table.find(value)) is self.room.application else surface

    def push(self, handle: Handle) -> None:
        """Make a surface the target. It is seen at its own size, with no scissor."""
        state, surface = self.canvas.state, self.table.get(handle)
        self.stack.append(Target(handle, surface, state.viewpoint, state.scissor))
        self._retarget()
        whole = None if self.canvas.target else Area(0, 0, *surface.size)
        self._change(whole and Viewpoint(whole, port=whole), None)

    def pop(self) -> None:
        """Go back to the previous target."""
        _, _, viewpoint, scissor = self.stack.pop()
        self._retarget()
        self._change(viewpoint, scissor)

    def _retarget(self) -> None:
        self.other_targets = {}
        surface = self.stack[-1].surface if self.stack else None
        # While a view is drawn, its passes are what is on its surface.
        self.canvas.target = surface = None if surface is self.room.running else surface
        if surface:
            self.room.update(surface)

    def _change(self, viewpoint: Viewpoint | None, scissor: Area | None) -> None:
        if (state := self.canvas.state).viewpoint != viewpoint or state.scissor != scissor:
            self.canvas.state = state.changed(viewpoint=viewpoint, scissor=scissor)
