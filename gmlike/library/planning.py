"""Motion planning: the `mp_potential_*` settings, and pathfinding on an `mp_grid`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from gmlike.engine.drawing.commands import Rectangle
from gmlike.engine.motion.paths import PathName, Paths
from gmlike.engine.motion.planning import FULL_SPEED, Steering
from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.engine.tables.structures import Grid, Table
from gmlike.engine.targets import Target, select
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, FatalError, GameError
from gmlike.geometry.grid_pathfinding import FORBIDDEN, FREE, PathGrid
from gmlike.library.registry import builtin, methods
from gmlike.values import NOONE, Handle, Value, to_int, to_real, truthy
from gmlike.values.work import PROCESS, metered, spend

methods(
    """mp_linear_step mp_linear_step_object mp_linear_path mp_linear_path_object
    mp_potential_step mp_potential_step_object mp_potential_path mp_potential_path_object"""
)

MAX_CELLS = 2**24
# With modern collisions, shrink each box by this much so that it does not block a cell whose edge it only touches.
_INSET = 0.0001
_COLOURS = {FREE: 0x00FF00, FORBIDDEN: 0x0000FF}


class PlanningGrid(PathGrid):
    """An `mp_grid`: free and forbidden cells, with a position and a cell size in the room."""

    def __init__(self, left: int, top: int, columns: int, rows: int, cell_width: int, cell_height: int) -> None:
        super().__init__(columns, rows)
        self.left, self.top = left, top
        self.cell_width, self.cell_height = cell_width, cell_height

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The cell at a point. As in GameMaker, this truncates: a point up to a cell before the grid is in cell 0."""
        return to_int((x - self.left) / self.cell_width), to_int((y - self.top) / self.cell_height)

    def corner(self, column: int, row: int) -> tuple[float, float]:
        """A cell's top-left corner in the room."""
        return float(self.left + column * self.cell_width), float(self.top + row * self.cell_height)

    def cells_in(self, x1: float, y1: float, x2: float, y2: float) -> tuple[range, range]:
        """The columns and rows that a rectangle touches."""
        (left, top), (right, bottom) = self.cell_at(x1, y1), self.cell_at(x2, y2)
        return range(max(left, 0), min(right + 1, self.columns)), range(max(top, 0), min(bottom + 1, self.rows))

    def fill_rectangle(self, x1: int, y1: int, x2: int, y2: int, state: int) -> None:
        """Set the cells that a rectangle touches. Its corners may be in any order."""
        self.fill(*self.cells_in(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)), state)

    def all_cells(self) -> Iterator[tuple[int, int]]:
        """Every cell as (column, row), row by row."""
        spend(self.rows * self.columns, PROCESS)
        return ((column, row) for row in range(self.rows) for column in range(self.columns))


class PlanningGrids(Table[PlanningGrid]):
    """A World's grids."""

    def __init__(self, world: World) -> None:
        super().__init__("mp_grid", world.profile.windows)


def _grid(world: World, id: Value) -> PlanningGrid:
    return world.part(PlanningGrids).get(id)


def _matching_grids(world: World, mp_grid: Value, ds_grid: Value) -> tuple[PlanningGrid, Grid]:
    grid, table = _grid(world, mp_grid), world.structures.grid(ds_grid)
    if (grid.columns, grid.rows) != (table.width, table.height):
        raise GameError(
            f"the mp_grid is {grid.columns} x {grid.rows}, but the ds_grid is {table.width} x {table.height}"
        )
    return grid, table


def _succeeded(world: World) -> bool | None:
    """The result of the functions that the manual gives a Boolean. The HTML5 runner's return nothing."""
    return True if world.profile.windows else None


@builtin
def mp_potential_settings(world: World, maxrot: float, rotstep: float, ahead: float, onspot: bool) -> None:
    """Set the sharpest turn, the angle between tries, the steps to look ahead, and whether to turn when stuck."""
    steering = world.part(Steering)
    steering.max_turn, steering.turn_step, steering.steps_ahead = max(1.0, maxrot), max(1.0, rotstep), max(1.0, ahead)
    steering.turns_on_spot = onspot


@builtin
def mp_grid_create(
    world: World, left: int, top: int, hcells: int, vcells: int, cellwidth: int, cellheight: int
) -> Handle:
    """Create a pathfinding grid in which every cell is free."""
    if min(hcells, vcells) < 0:
        raise ArgumentError(min(hcells, vcells), "a number of cells, 0 or more")
    if min(cellwidth, cellheight) < 1:
        raise ArgumentError(min(cellwidth, cellheight), "a cell size of 1 or more")
    if max(hcells, 1) * max(vcells, 1) > MAX_CELLS:
        raise FatalError(f"an mp_grid of {hcells} x {vcells} is over the limit of {MAX_CELLS} cells")
    return world.part(PlanningGrids).add(PlanningGrid(left, top, hcells, vcells, cellwidth, cellheight))


@builtin
def mp_grid_destroy(world: World, id: Value) -> None:
    """Destroy a pathfinding grid. Games pass `noone` or -1 for one that they have not made yet, which does nothing."""
    is_unset = isinstance(id, (int, float)) and id < 0
    if not is_unset and world.part(PlanningGrids).get_lenient(id):
        world.part(PlanningGrids).remove(id)


