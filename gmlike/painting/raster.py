"""Fills in quads on the processor, as the GPU does. Only exactly rounded arithmetic is used, so all systems agree."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gmlike.engine.drawing.render_state import NORMAL, OVERWRITE, PLAIN, Blend, Equation, Factor
from gmlike.painting.batches import Batch
from gmlike.painting.projections import pixel_edges, to_port, transformed
from gmlike.painting.quads import WHITE_TEXEL, unpacked
from gmlike.values.work import COPY, VISIT, spend

# Rows of pixels, each of red, green, blue and alpha.
Pixels: TypeAlias = NDArray[np.uint8]
# The same, wide enough to multiply.
Levels: TypeAlias = NDArray[np.int32]
Floats: TypeAlias = NDArray[np.float64]
# GPUs round a corner to a fraction of a pixel.
_SUBPIXELS = 256
# Beyond this, the products in a triangle's edge functions would not fit in 64 bits.
_FARTHEST = 2**21
_WHITE = 0xFFFFFFFF
_BAND_PIXELS = 2**16
# The work for each quad and each triangle, besides that for its pixels.
_QUAD_WORK, _TRIANGLE_WORK = 30.0, 300.0


class Corner(NamedTuple):
    """A corner of a quad, in the target's pixels."""

    x: float
    y: float
    u: float
    v: float
    tint: int


def _levels(tint: int) -> Levels:
    return np.array(list(tint.to_bytes(4, "little")), np.int32)


def _snapped(number: float) -> float:
    return round(min(max(number, -_FARTHEST), _FARTHEST) * _SUBPIXELS) / _SUBPIXELS


def _centres(low: float, high: float, first: int, end: int) -> range:
    """The pixels from `first` to `end` whose centres lie in a span."""
    return range(max(math.ceil(low - 0.5), first), min(math.ceil(high - 0.5), end))


_FACTORS: dict[int, Callable[[Levels, Levels], Levels | int]] = {
    Factor.ZERO: lambda new, old: 0,
    Factor.ONE: lambda new, old: 255,
    Factor.SRC_COLOUR: lambda new, old: new,
    Factor.INV_SRC_COLOUR: lambda new, old: 255 - new,
    Factor.SRC_ALPHA: lambda new, old: new[..., 3:],
    Factor.INV_SRC_ALPHA: lambda new, old: 255 - new[..., 3:],
    Factor.DEST_ALPHA: lambda new, old: old[..., 3:],
    Factor.INV_DEST_ALPHA: lambda new, old: 255 - old[..., 3:],
    Factor.DEST_COLOUR: lambda new, old: old,
    Factor.INV_DEST_COLOUR: lambda new, old: 255 - old,
    Factor.SRC_ALPHA_SAT: lambda new, old: np.where(np.arange(4) < 3, np.minimum(new, 255 - old)[..., 3:], 255),
}


