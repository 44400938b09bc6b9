"""Timing for sprites whose frames have different lengths, or that send broadcast messages."""

from __future__ import annotations

import bisect
import math
from itertools import accumulate

from gmlike.assets import Sprite


class FrameTimes:
    """Converts between `image_index` and time, whose unit is the length of an unstretched frame."""

    def __init__(self, sprite: Sprite) -> None:
        # A game that adds frames to a sprite leaves its lengths out of date.
        is_stretched = len(sprite.frame_lengths) == sprite.frames
        self._lengths = sprite.frame_lengths if is_stretched else (1.0,) * sprite.frames
        *self._starts, self.duration = accumulate(self._lengths, initial=0.0)
        self._messages = sorted(sprite.messages, key=lambda message: message[0])

    def time_at(self, index: float) -> float:
        """The time at which an index shows. An index past the last frame falls in a later loop of the animation."""
        if not math.isfinite(index):
            return index
        loops, frame = divmod(math.floor(index), len(self._lengths))
        return loops * self.duration + self._starts[frame] + (index - math.floor(index)) * self._lengths[frame]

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
