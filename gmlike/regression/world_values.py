"""What a trace records of a World beside its global variables: the built-in ones, and the cameras."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter

from gmlike.engine.scenery.cameras import Camera, Cameras
from gmlike.engine.world import World
from gmlike.library.game import health, lives, room_speed, score
from gmlike.regression.contents import encode_plain
from gmlike.regression.detail import CAMERA
from gmlike.regression.encoding import Json

_CAMERA_FIELDS = ("x", "y", "width", "height", "angle", "target", "hspeed", "vspeed", "hborder", "vborder")
_PORT_FIELDS = ("port_x", "port_y", "port_width", "port_height")
_read_camera, _read_port = attrgetter(*_CAMERA_FIELDS), attrgetter(*_PORT_FIELDS)


def _camera(camera: Camera | None) -> dict[str, Json]:
    if camera is None:
        return {}
    fields = dict(zip(_CAMERA_FIELDS, map(encode_plain, _read_camera(camera)), strict=True))
    matrices = {"view_matrix": camera.view_matrix, "projection_matrix": camera.projection_matrix}
    return fields | {name: [*map(encode_plain, matrix)] for name, matrix in matrices.items() if matrix}


def _cameras(world: World) -> Json:
    """The port and camera of each visible view; or else the default camera, if the game has chosen one."""
    views, found = world.scenery.views, []
    for number, slot in enumerate(views.slots if views.enabled else ()):
        if slot.visible:
            port = dict(zip(_PORT_FIELDS, map(encode_plain, _read_port(slot)), strict=True))
            found.append({"view": number} | port | _camera(views.find_camera(slot.camera)))
    if not found and (default := views.find_camera(world.part(Cameras).default)):
        return [_camera(default)]
    return found


WORLD_VALUES: dict[str, Callable[[World], Json]] = {
    "@score": lambda world: encode_plain(score(world)),
    "@lives": lambda world: encode_plain(lives(world)),
    "@health": lambda world: encode_plain(health(world)),
    "@room_speed": lambda world: encode_plain(room_speed(world)),
    CAMERA: _cameras,
}
