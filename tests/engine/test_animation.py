"""Stretched frames, and the messages that sprites broadcast."""

import math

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
