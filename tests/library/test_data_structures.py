import copy
import struct

import pytest

from gmlike.engine.tables.structures import Structures
from gmlike.errors import ArgumentError, FatalError, GameError
from gmlike.values import Int64, Struct
from tests.library.built_ins import BuiltIns


@pytest.fixture
def g():
    return BuiltIns()


def items(g, list_):
    return [g.ds_list_find_value(list_, pos) for pos in range(int(g.ds_list_size(list_)))]


def grid_of(g, rows):
    grid = g.ds_grid_create(len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            g.ds_grid_set(grid, x, y, value)
    return grid


def rows_of(g, grid):
    width, height = int(g.ds_grid_width(grid)), int(g.ds_grid_height(grid))
    return [[g.ds_grid_get(grid, x, y) for x in range(width)] for y in range(height)]


@pytest.mark.parametrize(("target", "numbers"), [("html5", [2, 0, 4]), ("windows", [0, 2, 4])])
def test_numbers_are_reused(target, numbers):
    g = BuiltIns(target)
    for _ in range(4):
        g.ds_list_create()
    g.ds_list_destroy(0)
    g.ds_list_destroy(2)
    assert [int(g.ds_list_create()) for _ in range(3)] == numbers


def test_only_html5_forgives_a_dead_number():
    assert BuiltIns().ds_list_size(3) == 0
    with pytest.raises(ArgumentError, match="an existing ds_list"):
        BuiltIns("windows").ds_list_size(3)


def test_list_edges(g):
    list_ = g.ds_list_create()
    g.ds_list_set(list_, 2, "c")
    g.ds_list_insert(list_, 4, "leaves a gap")
    g.ds_list_delete(list_, -1)
    assert items(g, list_) == [0, 0, "c"]
    assert g.ds_list_find_value(list_, -1) is None
    with pytest.raises(GameError):
        g.ds_list_replace(list_, 3, 1)
    with pytest.raises(FatalError):
        g.ds_list_set(list_, 1e15, 1)


def test_a_search_uses_the_precision(g):
    list_ = g.ds_list_create()
    g.ds_list_add(list_, "1", 1.000001, 1.00000001)
    assert g.ds_list_find_index(list_, 1.0) == 2
    g.ds_set_precision(0.001)
    assert g.ds_list_find_index(list_, 1.0) == 1


def test_a_shuffle_on_html5_leaves_the_games_random_numbers_alone(g):
    list_ = g.ds_list_create()
    g.ds_list_add(list_, *range(20))
    g.ds_list_shuffle(list_)
    assert items(g, list_) != list(range(20))
    assert g.random(1) == BuiltIns().random(1)
    g.ds_list_sort(list_, False)
    assert items(g, list_) == list(range(19, -1, -1))


def test_marked_structures_go_with_their_owner_even_in_a_ring(g):
    owner, owned, loose = g.ds_map_create(), g.ds_list_create(), g.ds_list_create()
    g.ds_map_add_list(owner, "list", owned)
    g.ds_list_add(owned, owner, loose)
    g.ds_list_mark_as_map(owned, 0)
    g.ds_list_insert(owned, 0, "moves the mark")
    assert g.ds_list_is_map(owned, 1)
    g.ds_map_destroy(owner)
    assert not g.ds_exists(owner, g.ds_type_map)
    assert [g.ds_exists(each, g.ds_type_list) for each in (owned, loose)] == [False, True]


def test_map_keys_of_any_type(g):
    map_, keys = g.ds_map_create(), [1.0, "1", [], [], Struct(g.world), None]
    assert all(g.ds_map_add(map_, key, place) for place, key in enumerate(keys))
    assert not g.ds_map_add(map_, Int64(1), "taken")
    assert [g.ds_map_find_value(map_, key) for key in keys] == [0, 1, 2, 3, 4, 5]
    assert g.ds_map_find_next(map_, "1") is keys[2]
    g.ds_map_delete(map_, keys[2])
    assert g.ds_map_find_next(map_, "1") is keys[3]
    assert g.ds_map_find_previous(map_, 1) is None


def test_an_array_key_survives_a_deep_copy(g):
    map_, key = g.ds_map_create(), [1]
    g.ds_map_set(map_, key, "found")
    other = BuiltIns()
    copied, copied_key = copy.deepcopy((g.world.part(Structures).maps, key))
    other.world.part(Structures).maps = copied
    assert other.ds_map_find_value(map_, copied_key) == "found"


def test_priority_ties(g):
    queue = g.ds_priority_create()
    for value, priority in (("a", 1), ("b", 1), ("c", 5), ("d", 5), ("e", 9)):
        g.ds_priority_add(queue, value, priority)
    g.ds_priority_change_priority(queue, "e", 1)
    assert g.ds_priority_delete_max(queue) == "d"
    assert [g.ds_priority_delete_min(queue) for _ in range(5)] == ["a", "b", "e", "c", 0]


def test_grid_areas(g):
    grid = grid_of(g, [[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    assert g.ds_grid_get_disk_sum(grid, 1, 1, 1) == 2 + 4 + 5 + 6 + 8
    assert g.ds_grid_get_mean(grid, 9, 9, 1, 1) == (5 + 6 + 8 + 9) / 4
    assert (g.ds_grid_value_x(grid, 0, 0, 2, 2, 8), g.ds_grid_value_y(grid, 0, 0, 2, 2, 8)) == (1, 2)
    g.ds_grid_add_grid_region(grid, grid, 0, 0, 2, 0, 1, 0)
    g.ds_grid_multiply_region(grid, -5, 1, 0, 1, 10)
    g.ds_grid_resize(grid, 4, 2)
    assert rows_of(g, grid) == [[1, 3, 5, 0], [40, 5, 6, 0]]
    assert g.ds_grid_get(grid, 4, 0) is None


def test_grid_sort_moves_whole_rows(g):
    grid = grid_of(g, [[2, "a"], [1, "b"], [2, "c"]])
    g.ds_grid_sort(grid, 0, False)
    assert rows_of(g, grid) == [[2, "c"], [2, "a"], [1, "b"]]


def test_the_written_format(g):
    grid = grid_of(g, [[1.5, "é"], [None, [True]]])
    expected = struct.pack("<iii id i ii2s iiid", 603, 2, 2, 0, 1.5, 5, 1, 2, "é".encode(), 2, 1, 13, 1)
    assert g.ds_grid_write(grid) == expected.hex().upper()


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize(
    ("kind", "fill", "look", "expected"),
    [
        ("list", "add", ("find_value", 0), "x"),
        ("stack", "push", ("top",), 7),
        ("queue", "enqueue", ("tail",), 7),
        ("map", "set", ("find_value", "x"), 7),
        ("priority", "add", ("find_priority", "x"), 7),
    ],
)
def test_what_is_written_reads_back_and_damage_changes_nothing(target, kind, fill, look, expected):
    g = BuiltIns(target)

    def ds(name, *arguments):
        return getattr(g, f"ds_{kind}_{name}")(*arguments)

    first, second = ds("create"), ds("create")
    ds(fill, first, "x", 7.0)
    text = ds("write", first)
    ds("read", second, text)
    with pytest.raises(GameError, match="undamaged"):
        ds("read", second, text[:36])
    assert ds(look[0], second, *look[1:]) == expected
    assert ds("size", second) == ds("size", first)


def test_arrays_in_the_older_format_have_rows(g):
    list_ = g.ds_list_create()
    g.ds_list_read(list_, struct.pack("<ii iii id", 302, 1, 2, 1, 1, 0, 4).hex())
    assert items(g, list_) == [[4]]


def test_a_secure_save_turns_arrays_into_lists(g):
    map_ = g.ds_map_create()
    g.ds_map_set(map_, "scores", [3.0, 4.0])
    g.ds_map_secure_save(map_, "save.dat")
    assert items(g, g.ds_map_find_value(g.ds_map_secure_load("save.dat"), "scores")) == [3, 4]
    assert g.ds_map_secure_load("missing.dat") == -1


def test_the_result_of_decoding_bad_json_can_be_destroyed():
    g = BuiltIns("windows")
    g.ds_map_destroy(g.json_decode("Not-Json: 1"))
    with pytest.raises(ArgumentError):
        g.ds_map_destroy(0)
