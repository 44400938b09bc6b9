"""The memory limit is on a World's own data."""

import pytest

from gmlike import GameError, Limits, load
from tests.gml.games import play, write_game
from tests.support import run_gml

SMALL = Limits(megabytes=20)
TOO_MUCH = "grown past the limit of 20 MB of memory"


@pytest.mark.parametrize(
    "source",
    [
        "a = []; repeat (3000000) array_push(a, {b: [1, 2]});",
        "var a = []; repeat (9000000) array_push(a, random(1));",
        "a = []; repeat (60) try { array_push(a, array_create(2000000)); } catch (e) {}",
        'var a = []; repeat (60) array_push(a, string_repeat("a", 16000000));',
        "repeat (60) buffer_create(16000000, buffer_grow, 1);",
    ],
)
def test_a_game_that_keeps_growing_is_stopped(source):
    with pytest.raises(GameError, match=TOO_MUCH):
        run_gml(source, limits=SMALL)


def test_a_game_that_grows_a_little_at_each_step_is_stopped(tmp_path):
    events = {"create": "a = [];", "step": "array_push(a, array_create(50000));"}
    with pytest.raises(GameError, match=TOO_MUCH):
        play(write_game(tmp_path, {"obj_a": events}), steps=3000, limits=SMALL)


def test_what_the_host_program_and_other_worlds_hold_does_not_count(tmp_path):
    # 16 MB in each World, however often it is referred to.
    events = {"create": "a = array_create(2000000); b = array_create(99, a);", "step": "x++;"}
    worlds = [load(write_game(tmp_path, {"obj_a": events}), limits=SMALL) for _ in range(3)]
    hosts_own = [b"x" * 50 * 2**20]
    for world in worlds:
        world.console.output = hosts_own.append
        world.step(200)
    assert [world.instances()[0].x for world in worlds] == [200] * 3
