"""`--profile` names the code that takes the time."""

import gc
import json
import sys

import pytest

from gmlike import load
from gmlike.cli import main
from gmlike.cli.profiler import Profile, _game_stack

SCRIPT = "function cheap() { return 1; }\n\nfunction costly() {\n    repeat (2000) global.n = sin(random(1));\n}\n"


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "work.gml").write_text(SCRIPT)
    (tmp_path / "step.gml").write_text("cheap();\ncostly();\n")
    objects = {"obj_a": {"events": {"step": {"file": "step.gml"}}}}
    game = {"room": {"width": 64, "height": 64}, "objects": objects, "scripts": [{"file": "work.gml"}]}
    (tmp_path / "room.json").write_text(json.dumps(game | {"instances": [{"object": "obj_a", "x": 0, "y": 0}]}))
    return "room.json"


def test_a_sample_counts_for_its_line_its_built_in_and_each_caller(room):
    world, profile = load(room), Profile()
    world.step()

    def sample_once(frame, event, argument):
        if event == "return" and frame.f_code.co_name == "random" and not profile.samples:
            frames = [frame]
            while frames[-1].f_back:
                frames.append(frames[-1].f_back)
            profile.add(frames, 2.0)
            profile.add(frames[[each.f_code.co_name for each in frames].index("run_step") :], 6.0)
            profile.add(frames[-1:], 100.0)

    sys.setprofile(sample_once)
    try:
        world.step()
    finally:
        sys.setprofile(None)
    assert profile.report().splitlines() == [
        "gmlike: the steps took 8.00 s, from 2 samples, which is too few to trust: play more steps",
        "",
        "   own  total  event or function",
        " 75.0%  75.0%  (the rest of the engine's work)",
        " 25.0%  25.0%  costly (work.gml:3)",
        "  0.0%  25.0%  the step event of obj_a (step.gml:1)",
        "",
        "   own  line",
        " 25.0%  work.gml:4  repeat (2000) global.n = sin(random(1));",
        "",
        " total  built-in",
        " 25.0%  random",
    ]


def test_a_profiled_trace_is_the_same_trace(room, capsys):
    interval = sys.getswitchinterval()
    assert main(["trace", room, "--steps", "40"]) == 0
    plain = capsys.readouterr()
    assert main(["trace", room, "--steps", "40", "--profile"]) == 0
    profiled = capsys.readouterr()
    assert profiled.out == plain.out and "samples" not in plain.err
    assert "%  costly (work.gml:3)" in profiled.err and sys.getswitchinterval() == interval


def test_run_prints_it_even_if_the_game_fails(room, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("gmlike.cli.run.open_window", no_window)
    (tmp_path / "step.gml").write_text("costly(); if (++x > 40) x = missing;")
    assert main(["run", room, "--steps", "50", "--profile"]) == 1
    assert "%  costly (work.gml:3)" in capsys.readouterr().err


def no_window(session):
    from gmlike.window import NoWindow

    raise NoWindow("there is no display")


def test_the_collector_is_off_while_another_threads_frames_are_read(monkeypatch):
    seen, current_frames = [], sys._current_frames
    monkeypatch.setattr(sys, "_current_frames", lambda: seen.append(gc.isenabled()) or current_frames())
    assert sys._getframe() in _game_stack()
    assert (seen, gc.isenabled()) == ([False], True)
