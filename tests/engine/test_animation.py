"""Stretched frames, and the messages that sprites broadcast."""

import math
import random
from dataclasses import replace

import pytest

from gmlike import Instance, Sprite, World
from gmlike.library.data_structures.maps import ds_map_find_value
from gmlike.library.events import event_data

STRETCHED = Sprite(8, 8, frames=3, frame_lengths=(1, 4, 2))
NOISY = Sprite(8, 8, frames=4, messages=((0, "start"), (2, "hit"), (2, "ouch")))


class Actor(Instance):
    def on_create(self):
        self.ends = []

    def on_animation_end(self):
        self.ends.append(self.world.clock.step)


class Listener(Instance):
    def on_create(self):
        self.heard = []

    def on_broadcast_message(self):
        details = [ds_map_find_value(self.world, event_data(self.world), key) for key in ("message", "event_type")]
        assert details[1] == "sprite event"
        self.heard.append((self.world.clock.step, details[0]))


def indices(actor, steps):
    seen = []
    for _ in range(steps):
        actor.world.step()
        seen.append(actor.image_index)
    return seen


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_a_stretched_frame_lasts_its_length(target):
    actor = World(target=target).create(Actor, 0, 0, sprite_index=STRETCHED)
    assert (indices(actor, 8), actor.ends) == ([1, 1.25, 1.5, 1.75, 2, 2.5, 0, 1], [7])


def test_stretched_frames_run_backward_and_from_a_set_index():
    actor = World().create(Actor, 0, 0, sprite_index=STRETCHED, image_index=1.5, image_speed=-2)
    assert (indices(actor, 3), actor.ends) == ([1, 2.5, 1.75], [2])


@pytest.mark.parametrize("index", [math.inf, math.nan])
def test_an_index_that_is_no_number_stays_none(index):
    actor = World().create(Actor, 0, 0, sprite_index=STRETCHED, image_index=index)
    assert math.isnan(indices(actor, 2)[-1])


@pytest.mark.parametrize(
    ("speed", "heard"),
    [
        (1, [(1, "start"), (3, "hit"), (3, "ouch"), (5, "start")]),
        (0.5, [(1, "start"), (5, "hit"), (5, "ouch")]),
        (-1, [(3, "ouch"), (3, "hit"), (4, "start")]),
        (0, []),
    ],
)
def test_each_message_is_heard_once_a_lap(speed, heard):
    world = World()
    listener = world.create(Listener, 0, 0)
    world.create(Actor, 0, 0, sprite_index=NOISY, image_speed=speed)
    world.step(5)
    assert (listener.heard, event_data(world)) == (heard, -1)


def test_instances_in_step_with_each_other_send_a_message_each():
    world = World()
    listener = world.create(Listener, 0, 0)
    for _ in range(2):
        world.create(Actor, 0, 0, sprite_index=NOISY)
    world.step()
    assert listener.heard == [(1, "start")] * 2


@pytest.mark.parametrize(("version", "index"), [("2024.14", 4.999999999999997), ("2.2", 5)])
def test_a_current_export_rounds_the_index_on_every_step(version, index):
    # Recorded from a 2024.14 export: frame 4 still shows in step 30.
    world = World(gamemaker=version)
    actor = world.create(Actor, 0, 0, sprite_index=Sprite(8, 8, frames=10, fps=10))
    assert indices(actor, 30)[-1] == pytest.approx(index, abs=0 if version != "2.2" else 1e-9)


def test_studio_1_on_windows_advances_in_32_bits_before_the_first_step():
    # Both values were printed by a 1.4.9999 runner.
    world = World(target="windows", gamemaker="1.4")
    fast, slow = (world.create(Actor, 0, 0, sprite_index=Sprite(8, 8, frames=9), image_speed=s) for s in (1, 0.1))
    world.step()
    assert fast.image_index == 1
    assert f"{indices(slow, 39)[-1]:.8f}" == "3.99999833"


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_whole_laps_wrap_to_0(target):
    actor = World(target=target).create(Actor, 0, 0, sprite_index=Sprite(8, 8, frames=2), image_speed=4)
    assert indices(actor, 3) == [0, 0, 0]
    assert actor.ends == [1, 2, 3]


@pytest.mark.parametrize(("version", "index"), [("1.4", 3), ("2.0", 0), ("2.2", 0), ("2.3", 3)])
def test_the_index_with_no_sprite(version, index):
    assert indices(World(gamemaker=version).create(Actor, 0, 0), 3)[-1] == index


def test_animation_end_sees_older_instances_advanced_and_newer_ones_not_yet():
    class Watcher(Instance, sprite=Sprite(8, 8)):
        def on_animation_end(self):
            self.seen = older.image_index, newer.image_index
            older.image_index = rewound.image_index = 5

    world, sprite = World(), Sprite(8, 8, frames=8)
    older = world.create(Instance, 0, 0, sprite_index=sprite)
    watcher = world.create(Watcher, 0, 0)
    newer, rewound = (world.create(Instance, 0, 0, sprite_index=sprite) for _ in range(2))
    world.step()
    assert watcher.seen == (1, 0)
    assert [each.image_index for each in (older, newer, rewound)] == [5, 1, 6]


def test_messages_are_sent_in_a_step_that_has_an_animation_end():
    world = World()
    world.create(Actor, 0, 0, sprite_index=Sprite(8, 8))
    world.create(Instance, 0, 0, sprite_index=NOISY)
    listener = world.create(Listener, 0, 0)
    world.step(3)
    assert listener.heard == [(1, "start"), (3, "hit"), (3, "ouch")]


@pytest.mark.parametrize(("version", "expected"), [("2.2", [6, 5, 4]), ("2.3", [0, 1, 0])])
def test_an_index_far_out_of_range_on_windows(version, expected):
    actor = World(target="windows", gamemaker=version).create(Actor, 0, 0, sprite_index=Sprite(8, 8, frames=2))
    actor.image_index = 7
    assert indices(actor, 3) == expected


def test_each_step_follows_the_speeds_that_the_sprite_and_the_game_have_then():
    chance, world = random.Random(1), World()
    sprite = world.catalog.put(Sprite(8, 8, frames=4096, fps=8))
    actor, saved = world.create(Actor, 0, 0, sprite_index=sprite), world.snapshot()
    for _ in range(200):
        match chance.randrange(8):
            case 0:
                world.clock.speed = chance.choice([16, 32, 64])
            case 1:
                world.catalog.put(replace(sprite, fps=chance.choice([4, 8, 16])))
            case 2:
                saved = world.snapshot()
            case 3:
                world.restore(saved)
        expected = actor.image_index + world.catalog.get(Sprite, sprite).fps / world.clock.speed
        world.step()
        assert actor.image_index == expected