def _mixed(new: Levels, old: Levels, blend: Blend) -> Levels:
    if blend.equation in (Equation.MIN, Equation.MAX):
        return (np.minimum if blend.equation == Equation.MIN else np.maximum)(new, old)
    drawn, kept = new * _FACTORS[blend.source](new, old), old * _FACTORS[blend.destination](new, old)
    if blend.equation == Equation.ADD:
        total = drawn + kept
    else:
        total = np.maximum(kept - drawn if blend.equation == Equation.SUBTRACT else drawn - kept, 0)
    mixed: Levels = np.minimum((total + 127) // 255, 255)
    return mixed


class Raster:
    """Draws on an array of pixels."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        # False once something is drawn whose pixels depend on the GPU's filtering or its rule for edges.
        self.is_exact = True
        self._state = PLAIN
        self._filters = False
        self._texture = pixels
        self._clip = 0, 0, 0, 0

    def draw(self, batch: Batch, quads: bytes, texture: Pixels) -> None:
        """Draw a batch's quads."""
        (projection, clip, _), state, (across, down) = batch.placement, batch.state, batch.offset
        height, width, _ = self.pixels.shape
        left, top, right, bottom = pixel_edges(clip, width, height)
        self._state, self._texture, self._clip = state, texture, (left, top, right, bottom)
        if batch.clear is not None:
            self.pixels[top:bottom, left:right] = _levels(batch.clear)
        for numbers in unpacked(quads):
            spend(1, _QUAD_WORK)
            rows = [numbers[at : at + 5] for at in range(0, 20, 5)]
            points = [(x + across, y + down) for x, y, *_ in rows]
            if state.world:
                points = [transformed(state.world, *point) for point in points]
            points = [to_port(projection, *point) for point in points]
            if all(math.isfinite(x + y) for x, y in points):
                placed = zip(points, rows, strict=True)
                self._quad([Corner(_snapped(x), _snapped(y), u, v, int(tint)) for (x, y), (_, _, u, v, tint) in placed])

    def _quad(self, corners: Sequence[Corner]) -> None:
        a, b, c, d = corners
        if not self._bands(*corners, margin=1):
            return
        is_turned = a.x == b.x and c.x == d.x and a.y == d.y and b.y == c.y
        is_upright = a.y == b.y and c.y == d.y and a.x == d.x and b.x == c.x
        # Texture coordinates are inset a little, hence the rounding.
        texels = abs(round(c.u - a.u)), abs(round(c.v - a.v))
        size = (abs(c.x - a.x), abs(c.y - a.y))[:: 1 if is_upright else -1]
        is_whole = all(number % 1 == 0 for number in (a.x, a.y, c.x, c.y))
        is_whole &= all(abs(number - round(number)) < 0.05 for number in (a.u, a.v, c.u, c.v))
        is_plain = a.tint == b.tint == c.tint == d.tint
        is_exact = (is_upright or is_turned) and is_whole and is_plain and texels in (size, (0, 0))
        self.is_exact &= is_exact
        self._filters = self._state.sampling_of(0).filtered and not is_exact
        if is_upright and is_plain:
            for band in self._bands(a, c):
                self._rectangle(*band, a, c)
        else:
            for half in ((a, b, c), (c, d, a)):
                for band in self._bands(*half):
                    self._triangle(*band, *half)

    def _bands(self, *corners: Corner, margin: int = 0) -> list[tuple[range, range]]:
        """The columns and rows of the box around some corners, cut so that the arrays for each stay small."""
        xs, ys = [corner.x for corner in corners], [corner.y for corner in corners]
        left, top, right, bottom = self._clip
        columns = _centres(min(xs) - margin, max(xs) + margin, left, right)
        rows = _centres(min(ys) - margin, max(ys) + margin, top, bottom)
        height = _BAND_PIXELS // max(len(columns), 1)
        return [(columns, rows[start : start + height]) for start in range(0, len(rows), height) if columns]

    def _sample(self, u: Floats, v: Floats) -> Levels:
        if not self._filters:
            return self._texels(np.floor(u), np.floor(v))
        left, top = np.floor(u - 0.5), np.floor(v - 0.5)
        across, down = (u - 0.5 - left)[..., None], (v - 0.5 - top)[..., None]
        upper, lower = (
            self._texels(left, row) * (1 - across) + self._texels(left + 1, row) * across for row in (top, top + 1)
        )
        mixed: Levels = np.rint(np.nan_to_num(upper * (1 - down) + lower * down)).astype(np.int32)
        return mixed

    def _texels(self, columns: Floats, rows: Floats) -> Levels:
        height, width, _ = self._texture.shape
        x, y = (np.nan_to_num(each).clip(-_FARTHEST, _FARTHEST).astype(np.intp) for each in (columns, rows))
        if self._state.sampling_of(0).repeats:
            x, y = x % width, y % height
        texels: Levels = self._texture[y.clip(0, height - 1), x.clip(0, width - 1)].astype(np.int32)
        return texels

    def _rectangle(self, columns: range, rows: range, a: Corner, c: Corner) -> None:
        if a.u == c.u == a.v == c.v == WHITE_TEXEL:
            self._write(columns, rows, _levels(a.tint))
            return
        u = a.u + (np.arange(columns.start, columns.stop) + 0.5 - a.x) * ((c.u - a.u) / (c.x - a.x))
        v = a.v + (np.arange(rows.start, rows.stop) + 0.5 - a.y) * ((c.v - a.v) / (c.y - a.y))
        levels = self._sample(u, v[:, None])
        self._write(columns, rows, levels if a.tint == _WHITE else (levels * _levels(a.tint) + 127) // 255)

    def _triangle(self, columns: range, rows: range, a: Corner, b: Corner, c: Corner) -> None:
        (ax, ay), (bx, by), (cx, cy) = ((int(each.x * _SUBPIXELS), int(each.y * _SUBPIXELS)) for each in (a, b, c))
        if not (area := (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)):
            return
        spend(1, _TRIANGLE_WORK + len(columns) * len(rows) * VISIT)
        x = np.arange(columns.start, columns.stop, dtype=np.int64) * _SUBPIXELS + _SUBPIXELS // 2
        y = np.arange(rows.start, rows.stop, dtype=np.int64)[:, None] * _SUBPIXELS + _SUBPIXELS // 2
        inside, shares, sign = np.ones((len(rows), len(columns)), bool), [], 1 if area > 0 else -1
        for x1, y1, x2, y2 in ((bx, by, cx, cy), (cx, cy, ax, ay), (ax, ay, bx, by)):
            dx, dy = (x2 - x1) * sign, (y2 - y1) * sign
            side = dx * (y - y1) - dy * (x - x1)
            # A centre on a left or top edge is inside, so that triangles which share an edge never overlap.
            inside &= side >= (0 if dy < 0 or (dy == 0 and dx > 0) else 1)
            shares.append(side / abs(area))
        first, second, third = shares
        texels = self._sample(first * a.u + second * b.u + third * c.u, first * a.v + second * b.v + third * c.v)
        tints = sum(share[..., None] * _levels(corner.tint) for share, corner in zip(shares, (a, b, c), strict=True))
        self._write(columns, rows, np.rint(texels * tints / 255).clip(0, 255).astype(np.int32), inside)

    def _write(self, columns: range, rows: range, new: Levels, where: NDArray[np.bool_] | bool = True) -> None:
        spend(len(columns) * len(rows), 4 * COPY)
        target, state = self.pixels[rows.start : rows.stop, columns.start : columns.stop], self._state
        if state.alpha_test >= 0:
            where = where & (new[..., 3] > state.alpha_test)
        if state.fog:
            self.is_exact &= state.fog.amount in (0, 1)
            amounts = np.array([state.fog.amount] * 3 + [0])
            new = np.rint(new * (1 - amounts) + _levels(state.fog.colour) * amounts).astype(np.int32)
        colour, alpha = state.blends
        if colour == alpha and (colour == OVERWRITE or (colour == NORMAL and new[..., 3].min() == 255)):
            result = new
        else:
            result = _mixed(new, old := target.astype(np.int32), colour)
            if colour != alpha:
                result[..., 3] = _mixed(new, old, alpha)[..., 3]
        chosen = True if where is True and all(state.channels) else np.expand_dims(where, -1) & state.channels
        np.copyto(target, result, casting="unsafe", where=chosen)
