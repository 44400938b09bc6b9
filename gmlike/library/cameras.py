"""Cameras and views. As in GameMaker, for a camera that does not exist getters return -1 and setters do nothing."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from gmlike import exact_maths
from gmlike.assets import Room, View
from gmlike.engine.drawing.phase import IN_GUI
from gmlike.engine.drawing.render_state import CAMERA_DISTANCE, Z_FAR, Z_NEAR
from gmlike.engine.scenery.cameras import ROOM_CAMERA, VIEW_COUNT, Camera, Cameras, LiveView
from gmlike.engine.targets import object_by_name
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import (
    Accessors,
    Field,
    Find,
    Reader,
    field_reader,
    flag,
    for_gml,
    rename,
    script_or_none,
    unchanged,
    whole,
)
from gmlike.library.matrices import matrix_build_lookat, matrix_build_projection_ortho
from gmlike.library.registry import builtin, register_variable, setter, variable, whole_variable
from gmlike.library.shared import reals
from gmlike.profile import Dialect
from gmlike.values import Array, Handle, Value, to_int, truthy

Owner = Callable[[World, int], object]
# A float or an enum's member is the same key as its int.
_VIEW_NUMBERS: dict[Value, int] = {number: number for number in range(VIEW_COUNT)}


def _followed(world: World, target: Value) -> Value:
    return -1 if target is None else object_by_name(world, target) or target


def _camera(world: World, value: Value) -> Camera | None:
    return world.rooms.scenery.views.find_camera(value)


def _camera_without_matrices(world: World, value: Value) -> Camera | None:
    """Find a camera and clear its matrices, because the rectangle that is about to be set replaces them."""
    if camera := _camera(world, value):
        camera.view_matrix = camera.projection_matrix = None
    return camera


def view_number(value: Value) -> int:
    """A checked index into the room's views."""
    if not 0 <= (number := to_int(value)) < VIEW_COUNT:
        raise ArgumentError(value, "a view's number, from 0 to 7")
    return number


def view_at(world: World, index: Value) -> LiveView:
    """One of the current room's views."""
    return world.scenery.views.slots[view_number(index)]


def _view_to_change(world: World, index: Value) -> LiveView:
    return world.scenery.views.slot_to_change(view_number(index))


# Games ask where the view is from the Draw event of every instance, so these two find the usual owner with no call.
def _camera_reader(find: Find, field: Field) -> Callable[[World, Value], Value]:
    read_any, attribute = field_reader(find, field), field.attribute

    def read(world: World, key: Value) -> Value:
        if key.__class__ is Handle and key.kind == "camera":
            views = world.rooms.scenery.views
            stored = getattr(views.room_cameras.get(key.number) or views.created.get(key.number), attribute, None)
            if stored is not None:
                return float(stored)
        return read_any(world, key)

    return read


def _view_reader(find: Find, field: Field) -> Callable[[World, Value], Value]:
    attribute = field.attribute

    def read(world: World, key: Value) -> Value:
        try:
            view: object = world.rooms.scenery.views.slots[_VIEW_NUMBERS[key]]
        except (KeyError, TypeError):
            view = find(world, key)
        stored = getattr(view, attribute)
        return for_gml(stored) if stored is None or stored.__class__ is int else stored

    return read


def array_variable(
    name: str, owner: Owner, field: Field, dialect: Dialect | None = None, *,
    owner_to_write: Owner | None = None, obsolete: bool = False, reader: Reader = field_reader,
) -> None:  # fmt: skip
    """Register a global array, such as `view_xport`, whose item `index` is a field of `owner(world, index)`."""

    attribute, read = field.attribute, reader(owner, field)

    def write(world: World, index: int, value: Value) -> None:
        setattr((owner_to_write or owner)(world, index), attribute, field.convert(world, value))

    read.__doc__ = f"The {field.description} of each of the room's {name.partition('_')[0]}s."
    read.__annotations__ = {"world": World, "index": int if reader is field_reader else Value, "return": field.kind}
    rename(read, name, "index")
    register_variable(name, read, write, dialect, obsolete=obsolete, is_getter=reader is not field_reader)


