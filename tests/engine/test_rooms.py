"""Room changes, persistence, and the start and end of a game."""

from dataclasses import replace

import pytest

from gmlike import GameError, Instance, Limits, Sprite, World
from gmlike.assets import Code, Game, Layer, Placement, Room
from gmlike.assets.objects import Timeline
from gmlike.assets.rooms import View
from gmlike.engine.tables.program import Program
from gmlike.library import game as flow
from gmlike.library import objects, rooms, timelines
from gmlike.profile import Profile


class Logger(Instance):
    pass


for _event in (
    "pre_create", "create", "game_start", "room_start", "step", "end_step", "room_end", "game_end", "destroy",
    "cleanup", "no_more_lives", "no_more_health",
):  # fmt: skip
    setattr(Logger, f"on_{_event}", lambda self, event=_event: self.world.globals.log.append(event))


class Hero(Instance, persistent=True):
    pass


class Coin(Hero, persistent=False):
    pass


def room(*names, **settings):
    return Room(width=100, height=100, instances=tuple(Placement(object=n, x=1, y=2) for n in names), **settings)


def play(*levels, target="html5", **assets):
    codes = ("overrides", "instance code", "room code", "moment")
    routines = {Code(text): lambda self, text=text: self.world.globals.log.append(text) for text in codes}
    program = Program(by_name={cls.__name__: cls for cls in (Logger, Hero, Coin)}, routines=routines)
    levels = tuple(replace(level, index=n, name=f"room{n}") for n, level in enumerate(levels))
    world = World.for_game(Game(profile=Profile(target=target), rooms=levels, **assets), program, 0, Limits())
    world.globals.log = []
    world.start()
    return world, world.globals.log


def go(world, name):
    world.rooms.goto(name)
    world.step()


def test_the_order_of_a_rooms_start():
    placement = Placement(object="Logger", x=0, y=0, overrides=Code("overrides"), creation_code=Code("instance code"))
    _, log = play(replace(room(), instances=(placement,), creation_code=Code("room code")))
    assert log == ["pre_create", "overrides", "create", "instance code", "game_start", "room code", "room_start"]


def test_a_room_change_ends_the_step_and_cleans_up_without_destroy():
    class Door(Instance):
        def on_step(self):
            rooms.room_goto_next(self.world)
            self.instance_create_depth(0, 0, 0, Coin)

    world, log = play(room("Logger"), room("Logger", speed=30))
    world.create(Door, 0, 0)
    log.clear()
    world.step()
    assert log == ["room_end", "cleanup", "pre_create", "create", "room_start"]
    assert (world.rooms.current.name, world.clock.speed, len(world.instances())) == ("room1", 30, 1)


def test_a_persistent_instance_goes_along_and_is_not_placed_twice():
    world, _ = play(room("Hero", "Coin", layers=(Layer(name="Actors", depth=50),)), room())
    hero, coin = world.instances()
    hero.layer = world.layers.get("Actors").handle
    go(world, "room1")
    assert (world.instances(), world.layers.get(hero.layer).name, hero.depth) == ([hero], "Actors", 50)
    go(world, "room0")
    assert [type(instance) for instance in world.instances()] == [Hero, Coin]
    assert coin.__purged__


def test_a_deactivated_persistent_instance_is_left_behind():
    world, _ = play(room("Hero"), room())
    (hero,) = world.instances()
    hero.instance_deactivate_all(False)
    go(world, "room1")
    hero.instance_activate_all()
    assert world.instances() == []


def test_a_persistent_room_is_found_as_it_was_left():
    world, log = play(room("Logger", "Coin", persistent=True), room())
    logger, coin = world.instances()
    logger.hspeed = 1
    coin.instance_deactivate_object(coin)
    log.clear()
    go(world, "room1")
    coin.instance_activate_all()
    world.step(3)
    assert world.instances() == []
    go(world, "room0")
    assert (log, world.instances(), logger.x) == (["room_end", "room_start"], [logger], 1)
    coin.instance_activate_all()
    world.step()
    assert (world.instances(), logger.x) == ([logger, coin], 2)


def test_ending_and_restarting_the_game():
    world, log = play(room("Logger", "Hero"))
    hero = world.instances(Hero)[0]
    log.clear()
    flow.game_restart(world)
    world.step()
    assert log == ["room_end", "game_end", "cleanup", "pre_create", "create", "game_start", "room_start"]
    assert hero.__purged__
    log.clear()
    flow.game_end(world)
    world.step(5)
    assert (log, world.ended, world.clock.step) == (["room_end", "game_end", "cleanup"], True, 2)


