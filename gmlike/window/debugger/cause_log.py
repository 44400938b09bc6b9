"""What moved each instance in a step: the writes to its position and speeds, and its collision events, in order."""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from types import FrameType
from typing import TypeAlias

from gmlike.assets import EventType
from gmlike.engine.checkpoints import Checkpoint
from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.collisions.events import collide, move_back
from gmlike.engine.drawing.commands import Point
from gmlike.engine.events.dispatch import Events
from gmlike.engine.host.error_reports import is_game_code
from gmlike.engine.instance import Instance
from gmlike.engine.motion import move_instances
from gmlike.engine.motion.following import follow_path
from gmlike.engine.motion.speeds import Movers, apply_forces
from gmlike.engine.population.roster import Roster
from gmlike.engine.scenery.animation import Animator
from gmlike.errors import Place
from gmlike.values import Value, gml_name, python_name
from gmlike.window.debugger.call_sites import CallSites
from gmlike.window.debugger.colliders import Collider
from gmlike.window.debugger.query_log import MAX_PER_INSTANCE, Observer

MOTION, CREATION, PATH = "built-in motion", "creation", "its path"
_ENGINE_WRITERS = {
    id(move_back.__code__): "roll-back from a solid",
    id(collide.__code__): "motion after the roll-back",
    id(apply_forces.__code__): "friction and gravity",
    id(follow_path.__code__): PATH,
    id(Roster.add.__code__): CREATION,
}
_BUILT_IN = ("x", "y", "hspeed", "vspeed", "speed", "direction", "hv", "vv")
# These are listed only when they change the mask, which can put an instance in a wall without moving it.
SHAPING = ("sprite_index", "mask_index", "image_xscale", "image_yscale", "image_angle", "image_index")
# A write to `speed` or `direction` sets these too.
_COMPONENTS = ("hspeed", "vspeed")

Store: TypeAlias = Callable[[Instance, str, Value], None]


@dataclass
class Cause:
    """A collision event, or else the consecutive writes by one line or by one part of the engine."""

    # The event or the part of the engine; empty for a plain line of the game's code.
    by: str
    place: Place | None = None
    # By GML name: the value before the first write, and after the last.
    changes: dict[str, tuple[Value, Value]] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    # The positions that these writes led through, from the one before them. Empty if nothing moved.
    path: list[Point] = field(default_factory=list)
    # For a collision event: this instance and the other, where they were when they collided.
    own: Collider | None = None
    other: Collider | None = None


