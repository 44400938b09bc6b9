"""Paths, as drawn in the editor."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from gmlike.assets.base import Asset


@dataclass(frozen=True, eq=False, kw_only=True)
class PathAsset(Asset):
    """A path through `points` of x, y and speed in percent."""

    kind: ClassVar[str] = "path"
    points: tuple[tuple[float, float, float], ...] = ()
    smooth: bool = False
    closed: bool = True
    precision: int = 4
