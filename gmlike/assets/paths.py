"""Paths, as drawn in the editor."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import ClassVar

from gmlike.assets.base import Asset, check_numbers


@dataclass(frozen=True, eq=False, kw_only=True)
class PathAsset(Asset):
    """A path through `points` of x, y and speed in percent."""

    kind: ClassVar[str] = "path"
    points: tuple[tuple[float, float, float], ...] = ()
    smooth: bool = False
    closed: bool = True
    precision: int = 4

    def __post_init__(self) -> None:
        # Only the first, since a game that adds points one by one makes a new record for each.
        for point in itertools.islice(self.points, 1):
            check_numbers("a path's point", point, "x", "y", "speed")
