"""What is chosen at random for new particles: how many, where, and their first properties."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Callable
from enum import IntEnum
from typing import TypeAlias

from gmlike.assets.particles import Distribution, Emitter, ParticleType, Wait
from gmlike.engine.particles.angles import unit_vector
from gmlike.values.colours import channels

# Gives a number from 0 up to 1.
Chance: TypeAlias = Callable[[], float]
# One particle, with a number for each `Field`.
Row: TypeAlias = list[float]

# Particles for each square pixel, when a relative emitter's number is 1.
_DENSITY = 0.00003
# A whole number of periods of every wiggle.
_PHASES = 240
_RANDOM_FRAMES = 10_000
NO_COLOUR = -1


class Field(IntEnum):
    """What is kept for each particle."""

    # Its type's position in its system's list, and a number for its emitter. Higher lanes are drawn on top.
    TYPE = 0
    LANE = 1
    AGE = 2
    LIFE = 3
    X = 4
    Y = 5
    SPEED = 6
    # Its direction, as a unit vector with y up.
    COS = 7
    SIN = 8
    ANGLE = 9
    SIZE_X = 10
    SIZE_Y = 11
    FRAME = 12
    # Where in their periods its wiggles start.
    PHASE = 13
    # These are fixed at birth, whatever happens to its type. A gradient of two has NO_COLOUR in the middle.
    FIRST_COLOUR = 14
    MIDDLE_COLOUR = 15
    LAST_COLOUR = 16
    ADDITIVE = 17


def how_many(number: float, chance: Chance) -> int:
    """A negative number is one chance in so many of a single particle, and a fraction is the chance of one more."""
    if number < 0:
        return int(chance() * -number < 1)
    if not number > 0:
        return 0
    whole = int(min(number, 2**31))
    return whole + (number > whole and chance() < number - whole)


def burst_size(emitter: Emitter, number: float, chance: Chance) -> int:
    """How many particles an emitter makes for a number, which is a density if the emitter is relative."""
    if emitter.relative:
        left, right, top, bottom = emitter.region
        number *= abs((right - left) * (bottom - top)) * _DENSITY
    return how_many(number, chance)


def waiting_time(wait: Wait, chance: Chance) -> float:
    """A delay or an interval. One in frames is a whole number."""
    low, high = sorted(wait[:2])
    if wait.unit == "frames" and math.isfinite(high - low):
        return float(int(low) + int(chance() * (int(high) - int(low) + 1))) if high else 0.0
    return low + chance() * (high - low)


def _fraction(distribution: Distribution, chance: Chance) -> float:
    if distribution == "linear":
        return chance()
    # The mean of three has the range and deviation of GameMaker's bell curve, which is cut off at three deviations.
    bell = (chance() + chance() + chance()) / 3
    return bell if distribution == "gaussian" else (bell + 0.5) % 1


def point_in(emitter: Emitter, chance: Chance) -> tuple[float, float]:
    """A point of an emitter's region."""
    (left, right, top, bottom), shape, distribution = emitter.region, emitter.shape, emitter.distribution
    while True:
        across = down = _fraction(distribution, chance)
        if shape == "line":
            break
        if distribution != "invgaussian":
            down = _fraction(distribution, chance)
        # If both were drawn to the ends, the particles would gather in the corners and not along the edges.
        elif chance() < 0.5:
            down = chance()
        else:
            across = chance()
        x, y = abs(across - 0.5), abs(down - 0.5)
        if shape == "rectangle" or (x * x + y * y <= 0.25 if shape == "ellipse" else x + y <= 0.5):
            break
    return left + (right - left) * across, top + (bottom - top) * down


def _between(low: float, high: float, chance: Chance) -> float:
    return low + (high - low) * chance() if high > low else low


def _random_colour(kind: ParticleType, chance: Chance) -> int:
    given = kind.colours
    if kind.colour_mode == "mix":
        (first, second), share = given, chance()
        pairs = zip(channels(first), channels(second), strict=True)
        levels = [int(low + (high - low) * share) for low, high in pairs]
    else:
        levels = [int(_between(given[at], given[at + 1], chance)) & 255 for at in (0, 2, 4)]
        if kind.colour_mode == "hsv":
            levels = [round(part * 255) for part in colorsys.hsv_to_rgb(*(level / 255 for level in levels))]
    return levels[0] | levels[1] << 8 | levels[2] << 16


def _gradient(kind: ParticleType, chance: Chance) -> tuple[int, int, int]:
    colours = kind.colours if kind.colour_mode == "gradient" else (_random_colour(kind, chance),)
    return colours[0], colours[1] if len(colours) == 3 else NO_COLOUR, colours[-1]


def new_row(
    kind: ParticleType, slot: int, lane: float, x: float, y: float, turn: float, colour: int | None, chance: Chance
) -> Row:
    """A new particle. `turn` is added to its direction, and `colour` takes the place of its type's."""
    # One share for both sizes, so that the picture keeps its proportions.
    share, across, down = chance(), kind.size_x, kind.size_y
    speed, direction, orientation = kind.speed, kind.direction, kind.orientation
    return [
        slot, lane, 0, _between(*kind.life, chance), x, y, _between(speed.low, speed.high, chance),
        *unit_vector(_between(direction.low, direction.high, chance) + turn),
        _between(orientation.low, orientation.high, chance),
        across.low + (across.high - across.low) * share, down.low + (down.high - down.low) * share,
        chance() * _RANDOM_FRAMES if kind.random_frame else kind.frame, chance() * _PHASES,
        *(_gradient(kind, chance) if colour is None else (colour, NO_COLOUR, colour)), kind.additive,
    ]  # fmt: skip
