"""One run of a game: its steps, their input and their record. It needs no window."""

from __future__ import annotations

import bisect
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from gmlike.engine.world import World
from gmlike.regression.players import Controls, Player
from gmlike.regression.writer import TraceWriter

# A longer hold-up than this is not made up for, so the game slows down and never races.
LONGEST_CATCH_UP = 0.25
# Steps stop for a frame to be drawn once they have taken this long.
LONGEST_BURST = 0.1


class LiveInput(Player):
    """Real input goes to `devices`, which stay in the present when the game is rewound or loaded again."""

    def __init__(self) -> None:
        self.devices = World()

    def take_over(self, world: World, step: int) -> None:
        """Carry on from a step that something else played."""
        self.controls, self.step = Controls.of(world), step

    def read(self) -> Controls:
        """What has been done since the last reading."""
        for device in (self.devices.keyboard, self.devices.mouse, self.devices.gamepads):
            device.begin_step()
        return Controls.of(self.devices)

    def choose(self, world: World) -> Controls:
        return self.read()


class InputLog:
    """The controls of steps 1 to `length`, kept only where they change."""

    def __init__(self) -> None:
        self.length = 0
        self._steps = [0]
        self._controls = [Controls()]

    def add(self, controls: Controls) -> None:
        """Note the next step's controls."""
        self.length += 1
        if controls != self._controls[-1].continued():
            self._steps.append(self.length)
            self._controls.append(controls)

    def at(self, step: int) -> Controls:
        """The controls during a step."""
        index = bisect.bisect_right(self._steps, step) - 1
        return self._controls[index] if self._steps[index] == step else self._controls[index].continued()

    def feed(self, world: World, step: int) -> None:
        """Set the input of a World that has played the step before this one."""
        controls = self.at(step)
        controls.apply(world, self.at(step - 1))
        # The pointer is where the game saw it, even just after the game had moved it somewhere else.
        world.mouse.move(*controls.mouse)

    def cut(self, length: int) -> None:
        """Forget what comes after a step."""
        kept = bisect.bisect_right(self._steps, length)
        del self._steps[kept:], self._controls[kept:]
        self.length = min(self.length, length)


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
    live_input: LiveInput | None = None
    # The input so far. A step that it already holds is played as it was.
    input_log: InputLog = field(default_factory=InputLog)
    # How many steps may go by between two frames, if that is limited.
    most_at_once: int | None = None
    _owed_seconds: float = 0.0

    @property
    def over(self) -> bool:
        """Whether there are no more steps to play."""
        return self.world.ended or (self.limit is not None and self.played >= self.limit)

    def step(self) -> None:
        """Play one step."""
        if self.played < self.input_log.length:
            self.input_log.feed(self.world, self.played + 1)
            self.world.step()
        else:
            self._take_input()
            try:
                self.world.step()
            finally:
                self.input_log.add(Controls.of(self.world))
        self.played += 1
        if self.writer:
            self.writer.record()

    def _take_input(self) -> None:
        if self.player:
            self.player.feed(self.world)
        elif self.live_input:
            if self.live_input.step != self.played:
                self.live_input.take_over(self.world, self.played)
            self.live_input.feed(self.world)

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
