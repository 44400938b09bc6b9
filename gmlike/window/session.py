"""One run of a game: its steps, their input and their record. It needs no window."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from gmlike.engine.world import World
from gmlike.regression.players import Controls, Player
from gmlike.regression.writer import TraceWriter
from gmlike.window.hands import Hands
from gmlike.window.tape import Tape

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
    hands: Hands | None = None
    # The input so far. A step that it already holds is played as it was.
    tape: Tape = field(default_factory=Tape)
    # How many steps may go by between two frames, if that is limited.
    most_at_once: int | None = None
    _owed_seconds: float = 0.0

    @property
    def over(self) -> bool:
        """Whether there are no more steps to play."""
        return self.world.ended or (self.limit is not None and self.played >= self.limit)

    def step(self) -> None:
        """Play one step."""
        if self.played < self.tape.length:
            self.tape.feed(self.world, self.played + 1)
            self.world.step()
        else:
            self._take_input()
            try:
                self.world.step()
            finally:
                self.tape.add(Controls.of(self.world))
        self.played += 1
        if self.writer:
            self.writer.record()

    def _take_input(self) -> None:
        if self.player:
            self.player.feed(self.world)
        elif self.hands:
            if self.hands.step != self.played:
                self.hands.take_over(self.world, self.played)
            self.hands.feed(self.world)

    def advance(self, seconds: float, now: Callable[[], float] = time.perf_counter) -> None:
        """Play the steps that fall due in so much time, at the game's speed."""
        self._owed_seconds = min(self._owed_seconds + seconds, max(LONGEST_CATCH_UP, 1 / self.world.clock.speed))
        deadline = now() + LONGEST_BURST
        last = self.most_at_once and self.played + self.most_at_once
        while not self.over and self._owed_seconds >= 1 / self.world.clock.speed and now() < deadline:
            self._owed_seconds -= 1 / self.world.clock.speed
            self.step()
            if self.played == last:
                break