@builtin(effect="reads")
def mp_grid_get_cell(world: World, id: Value, x: int, y: int) -> int:
    """0 for a free cell; -1 for one that is forbidden or outside."""
    grid = world.part(PlanningGrids).get_lenient(id)
    return grid.get(x, y) if grid else FORBIDDEN


@builtin
def mp_grid_add_cell(world: World, id: Value, h: int, v: int) -> None:
    """Mark a cell as forbidden."""
    _grid(world, id).put(h, v, FORBIDDEN)


@builtin
def mp_grid_clear_cell(world: World, id: Value, h: int, v: int) -> bool | None:
    """Mark a cell as free."""
    _grid(world, id).put(h, v, FREE)
    return _succeeded(world)


@builtin
def mp_grid_add_rectangle(world: World, id: Value, x1: int, y1: int, x2: int, y2: int) -> None:
    """Mark the cells that a rectangle of the room touches as forbidden."""
    _grid(world, id).fill_rectangle(x1, y1, x2, y2, FORBIDDEN)


@builtin
def mp_grid_clear_rectangle(world: World, id: Value, x1: int, y1: int, x2: int, y2: int) -> bool | None:
    """Mark the cells that a rectangle of the room touches as free."""
    _grid(world, id).fill_rectangle(x1, y1, x2, y2, FREE)
    return _succeeded(world)


@builtin
def mp_grid_clear_all(world: World, id: Value) -> bool | None:
    """Mark every cell as free."""
    grid = _grid(world, id)
    grid.fill(range(grid.columns), range(grid.rows), FREE)
    return _succeeded(world)


@builtin
def mp_grid_add_instances(self: Scope, id: Value, obj: Target, prec: bool) -> None:
    """Mark the cells under the instances' bounding boxes as forbidden, or with `prec` those under their masks."""
    grid, inset = _grid(self.world, id), 0.0 if self.world.profile.legacy else _INSET
    for it in metered(select(self, obj), 4 * PROCESS):
        area = grid.cells_in(it.bbox_left + inset, it.bbox_top + inset, it.bbox_right - inset, it.bbox_bottom - inset)
        if not prec:
            grid.fill(*area, FORBIDDEN)
            continue
        for cell in metered(product(*area), 8 * PROCESS):
            x, y = grid.corner(*cell)
            right, bottom = x + grid.cell_width - 1, y + grid.cell_height - 1
            if it.collision_rectangle(x, y, right, bottom, it, True, False) != NOONE:
                grid.put(*cell, FORBIDDEN)


@builtin
def mp_grid_path(
    world: World, id: Value, path: PathName, xstart: float, ystart: float, xgoal: float, ygoal: float, allowdiag: bool
) -> bool:
    """Fill a path with a shortest route through free cells; false, with the path unchanged, if there is none."""
    grid, paths, windows = world.part(PlanningGrids).get_lenient(id), world.part(Paths), world.profile.windows
    if (found := paths.find(path)) is None or grid is None:
        return False
    start, goal = (xstart, ystart), (xgoal, ygoal)
    if not windows:
        start, goal = ((float(to_int(x)), float(to_int(y))) for x, y in (start, goal))
    if not all(x >= grid.left and y >= grid.top for x, y in (start, goal)):
        return False
    if (cells := grid.route(grid.cell_at(*start), grid.cell_at(*goal), allowdiag)) is None:
        return False
    corners = (grid.corner(*cell) for cell in cells)
    centres = [(float(int(x + grid.cell_width / 2)), float(int(y + grid.cell_height / 2))) for x, y in corners]
    points = tuple((x, y, FULL_SPEED) for x, y in (start, *centres, goal))
    # The HTML5 runner leaves a smooth path smooth.
    paths.edit(found, points=points, closed=False, smooth=found.smooth and not windows)
    return True


@builtin
def mp_grid_to_ds_grid(world: World, source: Value, destination: Value) -> bool | None:
    """Copy a grid into a ds_grid of the same size, as 0 for free and -1 for forbidden."""
    grid, table = _matching_grids(world, source, destination)
    table.cells[:] = [float(grid.get(*cell)) for cell in grid.all_cells()]
    return _succeeded(world)


@builtin
def ds_grid_to_mp_grid(self: Scope, ds_grid: Value, mp_grid: Value, func: Value = None) -> None:
    """Fill an mp_grid from a ds_grid: forbid the non-zero cells, or those for which `func(value, x, y)` is true."""
    grid, table = _matching_grids(self.world, mp_grid, ds_grid)
    for (x, y), value in zip(grid.all_cells(), table.cells, strict=False):
        is_forbidden = to_real(value) != 0 if func is None else truthy(call(self, func, value, float(x), float(y)))
        grid.put(x, y, FORBIDDEN if is_forbidden else FREE)


@builtin(effect="isolated")
def mp_grid_draw(world: World, id: Value) -> bool | None:
    """Draw free cells green and forbidden cells red, with the current draw alpha."""
    grid, canvas = _grid(world, id), world.canvas
    for cell in grid.all_cells():
        (x, y), colour = grid.corner(*cell), _COLOURS[grid.get(*cell)]
        right, bottom = x + grid.cell_width - 1, y + grid.cell_height - 1
        canvas.add(Rectangle(x, y, right, bottom, (colour, colour, colour, colour), canvas.alpha, False))
    return _succeeded(world)
