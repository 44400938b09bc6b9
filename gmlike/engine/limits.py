"""Bounds on how long, how deep and in how much memory a game's code may run, so that a runaway becomes an error."""

from __future__ import annotations

import sys
import time
import traceback
from dataclasses import dataclass

from gmlike.errors import FatalError
from gmlike.values.sizes import check_memory

TURNS_BETWEEN_CHECKS = 100
_WATCHING_SECONDS = 0.2
# Memory is looked at this often in a long step, and once in so many steps.
_SECONDS_BETWEEN_WEIGHINGS = 0.1
_STEPS_BETWEEN_WEIGHINGS = 100
# Calls through a method or a callback also use the machine's stack, and overflowing that kills the process. Linux
# leaves it at least 128 MB to grow into, and by default allows 8.
DEEPEST = 100_000
_STACK_BYTES_A_FRAME = 1200


@dataclass(frozen=True)
class Limits:
    """How far one step may go."""

    # Processor time, so that a busy or sleeping machine does not stop a sound game.
    seconds: float = 2.5
    # Python frames. A GML function takes one, a method two.
    depth: int = 5000


def make_room(depth: int) -> int:
    """Let the machine's stack grow enough for so many frames, and say how many may be used."""
    if sys.platform == "linux" and depth > Limits.depth:
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_STACK)
        if most != resource.RLIM_INFINITY:
            depth = min(depth, most // _STACK_BYTES_A_FRAME)
        needed = min(depth, DEEPEST) * _STACK_BYTES_A_FRAME
        if allowed != resource.RLIM_INFINITY and allowed < needed:
            resource.setrlimit(resource.RLIMIT_STACK, (needed, most))
    return min(depth, DEEPEST)


class Watchdog:
    """Compiled code calls `check` every so many loop turns and calls."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._steps = 0
        self._next_weighing = 0.0
        self.reset()

    def reset(self) -> None:
        """Begin an allowance. It is counted from the first check, so most steps never read the clock."""
        self._deadline: float | None = None
        self._outermost: tuple[int, int] | None = None

    def begin_step(self) -> None:
        """Begin a step's allowance, and now and then look for memory that grows a little at each step."""
        self.reset()
        self._steps += 1
        if not self._steps % _STEPS_BETWEEN_WEIGHINGS:
            check_memory()

    def check(self, nesting: int = 0) -> int:
        """Stop the game if the step has overrun, or say how many turns may pass before the next check.

        `nesting` is how many loops the caller is in. The one to blame is the outermost that is still turning, so
        past the deadline every turn is watched for a moment before the game is stopped in that one.
        """
        now = time.process_time()
        if self._deadline is None:
            self._deadline = now + self.limits.seconds
            self._next_weighing = now + _SECONDS_BETWEEN_WEIGHINGS
        elif now > self._next_weighing:
            self._next_weighing = now + _SECONDS_BETWEEN_WEIGHINGS
            check_memory()
        if now <= self._deadline:
            return TURNS_BETWEEN_CHECKS
        level = sum(1 for _ in traceback.walk_stack(sys._getframe())), nesting
        self._outermost = min(level, self._outermost or level)
        watched = (now - self._deadline) / min(_WATCHING_SECONDS, self.limits.seconds)
        if watched > 3 or (watched > 1 and level == self._outermost):
            raise FatalError(
                f"this {'loop' if nesting else 'function'} looks endless: the step has run for over "
                f"{self.limits.seconds:g} seconds (if it is only slow, raise --time-limit)"
            )
        return 0
