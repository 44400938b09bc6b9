"""The parts of the language that need objects and instances."""

import pytest

from gmlike import GameError
from tests.gml.games import play, write_game

BALLS = [("obj_ball", 10, 0), ("obj_red_ball", 20, 0), ("obj_ball", 30, 0), ("obj_main", 99, 50)]


@pytest.fixture
def among_balls(tmp_path):
    def run(code):
        objects = {"obj_ball": {}, "obj_red_ball": {"Parent": "obj_ball"}, "obj_none": {}, "obj_main": {"step": code}}
        return play(write_game(tmp_path, objects, BALLS, scripts="#macro say show_debug_message"), steps=1)

    return run


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("var sum = 0; with (obj_ball) sum += x; say(sum);", "60"),
        ("var sum = 0; with (all) sum += x; say(sum);", "159"),
        ("with (obj_red_ball) say(x + other.x);", "119"),
        ("with (obj_none) say(1); with (noone) say(2); say(3);", "3"),
        ("var n = 0; with (obj_ball) { if (x == 20) continue; n += x; } say(n);", "40"),
        ("var n = 0; with (obj_ball) { n++; break; } say([n, x]);", "[ 1,99 ]"),
        ("var n = 0; with (obj_ball) { n++; instance_create_depth(0, 0, 0, obj_ball); } say(n);", "3"),
        ("var n = 0; with (obj_ball) { n++; instance_destroy(obj_ball); } say(n);", "1"),
        ("instance_deactivate_object(obj_red_ball); var n = 0; with (obj_ball) n += x; say(n);", "40"),
        ("with (obj_red_ball) with (other) say([x, other.x]);", "[ 99,20 ]"),
        ("with (obj_red_ball) { instance_destroy(); say(x); }", "20"),
        ("with (real(obj_red_ball.id)) say(x);", "20"),
        ("with (-1) say(x);", "99"),
        ("say(other.id == id);", "1"),
        ("obj_ball.y = 5; var sum = 0; with (obj_ball) sum += y; say(sum);", "15"),
        ("obj_ball.x += 1; var sum = 0; with (obj_ball) sum += x; say(sum);", "33"),
        ("obj_ball.list[1] = 2; obj_red_ball.list[1]++; var n = 0; with (obj_ball) n += list[1]; say(n);", "7"),
        ("obj_ball.alarm[1] = 4; var n = 0; with (obj_ball) n += alarm[1]; say(n);", "12"),
        ("all.mark = 1; var n = 0; with (all) n += mark; say(n);", "4"),
        ("target = obj_red_ball; target.x++; say(target.x);", "21"),
        ("var ball = obj_red_ball.id; ball.friend = id; say(ball.friend.y);", "50"),
        ("(instance_create_depth(7, 0, 0, obj_none)).y = 3; say(obj_none.x + obj_none.y);", "10"),
        ("var ball = obj_red_ball.id; ball.hspeed = 3; ball.vspeed = 4; say(ball.speed);", "5"),
        ("alarm[2] = 3; alarm[2]--; say([alarm[2], alarm[3]]);", "[ 2,-1 ]"),
        ("switch (obj_red_ball.object_index) { case obj_ball: say(0); break; case obj_red_ball: say(1); }", "1"),
        ("var x = 1; with (obj_red_ball) say([x, self.x]);", "[ 1,20 ]"),
        ("in = 1; class = 2; world = 3; __dict__ = 4; x += 1; say(in + class + world + __dict__ + x);", "110"),
        ("on_step = 1; __id__ = 2; __active__ = false; say(instance_exists(id) + on_step + __id__);", "4"),
    ],
)
def test_with_and_the_dot(among_balls, code, printed):
    assert among_balls(code) == [printed]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("a = obj_none.x;", "there is no instance of obj_none"),
        ("var ball = noone; a = ball.x;", "not noone"),
        ('with ("obj_ball") {}', "'with' needs an object"),
        ("bbox_left = 1;", "'bbox_left' is read-only"),
        ("var ball = obj_ball.id; ball.bbox_left = 1;", "'bbox_left' is read-only"),
        ('x = "left";', "number"),
        ("with ({}) place_meeting(0, 0, obj_ball);", "place_meeting must be called by an instance"),
        ("with ({}) distance_to_point(0, 0);", "distance_to_point must be called by an instance"),
    ],
)
def test_misuse_is_named(among_balls, code, message):
    with pytest.raises(GameError, match=message):
        among_balls(code)


