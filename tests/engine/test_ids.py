"""GML's instance ids, which a placement keeps, and a trace's, which are never reused."""

from dataclasses import replace

import pytest

from gmlike import GameError, load
from gmlike.assets import Code
from gmlike.formats import read_game
from gmlike.loading import start
from gmlike.regression.encoding import encode

GAME = """
rooms = ["first.toml", "second.toml"]

[objects.obj_coin]
events.create = "worth = 1;"

[objects.obj_keeper]
events.create = "persistent = true; coin = instance_find(obj_coin, 1); number = real(coin);"
events.user_0 = '''
    coin.worth += 1;
    with (coin) worth *= 10;
    var is_same = coin == instance_find(obj_coin, 1);
    seen = [instance_exists(coin), number.worth, variable_instance_get(coin, "worth"), is_same];
'''
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game.toml").write_text(GAME)
    for name, objects in (("first", ["obj_coin", "obj_coin", "obj_keeper"]), ("second", ["obj_coin"])):
        placed = "".join(f'[[instances]]\nobject = "{each}"\nx = 0\ny = 0\n' for each in objects)
        (tmp_path / f"{name}.toml").write_text("room = { width = 64, height = 64 }\n" + placed)
    return tmp_path


def go(world, name):
    world.rooms.goto(name)
    world.step()


def coin_ids(world):
    return [coin.id for coin in world.instances("obj_coin")]


def test_placed_instances_are_numbered_across_rooms_and_others_after_them(folder):
    world = load(folder)
    assert (coin_ids(world), world.create("obj_coin", 0, 0).id) == ([100001, 100002], 100005)
    go(world, "second")
    assert coin_ids(world) == [100004]
    go(world, "first")
    assert coin_ids(world) == [100001, 100002]
    world.rooms.restart_game()
    world.step()
    assert (coin_ids(world), world.create("obj_coin", 0, 0).id) == ([100001, 100002], 100006)


def test_a_traces_ids_rise_and_are_not_reused(folder):
    world = load(folder)
    go(world, "second")
    go(world, "first")
    assert [encode(each)["instance"] for each in world.instances()] == [100003, 100005, 100006]


def test_a_kept_reference_reaches_the_placements_new_instance(folder):
    world = load(folder)
    (keeper,) = world.instances("obj_keeper")
    go(world, "second")
    assert not keeper.instance_exists(keeper.coin)
    with pytest.raises(GameError, match="instance 100002 of obj_coin has been destroyed"), world.playing:
        keeper.event_user(0)
    go(world, "first")
    keeper.event_user(0)
    assert keeper.seen == [True, 20, 20, True]


def test_an_editors_name_is_its_id_before_the_room_is_visited(folder):
    game = read_game(folder)
    first, second = game.rooms
    first = replace(first, creation_code=Code("global.far = inst_far; global.exists = instance_exists(inst_far);"))
    second = replace(second, instances=(replace(second.instances[0], name="inst_far"),))
    world = start(replace(game, rooms=(first, second)))
    assert (world.globals.far, world.globals.exists) == (100004, False)
