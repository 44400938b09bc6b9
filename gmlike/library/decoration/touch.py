"""Gestures and virtual keys. There is no touch screen, so their settings are only stored."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.accessors import define
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Value, to_real, truthy

GESTURES = Skipped("gestures and their events")
VIRTUAL_KEYS = Skipped("virtual keys")
# Distances are in inches, times in seconds and angles in degrees.
_DEFAULTS: dict[str, Value] = {
    "double_tap_distance": 0.1, "double_tap_time": 0.16, "drag_distance": 0.1, "drag_time": 0.16, "flick_speed": 2.0,
    "pinch_angle_away": 45.0, "pinch_angle_towards": 45.0, "pinch_distance": 0.1, "rotate_angle": 5.0,
    "rotate_time": 0.16, "tap_count": True,
}  # fmt: skip

constants(numbered("kbv_type_", "default ascii url email numbers phone phone_name"))
constants(numbered("kbv_returnkey_", "default go google join next route search send yahoo done continue emergency"))
constants(numbered("kbv_autocapitalize_", "none words sentences characters"))
VIRTUAL_KEYS.functions("delete hide show", prefix="virtual_key_")


class Touch:
    """The settings for gestures, and how many virtual keys have been added."""

    def __init__(self, world: World) -> None:
        self.settings = dict(_DEFAULTS)
        self.keys = 0


def _register(name: str, default: Value) -> None:
    def write(world: World, value: Value) -> None:
        GESTURES.warn(world)
        world.part(Touch).settings[name] = truthy(value) if isinstance(default, bool) else to_real(value)

    def read(world: World) -> Value:
        return world.part(Touch).settings[name]

    define(f"gesture_{name}", write, "value", "Store a gesture setting. No gesture ever occurs.", effect="decorates")
    define(f"gesture_get_{name}", read, "", "A stored gesture setting.", effect="reads")


for _name, _default in _DEFAULTS.items():
    _register(_name, _default)


@builtin(effect="decorates")
def virtual_key_add(world: World, x: float, y: float, w: float, h: float, keycode: int) -> int:
    """Return the index of a new virtual key. It is never pressed, since there is no touch screen."""
    VIRTUAL_KEYS.warn(world)
    world.part(Touch).keys += 1
    return world.part(Touch).keys
