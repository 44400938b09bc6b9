"""A sprite's animation as a span of time, with frames of any length and broadcast messages."""

from __future__ import annotations

import bisect
import functools
import math
from itertools import accumulate

from gmlike.engine.host.object_graph import not_game_state


@not_game_state
class FrameTimes:
    """Converts between `image_index` and time, whose unit is the length of an unstretched frame."""

    def __init__(self, frames: int, lengths: tuple[float, ...], messages: tuple[tuple[float, str], ...]) -> None:
        # A game that adds frames to a sprite leaves its lengths out of date.
        is_stretched = len(lengths) == frames
        self._lengths = lengths if is_stretched else (1.0,) * frames
        *self._starts, self.duration = accumulate(self._lengths, initial=0.0)
        self._messages = sorted(messages, key=lambda message: message[0])
        # Whether the time is the index, and nothing is sent.
        self.is_plain = not (is_stretched or messages)

    def start_of(self, index: float) -> float:
        """The time at which an index's frame begins, in the first loop."""
        return self._starts[self._locate(index)[1]] if math.isfinite(index) else index

    def time_at(self, index: float) -> float:
        """The time at which an index shows. An index past the last frame falls in a later loop of the animation."""
        if not math.isfinite(index):
            return index
        loops, frame, fraction = self._locate(index)
        return loops * self.duration + (self._starts[frame] + fraction * self._lengths[frame])

    def _locate(self, index: float) -> tuple[float, int, float]:
        """The whole loops before an index, its frame, and how far it is through that frame."""
        loops, part = divmod(index / len(self._lengths), 1.0)
        frame, fraction = divmod(part * len(self._lengths), 1.0)
        return loops, min(int(frame), len(self._lengths) - 1), fraction

    def index_at(self, time: float) -> float:
        """The index that shows at a time within the first loop."""
        frame = bisect.bisect_right(self._starts, time) - 1
        return frame + (time - self._starts[frame]) / self._lengths[frame]

    def messages_between(self, start: float, end: float, *, backward: bool) -> list[str]:
        """The messages between two times, in order. Each is sent on leaving its time, or on reaching 0 backwards."""
        if backward:
            intervals = [(start, end)] if end <= start else [(start, 0.0), (self.duration, end)]
            return [
                text
                for high, low in intervals
                for moment, text in reversed(self._messages)
                if low < moment <= high or moment == low == 0 < high
            ]
        intervals = [(start, end)] if start <= end else [(start, self.duration), (0.0, end)]
        return [text for low, high in intervals for moment, text in self._messages if low <= moment < high]


frame_times = functools.lru_cache(maxsize=1024)(FrameTimes)