_CAMERA = Accessors("camera", "camera_id", _camera)
_CAMERA_RECTANGLE = _CAMERA._replace(find=_camera_without_matrices)
_VIEW_SETTINGS = {
    **{name: name for name in ("x", "y", "width", "height", "angle")},
    "speed_x": "hspeed",
    "speed_y": "vspeed",
    "border_x": "hborder",
    "border_y": "vborder",
}
for _name, _attribute in _VIEW_SETTINGS.items():
    _CAMERA.getter(f"camera_get_view_{_name}", Field(_attribute, missing=-1.0), _camera_reader)
_CAMERA.getter("camera_get_view_target", Field("target", unchanged, -1.0))
_CAMERA_RECTANGLE.setter("camera_set_view_pos", Field("x"), Field("y"))
_CAMERA_RECTANGLE.setter("camera_set_view_size", Field("width"), Field("height"))
_CAMERA_RECTANGLE.setter("camera_set_view_angle", Field("angle"))
_CAMERA.setter("camera_set_view_speed", Field("hspeed"), Field("vspeed"))
_CAMERA.setter("camera_set_view_border", Field("hborder"), Field("vborder"))
_CAMERA.setter("camera_set_view_target", Field("target", _followed))
for _name in ("update_script", "begin_script", "end_script"):
    _CAMERA.getter(f"camera_get_{_name}", Field(_name, script_or_none, -1.0))
    _CAMERA.setter(f"camera_set_{_name}", Field(_name, script_or_none))

_VIEW = Accessors("view", "viewport", view_at)
for _name, _field in {
    "camera": Field("camera", unchanged),
    "visible": Field("visible", flag, False),
    "xport": Field("port_x", whole),
    "yport": Field("port_y", whole),
    "wport": Field("port_width", whole),
    "hport": Field("port_height", whole),
    "surface_id": Field("surface", unchanged),
}.items():
    _VIEW.getter(f"view_get_{_name}", _field, _view_reader)
    _VIEW._replace(find=_view_to_change).setter(f"view_set_{_name}", _field)
    array_variable(f"view_{_name}", view_at, _field, owner_to_write=_view_to_change, reader=_view_reader)


@variable
def view_enabled(world: World) -> bool:
    """Whether views are enabled in the current room."""
    return world.scenery.views.enabled


@setter
def set_view_enabled(world: World, value: Value) -> None:
    world.scenery.views.enabled = truthy(value)


@whole_variable
def view_current(world: World) -> float:
    """The number of the view that is being drawn; 0 at other times, but see `gui_sees_last_view`."""
    views = world.scenery.views
    is_after_loop = world.rules.gui_sees_last_view and views.enabled and world.canvas.event in IN_GUI
    return float(len(views.in_effect) - 1 if is_after_loop else views.current)


@builtin
def camera_create(world: World) -> Handle:
    """Create a camera whose view has a size of 0."""
    return world.part(Cameras).add(Camera(hspeed=0, vspeed=0))


@builtin
def camera_create_view(
    world: World, room_x: float, room_y: float, width: float, height: float, angle: float = 0, object_: Value = -1,
    x_speed: float = -1, y_speed: float = -1, x_border: float = 0, y_border: float = 0,
) -> Handle:  # fmt: skip
    """Create a camera that shows a rectangle of the room."""
    x, y, width, height, angle = map(world.narrow, (room_x, room_y, width, height, angle))
    camera = Camera(
        x=x, y=y, width=width, height=height, angle=angle, target=_followed(world, object_),
        hspeed=x_speed, vspeed=y_speed, hborder=x_border, vborder=y_border,
    )  # fmt: skip
    return world.part(Cameras).add(camera)


@builtin
def camera_destroy(world: World, camera_id: Value) -> None:
    """Destroy a camera."""
    if _camera(world, camera_id):
        world.scenery.views.room_cameras.pop(to_int(camera_id), None)
        world.part(Cameras).by_number.pop(to_int(camera_id), None)