def test_an_instance_destroyed_in_an_earlier_step_has_no_variables(tmp_path):
    objects = {"obj_b": {}, "obj_a": {"create": "kept = obj_b.id;", "step": "x = kept.x; instance_destroy(kept);"}}
    with pytest.raises(GameError, match=r"(?s)has been destroyed.*step 2"):
        play(write_game(tmp_path, objects), steps=2)


def test_event_inherited_climbs_past_an_object_without_the_event(tmp_path):
    objects = {
        "obj_base": {"create": 'var word = "base"; show_debug_message(word); exit;'},
        "obj_middle": {"Parent": "obj_base"},
        "obj_child": {"Parent": "obj_middle", "create": "inherit();"},
        "obj_last": {"Parent": "obj_child", "create": 'var word = "last"; event_inherited(); show_debug_message(word)'},
    }
    game = write_game(tmp_path, objects, [("obj_last", 0, 0)], scripts="function inherit() { event_inherited(); }")
    assert play(game) == ["base", "last"]


def test_a_function_declared_in_an_event_is_each_instances_own_method(tmp_path):
    objects = {
        "obj_cat": {"create": 'function noise() { return "mew" + string(x); }', "step": "show_debug_message(noise());"},
        "obj_lion": {"Parent": "obj_cat", "create": 'event_inherited(); function noise() { return "roar"; }'},
        "obj_keeper": {"end_step": "var held = obj_lion.noise; show_debug_message(held());"},
    }
    placed = [("obj_cat", 1, 0), ("obj_cat", 2, 0), ("obj_lion", 3, 0), ("obj_keeper", 4, 0)]
    assert sorted(play(write_game(tmp_path, objects, placed), steps=1)) == ["mew1", "mew2", "roar", "roar"]


def test_a_parents_function_wins_when_event_inherited_comes_last(tmp_path):
    objects = {
        "obj_cat": {"create": 'noise = function() { return "mew"; }'},
        "obj_lion": {
            "Parent": "obj_cat",
            "create": 'noise = function() { return "roar"; }; event_inherited(); show_debug_message(noise());',
        },
    }
    assert play(write_game(tmp_path, objects, [("obj_lion", 0, 0)])) == ["mew"]


def test_other_is_the_instance_hit_in_the_event_its_functions_and_its_parents(tmp_path):
    hit = "event_inherited(); with (other) show_debug_message(other.x); show_debug_message(others_x());"
    objects = {
        "obj_wall": {},
        "obj_base": {"collision:obj_wall": "show_debug_message(other.x);"},
        "obj_ball": {"Parent": "obj_base", "collision:obj_wall": hit},
    }
    placed = [("obj_wall", 5, 0), ("obj_ball", 1, 0)]
    game = write_game(tmp_path, objects, placed, scripts="function others_x() { return other.x; }")
    assert play(game, steps=1) == ["5", "1", "5"]


def test_statics_are_shared_by_instances_and_not_by_worlds(tmp_path):
    create = "count = function() { static calls = 0; return ++calls; }; show_debug_message(count());"
    game = write_game(tmp_path, {"obj_a": {"create": create}}, [("obj_a", 0, 0)] * 2)
    assert play(game) == play(game) == ["1", "2"]


def test_a_global_pragma_in_an_event_runs_before_the_room(tmp_path):
    create = 'show_debug_message(global.ready); gml_pragma("global", "global.ready = 1;");'
    assert play(write_game(tmp_path, {"obj_a": {"create": create}})) == ["1"]
