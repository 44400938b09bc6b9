"""Methods, classes, literals and annotations in a port. That they mean the same is for `test_same_results.py`."""

import functools
import re
from pathlib import Path

import pytest

from gmlike import Instance, World, loading
from gmlike.assets import Code
from gmlike.formats.room_files.writing import write_game
from gmlike.porting.code import games, port_game, port_script
from gmlike.profile import Profile

CASES = Path(__file__).parents[1] / "cases"


@functools.cache
def case(name):
    return port_game(loading.read(CASES / f"{name}.toml"))


def played(name, folder, edit=lambda files: files):
    write_game(case(name).game, folder, edit(dict(case(name).files)))
    return loading.load(folder)


@pytest.fixture
def ported(tmp_path, monkeypatch):
    """The Python of a game, given each object's events. It is not formatted, to save time."""
    monkeypatch.setattr(games, "run_ruff", dict)

    def port(header="", scripts=(), **objects):
        lines = [header, "room = { width = 64, height = 64 }", f"scripts = {[*scripts]!r}"]
        for name, events in objects.items():
            for event, code in events.items():
                lines.append(f"objects.{name}.{event if event == 'parent' else f'events.{event}'} = '''{code}'''")
        (room := tmp_path / "room.toml").write_text("\n".join(lines))
        return "\n".join(port_game(loading.read(room)).files.values())

    return port


@pytest.mark.parametrize(
    "wanted",
    [
        "    def land(self, hard: bool = False) -> None:",
        "class Potion(Struct):",
        "    def use(self, who: ObjHero) -> None:\n        who.hp += self.heal",
        "boss = one(self, ObjBoss)\n        if boss.plan[boss.at].kind",
        "self.bag[0].use(self)",
        "self.sprite_index in (spr_a, spr_b)",
        "for it in near:",
        "self.pace = [2, 3.5]",
        'keyboard.is_down("vk_right")',
        "    bag: list[Potion]\n",
        "class Globals(Struct):\n    world: GameWorld\n    coins: int\n",
    ],
)
def test_the_noisy_game_reads_plainly(wanted):
    assert wanted in "\n".join(case("noisy").files.values())


def test_deep_recursion_and_large_sums_are_as_in_gml(tmp_path):
    assert played("recursion", tmp_path / "a").instances()[0].r == 1500
    # The 1,601st Fibonacci number is above 10^334.
    assert played("overflow", tmp_path / "b").instances()[0].r == "inf"


def test_a_method_added_to_a_child_overrides_and_may_import(tmp_path):
    def add_method(files):
        files["game/objects/obj_hero.py"] += """
    def walk(self, dx, after):
        from game.objects import ObjWall

        self.saw_wall = isinstance(self.instance_nearest(0, 0, ObjWall), ObjWall)
        super().walk(2 * dx, lambda: None)
"""
        return files

    world = played("methods", tmp_path, add_method)
    world.step(2)
    (hero,) = world.instances("obj_hero")
    assert (hero.x, hero.saw_wall) == (2 * 2 * 4, True)


def test_a_method_that_a_variable_hides_gets_a_warning():
    class Door(Instance):
        def on_create(self):
            self.opened = self._opened

        def _opened(self): ...

    class Gate(Door):
        def opened(self): ...

    (world := World()).create(Gate, 0, 0)
    with pytest.warns(UserWarning, match="Gate.opened will not run.*Override _opened"):
        world.step()


HERO = {"create": "hp = 3;", "step": "hp -= 1; if (hp <= 0) probe();"}


@pytest.mark.parametrize(
    "elsewhere",
    [
        "hp = 0.3;",
        'var data = json_parse("{}"); data.hp = 0.3; data.a.hp = 0.3; data[$ string(x)] = 0.3;',
        "bag = { hp: 0.3 }; variable_instance_set(id, string(x), 0.3);",
    ],
)
def test_a_variable_is_tracked_by_its_owner(ported, elsewhere):
    assert "if self.hp <= 0:" in ported(hero=HERO, rock={"create": elsewhere})


@pytest.mark.parametrize(
    "rock",
    [
        {"create": "hero.hp = 0.3;"},
        {"create": "with (all) hp = 0.3;"},
        {"create": "hp = 0.3;", "parent": "hero"},
        {"create": "hp = 0.3; instance_change(hero, false);"},
        {"create": "instance_create_depth(0, 0, 0, hero, { hp: 0.3 });"},
        {"create": 'var name = "hp"; variable_instance_set(instance_find(hero, 0), name, 0.3);'},
    ],
)
def test_a_fraction_that_reaches_a_variable_keeps_the_tolerance(ported, rock):
    assert "at_most(self.hp, 0)" in ported(hero=HERO, rock=rock)


