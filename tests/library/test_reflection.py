import pytest

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.reflection import collector, variables
from gmlike.values import ALL, GLOBAL, NOONE, Struct
from tests.gml.games import play, write_game
from tests.library.printing import check, check_error

PYTHON_NAMES = [
    *("__class__", "__dict__", "__statics__", "__id__", "__init__", "__box__", "__address__"),
    *("world", "on_step", "place_meeting", "gml_world", "\uff3f\uff3fclass\uff3f\uff3f", "_\uff3fdict__", ""),
]
FAMILY = """
    function Parent() constructor { static shared = 1; own = 2; }
    function Child() : Parent() constructor {}
    var child = new Child();
"""


class Thing(Instance):
    def on_step(self):
        self.x += 1


@pytest.fixture
def thing():
    return World().create(Thing, 10, 20)


@pytest.mark.parametrize("name", PYTHON_NAMES)
def test_pythons_names_are_ordinary_variables(thing, name):
    world = thing.world
    for scope in (thing, Struct(world, Struct(world)), world.globals):
        assert not variables.struct_exists(thing, scope, name)
        assert variables.struct_get(thing, scope, name) is None
        variables.struct_remove(thing, scope, name)
        variables.struct_set(thing, scope, name, 7.0)
        assert variables.struct_get(thing, scope, name) == 7
        assert variables.struct_get_names(thing, scope) == [name]
        assert scope.world is world
    world.step()
    assert thing.x == 11


def test_an_instance_can_be_named_in_every_way(thing):
    for target in (thing, float(thing.id), Thing, ALL, -1.0):
        assert variables.struct_get(thing, target, "y") == 20
    assert variables.find_scope(thing, GLOBAL) is thing.world.globals
    assert variables.struct_get(thing, NOONE, "y") is None
    assert variables.struct_names_count(thing, 123456.0) == -1


def test_built_in_variables_keep_their_rules(thing):
    variables.struct_set(thing, thing, "hspeed", -3.0)
    variables.struct_remove(thing, thing, "hspeed")
    assert (thing.hspeed, variables.struct_get(thing, thing, "speed")) == (-3, 3)
    assert variables.struct_get(thing, thing, "id") is thing
    assert variables.struct_get_names(thing, thing) == []
    with pytest.raises(GameError, match="'bbox_left' is read-only"):
        variables.struct_set(thing, thing, "bbox_left", 0.0)


def test_struct_variables():
    check({
        "[struct_get_names(s), variable_struct_names_count(s)]": '[ [ "a","id" ],2 ]',
        '[struct_exists(s, "a"), variable_struct_exists(s, "b"), s[$ "id"]]': "[ 1,0,3 ]",
        "global.seen": '[ "a",undefined,"id",3 ]',
    }, """
        var s = {a: undefined, b: 2};
        struct_set_from_hash(s, variable_get_hash("id"), 3);
        struct_remove_from_hash(s, variable_get_hash("b"));
        global.seen = [];
        struct_foreach(s, function(name, value) { array_push(global.seen, name, value); });
    """)  # fmt: skip
    check_error('struct_get([], "a");', "must be a struct or an instance")


def test_any_whole_number_is_a_hash():
    check({
        "[struct_get_from_hash(s, key), struct_get_from_hash(s, key + 1)]": '[ "box",undefined ]',
        '[struct_get_from_hash(s, 100000), struct_get_from_hash(s, variable_get_hash("a"))]': '[ "near",1 ]',
    }, """
        var s = {a: 1}, key = 3 + (5 << 11) + (7 << 22);
        struct_set_from_hash(s, key, "box");
        struct_set_from_hash(s, 100000, "near");
    """)  # fmt: skip


def test_self_is_a_struct_where_id_is_a_handle(tmp_path):
    create = """
        hp = 3;
        show_debug_message([typeof(self), typeof(id), is_handle(self), is_handle(id), string(self)]);
        toString = function() { return $"crate {hp}"; };
        show_debug_message([string(self), $"a {self}", string(id)]);
    """
    printed = play(write_game(tmp_path, {"obj_a": {"create": create}}, target="windows"))
    assert printed == ['[ "struct","ref",0,1,"{ hp : 3 }" ]', '[ "crate 3","a crate 3","ref instance 100001" ]']


def test_a_reference_for_the_debug_overlay_is_a_handle():
    check({'is_handle(ref_create({hp: 1}, "hp"))': "1"})


def test_globals_include_script_functions():
    check(
        {'[global.n, variable_global_exists("m"), variable_global_get("f")()]': "[ 1,0,2 ]"},
        'function f() { return 2; } variable_global_set("n", 1);',
    )  # fmt: skip


