"""Animation curves. A curve, its channels and their points are structs, which a game may change at any time."""

from __future__ import annotations

import functools
import math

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
    """The cached struct of each curve asset, and the curves that the game has created."""

    def __init__(self, world: World) -> None:
        self.by_asset: dict[int | None, Struct] = {}
        self.created: dict[Struct, None] = {}


def _point_struct(world: World, point: CurvePoint) -> Struct:
    struct = struct_of(world, posx=point.position, value=point.value)
    vars(struct)["__handles__"] = point.before, point.after
    return struct


def _channel_struct(world: World, channel: CurveChannel) -> Struct:
    points = [_point_struct(world, point) for point in channel.points]
    kind = _KINDS.index(channel.curve)
    return struct_of(world, name=channel.name, type=kind, iterations=channel.iterations, points=points)


def _structs(holder: Value, name: str, wanted: str) -> Array:
    items = getattr(holder, name, None) if isinstance(holder, Struct) else None
    if not isinstance(items, list) or not all(isinstance(item, Struct) for item in items):
        raise ArgumentError(holder, wanted)
    return items


def _channels(world: World, curve: Value) -> Array:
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


@builtin
def animcurve_get(world: World, curve_id: Value) -> Value:
    """A curve asset's struct, or -1."""
    if (asset := world.catalog.find(AnimationCurve, curve_id)) is None:
        return -1.0
    if asset.index not in (structs := world.part(Curves).by_asset):
        channels = [_channel_struct(world, channel) for channel in asset.channels]
        structs[asset.index] = struct_of(world, name=asset.name, channels=channels)
    return structs[asset.index]


@builtin
def animcurve_get_channel_index(world: World, curve_struct_or_id: Value, channel_name: str) -> int:
    """The index of the curve's channel that has this name."""
    names = [getattr(channel, "name", None) for channel in _channels(world, curve_struct_or_id)]
    if channel_name not in names:
        raise ArgumentError(channel_name, "the name of one of the curve's channels")
    return names.index(channel_name)


@builtin
def animcurve_get_channel(world: World, curve_struct_or_id: Value, channel_name_or_index: Value) -> Value:
    """The struct of one of a curve's channels, by name or by index."""
    channels, chosen = _channels(world, curve_struct_or_id), channel_name_or_index
    index = animcurve_get_channel_index(world, curve_struct_or_id, chosen) if isinstance(chosen, str) else chosen
    if not 0 <= to_int(index) < len(channels):
        raise ArgumentError(chosen, "one of the curve's channels")
    return channels[to_int(index)]


@builtin(effect="reads")
def animcurve_channel_evaluate(channel_struct: Struct, posx: float) -> float:
    """A channel's value at `posx`, which is clamped between 0 and 1."""
    points = tuple(
        CurvePoint(_number(point, "posx"), _number(point, "value"), *vars(point).get("__handles__", ()))
        for point in _structs(channel_struct, "points", "a curve's channel")
    )
    if len(points) < 2:
        raise GameError("a curve's channel needs at least two points")
    iterations = min(max(int(_number(channel_struct, "iterations")), 1), _MAX_ITERATIONS)
    return curves.value_at(_polyline(int(_number(channel_struct, "type")), iterations, points), min(max(posx, 0), 1))


@builtin
def animcurve_create(world: World) -> Value:
    """Create an animation curve with no channels."""
    curve = struct_of(world, name="", channels=[])
    world.part(Curves).created[curve] = None
    return curve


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
    world.part(Curves).created.pop(curve_struct, None)


@builtin(effect="reads")
def animcurve_exists(world: World, curve_struct_or_id: Value) -> bool:
    """Whether a value is a curve, as an asset or as a struct."""
    if isinstance(curve_struct_or_id, Struct):
        known = world.part(Curves)
        return curve_struct_or_id in known.created or curve_struct_or_id in known.by_asset.values()
    return world.catalog.find(AnimationCurve, curve_struct_or_id) is not None
