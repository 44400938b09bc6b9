"""Cameras, and the eight views that show them in the window."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from gmlike import exact_maths
from gmlike.assets import Room, View
from gmlike.engine.host.display import Area, Display
from gmlike.engine.scenery.layers import UI_DISPLAY
from gmlike.engine.tables.functions import call
from gmlike.engine.targets import select
from gmlike.errors import ArgumentError
from gmlike.values import Handle, Value

if TYPE_CHECKING:
    from gmlike.engine.world import World

VIEW_COUNT = 8
NO_CAMERA = -1
# The number of the camera through which a room with no views is seen.
ROOM_CAMERA = VIEW_COUNT
# The x, y, width and height that a game gives a view.
_Port = tuple[float, float, float, float]


class Projection(NamedTuple):
    """Maps an area of the room, rotated counter-clockwise by `angle` about its centre, to a port in the window."""

    area: Area
    port: Area
    angle: float = 0

    def from_window(self, x: float, y: float) -> tuple[float, float]:
        """The position that is shown at a point of the window."""
        area, port = self.area, self.port
        across, down = (x - port.x) * area.width / port.width, (y - port.y) * area.height / port.height
        if self.angle:
            cos, sin = exact_maths.cos_and_sin(math.radians(self.angle))
            right, below = across - area.width / 2, down - area.height / 2
            across, down = area.width / 2 + right * cos - below * sin, area.height / 2 + right * sin + below * cos
        return area.x + across, area.y + down

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of all that can be seen."""
        x, y, width, height = self.port if self.angle else self.area
        if not self.angle:
            return min(x, x + width), min(y, y + height), max(x, x + width), max(y, y + height)
        xs, ys = zip(*(self.from_window(a, b) for a in (x, x + width) for b in (y, y + height)), strict=True)
        return min(xs), min(ys), max(xs), max(ys)


@dataclass(eq=False, kw_only=True)
class Camera:
    """A rectangle of the room, and how it follows a target."""

    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    angle: float = 0
    # An instance, an object or its name; a negative number follows nothing.
    target: Value = -1
    # The camera's top speed in pixels per step. Below 0 means no limit.
    hspeed: float = -1
    vspeed: float = -1
    # How near to the edge the target may come.
    hborder: float = 0
    vborder: float = 0
    # GML functions. The first replaces following the target; the others run around the drawing of a view.
    update_script: Value = None
    begin_script: Value = None
    end_script: Value = None
    # Matrices that the game has set. They decide what is shown until the rectangle is next set or moves.
    view_matrix: list[float] | None = None
    projection_matrix: list[float] | None = None

    @classmethod
    def of_view(cls, world: World, view: View) -> Camera:
        """The camera that a room's view starts with."""
        return cls(
            x=view.x, y=view.y, width=view.width, height=view.height,
            target=world.program.by_name.get(view.follows or "", -1),
            hspeed=view.hspeed, vspeed=view.vspeed, hborder=view.hborder, vborder=view.vborder,
        )  # fmt: skip

    def shown(self) -> tuple[Area, float]:
        """The visible part of the room, and its angle. Matrices are assumed to be orthographic and to face the room."""
        x, y, width, height, angle = self.x, self.y, self.width, self.height, self.angle
        if self.view_matrix or self.projection_matrix:
            x, y = x + width / 2, y + height / 2
            if (projection := self.projection_matrix) and projection[0] and projection[5]:
                width, height = abs(2 / projection[0]), abs(2 / projection[5])
            if view := self.view_matrix:
                x, y = -(view[12] * view[0] + view[13] * view[1]), -(view[12] * view[4] + view[13] * view[5])
                angle = math.degrees(exact_maths.atan2(view[4], view[0]))
            x, y = x - width / 2, y - height / 2
        return Area(x, y, width, height), angle if math.isfinite(angle) else 0

    def update(self, world: World) -> None:
        """Keep the target in sight, without looking outside the room."""
        if self.update_script is not None:
            call(world.globals, self.update_script)
            return
        if isinstance(self.target, (int, float)) and self.target < 0:
            return
        if isinstance(self.target, str):
            # No GML is on the stack here, so `select` would take this for a name from Python.
            raise ArgumentError(self.target, "an object or an instance")
        followed = next(iter(select(world.globals, self.target)), None)
        if followed is not None and math.isfinite(followed.x + followed.y):
            self.view_matrix = self.projection_matrix = None
            self.x = _follow(self.x, self.width, followed.x, self.hborder, self.hspeed, world.rooms.width)
            self.y = _follow(self.y, self.height, followed.y, self.vborder, self.vspeed, world.rooms.height)


