"""One run of a game: plays its steps, feeds them input and records them. It needs no window."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from gmlike.engine.host.dialogs import Answer, Dialog
from gmlike.engine.world import World
from gmlike.regression.input_log import InputLog
from gmlike.regression.players import Controls, Player
from gmlike.regression.writer import TraceWriter

# Time lost beyond this is dropped, so after a stall the game slows down instead of racing to catch up.
MAX_CATCH_UP_SECONDS = 0.25
# After stepping for this long, stop so that a frame can be drawn.
MAX_BURST_SECONDS = 0.1


class LiveInput(Player):
    """Plays the user's real input. It collects in `devices`, a separate World that rewinds and reloads do not touch."""

    def __init__(self) -> None:
        self.devices = World()

    def take_over(self, world: World, step: int) -> None:
        """Continue after a step whose input came from elsewhere, such as a script or the input log."""
        self.controls, self.step = Controls.of(world), step

    def read(self) -> Controls:
        """The input since the last call."""
        for device in (self.devices.keyboard, self.devices.mouse, self.devices.gamepads):
            device.begin_step()
        return Controls.of(self.devices)

    def choose(self, world: World) -> Controls:
        return self.read()


@dataclass
class Session:
    """Plays a World's steps, one at a time or to keep up with real time."""

    world: World
    # Supplies the input instead of the user.
    player: Player | None = None
    writer: TraceWriter | None = None
    # The number of steps after which the run is over.
    limit: int | None = None
    played: int = 0
    live_input: LiveInput | None = None
    # The input so far. A step that is already in the log is replayed from it.
    input_log: InputLog = field(default_factory=InputLog)
    # How many steps may go by between two frames, if that is limited.
    max_steps_per_frame: int | None = None
    _pending_seconds: float = 0.0
    # Shows a dialog to the user. Without it, or while a `player` plays, dialogs are not shown.
    ask: Callable[[Dialog], Answer] | None = None
    # Lets a window keep the picture of a step that it had no time to show.
    before_step: Callable[[], None] | None = None
    # Off where no debugger can be opened, since nothing else replays the input.
    keeps_input: bool = True

    @property
    def over(self) -> bool:
        """Whether there are no more steps to play."""
        return self.world.ended or (self.limit is not None and self.played >= self.limit)

    def step(self) -> None:
        """Play one step."""
        if self.before_step:
            self.before_step()
        if self.played < self.input_log.length:
            self.input_log.feed(self.world, self.played + 1)
            self.world.step()
        else:
            self._take_input()
            self.world.console.ask = None if self.player else self.ask
            try:
                self.world.step()
            finally:
                self.world.console.ask = None
                if self.keeps_input:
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
        """Play the steps that are due after `seconds` more of real time, at the game's speed."""
        limit = max(MAX_CATCH_UP_SECONDS, 1 / self.world.clock.speed)
        self._pending_seconds = min(self._pending_seconds + seconds, limit)
        deadline = now() + MAX_BURST_SECONDS
        last = self.max_steps_per_frame and self.played + self.max_steps_per_frame
        while not self.over and self._pending_seconds >= 1 / self.world.clock.speed and now() < deadline:
            self._pending_seconds -= 1 / self.world.clock.speed
            self.step()
            if self.played == last:
                break
