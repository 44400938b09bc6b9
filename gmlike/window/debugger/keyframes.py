"""Snapshots to rewind from, in bounded memory."""

from __future__ import annotations

import time
import tracemalloc
from typing import NamedTuple
from weakref import WeakSet

from gmlike.engine.drawing.surfaces import BYTES_PER_WEIGHT, Contents, history
from gmlike.engine.snapshots import Snapshot
from gmlike.engine.world import World

MAX_KEYFRAMES = 120
MAX_BYTES = 128 * 2**20
# A keyframe is due once the steps since the last one took this long. That bounds the replay time of a step back.
REPLAY_SECONDS = 0.02
# Keyframes are spaced further apart if taking them would cost more than this fraction of the time spent stepping.
MAX_TIME_FRACTION = 0.5
# Measuring a snapshot's size is slow, so only every nth is measured. The rest are estimated from their instance count.
_MEASURE_EVERY = 8


class Keyframe(NamedTuple):
    """A snapshot, and its size in bytes."""

    snapshot: Snapshot
    size: int


class Keyframes:
    """One World's snapshots by step. Over the limits, they are thinned out so as to stay densest near the newest."""

    def __init__(self, world: World, max_count: int = MAX_KEYFRAMES, max_bytes: int = MAX_BYTES) -> None:
        self.by_step: dict[int, Keyframe] = {}
        self._world = world
        self._max_count = max_count
        self._max_bytes = max_bytes
        self._taken = 0
        self._bytes_per_instance = 0.0
        self._measured_instances = 0
        self._snapshot_seconds = 0.0
        self._counted: WeakSet[Contents] = WeakSet()

    @property
    def size(self) -> int:
        """Their total size in bytes."""
        return sum(keyframe.size for keyframe in self.by_step.values())

    def is_due(self, seconds_played: float) -> bool:
        """Whether to take a keyframe, given how long the steps since the last one took."""
        return seconds_played >= max(REPLAY_SECONDS, self._snapshot_seconds / MAX_TIME_FRACTION)

    def take(self, step: int) -> None:
        """Snapshot the World. Raises GameError if it holds something that cannot be copied."""
        instances = len(self._world.roster.by_id) + 1
        if self._taken % _MEASURE_EVERY and 0.5 < instances / self._measured_instances < 2:
            start = time.process_time()
            snapshot = self._world.snapshot()
            self._snapshot_seconds = time.process_time() - start
        else:
            snapshot, size = _measured_snapshot(self._world)
            self._bytes_per_instance, self._measured_instances = size / instances, instances
        self._taken += 1
        self.by_step[step] = Keyframe(snapshot, round(self._bytes_per_instance * instances) + self._new_pictures())
        while len(self.by_step) > self._max_count or self.size > self._max_bytes:
            del self.by_step[self._least_needed(step)]

    def _new_pictures(self) -> int:
        """The bytes of surfaces' contents that no earlier keyframe has held. Snapshots share them without a copy."""
        surfaces = self._world.canvas.surfaces
        held = [surface.earlier_contents for surface in surfaces.table.items.values()] if surfaces else []
        self._counted.update(new := history(*held, known=self._counted))
        return BYTES_PER_WEIGHT * sum(each.weight for each in new)

    def latest_before(self, step: int) -> int | None:
        """The step of the last keyframe before `step`. A keyframe at `step` itself is used only for step 0."""
        return max((each for each in self.by_step if each < max(step, 1)), default=None)

    def forget_after(self, step: int) -> None:
        """Discard the keyframes after a step."""
        self.by_step = {each: keyframe for each, keyframe in self.by_step.items() if each <= step}

    def _least_needed(self, now: int) -> int:
        """The keyframe whose removal leaves the smallest gap, relative to its distance from the current step."""
        steps = sorted(self.by_step)
        gaps = zip(steps, steps[1:], steps[2:], strict=False)
        losses = [((after - before) / abs(now - step), step) for before, step, after in gaps if step != now]
        return min(losses)[1] if losses else max(steps, key=lambda step: abs(now - step))


def _measured_snapshot(world: World) -> tuple[Snapshot, int]:
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        before = tracemalloc.get_traced_memory()[0]
        snapshot = world.snapshot()
        return snapshot, max(tracemalloc.get_traced_memory()[0] - before, 0)
    finally:
        if not was_tracing:
            tracemalloc.stop()
