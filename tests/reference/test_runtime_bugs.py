"""Faults of the runtime that are not copied. Six have a recording, which is corrected to what the manual says."""

import json
from pathlib import Path

import pytest

from gmlike.cli import main
from tests.gml.games import play, write_game
from tests.reference.test_cases import RUNTIME_BUGS, outcome
from tests.support import run_gml


def each_pair_has_its_events_once(expected):
    expected["probes"] = [list(probe) for probe in dict.fromkeys(map(tuple, expected["probes"]))]


def an_object_and_all_can_be_deactivated_and_activated(expected):
    # The three movers are out of play from step 2, and back in step 5.
    ticks_by_step = [0, 1, None, None, None, 2, 3, 4, 5]
    starts = {"a": 30, "b": 100, "c": 170}
    expected["states"] = [
        {"obj_a": [] if ticks is None else [[tag, x + ticks, ticks] for tag, x in starts.items()]}
        for ticks in ticks_by_step
    ]
    present = {step: ticks_by_step[step] is not None for step in range(1, 9)}
    expected["probes"] = [[step, step, 3 * here, here, here] for step, here in present.items()]


def begin_step_runs_once_a_step(expected):
    expected["probes"] = [[step, step, *rest] for step, _, *rest in expected["probes"]]


def a_miss_is_noone(expected):
    expected["probes"] = [[1, "c", True, True]]


def nothing_lies_outside_a_tile_map(expected):
    # At a depth of 0, only the point on the map's left edge is inside it.
    for probe in expected["probes"]:
        if (depth := probe[1]) <= 0:
            probe[2:] = [False, False, False, depth == 0, False, -1, -1]


CORRECTIONS = {
    "event-collision-parents": each_pair_has_its_events_once,
    "event-deactivate-by-object": an_object_and_all_can_be_deactivated_and_activated,
    "event-deactivate-mid-event": begin_step_runs_once_a_step,
    "query-array-miss": a_miss_is_noone,
    "tile-outside-legacy": nothing_lies_outside_a_tile_map,
    "tile-outside-modern": nothing_lies_outside_a_tile_map,
}


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize("name", RUNTIME_BUGS)
def test_the_manuals_value(name, target, capsys):
    path = Path(__file__).with_name("cases") / f"{name}.json"
    case = json.loads(path.read_bytes())
    CORRECTIONS[name](case["expected"])
    watches = [f"--watch={watched}:{','.join(variables)}" for watched, variables in case["watch"].items()]
    assert main(["trace", str(path), "--steps", str(case["steps"]), "--target", target, *watches]) == 0
    _, *lines = map(json.loads, capsys.readouterr().out.splitlines())
    assert outcome(lines, case["watch"]) == case["expected"]


def test_a_copy_has_its_own_alarms_and_waits_for_the_next_step(tmp_path):
    events = {"create": "alarm[0] = 1; alarm[1] = 2;", "alarm_0": "instance_copy(false);"}
    game = write_game(tmp_path, {"a": events | {"alarm_1": "show_debug_message(1);"}})
    assert [len(play(game, steps=steps)) for steps in (1, 2, 3)] == [0, 1, 2]


def test_a_destroyed_instance_gets_no_more_events(tmp_path):
    events = dict.fromkeys(("key:vk_nokey", "intersect_boundary"), "show_debug_message(1);")
    for begin_step, count in (("", 2), ("instance_destroy();", 0)):
        game = write_game(tmp_path, {"a": events | {"begin_step": begin_step}}, [("a", -5, 0)])
        assert len(play(game, steps=1)) == count


def test_an_effect_takes_no_random_number():
    draw = "random_set_seed(1); {} show_debug_message(random(1000));"
    assert run_gml(draw.format("effect_create_depth(0, ef_firework, 0, 0, 2, c_white);")) == run_gml(draw.format(""))
