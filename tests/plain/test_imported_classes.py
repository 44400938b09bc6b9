"""A port's classes as a test imports them, and the mistakes in them that get a warning."""

import importlib
import sys
import warnings

import pytest

from gmlike import Instance, Sprite, World, load

FILES = {
    "game.toml": """
        room = { width = 64, height = 64 }
        sprites.spr_box = { width = 8, height = 8 }
        objects.obj_actor = { python = "game/objects/obj_actor.py:ObjActor" }
        objects.obj_hero = { sprite = "spr_box", parent = "obj_actor", python = "game/objects/obj_hero.py:ObjHero" }
        instances = [{ object = "obj_hero", x = 0, y = 0 }]
        """,
    "game/__init__.py": "from . import objects\n",
    "game/late.py": "PACE = 1\n",
    "game/objects/__init__.py": "from .obj_actor import ObjActor\nfrom .obj_hero import ObjHero\n",
    "game/objects/obj_actor.py": """
from gmlike import Instance
from gmlike.runtime import EventFunction, method_of

def walk(self, dx):
    self.x += dx

def rest_2(self):
    pass

class ObjActor(Instance, name="obj_actor"):
    walk = EventFunction(walk)

    def on_create(self):
        self.walk = method_of(self, walk)
        self.rest = method_of(self, rest_2)
""",
    "game/objects/obj_hero.py": """
from .obj_actor import ObjActor

steps = 0
log = []

class ObjHero(ObjActor, name="obj_hero"):
    made = 0

    def on_step(self):
        global steps
        import game.late
        from game.late import PACE
        from .. import late, objects

        assert late is game.late and objects.ObjHero is ObjHero
        steps += 1
        ObjHero.made += 1
        log.append(0)
        self.counts = steps, ObjHero.made, len(log)
        self.walk(PACE)
""",
}


def write(folder, **more):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + more.get(name.split("/")[-1].removesuffix(".py"), ""))
    return folder


@pytest.fixture
def port(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "port")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield write(tmp_path / "port")
    for name in [name for name in sys.modules if name.partition(".")[0] == "game"]:
        del sys.modules[name]


def hero_class():
    importlib.invalidate_caches()
    return importlib.import_module("game.objects.obj_hero").ObjHero


def hero_of(folder, steps=0):
    world = load(folder)
    world.step(steps)
    return world.instances("obj_hero")[0]


@pytest.mark.parametrize("is_imported_first", [True, False])
def test_the_imported_class_plays_and_worlds_stay_apart(port, is_imported_first):
    if is_imported_first:
        hero_class()
    first = hero_of(port, 3)
    cls, second = hero_class(), hero_of(port, 1)
    first.world.step()
    assert type(first) is type(second) is cls
    assert (first.counts, second.counts, first.sprite_index.name) == ((4, 4, 4), (1, 1, 1), "spr_box")


def test_a_monkeypatch_takes_effect_before_and_after_loading(port, monkeypatch):
    hero_of(port, 2)
    monkeypatch.setattr(hero_class(), "made", 100)
    hero = hero_of(port, 1)
    assert hero.counts == (1, 101, 1)
    monkeypatch.setattr(hero_class(), "on_step", lambda self: setattr(self, "x", 50))
    monkeypatch.setattr(hero_class(), "on_end_step", lambda self: setattr(self, "y", 60), raising=False)
    hero.world.step()
    assert (hero.x, hero.y) == (50, 60)


def test_two_ports_of_one_name_keep_their_own_modules(port, tmp_path):
    other = write(tmp_path / "other", late="PACE = 5\n")
    heroes = hero_of(port), hero_of(other)
    assert type(heroes[0]) is hero_class()
    heroes += (hero_of(other),)
    for hero in heroes:
        hero.world.step(2)
    assert [hero.x for hero in heroes] == [2, 10, 10]


def test_an_edit_is_loaded_even_after_an_import(port):
    hero_class()
    assert hero_of(port, 1).x == 1
    assert hero_of(write(port, late="PACE = 3\n"), 1).x == 3


def test_a_subclass_overrides_a_function_that_the_parents_create_stores(port):
    write(port, obj_hero="\n    def walk(self, dx):\n        super().walk(dx * 7)\n")
    assert hero_of(port, 1).x == 7


def test_a_method_that_a_variable_still_hides_gets_a_warning(port):
    with pytest.warns(UserWarning, match="ObjHero.rest will not run"):
        hero_of(write(port, obj_hero="\n    def rest(self): ...\n"), 1)


def test_a_misspelt_collision_in_a_loaded_game_gets_a_warning(port):
    with pytest.warns(UserWarning, match="on_collision_obj_acter will not run.*'obj_actor'"):
        load(write(port, obj_hero="\n    def on_collision_obj_acter(self, other): ...\n"))


def test_only_a_collision_with_no_class_gets_a_warning():
    class Runner(Instance, sprite=Sprite(8, 8), name="o_runner"): ...

    class Latecomer(Instance): ...

    class Coin(Instance):
        def on_collision_o_runer(self, other): ...
        def on_collision_latecomer(self, other): ...

    world = World()
    world.create(Coin, 0, 0)
    world.create(Runner, 0, 0)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        world.step(3)
    world.create(Latecomer, 0, 0)
    expected = "Coin.on_collision_o_runer will not run: there is no object 'o_runer'. Did you mean 'o_runner'?"
    assert [str(warning.message) for warning in caught] == [expected]
