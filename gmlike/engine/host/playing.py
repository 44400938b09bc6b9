"""The context manager that surrounds every call into a game's code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.engine.host.call_stack import PYTHON_FRAMES
from gmlike.engine.host.error_reports import explain, game_calls
from gmlike.engine.host.limits import MAX_DEPTH, Limits
from gmlike.engine.host.module_state import Changes
from gmlike.engine.host.object_graph import not_game_state
from gmlike.errors import FatalError
from gmlike.process import recursion_limit, stack_size
from gmlike.values.structs import playing_world
from gmlike.values.work import Meter, meter

if TYPE_CHECKING:
    from gmlike.engine.world import World

_STACK_BYTES_PER_FRAME = 1200


@not_game_state
class Playing:
    """Re-entrant. The outermost use starts the limits, and converts an escaping exception to a GameError."""

    def __init__(self, world: World, limits: Limits) -> None:
        self._world = world
        self._depth = 0
        self._outer_meter: Meter | None = None
        self._outer_world: World | None = None
        self._modules = [(state, Changes()) for state in world.program.module_states]
        # An explicit depth limit applies to the user's own Python too. As a default it could overflow the C stack.
        is_chosen = limits.depth != Limits.depth and not world.program.is_all_gml
        self._frames = max(PYTHON_FRAMES, int(min(limits.depth, MAX_DEPTH)) if is_chosen else 0)

    @property
    def is_running(self) -> bool:
        """Whether the game's code is in progress."""
        return self._depth > 0

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth == 1:
            self._world.watchdog.reset()
            if not self._world.program.is_all_gml:
                self._world.roster.follow_class_edits()
            for state, changes in self._modules:
                state.enter(changes)
            self._outer_meter = meter.get()
            meter.set(self._world.watchdog)
            self._outer_world = playing_world.get()
            playing_world.set(self._world)
            recursion_limit.acquire(self._frames)
            if self._frames > PYTHON_FRAMES:
                stack_size.acquire(self._frames * _STACK_BYTES_PER_FRAME)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._depth -= 1
        if self._depth == 0:
            if self._frames > PYTHON_FRAMES:
                stack_size.release()
            recursion_limit.release()
            meter.set(self._outer_meter)
            playing_world.set(self._outer_world)
            self._outer_world = None
            for state, _ in self._modules:
                state.leave()
            self._world.watchdog.stop_watching()
            if not isinstance(error, Exception):
                return
            was_seen_by_catch = "fatal_report" in vars(error)
            report = explain(error)
            if was_seen_by_catch and isinstance(report, FatalError):
                report.stack, report.during = game_calls(error), vars(error).get("during", "")
            if report is not error:
                raise report from report.__cause__