def _follow(start: float, size: float, target: float, border: float, speed: float, room_size: float) -> float:
    """The new position of a camera's left or top edge, after following a target for one step."""
    target = math.floor(target)
    wanted = target - size / 2 if 2 * border >= size else min(max(start, target + border - size), target - border)
    wanted = min(max(wanted, 0), room_size - size)
    return float(wanted if speed < 0 else min(max(wanted, start - speed), start + speed))


class Cameras:
    """The cameras that a game has created, which persist across rooms. Numbers 0 to 7 are the current room's own."""

    def __init__(self, world: World) -> None:
        self.by_number: dict[int, Camera] = {}
        self._next_number = ROOM_CAMERA + 1
        # What `camera_set_default` chose.
        self.default = Handle("camera", ROOM_CAMERA)

    def add(self, camera: Camera) -> Handle:
        """Store a new camera and return its handle."""
        self.by_number[self._next_number] = camera
        self._next_number += 1
        return Handle("camera", self._next_number - 1)


@dataclass(eq=False, kw_only=True)
class LiveView:
    """A view's current state, which the game may change."""

    visible: bool
    # A camera's handle or number, or NO_CAMERA.
    camera: Value
    port_x: float
    port_y: float
    port_width: float
    port_height: float
    # The surface that the game asked to draw the view on.
    surface: Value = -1


def _usable(port: Area) -> Area | None:
    """A port, unless it is empty or not finite."""
    return port if port.width > 0 and port.height > 0 and math.isfinite(sum(port)) else None


# Cached, since each read of `mouse_x` needs it.
@functools.lru_cache(maxsize=64)
def _fitted(port: _Port, shown: tuple[_Port, ...], picture: Area, counts_margins: bool) -> Area | None:
    """Where a port lies once all that are shown have been scaled to fill the picture."""
    left, top = (0, 0) if counts_margins else (min(each[0] for each in shown), min(each[1] for each in shown))
    # A margin left of or above all the ports is still drawn, even where it does not count towards their scale.
    across = picture.width / max(1, *(x + width - left for x, _, width, _ in shown))
    down = picture.height / max(1, *(y + height - top for _, y, _, height in shown))
    x, y, width, height = port
    return _usable(Area(picture.x + x * across, picture.y + y * down, width * across, height * down))


