import itertools

import pytest

from gmlike import World
from gmlike.window import Session


def still():
    return 0


@pytest.mark.parametrize("frames", [8, 16, 64, 512])
def test_a_second_holds_the_rooms_steps_at_any_frame_rate(frames):
    session = Session(World(speed=32))
    for _ in range(frames):
        session.advance(1 / frames, still)
    assert session.played == session.world.clock.step == 32


def test_a_long_hold_up_is_not_made_up_for():
    session = Session(World(speed=32))
    session.advance(10, still)
    assert session.played == 8


def test_a_very_slow_room_still_steps():
    session = Session(World(speed=1))
    for _ in range(16):
        session.advance(1 / 8, still)
    assert session.played == 2


def test_slow_steps_give_way_to_a_frame():
    session, clock = Session(World(speed=32)), itertools.count(step=0.04)
    session.advance(0.25, lambda: next(clock))
    assert session.played == 2


def test_the_limit_is_never_passed():
    session = Session(World(speed=32), limit=3)
    session.advance(0.25, still)
    assert (session.played, session.over) == (3, True)
