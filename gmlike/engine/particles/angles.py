"""Cosines and sines from a table: quick, and with the same bits everywhere, which NumPy's own do not have."""

from __future__ import annotations

import functools
import math

from gmlike.exact_maths import cos_and_sin

STEPS = 1440
STEPS_PER_DEGREE = STEPS / 360
RADIANS_PER_STEP = math.tau / STEPS


@functools.cache
def table() -> tuple[tuple[float, float], ...]:
    """The cosine and sine of each quarter of a degree. Rounding makes those of right angles exact."""
    pairs = (cos_and_sin(step * RADIANS_PER_STEP) for step in range(STEPS))
    return tuple((round(cos, 12), round(sin, 12)) for cos, sin in pairs)


def unit_vector(degrees: float) -> tuple[float, float]:
    """A direction's cosine and sine, to eight decimals."""
    if not math.isfinite(steps := degrees * STEPS_PER_DEGREE):
        return math.nan, math.nan
    nearest = round(steps)
    (cos, sin), rest = table()[nearest % STEPS], (steps - nearest) * RADIANS_PER_STEP
    shrink = 1 - rest * rest / 2
    return cos * shrink - sin * rest, sin * shrink + cos * rest
