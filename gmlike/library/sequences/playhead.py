"""Where a playhead is once it has passed an end, and which frames it passed on the way."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from gmlike.library.sequences.fields import checked
from gmlike.library.sequences.structs import LOOP, ONESHOT, PINGPONG, Keyframe, Sequence


class Head(NamedTuple):
    """A playhead within its sequence."""

    position: float
    direction: float
    # Whether it has just gone round or turned back, and whether it has come to the end.
    wrapped: bool = False
    finished: bool = False


def settle(sequence: Sequence, position: float, direction: float) -> Head:
    """Bring a position into a sequence, by its playback mode."""
    length, mode = sequence.length, sequence.loopmode
    if mode == ONESHOT:
        if position <= 0:
            return Head(0.0, direction, finished=direction < 0)
        return Head(length, direction, finished=direction > 0) if position >= length else Head(position, direction)
    if not (0 < length < math.inf and math.isfinite(position)):
        return Head(position, direction)
    is_outside = not 0 <= position < length
    if mode == LOOP:
        return Head(_remainder(sequence, position), direction, is_outside)
    if not is_outside:
        return Head(position, direction)
    rest = _remainder(sequence, abs(position))
    if abs(position) // length % 2:
        return Head(sequence.world.narrow(length - rest), -1.0, True)
    return Head(rest, 1.0, True)


def _remainder(sequence: Sequence, position: float) -> float:
    world, length = sequence.world, sequence.length
    # HTML5 divides and multiplies back on every step, and the last bit decides in which step a frame is reached.
    return float(world.narrow(position % length) if world.profile.windows else position / length % 1.0 * length)


def passed(sequence: Sequence, keyframes: list[Keyframe], last: float, head: Head, *, forward: bool) -> list[Keyframe]:
    """The keyframes that a playhead passed on its way from `last`, in order. `forward` is the way that it goes now.

    One is passed when the playhead leaves its frame. One at an end is passed on arrival, unless the playhead turns.
    """
    start, end = (0.0, sequence.length) if forward else (sequence.length, 0.0)
    legs = [(last, head.position, forward)]
    if head.wrapped and sequence.loopmode == PINGPONG:
        legs = [(last, start, not forward), (start, head.position, forward)]
    elif head.wrapped:
        legs = [*([(last, end, forward)] if last != end else []), (start, head.position, forward)]
    keys = sorted(checked(keyframes, Keyframe), key=lambda key: key.frame)
    arrival = math.nan if sequence.loopmode == PINGPONG else end
    return [key for leg in legs for key in _on_leg(keys, *leg, arrival)]


def _on_leg(keys: list[Keyframe], start: float, end: float, forward: bool, arrival: float) -> Iterator[Keyframe]:
    for key in keys if forward else reversed(keys):
        is_left = start <= key.frame < end if forward else end < key.frame <= start
        if is_left or key.frame == end == arrival:
            yield key
