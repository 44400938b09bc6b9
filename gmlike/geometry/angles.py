"""Directions in GameMaker's degrees (0 is right, 90 is up), with the roundings that its runtime applies."""

from __future__ import annotations

import functools
import math
from array import array

from gmlike import exact_maths

# The runtime's own constants. They lack full precision, which affects results.
SHORT_PI = 3.14159265
SHORT_RADIAN = 0.0174532925
# A length or a speed this near a whole number becomes that number.
SNAP = 0.0001


def nearest_whole(number: float) -> float:
    """GML's `round`: halves go to the even side, and infinity and NaN pass through."""
    return round(number, 0) + 0.0


def snap_to_whole(number: float) -> float:
    """The whole number within `SNAP` of a number, or else the number itself."""
    if SNAP * 2 < number % 1.0 < 1 - SNAP * 2 or not math.isfinite(number):
        return number
    whole = round(number)
    return float(whole) if abs(number - whole) < SNAP else number


def truncate_to_millionths(number: float) -> float:
    """A number truncated to six decimals; 0 for NaN or infinity."""
    return int(number * 1e6) / 1e6 if math.isfinite(number) else 0.0


def wrap_degrees(angle: float) -> float:
    """The same direction, from 0 up to but not including 360."""
    # The first remainder of a tiny negative angle rounds to 360.
    return angle % 360.0 % 360.0


def unit_step(radians: float) -> tuple[float, float]:
    """The x and y of one pixel's travel at an angle; NaN if the angle is not finite."""
    cosine, sine = exact_maths.cos_and_sin(radians)
    return cosine, -sine


def _single(number: float) -> float:
    return array("f", (number,))[0]


@functools.lru_cache(maxsize=1024)
def single_heading(direction: float) -> tuple[float, float]:
    """The unit step that the Windows runner's built-in motion uses: pi and every result are rounded to 32 bits."""
    x, y = unit_step(_single(_single(_single(direction) * _single(math.pi)) / 180))
    return _single(x), _single(y)


def truncated_heading(direction: float) -> tuple[float, float]:
    """The unit step that the HTML5 runner's built-in motion uses: x and y truncated to six decimals."""
    x, y = unit_step(direction * SHORT_RADIAN)
    return truncate_to_millionths(x), truncate_to_millionths(y)


def direction_from_clockwise(clockwise: float) -> float:
    """Convert a clockwise angle, from -180 to 180, to a GameMaker direction."""
    return 0.0 - clockwise if clockwise <= 0 else 360.0 - clockwise


def lengthdir_x(length: float, direction: float) -> float:
    """The x component of a vector with this length and direction."""
    return snap_to_whole(length * unit_step(direction * SHORT_PI / 180)[0])


def lengthdir_y(length: float, direction: float) -> float:
    """The y component of a vector with this length and direction."""
    return snap_to_whole(length * unit_step(direction * SHORT_PI / 180)[1])


def point_direction(x1: float, y1: float, x2: float, y2: float) -> float:
    """The direction from the first point to the second, to six decimals; 0 if they are the same."""
    dx, dy = x2 - x1, y2 - y1
    if dx == 0:
        return 270.0 if dy > 0 else 90.0 if dy < 0 else 0.0
    clockwise = 180 * exact_maths.atan2(dy, dx) / SHORT_PI
    return 0.0 if math.isnan(clockwise) else direction_from_clockwise(round(clockwise * 1e6) / 1e6)


def point_distance(x1: float, y1: float, x2: float, y2: float) -> float:
    """The distance between two points."""
    dx, dy = x2 - x1, y2 - y1
    # Not `hypot`, whose last digit can differ.
    return math.sqrt(dx * dx + dy * dy)


def angle_difference(dest: float, src: float) -> float:
    """The shortest turn from `src` to `dest`, anticlockwise being positive; -180 for opposite directions."""
    turn = dest - src
    return (math.fmod(turn, 360.0) + 540.0) % 360.0 - 180.0 if math.isfinite(turn) else math.nan
