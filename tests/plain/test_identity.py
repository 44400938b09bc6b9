"""Python's `==`, `in` and `isinstance` on assets, objects and instances; and dots on plain objects."""

import struct
from dataclasses import dataclass

import pytest

from gmlike import NOONE, Instance, Sprite, World, load
from gmlike import builtins as gml
from gmlike.regression.watching import Watcher
from gmlike.runtime import GameAssets, call_member, equal, every, one, within

ROOM = """
room = { width = 64, height = 64 }
sprites = { spr_a = { width = 8, height = 8 }, spr_b = { width = 8, height = 8 } }
objects.obj_solid.events.step = "x += 1;"
objects.obj_wall = { sprite = "spr_a", parent = "obj_solid" }
objects.obj_hero = { parent = "obj_solid", python = "hero.py:Hero" }
instances = [{ object = "obj_wall", x = 0, y = 0 }, { object = "obj_hero", x = 0, y = 0 }]
"""
HERO = """
from gmlike import Instance
class Hero(Instance):
    def on_step(self):
        self.event_inherited()
        self.is_hero = self.object_index == Hero and self.object_index in {Hero}
"""


@pytest.fixture
def room(tmp_path):
    (tmp_path / "hero.py").write_text(HERO)
    (tmp_path / "room.toml").write_text(ROOM)
    return tmp_path / "room.toml"


def test_an_asset_equals_its_copies(room):
    world, assets = load(room), GameAssets(room)
    wall, a, b = world.instances("obj_wall")[0], assets.asset("spr_a"), assets.asset("spr_b")
    assert wall.bbox_left == 0
    gml.sprite_set_offset(world, a, 3, 0)
    assert wall.bbox_left == -3
    assert wall.sprite_index == a and wall.sprite_index in {a, b} and wall.sprite_index in (b, a)
    assert a not in (b, -1, NOONE, None, gml.room(world), Sprite(8, 8))
    assert Sprite(8, 8) != Sprite(8, 8)


def test_an_object_equals_its_placeholder(room):
    world, assets = load(room), GameAssets(room)
    wall, (placeholder, solid) = world.instances("obj_wall")[0], map(assets.object, ("obj_wall", "obj_solid"))
    assert wall.object_index == placeholder and {placeholder: 1}[wall.object_index] == 1
    assert wall.object_index not in (solid, Instance, -1, NOONE, None)
    assert isinstance(wall, placeholder) and isinstance(wall, solid)
    assert not any(isinstance(it, placeholder) for it in (world.instances("obj_hero")[0], NOONE, placeholder))


def test_an_object_equals_its_python_class_and_inherits_once(room):
    world = load(room)
    world.step()
    hero = world.instances("obj_hero")[0]
    assert (hero.is_hero, hero.x) == (True, 1)


def test_an_instance_equals_what_it_does_in_gml(room):
    world = load(room)
    wall, hero = world.instances()
    assert wall == wall.id and float(wall.id) in [wall] and wall in {wall}
    assert wall not in (hero, hero.id, -1, NOONE, None, load(room).instances()[0])
    gml.room_restart(world)
    world.step()
    again = world.instances()[0]
    assert again is not wall and again == wall and equal(again, wall)


def test_a_trace_sees_a_variable_move_to_an_equal_instance(room):
    world = load(room)
    keeper = world.create(type("Keeper", (Instance,), {}), 0, 0, persistent=True, wall=world.instances()[0])
    watcher = Watcher(world, ())
    gml.room_restart(world)
    world.step(3)
    watcher.add_changes({})
    keeper.wall = world.instances("obj_wall")[0]
    watcher.add_changes(line := {})
    assert [entry["vars"] for entry in line["instances"]] == [{"wall": {"instance": keeper.wall.__id__}}]


def test_a_collision_event_that_is_patched_in_runs(monkeypatch):
    class Ball(Instance, sprite=Sprite(8, 8)):
        hits = 0

    world = World()
    ball, _ = world.create(Ball, 0, 0), world.create(Ball, 0, 0)
    world.step()
    monkeypatch.setattr(Ball, "on_collision_ball", lambda self, other: setattr(self, "hits", 1), raising=False)
    world.step()
    assert ball.hits == 1


@dataclass(slots=True)
class Purse:
    coins: float

    def add(self, more):
        self.coins += more


def test_dots_with_and_var_struct_take_a_plain_object(room):
    world, purse = load(room), Purse(1)
    wall = world.instances()[0]
    every(wall, purse).coins = one(wall, purse).coins + 1
    call_member(wall, one(wall, purse), "add", 10)
    for scope in within(wall, purse):
        assert equal(scope, purse) and scope.world is world
        scope.coins *= 2
        wall.held = scope
    assert wall.instance_create_depth(0, 0, 0, type(wall), purse).coins == 24
    saved = world.snapshot()
    purse.coins = 0
    world.restore(saved)
    assert purse.coins == 24


def test_the_window_draws_what_has_replaced_an_equal_sprite_or_instance(room):
    from gmlike.window.compositor import Compositor

    room.write_text(ROOM + 'objects.obj_hero_too.events.draw = "draw_sprite(spr_b, 0, 20, 20);"')
    world = load(room)
    kept = Compositor(world)

    def corners(compositor):
        compositor.compose(64, 64)
        return [vertex[:2] for vertex in struct.iter_unpack("<4fI", compositor.painter.painted.quads)]

    def check():
        assert corners(kept) == corners(Compositor(world))

    world.step(3)
    check()
    gml.room_restart(world)
    world.step(2)
    check()
    world.create("obj_hero_too", 0, 0)
    for offset in (0, 3):
        gml.sprite_set_offset(world, GameAssets(room).asset("spr_b"), offset, 0)
        world.step()
        check()
