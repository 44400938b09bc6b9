"""A step's work is counted, not timed. A frozen loop is stopped early, and an honest one is let finish."""

import itertools
import time

import pytest

from gmlike import GameError, Limits, load
from tests.gml.games import play, write_game
from tests.support import run_gml

# A freeze that is not found ends at this limit, with another message.
LIMITS = Limits(seconds=1)
NOTHING_CHANGES = "loop looks endless: .*nothing in the game changes"
SPIN = "repeat (300000) global.n = sqrt(2);"


def game_with(folder, step, **keys):
    objects = {"obj_wall": {}, "obj_player": {"step": step, "user_0": "hsp = 0;"}}
    walls = [("obj_wall", 64, 16 * row) for row in range(20)]
    return write_game(folder, objects, [*walls, ("obj_player", 0, 0)], **keys)


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize(
    "step",
    [
        "hsp = 0;\nwhile (!place_meeting(x + sign(hsp), y, obj_wall)) x += sign(hsp);",
        "hsp = 0;\ndo { x += hsp; } until (place_meeting(x + 1, y, obj_wall));",
        "x = 0.5;\nwhile (x != 3) x += sign(3 - x);",
        "x = NaN;\nwhile (!place_meeting(x, y, obj_wall)) x += 1;",
        "var i;\nfor (i = 0; i < 9; i++) for (i = 0; i < 3; i++) {}",
        "global.turn = 0;\ndo global.turn = (global.turn + 1) mod 63; until (global.turn < 0);",
        "var s = {turn: 0};\nwhile (true) s.turn = (s.turn + 1) mod 8;",
        "\nwhile (true) { var box = {sides: [x, y]}; }",
        "\nwhile (true) with (obj_wall) x = x;",
        "\nwhile (true) event_user(0);",
        "\nwhile (!keyboard_check(vk_space)) {}",
        "var grid = ds_grid_create(300, 300);\nwhile (true) ds_grid_clear(grid, 1);",
        f"{SPIN} {SPIN}\nwhile (true) {{}}",
        "\nrepeat (1000000000000) x = 1;",
    ],
)
def test_a_loop_that_changes_nothing_is_stopped_long_before_the_limit(tmp_path, step, target):
    (tmp_path / "step.gml").write_text(step)
    with pytest.raises(GameError, match=f"step.gml:2:.*{NOTHING_CHANGES}"):
        play(game_with(tmp_path, {"file": "step.gml"}), steps=1, limits=LIMITS, target=target)


# In each, the locals and `self` stay as they are for the 0.1 seconds after which loops are watched.
@pytest.mark.parametrize(
    ("before", "test", "turn"),
    [
        ("global.i = 0", "global.i < 400", "global.i++"),
        ("var a = [[0]]", "a[0][0] < 400", "a[0][0]++"),
        ("var a = array_create(500)", "a[499] < 400", "a[499]++"),
        ("var s = {i: 0}", "s.i < 400", "s.i++"),
        ("var q = ds_queue_create()", "ds_queue_size(q) < 400", "ds_queue_enqueue(q, 1)"),
        ("var b = buffer_create(2, buffer_fixed, 1)", "buffer_peek(b, 0, buffer_u16) < 400",
         "buffer_poke(b, 0, buffer_u16, buffer_peek(b, 0, buffer_u16) + 1)"),
        ("", "instance_find(obj_wall, 0).x < 464", "instance_find(obj_wall, 0).x++"),
        ("", "count() < 400", ""),
        ("", "python_count() < 400", ""),
        ("random_set_seed(1); repeat (400) var last = random(1); random_set_seed(1)", "random(1) != last", ""),
    ],
)  # fmt: skip
def test_a_loop_whose_only_change_is_far_away_is_not_frozen(tmp_path, before, test, turn):
    (tmp_path / "p.py").write_text("n = 0\ndef count(self):\n    global n\n    n += 1\n    return n\n")
    keys = {
        "scripts": "function count() { static n = 0; return ++n; }",
        "python_functions": {"python_count": "p.py:count"},
    }
    step = f'{before}; while ({test}) {{ {turn}; array_create(500000); }} show_debug_message("done");'
    world = load(game_with(tmp_path, step, **keys), limits=LIMITS)
    world.console.output = (lines := []).append
    world.step()
    assert lines == ["done"] and world.watchdog.work > 150_000


@pytest.mark.parametrize(
    "source",
    [
        "repeat (4000000) {}",
        "repeat (200000) repeat (2) { var i = 0; while (i < 3) i++; }",
        "function f() { var i = 0; while (i < 1) i++; } repeat (600000) f();",
    ],
)
def test_a_counted_loop_ends_though_it_changes_nothing(source):
    assert run_gml(f"{source} show_debug_message(1);", limits=LIMITS) == ["1"]


def turns_until_stopped(folder):
    world = load(game_with(folder, "global.turns = 0; while (true) global.turns++;"), limits=Limits(seconds=0.01))
    with pytest.raises(GameError, match=r"done over 0.01 seconds of work"):
        world.step()
    return world.globals.turns


def test_the_verdict_does_not_depend_on_the_machines_speed(tmp_path, monkeypatch):
    usual = turns_until_stopped(tmp_path)
    for clock in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        monkeypatch.setattr(time, clock, itertools.count(step=1000).__next__)
    assert turns_until_stopped(tmp_path) == usual > 10_000


def test_each_step_has_the_whole_limit(tmp_path):
    world = load(game_with(tmp_path, "repeat (20000) x = sqrt(2);"), limits=Limits(seconds=0.03))
    world.step(2)
    one_step = world.watchdog.work
    world.step(9)
    assert world.watchdog.work == one_step > 30_000 / 9