def test_the_static_chain():
    check({
        '[child[$ "shared"], struct_exists(child, "shared"), struct_get_names(child)]': '[ 1,1,[ "own" ] ]',
        "[instanceof(child), instanceof({}), instanceof(1)]": '[ "Child","struct",undefined ]',
        "[is_instanceof(child, Parent), is_instanceof(new Parent(), Child), is_instanceof(1, Child)]": "[ 1,0,0 ]",
        "static_get(static_get(child)) == static_get(Parent)": "1",
        "static_get(static_get(static_get(Parent)))": "undefined",
        "[instanceof(loaded), loaded.shared, instanceof(adopted), adopted.own]": '[ "Child",1,"Parent",2 ]',
    }, FAMILY + """
        var loaded = {}, adopted = {};
        static_set(loaded, static_get(Child));
        with (adopted) script_execute(Parent);
    """)  # fmt: skip
    check_error(FAMILY + "static_set(static_get(Parent), static_get(Child));", "does not lead back")


def test_a_clone_mirrors_its_original():
    check({
        "[copy.list == s.list, copy.list == copy.again, copy.me == copy, copy.list]": "[ 0,1,1,[ 1 ] ]",
        "[method_get_self(copy.early) == copy.inner, instanceof(copy.inner)]": '[ 1,"Child" ]',
        "[shallow == s, shallow.list == s.list]": "[ 0,1 ]",
    }, FAMILY + """
        var s = {early: method(child, function() {}), inner: child, list: [1]};
        s.again = s.list;
        s.me = s;
        var copy = variable_clone(s), shallow = variable_clone(s, 0);
    """)  # fmt: skip


def test_methods_and_scripts():
    setup = "function total(a, b = 0) { return n + a + b; } var s = {n: 100}, bound = method(s, total); n = 0;"
    check({
        "[bound(1), method_call(bound, [1, 2, 3], 1), method(undefined, bound)(1)]": "[ 101,105,1 ]",
        "[method_get_self(bound) == s, method_get_index(bound) == total, method_get_index(3)]": "[ 1,1,undefined ]",
        "[script_execute(total, 1, 2), script_execute_ext(max, [9, 1, 2], -1, -2)]": "[ 3,2 ]",
        "[script_exists(total), script_exists(bound), script_exists(-1)]": "[ 1,0,0 ]",
        "[script_get_name(total), script_get_name(noone)]": '[ "total","<undefined>" ]',
        "[script_execute(bound, 1), script_execute(noone)]": "[ 101,0 ]",
    }, setup)  # fmt: skip
    check({"script_execute(bound, 1)": "1"}, setup, target="windows")
    check_error("script_execute(noone);", "a script or a function", target="windows")
    check_error('method({}, "abs");', "must be a function")


def test_a_weak_reference_dies_at_a_fixed_step_even_in_a_cycle(thing):
    world = thing.world
    thing.kept, lost = [Struct(world)], Struct(world)
    lost.itself = lost
    thing.weak = [collector.weak_ref_create(thing, target) for target in (thing.kept[0], lost, thing)]
    world.step(collector.STEPS_BETWEEN_SWEEPS - 1)
    assert list(map(collector.weak_ref_alive, thing.weak)) == [True, True, True]
    world.step()
    assert [reference.ref for reference in thing.weak] == [thing.kept[0], None, thing]

    thing.kept.clear()
    collector.gc_collect(world)
    assert collector.weak_ref_any_alive(thing.weak, 0, 2) is True
    world.step()
    assert collector.weak_ref_any_alive(thing.weak, 0, 2) is False


def test_weak_references_in_gml():
    check({
        "[instanceof(weak), weak.ref.n]": '[ "weakref",1 ]',
        "[weak_ref_alive({}), weak_ref_any_alive([weak, 1])]": "[ undefined,undefined ]",
        "[gc_is_enabled(), gc_get_target_frame_time(), gc_get_stats().gc_frame]": "[ 0,100,0 ]",
    }, "var weak = weak_ref_create({n: 1}); gc_enable(false);", target="windows")  # fmt: skip


def test_the_self_of_a_destroyed_instance_is_a_struct_while_with_visits_it(tmp_path):
    step = """
        var describe = function(it) { return [typeof(it), is_numeric(it), it.v]; }, last = noone;
        with (obj_b) { show_debug_message(describe(self)); instance_destroy(obj_b); last = id; }
        show_debug_message(typeof(last));
    """
    objects = {"obj_a": {"step": step}, "obj_b": {"create": "v = 5;"}}
    game = write_game(tmp_path, objects, [("obj_a", 0, 0), ("obj_b", 0, 0), ("obj_b", 0, 0)], target="windows")
    assert play(game, steps=1) == ['[ "ref",1,5 ]', '[ "struct",0,5 ]', "ref"]


def test_setting_by_name_is_checked_like_a_dot():
    setup = "var a = audio_effect_create(AudioEffectType.Gain), b = audio_effect_create(AudioEffectType.Gain);"
    check({"[a.gain, b.gain]": "[ 0,0 ]"}, f'{setup} a.gain = -2; b[$ "gain"] = -2;')
