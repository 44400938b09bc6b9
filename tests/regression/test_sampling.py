"""Traces that hold values only at some steps."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from gmlike.errors import InputError
from gmlike.regression.reader import read_trace
from gmlike.regression.setups import Setup
from gmlike.regression.verdicts import diff, replay_of, verify
from gmlike.regression.watching import Watch
from gmlike.regression.writer import TraceWriter


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_game(step):
    Path("a.toml").write_text(
        f'room = {{ width = 64, height = 64 }}\nobjects.obj_a.events = {{ create = "n = 0", step = "{step}" }}\n'
        'instances = [{ object = "obj_a", x = 0, y = 0 }]'
    )


def record(sampled, name="t.jsonl"):
    with TraceWriter(Path(name), Path("a.toml"), watches=[Watch("obj_a", ("x",))], sampled=sampled) as writer:
        world = Setup(Path("a.toml")).start(writer.attach)
        writer.record()
        for _ in range(10):
            world.step()
            writer.record()
        writer.finish("steps")
    return read_trace(Path(name))


def verdict_on(trace):
    return verify(trace, replay_of(trace, trace.setup))


def test_values_are_written_only_at_the_sampled_steps():
    write_game("x += 2; if (++n == 3) probe(n)")
    trace = record([8, 0, 4, 50])
    header, *lines = map(json.loads, Path("t.jsonl").read_text().splitlines())
    assert header["sampled"] == [0, 4, 8, 50]
    assert {line["step"]: line["instances"][0]["vars"]["x"] for line in lines if "instances" in line} == {
        0: 0,
        4: 8,
        8: 16,
    }
    assert lines[3] == {"step": 3, "probes": [[3]]}
    assert verdict_on(trace).summary == "the same over 10 steps (4 values compared at 3 sampled steps)"


def test_a_failure_says_when_the_values_were_last_the_same():
    write_game("x += 2")
    trace = record([0, 4, 8])
    write_game("x += ++n == 6 ? 3 : 2")
    report = verdict_on(trace).summary.splitlines()
    assert report[0] == "first difference at step 8"
    assert "  the values are sampled, and were last the same at step 4" in report
    assert [row.split()[:3] for row in report[-3:]] == [["0", "0", "0"], ["4", "8", "8"], ["8", "16", "17"]]


@pytest.mark.parametrize("change", ["probe(1)", "game_end()", "missing += 1"])
def test_probes_and_the_end_are_compared_at_every_step(change):
    write_game("x += 2")
    trace = record([0, 8])
    write_game(f"x += 2; if (++n == 3) {change}")
    assert verdict_on(trace).summary.startswith("first difference at step 3\n")


def test_runs_with_other_samples_are_refused():
    write_game("x += 2")
    trace = record([0, 4])
    assert diff(trace, record([4, 0], "same.jsonl")).passed
    for sampled in (None, [0, 5]):
        with pytest.raises(InputError, match="do not sample the same steps"):
            diff(trace, record(sampled, "other.jsonl"))
        with pytest.raises(InputError, match="do not sample the same steps"):
            verify(trace, replace(replay_of(trace, trace.setup), sampled=sampled))


def test_a_trace_with_no_sampled_step_does_not_pass():
    write_game("x += 2")
    with pytest.raises(InputError, match="nothing was compared"):
        verdict_on(record([]))


def test_values_at_an_unsampled_step_are_damage():
    write_game("x += 2")
    path = record([0, 4]).path
    path.write_text(path.read_text().replace("[0, 4]", "[0, 5]"))
    with pytest.raises(InputError, match="step 4 holds values"):
        read_trace(path)
