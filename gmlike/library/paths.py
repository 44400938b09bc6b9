"""Reading, creating and editing paths. As in GameMaker, a missing path gives fixed values and ignores edits."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from gmlike.assets import PathAsset
from gmlike.engine.motion.following import EndAction
from gmlike.engine.motion.paths import PathName, Paths
from gmlike.engine.world import World
from gmlike.geometry.angles import unit_step
from gmlike.geometry.tracks import MAX_PRECISION, Point
from gmlike.library.registry import builtin, constants, methods
from gmlike.values import Value
from gmlike.values.work import metered

methods("path_start path_end")
constants({f"path_action_{action.name.lower()}": float(action) for action in EndAction})

_MISSING = PathAsset(precision=MAX_PRECISION)
_X, _Y, _SPEED = range(3)


def _read(world: World, index: PathName) -> PathAsset:
    return world.part(Paths).find(index) or _MISSING


def _edit(world: World, index: PathName, **changes: Any) -> None:
    if path := world.part(Paths).find(index):
        world.part(Paths).edit(path, **changes)


def _point_value(world: World, index: PathName, n: int, component: int) -> float:
    points = _read(world, index).points
    return float(points[n][component]) if 0 <= n < len(points) else 0.0


def _value_at(world: World, index: PathName, position: float, component: int) -> float:
    paths = world.part(Paths)
    return paths.track(path).at(position)[component] if (path := paths.find(index)) else -1.0


def _splice(world: World, index: PathName, n: int, removed: int, *added: Point) -> None:
    points = _read(world, index).points
    if 0 <= n <= len(points) - removed:
        _edit(world, index, points=points[:n] + added + points[n + removed :])


def _about_centre(world: World, index: PathName, transform: Callable[[float, float], tuple[float, float]]) -> None:
    """Apply `transform` to each point's offset from the centre of the points' bounding box."""
    if points := _read(world, index).points:
        xs, ys, _ = zip(*points, strict=True)
        centre_x, centre_y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        moved = ((transform(x - centre_x, y - centre_y), speed) for x, y, speed in points)
        _edit(world, index, points=tuple((x + centre_x, y + centre_y, speed) for (x, y), speed in metered(moved)))


@builtin(effect="reads")
def path_exists(world: World, index: Value) -> bool:
    """Whether a value is a path that has not been deleted."""
    return world.catalog.find(PathAsset, index) is not None


@builtin(effect="reads")
def path_get_name(world: World, index: PathName) -> str:
    """The path's name."""
    return _read(world, index).name


@builtin(effect="reads")
def path_get_length(world: World, index: PathName) -> float:
    """The path's length in pixels, along its curves."""
    return world.part(Paths).track(_read(world, index)).length


@builtin(effect="reads")
def path_get_kind(world: World, index: PathName) -> int:
    """1 for a smooth path and 0 for a straight one."""
    return int(_read(world, index).smooth)


@builtin(effect="reads")
def path_get_closed(world: World, index: PathName) -> bool:
    """Whether the path's end is joined to its start."""
    return _read(world, index).closed


@builtin(effect="reads")
def path_get_precision(world: World, index: PathName) -> int:
    """A path's precision: how many times the curves of a smooth path are subdivided."""
    return _read(world, index).precision


@builtin(effect="reads")
def path_get_number(world: World, index: PathName) -> int:
    """How many points define the path."""
    return len(_read(world, index).points)


@builtin(effect="reads")
def path_get_point_x(world: World, index: PathName, n: int) -> float:
    """The x of a defining point; 0 if there is no such point."""
    return _point_value(world, index, n, _X)


@builtin(effect="reads")
def path_get_point_y(world: World, index: PathName, n: int) -> float:
    """The y of a defining point; 0 if there is no such point."""
    return _point_value(world, index, n, _Y)


@builtin(effect="reads")
def path_get_point_speed(world: World, index: PathName, n: int) -> float:
    """The speed, in percent, of a defining point; 0 if there is no such point."""
    return _point_value(world, index, n, _SPEED)


@builtin(effect="reads")
def path_get_x(world: World, ind: PathName, pos: float) -> float:
    """The x at a fraction of the path's length."""
    return _value_at(world, ind, pos, _X)


@builtin(effect="reads")
def path_get_y(world: World, ind: PathName, pos: float) -> float:
    """The y at a fraction of the path's length."""
    return _value_at(world, ind, pos, _Y)