class CauseLog:
    """The causes of one step. `speeds` names the game's own variables to follow, besides the built-in ones."""

    def __init__(self, sites: CallSites, speeds: Collection[str]) -> None:
        self.causes: defaultdict[Instance, list[Cause]] = defaultdict(list)
        # How many writes and events came after an instance's list was full.
        self.dropped = Counter[Instance]()
        # The attributes whose assignments `assign` must be given.
        self.attributes = frozenset(map(python_name, (*_BUILT_IN, *SHAPING, *speeds)))
        self._sites = sites
        # During built-in motion, which assigns nothing: the last known position of each instance that it may move.
        self._moving: dict[Instance, Point] | None = None
        # Before the animations advance: the frame and the mask of each instance that has a mask for each frame.
        self._animating: dict[Instance, tuple[float, object]] = {}
        self._loading: dict[Instance, Point] = {}
        self._colliding: dict[Instance, Collider] = {}

    def observers(self) -> dict[int, Observer]:
        """What to call for each function of interest, by the `id` of its code."""
        functions = {
            move_instances: self._on_motion, Animator.advance: self._on_animation, collide: self._on_collision,
            Events.run: self._on_event, Checkpoint.restore: self._on_load,
        }  # fmt: skip
        return {id(function.__code__): observer for function, observer in functions.items()}

    def assign(self, store: Store, instance: Instance, name: str, value: Value) -> None:
        """Make an assignment with `store`, and log it."""
        self._note_motion(instance)
        (self._reshape if name in SHAPING else self._write)(store, instance, name, value)
        if self._moving is not None:
            self._moving[instance] = instance.x, instance.y

    def _write(self, store: Store, instance: Instance, name: str, value: Value) -> None:
        names = (name, *_COMPONENTS) if name in ("speed", "direction") else (name,)
        state = instance.__dict__
        before, start = (
            [state.get(each, 0.0 if each in _BUILT_IN else None) for each in names],
            (state["x"], state["y"]),
        )
        store(instance, name, value)
        by, place = self._writer(sys._getframe(1))
        # A path sets the speeds only to work out its direction, and then clears them.
        if by == PATH and name not in ("x", "y"):
            return
        for each, old in zip(names, before, strict=True):
            new = state.get(each)
            # The game's own writes are listed even if they change nothing, which may be the fault.
            if by == CREATION or (each == name and not by) or not is_same_value(old, new):
                self._add_write(
                    instance, by, place, gml_name(each) or each, (None if by == CREATION else old, new), start
                )

    def _reshape(self, store: Store, instance: Instance, name: str, value: Value) -> None:
        # An instance that is being created is not active yet.
        old, mask = getattr(instance, name), instance.__active__ and _mask_of(instance)
        store(instance, name, value)
        if mask and mask != _mask_of(instance):
            by, place = self._writer(sys._getframe(1))
            self._add_write(instance, by, place, name, (old, getattr(instance, name)), (instance.x, instance.y))

    def _writer(self, frame: FrameType) -> tuple[str, Place | None]:
        by = ""
        for caller in self._sites.frames(frame):
            if is_game_code(caller):
                return by, self._sites.place(caller)
            by = by or _ENGINE_WRITERS.get(id(caller.f_code), "")
        return by or "the engine", None

    def _append(self, instance: Instance, cause: Cause) -> None:
        if len(causes := self.causes[instance]) < MAX_PER_INSTANCE:
            causes.append(cause)
        else:
            self.dropped[instance] += 1

    def _add_write(
        self, instance: Instance, by: str, place: Place | None, name: str, change: tuple[Value, Value], start: Point
    ) -> None:
        last = causes[-1] if (causes := self.causes[instance]) and instance not in self.dropped else None
        if last is None or last.other or last.by != by or _line_of(last.place) != _line_of(place):
            self._append(instance, last := Cause(by, place))
        last.changes[name] = last.changes.get(name, change)[0], change[1]
        last.counts[name] += 1
        end = instance.x, instance.y
        if by != CREATION and end != start and end not in last.path[-1:]:
            # A long loop keeps its first positions and its last.
            last.path[MAX_PER_INSTANCE:] = [end] if last.path else [start, end]

    def _note_motion(self, instance: Instance) -> None:
        if self._moving and (start := self._moving.pop(instance, None)):
            self._note_move(instance, MOTION, start)

    def _note_move(self, instance: Instance, by: str, start: Point) -> None:
        for name, old, new in zip("xy", start, (instance.x, instance.y), strict=True):
            if not is_same_value(old, new):
                self._add_write(instance, by, None, name, (old, new), start)

    def _on_load(self, frame: FrameType, event: str, result: Value) -> None:
        if event == "call":
            self._loading = {each: (each.x, each.y) for each in frame.f_locals["self"].world.roster.active}
        for instance, start in self._loading.items() if event == "return" else ():
            self._note_move(instance, "game_load", start)

    def _on_motion(self, frame: FrameType, event: str, result: Value) -> None:
        if event == "call":
            self._moving = {each: (each.x, each.y) for each in frame.f_locals["world"].part(Movers).awake}
            return
        for instance in list(self._moving or ()):
            self._note_motion(instance)
        self._moving = None

    def _on_animation(self, frame: FrameType, event: str, result: Value) -> None:
        if event == "call":
            animated = filter(_has_mask_per_frame, frame.f_locals["self"].world.roster.active)
            self._animating = {each: (each.image_index, _mask_of(each)) for each in animated}
            return
        for instance, (index, mask) in self._animating.items():
            # An Animation End event may have made a change that is listed already.
            if mask != _mask_of(instance) and not self.causes.get(instance):
                change = index, instance.image_index
                self._add_write(instance, "animation", None, "image_index", change, (instance.x, instance.y))

    def _on_collision(self, frame: FrameType, event: str, result: Value) -> None:
        pair = (frame.f_locals["first"], frame.f_locals["second"]) if event == "call" else ()
        self._colliding = {each: Collider.of(each) for each in pair}

    def _on_event(self, frame: FrameType, event: str, result: Value) -> None:
        if event != "call" or (given := frame.f_locals)["event"].type != EventType.COLLISION or given["self"].halted:
            return
        instance, other = given["instance"], given["other"]
        by = f"{given['handler'].owner.__asset_name__}'s event for {given['event'].number}"
        # `event_perform` may run it with no other instance.
        if isinstance(other, Instance) and other is not instance:
            first, second = (self._colliding.get(each) or Collider.of(each) for each in (instance, other))
            self._append(instance, Cause(by, own=first, other=second))
            self._append(other, Cause(by, own=second, other=first))


def _has_mask_per_frame(instance: Instance) -> bool:
    return (outline := outline_of(instance)) is not None and outline.sprite.mask == "precise_per_frame"


def _mask_of(instance: Instance) -> tuple[object, ...]:
    """What an instance's collision shape depends on."""
    if (outline := outline_of(instance)) is None or outline.plain:
        return box_of(instance)
    frames = len(outline.sprite.images) if _has_mask_per_frame(instance) else 0
    frame = instance.image_index // 1 % frames if frames else 0
    return id(outline.sprite), frame, instance.image_xscale, instance.image_yscale, instance.image_angle


def is_same_value(a: Value, b: Value) -> bool:
    """Whether a write changed nothing. It runs none of the game's code, as `==` on a struct might."""
    return a is b or (isinstance(a, (int, float)) and isinstance(b, (int, float)) and a == b)


def _line_of(place: Place | None) -> tuple[str, int] | None:
    return (place.file, place.line) if place else None
