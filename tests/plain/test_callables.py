"""Python's methods, lambdas and classes where GML takes a function or a struct."""

import json
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace

import pytest

from gmlike import GameError, Instance, Limits, Sprite, World, load
from gmlike import builtins as gml
from gmlike.regression.comparison import Comparison
from gmlike.regression.detail import Detail
from gmlike.regression.watching import Watch, Watcher
from gmlike.runtime import (
    Struct,
    as_value,
    call,
    call_member,
    equal,
    make_struct,
    method_of,
    named,
    new,
    recursive,
    statics_of,
    struct,
    truthy,
)


class Hero(Instance):
    def on_create(self):
        self.hp = 10

    def hurt(self, amount=1):
        self.hp -= amount
        return self.world.other

    def brew(self):
        return Dice()


class Potion(Struct):
    def __init__(self, name, heal=5):
        self.name, self.heal = name, heal

    def use(self, who):
        who.hp += self.heal


@named("elixir")
class Elixir(Potion):
    def __init__(self):
        super().__init__("gold", 50)

    def toString(self):
        return f"{self.name} elixir"


class Dice(Struct):
    def __init__(self):
        self.sides = gml.room_width(self.world)


@dataclass(slots=True)
class Span:
    min: float
    max: float
    _secret: str = "hidden"


def double(self, n):
    return self.hp * n


@pytest.fixture
def hero():
    return World().create(Hero, 0, 0)


def test_a_bound_method_is_a_gml_method(hero):
    world, friend = hero.world, hero.world.create(Hero, 0, 0)
    assert call(friend, hero.hurt, 2, "surplus") is friend
    hero.in_gml = method_of(hero, lambda self: self.world.other)
    assert call_member(friend, hero, "hurt") is call_member(friend, hero, "in_gml")
    gml.method(hero, friend, hero.hurt)(4)
    gml.script_execute(hero, hero.hurt)
    assert (hero.hp, friend.hp) == (6, 6)
    assert gml.method_get_self(hero.hurt) is hero
    assert equal(gml.method_get_index(world, hero.hurt), gml.method_get_index(world, friend.hurt))
    assert (equal(hero.hurt, hero.hurt), equal(hero.hurt, friend.hurt), truthy(hero.hurt)) == (True, False, True)
    assert (gml.is_method(hero.hurt), gml.is_callable(world, hero.hurt)) == (True, True)
    assert (gml.typeof(world, hero.hurt), gml.string(world, hero.hurt)) == ("method", "function gml_Script_hurt")
    assert gml.variable_instance_get(hero, hero, "hurt") == hero.hurt


def test_other_callables_get_only_the_arguments_that_they_name(hero):
    assert gml.array_map(hero, [1, -2], lambda value: value * 2) == [2, -4]
    assert gml.array_map(hero, [1, -2], lambda *both: sum(both)) == [1, -1]
    assert gml.array_map(hero, [1, -2], partial(lambda a, b: a - b, 10)) == [9, 12]
    assert gml.array_map(hero, [1, -2], abs) == gml.array_map(hero, [1, -2], gml.abs) == [1, 2]
    assert gml.array_map(hero, [0, 0], gml.irandom) == [0, 0]
    assert not gml.is_callable(hero.world, Hero)


def test_a_bare_script_function_gets_the_caller(hero):
    assert gml.array_map(hero, [1, 2], double) == [10, 20]
    assert equal(double, as_value(hero, double))
    assert not gml.is_method(double)


def test_a_time_source_calls_a_method_again_after_a_restore(hero):
    world = hero.world
    gml.call_later(world, 2, gml.time_source_units_frames, hero.hurt)
    saved = world.snapshot()
    for _ in range(2):
        world.step(3)
        assert hero.hp == 9
        world.restore(saved)


def test_a_class_is_a_constructor(hero):
    world, potion = hero.world, new(hero, Potion, "red", 2, "surplus")
    call_member(hero, potion, "use", hero)
    assert hero.hp == 12
    assert gml.string(world, [Potion("red"), Elixir()]) == '[ { name : "red", heal : 5 },gold elixir ]'
    assert json.loads(gml.json_stringify(hero, potion)) == {"name": "red", "heal": 2}
    assert [gml.instanceof(it) for it in (potion, Elixir(), struct())] == ["Potion", "elixir", "struct"]
    assert (gml.is_instanceof(world, Elixir(), Potion), gml.is_instanceof(world, potion, Elixir)) == (True, False)
    assert gml.struct_exists(hero, potion, "use")
    assert gml.struct_get_names(hero, potion) == ["name", "heal"]


def test_a_clone_has_the_class_and_its_own_methods(hero):
    potion = Potion("red")
    potion.effect, potion.span = potion.use, Span(1, [2])
    copy = gml.variable_clone(potion)
    copy.heal = 1
    copy.effect(hero)
    assert (type(copy), hero.hp, copy.span) == (Potion, 11, potion.span)
    assert copy.span.max is not potion.span.max


def test_a_struct_finds_its_world_and_its_statics(hero):
    assert hero.brew().sides == 640
    with pytest.raises(AttributeError, match="has no world"):
        Dice()
    statics_of(hero, Potion).made = 3
    with hero.world.playing:
        assert (Elixir().made, struct(a=1).world) == (3, hero.world)


