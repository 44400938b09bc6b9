"""The parts of the language that need objects and instances."""

import pytest

from gmlike import GameError
from tests.gml.games import play, write_game
from tests.support import run_gml

BALLS = [("obj_ball", 10, 0), ("obj_red_ball", 20, 0), ("obj_ball", 30, 0), ("obj_main", 99, 50)]


@pytest.fixture
def among_balls(tmp_path):
    def run(code, **keys):
        objects = {"obj_ball": {}, "obj_red_ball": {"Parent": "obj_ball"}, "obj_none": {}, "obj_main": {"step": code}}
        return play(write_game(tmp_path, objects, BALLS, scripts="#macro say show_debug_message", **keys), steps=1)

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
        ("var n = 0; with (obj_ball) { n++; instance_destroy(obj_ball); } say(n);", "3"),
        ("instance_deactivate_object(obj_red_ball); var n = 0; with (obj_ball) n += x; say(n);", "40"),
        ("with (obj_red_ball) with (other) say([x, other.x]);", "[ 99,20 ]"),
        ("with (obj_red_ball) { instance_destroy(); say(x); }", "20"),
        ("with (real(obj_red_ball.id)) say(x);", "20"),
        ("with (-1) say(x);", "99"),
        ("say(other.id == id);", "1"),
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
    ("code", "on_windows", "on_html5"),
    [
        ("obj_ball.y = 5; var sum = 0; with (obj_ball) sum += y; say(sum);", "15", "5"),
        ("obj_ball.x += 1; var sum = 0; with (obj_ball) sum += x; say(sum);", "33", "61"),
        ("var kind = obj_ball; kind.y++; var sum = 0; with (obj_ball) sum += y; say(sum);", "3", "1"),
        ("with (all) a = [0]; obj_ball.a[0] = 2; var n = 0; with (obj_ball) n += a[0]; say(n);", "6", "2"),
        ("obj_ball.alarm[1] = 4; var n = 0; with (obj_ball) n += alarm[1]; say(n);", "12", "2"),
    ],
)
def test_assigning_through_an_object_sets_all_instances_on_windows_and_the_first_on_html5(
    among_balls, code, on_windows, on_html5
):
    assert among_balls(code, target="windows") == [on_windows]
    assert among_balls(code, target="html5") == [on_html5]


@pytest.mark.parametrize(
    ("target", "of_object", "of_all"), [("html5", "102030", "10203099"), ("windows", "302010", "10203099")]
)
def test_the_order_of_with(among_balls, target, of_object, of_all):
    code = "var s = ''; with (%s) s += string(x); say(s);".replace("'", '"')
    assert among_balls(code % "obj_ball", target=target) == [of_object]
    assert among_balls(code % "all", target=target) == [of_all]


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize("removal", ["instance_destroy", "instance_deactivate_object"])
@pytest.mark.parametrize(("version", "visits"), [("2.0", "1"), ("2.3.1", "3"), ("2024.14", "3")])
def test_with_visits_an_instance_that_the_loop_has_removed(among_balls, target, removal, version, visits):
    code = f"var n = 0; with (obj_ball) {{ n++; {removal}(obj_ball); }} say(n);"
    assert among_balls(code, target=target, gamemaker=version) == [visits]


@pytest.mark.parametrize("use", ["say(ball.x);", "ball.x = 20; say(20);", "say(real(ball).x);"])
def test_a_dot_on_an_instance_destroyed_in_this_step(among_balls, use):
    code = f"var ball = obj_red_ball.id; instance_destroy(ball); {use}"
    assert among_balls(code, target="windows", gamemaker="2.3.3") == ["20"]
    assert among_balls(code, target="html5") == ["20"]
    with pytest.raises(GameError, match="has been destroyed"):
        among_balls(code, target="windows", gamemaker="2024.14")


def test_an_instance_that_has_destroyed_itself_can_still_be_self_and_other(among_balls):
    code = "me = self; instance_destroy(); say(me.x); var copy = self; with (obj_red_ball) say(other.x + copy.x);"
    assert among_balls(code, target="windows") == ["99", "198"]


def test_the_variable_functions_still_reach_an_instance_that_has_destroyed_itself(among_balls):
    code = 'v = 7; instance_destroy(); variable_instance_set(id, "v", self[$ "v"] + 1); say(v);'
    assert among_balls(code, target="windows") == ["8"]


def test_destroying_a_reference_that_is_no_instance_does_nothing(among_balls):
    timer = "time_source_create(time_source_game, 5, time_source_units_frames, function() {})"
    code = f"instance_destroy({timer}); instance_destroy(ds_list_create()); say(instance_number(all));"
    assert among_balls(code, target="windows") == ["4"]


@pytest.mark.parametrize("owner", ["", "other.", "me.", "obj_main."])
def test_alarm_with_no_index_is_alarm_0(among_balls, owner):
    code = "me = [id][0]; say(A <= 0); A = 3; A += 2; A--; say([A, alarm[0], alarm[1]]);".replace("A", f"{owner}alarm")
    assert among_balls(code) == among_balls(f"var f = function() {{ {code} }}; f();") == ["1", "[ 4,4,-1 ]"]


def test_a_struct_may_have_a_variable_called_alarm(among_balls):
    code = "var s = {alarm: 1}; s.alarm += 2; say(s.alarm); with (s) { alarm = [7]; say(alarm); }"
    assert among_balls(code) == ["3", "[ 7 ]"]


def test_assigning_a_variable_to_itself_does_not_read_it(among_balls):
    assert among_balls('if (x) later = later; say(variable_instance_exists(id, "later"));') == ["0"]
    assert among_balls("a = 2; a += a; with (obj_red_ball) a = other.a; say(obj_red_ball.a);") == ["4"]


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


def test_with_undefined_visits_nothing():
    assert run_gml("var n = 0, v = undefined; with (v) n++; show_debug_message(n);") == ["0"]


@pytest.mark.parametrize("value", ["function() {}", "{}"])
def test_a_struct_or_a_method_is_greater_than_any_number(value):
    assert run_gml(f"var f = {value}; show_debug_message([f >= 100000, 5 < f, f < 5]);") == ["[ 1,1,0 ]"]


def test_view_enabled_ignores_an_index():
    assert run_gml("view_enabled[1] = true; show_debug_message([view_enabled, view_enabled[0]]);") == ["[ 1,1 ]"]


def test_among_many_variables_a_hint_comes_from_the_nearest_names():
    source = 'var s = {speed_x: 1}; for (var i = 0; i < 999; i++) s[$ "name" + string(i)] = i; var v = s.speed_y;'
    with pytest.raises(GameError, match="Did you mean 'speed_x'"):
        run_gml(source)
