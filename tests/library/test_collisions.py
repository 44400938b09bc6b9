"""Tests between plain figures, and collision queries as GML calls them."""

import pytest

from gmlike.errors import GameError
from gmlike.library import collisions
from tests.support import run_gml

TRIANGLE = 0, 0, 10, 0, 0, 10


def test_points():
    assert collisions.point_in_rectangle(10, 0, 0, 0, 10, 10)
    assert not collisions.point_in_rectangle(5, 5, 10, 10, 0, 0)
    assert [collisions.point_in_circle(3, y, 0, 0, 5) for y in (4, 4.000001)] == [True, False]
    assert [collisions.point_in_triangle(5, y, *TRIANGLE) for y in (0, 4, 5, -1)] == [True, True, False, False]
    assert not collisions.point_in_triangle(1, 1, 0, 0, 1, 1, 2, 2)


def test_rectangles():
    sources = [(1, 1, 2, 2), (2, 2, 1, 1), (-5, 1, 20, 2), (-20, -20, 20, 20), (11, 11, 12, 12)]
    assert [collisions.rectangle_in_rectangle(*box, 0, 0, 10, 10) for box in sources] == [1, 1, 2, 2, 0]
    assert [collisions.rectangle_in_circle(*box, 0, 0, 10) for box in sources] == [1, 1, 2, 2, 0]
    assert [collisions.rectangle_in_triangle(*box, *TRIANGLE) for box in sources] == [1, 1, 2, 2, 0]
    assert collisions.rectangle_in_triangle(6, 6, 9, 9, *TRIANGLE) == 0


def test_queries_from_gml_and_from_a_struct():
    source = """
        var list = ds_list_create();
        with ({}) show_debug_message(collision_point(0, 0, all, true, true));
        show_debug_message(collision_circle_list(0, 0, 9, [all, noone], true, false, list, true));
    """
    assert run_gml(source) == ["-4", "0"]


def test_a_wrong_target_is_named():
    with pytest.raises(GameError, match=r'collision_point: argument 3 \(obj\) must be an object.*"wall"'):
        run_gml('collision_point(0, 0, "wall", true, true);')
