"""Counting a step's work, and stopping a step that is frozen, does too much work or uses too much memory.

The compiler gives each loop iteration and each call a fixed cost, which compiled code subtracts from an allowance in
its globals. It calls `Watchdog.report` when the allowance falls below the loop's threshold. The threshold is normally
0, so reports are rare. To watch every iteration of one loop, the watchdog raises that loop's threshold to infinity.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator
from types import FrameType
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from gmlike.engine.host.call_stack import frames_from
from gmlike.engine.host.error_reports import locate
from gmlike.engine.host.limits import Limits
from gmlike.engine.host.memory import MemoryGuard
from gmlike.engine.host.object_graph import not_game_state
from gmlike.errors import EndlessError
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.host.freezes import LoopWatch
    from gmlike.engine.world import World

# Work is in nominal microseconds.
SECOND = 1e6
# A step that does more than this gets a notice.
LONG_STEP = 1 * SECOND
_ALLOWANCE = 1000.0
# In a long step, memory is checked after each such amount of work. Its loops are first watched after the same amount.
_BETWEEN_CHECKS = 0.1 * SECOND
_MAX_BETWEEN_WATCHES = 0.5 * SECOND
# Each value that a watch collects delays the next watch by this much work, so watching takes a small share of the time.
_WORK_PER_VALUE = 2.0
_STEPS_BETWEEN_MEMORY_CHECKS = 100
# A `repeat` with a larger count than this would never finish in practice.
_ENDLESS_COUNT = 2**32
# The global in which compiled code counts its work down. No GML name has a space. Interned, it is found faster.
WORK_LEFT = sys.intern("work left")


class Loop(NamedTuple):
    """A loop in compiled code, as the watchdog knows it."""

    # The name of a global. The loop reports to the watchdog when the work left is below that.
    threshold: str
    # False for a `with`, which always ends.
    may_freeze: bool


@not_game_state
class Watchdog:
    """Counts the work of one World's steps."""

    def __init__(self, world: World, limits: Limits) -> None:
        self.limits = limits
        # The work of the step in progress.
        self.work = 0.0
        self._world = world
        self._memory = MemoryGuard()
        self._steps = 0
        self._has_warned = False
        self._next_check = self._next_watch = 0.0
        self._watches: dict[Loop, LoopWatch] = {}
        # Set once past the limit: the running loops, ranked from the outermost, and the lowest rank seen to iterate.
        self._running_loops: dict[tuple[FrameType, Loop], int] | None = None
        self._outermost: float = math.inf
        self._outermost_loop: Loop | None = None
        self.reset()

    @property
    def _globals(self) -> dict[str, Value]:
        return self._world.program.compiled_globals

    @property
    def exact_work(self) -> float:
        """`work`, with what compiled code has not reported yet."""
        return self.work + _ALLOWANCE - float(self._globals[WORK_LEFT])

    @property
    def world(self) -> World:
        """The World whose work is counted."""
        return self._world

    def reset(self) -> None:
        """Start the count from zero."""
        self.work = self._next_check = 0.0
        self._next_watch = _BETWEEN_CHECKS
        self._world.program.compiled_globals[WORK_LEFT] = _ALLOWANCE

    def stop_watching(self) -> None:
        """Drop the loops and frames that were being watched during a long step."""
        if self._watches or self._running_loops is not None:
            for loop in (*self._watches, *(loop for _, loop in self._running_loops or ())):
                self._globals[loop.threshold] = 0.0
            self._watches, self._running_loops, self._outermost, self._outermost_loop = {}, None, math.inf, None

    def begin_step(self) -> None:
        """Begin a step's count, and now and then look for memory that grows a little at each step."""
        if self.work:
            self.stop_watching()
        self.reset()
        self._steps += 1
        if not self._steps % _STEPS_BETWEEN_MEMORY_CHECKS:
            self.check_memory()

    def spend(self, work: float) -> None:
        """Count work, and stop the game if it has done too much."""
        self.work += work
        if self.work >= self._next_check:
            self._check()

    def report(self, work_left: float, loop: Loop | None = None, entry: object = None) -> float:
        """Take a report from compiled code, at the start of a call or an iteration, and return a new allowance."""
        self.spend(_ALLOWANCE - work_left)
        if loop and self._running_loops is not None:
            self._note_iteration(loop, self._running_loops.get((sys._getframe(1), loop)))
        elif loop and (watch := self._watches.get(loop)):
            will_end = isinstance(entry, range) and entry.stop < _ENDLESS_COUNT
            if not will_end and watch.is_frozen(sys._getframe(1), entry):
                raise EndlessError("this loop looks endless: it goes round and round, and nothing in the game changes")
            if will_end or watch.is_over:
                self._next_watch += watch.values_collected * _WORK_PER_VALUE
                self._globals[loop.threshold] = 0.0
                del self._watches[loop]
        return _ALLOWANCE

    def check_memory(self, coming: int = 0) -> None:
        """Stop the game if it uses too much memory. `coming` bytes are about to be added."""

        def roots() -> list[object]:
            return [self._world, *(value for frame, _ in self._running() for value in frame.f_locals.values())]

        self._memory.check(self.limits.megabytes, roots, coming)

    def _running(self) -> Iterator[tuple[FrameType, tuple[Loop, ...]]]:
        """The frames of compiled code, innermost first, each with the loops in its function."""
        loops, ours = self._world.program.loops, self._globals
        frames = frames_from(sys._getframe())
        return ((frame, loops.get(frame.f_code.co_name, ())) for frame in frames if frame.f_globals is ours)

    def _check(self) -> None:
        limit = self.limits.seconds * SECOND
        if self.work > limit:
            self._overrun()
            return
        self._next_check = min(self.work + _BETWEEN_CHECKS, limit)
        if self.work >= _BETWEEN_CHECKS:
            self.check_memory()
        if self.work >= self._next_watch:
            self._next_watch = self.work + min(self.work, _MAX_BETWEEN_WATCHES)
            self._watch_loops()
        if self.work >= LONG_STEP and not self._has_warned:
            self._has_warned = True
            self._warn_of_long_step()

    def _watch_loops(self) -> None:
        from gmlike.engine.host.freezes import LoopWatch

        for _, loops in self._running():
            for loop in loops:
                if loop.may_freeze and loop not in self._watches:
                    self._watches[loop] = LoopWatch(self._world)
                    self._globals[loop.threshold] = math.inf

    def _warn_of_long_step(self) -> None:
        calls = (locate(frame, frame.f_lasti, frame.f_lineno) for frame in frames_from(sys._getframe()))
        where = next((f"{call[1]}: " for call in calls if call), "")
        self._world.console.notice(
            f"{where}step {self._world.clock.step} is taking a long time; "
            f"it may do {self.limits.seconds:g} seconds of work (--time-limit)"
        )

    def _grace_periods_past_limit(self) -> float:
        limit = self.limits.seconds * SECOND
        return (self.work - limit) / max(min(_BETWEEN_CHECKS, limit), _ALLOWANCE)

    def _overrun(self) -> None:
        """The loop to report is the outermost that is still iterating, so watch them all for a grace period first."""
        if self._running_loops is None:
            running = [(frame, loop) for frame, loops in reversed([*self._running()]) for loop in loops]
            self._running_loops = {running_loop: rank for rank, running_loop in enumerate(running)}
            self._globals.update((loop.threshold, math.inf) for _, loop in running)
        if self._grace_periods_past_limit() > 3 or not self._running_loops:
            self._stop("code")
        if self._outermost_loop and self._grace_periods_past_limit() > 1:
            self._globals[self._outermost_loop.threshold] = math.inf

    def _note_iteration(self, loop: Loop, rank: int | None) -> None:
        """Note an iteration during the grace period. `rank` is None if the loop's function started after the limit."""
        if rank is not None:
            if rank < self._outermost:
                self._outermost, self._outermost_loop = rank, loop
            if rank == self._outermost and self._grace_periods_past_limit() > 1:
                self._stop("loop")
            self._globals[loop.threshold] = 0.0

    def _stop(self, culprit: str) -> NoReturn:
        raise EndlessError(
            f"this {culprit} looks endless: the step has done over {self.limits.seconds:g} seconds of work "
            "(if it is only slow, raise --time-limit)"
        )
