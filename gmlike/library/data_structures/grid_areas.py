"""ds_grid: rectangles and disks of cells."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from gmlike.engine.tables.structures import Grid
from gmlike.engine.world import World
from gmlike.exact_maths import add_up
from gmlike.library.data_structures.common import values_match
from gmlike.library.data_structures.grids import NUMBER_TYPES, added, get_grid, multiplied
from gmlike.library.registry import builtin
from gmlike.values import Value, to_int
from gmlike.values.work import PROCESS, spend

_Change = Callable[[Value, Value], Value]


class _Area(NamedTuple):
    """Some cells of a grid, as indices into `grid.cells`, in the order in which GameMaker visits them."""

    grid: Grid
    indices: list[int]

    def change(self, change: _Change, val: Value) -> None:
        cells = self.grid.cells
        for i in self.indices:
            cells[i] = change(cells[i], val)

    def values(self) -> list[Value]:
        return [self.grid.cells[i] for i in self.indices]

    def total(self) -> float:
        return float(add_up(float(cell) for cell in self.values() if isinstance(cell, NUMBER_TYPES)))

    def mean(self) -> float:
        return self.total() / len(self.indices) if self.indices else math.nan

    def extreme(self, pick: Callable[..., Value]) -> Value:
        cells = self.values()
        if cells and isinstance(cells[0], str):
            return pick(cell for cell in cells if isinstance(cell, str))
        return pick((cell for cell in cells if isinstance(cell, NUMBER_TYPES)), key=float, default=0.0)

    def find(self, world: World, val: Value) -> tuple[int, int]:
        precision = world.structures.precision
        for i in self.indices:
            if values_match(self.grid.cells[i], val, precision):
                return i % self.grid.width, i // self.grid.width
        return -1, -1


def _replaced(cell: Value, val: Value) -> Value:
    return val


def _between(a: int, b: int, size: int) -> range:
    return range(max(min(a, b), 0), min(max(a, b) + 1, size))


def _region(world: World, index: Value, x1: int, y1: int, x2: int, y2: int) -> _Area:
    grid = get_grid(world, index)
    columns, rows = _between(x1, x2, grid.width), _between(y1, y2, grid.height)
    spend(len(columns) * len(rows), PROCESS / 3)
    return _Area(grid, [y * grid.width + x for y in rows for x in columns])


def _region_to_read(world: World, index: Value, x1: int, y1: int, x2: int, y2: int) -> _Area:
    """A region with its corners clamped to the grid, so that one entirely outside reads the nearest edge."""
    grid = get_grid(world, index)
    x1, x2 = (max(min(x, grid.width - 1), 0) for x in (x1, x2))
    y1, y2 = (max(min(y, grid.height - 1), 0) for y in (y1, y2))
    return _region(world, index, x1, y1, x2, y2)


def _disk(world: World, index: Value, xm: float, ym: float, r: float) -> _Area:
    grid = get_grid(world, index)
    columns = _between(to_int(xm - r) - 1, to_int(xm + r) + 1, grid.width) if r >= 0 else ()
    rows = _between(to_int(ym - r) - 1, to_int(ym + r) + 1, grid.height)
    spend(len(columns) * len(rows), PROCESS / 2)
    indices = [y * grid.width + x for x in columns for y in rows if (x - xm) * (x - xm) + (y - ym) * (y - ym) <= r * r]
    return _Area(grid, indices)


def _transfer(change: _Change, grid: Grid, source: _Area, right: int, down: int) -> None:
    # Read everything first: the two regions may overlap in one grid.
    for i, value in zip(source.indices, source.values(), strict=True):
        x, y = i % source.grid.width + right, i // source.grid.width + down
        if 0 <= x < grid.width and 0 <= y < grid.height:
            grid.cells[y * grid.width + x] = change(grid.cells[y * grid.width + x], value)


@builtin
def ds_grid_set_region(world: World, index: Value, x1: int, y1: int, x2: int, y2: int, val: Value) -> None:
    """Set every cell of a rectangle."""
    _region(world, index, x1, y1, x2, y2).change(_replaced, val)


@builtin
def ds_grid_set_disk(world: World, index: Value, xm: float, ym: float, r: float, val: Value) -> None:
    """Set every cell of a disk."""
    _disk(world, index, xm, ym, r).change(_replaced, val)


@builtin
def ds_grid_set_grid_region(
    world: World, index: Value, source: Value, x1: int, y1: int, x2: int, y2: int, xpos: int, ypos: int
) -> None:
    """Copy a rectangle of the source grid into a grid, with its top left corner at (xpos, ypos)."""
    area = _region(world, source, x1, y1, x2, y2)
    _transfer(_replaced, get_grid(world, index), area, xpos - min(x1, x2), ypos - min(y1, y2))


@builtin
def ds_grid_add_region(world: World, index: Value, x1: int, y1: int, x2: int, y2: int, val: Value) -> None:
    """Add to every cell of a rectangle."""
    _region(world, index, x1, y1, x2, y2).change(added, val)


@builtin
def ds_grid_add_disk(world: World, index: Value, xm: float, ym: float, r: float, val: Value) -> None:
    """Add to every cell of a disk."""
    _disk(world, index, xm, ym, r).change(added, val)


@builtin
def ds_grid_add_grid_region(
    world: World, index: Value, source: Value, x1: int, y1: int, x2: int, y2: int, xpos: int, ypos: int
) -> None:
    """Add a rectangle of the source grid to a grid, cell by cell, with its top left corner at (xpos, ypos)."""
    area = _region(world, source, x1, y1, x2, y2)
    _transfer(added, get_grid(world, index), area, xpos - min(x1, x2), ypos - min(y1, y2))


@builtin
def ds_grid_multiply_region(world: World, index: Value, x1: int, y1: int, x2: int, y2: int, val: Value) -> None:
    """Multiply every cell of a rectangle."""
    _region(world, index, x1, y1, x2, y2).change(multiplied, val)


@builtin
def ds_grid_multiply_disk(world: World, index: Value, xm: float, ym: float, r: float, val: Value) -> None:
    """Multiply every cell of a disk."""
    _disk(world, index, xm, ym, r).change(multiplied, val)


@builtin
def ds_grid_multiply_grid_region(
    world: World, index: Value, source: Value, x1: int, y1: int, x2: int, y2: int, xpos: int, ypos: int
) -> None:
    """Multiply a grid by a rectangle of the source grid, cell by cell, with its top left corner at (xpos, ypos)."""
    area = _region(world, source, x1, y1, x2, y2)
    _transfer(multiplied, get_grid(world, index), area, xpos - min(x1, x2), ypos - min(y1, y2))


@builtin(effect="reads")
def ds_grid_get_sum(world: World, index: Value, x1: int, y1: int, x2: int, y2: int) -> float:
    """The sum of the numbers in a rectangle."""
    return _region_to_read(world, index, x1, y1, x2, y2).total()


@builtin(effect="reads")
def ds_grid_get_disk_sum(world: World, index: Value, xm: float, ym: float, r: float) -> float:
    """The sum of the numbers in a disk."""
    return _disk(world, index, xm, ym, r).total()


@builtin(effect="reads")
def ds_grid_get_mean(world: World, index: Value, x1: int, y1: int, x2: int, y2: int) -> float:
    """The mean of the cells in a rectangle."""
    return _region_to_read(world, index, x1, y1, x2, y2).mean()


@builtin(effect="reads")
def ds_grid_get_disk_mean(world: World, index: Value, xm: float, ym: float, r: float) -> float:
    """The mean of the cells in a disk."""
    return _disk(world, index, xm, ym, r).mean()


@builtin(effect="reads")
def ds_grid_get_min(world: World, index: Value, x1: int, y1: int, x2: int, y2: int) -> Value:
    """The smallest value in a rectangle."""
    return _region_to_read(world, index, x1, y1, x2, y2).extreme(min)


@builtin(effect="reads")
def ds_grid_get_disk_min(world: World, index: Value, xm: float, ym: float, r: float) -> Value:
    """The smallest value in a disk."""
    return _disk(world, index, xm, ym, r).extreme(min)


@builtin(effect="reads")
def ds_grid_get_max(world: World, index: Value, x1: int, y1: int, x2: int, y2: int) -> Value:
    """The largest value in a rectangle."""
    return _region_to_read(world, index, x1, y1, x2, y2).extreme(max)


@builtin(effect="reads")
def ds_grid_get_disk_max(world: World, index: Value, xm: float, ym: float, r: float) -> Value:
    """The largest value in a disk."""
    return _disk(world, index, xm, ym, r).extreme(max)


@builtin(effect="reads")
def ds_grid_value_exists(world: World, index: Value, x1: int, y1: int, x2: int, y2: int, val: Value) -> bool:
    """Whether a value is in a rectangle."""
    return _region_to_read(world, index, x1, y1, x2, y2).find(world, val)[0] >= 0


@builtin(effect="reads")
def ds_grid_value_disk_exists(world: World, index: Value, xm: float, ym: float, r: float, val: Value) -> bool:
    """Whether a value is in a disk."""
    return _disk(world, index, xm, ym, r).find(world, val)[0] >= 0


@builtin(effect="reads")
def ds_grid_value_x(world: World, index: Value, x1: int, y1: int, x2: int, y2: int, val: Value) -> int:
    """The column of a value in a rectangle, or -1."""
    return _region_to_read(world, index, x1, y1, x2, y2).find(world, val)[0]


@builtin(effect="reads")
def ds_grid_value_disk_x(world: World, index: Value, xm: float, ym: float, r: float, val: Value) -> int:
    """The column of a value in a disk, or -1."""
    return _disk(world, index, xm, ym, r).find(world, val)[0]


@builtin(effect="reads")
def ds_grid_value_y(world: World, index: Value, x1: int, y1: int, x2: int, y2: int, val: Value) -> int:
    """The row of a value in a rectangle, or -1."""
    return _region_to_read(world, index, x1, y1, x2, y2).find(world, val)[1]


@builtin(effect="reads")
def ds_grid_value_disk_y(world: World, index: Value, xm: float, ym: float, r: float, val: Value) -> int:
    """The row of a value in a disk, or -1."""
    return _disk(world, index, xm, ym, r).find(world, val)[1]
