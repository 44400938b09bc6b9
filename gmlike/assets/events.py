"""Events: GameMaker's type and number for each, its name in a room file, and its method in Python."""

from __future__ import annotations

import re
from enum import IntEnum
from typing import NamedTuple

from gmlike.assets.keys import key_code, key_name
from gmlike.errors import did_you_mean

# An object's name may hold any character. In a method's name, one that Python cannot spell is written as its code.
_ESCAPE = re.compile(r"_U((?:10|[0-9A-F])?[0-9A-F]{4})_")
_UNSPELLABLE = re.compile(r"[^A-Za-z0-9_]|_(?=U[0-9A-F]{4})")


class EventType(IntEnum):
    """The values of GML's `ev_create` and the other event type constants."""

    CREATE = 0
    DESTROY = 1
    ALARM = 2
    STEP = 3
    COLLISION = 4
    KEY = 5
    MOUSE = 6
    OTHER = 7
    DRAW = 8
    KEY_PRESS = 9
    KEY_RELEASE = 10
    TRIGGER = 11
    CLEANUP = 12
    GESTURE = 13
    PRE_CREATE = 14


class Event(NamedTuple):
    """An event. A collision's `number` is the other object's name."""

    type: int
    number: int | str = 0

    @property
    def name(self) -> str:
        """The event's key in a room file: "step", "key_press:vk_space", "collision:obj_wall"."""
        if self.type == EventType.COLLISION:
            return f"collision:{self.number}"
        if self.type in _KEY_PREFIXES:
            return f"{_KEY_PREFIXES[self.type]}:{key_name(int(self.number))}"
        return _NAMES.get(self, f"event_{self.type}_{self.number}")

    @property
    def method(self) -> str:
        """The method that handles the event: `on_step`, `on_key_press_space`, `on_collision_obj_wall`."""
        name = self.name.replace(":vk_", ":").lower() if self.type in _KEY_PREFIXES else self.name
        if self.type == EventType.COLLISION:
            name = "collision:" + _UNSPELLABLE.sub(lambda match: f"_U{ord(match[0]):04X}_", str(self.number))
        return "on_" + name.replace(":", "_")


def _numbered(event_type: EventType, first: int, names: list[str]) -> dict[str, Event]:
    return {name: Event(event_type, number) for number, name in enumerate(names, first)}


_BUTTON_EVENTS = [
    f"{button}_{action}" for action in ("button", "press", "release") for button in ("left", "right", "middle")
]
ONE_FINGER_GESTURES = ["tap", "double_tap", "drag_start", "dragging", "drag_end", "flick"]
TWO_FINGER_GESTURES = ["pinch_start", "pinch_in", "pinch_out", "pinch_end", "rotate_start", "rotating", "rotate_end"]
_GESTURE_EVENTS = [f"gesture_{name}" for name in ONE_FINGER_GESTURES + TWO_FINGER_GESTURES]

EVENTS: dict[str, Event] = {
    "pre_create": Event(EventType.PRE_CREATE),
    "create": Event(EventType.CREATE),
    "destroy": Event(EventType.DESTROY),
    "cleanup": Event(EventType.CLEANUP),
    **_numbered(EventType.ALARM, 0, [f"alarm_{slot}" for slot in range(12)]),
    **_numbered(EventType.STEP, 0, ["step", "begin_step", "end_step"]),
    **_numbered(EventType.MOUSE, 0, [*_BUTTON_EVENTS[:3], "no_button", *_BUTTON_EVENTS[3:]]),
    **_numbered(EventType.MOUSE, 10, ["mouse_enter", "mouse_leave"]),
    **_numbered(EventType.MOUSE, 50, [f"global_{name}" for name in _BUTTON_EVENTS]),
    **_numbered(EventType.MOUSE, 60, ["mouse_wheel_up", "mouse_wheel_down"]),
    **_numbered(EventType.OTHER, 0, ["outside_room", "intersect_boundary", "game_start", "game_end"]),
    **_numbered(EventType.OTHER, 4, ["room_start", "room_end", "no_more_lives", "animation_end", "path_end"]),
    **_numbered(EventType.OTHER, 9, ["no_more_health", *(f"user_{slot}" for slot in range(16))]),
    **_numbered(EventType.OTHER, 40, [f"outside_view_{view}" for view in range(8)]),
    **_numbered(EventType.OTHER, 50, [f"intersect_view_{view}" for view in range(8)]),
    "async_dialog": Event(EventType.OTHER, 63),
    "async_social": Event(EventType.OTHER, 70),
    "async_save_load": Event(EventType.OTHER, 72),
    **_numbered(EventType.OTHER, 75, ["async_system", "broadcast_message"]),
    "audio_playback_ended": Event(EventType.OTHER, 80),
    "draw": Event(EventType.DRAW, 0),
    **_numbered(EventType.DRAW, 64, ["draw_gui", "window_resize"]),
    **_numbered(EventType.DRAW, 72, ["draw_begin", "draw_end", "draw_gui_begin", "draw_gui_end"]),
    **_numbered(EventType.DRAW, 76, ["pre_draw", "post_draw"]),
    **_numbered(EventType.GESTURE, 0, _GESTURE_EVENTS),
    **_numbered(EventType.GESTURE, 64, [f"global_{name}" for name in _GESTURE_EVENTS]),
}
_NAMES = {event: name for name, event in EVENTS.items()}
# Longest first, so that "key_press_a" is not read as the key "press_a".
_KEY_PREFIXES: dict[int, str] = {
    EventType.KEY_RELEASE: "key_release",
    EventType.KEY_PRESS: "key_press",
    EventType.KEY: "key",
}


def _unescape(match: re.Match[str]) -> str:
    return chr(int(match[1], 16))


def parse_event(name: str, separator: str = ":") -> Event:
    """The event with this name in a room file; with "_" for `separator`, the one whose method is `on_<name>`."""
    if name in EVENTS:
        return EVENTS[name]
    if name.startswith("collision" + separator):
        other = name[len("collision") + 1 :]
        return Event(EventType.COLLISION, _ESCAPE.sub(_unescape, other) if separator == "_" else other)
    for event_type, prefix in _KEY_PREFIXES.items():
        if name.startswith(prefix + separator):
            return Event(event_type, key_code(name[len(prefix) + 1 :]))
    match name.split("_"):
        case ["event", kind, number] if kind.isdecimal() and number.isdecimal():
            return Event(int(kind), int(number))
    forms = [f"collision{separator}OBJECT", *(f"{prefix}{separator}KEY" for prefix in _KEY_PREFIXES.values())]
    raise ValueError(f"unknown event '{name}'.{did_you_mean(name, [*EVENTS, *forms])}")