@builtin
def camera_get_default(world: World) -> Handle:
    """The default camera, which is used when a room has no views."""
    whole_room = Camera(width=world.rooms.width, height=world.rooms.height)
    world.scenery.views.room_cameras.setdefault(ROOM_CAMERA, whole_room)
    return world.part(Cameras).default


@builtin
def camera_set_default(world: World, camera_id: Value) -> None:
    """Set the default camera, which is used when a room has no views."""
    if _camera(world, camera_id):
        world.part(Cameras).default = Handle("camera", to_int(camera_id))


@builtin
def camera_get_active(world: World) -> Value:
    """The camera of the view that is being drawn; -1 outside drawing."""
    views = world.scenery.views
    if world.canvas.commands is None:
        return -1.0
    if (viewpoint := world.canvas.state.viewpoint) and viewpoint.camera is not None:
        return viewpoint.camera
    return views.in_effect[views.current].camera if views.camera_of(views.current) else camera_get_default(world)


def checked_matrix(matrix: Array) -> list[float]:
    """The numbers of an argument that must be a matrix."""
    if len(matrix) != 16:
        raise ArgumentError(matrix, "a matrix: an array of 16 numbers")
    return reals(matrix)


@builtin
def camera_set_view_mat(world: World, camera_id: Value, matrix: Array) -> None:
    """Set a camera's view matrix, which decides its position and angle."""
    if camera := _camera(world, camera_id):
        camera.view_matrix = checked_matrix(matrix)


@builtin
def camera_set_proj_mat(world: World, camera_id: Value, matrix: Array) -> None:
    """Set a camera's projection matrix, which decides the size of the area that it shows."""
    if camera := _camera(world, camera_id):
        camera.projection_matrix = numbers = checked_matrix(matrix)
        if world.profile.windows:
            # The Windows runner flips the y axis, which a game can see when it reads the matrix back.
            numbers[5] = -numbers[5]


@builtin(effect="reads")
def camera_get_view_mat(world: World, camera_id: Value) -> list[float] | float:
    """A camera's view matrix."""
    return view_matrix(camera) if (camera := _camera(world, camera_id)) else -1.0


def view_matrix(camera: Camera) -> list[float]:
    """The matrix that a camera was given, or else that of its rectangle."""
    if camera.view_matrix:
        return list(camera.view_matrix)
    (x, y, width, height), angle = camera.shown()
    x, y, radians = x + width / 2, y + height / 2, math.radians(-angle)
    return matrix_build_lookat(x, y, -CAMERA_DISTANCE, x, y, 0, exact_maths.sin(radians), exact_maths.cos(radians), 0)


@builtin(effect="reads")
def camera_get_proj_mat(world: World, camera_id: Value) -> list[float] | float:
    """A camera's projection matrix."""
    return projection_matrix(camera) if (camera := _camera(world, camera_id)) else -1.0


def projection_matrix(camera: Camera) -> list[float]:
    """The matrix that a camera was given, or else that of its rectangle."""
    return list(camera.projection_matrix or matrix_build_projection_ortho(camera.width, camera.height, Z_NEAR, Z_FAR))


@builtin
def camera_copy_transforms(world: World, dest_camera: Value, src_camera: Value) -> None:
    """Copy a camera's position, size, angle, speed, border and matrices to another camera."""
    if (source := _camera(world, src_camera)) and (destination := _camera(world, dest_camera)):
        for name in (*_VIEW_SETTINGS.values(), "view_matrix", "projection_matrix"):
            setattr(destination, name, getattr(source, name))


def views_of(room: Room) -> list[View]:
    """The eight views that a room starts with, padded with default views."""
    return [*room.views, *[View()] * VIEW_COUNT][:VIEW_COUNT]


def change_view(world: World, rm: Value, vind: int, **fields: Value) -> None:
    """Change the starting settings of one of a room's views."""
    room = world.catalog.get(Room, rm)
    views = views_of(room)
    views[vind] = replace(views[view_number(vind)], **fields)
    world.catalog.put(replace(room, views=tuple(views)))
