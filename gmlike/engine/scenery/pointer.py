"""Where in the room the mouse points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.engine.host.display import POINTER_OFFSET, Display
from gmlike.engine.scenery.cameras import ROOM_CAMERA, Cameras, Projection
from gmlike.engine.scenery.layers import UI_DISPLAY

if TYPE_CHECKING:
    from gmlike.engine.world import World


class RoomPointer:
    """The pointer's position in the room. HTML5 gives whole pixels, and works some answers out only once a step."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._html5 = not world.profile.windows
        # What the views showed as this step began. Empty on Windows, and before the first step.
        self._step_start: list[Projection] = []
        # All that decides the above in a room with no camera, so that most steps need not work it out again.
        self._sizes: tuple[object, ...] | None = None
        self._display, self._cameras = world.part(Display), world.part(Cameras)
        self._first_default = self._cameras.default
        if self._html5:
            world.mouse.after_read.append(self._remember_views)

    def _remember_views(self) -> None:
        rooms, display = self._world.rooms, self._display
        views, sizes = rooms.scenery.views, None
        if not (views.enabled or ROOM_CAMERA in views.room_cameras) and self._cameras.default is self._first_default:
            sizes = rooms.width, rooms.height, display.size, display.surface_size
        if sizes is None or sizes != self._sizes:
            self._step_start, self._sizes = views.projections(), sizes

    def through(self, projections: list[Projection], x: float, y: float) -> tuple[float, float]:
        """The room position under a point of the window, through the topmost projection there, or else the first."""
        under = projections[0]
        for each in projections[1:]:
            if each.port.contains(x, y):
                under = each
        if not self._html5:
            return under.from_window(x, y)
        x, y = under.from_window(x + POINTER_OFFSET, y + POINTER_OFFSET)
        return x // 1, y // 1

    def on_ui(self, space: int, x: float, y: float) -> tuple[float, float]:
        """The position under a point of the window, on the UI layers of a collision space."""
        if space == UI_DISPLAY:
            return self._display.window_to_gui(x, y)
        views = self._world.scenery.views
        return self.through([views.ui_projection(space, view) for view in views.showing()], x, y)

    @property
    def device_position(self) -> tuple[float, float]:
        """GML's `device_mouse_x` and `device_mouse_y`."""
        world = self._world
        return self.through(self._step_start or world.scenery.views.projections(), world.mouse.x, world.mouse.y)

    @property
    def position(self) -> tuple[float, float]:
        """GML's `mouse_x` and `mouse_y`, which follow a view's camera at once."""
        views, mouse = self._world.scenery.views, self._world.mouse
        return self.through(views.projections(), mouse.x, mouse.y) if views.enabled else self.device_position