@pytest.mark.parametrize(
    "turn",
    [
        "if (room < 0) { a = DEAR; }",
        "if (room >= 0) continue; a = DEAR;",
        "a = room < 0 && DEAR;",
        "a = room < 0 ? DEAR : 0;",
        "f(room >= 0);",
    ],
)
def test_code_that_does_not_run_costs_nothing(turn):
    source = f"function f(leaves) {{ if (leaves) return; a = DEAR; }} repeat (9000) {{ {turn} }} show_debug_message(1);"
    assert run_gml(source.replace("DEAR", " + ".join(["sin(1)"] * 99)), limits=Limits(seconds=0.02)) == ["1"]


@pytest.mark.parametrize("turn", ["if (room >= 0) { a = DEAR; }", "if (room < 0) continue; a = DEAR;"])
def test_a_dear_branch_that_runs_is_counted(turn):
    with pytest.raises(GameError, match="seconds of work"):
        run_gml(f"repeat (9000) {{ {turn} }}".replace("DEAR", " + ".join(["sin(1)"] * 99)), limits=Limits(seconds=0.02))


def work_of(folder, step, scripts=""):
    folder.mkdir()
    world = load(game_with(folder, step, scripts=scripts))
    world.step()
    return world.watchdog.work


def test_a_call_whose_depth_is_counted_costs_more(tmp_path):
    step, scripts = "repeat (20000) f(0);", "function f(n) { if (n) NAME(n - 1); } function g(n) {}"
    plain, recursive = (work_of(tmp_path / name, step, scripts.replace("NAME", name)) for name in "gf")
    assert recursive > 2 * plain > 0


def test_a_turn_of_with_costs_more_than_one_of_repeat(tmp_path):
    plain = work_of(tmp_path / "repeat", "repeat (5000) repeat (20) {}")
    assert work_of(tmp_path / "with", "repeat (5000) with (obj_wall) {}") > 2 * plain > 0


def test_an_array_too_long_to_print_is_stopped_before_it_is_written(tmp_path):
    step = "var a = array_create(200000); a[0] = {toString: function() { global.begun = true; return 0; }}; string(a);"
    world = load(game_with(tmp_path, f"global.begun = false; {step}"), limits=Limits(seconds=0.02))
    with pytest.raises(GameError, match="seconds of work"):
        world.step()
    assert not world.globals.begun


def test_a_long_step_gets_one_notice_with_its_place(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("gmlike.engine.host.watchdog.LONG_STEP", 100_000)
    (tmp_path / "step.gml").write_text("\nrepeat (300) array_create(1000000);")
    play(game_with(tmp_path, {"file": "step.gml"}), steps=2)
    (line,) = capsys.readouterr().err.splitlines()
    assert "step.gml:2:" in line and "step 1 is taking a long time; it may do 60 seconds of work" in line


@pytest.mark.parametrize(
    "source",
    [
        "mp_grid_path(mp_grid_create(0, 0, 600, 600, 1, 1), path_add(), 0, 0, 599, 599, true);",
        "var g = ds_grid_create(300, 300); repeat (9) ds_grid_add_region(g, 0, 0, 299, 299, 1);",
        "var a = array_create(50000); repeat (9) array_contains(a, 1);",
        "var a = array_create(50000); repeat (9) string(a);",
        "var a = array_create(50000); repeat (9) array_shuffle(a);",
        "var a = array_create(50000); repeat (9) array_foreach(a, is_real);",
        "var a = array_create(50000); repeat (9) json_stringify(a);",
        "var l = ds_list_create(); l[| 50000] = 0; repeat (9) ds_list_find_index(l, 1);",
        "var l = ds_list_create(); l[| 50000] = 0; repeat (9) ds_list_sort(l, true);",
        "var b = buffer_create(9000000, buffer_fixed, 1); repeat (9) buffer_md5(b, 0, -1);",
        'var s = string_repeat("a b", 300000); repeat (9) string_letters(s);',
        's = string_repeat("a", 9000000); repeat (900) s += "a";',
    ],
)
def test_a_long_built_in_counts(source):
    with pytest.raises(GameError, match=r"^test.gml:1:.*done over 0.01 seconds of work"):
        run_gml(source, limits=Limits(seconds=0.01))


def test_a_search_that_ends_early_pays_only_for_what_it_searched():
    source = "var a = array_create(50000); repeat (900) array_contains(a, 0); show_debug_message(1);"
    assert run_gml(source, limits=Limits(seconds=0.01)) == ["1"]


def test_a_loop_that_works_until_the_clock_moves_ends(tmp_path, monkeypatch):
    monkeypatch.setattr("gmlike.library.timing.clocks._WORK_BEFORE_WAITING", 100_000)
    step = """var until_us = get_timer() + 16000, turns = 0;
        while (get_timer() < until_us) { array_create(1000000); turns++; }
        show_debug_message(turns);"""
    first, later = map(int, play(game_with(tmp_path, step), steps=2, limits=LIMITS))
    # A turn is 1 ms of work. The clock stands still for a long step's 100 at first, and later for 20 readings.
    assert (first, later) == (pytest.approx(100 + 16, abs=2), pytest.approx(20 + 16, abs=2))


def test_the_clock_stands_still_in_a_long_step_that_only_times_itself(monkeypatch):
    monkeypatch.setattr("gmlike.library.timing.clocks._WORK_BEFORE_WAITING", 100_000)
    source = "var began = get_timer(); repeat (200) array_create(1000000); show_debug_message(get_timer() - began);"
    assert run_gml(source) == ["0"]
