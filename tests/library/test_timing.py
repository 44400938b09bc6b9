import datetime
import random

import pytest

from tests.library.built_ins import BuiltIns
from tests.support import run_gml


@pytest.fixture
def g():
    return BuiltIns()


def steps_that_call(g, start, steps):
    calls = []
    start(g.function(lambda: calls.append(g.world.clock.step)))
    g.world.step(steps)
    return calls


def test_time_advances_by_steps(g):
    assert g.date_datetime_string(g.date_current_datetime()) == "01/01/2025 12:00:00"
    for second in range(1, 30):
        g.world.step(60)
        assert (g.current_time, g.get_timer(), g.current_second) == (second * 1000, second * 1e6, second)
    assert (g.delta_time, g.fps, g.current_weekday) == (16667, 60, 3)


def test_waiting_for_the_clock_ends_and_counts_in_the_next_step(g):
    g.world.step()
    assert len({g.get_timer() for _ in range(1000)}) == 1
    end = g.get_timer() + 500
    assert any(g.get_timer() >= end for _ in range(20_000))
    g.world.step()
    assert g.delta_time == 16667 + 500


def test_dates_agree_with_the_calendar(g):
    chance = random.Random(1)
    for _ in range(200):
        moment = datetime.datetime(1970, 1, 1) + datetime.timedelta(seconds=chance.randrange(2**33))
        date = g.date_create_datetime(*moment.timetuple()[:6])
        assert int(date) == (moment - datetime.datetime(1899, 12, 30)).days
        assert g.date_datetime_string(date) == f"{moment:%d/%m/%Y %H:%M:%S}"


def test_date_arithmetic(g):
    date = g.date_create_datetime(2024, 1, 31, 6, 0, 0)
    assert g.date_date_string(g.date_inc_month(date, 1)) == "02/03/2024"
    assert g.date_day_span(date, g.date_create_datetime(2024, 2, 1, 18, 0, 0)) == 1.5
    assert g.date_get_hour_of_year(date) == 30 * 24 + 6
    assert g.date_time_string(g.date_date_of(date)) == "00:00:00"
    assert [g.date_valid_datetime(year, 2, 29, 0, 0, 0) for year in (2000, 2100)] == [True, False]


@pytest.mark.parametrize(
    ("period", "units", "expiry", "expected"),
    [(3.9, 1, 1, [3, 6]), (0.5, 0, 1, [30, 60]), (0.02, 0, 1, [2, 3]), (0.02, 0, 0, [1, 2])],
)
def test_when_a_source_expires(g, period, units, expiry, expected):
    def start(callback):
        g.time_source_start(g.time_source_create(g.time_source_game, period, units, callback, [], 2, expiry))

    assert steps_that_call(g, start, 100) == expected


def test_pausing_the_game_source_holds_its_children(g):
    source = g.time_source_create(g.time_source_game, 5, g.time_source_units_frames, g.function(lambda: None))
    g.time_source_start(source)
    g.world.step(2)
    g.time_source_pause(g.time_source_game)
    g.world.step(9)
    assert (g.time_source_get_time_remaining(source), g.time_source_get_state(source)) == (
        3,
        g.time_source_state_paused,
    )
    g.time_source_destroy(g.time_source_game, True)
    assert (g.time_source_exists(source), g.time_source_exists(g.time_source_game)) == (False, True)


def test_call_later_loops_until_cancelled(g):
    def start(callback):
        handle = g.call_later(2, g.time_source_units_frames, callback, True)
        assert not g.time_source_exists(handle)
        g.call_later(5, g.time_source_units_frames, g.function(lambda: g.call_cancel(handle)))

    assert steps_that_call(g, start, 10) == [2, 4]


def test_restarting_the_game_cancels_call_later_but_not_time_sources(g):
    calls = []
    g.call_later(3, g.time_source_units_frames, g.function(lambda: calls.append("later")))
    callback = g.function(lambda: calls.append("source"))
    g.time_source_start(g.time_source_create(g.time_source_game, 3, g.time_source_units_frames, callback))
    g.game_restart()
    g.world.step(10)
    assert calls == ["source"]


def test_a_time_source_is_a_handle():
    code = """
        var parent = time_source_create(time_source_game, 1, time_source_units_frames, function() {});
        var child = time_source_create(parent, 1, time_source_units_frames, function() {});
        show_debug_message([is_handle(child), time_source_exists(child), time_source_get_parent(child) == parent]);
        show_debug_message([time_source_get_children(parent)[0] == child, time_source_exists(ds_list_create())]);
    """
    assert run_gml(code) == ["[ 1,1,1 ]", "[ 1,0 ]"]
