"""The script that replays whole games, on a recording that was worked out by arithmetic."""

import gzip
import json

import pytest

from tests.gml.games import write_game
from tests.projects.replay_recordings import main

# The ball moves 2 px a step, and is replaced in step 2. On 2.0, `image_index` stands still with no sprite.
BALL = "x += 2; if (x == 4) { instance_create_depth(10, 0, 0, rock); instance_destroy(); }"
STEPS = [
    {"room": "game", "new": {"0": "ball"}, "set": {"0": {"x": 0, "image_index": 0}}},
    {"set": {"0": {"x": 2}}},
    {"gone": [0], "new": {"1": "rock"}, "set": {"1": {"x": 10}}},
]


@pytest.fixture
def replay(tmp_path, capsys):
    def run(step=BALL, folder="someone+ball"):
        recording = {"repo": "someone/ball", "commit": "abc", "project": "game.json", "runtime": "Studio 2.x"}
        recording |= {"seed": 0, "tolerance": 1e-6, "input": {}, "steps": STEPS}
        recording["variables"] = {"ball": ["x", "image_index"], "rock": ["x"]}
        (tmp_path / "ball.json.gz").write_bytes(gzip.compress(json.dumps(recording).encode()))
        (tmp_path / folder).mkdir(parents=True)
        write_game(
            tmp_path / folder, {"ball": {"create": "sprite_index = -1;", "step": step}, "rock": {}}, [("ball", 0, 0)]
        )
        return main([str(tmp_path), str(tmp_path)]), capsys.readouterr().out

    return run


@pytest.mark.parametrize("folder", ["someone+ball", "someone/ball"])
def test_a_match(replay, folder):
    status, output = replay(folder=folder)
    assert status == 0 and "1 of 1 recordings match on every step (3 of 3 steps)" in output


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"step": BALL.replace("10", "10.001")}, "2/3     step 2: rock.x is 10 in GameMaker and 10.001 in gmlike"),
        ({"step": "x += 2;"}, "step 2: the instances"),
        ({"step": "x = missing;"}, "step 1: gmlike has stopped"),
        ({"folder": "elsewhere"}, "no checkout of someone/ball at abc"),
    ],
)
def test_anything_less_fails(replay, changes, problem):
    status, output = replay(**changes)
    assert status == 1 and problem in output and "0 of 1 recordings" in output
