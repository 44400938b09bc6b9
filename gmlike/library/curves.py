"""Animation curves. A curve, its channels and their points are structs, which a game may change at any time."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable

from gmlike.assets import AnimationCurve
from gmlike.assets.curves import CurveChannel, CurvePoint
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.geometry import curves
from gmlike.library.accessors import struct_of
from gmlike.library.registry import builtin, constants
from gmlike.values import Array, Struct, Value, to_int, to_real

_KINDS = ("linear", "smooth", "bezier")
_MAX_ITERATIONS = 4096
constants({"animcurvetype_linear": 0.0, "animcurvetype_catmullrom": 1.0, "animcurvetype_bezier": 2.0})


class Curves:
    """The cached struct of each curve asset, and every curve's struct that has not been destroyed."""

    def __init__(self, world: World) -> None:
        self.by_asset: dict[int | None, Struct] = {}
        self.existing: dict[Struct, None] = {}


def _point_struct(world: World, point: CurvePoint) -> Struct:
    struct = struct_of(world, posx=point.position, value=point.value)
    vars(struct)["__handles__"] = point.before, point.after
    return struct


def _channel_struct(world: World, channel: CurveChannel) -> Struct:
    points = [_point_struct(world, point) for point in channel.points]
    kind = _KINDS.index(channel.curve)
    return struct_of(world, name=channel.name, type=kind, iterations=channel.iterations, points=points)


def new_curve(world: World, name: str, channels: Iterable[CurveChannel]) -> Struct:
    """Make the struct of a curve."""
    curve = struct_of(world, name=name, channels=[_channel_struct(world, channel) for channel in channels])
    world.part(Curves).existing[curve] = None
    return curve


def _structs(holder: Value, name: str, wanted: str) -> Array:
    items = getattr(holder, name, None) if isinstance(holder, Struct) else None
    if not isinstance(items, list) or not all(isinstance(item, Struct) for item in items):
        raise ArgumentError(holder, wanted)
    return items


def channels_of(world: World, curve: Value) -> Array:
    """The channels of a curve, given as an asset or a struct."""
    return _structs(curve if isinstance(curve, Struct) else animcurve_get(world, curve), "channels", "a curve")


def _number(struct: Struct, name: str) -> float:
    if not math.isfinite(number := to_real(getattr(struct, name, None))):
        raise ArgumentError(number, f"a finite {name}")
    return number


@functools.lru_cache(maxsize=256)
def _polyline(kind: int, iterations: int, points: tuple[CurvePoint, ...]) -> list[curves.Point]:
    if kind == _KINDS.index("smooth"):
        return curves.smooth(points, iterations)
    if kind == _KINDS.index("bezier"):
        return curves.bezier(points, 2 * iterations)
    return [(point.position, point.value) for point in points]


def polyline_of(channel_struct: Struct) -> list[curves.Point]:
    """The straight pieces that a channel is made of. Do not modify the list."""
    points = tuple(
        CurvePoint(_number(point, "posx"), _number(point, "value"), *vars(point).get("__handles__", ()))
        for point in _structs(channel_struct, "points", "a curve's channel")
    )
    if len(points) < 2:
        raise GameError("a curve's channel needs at least two points")
    iterations = min(max(int(_number(channel_struct, "iterations")), 1), _MAX_ITERATIONS)
    return _polyline(int(_number(channel_struct, "type")), iterations, points)


@builtin
def animcurve_get(world: World, curve_id: Value) -> Value:
    """The struct of a curve, given as an asset or as that struct; -1 if it is neither."""
    if isinstance(curve_id, Struct):
        return curve_id if curve_id in world.part(Curves).existing else -1.0
    if (asset := world.catalog.find(AnimationCurve, curve_id)) is None:
        return -1.0
    if asset.index not in (structs := world.part(Curves).by_asset):
        structs[asset.index] = new_curve(world, asset.name, asset.channels)
    return structs[asset.index]


@builtin
def animcurve_get_channel_index(world: World, curve_struct_or_id: Value, channel_name: str) -> int:
    """The index of the curve's channel that has this name."""
    names = [getattr(channel, "name", None) for channel in channels_of(world, curve_struct_or_id)]
    if channel_name not in names:
        raise ArgumentError(channel_name, "the name of one of the curve's channels")
    return names.index(channel_name)


@builtin
def animcurve_get_channel(world: World, curve_struct_or_id: Value, channel_name_or_index: Value) -> Value:
    """The struct of one of a curve's channels, by name or by index."""
    channels, chosen = channels_of(world, curve_struct_or_id), channel_name_or_index
    index = animcurve_get_channel_index(world, curve_struct_or_id, chosen) if isinstance(chosen, str) else chosen
    if not 0 <= to_int(index) < len(channels):
        raise ArgumentError(chosen, "one of the curve's channels")
    return channels[to_int(index)]


@builtin(effect="reads")
def animcurve_channel_evaluate(channel_struct: Struct, posx: float) -> float:
    """A channel's value at `posx`, which is clamped between 0 and 1."""
    return curves.value_at(polyline_of(channel_struct), min(max(posx, 0), 1))


@builtin
def animcurve_create(world: World) -> Value:
    """Create an animation curve with no channels."""
    return new_curve(world, "", ())


@builtin
def animcurve_channel_new(world: World) -> Value:
    """Create a linear channel with no points."""
    return _channel_struct(world, CurveChannel(name=""))


@builtin
def animcurve_point_new(world: World) -> Value:
    """Create a point for a channel, with `posx` and `value` at 0."""
    return struct_of(world, posx=0, value=0)


@builtin
def animcurve_destroy(world: World, curve_struct: Struct) -> None:
    """Destroy a curve that `animcurve_create` made."""
    if curve_struct in (known := world.part(Curves)).by_asset.values():
        raise ArgumentError(curve_struct, "a curve that animcurve_create made")
    known.existing.pop(curve_struct, None)


@builtin(effect="reads")
def animcurve_exists(world: World, curve_struct_or_id: Value) -> bool:
    """Whether a value is a curve, as an asset or as a struct."""
    if isinstance(curve_struct_or_id, Struct):
        return curve_struct_or_id in world.part(Curves).existing
    return world.catalog.find(AnimationCurve, curve_struct_or_id) is not None