class Views:
    """The views of one visit to a room."""

    def __init__(self, world: World, room: Room) -> None:
        self.world = world
        self.enabled = room.views_enabled
        self.slots: list[LiveView] = []
        # For each slot that the game has changed since the last draw, its earlier state, which HTML5 still uses.
        self._last_drawn: dict[int, LiveView] = {}
        self.room_cameras: dict[int, Camera] = {}
        self.created = world.part(Cameras).by_number
        # `view_xview` and its kin after 1.x. They start as the cameras do, and are not connected to them.
        self.obsolete_settings: list[Camera] = []
        for number, view in enumerate((*room.views, *[View()] * VIEW_COUNT)[:VIEW_COUNT]):
            self.obsolete_settings.append(Camera.of_view(world, view))
            self.room_cameras[number] = Camera.of_view(world, view)
            live = LiveView(
                visible=view.visible, camera=Handle("camera", number),
                port_x=view.port_x, port_y=view.port_y, port_width=view.port_width, port_height=view.port_height,
            )  # fmt: skip
            self.slots.append(live)
        # The view being drawn: GML's `view_current`.
        self.current = 0

    def slot_to_change(self, view: int) -> LiveView:
        """A view's slot, for the game to write. On HTML5 the change has no effect until the next draw."""
        if not self.world.profile.windows and view not in self._last_drawn:
            self._last_drawn[view] = replace(self.slots[view])
        return self.slots[view]

    def apply_changes(self) -> None:
        """Put the game's writes to the slots into effect."""
        if self.enabled:
            self._last_drawn.clear()

    @property
    def in_effect(self) -> list[LiveView]:
        """The slots as drawing, the mouse and the view events see them."""
        if not self._last_drawn:
            return self.slots
        return [self._last_drawn.get(view, slot) for view, slot in enumerate(self.slots)]

    def find_camera(self, value: Value) -> Camera | None:
        """The camera with this handle or number."""
        if isinstance(value, Handle) and value.kind == "camera":
            number = value.number
        elif isinstance(value, (int, float)) and 0 <= value < 2**31:
            number = int(value)
        else:
            return None
        return self.room_cameras.get(number) or self.created.get(number)

    def camera(self, value: Value) -> Camera:
        """Like `find_camera`, but it is an error if there is none."""
        if (camera := self.find_camera(value)) is None:
            raise ArgumentError(value, "an existing camera")
        return camera

    def camera_of(self, view: int) -> Camera | None:
        """The camera that a view is showing; None if the view is off."""
        slot = self._last_drawn.get(view) or self.slots[view]
        return self.find_camera(slot.camera) if self.enabled and slot.visible else None

    def showing(self) -> list[int]:
        """The views that are drawn, in order. If none is visible, view 0 shows the whole room."""
        if not self.enabled:
            return [0]
        return [number for number, slot in enumerate(self.in_effect) if slot.visible] or [0]

    def update(self) -> None:
        """Move the camera of each view that is on."""
        if self.enabled:
            self.apply_changes()
            for view in range(VIEW_COUNT):
                if camera := self.camera_of(view):
                    camera.update(self.world)

    def projection(self, view: int) -> Projection:
        """What a view shows and where. With no camera to look through, that is the whole room."""
        rooms, port = self.world.rooms, self._port(view)
        if camera := self.camera_of(view) or self.find_camera(self.world.part(Cameras).default):
            area, angle = camera.shown()
            if area.width and area.height:
                return Projection(area, port, angle)
        return Projection(Area(0, 0, rooms.width or 1, rooms.height or 1), port)

    def projections(self) -> list[Projection]:
        """The projection of each view that is drawn, in order."""
        return [self.projection(view) for view in self.showing()]

    def ui_projection(self, space: int, view: int | None = None) -> Projection:
        """Where the UI layers of a collision space are drawn: on the GUI layer, or in a view, by default the first."""
        if space == UI_DISPLAY:
            display = self.world.part(Display)
            return Projection(Area(0, 0, *display.gui_size), display.gui_port)
        area, port, _ = self.projection(self.showing()[0] if view is None else view)
        return Projection(Area(0, 0, area.width, area.height), port)

    def _port(self, view: int) -> Area:
        """A view's port in the window. It may reach beyond the picture, where it is not drawn."""
        display, rooms, slots = self.world.part(Display), self.world.rooms, self.in_effect
        picture, slot = display.picture, slots[view]
        if not self.enabled and not self.world.rules.rooms_fill_picture:
            # One pixel of the room is one pixel of the application surface.
            width, height = display.surface_size
            size = (rooms.width or 1) * picture.width / width, (rooms.height or 1) * picture.height / height
            return _usable(Area(picture.x, picture.y, *size)) or picture
        if not (self.enabled and slot.visible):
            return picture
        shown = [(each.port_x, each.port_y, each.port_width, each.port_height) for each in slots if each.visible]
        own = slot.port_x, slot.port_y, slot.port_width, slot.port_height
        return _fitted(own, tuple(shown), picture, self.world.rules.rooms_fill_picture) or picture

    def box(self, view: int) -> tuple[float, float, float, float] | None:
        """Left, top, right and bottom of a view's camera; None if the view is off."""
        camera = self.camera_of(view)
        return None if camera is None else (camera.x, camera.y, camera.x + camera.width, camera.y + camera.height)
