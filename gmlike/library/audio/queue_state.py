"""The buffers that wait in each audio queue, and the Audio Playback events that they cause."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from gmlike.assets import Sound
from gmlike.engine.world import World
from gmlike.library.asynchronous import AsyncQueue
from gmlike.values import Value

# Audio Playback, which has no name of its own in a room file.
PLAYBACK_EVENT = "event_7_74"


class SampleFormat(NamedTuple):
    """The layout of raw audio."""

    channels: int
    bytes_per_sample: int
    rate: int


class QueuedBuffer(NamedTuple):
    """A buffer's handle, and a copy of the samples that were queued from it."""

    buffer: Value
    clip: Sound


@dataclass
class PlayQueue:
    """An audio queue. GML holds its `sound`, so that the functions for sounds accept it."""

    sound: Sound
    format: SampleFormat
    # The first is the one that is playing.
    waiting: list[QueuedBuffer] = field(default_factory=list)


class PlayQueues:
    """A World's audio queues, by the index of their sounds."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.by_index: dict[int | None, PlayQueue] = {}

    def release(self, queue: PlayQueue, *, shutdown: bool) -> None:
        """Take the first buffer off a queue, and queue its event."""
        details = {"queue_id": queue.sound, "buffer_id": queue.waiting.pop(0).buffer, "queue_shutdown": float(shutdown)}
        self.world.part(AsyncQueue).answer(PLAYBACK_EVENT, **details)

    def flush(self, sound: Sound) -> None:
        """Release all of a sound's buffers, if it is a queue."""
        queue = self.by_index.get(sound.index)
        while queue and queue.waiting:
            self.release(queue, shutdown=True)
