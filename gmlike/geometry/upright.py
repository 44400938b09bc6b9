"""A fast path for two unrotated bodies at any scale, which mostly decides from one sample or none in each column.

Any sample at which both are solid proves a hit, so the likeliest are tried first. A column cannot hit if the stretch
from one mask's first solid pixel to its last misses the other's. For convex masks, these nearly always decide.
"""

from __future__ import annotations

from math import ceil, floor

from gmlike.geometry.bodies import Body
from gmlike.values.work import PROCESS, spend

# Within these, a lattice has at most MAX_SAMPLES positions, and rounding errors stay below _MARGIN.
_MAX_SIDE = 2.0**11
_MAX_POSITION = 2.0**20
_MAX_SCALE = 2.0**8
_MARGIN = 0.001


class UprightBody:
    """What sampling needs of an unrotated body whose origin is at (x, y). Its scales must not be 0."""

    __slots__ = (
        "box", "high_base", "highs", "is_moderate", "left", "low_base", "lows", "mask", "origin_u", "origin_v", "right",
        "u_step", "v_step", "x", "y", "yscale",
    )  # fmt: skip

    def __init__(self, body: Body, x: float, y: float) -> None:
        sprite, mask, xscale, yscale = body.outline.sprite, body.mask, body.xscale, body.yscale
        left, top, right, _ = (mask or sprite).bounds
        self.box, self.mask, self.x, self.y, self.yscale = body.box, mask, x, y, yscale
        self.left, self.right = float(left), right + 1.0
        self.origin_u, self.origin_v = float(sprite.origin[0]), float(sprite.origin[1])
        self.u_step, self.v_step = 1.0 / xscale, 1.0 / yscale
        x1, y1, x2, y2 = body.box
        self.is_moderate = (
            abs(x) + abs(y) + abs(x1) + abs(y1) + abs(x2) + abs(y2) < _MAX_POSITION
            and abs(self.origin_u) + abs(self.origin_v) < _MAX_POSITION
            and abs(self.u_step) + abs(self.v_step) < _MAX_SCALE
            and (mask is None or (left >= 0 and top >= 0 and abs(yscale) < _MAX_SCALE))
        )
        if mask is not None:
            # Column `c` can be solid only from the room's `lows[c] * yscale + low_base` to the same of `highs`.
            starts, stops = mask.stretches
            self.lows, self.highs = (starts, stops) if yscale > 0.0 else (stops, starts)
            base = y - self.origin_v * yscale
            self.low_base, self.high_base = base - _MARGIN, base + _MARGIN

    def solid(self, u: float, y: float) -> bool:
        """Whether it is solid at the sprite's `u` and the room's `y`."""
        if not self.left <= u < self.right:
            return False
        if (mask := self.mask) is None:
            return True
        row = floor((y - self.y) * self.v_step + self.origin_v) - mask.top
        return 0 <= row < mask.height and mask.columns[floor(u) - mask.left][row] == 1


def upright_bodies_meet(one: UprightBody, other: UprightBody) -> bool | None:
    """Whether two bodies are both solid at a pixel's centre. None, and no work counted, if it takes a full reading."""
    if one.mask is None:
        one, other = other, one
    if not (one.is_moderate and other.is_moderate and one.mask):
        return None
    # `sampling.pixel_centres`, without the calls.
    (left, top, right, bottom), (its_left, its_top, its_right, its_bottom) = one.box, other.box
    left, top = floor(its_left if its_left > left else left) + 0.5, floor(its_top if its_top > top else top) + 0.5
    right, bottom = its_right if its_right < right else right, its_bottom if its_bottom < bottom else bottom
    if not (-1.0 < right - left < _MAX_SIDE and -1.0 < bottom - top < _MAX_SIDE):
        return None
    # And `step_count`.
    rows, columns = ceil(bottom - top), ceil(right - left)
    rows, columns = rows + (top + rows < bottom), columns + (left + columns < right)
    if not rows:
        return False
    u, its_u = (left - one.x) * one.u_step + one.origin_u, (left - other.x) * other.u_step + other.origin_u
    # A full reading adds up the steps and does not multiply, so this holds only away from the edges of pixels.
    middle, y = columns // 2, top + rows // 2
    middle_u, its_middle_u = u + middle * one.u_step, its_u + middle * other.u_step
    is_clear = columns and _MARGIN < middle_u % 1.0 < 1.0 - _MARGIN and _MARGIN < its_middle_u % 1.0 < 1.0 - _MARGIN
    if is_clear and one.solid(middle_u, y) and other.solid(its_middle_u, y):
        answer: bool | None = True
    elif (answer := _search_columns(one, other, u, its_u, columns, top, top + (rows - 1))) is None:
        return None
    spend(columns + rows, PROCESS)
    return answer


def _search_columns(
    one: UprightBody, other: UprightBody, u: float, its_u: float, columns: int, top: float, bottom: float
) -> bool | None:
    """Try one row of each column, from `top` to `bottom` inclusive. `one` has a mask."""
    answer: bool | None = False
    for _ in range(columns):
        if one.left <= u < one.right and other.left <= its_u < other.right:
            column = floor(u - one.left)
            low, high = one.lows[column] * one.yscale + one.low_base, one.highs[column] * one.yscale + one.high_base
            if low < top:
                low = top
            if high > bottom:
                high = bottom
            if low <= high and other.mask is not None:
                column = floor(its_u - other.left)
                if (its_low := other.lows[column] * other.yscale + other.low_base) > low:
                    low = its_low
                if (its_high := other.highs[column] * other.yscale + other.high_base) < high:
                    high = its_high
            # If the centre that is nearest to the middle is not between them, none is.
            if low <= high and low <= (y := floor((low + high) * 0.5) + 0.5) <= high:
                if one.solid(u, y) and other.solid(its_u, y):
                    return True
                answer = None
        u += one.u_step
        its_u += other.u_step
    return answer