@pytest.mark.parametrize("make", [Span, lambda low, high: SimpleNamespace(min=low, max=high, _secret="hidden")])
def test_a_plain_object_is_a_struct_without_its_private_state(hero, make):
    world, span = hero.world, make(1, 2)
    gml.struct_set(hero, span, "max", 7)
    assert (span.max, gml.struct_get(hero, span, "min"), gml.is_struct(world, span)) == (7, 1, True)
    assert gml.string(world, span) == "{ min : 1, max : 7 }"
    assert json.loads(gml.json_stringify(hero, [span])) == [{"min": 1, "max": 7}]
    assert not any(gml.struct_exists(hero, span, name) for name in ("_secret", "__class__", "__init__", "world"))
    with pytest.raises(GameError, match="private"):
        gml.struct_set(hero, span, "_secret", 0)


def test_gmlike_and_python_themselves_are_not_structs(hero):
    assert not any(gml.is_struct(hero.world, it) for it in (hero.world, json, Limits(), json.JSONDecoder(), {}))


def _lines(world, detail=Detail.EXACT, watches=(), steps=0):
    watcher, lines = Watcher(world, watches, detail=detail), []
    for step in range(steps + 1):
        lines.append({"step": step})
        watcher.add_changes(lines[-1])
        world.step()
    return lines


@pytest.mark.parametrize("watches", [(), (Watch("Hero", ("bag",)),)])
def test_a_trace_is_the_same_whether_a_variable_or_the_class_holds_a_method(watches):
    first, second = World().create(Hero, 0, 0), World().create(Hero, 0, 0)
    first.hurt, first.bag = method_of(first, double), make_struct(first, {"name": "red", "heal": 5})
    first.bag.use, second.bag = method_of(first.bag, double), Potion("red")
    assert not Comparison(_lines(first.world, watches=watches), _lines(second.world, watches=watches)).differences
    first.bag.heal = 6
    assert Comparison(_lines(first.world, watches=watches), _lines(second.world, watches=watches)).differences


def test_a_trace_follows_a_plain_object():
    class Counter(Instance):
        def on_step(self):
            self.span.max += 1

    counter = World().create(Counter, 0, 0, span=Span(0, 0))
    spans = [line["instances"][0]["vars"]["span"] for line in _lines(counter.world, Detail.FULL, steps=1)]
    assert spans == [{"struct": {"min": 0, "max": 0}}, {"struct": {"min": 0, "max": 1}}]


def test_an_older_trace_of_python_objects_still_agrees(hero):
    hero.bag = [Span(0, 0), lambda: 0, struct(f=lambda: 0), 1]
    actual = _lines(hero.world, Detail.FULL)
    expected = json.loads(json.dumps(actual))
    old = [{"python": "Span"}, {"python": "function"}, {"struct": {"f": {"python": "function"}}}, 1]
    expected[0]["instances"][0]["vars"]["bag"] = old
    assert not Comparison(expected, actual).differences


@recursive
def depth_of(n):
    return 1 + depth_of(n - 1) if n else 0


class Chain(Struct):
    @recursive
    def __init__(self, n):
        self.next = Chain(n - 1) if n else None

    @recursive
    def length(self):
        return 1 + self.next.length() if self.next else 0


class Diver(Instance):
    def on_create(self):
        self.depths = depth_of(6000), Chain(6000).length(), call(self, self.dive, 6000)

    @recursive
    def dive(self, n):
        return 1 + call(self, self.dive, n - 1) if n else 0


def test_recursion_goes_as_deep_as_the_limit_with_or_without_a_world():
    assert (depth_of(6000), Chain(6000).length()) == (6000, 6000)
    assert World(limits=Limits(depth=6100)).create(Diver, 0, 0).depths == (6000, 6000, 6000)
    with pytest.raises(GameError, match="nest too deeply"):
        World(limits=Limits(depth=5900)).create(Diver, 0, 0)


def test_gml_calls_what_python_gave_it(tmp_path):
    (tmp_path / "giver.py").write_text(
        "from gmlike import Instance\n"
        "class Giver(Instance):\n"
        "    def on_create(self):\n"
        "        self.triple = lambda n: n * 3\n"
        "    def offset(self, n):\n"
        "        return n + self.x\n"
    )
    (tmp_path / "room.toml").write_text(
        """
        room = { width = 64, height = 64 }
        objects.giver.python = "giver.py:Giver"
        objects.taker.events.create = "got = [giver.triple(2), giver.offset(1), array_map([5], giver.triple)];"
        instances = [{ object = "giver", x = 10, y = 0 }, { object = "taker", x = 20, y = 0 }]
        """
    )
    assert load(tmp_path / "room.toml").instances("taker")[0].got == [6, 11, [15]]


def test_a_list_query_takes_a_python_list(hero):
    hero.sprite_index, hits = Sprite(8, 8), []
    other = hero.world.create(Hero, 0, 0, sprite_index=hero.sprite_index)
    assert (hero.instance_place_list(0, 0, Hero, hits, False), hits) == (1, [other])
    assert (gml.collision_point_list(hero, 1, 1, Hero, False, True, hits, False), hits) == (1, [other, other])
