"""Animation curves."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from gmlike.assets.base import Asset

CurveKind = Literal["linear", "smooth", "bezier"]


class CurvePoint(NamedTuple):
    """A value at a position from 0 to 1. A Bezier curve also has a handle on each side, measured from the point."""

    position: float
    value: float
    before: tuple[float, float] = (0, 0)
    after: tuple[float, float] = (0, 0)


@dataclass(frozen=True, kw_only=True)
class CurveChannel:
    """One line of an animation curve."""

    name: str
    curve: CurveKind = "linear"
    # The straight pieces that stand for each stretch of a smooth or Bezier curve.
    iterations: int = 16
    points: tuple[CurvePoint, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class AnimationCurve(Asset):
    """Values that change along a way from 0 to 1."""

    kind: ClassVar[str] = "animcurve"
    channels: tuple[CurveChannel, ...] = ()
