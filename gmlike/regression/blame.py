"""Finding the code that wrote a variable or made a call, by replaying the run with hooks that normal runs lack."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from inspect import getmembers, isfunction
from types import FrameType
from typing import Any, NamedTuple

from gmlike.engine.collisions import run_collision_events
from gmlike.engine.events.dispatch import Events
from gmlike.engine.host.call_stack import frames_from
from gmlike.engine.host.error_reports import is_game_code, locate
from gmlike.engine.instance import Instance
from gmlike.engine.motion import move_instances
from gmlike.engine.population.placements import place_instances
from gmlike.engine.step import run_step
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import Place
from gmlike.regression.calls import Call, CallLog, calls_at
from gmlike.regression.detail import DRAWING, EFFECTS, Detail
from gmlike.regression.encoding import Json
from gmlike.regression.replay import Replay
from gmlike.regression.trackers import ABSENT, Selection
from gmlike.regression.watching import Watcher
from gmlike.regression.world_values import WORLD_VALUES
from gmlike.values import Struct, Value, python_name

# The engine functions that write variables without being called by the game. The innermost on the stack gets the blame.
_ENGINE_WRITERS = {
    move_instances.__code__: "built-in motion (speed, gravity, friction or a path)",
    run_collision_events.__code__: "the roll-back of a collision with a solid",
    place_instances.__code__: "the room, as it placed the instance",
    run_step.__code__: "the engine's own work in a step",
}
# These call the game's event handlers, so the frames outside them belong to another event.
_EVENT_DISPATCHERS = {method.__code__ for _, method in getmembers(Events, isfunction)}

# A frame with its `f_lasti` and `f_lineno`.
_FramePosition = tuple[FrameType, int, int]


class Write(NamedTuple):
    """One write to a variable."""

    step: int
    # The event, or the part of the engine.
    by: str
    # The game's calls in progress, innermost first. Empty if the engine itself wrote it.
    calls: tuple[tuple[str, Place], ...] = ()


class Writers(NamedTuple):
    """The last write to a variable, and the last write that changed its value. Each is None if there was none."""

    last: Write | None
    last_change: Write | None


def _positions(frame: FrameType | None) -> Iterator[_FramePosition]:
    return ((each, each.f_lasti, each.f_lineno) for each in frames_from(frame))


def _describe(world: World, step: int, positions: Iterable[_FramePosition]) -> Write:
    calls: list[tuple[str, Place]] = []
    for frame, instruction, line in positions:
        code = frame.f_code
        if is_game_code(frame):
            calls += filter(None, [locate(frame, instruction, line)])
        elif not calls and code in _ENGINE_WRITERS:
            return Write(step, _ENGINE_WRITERS[code])
        elif code is Replay.worlds.__code__ or (calls and code in _EVENT_DISPATCHERS):
            # Stop at the replay too: its caller, such as a test, would be mistaken for the game's own Python.
            break
    if running := world.events.running:
        return Write(step, f"the {running.event.name} event of {running.owner.__asset_name__}", tuple(calls))
    return Write(step, calls[-1][0] if calls else "the engine", tuple(calls))


class _Observer:
    """Watches one variable during a replay. `__setattr__` catches assignments; other changes need `sys.settrace`."""

    def __init__(self, instance_id: int | None, variable: str) -> None:
        self._id, self._variable = instance_id, variable
        self.world: World | None = None
        self._scope: Scope | None = None
        self._watcher: Watcher | None = None
        self._selection: Selection | None = None
        self.step = 0
        self.value: Json = ABSENT
        self.last: Write | None = None
        self.last_change: Write | None = None
        # The step of the latest change, if it was not an assignment: `speed` set `hspeed`, or an array item changed.
        self.indirect_change_step: int | None = None
        self._before: _FramePosition | None = None

    def _has_changed(self, candidates: Iterable[Instance] = ()) -> bool:
        if self._scope is None:
            self._scope = next((each for each in candidates if vars(each).get("__id__") == self._id), None)
        if (scope := self._scope) is None or self._watcher is None:
            return False
        self._selection = self._selection or self._watcher.selection_of(scope if isinstance(scope, Instance) else None)
        read, before = WORLD_VALUES.get(self._variable), self.value
        self.value = read(scope.world) if read else self._selection.read(scope, self._variable)
        return before is not self.value and before != self.value

    def _check(self, candidates: Iterable[Instance]) -> None:
        """Detect a change that did not come from an assignment."""
        if self._has_changed(candidates):
            self.last, self.indirect_change_step = None, self.step

    def _note_change(self, write: Write) -> None:
        self.last = self.last_change = write
        self.indirect_change_step = None

    @contextmanager
    def hooking_assignments(self) -> Iterator[None]:
        attribute = python_name(self._variable)

        def assign(scope: Any, name: str, value: Value) -> None:
            is_watched = name == attribute and (scope is self._scope or vars(scope).get("__id__", 0) == self._id)
            if is_watched := is_watched and scope.world is self.world:
                self._check([scope])
            object.__setattr__(scope, name, value)
            if is_watched:
                self.last = _describe(scope.world, self.step, _positions(sys._getframe(1)))
                if self._has_changed():
                    self._note_change(self.last)

        cls: Any = Struct if self._id is None else Instance
        cls.__setattr__ = assign
        try:
            yield
        finally:
            del cls.__setattr__

    def trace(self, frame: FrameType, event: str, argument: object) -> Callable[..., Any] | None:
        """The `sys.settrace` hook. Checks the variable after each game instruction, and at each call and return."""
        if event == "call":
            # Python 3.13 honours `f_trace_opcodes` only on a frame that already has `f_trace` set.
            frame.f_trace = self.trace
            frame.f_trace_lines, frame.f_trace_opcodes = False, is_game_code(frame)
        if self.world and self._has_changed(self.world.roster.active[-1:]):
            positions = list(_positions(frame.f_back if event == "call" else frame))
            if event == "opcode" and self._before and self._before[0] is frame:
                positions[0] = self._before
            self._note_change(_describe(self.world, self.step, positions))
        self._before = frame, frame.f_lasti, frame.f_lineno
        return self.trace

    def play(self, replay: Replay, traced_step: int) -> None:
        outer_trace = sys.gettrace()

        def begin_step() -> None:
            if self.step == traced_step:
                # Python 3.12 sends opcode events only if some frame set `f_trace_opcodes` before `settrace`.
                sys._getframe().f_trace_opcodes = True
                sys.settrace(self.trace)

        def prepare(world: World) -> None:
            self.world, self._scope = world, world.globals if self._id is None else None
            self._watcher = Watcher(world, replay.watches, children=replay.children, detail=replay.detail)
            begin_step()

        try:
            for world in replay.worlds(prepare):
                sys.settrace(outer_trace)
                self._check(world.roster.active)
                self.step += 1
                begin_step()
        finally:
            sys.settrace(outer_trace)


def find_writers(replay: Replay, step: int, instance_id: int | None, variable: str, value: Json) -> Writers | None:
    """Find what gave a variable the `value` it has after `step`. For a global, `instance_id` is None.

    Returns None if the replay does not reproduce that value, as when something outside the game changed it.
    """
    replay = replace(replay, steps=step)
    observer = _Observer(instance_id, variable)
    # The game has already printed its messages once.
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        try:
            with observer.hooking_assignments():
                observer.play(replay, step)
        except Exception:
            return None
        if observer.value != value:
            return None
        if observer.indirect_change_step is None:
            return Writers(observer.last, observer.last_change)
        tracer = _Observer(instance_id, variable)
        tracer.play(replace(replay, steps=observer.indirect_change_step), observer.indirect_change_step)
    return Writers(observer.last or tracer.last_change, tracer.last_change)


def find_callers(replay: Replay, step: int, instance_id: int | None, where: tuple[str, str, int]) -> list[Write]:
    """The distinct places of the calls behind one item of a list of calls that was recorded at `step`.

    `where` is the variable or "" for the sounds, the Draw event, and the index. With no such item, the list is empty.
    """
    variable, event, index = where
    earlier = [each for each in replay.sampled or () if each < step]
    first = step if variable != EFFECTS or replay.sampled is None else max(earlier, default=-1) + 1
    places: dict[int, tuple[Call, Write]] = {}
    logs: list[CallLog] = []
    now = 0

    def prepare(world: World) -> None:
        logs.append(CallLog(world))

        def on_call(name: str, arguments: tuple[Value, ...]) -> None:
            if now >= first and (call := logs[0].add(name, arguments)):
                places[id(call)] = call, _describe(world, now, _positions(sys._getframe(1)))

        logs[0].keeps_drawing, world.console.on_call = variable == DRAWING, on_call

    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        try:
            for _ in replace(replay, steps=step).worlds(prepare):
                now += 1
        except Exception:
            return []
    if variable == DRAWING:
        drawings = {it.__id__ if it else None: drawing for it, drawing in logs[0].take_drawings().items()}
        calls = drawings.get(instance_id, {}).get(event, [])
    else:
        calls = logs[0].take_effects() if variable else logs[0].take_sounds()
    found = (places[id(call)][1] for call in calls_at(calls, index, exact=replay.detail == Detail.EXACT))
    return list({write.calls[:1]: write for write in found}.values())
