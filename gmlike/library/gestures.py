"""The settings of gesture events."""

from __future__ import annotations

from gmlike.engine.events.gestures import GestureSettings
from gmlike.engine.world import World
from gmlike.library.accessors import define
from gmlike.library.decoration.skipped import Skipped
from gmlike.values import Value, to_real, truthy

TWO_FINGERS = Skipped("pinch and rotate gestures, which need two fingers,")
_MEANINGS = {
    "drag_time": "the seconds for which a press must last to be a drag",
    "drag_distance": "the inches that a press must move before Dragging runs",
    "flick_speed": "the inches a second above which the end of a drag is a flick",
    "double_tap_time": "the most seconds between the taps of a double tap",
    "double_tap_distance": "the most inches between the taps of a double tap",
    "tap_count": "whether taps are counted. If they are not, a tap waits until it cannot become a double tap",
}
_FOR_TWO_FINGERS = ("pinch_angle_away", "pinch_angle_towards", "pinch_distance", "rotate_angle", "rotate_time")


def _register(name: str) -> None:
    meaning = _MEANINGS.get(name)

    def write(world: World, value: Value) -> None:
        if meaning is None:
            TWO_FINGERS.warn(world)
        setattr(world.part(GestureSettings), name, truthy(value) if name == "tap_count" else to_real(value))

    def read(world: World) -> Value:
        return getattr(world.part(GestureSettings), name)

    summary = meaning or "a stored setting for two fingers, which a mouse never uses"
    define(f"gesture_{name}", write, "value", f"Set {summary}.", effect="changes" if meaning else "decorates")
    define(f"gesture_get_{name}", read, "", f"Get {summary}.", effect="reads")


for _name in (*_MEANINGS, *_FOR_TWO_FINGERS):
    _register(_name)
