"""Colliders: the instances and tiles that an instance can touch."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.geometry.boxes import Box, intersection
from gmlike.geometry.tiles import INDEX_BITS
from gmlike.window.debugger.outlines import covered

# What a query asks about: an object by name, one instance, a tile map, or one of these two words.
Target: TypeAlias = str | Instance | Tilemap
EVERYTHING, SOLIDS = "all", "solid"
# How many cells around a box are searched for tiles.
_TILE_REACH = 3


def area_of(instance: Instance) -> Box:
    """The area that an instance's bounding box covers."""
    return covered(box_of(instance), instance.world.profile.legacy and outline_of(instance) is not None)


class Collider(NamedTuple):
    """An instance, or one cell of a tile map, with the area that it covered when it was seen."""

    source: Instance | Tilemap
    area: Box
    cell: tuple[int, int] | None = None

    @classmethod
    def of(cls, instance: Instance) -> Collider:
        """An instance, where it is now."""
        return cls(instance, area_of(instance))

    @classmethod
    def tile(cls, tilemap: Tilemap, column: int, row: int) -> Collider:
        """A cell of a tile map that has a tile set."""
        assert tilemap.tileset
        width, height = tilemap.tileset.tile_width, tilemap.tileset.tile_height
        x, y = tilemap.x + tilemap.layer.x + column * width, tilemap.y + tilemap.layer.y + row * height
        return cls(tilemap, (x, y, x + width, y + height), (column, row))

    @property
    def instance(self) -> Instance | None:
        """The instance, unless it is a tile."""
        return self.source if isinstance(self.source, Instance) else None

    @property
    def is_gone(self) -> bool:
        """Whether it is an instance that has since been destroyed or deactivated."""
        return self.instance is not None and not self.instance.__active__

    @property
    def name(self) -> str:
        """Its object, or its layer."""
        return self.source.__asset_name__ if isinstance(self.source, Instance) else f"tile on {self.source.layer.name}"

    @property
    def number(self) -> str:
        """Its id, or its column and row."""
        return str(self.instance.id if self.instance else self.cell)

    def __str__(self) -> str:
        return f"{self.name} {self.number}"

    def is_same(self, other: Collider) -> bool:
        """Whether both are the same instance or cell, wherever it was."""
        return self.source is other.source and self.cell == other.cell

    def is_among(self, targets: tuple[Target, ...]) -> bool:
        """Whether a query for these targets could find it."""
        names: tuple[str, ...] = ()
        if instance := self.instance:
            names = *instance.__blueprint__.names, EVERYTHING, *[SOLIDS] * instance.solid
        return any(target in names if isinstance(target, str) else target is self.source for target in targets)


def gaps(a: Box, b: Box) -> tuple[float, float]:
    """The space between two areas, across and down. Where they overlap it is negative."""
    left, top, right, bottom = intersection(a, b)
    return left - right, top - bottom


def separation(a: Box, b: Box) -> tuple[float, float, float]:
    """A sort key: the distance between two areas, then the depth of their overlap, and then its width."""
    across, down = gaps(a, b)
    if math.isnan(across + down):
        return math.inf, 0, 0
    return math.hypot(max(across, 0), max(down, 0)), max(across, down), min(across, down)


def side_of(a: Box, b: Box) -> str:
    """Where area `b` lies, as seen from `a`."""
    across, down = gaps(a, b)
    if across > down:
        return "on the right" if b[0] + b[2] > a[0] + a[2] else "on the left"
    return "below" if b[1] + b[3] > a[1] + a[3] else "above"


def tiles_around(tilemap: Tilemap, area: Box) -> Iterator[Collider]:
    """The cells within a few of an area that are not empty."""
    if tilemap.tileset is None or not math.isfinite(sum(area)):
        return
    x, y, right, bottom = Collider.tile(tilemap, 0, 0).area

    def cells(low: float, high: float, size: float, count: int) -> range:
        return range(max(int(low // size) - _TILE_REACH, 0), min(int(high // size) + _TILE_REACH + 1, count))

    columns = cells(area[0] - x, area[2] - x, right - x or 1, tilemap.columns)
    for row, column in product(cells(area[1] - y, area[3] - y, bottom - y or 1, tilemap.rows), columns):
        if tilemap.cells[row * tilemap.columns + column] & tilemap.mask & INDEX_BITS:
            yield Collider.tile(tilemap, column, row)
