"""Gesture events. The left mouse button is the one finger, and times come from the game's clock, so a run replays."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import EVENTS, Event, EventType
from gmlike.assets.events import TWO_FINGER_GESTURES
from gmlike.engine.events.asynchronous import AsyncEvents
from gmlike.engine.host.display import DOTS_PER_INCH, Display
from gmlike.engine.host.keyboard_mouse import MOUSE_BUTTONS
from gmlike.profile import Profile
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

_Point = tuple[float, float]
_FINGER = MOUSE_BUTTONS["mb_left"]
_NOT_ON_HTML5 = "gesture events never run on the html5 target, as in GameMaker: choose the windows target"


class GestureSettings:
    """What GML's `gesture_*` functions set. Distances are in inches, times in seconds and angles in degrees."""

    def __init__(self, world: World) -> None:
        self.drag_time = self.double_tap_time = self.rotate_time = 0.16
        self.drag_distance = self.double_tap_distance = self.pinch_distance = 0.1
        self.flick_speed = 2.0
        self.pinch_angle_away = self.pinch_angle_towards = 45.0
        self.rotate_angle = 5.0
        self.tap_count = True


@dataclass
class _Touch:
    """One press of the button. Positions are in the window, unless their names say otherwise."""

    number: int
    pressed_at: float
    # The view and the instances under the press. The whole gesture stays with them.
    view: int
    instances: list[Instance]
    start: _Point
    room_start: _Point
    gui_start: _Point
    # Where it was in the step before, and in its last event.
    previous: _Point
    reported: _Point
    # How many taps it follows closely enough to be counted with them.
    earlier_taps: int
    is_drag: bool = False
    has_moved: bool = False


class _Gesture(NamedTuple):
    name: str
    instances: list[Instance]
    data: dict[str, Value]


class _Tap(NamedTuple):
    released_at: float
    position: _Point
    number: int


def _inches(a: _Point, b: _Point) -> float:
    across, down = a[0] - b[0], a[1] - b[1]
    return math.sqrt(across * across + down * down) / DOTS_PER_INCH


