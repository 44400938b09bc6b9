"""Bounds on how long and how deep a game's code may run, so that a freeze becomes an error."""

from __future__ import annotations

import time
from dataclasses import dataclass

from gmlike.errors import FatalError


@dataclass(frozen=True)
class Limits:
    """How far one step may go."""

    # Processor time, so that a busy or sleeping machine does not stop a sound game.
    seconds: float = 3.0
    # Python frames. A GML function takes one, a method two.
    depth: int = 5000


class Watchdog:
    """Compiled code calls `check` every so many loop turns and calls."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._deadline: float | None = None

    def reset(self) -> None:
        """Begin a step's allowance. It is counted from the first check, so most steps never read the clock."""
        self._deadline = None

    def check(self) -> None:
        """Stop the game if the step has overrun."""
        now = time.process_time()
        if self._deadline is None:
            self._deadline = now + self.limits.seconds
        elif now > self._deadline:
            raise FatalError(
                f"this has run for over {self.limits.seconds:g} seconds in one step and looks endless "
                "(if it is only slow, raise --time-limit)"
            )
