"""The log of a step's collision queries."""

import sys
from types import FunctionType

import pytest

from gmlike import GameError, Instance, Sprite, World, builtins, load
from gmlike.library.registry import registry
from gmlike.window.debugger.query_log import MAX_PER_INSTANCE
from gmlike.window.debugger.step_log import StepLog

ROOM = """
room = { width = 200, height = 100 }
sprites.spr_box = { width = 10, height = 10 }
objects.obj_wall = { sprite = "spr_box", solid = true }
objects.obj_asker = { sprite = "spr_box", events.step = { file = "step.gml" } }
instances = [{ object = "obj_wall", x = 50, y = 0 }, { object = "obj_asker", x = 0, y = 0 }]
"""
QUERY_PREFIXES = ("place_", "position_", "collision_", "instance_place", "instance_position")
# The first tests the grid, and the others act on instances and return nothing.
NOT_QUERIES = {"place_snapped", "position_change", "position_destroy"}
QUERIES = sorted({name for name in registry().functions if name.startswith(QUERY_PREFIXES)} - NOT_QUERIES)


def logged(tmp_path, code):
    (tmp_path / "room.toml").write_text(ROOM)
    (tmp_path / "step.gml").write_text(code)
    world, log = load(tmp_path / "room.toml"), StepLog()
    log.watch(world.step)
    return log


def test_each_query_has_its_shape_its_result_and_its_line(tmp_path):
    calls = {
        "place_meeting(45, 2, obj_wall)": ("mask", (45, 2, 55, 12), True),
        "place_meeting(x + 1, y, obj_wall)": ("mask", (1, 0, 11, 10), False),
        "place_free(45, 0)": ("mask", (45, 0, 55, 10), True),
        "place_empty(20, 0)": ("mask", (20, 0, 30, 10), False),
        "instance_place(20, 0, obj_wall)": ("mask", (20, 0, 30, 10), False),
        "instance_place_list(45, 0, obj_wall, ds_list_create(), false)": ("mask", (45, 0, 55, 10), True),
        "position_empty(55, 5)": ("point", (55, 5, 55, 5), True),
        "instance_position(55, 5, obj_wall)": ("point", (55, 5, 55, 5), True),
        "collision_line(90, 5, 20, 6, obj_wall, false, true)": ("line", (90, 5, 20, 6), True),
        "collision_rectangle(20, 20, 30, 40, all, false, true)": ("rectangle", (20, 20, 30, 40), False),
        "collision_circle(45, 5, 8, obj_wall, false, true)": ("ellipse", (37, -3, 53, 13), True),
        "collision_point_list(30, 5, all, false, true, ds_list_create(), false)": ("point", (30, 5, 30, 5), False),
    }
    log = logged(tmp_path, "".join(f"answer = {call};\n" for call in calls))
    assert [(query.shape, query.corners, query.hit) for query in log.queries] == list(calls.values())
    assert [query.function for query in log.queries] == [call.partition("(")[0] for call in calls]
    assert [query.place.line for query in log.queries] == list(range(1, len(calls) + 1))
    assert {query.instance.__asset_name__ for query in log.queries} == {"obj_asker"}
    assert [[str(each) for each in query.found] for query in log.queries] == [
        ["obj_wall 100001"] * hit for _, _, hit in calls.values()
    ]
    assert [query.targets for query in log.queries[1:4]] == [("obj_wall",), ("solid",), ("all",)]


def test_a_list_query_has_all_that_it_hit(tmp_path):
    (query,) = logged(tmp_path, "collision_line_list(0, 5, 90, 5, all, false, false, ds_list_create(), true);").queries
    assert sorted(map(str, query.found)) == ["obj_asker 100002", "obj_wall 100001"]


@pytest.mark.parametrize(
    "ask",
    [
        lambda it, tiles: it.place_meeting(20, 12, tiles),
        lambda it, tiles: it.collision_line(17, 0, 17, 30, tiles, False, True),
        lambda it, tiles: it.collision_point(17, 17, [tiles], False, True),
        lambda it, tiles: builtins.tilemap_get_at_pixel(it.world, tiles, 17, 17),
        lambda it, tiles: builtins.tilemap_get(it.world, tiles, 1, 2),
    ],
)
def test_a_query_of_a_tile_map_has_the_tile_that_it_hit(ask):
    class Asker(Instance, sprite=Sprite(4, 6)):
        pass

    world, log = World(), StepLog()
    asker, tiles = world.create(Asker, 0, 0), world.create_tilemap("Floor", ["...", "...", ".#."], 16, 8)
    log.watch(lambda: ask(asker, tiles))
    (query,) = log.queries
    assert [(str(each), each.area) for each in query.found] == [("tile on Floor (1, 2)", (16, 16, 32, 24))]


@pytest.mark.parametrize("name", QUERIES)
def test_every_registered_collision_query_is_logged(tmp_path, name):
    special = {"obj": "obj_wall", "object_id": "obj_wall", "list": "ds_list_create()"}
    arguments = ", ".join(special.get(parameter.name, "1") for parameter in registry().functions[name].parameters)
    log = logged(tmp_path, f"answer = {name}({arguments});")
    assert [(query.function, query.hit) for query in log.queries] == [(name, name == "position_empty")]


def test_a_tile_lookup_is_logged_as_a_point(tmp_path):
    (query,) = logged(tmp_path, "answer = tilemap_get_at_pixel(-1, 3, 4);").queries
    assert (query.shape, query.corners, query.hit) == ("point", (3, 4, 3, 4), False)
    assert query.instance.__asset_name__ == "obj_asker"


def test_another_function_with_a_query_s_name_and_code_is_not_logged():
    class Asker(Instance, sprite=Sprite(4, 4)):
        pass

    real, instance, log = Instance.place_free, World().create(Asker, 0, 0), StepLog()
    copy = FunctionType(real.__code__.replace(), real.__globals__)
    log.watch(lambda: (copy(instance, 1, 2), real(instance, 3, 4)))
    assert [query.corners for query in log.queries] == [(3, 4, 7, 8)]


def test_a_moving_function_is_blamed_on_the_line_that_called_it(tmp_path):
    log = logged(tmp_path, "\nmove_and_collide(48, 0, obj_wall);")
    assert {query.place.line for query in log.queries} == {2}
    assert {query.hit for query in log.queries} == {True, False}


def test_a_flood_is_counted_and_not_kept(tmp_path):
    log = logged(tmp_path, "for (var i = 0; i < 500; i++) answer = place_meeting(i, 0, obj_wall);")
    assert (len(log.queries), sum(log.query_log.counts.values())) == (MAX_PER_INSTANCE, 500)


def test_a_hit_after_a_flood_of_misses_is_kept(tmp_path):
    log = logged(tmp_path, "for (var i = -500; i <= 41; i++) answer = place_meeting(i, 0, obj_wall);")
    assert [query.offset for query in log.queries if query.hit] == [(41, 0)]


def test_python_is_logged_too_and_a_failure_leaves_no_hook():
    class Asker(Instance, sprite=Sprite(4, 4)):
        def on_step(self):
            self.place_free(1, 2)
            self.place_meeting(0, 0, "nonsense")

    world, log, before = World(), StepLog(), sys.getprofile()
    world.create(Asker, 0, 0)
    limits = world.watchdog.limits
    with pytest.raises(GameError):
        log.watch(world.step)
    assert [query.place.excerpt.strip() for query in log.queries] == ["self.place_free(1, 2)"]
    assert (sys.getprofile(), world.watchdog.limits) == (before, limits)
