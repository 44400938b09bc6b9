"""`explore`. Most searches run in this process; those that go through the command start processes of their own."""

from pathlib import Path

import pytest

from gmlike import Limits
from gmlike.regression.exploring.runs import Plan, Runner
from gmlike.regression.exploring.workers import Worker
from gmlike.regression.players import Controls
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


def runner(source="game.json", solid="obj_wall", steps=300, opening=(), seconds=60):
    setup = Setup(Path(source), limits=Limits(seconds=seconds))
    return Runner(Plan(setup, "obj_player", (solid,), steps, opening), lambda world: None)


def kinds(runner, runs):
    return {repro.fault.kind for number in range(runs) for repro in runner.play(number, 60).repros}


def test_the_command_finds_a_script_that_sticks_on_corners(gmlike):
    write_game(events={"step": STEER.format(4) + BOTH_AXES_FIRST}, instances=BORDER + PILLARS)
    Path("out").mkdir()
    Path("out/stuck.jsonl").write_text("mine")
    output = gmlike("explore game.json --object obj_player --solid obj_wall -o out --runs 4 --jobs 2 --seconds 300", 1)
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
    worker = Worker(Plan(Setup(Path("game.json"), limits=Limits(seconds=60)), "obj_player", ("obj_wall",), 1))
    try:
        # The first loads the game, so that the second begins its step in time.
        worker.ask(Runner.play, 0, 0)
        assert worker.answer().steps == 0
        worker.ask(Runner.play, 0, 0.5)
        (repro,) = worker.answer().repros
    finally:
        worker.stop()
    assert (repro.fault.kind, repro.is_suspected) == ("frozen", True)
    assert "over 0.2 seconds" in repro.fault.description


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
    assert runner(steps=0, opening=key * 9 + (Controls(),) + key * 9).play(0, 60).repros == []
    assert [repro.fault[:2] for repro in runner(steps=0, opening=key * 10).play(0, 60).repros] == [("stuck", 10)]


def test_the_push_outs_tunnelling_is_found_only_at_speed_and_is_shrunk(gmlike):
    write_game(events={"step": PUSH_OUT}, instances=BORDER + PILLARS)
    assert "through" not in kinds(runner(), 3)
    write_game(events={"step": PUSH_OUT.replace("* 3", "* 20")}, instances=BORDER + PILLARS)
    search = runner()
    repro = next(repro for n in range(5) for repro in search.play(n, 60).repros if repro.fault.kind == "through")
    short = search.shrink(repro, 60)
    assert short.fault.kind == "through" and len(short.inputs) <= 12
    assert all(controls == Controls(controls.keys) for controls in short.inputs)


def test_tiles_are_solid_too(gmlike):
    tiles = {"Walls": {"tile_width": 16, "tile_height": 16, "x": 160, "y": -800, "rows": [[1]] * 120}}
    write_game(events={"step": "if (x < 200) x += 4;"}, tilemaps=tiles)
    (repro,) = runner(solid="Walls", steps=30).play(0, 60).repros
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
    outcome = runner(ROOT / source, solid, steps=600).play(0, 60)
    assert (outcome.repros, outcome.saw_mover, outcome.saw_solid) == ([], True, True)
