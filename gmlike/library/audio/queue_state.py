"""The buffers that wait in each audio queue, and the Audio Playback events that they cause."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from gmlike.assets import Event, EventType, Sound
from gmlike.engine.events.asynchronous import AsyncEvents
from gmlike.engine.world import World
from gmlike.values import Value

PLAYBACK_EVENT = Event(EventType.OTHER, 74)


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
        self._events: list[dict[str, Value]] = []

    def release(self, queue: PlayQueue, *, shutdown: bool) -> None:
        """Take the first buffer off a queue, and queue its event."""
        buffer = queue.waiting.pop(0).buffer
        self._events.append({"queue_id": queue.sound, "buffer_id": buffer, "queue_shutdown": float(shutdown)})

    def flush(self, sound: Sound) -> None:
        """Release all of a sound's buffers, if it is a queue."""
        queue = self.by_index.get(sound.index)
        while queue and queue.waiting:
            self.release(queue, shutdown=True)

    def deliver(self) -> None:
        """Run the queued events. Any that they cause are delivered in the next step."""
        due, self._events = self._events, []
        for details in due:
            self.world.part(AsyncEvents).fire(PLAYBACK_EVENT, "async_load", details)