class Gestures:
    """Recognises gestures as each step's input is read. It exists only once an instance has had a gesture event."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._settings = world.part(GestureSettings)
        self._was_down = _FINGER in world.mouse.held and _FINGER not in world.mouse.pressed
        self._presses = 0
        self._touch: _Touch | None = None
        self._last_tap: _Tap | None = None
        # Without tap counting, a tap waits until it cannot become a double tap.
        self._waiting: _Gesture | None = None
        # Those of the current step.
        self.recognised: list[_Gesture] = []
        # The button is followed even in a step that is cut short, or its release could be missed.
        world.mouse.after_read.append(self._read)
        self._read()

    def _read(self) -> None:
        mouse = self._world.mouse
        position, is_down = (mouse.x, mouse.y), _FINGER in mouse.held
        self.recognised = []
        if self._last_tap and self._seconds_since(self._last_tap.released_at) > self._settings.double_tap_time:
            self._end_taps()
        if self._touch:
            self._follow(self._touch, position, is_down)
        elif is_down and not self._was_down:
            self._press(position)
        self._was_down = is_down

    def _seconds_since(self, microseconds: float) -> float:
        # Rounded, so that the error in the clock's sum never decides a tie.
        return round(self._world.clock.microseconds - microseconds) / 1e6

    def _end_taps(self) -> None:
        if self._waiting:
            self.recognised.append(self._waiting)
        self._last_tap = self._waiting = None

    def _press(self, position: _Point) -> None:
        world, views = self._world, self._world.scenery.views
        if self._last_tap and _inches(position, self._last_tap.position) > self._settings.double_tap_distance:
            self._end_taps()
        taps, self._last_tap = self._last_tap.number if self._last_tap else 0, None
        showing = views.showing()
        view = next((each for each in showing[::-1] if views.projection(each).port.contains(*position)), showing[0])
        in_room = views.projection(view).from_window(*position)
        instances = []
        for instance in world.roster.phases["touch"]:
            x, y = world.scenery.pointer.on_ui(instance.__space__, *position) if instance.__space__ else in_room
            if instance.position_meeting(x, y, instance):
                instances.append(instance)
        self._presses += 1
        self._touch = _Touch(
            number=self._presses, pressed_at=world.clock.microseconds, view=view, instances=instances, start=position,
            room_start=in_room, gui_start=world.part(Display).window_to_gui(*position), previous=position,
            reported=position, earlier_taps=taps,
        )  # fmt: skip

    def _follow(self, touch: _Touch, position: _Point, is_down: bool) -> None:
        settings = self._settings
        touch.has_moved |= _inches(position, touch.start) > settings.drag_distance
        if not touch.is_drag and (touch.has_moved or self._seconds_since(touch.pressed_at) >= settings.drag_time):
            touch.is_drag = True
            self._end_taps()
            # A drag that ends as it starts keeps its movement for Drag End and Flick.
            self.recognised.append(self._gesture("drag_start", touch, position if is_down else touch.previous))
        elif is_down and touch.has_moved and position != touch.reported:
            self.recognised.append(self._gesture("dragging", touch, position))
        if not is_down:
            self._touch = None
            (self._end_drag if touch.is_drag else self._tap)(touch, position)
        touch.previous = position

    def _end_drag(self, touch: _Touch, position: _Point) -> None:
        is_flick = _inches(position, touch.previous) * self._world.clock.speed > self._settings.flick_speed
        end = self._gesture("drag_end", touch, position)
        self.recognised.append(end._replace(data=end.data | {"isflick": float(is_flick)}))
        if is_flick:
            self.recognised.append(end._replace(name="flick"))

    def _tap(self, touch: _Touch, position: _Point) -> None:
        count = touch.earlier_taps + 1
        tap = self._gesture("tap" if count % 2 else "double_tap", touch, position)
        self._last_tap, self._waiting = _Tap(self._world.clock.microseconds, position, count), None
        if self._settings.tap_count:
            self.recognised.append(tap._replace(data=tap.data | {"tapcount": float(count)}))
        elif count % 2:
            self._waiting = tap
        else:
            self.recognised.append(tap)

    def _gesture(self, name: str, touch: _Touch, position: _Point) -> _Gesture:
        """A touch's next event. Both ends of a difference go through the camera as it is now, so that it may pan."""
        views = self._world.scenery.views
        showing = views.showing()
        to_room = views.projection(touch.view if touch.view in showing else showing[0]).from_window
        to_gui = self._world.part(Display).window_to_gui
        data: dict[str, Value] = {"gesture": float(touch.number), "touch": 0.0}
        for space, now, before, start in (
            ("", to_room(*position), to_room(*touch.reported), touch.room_start),
            ("raw", position, touch.reported, touch.start),
            ("gui", to_gui(*position), to_gui(*touch.reported), touch.gui_start),
        ):
            for axis, letter in enumerate("XY"):
                data[f"{space}pos{letter}"] = now[axis]
                data[f"{space}diff{letter}"] = now[axis] - before[axis]
                data[f"{space or 'view'}startpos{letter}"] = start[axis]
        touch.reported = position
        return _Gesture(name, touch.instances, data)


def run_gesture_events(world: World) -> None:
    """For each gesture of this step, the events of the instances that were pressed and then the global ones."""
    if not world.roster.phases["gestures"]:
        return
    if _FINGER in world.mouse.pressed:
        _name_what_never_runs(world)
    if not world.profile.windows:
        return
    for name, instances, data in world.part(Gestures).recognised:
        own, shared = EVENTS[f"gesture_{name}"], EVENTS[f"global_gesture_{name}"]
        if pressed := [instance for instance in world.roster.listeners[own] if instance in instances]:
            world.part(AsyncEvents).fire(own, "event_data", data, pressed)
        if world.roster.listeners[shared]:
            world.part(AsyncEvents).fire(shared, "event_data", data)


def _name_what_never_runs(world: World) -> None:
    """Loading names such events in GML, but does not look into Python classes."""
    for event, listeners in world.roster.listeners.items():
        reason = why_never_run(event, world.profile) if listeners else None
        if reason and not any(notice.endswith(reason) for notice in world.console.notices):
            world.console.notice(reason)


def why_never_run(event: Event, profile: Profile) -> str | None:
    """A notice for a gesture event that cannot happen."""
    if event.type != EventType.GESTURE:
        return None
    if event.name.endswith(tuple(TWO_FINGER_GESTURES)):
        return f"{event.name} never runs: it needs two fingers, and the mouse is only one"
    return None if profile.windows else _NOT_ON_HTML5
