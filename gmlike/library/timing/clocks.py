"""The running time and the frame rate."""

from __future__ import annotations

from gmlike.engine.host.watchdog import SECOND
from gmlike.engine.world import World
from gmlike.library.registry import builtin, whole_variable

# A step that reads the clock more often than this is assumed to be busy-waiting, so each further read advances it.
_FREE_READS = 10_000
_FREE_READS_PER_INSTANCE = 10
_MICROSECONDS_PER_READ = 10
# A loop with slow iterations may never reach _FREE_READS. So a step is also busy-waiting once it has done this much
# work and read the clock this often; the clock then advances by the work done between reads.
# gmlike 0.1.0 stopped such a step with an error, so traces from that version are not affected.
_WORK_BEFORE_WAITING = 2.5 * SECOND
_FREE_READS_WHILE_WORKING = 20


class Timer:
    """Game time as a game reads it. It is constant within a step, unless the game busy-waits on it."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._step = -1
        self._reads = 0
        self._allowance = _FREE_READS
        # Whether the game has ever busy-waited with slow iterations.
        self._has_slow_wait = False
        # The step's work at the latest read.
        self._work = 0.0
        # Microseconds spent waiting in the latest steps, by step.
        self.waits: dict[int, int] = {}

    def read(self) -> int:
        """Microseconds since the game started."""
        world, clock = self.world, self.world.clock
        if clock.step != self._step:
            self._step, self._reads = clock.step, 0
            self.waits.pop(clock.step - 2, None)
        self._reads += 1
        if self._reads == _FREE_READS:
            self._allowance = _FREE_READS + _FREE_READS_PER_INSTANCE * len(world.instances())
        waited = _MICROSECONDS_PER_READ if self._reads > self._allowance else 0
        work_before, self._work = self._work, world.watchdog.work
        if self._reads > _FREE_READS_WHILE_WORKING:
            self._has_slow_wait |= self._work > _WORK_BEFORE_WAITING and self._reads < _FREE_READS
            if self._has_slow_wait:
                waited = max(waited, round(self._work - work_before))
        if waited:
            world.console.notice("the game seems to wait for the clock in a loop, so time passes as it does so")
            clock.microseconds += waited
            self.waits[clock.step] = self.waits.get(clock.step, 0) + waited
        return round(clock.microseconds)


@builtin(whole=True)
def get_timer(world: World) -> float:
    """Microseconds of game time since the game started."""
    return float(world.part(Timer).read())


@whole_variable
def current_time(world: World) -> float:
    """Whole milliseconds of game time since the game started."""
    return float(world.part(Timer).read() // 1000)


@whole_variable
def delta_time(world: World) -> float:
    """Whole microseconds of game time between the last step and this one; 0 before the first step."""
    clock = world.clock
    return float(round(1e6 / clock.speed) + world.part(Timer).waits.get(clock.step - 1, 0)) if clock.step else 0.0


@whole_variable
def fps(world: World) -> float:
    """Steps per second. Game time never lags, so this is always the game speed."""
    return float(round(world.clock.speed))


@whole_variable
def fps_real(world: World) -> float:
    """The same as `fps`, since the computer's real speed would differ when a run is replayed."""
    return fps(world)
