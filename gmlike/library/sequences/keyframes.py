"""What a track holds at a frame: an asset track's keyframe, or a parameter track's value."""

from __future__ import annotations

import bisect
import itertools
import math
from collections.abc import Iterable
from operator import attrgetter, itemgetter

from gmlike.geometry.curves import Point
from gmlike.library.curves import channels_of, polyline_of
from gmlike.library.sequences.fields import checked
from gmlike.library.sequences.structs import Keyframe, Track, argb, data_of, is_nothing, kind_of
from gmlike.values import to_int
from gmlike.values.work import PROCESS, VISIT, spend

_frame = attrgetter("frame")


def end_of(keys: list[Keyframe], index: int, last_end: float) -> float:
    """The frame at which a keyframe ends. If it is the last one and stretches, that is `last_end`."""
    if not (key := keys[index]).stretch:
        return key.frame + key.length
    return keys[index + 1].frame if index + 1 < len(keys) else last_end


def index_at(track: Track, frame: float, length: float) -> int | None:
    """The index of the keyframe that holds a frame. One that ends with the sequence also holds at its end."""
    keys = checked(track.keyframes, Keyframe)
    if (index := bisect.bisect_right(keys, frame, key=_frame) - 1) < 0:
        return None
    end = end_of(keys, index, math.inf)
    return index if frame < end or frame == end == length else None


def key_at(track: Track, frame: float, length: float) -> Keyframe | None:
    """The keyframe that holds a frame."""
    return None if (index := index_at(track, frame, length)) is None else track.keyframes[index]


def _points(track: Track, index: int, channel: int, length: float) -> list[Point]:
    """The frames and values that one keyframe of a parameter track gives a channel."""
    key, kind = track.keyframes[index], kind_of(track)
    own = data_of(key, kind, channel)
    if (data := own or data_of(key, kind)) is None:
        return []
    end = end_of(track.keyframes, index, length + 1)
    if not is_nothing(data.curve):
        if not (channels := channels_of(track.world, data.curve)):
            return []
        polyline = polyline_of(channels[min(channel, len(channels) - 1)])
        spend(len(polyline), 2 * VISIT)
        span, scale = end - key.frame if key.stretch else key.length, 1 / 255 if kind == "colour" else 1
        return [(key.frame + position * span, value * scale) for position, value in polyline]
    if kind == "real" and own is None:
        return []
    value = data.value if kind == "real" else argb(track.world, data.colour)[channel]
    if not (end > key.frame + 1 if key.stretch else key.length > 1):
        return [(key.frame, value)]
    # A colour starts to change a frame earlier than a number does.
    return [(key.frame, value), (end - (kind == "colour"), value)]


def _nearest_points(track: Track, indices: Iterable[int], channel: int, length: float) -> list[Point]:
    for index in indices:
        if points := _points(track, index, channel, length):
            return points
    return []


def value_at(track: Track, channel: int, frame: float, length: float) -> float | None:
    """A parameter track's value in a channel; None if no keyframe has one. It stays level beyond the outer ones."""
    keys = checked(track.keyframes, Keyframe)
    spend(len(keys) + 100, VISIT)
    after = bisect.bisect_right(keys, frame, key=_frame)
    points = _nearest_points(track, range(after - 1, -1, -1), channel, length)
    if not points or points[-1][0] <= frame:
        points = points[-1:] + _nearest_points(track, range(after, len(keys)), channel, length)[:1]
    if not points:
        return None
    index = bisect.bisect_right(points, frame, key=itemgetter(0))
    if index in (0, len(points)) or not track.interpolation:
        return points[max(index - 1, 0)][1]
    (start, low), (end, high) = points[index - 1], points[index]
    part = (frame - start) / (end - start)
    return float(track.world.narrow(high * part + low * (1 - part)))


def colour_at(track: Track, frame: float, length: float) -> list[float] | None:
    """A colour track's alpha, red, green and blue, each cut to a whole number of 255ths."""
    parts = [part for channel in range(4) if (part := value_at(track, channel, frame, length)) is not None]
    if len(parts) < 4:
        return None
    return [(to_int(min(track.world.narrow(part * 255), 255)) & 255) / 255 for part in parts]


def integral(track: Track, start: float, end: float, length: float) -> float | None:
    """The area under a parameter track between two frames, which for a speed is the distance. Never negative."""
    spend(len(track.keyframes), 5 * PROCESS)
    points = [point for index in range(len(track.keyframes)) for point in _points(track, index, 0, length)]
    if not points:
        return None
    points = [(min(start, points[0][0]), points[0][1]), *points, (max(end, points[-1][0]), points[-1][1])]
    area = 0.0
    for (left, low), (right, high) in itertools.pairwise(points):
        first, last = max(left, start), min(right, end)
        if first < last:
            slope = (high - low) / (right - left) if track.interpolation else 0
            area += (low + slope * ((first + last) / 2 - left)) * (last - first)
    return max(area, 0.0)
