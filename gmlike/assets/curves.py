"""Animation curves and paths."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from gmlike.assets.base import Asset, check_numbers

CurveKind = Literal["linear", "smooth", "bezier"]


class CurvePoint(NamedTuple):
    """A value at a position from 0 to 1. A Bezier curve also has a handle on each side, measured from the point."""

    position: float
    value: float
    before: tuple[float, float] = (0, 0)
    after: tuple[float, float] = (0, 0)


@dataclass(frozen=True, kw_only=True)
class CurveChannel:
    """One channel of an animation curve."""

    name: str
    curve: CurveKind = "linear"
    # The number of line segments that approximate each span of a smooth or Bezier curve.
    iterations: int = 16
    points: tuple[CurvePoint, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class AnimationCurve(Asset):
    """Values that vary with a position from 0 to 1."""

    kind: ClassVar[str] = "animcurve"
    channels: tuple[CurveChannel, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class PathAsset(Asset):
    """A path through `points` of x, y and speed in percent."""

    kind: ClassVar[str] = "path"
    points: tuple[tuple[float, float, float], ...] = ()
    smooth: bool = False
    closed: bool = True
    precision: int = 4

    def __post_init__(self) -> None:
        # Check only the first point, since a game that adds points one by one creates a new PathAsset each time.
        for point in itertools.islice(self.points, 1):
            check_numbers("a path's point", point, "x", "y", "speed")