@pytest.mark.parametrize(
    ("step", "wanted"),
    [
        ("half = 3; half -= 0.5; if (half < 1) probe();", "if self.half < 1:"),
        ("near = instance_place(x, y, rock);", "near: Rock | Noone"),
        ("with (instance_create_depth(0, 0, 0, rock)) size = 2;", "Rock)\n        rock.size = 2"),
        ("with (rock) instance_destroy();", "for rock in self.world.each(Rock):"),
        ("x = rock.x; instance_destroy(rock); y = rock.y;", "self.y = one(self, Rock).y"),
        ("image_blend = #E63212; draw_set_colour(1192678);", "0x1232E6\n        draw_set_colour(self.world, 0x1232E6)"),
        ('var m = ds_map_create(); m[? "a"] = 1; probe(m[? "a"] + 1); ds_map_destroy(m);', "m: dict[str, int] = {}"),
        ("var l = ds_list_create(); kept = l; ds_list_destroy(l);", "ds_list_create(self.world)"),
        ("var a; a[0][0] = 1; a[0][1] = 2; a[1][0] = 3; probe(a);", "a: list[list[int]] = [[1, 2], [3]]"),
        ("array_sort([2, 1], function (a, b) { return a - b; });", "def _array_sort_callback(self, a: int, b: int)"),
    ],
)
def test_a_step_event(ported, step, wanted):
    assert wanted in ported(hero={"step": step}, rock={"create": "size = 1;"})


def test_a_script_is_typed_by_its_callers(ported):
    text = ported(scripts=["function hurt(by) { hp -= by; return hp > 0; }"], hero={"create": "hp = 3; hurt(1);"})
    assert "def hurt(self: Hero, by: int) -> bool:" in text


def test_objects_that_use_each_other_go_through_their_package(ported):
    text = ported(hero={"step": "instance_exists(rock);"}, rock={"step": "instance_exists(hero);"})
    assert "self.instance_exists(objects.Rock)" in text and "self.instance_exists(objects.Hero)" in text


def test_pure_maths_needs_no_world():
    source = "function side(a, b) { return sqrt(a * a + b * b); }\nfunction gcd(a, b) { return b ? gcd(b, a % b) : a; }"
    exec(port_script(Code(source, "maths.gml"), Profile(target="windows")), names := {})
    assert (names["side"](3, 4), names["gcd"](12, 18)) == (5, 6)


@pytest.mark.parametrize(("event", "wanted"), [("step", "def hurt(self)"), ("create", "self.hurt = self._hurt")])
def test_a_method_that_is_asked_for_by_name_must_be_there_by_then(ported, event, wanted):
    asks = 'with (hero) if (variable_instance_exists(id, "hurt")) hurt();'
    assert wanted in ported(hero={"create": "hurt = function () { x = 0; };"}, rock={event: asks})


def test_a_class_does_not_declare_what_only_another_classs_method_uses(ported):
    run = "function run(scope, action) { method(scope, action)(); }"
    objects = {name: {"create": f"function act() {{ {name}_count = 1; }} run(id, act);"} for name in ("hero", "rock")}
    assert ported(scripts=[run], **objects).count("hero_count: int") == 1


def test_an_object_may_be_called_instance(ported):
    assert "(Rock, name='Instance'):" in ported(rock={"step": "x = 1;"}, Instance={"parent": "rock"})


def test_an_old_script_gets_names_a_docstring_and_no_self():
    source = """
        /// approach(value, goal, step)
        /// Move a value toward a goal.
        /// @param value Where it is
        var start = argument0;
        return start + clamp(argument1 - start, -argument[2], argument[2]);
    """
    text = port_script(Code(source.replace("/// @param value Where it is", ""), "approach.gml"), Profile())
    assert "def approach(start: float, goal: float, step: float) -> float:" in text
    exec(text, names := {})
    assert names["approach"](1, 10, 4) == 5 and names["approach"].__doc__ == "Move a value toward a goal."
    assert re.search(r"Args:\s+start: Where it is", port_script(Code(source, "approach.gml"), Profile()))