def test_the_order_of_rooms():
    world, _ = play(room(), room(), target="windows")
    first, last = world.game.rooms
    added = rooms.room_add(world)
    assert [rooms.room_next(world, r) for r in (first, last, added, 99)] == [last, -1, -1, -1]
    assert (rooms.room_previous(world, 1), rooms.room_last(world)) == (first, last)
    with pytest.raises(GameError, match="no room before room0"):
        rooms.room_goto_previous(world)
    with pytest.raises(GameError, match="Did you mean 'room1'"):
        world.rooms.goto("rom1")


def test_a_room_made_by_the_game():
    world, _ = play(room("Coin"))
    made = rooms.room_duplicate(world, 0)
    rooms.room_set_width(world, made, 333)
    number = rooms.room_instance_add(world, made, 7, 8, Logger)
    rooms.set_room(world, made)
    world.step()
    (logger,) = world.instances(Logger)
    assert (rooms.room_width(world), len(world.instances()), logger.id, logger.x) == (333, 2, number, 7)


def test_lives_and_health_have_their_events_on_crossing_zero():
    world, log = play(room("Logger"))
    log.clear()
    for value in (0, 2, 0, -1):
        flow.set_lives(world, value)
        flow.set_health(world, value + 1)
    assert log == ["no_more_lives", "no_more_health"]


def test_the_games_speed():
    world = World()
    flow.game_set_speed(world, 20000, 1)
    assert (flow.room_speed(world), flow.game_get_speed(world, 1)) == (50, 20000)
    with pytest.raises(GameError, match="a speed above 0"):
        flow.set_room_speed(world, 0)


def test_objects_know_their_parents_and_change_only_future_instances():
    world, other = World(), World()
    assert [objects.object_get_parent(world, value) for value in (Coin, Hero, 5)] == [Hero, -100, -1]
    assert [objects.object_is_ancestor(world, Coin, cls) for cls in (Hero, Coin)] == [True, False]
    before = world.create(Coin, 0, 0)
    objects.object_set_solid(world, Coin, True)
    assert (before.solid, world.create(Coin, 0, 0).solid, other.create(Coin, 0, 0).solid) == (False, True, False)


@pytest.mark.parametrize(
    ("settings", "counts"),
    [
        ({}, [1, 1, 2, 2, 2]),
        ({"timeline_loop": True}, [1, 1, 2, 3, 3]),
        ({"timeline_speed": 2.5}, [2, 2, 2, 2, 2]),
        ({"timeline_speed": -1, "timeline_position": 3}, [0, 1, 1, 2, 2]),
    ],
)
def test_a_timeline_runs_the_moments_that_it_passes(settings, counts):
    timeline = Timeline(name="waves", index=0, moments={0: Code("moment"), 2: Code("moment")})
    world, log = play(room(), timelines=(timeline,))
    world.create(Coin, 0, 0, timeline_index=0, timeline_running=True, **settings)
    seen = []
    for _ in counts:
        world.step()
        seen.append(len(log))
    assert (seen, timelines.timeline_max_moment(world, timeline)) == (counts, 2)


def test_a_room_starts_with_the_views_that_were_set_for_it():
    world, _ = play(room(), room())
    rooms.room_set_view_enabled(world, 1, True)
    rooms.room_set_viewport(world, 1, 0, True, 0, 0, 320, 180)
    world.scenery.views.camera(rooms.room_get_camera(world, 1, 0)).x = 40
    go(world, "room1")
    assert (rooms.room_get_viewport(world, 1, 0), world.scenery.view_box(0)[0]) == ([1, 0, 0, 320, 180], 40)
    with pytest.raises(GameError, match="a view from 0 to 7"):
        rooms.room_get_viewport(world, 1, 8)


def test_view_edges_have_their_events_on_every_step():
    class Rover(Instance, sprite=Sprite(16, 16)):
        def on_outside_view_0(self):
            self.world.globals.log.append("outside")

        def on_intersect_view_0(self):
            self.world.globals.log.append("edge")

    world, log = play(room(views_enabled=True, views=(View(visible=True, width=50, height=50),)))
    world.create(Rover, 10, 10, hspeed=15)
    world.step(4)
    assert log == ["edge", "outside", "outside"]
