"""The header's `gmlike_version` is for information only."""

from pathlib import Path

import pytest

from gmlike import __version__
from tests.docs.pages import run
from tests.regression.games import read_lines, record, write_game

__all__ = ["run"]

KEY = f'"gmlike_version": "{__version__}", '
other_versions = pytest.mark.parametrize("other", ['"gmlike_version": "99.0", ', ""], ids=["different", "missing"])


def edit(path, old, new):
    text = Path(path).read_bytes().decode()
    assert old in text
    Path(path).write_bytes(text.replace(old, new).encode())


def write_golden(run):
    write_game(events={"step": "x += 2;"})
    test = "def test_it(gmlike_room, gmlike_golden):\n    gmlike_golden(gmlike_room('game.json').step(3))\n"
    Path("test_walk.py").write_text(test)
    assert run("pytest --gmlike-update")[0] == 0
    return Path("test_walk/test_it.jsonl")


def test_a_written_trace_has_it(run):
    for path in (write_golden(run), record()):
        assert read_lines(path)[0]["gmlike_version"] == __version__


@other_versions
def test_verify_and_diff_ignore_it(gmlike, other):
    write_game(events={"step": "x += 2;"})
    record(to="a.jsonl")
    edit(record(to="b.jsonl"), KEY, other)
    for line in ("verify b.jsonl", "diff a.jsonl b.jsonl", "diff b.jsonl a.jsonl"):
        output = gmlike(line)
        assert "the same over 5 steps" in output and "note" not in output


@other_versions
def test_a_golden_passes_and_is_rewritten_only_for_a_real_change(run, other):
    edit(golden := write_golden(run), KEY, other)
    before = golden.read_bytes()
    assert run("pytest")[0] == 0
    assert run("pytest --gmlike-update")[0] == 0
    assert golden.read_bytes() == before
    write_game(events={"step": "x += 3;"})
    assert run("pytest --gmlike-update")[0] == 0
    header, _, first_step, *_ = read_lines(golden)
    assert (header["gmlike_version"], first_step["instances"][0]["vars"]) == (__version__, {"x": 103})


def test_porting_again_with_another_version_makes_no_backup(gmlike, monkeypatch):
    write_game(events={"step": "x += 2;"})
    with monkeypatch.context() as patch:
        patch.setattr("gmlike.regression.headers.__version__", "0.0")
        first_output = gmlike("port game.json -o port")
    files = sorted(Path("port").rglob("*"))
    (trace,) = Path("port").rglob("*.jsonl")
    assert read_lines(trace)[0]["gmlike_version"] == "0.0"
    assert gmlike("port game.json -o port --force") == first_output
    assert sorted(Path("port").rglob("*")) == files