@builtin(effect="reads")
def path_get_speed(world: World, ind: PathName, pos: float) -> float:
    """The speed, in percent, at a fraction of the path's length."""
    return _value_at(world, ind, pos, _SPEED)


@builtin
def path_add(world: World) -> PathAsset:
    """Create an empty path, which is straight and closed."""
    return world.part(Paths).add(PathAsset())


@builtin
def path_duplicate(world: World, index: PathName) -> PathName:
    """Create a copy of a path; -1 if there is no such path."""
    paths = world.part(Paths)
    return paths.add(path) if (path := paths.find(index)) else -1.0


@builtin
def path_delete(world: World, index: PathName) -> None:
    """Delete a path. An instance that is following it stops where it is."""
    if path := world.part(Paths).find(index):
        world.part(Paths).delete(path)


@builtin
def path_assign(world: World, index: PathName, path: PathName) -> None:
    """Give the first path the shape of the second."""
    if other := world.part(Paths).find(path):
        _edit(world, index, points=other.points, smooth=other.smooth, closed=other.closed, precision=other.precision)


@builtin
def path_append(world: World, index: PathName, path: PathName) -> None:
    """Add the second path's points to the first. On Windows this empties the second."""
    first, second = _read(world, index), _read(world, path)
    if world.profile.windows and first is not _MISSING and second.index is not None:
        _edit(world, path, points=())
    _edit(world, index, points=first.points + second.points)


@builtin
def path_add_point(world: World, index: PathName, x: float, y: float, speed: float) -> None:
    """Add a point at the end, with its speed in percent."""
    _edit(world, index, points=(*_read(world, index).points, (x, y, speed)))


@builtin
def path_insert_point(world: World, index: PathName, n: int, x: float, y: float, speed: float) -> None:
    """Add a point before point `n`."""
    _splice(world, index, n, 0, (x, y, speed))


@builtin
def path_change_point(world: World, index: PathName, n: int, x: float, y: float, speed: float) -> None:
    """Replace point `n`."""
    _splice(world, index, n, 1, (x, y, speed))


@builtin
def path_delete_point(world: World, ind: PathName, n: int) -> None:
    """Remove point `n`."""
    _splice(world, ind, n, 1)


@builtin
def path_clear_points(world: World, index: PathName) -> None:
    """Remove every point."""
    _edit(world, index, points=())


@builtin
def path_set_kind(world: World, index: PathName, val: int) -> None:
    """Make the path smooth (1) or straight (anything else)."""
    _edit(world, index, smooth=val == 1)


@builtin
def path_set_closed(world: World, index: PathName, closed: bool) -> None:
    """Set whether the path's end is joined to its start."""
    _edit(world, index, closed=closed)


@builtin
def path_set_precision(world: World, index: PathName, prec: int) -> None:
    """Set how many times the curves of a smooth path are subdivided, from 0 to 8."""
    _edit(world, index, precision=min(max(prec, 0), MAX_PRECISION))


@builtin
def path_reverse(world: World, index: PathName) -> None:
    """Reverse the order of the path's points."""
    _edit(world, index, points=_read(world, index).points[::-1])


@builtin
def path_shift(world: World, index: PathName, xshift: float, yshift: float) -> None:
    """Move the whole path."""
    points = metered(_read(world, index).points)
    _edit(world, index, points=tuple((x + xshift, y + yshift, speed) for x, y, speed in points))


@builtin
def path_rescale(world: World, index: PathName, xscale: float, yscale: float) -> None:
    """Scale the path about its centre."""
    _about_centre(world, index, lambda x, y: (x * xscale, y * yscale))


@builtin
def path_mirror(world: World, index: PathName) -> None:
    """Mirror the path horizontally about its centre."""
    path_rescale(world, index, -1, 1)


@builtin
def path_flip(world: World, index: PathName) -> None:
    """Flip the path vertically about its centre."""
    path_rescale(world, index, 1, -1)


@builtin
def path_rotate(world: World, index: PathName, angle: float) -> None:
    """Rotate the path anticlockwise about its centre."""
    dx, dy = unit_step(angle * math.pi / 180)
    _about_centre(world, index, lambda x, y: (x * dx - y * dy, y * dx + x * dy))
