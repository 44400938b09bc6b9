"""Snapshots to rewind from, in bounded memory."""

from __future__ import annotations

import gc
import time
import tracemalloc
from typing import NamedTuple

from gmlike.engine.snapshots import Snapshot
from gmlike.engine.world import World

MOST_KEYFRAMES = 120
MOST_BYTES = 128 * 2**20
# A keyframe is due once the steps since the last have taken this long, which is then all that a step back replays.
REPLAY_SECONDS = 0.02
# Unless keyframes would then take over this share of the time spent playing.
LARGEST_SHARE = 0.5
# Weighing slows a snapshot down, so the others are scaled from the last one weighed by their number of instances.
_WEIGH_EVERY = 8


class Keyframe(NamedTuple):
    """A snapshot, and the bytes that it takes."""

    snapshot: Snapshot
    weight: int


class Keyframes:
    """One World's snapshots by step. They are thinned so as to stay densest near the newest."""

    def __init__(self, world: World, most: int = MOST_KEYFRAMES, most_bytes: int = MOST_BYTES) -> None:
        self.by_step: dict[int, Keyframe] = {}
        self._world = world
        self._most = most
        self._most_bytes = most_bytes
        self._taken = self._taken_when_tidied = 0
        self._bytes_per_instance = 0.0
        self._weighed_instances = 0
        self._snapshot_seconds = 0.0

    @property
    def weight(self) -> int:
        """The bytes that they take together."""
        return sum(keyframe.weight for keyframe in self.by_step.values())

    def is_due(self, seconds_played: float) -> bool:
        """Whether to take one, when the steps since the last have taken so long."""
        return seconds_played >= max(REPLAY_SECONDS, self._snapshot_seconds / LARGEST_SHARE)

    def take(self, step: int) -> None:
        """Keep the World as it is. Raises GameError if it holds something that a snapshot cannot."""
        instances = len(self._world.roster.by_id) + 1
        if self._taken % _WEIGH_EVERY and 0.5 < instances / self._weighed_instances < 2:
            start = time.process_time()
            snapshot = self._world.snapshot()
            self._snapshot_seconds = time.process_time() - start
        else:
            snapshot, weight = _weighed_snapshot(self._world)
            self._bytes_per_instance, self._weighed_instances = weight / instances, instances
        self._taken += 1
        self.by_step[step] = Keyframe(snapshot, round(self._bytes_per_instance * instances))
        while len(self.by_step) > self._most or self.weight > self._most_bytes:
            del self.by_step[self._least_needed(step)]
        # Python's collector would search every snapshot now and then, for longer than a step back may take.
        gc.freeze()

    def tidy(self) -> None:
        """Once in many snapshots, free the garbage that was set aside with them. Call it where a pause does no harm."""
        if self._taken - self._taken_when_tidied >= MOST_KEYFRAMES:
            self._taken_when_tidied = self._taken
            collect_garbage()

    def latest_before(self, step: int) -> int | None:
        """The keyframe from which to play up to a step. Only step 0 is reached without playing."""
        return max((each for each in self.by_step if each < max(step, 1)), default=None)

    def forget_after(self, step: int) -> None:
        """Drop those of a future that will not happen."""
        self.by_step = {each: keyframe for each, keyframe in self.by_step.items() if each <= step}

    def _least_needed(self, now: int) -> int:
        """The one that leaves the smallest gap for its distance from now."""
        steps = sorted(self.by_step)
        gaps = zip(steps, steps[1:], steps[2:], strict=False)
        losses = [((after - before) / abs(now - step), step) for before, step, after in gaps if step != now]
        return min(losses)[1] if losses else max(steps, key=lambda step: abs(now - step))


def collect_garbage() -> None:
    """Free what was set aside from the collector and is no longer in use, such as a World that has been replaced."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def _weighed_snapshot(world: World) -> tuple[Snapshot, int]:
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        before = tracemalloc.get_traced_memory()[0]
        snapshot = world.snapshot()
        return snapshot, max(tracemalloc.get_traced_memory()[0] - before, 0)
    finally:
        if not was_tracing:
            tracemalloc.stop()
