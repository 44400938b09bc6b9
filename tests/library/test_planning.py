"""Motion planning: steps, plotted paths and grids."""

import pytest

from gmlike import GameError, Instance, Sprite, World
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.tables.structures import Grid, Structures
from gmlike.library import paths, planning
from tests.support import run_gml

BOX = Sprite(16, 16)


class Wall(Instance, sprite=BOX, solid=True):
    pass


class Seeker(Instance, sprite=BOX):
    pass


def scene(**settings):
    world = World(**settings)
    world.create(Wall, 64, 0)
    return world, world.create(Seeker, 0, 0), paths.path_add(world)


def points_of(world, path):
    return [point[:2] for point in world.catalog.get(type(path), path).points]


def test_a_linear_step_arrives_or_stops_at_a_wall():
    _, seeker, _ = scene()
    assert [seeker.mp_linear_step(6, 8, 5, False) for _ in range(2)] == [False, True]
    assert (seeker.x, seeker.y, seeker.direction) == (6, 8, 306.869898)
    assert not any(seeker.mp_linear_step_object(200, 8, 10, Wall) for _ in range(9))
    assert seeker.x == pytest.approx(46)


@pytest.mark.parametrize(("target", "answer"), [("html5", True), ("windows", False)])
def test_a_blocked_goal(target, answer):
    _, seeker, _ = scene(target=target)
    assert seeker.mp_linear_step(64, 0, 100, True) is answer
    assert seeker.x == 0


def test_a_linear_path_ends_where_it_is_blocked():
    world, seeker, path = scene()
    assert not seeker.mp_linear_path(path, 200, 0, 20, False)
    assert (points_of(world, path), seeker.x) == ([(0, 0), (20, 0), (40, 0)], 0)


def test_a_potential_path_is_the_walk_round_the_wall():
    world, seeker, path = scene()
    assert seeker.mp_potential_path(path, 128, 0, 4, 4, False)
    walked = [(seeker.x, seeker.y)]
    while walked[-1] != (128, 0):
        seeker.mp_potential_step_object(128, 0, 4, Wall)
        assert seeker.place_free(seeker.x, seeker.y)
        walked.append((seeker.x, seeker.y))
    assert walked == points_of(world, path)
    # No swerve of up to 30 degrees clears the wall, so the seeker turns on the spot, anticlockwise, and passes above.
    assert min(y for _, y in walked) < -15


@pytest.mark.parametrize(("on_spot", "direction"), [(True, 200), (False, 180)])
def test_a_seeker_that_cannot_step_may_turn(on_spot, direction):
    world, seeker, _ = scene()
    planning.mp_potential_settings(world, 20, 90, 3, on_spot)
    seeker.direction = 180
    seeker.mp_potential_step(30, 0, 1, False)
    assert (seeker.x, seeker.direction) == (0, direction)


@pytest.mark.parametrize("collision", ["modern", "legacy"])
@pytest.mark.parametrize("precise", [False, True])
def test_a_wall_forbids_its_own_cell(collision, precise):
    world, seeker, _ = scene(collision=collision)
    grid = planning.mp_grid_create(world, 0, 0, 6, 2, 16, 16)
    planning.mp_grid_add_instances(seeker, grid, Wall, precise)
    table = world.part(Structures).grids.add(Grid(6, 2, [9] * 12))
    planning.mp_grid_to_ds_grid(world, grid, table)
    assert world.part(Structures).grid(table).cells == [0, 0, 0, 0, -1, 0] + [0] * 6
    planning.mp_grid_clear_all(world, grid)
    planning.ds_grid_to_mp_grid(seeker, table, grid)
    assert [planning.mp_grid_get_cell(world, grid, x, 0) for x in range(3, 7)] == [0, -1, 0, -1]


def test_a_route_goes_round_and_fails_when_cut_off():
    world, _, path = scene()
    grid = planning.mp_grid_create(world, 0, 0, 3, 2, 10, 10)
    planning.mp_grid_add_cell(world, grid, 1, 0)
    expected = [(1, 2), (5, 15), (15, 15), (25, 15), (28, 3)]
    assert planning.mp_grid_path(world, grid, path, 1, 2, 28, 3, False)
    assert points_of(world, path) == expected
    assert not planning.mp_grid_path(world, grid, path, -1, 2, 28, 3, False)
    planning.mp_grid_add_rectangle(world, grid, 19, 500, 10, 0)
    assert not planning.mp_grid_path(world, grid, path, 1, 2, 28, 3, True)
    assert points_of(world, path) == expected


def test_a_diagonal_route():
    world, _, path = scene()
    assert planning.mp_grid_path(world, planning.mp_grid_create(world, 0, 0, 3, 3, 10, 10), path, 5, 5, 25, 25, True)
    assert points_of(world, path) == [(5, 5), (15, 15), (25, 25)]


def test_bad_grids():
    world = World()
    with pytest.raises(GameError, match="cell size"):
        planning.mp_grid_create(world, 0, 0, 1, 1, 0, 8)
    with pytest.raises(GameError, match="over the limit"):
        planning.mp_grid_create(world, 0, 0, 10**6, 10**6, 8, 8)
    grid = planning.mp_grid_create(world, 0, 0, 1, 1, 8, 8)
    planning.mp_grid_destroy(world, grid)
    with pytest.raises(GameError, match="an existing mp_grid"):
        planning.mp_grid_clear_all(world, grid)


def test_a_grid_is_drawn_green_and_red():
    world = World()
    grid = planning.mp_grid_create(world, 4, 0, 2, 1, 8, 8)
    planning.mp_grid_add_cell(world, grid, 1, 0)
    drawn = world.part(Canvas).commands = []
    planning.mp_grid_draw(world, grid)
    assert [(cell.x1, cell.x2, cell.colours[0]) for cell in drawn] == [(4, 11, 0x00FF00), (12, 19, 0x0000FF)]


def test_grids_and_paths_from_gml():
    source = """
        var cells = ds_grid_create(3, 2), grid = mp_grid_create(0, 0, 3, 2, 10, 10), route = path_add();
        ds_grid_to_mp_grid(cells, grid, function(value, column, row) { return column == 1 && row == 0; });
        show_debug_message(mp_grid_path(grid, route, 5, 5, 25, 5, false) ? path_get_length(route) : -1);
        show_debug_message(path_action_reverse);
    """
    assert run_gml(source) == ["40", "3"]


@pytest.mark.parametrize(("target", "result"), [("windows", "1"), ("html5", "undefined")])
@pytest.mark.parametrize(
    "call",
    [
        "draw(g)",
        "clear_cell(g, 1, 1)",
        "clear_rectangle(g, 0, 0, 4, 4)",
        "clear_all(g)",
        "to_ds_grid(g, ds_grid_create(2, 2))",
    ],
)
def test_drawing_clearing_and_copying_a_grid_report_success_on_windows(target, result, call):
    source = f"var g = mp_grid_create(0, 0, 2, 2, 8, 8); show_debug_message(mp_grid_{call});"
    assert run_gml(source, target=target) == [result]


def test_destroying_no_grid_does_nothing():
    assert run_gml('mp_grid_destroy(noone); show_debug_message("on");', target="windows") == ["on"]
