import io
import json
from pathlib import Path

import pytest

from gmlike import GameError, InputError, Instance, World
from gmlike.regression.encoding import encode
from gmlike.regression.input_files import read_input
from gmlike.regression.output import as_text
from gmlike.regression.random_play import RandomPlayer
from gmlike.regression.recording import Recorder
from gmlike.regression.watching import parse_watch
from gmlike.regression.writer import TraceWriter


class Mover(Instance):
    def on_step(self):
        self.x += 1.5
        self.flag = True if self.x > 2 else 1.0
        if self.y and self.x > 2:
            raise GameError("stuck")


def play(destination, steps, *watches, y=0, player=None):
    world = World()
    with TraceWriter(destination, Path("a.toml"), watches=[parse_watch(watch) for watch in watches]) as writer:
        writer.attach(world)
        world.create(Mover, 0, y)
        writer.record()
        for _ in range(steps):
            if player:
                player.feed(world)
            world.step()
            writer.record()
        writer.finish("steps")


def test_lines_hold_only_what_changed():
    play(stream := io.StringIO(), 2)
    assert stream.getvalue().splitlines()[2:] == [
        '{"step": 1, "instances": [{"id": 100001, "object": "Mover", "vars": {"x": 1.5, "flag": 1}}]}',
        '{"step": 2, "instances": [{"id": 100001, "object": "Mover", "vars": {"x": 3, "flag": true}}], "end": "steps"}',
    ]


def test_a_watch_cannot_reach_python():
    play(stream := io.StringIO(), 0, "all:y,world,__class__,on_step,place_meeting")
    assert json.loads(stream.getvalue().splitlines()[1])["instances"][0]["vars"] == {"y": 0}


def test_values_are_strict_json():
    values = [float("nan"), float("-inf"), -0.0, None]
    values.append(values)
    assert json.dumps(encode(values)) == '[{"real": "nan"}, {"real": "-inf"}, 0, null, {"cycle": 1}]'


def test_a_failed_run_keeps_the_old_trace_and_its_own_steps(tmp_path):
    (path := tmp_path / "t.jsonl").write_text(old := '{"gmlike_trace": 1}')
    with pytest.raises(GameError):
        play(path, 5, y=1)
    last = json.loads((tmp_path / "t.jsonl.partial").read_text().splitlines()[-1])
    assert (path.read_text(), last["step"], last["end"], last["error"]) == (old, 2, "error", "stuck")


def test_a_trace_of_random_play_replays_to_the_same_bytes(tmp_path):
    play(first := tmp_path / "first.jsonl", 600, player=RandomPlayer(3))
    play(second := tmp_path / "second.jsonl", 600, player=read_input(first))
    text = first.read_text()
    assert second.read_text() == text
    assert "vk_left" in text and "mb_left" in text and "vk_escape" not in text


def test_keys_stay_held_but_the_wheel_and_typing_last_one_step(tmp_path):
    (path := tmp_path / "keys.json").write_text('{"3": [], "1": {"keys": ["LEFT"], "wheel": 1, "typed": "a"}}')
    play(stream := io.StringIO(), 3, player=read_input(path))
    inputs = [json.loads(line).get("input") for line in stream.getvalue().splitlines()[2:]]
    assert inputs == [{"keys": ["vk_left"], "wheel": 1, "typed": "a"}, None, {"keys": []}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"1": ["vk_lfet"]}', "1:8: .*'vk_left'"),
        ('{"0": []}', "first step is 1"),
        ('{"gmlike_trace": 2}', "newer gmlike"),
        ('{"gmlike_trace": 1}\n{"step": 0}\n{"step": 2}\n', "3:10: step 1 should come here"),
    ],
)
def test_bad_input_is_refused(tmp_path, text, message):
    (path := tmp_path / "keys.json").write_text(text)
    with pytest.raises(InputError, match=message):
        read_input(path)


def test_variables_that_come_go_and_change_their_kind():
    world = World()
    mover = world.create(Mover, 0, 0)
    usual, named = (Recorder(world, [parse_watch(watch)]) for watch in ("Mover", "Mover:a"))
    usual.line(), named.line()

    def entries():
        found = (recorder.line().get("instances", [{}])[0] for recorder in (usual, named))
        return [(entry.get("vars"), entry.get("unset")) for entry in found]

    mover.a = 1
    assert entries() == [({"a": 1}, None)] * 2
    mover.a = 1.0
    assert entries() == [(None, None)] * 2
    mover.a = [1]
    assert entries() == [({"a": [1]}, None)] * 2
    mover.a[0] = True
    assert entries() == [(None, None), ({"a": [True]}, None)]
    del mover.a
    mover.b = '}, {"step": '
    assert entries() == [({"b": mover.b}, ["a"]), ({}, ["a"])]
    setattr(mover, "world.seed", 7)
    assert entries()[0] == ({"world.seed": 7}, None)
    lines = [{"step": 0, "probes": [[mover.b]]}, {"step": 1}]
    assert [json.loads(line) for line in as_text(lines).splitlines()] == lines
