"""`explore`. Most searches run in this process; those that go through the command start processes of their own."""

import math
from pathlib import Path

import pytest

from gmlike import Limits
from gmlike.regression.exploring.exploration import Exploration, exploring_plan, shrink_repro
from gmlike.regression.players import Controls
from gmlike.regression.search.pool import Pool
from gmlike.regression.search.runner import Runner
from gmlike.regression.search.runs import Route, Task
from gmlike.regression.search.workers import Worker
from gmlike.regression.setups import Setup
from tests.regression.games import read_lines, wall, write_game

ROOT = Path(__file__).parents[2]
STEER = """hv = (keyboard_check(vk_right) - keyboard_check(vk_left)) * {0};
vv = (keyboard_check(vk_down) - keyboard_check(vk_up)) * {0};
"""
ACROSS, DOWN = "if (place_meeting(x + hv, y, obj_wall)) hv = 0;", "if (place_meeting(x, y + vv, obj_wall)) vv = 0;"
BOTH_AXES_FIRST = f"{ACROSS} {DOWN} x += hv; y += vv;"
AXIS_BY_AXIS = f"{ACROSS} x += hv; {DOWN} y += vv;"
PUSH_OUT = (ROOT / "rooms" / "push_out.gml").read_text()
BORDER = [wall(160, 0, 10), wall(160, 240, 10), wall(0, 120, 1, 8), wall(320, 120, 1, 8)]
PILLARS = [wall(152, 152), wall(240, 70)]


def runner(source="game.json", solid="obj_wall", seconds=60):
    return Runner(exploring_plan(Setup(Path(source), limits=Limits(seconds=seconds)), "obj_player", [solid]))


def explore(runner, runs, steps=300, opening=()):
    exploration = Exploration(Pool(runner.plan, 1, runner), math.inf)
    return exploration.play(opening, runs, steps), exploration.search


def kinds(runner, runs):
    return set(explore(runner, runs)[0])


def test_the_command_finds_a_script_that_sticks_on_corners(gmlike):
    write_game(events={"step": STEER.format(4) + BOTH_AXES_FIRST}, instances=BORDER + PILLARS)
    Path("out").mkdir()
    Path("out/stuck.jsonl").write_text("mine")
    output = gmlike("explore game.json --object obj_player --solid obj_wall -o out --runs 20 --jobs 2 --seconds 300", 1)
    assert "stuck in a solid" in output and f"gmlike run game.json --input {Path('out/stuck-2.jsonl')}" in output
    assert Path("out/stuck.jsonl").read_text() == "mine"
    _, *lines = read_lines("out/stuck-2.jsonl")
    assert len(lines) < 60 and all(line.get("input", {}).keys() <= {"keys"} for line in lines)
    gmlike("verify out/stuck-2.jsonl")


def test_the_command_stops_an_endless_loop_in_python(gmlike):
    source = "import gmlike\nclass P(gmlike.Instance):\n def on_step(self):\n  while 39 in self.world.keyboard.down:\n"
    Path("p.py").write_text(source + "   pass\n")
    write_game(player={"python": "p.py:P"})
    Path("keys.json").write_text('{"1": ["vk_right"]}')
    options = "--runs 1 --time-limit 0.05 --input keys.json --seconds 300"
    output = gmlike(f"explore game.json --object obj_player --solid obj_wall {options}", 1)
    assert "frozen in a loop, at step 1" in output and "p.py:" in output


def test_a_step_that_outlasts_its_run_is_a_suspected_freeze(gmlike):
    write_game(events={"step": "while (true) x++;"})
    worker = Worker(runner().plan)
    try:
        # The first loads the game, so that the second begins its step in time.
        worker.ask(Runner.play, Task(1, Route(), length=1), 0)
        assert worker.answer().inputs == []
        worker.ask(Runner.play, Task(1, Route(), length=1), 0.5)
        (fault,) = worker.answer().faults
    finally:
        worker.stop()
    assert (fault.kind, fault.is_suspected) == ("frozen", True)
    assert "over 0.2 seconds" in fault.description


