"""Game time. It advances by steps and never reads the machine's clock, so a run replays."""

from __future__ import annotations


class Clock:
    """Counts steps and the time that they would take at the game's speed."""

    def __init__(self, speed: float) -> None:
        # Steps a second.
        self.speed = speed
        # The step in progress or last finished; 0 is the game's start.
        self.step = 0
        self.microseconds = 0.0

    def tick(self) -> None:
        """Begin the next step."""
        self.step += 1
        self.microseconds += 1e6 / self.speed
