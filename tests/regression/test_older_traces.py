"""Traces from before the maths was exact. The release recorded those in released/system_maths/ with glibc."""

import math
import shutil
import zlib
from pathlib import Path

import pytest

from gmlike import exact_maths
from gmlike.exact_maths import using_maths
from tests.docs.pages import ROOT, run

__all__ = ["run"]

# All that the game asks of the system's library. glibc misses the nearest float for the sine in step 297.
ANSWERS = [(math.sin(t * math.pi / 180), math.cos(t * 3.14159265 / 180)) for t in range(311)]
IS_GLIBC = zlib.crc32(repr(ANSWERS).encode()) == 2254931139
with_glibc = pytest.mark.skipif(not IS_GLIBC, reason="needs the maths library that recorded them")
STEP = "vv = dsin(t) * 2;"
ADVICE = "may fail on another system"


@pytest.fixture(autouse=True)
def _released_files(run):
    shutil.copytree(ROOT / "tests/formats/released/system_maths", ".", dirs_exist_ok=True)


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))


def misrounded_angle():
    """An angle whose sine this system's library gets wrong."""
    for whole in range(1, 100_000):
        if math.sin(whole) != exact_maths.sin(whole):
            return whole
    pytest.skip("this system's library rounds correctly")


@with_glibc
@pytest.mark.parametrize("options", ["", "--against wave.toml"])
def test_a_released_trace_passes_with_advice(run, options):
    status, output = run(f"gmlike verify wave.jsonl {options}")
    assert (status, "the same over 310 steps" in output, "record it again" in output) == (0, True, True), output


def test_one_that_agrees_with_exact_maths_passes_on_any_system_without_a_note(run):
    status, output = run("gmlike verify wave.jsonl --steps 296")
    assert (status, "note" in output) == (0, False), output


@with_glibc
@pytest.mark.parametrize("command", ["gmlike verify wave.jsonl", "pytest -k left_alone"])
def test_a_real_change_is_reported_at_its_own_step(run, command):
    edit("wave.toml", STEP, f"{STEP} if (t == 305) vv = 7;")
    status, output = run(command)
    assert (status, "first difference at step 305" in output, "last digit" in output) == (1, True, False), output
    assert "last written in step 305" in output


@pytest.mark.parametrize("command", ["gmlike verify wave.jsonl", "pytest -k left_alone"])
def test_a_real_change_in_the_last_digit_fails(run, command):
    edit("wave.toml", STEP, f"{STEP} if (t == 20) vv += power(2, -53);")
    status, output = run(command)
    assert (status, "first difference at step 20" in output, "last digit" in output) == (1, True, True), output


def test_only_an_older_trace_gets_a_second_try_and_the_game_prints_once(run):
    edit("wave.toml", STEP, f"vv = sin({misrounded_angle()}); show_debug_message(1234);")
    with using_maths("system"):
        assert run("gmlike trace wave.toml --steps 1 -o old.jsonl")[0] == 0
    status, output = run("gmlike verify old.jsonl")
    assert (status, output.count("1234\n"), "record it again" in output) == (0, 1, True), output
    edit("old.jsonl", '"watch"', '"maths": "exact", "watch"')
    status, output = run("gmlike verify old.jsonl")
    assert (status, "note" in output) == (1, False), output


def test_diff_says_why_an_older_trace_may_differ(run):
    run("gmlike trace wave.toml --steps 310 --watch obj_bob:hv,vv -o new.jsonl")
    status, output = run("gmlike diff new.jsonl wave.jsonl")
    assert (status, "step 297" in output, "note: the second was recorded with" in output) == (1, True, True)


@with_glibc
def test_released_goldens_pass_until_they_are_recorded_again(run):
    status, output = run("pytest -W error")
    assert (status, f"2 of the golden traces {ADVICE}" in output) == (0, True), output
    assert run("pytest --gmlike-update")[0] == 0
    assert all('"maths": "exact"' in path.read_text() for path in Path("test_wave").iterdir())
    status, output = run("pytest")
    assert (status, ADVICE in output) == (0, False), output


@pytest.mark.parametrize("name", [None, "late", "Late one"])
def test_a_test_that_changes_its_world_plays_with_its_goldens_maths(run, monkeypatch, name):
    edit("wave.toml", STEP, "vv = sin(t);")
    edit("test_wave.py", "= 290", f"= {misrounded_angle() - 5}")
    edit("test_wave.py", '"late"', repr(name))
    shutil.rmtree("test_wave")
    with monkeypatch.context() as patch:
        patch.setattr("gmlike.testing.goldens.Goldens.maths", lambda _: "system")
        assert run("pytest -k changed --gmlike-update")[0] == 0
    status, output = run("pytest -k changed")
    assert (status, ADVICE in output) == (0, True), output


def test_a_left_over_golden_has_no_say(run):
    edit("wave.toml", STEP, "vv = sin(t);")
    edit("test_wave.py", "= 290", f"= {misrounded_angle() - 5}")
    edit("test_wave.py", '"late"', '"renamed"')
    assert run("pytest -k changed --gmlike-update")[0] == 0
    assert run("pytest -k changed")[0] == 0


def test_a_golden_from_a_system_that_rounded_correctly_passes_unless_the_test_has_changed(run):
    edit("wave.toml", STEP, f"vv = sin({misrounded_angle()}) * (t - 1);")
    edit("test_wave.py", "310", "2")
    assert run("pytest -k left_alone --gmlike-update")[0] == 0
    edit("test_wave/test_left_alone.jsonl", '"maths": "exact", ', "")
    assert run("pytest -k left_alone")[0] == 0
    edit(
        "test_wave.py",
        "gmlike_golden(game.step(2",
        "game.instance('obj_bob').t = 9; gmlike_golden(game.step(2",
    )
    assert run("pytest -k left_alone")[0] == 1