def test_a_search_of_nothing_does_not_pass(gmlike):
    write_game()
    assert "Did you mean 'obj_wall'" in gmlike("explore game.json --object obj_player --solid obj_wal", 2)
    assert "no object 'hero'" in gmlike("explore game.json --object hero --solid obj_wall", 2)
    assert "not a folder" in gmlike("explore game.json --object obj_player --solid obj_wall -o game.json", 2)
    assert "no obj_wall appeared" in gmlike(
        "explore game.json --object obj_player --solid obj_wall --runs 1 --seconds 300", 2
    )


@pytest.mark.parametrize(
    ("step", "instances", "expected"),
    [
        (STEER.format(4) + AXIS_BY_AXIS, BORDER + PILLARS, set()),
        # Fast enough to clear a corner in one step, and too slow to clear a wall.
        (STEER.format(50) + AXIS_BY_AXIS, BORDER + PILLARS, set()),
        (STEER.format(70) + "vv = 0;" + AXIS_BY_AXIS, [wall(135, 100, 1, 20)], {"through"}),
        (STEER.format(4) + AXIS_BY_AXIS, [], set()),
        ("if (x < 200) x -= 4; if (x < -16) x = 310;", [wall(160, 100, 1, 20)], set()),
        (STEER.format(4) + "vv = 5;" + AXIS_BY_AXIS, [wall(100, 140)], {"fallen"}),
        (STEER.format(4) + "vv = 5;" + AXIS_BY_AXIS + "if (y > 300) room_restart();", [wall(100, 140)], set()),
        ("if (keyboard_check(vk_up)) x = missing;", [], {"error"}),
        ("while (keyboard_check(vk_up)) {}", [], {"frozen"}),
    ],
)  # fmt: skip
def test_what_counts_as_a_fault(gmlike, step, instances, expected):
    write_game(events={"step": step}, instances=instances)
    assert kinds(runner(seconds=0.05 if "frozen" in expected else 60), 2) == expected


def test_stuck_takes_ten_steps_with_a_key_held(gmlike):
    write_game(instances=[wall(110, 100)])
    key = (Controls((39,)),)
    assert explore(runner(), 0, opening=key * 9 + (Controls(),) + key * 9)[0] == {}
    assert [repro.fault[:2] for repro in explore(runner(), 0, opening=key * 10)[0].values()] == [("stuck", 10)]


def test_the_push_outs_tunnelling_is_found_only_at_speed_and_is_shrunk(gmlike):
    write_game(events={"step": PUSH_OUT}, instances=BORDER + PILLARS)
    assert "through" not in kinds(runner(), 3)
    write_game(events={"step": PUSH_OUT.replace("* 3", "* 20")}, instances=BORDER + PILLARS)
    search = runner()
    short = shrink_repro(search, explore(search, 5)[0]["through"], 60)
    assert short.fault.kind == "through" and len(short.inputs) <= 12
    assert all(controls == Controls(controls.keys) for controls in short.inputs)


def test_tiles_are_solid_too(gmlike):
    tiles = {"Walls": {"tile_width": 16, "tile_height": 16, "x": 160, "y": -800, "rows": [[1]] * 120}}
    write_game(events={"step": "if (x < 200) x += 4;"}, tilemaps=tiles)
    (repro,) = explore(runner(solid="Walls"), 1, steps=30)[0].values()
    assert repro.fault.description.endswith("went from (144, 100) to (192, 100) through the tiles of Walls")


@pytest.mark.parametrize(
    ("source", "solid"),
    [
        ("rooms/platformer.toml", "obj_solid"),
        ("rooms/top_down.toml", "Walls"),
        *((f"tests/reference/cases/idiom-{name}.json", "obj_wall") for name in ("remainder", "slopes-modern")),
    ],
)
def test_correct_scripts_are_left_in_peace(source, solid):
    repros, search = explore(runner(ROOT / source, solid), 1, steps=600)
    assert (repros, search.saw) == ({}, {"mover", "solid"})


def test_a_fault_further_in_than_one_run_goes_is_found(gmlike):
    # A run of 50 steps covers 200 pixels at most, and the error is 1,400 pixels in.
    step = STEER.format(4) + "x += hv; if (x > 1500) x = missing;"
    write_game(events={"step": step}, room={"width": 1600, "height": 240})
    repros, _ = explore(runner(), 150, steps=50)
    assert repros["error"].fault.step > 350
