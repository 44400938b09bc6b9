"""The built-in particle shapes: white pictures of 64 by 64 pixels, whose alpha is worked out here."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

import numpy as np
from PIL import Image

from gmlike.assets.particles import Shape
from gmlike.engine.particles.angles import unit_vector
from gmlike.engine.particles.swarms import Numbers

SIDE = 64
# The solid shapes leave a clear pixel all round.
_RADIUS = 31
# Each pixel is the mean of this many samples squared.
_SAMPLES = 4


def _length(x: Numbers, y: Numbers) -> Numbers:
    return np.sqrt(x * x + y * y)


def _ramp(value: Numbers, zero_at: float, one_at: float) -> Numbers:
    return np.clip((value - zero_at) / (one_at - zero_at), 0, 1)


def _ease(value: Numbers) -> Numbers:
    return value * value * (3 - 2 * value)


def _turned(x: Numbers, y: Numbers, degrees: float) -> tuple[Numbers, Numbers]:
    """How far each point is along a direction, and how far to its side."""
    cos, sin = unit_vector(degrees)
    return x * cos - y * sin, np.abs(x * sin + y * cos)


def _noise(seed: int) -> Numbers:
    """Smooth blotches of several sizes, from 0 to 1."""
    chance, side = Random(seed).random, SIDE * _SAMPLES
    total = np.zeros((side, side))
    for cells, weight in ((4, 0.4), (8, 0.35), (16, 0.25)):
        grid = np.array([[chance() for _ in range(cells + 1)] for _ in range(cells + 1)])
        cell, rest = np.divmod(np.arange(side) * cells, side)
        for _ in range(2):
            grid = (grid[:, cell] + (grid[:, cell + 1] - grid[:, cell]) * _ease(rest / side)).T
        total += weight * grid
    return total


def _star(x: Numbers, y: Numbers) -> Numbers:
    # A pentagram: what is inside at least four of its five lines, which pass its centre at sin 18 of its radius.
    sides = [_turned(x, y - 1.5, 90 + 72 * point)[0] <= 10 for point in range(5)]
    return np.asarray(np.sum(sides, axis=0) >= 4, np.float64)


def _flare(x: Numbers, y: Numbers) -> Numbers:
    distance = _length(x, y)
    glow: Numbers = np.minimum(1.5 / (1 + distance * distance / 75), 1) * _ramp(distance, 32, 28)
    return glow


def _spark(x: Numbers, y: Numbers) -> Numbers:
    chance, alpha = Random(9).random, _ramp(_length(x, y), 11, 3)
    for ray in range(24):
        along, aside = _turned(x, y, 15 * ray + 8 * chance())
        alpha = np.maximum(alpha, (along > 0) * _ramp(along, 22 + 10 * chance(), 4) * _ramp(aside, 1.5, 0.3))
    return alpha


def _puff(seed: int, edge: float, core: float, peak: float, roughness: float) -> Callable[[Numbers, Numbers], Numbers]:
    def alpha(x: Numbers, y: Numbers) -> Numbers:
        distance = _length(x, y)
        body = _ease(_ramp(distance + 22 * (_noise(seed) - 0.5), edge, core)) * _ramp(distance, 32, 28)
        mottled: Numbers = np.clip(peak * body * (1 + roughness * (_noise(seed + 100) - 0.5)), 0, 1)
        return mottled

    return alpha


def _snow(x: Numbers, y: Numbers) -> Numbers:
    inside = np.zeros(x.shape, bool)
    for arm in range(6):
        along, aside = _turned(x, y, 90 + 60 * arm)
        inside |= (along > 0) & (along < _RADIUS) & (aside < 1.6)
        for fork, length in ((11, 7), (20, 8)):
            out, off = _turned(along - fork, -aside, 50)
            inside |= (out > 0) & (out < length) & (off < 1.3)
    return inside.astype(np.float64)


_ALPHAS: dict[Shape, Callable[[Numbers, Numbers], object]] = {
    "disk": lambda x, y: _length(x, y) <= _RADIUS,
    "square": lambda x, y: np.maximum(abs(x), abs(y)) <= _RADIUS,
    "line": lambda x, y: (abs(x) <= _RADIUS) & (abs(y) <= 4),
    "star": _star,
    "circle": lambda x, y: abs(_length(x, y) - (_RADIUS - 1.5)) <= 1.5,
    "ring": lambda x, y: _ramp(_length(x, y), 8, _RADIUS) * (_length(x, y) <= _RADIUS),
    "sphere": lambda x, y: _ease(_ramp(_length(x, y), 32.5, 6)),
    "flare": _flare,
    "spark": _spark,
    "explosion": _puff(1, 35, 9, 1, 0.6),
    "cloud": _puff(2, 31, 17, 0.24, 1.6),
    "smoke": _puff(3, 33, 8, 0.8, 1.2),
    "snow": _snow,
}


def shape_image(shape: Shape) -> Image.Image:
    """A shape's picture. That of the pixel is the one pixel."""
    if shape == "pixel":
        return Image.new("RGBA", (1, 1), "white")
    positions = (np.arange(SIDE * _SAMPLES) + 0.5) / _SAMPLES - SIDE / 2
    x, y = np.meshgrid(positions, positions)
    # Whole numbers add up to the same in any order.
    levels = np.rint(np.asarray(_ALPHAS[shape](x, y), np.float64) * 255).astype(np.int64)
    pixels = np.full((SIDE, SIDE, 4), 255, np.uint8)
    pixels[..., 3] = levels.reshape(SIDE, _SAMPLES, SIDE, _SAMPLES).sum(axis=(1, 3)) // (_SAMPLES * _SAMPLES)
    return Image.fromarray(pixels)
