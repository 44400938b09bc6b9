"""The world matrix, and the cameras and matrices that replace a target's own view while it is drawn."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.render_state import IDENTITY, Matrix, Viewpoint
from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import ROOM_CAMERA, Camera
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import define
from gmlike.library.cameras import checked_matrix, projection_matrix, view_matrix
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.matrices import matrix_build, matrix_multiply
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Array, Value, to_int, to_real

_VIEW, _PROJECTION, _WORLD = range(3)

constants(numbered("matrix_", "view projection world"))


def _seen(canvas: Canvas) -> tuple[Area, float] | None:
    """The area that is in view and its angle, if anything is being drawn on."""
    if viewpoint := canvas.state.viewpoint:
        return viewpoint.area, viewpoint.angle
    if canvas.target:
        return Area(0, 0, *canvas.target.size), 0
    return (canvas.projection.area, canvas.projection.angle) if canvas.projection else None


def _matrices(canvas: Canvas) -> tuple[Matrix, Matrix]:
    if (viewpoint := canvas.state.viewpoint) and viewpoint.matrices:
        return viewpoint.matrices
    if (seen := _seen(canvas)) is None:
        return IDENTITY, IDENTITY
    (x, y, width, height), angle = seen
    camera = Camera(x=x, y=y, width=width, height=height, angle=angle)
    projection = projection_matrix(camera)
    # As a shader gets it: the room's y points down, and the GPU's up.
    projection[5] = -projection[5]
    return tuple(view_matrix(camera)), tuple(projection)


def _look_through(world: World, camera: Camera, handle: Value = None) -> None:
    canvas, matrices = world.canvas, None
    area, angle = camera.shown()
    view, projection = camera.view_matrix, camera.projection_matrix
    if view or projection:
        matrices = tuple(view_matrix(camera)), tuple(projection_matrix(camera))
    is_3d = (projection and projection[11]) or (view and not math.isclose(abs(view[10]), 1, rel_tol=1e-4))
    if skipped := "3D cameras" if is_3d else "" if area.width and area.height else "cameras with no size":
        Skipped(skipped).warn(world)
        area, angle = _seen(canvas) or (area, angle)
    port = before.port if (before := canvas.state.viewpoint) else None
    canvas.state = canvas.state.changed(viewpoint=Viewpoint(area, angle, port, matrices, handle, skipped))


@builtin(effect="isolated")
def camera_apply(world: World, camera_id: Value) -> None:
    """Draw through a camera, until the target or the view changes."""
    if (camera := world.scenery.views.find_camera(camera_id)) is None:
        return
    canvas = world.canvas
    if canvas.target and to_int(camera_id) == ROOM_CAMERA and not (camera.view_matrix or camera.projection_matrix):
        # Setting a target fits GameMaker's default camera to it.
        camera = Camera(width=canvas.target.size[0], height=canvas.target.size[1])
    _look_through(world, camera, camera_id)


@builtin(effect="isolated")
def d3d_set_projection_ortho(world: World, x: float, y: float, w: float, h: float, angle: float) -> None:
    """1.x: draw through a camera with this rectangle, until the target or the view changes."""
    _look_through(world, Camera(x=x, y=y, width=w, height=h, angle=angle))


def _checked_type(type_: int) -> int:
    if not _VIEW <= type_ <= _WORLD:
        raise ArgumentError(type_, "matrix_view, matrix_projection or matrix_world")
    return type_


def _set_world(world: World, numbers: Sequence[float]) -> None:
    canvas, matrix = world.canvas, tuple(numbers)
    canvas.state = canvas.state.changed(world=None if matrix == IDENTITY else matrix)


@builtin(effect="isolated")
def matrix_set(world: World, type_: int, matrix: Array) -> None:
    """Set the view, projection or world matrix for what is drawn next."""
    numbers = checked_matrix(matrix)
    if _checked_type(type_) == _WORLD:
        _set_world(world, numbers)
    else:
        view, projection = map(list, _matrices(world.canvas))
        view, projection = (numbers, projection) if type_ == _VIEW else (view, numbers)
        _look_through(world, Camera(view_matrix=view, projection_matrix=projection))


@builtin(effect="isolated")
def matrix_get(world: World, type_: int, result_matrix: Array | None = None) -> Array:
    """The view, projection or world matrix. While nothing is being drawn on, the first two start as the identity."""
    canvas, result = world.canvas, [] if result_matrix is None else result_matrix
    result[:16] = (canvas.state.world or IDENTITY) if _checked_type(type_) == _WORLD else _matrices(canvas)[type_]
    return result


@builtin(effect="isolated")
def d3d_transform_set_identity(world: World, *arguments: Value) -> None:
    """1.x: reset the world matrix."""
    _set_world(world, IDENTITY)


def _register_transform(name: str, parameters: str, build: Callable[..., Array]) -> None:
    def replace(world: World, *numbers: Value) -> None:
        _set_world(world, build(*map(to_real, numbers)))

    def add(world: World, *numbers: Value) -> None:
        _set_world(world, matrix_multiply(matrix_get(world, _WORLD), build(*map(to_real, numbers))))

    define(f"d3d_transform_set_{name}", replace, parameters, "1.x: set the world matrix.", effect="isolated")
    define(f"d3d_transform_add_{name}", add, parameters, "1.x: add a step to the world matrix.", effect="isolated")


_register_transform("translation", "xt yt zt", lambda x, y, z: matrix_build(x, y, z, 0, 0, 0, 1, 1, 1))
_register_transform("scaling", "xs ys zs", lambda x, y, z: matrix_build(0, 0, 0, 0, 0, 0, x, y, z))
_register_transform("rotation_z", "angle", lambda angle: matrix_build(0, 0, 0, 0, 0, angle, 1, 1, 1))
