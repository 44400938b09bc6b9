"""One run of a game: its steps, their input and their record. It needs no window."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass

from gmlike.engine.world import World
from gmlike.regression.players import Player
from gmlike.regression.writer import TraceWriter

# A longer hold-up than this is not made up for, so the game slows down and never races.
LONGEST_CATCH_UP = 0.25
# Steps stop for a frame to be drawn once they have taken this long.
LONGEST_BURST = 0.1


@dataclass
class Session:
    """Plays steps, by count or by the time that has passed."""

    world: World
    # Plays in place of the person at the keyboard.
    player: Player | None = None
    writer: TraceWriter | None = None
    # The number of steps after which the run is over.
    limit: int | None = None
    played: int = 0
    _owed_seconds: float = 0.0

    @property
    def over(self) -> bool:
        """Whether there are no more steps to play."""
        return self.world.ended or (self.limit is not None and self.played >= self.limit)

    def step(self) -> None:
        """Play one step."""
        if self.player:
            self.player.feed(self.world)
        self.world.step()
        self.played += 1
        if self.writer:
            self.writer.record()

    def advance(self, seconds: float, now: Callable[[], float] = time.perf_counter) -> None:
        """Play the steps that fall due in so much time, at the game's speed."""
        self._owed_seconds = min(self._owed_seconds + seconds, max(LONGEST_CATCH_UP, 1 / self.world.clock.speed))
        deadline = now() + LONGEST_BURST
        while not self.over and self._owed_seconds >= 1 / self.world.clock.speed and now() < deadline:
            self._owed_seconds -= 1 / self.world.clock.speed
            self.step()
