"""Ordinary level generators need no options, and the limits reach everything that plays a game."""

import json
from pathlib import Path

import pytest

from gmlike import GameError, Limits
from gmlike.regression.reader import read_trace
from tests.gml.games import write_game

CAVE = """var size = 256, cells = ds_grid_create(size, size), next = ds_grid_create(size, size);
for (var i = 0; i < size; i++) for (var j = 0; j < size; j++) cells[# i, j] = random(1) < 0.45;
repeat (5) {
    for (var i = 1; i < size - 1; i++) for (var j = 1; j < size - 1; j++) {
        var count = 0;
        for (var a = -1; a <= 1; a++) for (var b = -1; b <= 1; b++) count += cells[# i + a, j + b];
        next[# i, j] = count >= 5;
    }
    ds_grid_copy(cells, next);
}
show_debug_message("ok");"""
FLOOD = """function fill(x, y) {
    if (x < 0 || y < 0 || x > 99 || y > 99 || global.cells[# x, y]) return;
    global.cells[# x, y] = 1;
    fill(x + 1, y); fill(x - 1, y); fill(x, y + 1); fill(x, y - 1);
}
global.cells = ds_grid_create(100, 100);
fill(0, 0);
global.filled = ds_grid_get_sum(global.cells, 0, 0, 99, 99);"""
DEEP = "function deep(n) { if (n > 0) deep(n - 1); }"
# Code that passes by default; an option that stops it; and the words that it is stopped with.
STRICT = {
    "time": ("repeat (9000) n = sqrt(2);", "--time-limit 0.0001", "over 0.0001 seconds of work"),
    "depth": ("deep(500);", "--depth-limit 100", "calls nest too deeply"),
    "memory": ("a = array_create(2000000); b = array_create(2000000);", "--memory-limit 9", "limit of 9 MB"),
}
COMMANDS = {
    "run": "run game.json --steps 2",
    "trace": "trace game.json --steps 2",
    "verify": "verify t.jsonl",
    "exec": "exec main.gml",
    "explore": "explore game.json --object obj_a --solid obj_a --runs 1 --jobs 1 --steps 1 --seconds 300",
    "port": "port game.json -o port --verify --steps 2",
}


def test_a_cave_generator_finishes_with_a_notice(gmlike):
    Path("cave.gml").write_text(CAVE)
    notice, result = sorted(gmlike("exec cave.gml").splitlines())
    assert result == "ok" and "is taking a long time" in notice


def test_a_flood_fill_ports_with_tests(gmlike):
    write_game(Path(), {"obj_a": {"step": "x++;"}}, scripts=FLOOD)
    assert "game: the same over 2 steps" in gmlike("port game.json -o port --verify --steps 2")
    (trace,) = Path("port/traces").iterdir()
    assert next(read_trace(trace).lines())["globals"]["vars"]["filled"] == 100 * 100
    assert "the same over" in gmlike(f"verify {trace} --against port")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("limit", STRICT)
def test_a_limit_reaches_a_command(gmlike, monkeypatch, command, limit):
    monkeypatch.setattr("gmlike.cli.run.open_window", refuse_window)
    code, option, message = STRICT[limit]
    write_game(Path(), {"obj_a": {"create": code}}, scripts=DEEP)
    Path("main.gml").write_text(DEEP + code)
    gmlike("trace game.json --steps 2 -o t.jsonl")
    assert message in gmlike(f"{COMMANDS[command]} {option}", 2 if command == "port" else 1)


def refuse_window(session):
    raise AssertionError("the game was not stopped")


def test_a_ports_traces_and_their_replays_keep_raised_limits(gmlike):
    write_game(Path(), {"obj_a": {"create": "deep(49000);", "step": "x++;"}}, scripts=DEEP)
    assert "1 trace of the original" in gmlike("port game.json -o port --depth-limit 50000 --memory-limit 9000")
    (trace,) = Path("port/traces").iterdir()
    assert read_trace(trace).setup.limits == Limits(depth=50_000, megabytes=9000)
    assert "the same over" in gmlike(f"verify {trace} --against port")


def test_an_older_traces_limits_allow_what_they_did(tmp_path):
    header = {"gmlike_trace": 1, "time_limit": 2.5, "depth_limit": 100}
    (path := tmp_path / "t.jsonl").write_text(json.dumps(header))
    assert read_trace(path).setup.limits == Limits(60, 1000)
    path.write_text(json.dumps(header | {"maths": "exact"}))
    assert read_trace(path).setup.limits == Limits(2.5, 100)


def test_the_fixture_takes_limits(tmp_path, gmlike_room):
    game = write_game(tmp_path, {"obj_a": {"step": "deep(500);"}}, scripts=DEEP)
    with pytest.raises(ValueError, match="0 or more"):
        gmlike_room(game).step().step(-1)
    with pytest.raises(GameError, match="too deeply"):
        gmlike_room(game, limits=Limits(depth=100)).step()
