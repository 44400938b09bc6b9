"""ds_grid: whole grids and single cells."""

from __future__ import annotations

from gmlike.engine.tables.structures import Grid
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.data_structures import dumps
from gmlike.library.data_structures.common import check_cell_count, discard, shuffle, sort_key
from gmlike.library.registry import builtin
from gmlike.values import Array, Handle, Reference, Value
from gmlike.values.sizes import joined
from gmlike.values.work import COPY, PROCESS, SCAN, spend

NUMBER_TYPES = (float, int, Reference)


def get_grid(world: World, index: Value) -> Grid:
    """The grid with this handle. It is an error if there is none."""
    return world.structures.grids.get(index)


def added(cell: Value, val: Value) -> Value:
    """A cell's value after adding `val`. Two numbers add and two strings join; otherwise `val` replaces it."""
    if isinstance(cell, NUMBER_TYPES) and isinstance(val, NUMBER_TYPES):
        return float(cell) + float(val)
    return joined([cell, val]) if isinstance(cell, str) and isinstance(val, str) else val


def multiplied(cell: Value, val: Value) -> Value:
    """A cell's value after multiplying by `val`. It is unchanged unless both are numbers."""
    return float(cell) * float(val) if isinstance(cell, NUMBER_TYPES) and isinstance(val, NUMBER_TYPES) else cell


def _zeros(w: int, h: int) -> Array:
    if min(w, h) < 0:
        raise ArgumentError(min(w, h), "a size of 0 or more")
    check_cell_count(max(w * h, w, h))
    spend(w * h, COPY)
    return [0.0] * (w * h)


def _inside(world: World, grid: Grid, x: int, y: int) -> bool:
    if 0 <= x < grid.width and 0 <= y < grid.height:
        return True
    world.console.notice("the game used a cell outside a ds_grid: reading gives undefined and writing does nothing")
    return False


@builtin
def ds_grid_create(world: World, w: int, h: int) -> Handle:
    """A new grid filled with 0."""
    return world.structures.grids.add(Grid(w, h, _zeros(w, h)))


@builtin
def ds_grid_destroy(world: World, index: Value) -> None:
    """Destroy a grid."""
    discard(world.structures.grids, index)


@builtin(effect="reads")
def ds_grid_width(world: World, index: Value) -> int:
    """How many columns a grid has."""
    return get_grid(world, index).width


@builtin(effect="reads")
def ds_grid_height(world: World, index: Value) -> int:
    """How many rows a grid has."""
    return get_grid(world, index).height


@builtin
def ds_grid_resize(world: World, index: Value, w: int, h: int) -> None:
    """Change a grid's size, keeping the cells that still fit. New cells hold 0."""
    grid, cells = get_grid(world, index), _zeros(w, h)
    kept = min(w, grid.width)
    for y in range(min(h, grid.height)):
        cells[y * w : y * w + kept] = grid.cells[y * grid.width : y * grid.width + kept]
    grid.width, grid.height, grid.cells = w, h, cells


@builtin
def ds_grid_clear(world: World, index: Value, val: Value) -> None:
    """Set every cell to a value."""
    grid = get_grid(world, index)
    spend(len(grid.cells), COPY)
    grid.cells = [val] * len(grid.cells)


@builtin
def ds_grid_copy(world: World, destination: Value, source: Value) -> None:
    """Replace a grid's size and cells with those of another."""
    grid, original = get_grid(world, destination), get_grid(world, source)
    spend(len(original.cells), SCAN / 2)
    grid.width, grid.height, grid.cells = original.width, original.height, list(original.cells)


@builtin(effect="reads")
def ds_grid_get(world: World, index: Value, x: int, y: int) -> Value:
    """A cell's value. Outside the grid it is undefined, or 0 in Studio 1.x."""
    grid = get_grid(world, index)
    if _inside(world, grid, x, y):
        return grid.cells[y * grid.width + x]
    return 0.0 if world.profile.dialect == "1.x" else None


@builtin
def ds_grid_set(world: World, index: Value, x: int, y: int, value: Value) -> None:
    """Set a cell."""
    grid = get_grid(world, index)
    if _inside(world, grid, x, y):
        grid.cells[y * grid.width + x] = value


@builtin
def ds_grid_add(world: World, index: Value, x: int, y: int, val: Value) -> None:
    """Add a number or a string to a cell."""
    ds_grid_set(world, index, x, y, added(ds_grid_get(world, index, x, y), val))


@builtin
def ds_grid_multiply(world: World, index: Value, x: int, y: int, val: Value) -> None:
    """Multiply a cell."""
    ds_grid_set(world, index, x, y, multiplied(ds_grid_get(world, index, x, y), val))


@builtin
def ds_grid_shuffle(world: World, index: Value) -> None:
    """Put the cells in a random order."""
    shuffle(world, get_grid(world, index).cells)


@builtin
def ds_grid_sort(world: World, index: Value, column: int, ascending: bool) -> None:
    """Sort the rows by one column. A descending sort reverses the order of equal rows."""
    grid, key = get_grid(world, index), sort_key(world, ascending)
    if not 0 <= column < grid.width:
        raise ArgumentError(column, f"a column of the grid, whose width is {grid.width}")
    rows = [grid.cells[start : start + grid.width] for start in range(0, len(grid.cells), grid.width)]
    spend(len(rows) * (len(rows).bit_length() + grid.width / 10), PROCESS / 2)
    rows = sorted(rows if ascending else rows[::-1], key=lambda row: key(row[column]))
    grid.cells = [cell for row in rows for cell in row]


@builtin(effect="reads")
def ds_grid_write(world: World, index: Value) -> str:
    """A grid as a string for `ds_grid_read`."""
    grid = get_grid(world, index)
    by_column = [cell for x in range(grid.width) for cell in grid.cells[x :: grid.width]]
    return dumps.dump(world, dumps.GRID, [grid.width, grid.height], by_column)


@builtin
def ds_grid_read(world: World, index: Value, string: Value, legacy: bool = False) -> bool:
    """Replace a grid's size and cells with those in a string from `ds_grid_write`."""
    grid = get_grid(world, index)
    if found := dumps.is_dump(string):
        reader = dumps.Reader(world, string, dumps.GRID)
        w, h = reader.size(), reader.size()
        by_column = reader.values(w * h)
        check_cell_count(max(w, h))
        grid.width, grid.height, grid.cells = w, h, [cell for y in range(h) for cell in by_column[y::h]]
    return found
