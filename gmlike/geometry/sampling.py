"""Reading a mask at a lattice of room positions, a column at a time.

A lattice is a grid of positions one pixel apart, given as a box. A reader is a function that samples one shape on it:
for each column it yields a strip, a sequence that is true wherever the shape is solid. Two shapes collide if their
strips are ever both true at the same position.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, count, islice, takewhile
from typing import NamedTuple, TypeAlias

from gmlike.errors import FatalError
from gmlike.geometry.bodies import Body
from gmlike.geometry.boxes import Box, intersection
from gmlike.values.work import PROCESS, spend

Strips: TypeAlias = Iterable[Sequence[int]]
Reader: TypeAlias = Callable[[Sequence[float], Sequence[float]], Strips]

# A search gives up after this many positions, which take a few seconds.
MAX_SAMPLES = 2**22
MAX_SIDE = 2**16


def next_float_up(number: float) -> float:
    """The next number up, which turns an inclusive limit into an exclusive one."""
    return math.nextafter(number, math.inf)


def steps(start: float, stop: float, most: int = MAX_SIDE) -> list[float]:
    """Positions a pixel apart from `start` up to but not including `stop`, cut off at `most + 1` to show overflow."""
    return list(islice(takewhile(float(stop).__gt__, count(float(start), 1.0)), most + 1))


def step_count(start: float, stop: float) -> int:
    """How many `steps` there are from a pixel's centre, which is less than a pixel past `stop` if there are none."""
    number = math.ceil(stop - start)
    # The difference may have been rounded down to a whole number.
    return number + (start + number < stop)


def too_large() -> FatalError:
    """The error for a search that gave up."""
    return FatalError("this overlap is too large to test pixel by pixel: scale the precise mask down, or use a box")


def pixel_centres(a: Box, b: Box) -> Box:
    """The lattice of pixel centres over the overlap of two boxes."""
    left, top, right, bottom = intersection(a, b)
    return left // 1 + 0.5, top // 1 + 0.5, right, bottom


def whole_steps(a: Box, b: Box) -> Box:
    """The lattice from the top left of two boxes' overlap to its bottom right, both included."""
    left, top, right, bottom = intersection(a, b)
    return left, top, next_float_up(right), next_float_up(bottom)


def both_solid(lattice: Box, first: Reader, second: Reader) -> bool:
    """Whether two shapes are solid at the same position of a lattice."""
    if not (ys := steps(lattice[1], lattice[3])):
        return False
    max_columns = min(MAX_SAMPLES // len(ys), MAX_SIDE)
    xs = steps(lattice[0], lattice[2], max_columns)
    spend(len(xs) + len(ys), PROCESS)
    if any(map(any, map(compress, first(xs, ys), second(xs, ys)))):
        return True
    if xs and (len(xs) > max_columns or len(ys) > MAX_SIDE):
        raise too_large()
    return False


def everywhere(xs: Sequence[float], ys: Sequence[float]) -> Strips:
    """The reader of a shape that fills the lattice."""
    return [b"\1" * len(ys)] * len(xs)


class EllipseReader(NamedTuple):
    """Reads the ellipse that fills an area with some width and height."""

    area: Box
    # Whether to divide by each radius or multiply by its inverse, which matters for points on the edge.
    divides: bool = False

    def read(self, xs: Sequence[float], ys: Sequence[float]) -> Iterator[Sequence[int]]:
        """The strips of a lattice."""
        left, top, right, bottom = self.area
        down = self._squared_offsets(ys, top, bottom)
        for across in self._squared_offsets(xs, left, right):
            yield [across + square <= 1 for square in down]

    def _squared_offsets(self, positions: Sequence[float], low: float, high: float) -> list[float]:
        middle, size = (low + high) / 2, high - low
        offsets = [(p - middle) * 2 / size if self.divides else (p - middle) * (2 / size) for p in positions]
        return [offset * offset for offset in offsets]


class BodyReader(NamedTuple):
    """Reads a body whose scales are not 0."""

    body: Body
    # The position of its origin, rounded as the query requires.
    x: float
    y: float
    # The part of the sprite that can be solid. The right and bottom edges are exclusive.
    window: Box
    # The cosine and sine that undo its angle; None if it counts as unrotated.
    rotation: tuple[float, float] | None
    # Whether columns are found by repeated addition instead of multiplication, which rounds differently.
    stepwise: bool = False

    def read(self, xs: Sequence[float], ys: Sequence[float]) -> Strips:
        """The strips of a lattice."""
        return self._unrotated(xs, ys) if self.rotation is None else self._rotated(xs, ys, *self.rotation)

    def _unrotated(self, xs: Sequence[float], ys: Sequence[float]) -> Iterator[Sequence[int]]:
        body, mask = self.body, self.body.mask
        left, top, right, bottom = self.window
        origin_u, origin_v = body.outline.sprite.origin
        u_step, v_step = 1 / body.xscale, 1 / body.yscale
        us = [(x - self.x) * u_step + origin_u for x in xs]
        vs = [(y - self.y) * v_step + origin_v for y in ys]
        if self.stepwise and us:
            us = list(islice(count(us[0], u_step), len(us)))
        if mask is None:
            inside = [top <= v < bottom for v in vs]
            yield from (inside if left <= u < right else () for u in us)
            return
        rows = [int(v) - mask.top if top <= v < bottom else -1 for v in vs]
        for u in us:
            yield list(map(mask.columns[int(u) - mask.left].__getitem__, rows)) if left <= u < right else ()

    def _rotated(self, xs: Sequence[float], ys: Sequence[float], cosine: float, sine: float) -> Iterator[Sequence[int]]:
        body, mask = self.body, self.body.mask
        left, top, right, bottom = self.window
        origin_u, origin_v = body.outline.sprite.origin
        u_step, v_step = 1 / body.xscale, 1 / body.yscale
        shares = [(sine * (y - self.y), cosine * (y - self.y)) for y in ys]
        (first_u, first_v), (last_u, last_v) = shares[0], shares[-1]
        for x in xs:
            along, against = cosine * (x - self.x), sine * (x - self.x)
            # Even with rounding, a column's samples lie between its ends. Much of a rotated body's box is outside it.
            u1, u2 = (along + first_u) * u_step + origin_u, (along + last_u) * u_step + origin_u
            v1, v2 = (first_v - against) * v_step + origin_v, (last_v - against) * v_step + origin_v
            is_beside = (u1 < left and u2 < left) or (u1 >= right and u2 >= right)
            if is_beside or (v1 < top and v2 < top) or (v1 >= bottom and v2 >= bottom):
                yield ()
                continue
            yield [
                left <= (u := (along + u_share) * u_step + origin_u) < right
                and top <= (v := (v_share - against) * v_step + origin_v) < bottom
                and (mask is None or mask.columns[int(u) - mask.left][int(v) - mask.top])
                for u_share, v_share in shares
            ]
