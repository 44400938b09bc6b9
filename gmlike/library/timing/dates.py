"""Dates and times. A GML date is a real that counts days, with the time of day as its fraction."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants, variable
from gmlike.library.timing.clocks import Timer
from gmlike.values import to_int

if TYPE_CHECKING:
    from datetime import datetime

_DAY = 86_400_000
# The Unix epoch, 1 January 1970, as a GML date. GML counts days from 30 December 1899.
_EPOCH = 25569
# Every game starts at noon on 1 January 2025. In milliseconds since 1970.
_START = 1_735_732_800_000

constants({"timezone_local": 0.0, "timezone_utc": 1.0})


class TimeZone:
    """What `date_set_timezone` sets. Local time is UTC too, so that a run is the same on any machine."""

    def __init__(self, world: World) -> None:
        self.utc = False


def _milliseconds(date: float) -> int:
    # GameMaker treats a date before 1970, such as a time with no day, as a number of days since 1970.
    return to_int((date if date < _EPOCH else date - _EPOCH) * _DAY)


def _date(milliseconds: float) -> float:
    return milliseconds / _DAY + _EPOCH


def _to_datetime(date: float) -> datetime:
    from datetime import datetime, timedelta

    if not -_EPOCH < date < 2_958_466:
        raise ArgumentError(date, "a date from the years 1900 to 9999")
    return datetime(1970, 1, 1) + timedelta(milliseconds=_milliseconds(date))


def _first_day(year: int, month: int) -> int:
    """Days from 1 January 1970 to the first of a month. Months past December carry into the year.

    This is the "days from civil" algorithm. GML accepts any year and month, which `datetime` does not.
    """
    # Start the year in March, so that the leap day comes last.
    years, months = divmod(year * 12 + month - 3, 12)
    return years * 365 + years // 4 - years // 100 + years // 400 + (153 * months + 2) // 5 - 719_468


def _days_in_month(year: int, month: int) -> int:
    return _first_day(year, month + 1) - _first_day(year, month)


def _now(world: World) -> int:
    return _START + world.part(Timer).read() // 1_000_000 * 1000


def _current_date(world: World) -> float:
    # The middle of the second, so that rounding cannot give the second before.
    return _date(_now(world) + 500)


def _compare(a: float, b: float) -> int:
    return (a > b) - (a < b)


@builtin
def date_set_timezone(world: World, timezone: int) -> None:
    """Choose local time or UTC. In gmlike local time is always UTC, so dates do not change."""
    world.part(TimeZone).utc = timezone != 0


@builtin(effect="reads")
def date_get_timezone(world: World) -> int:
    """The time zone set by `date_set_timezone`."""
    return int(world.part(TimeZone).utc)


@builtin
def date_current_datetime(world: World) -> float:
    """The current date and time in game time, to the second. Every game starts at noon on 1 January 2025."""
    return _date(_now(world))


@builtin
def date_is_today(world: World, date: float) -> bool:
    """Whether a date falls on the current day in game time."""
    return _milliseconds(date) // _DAY == _now(world) // _DAY


@builtin
def date_create_datetime(year: int, month: int, day: int, hour: int, minute: int, second: int) -> float:
    """Create a date. A part that is out of range carries over, so month 13 is January of the next year."""
    seconds = (((_first_day(year, month) + day - 1) * 24 + hour) * 60 + minute) * 60 + second
    # GameMaker adds a hundredth of a second, so that rounding never gives the second before.
    return _date(seconds * 1000 + 10)


@builtin
def date_valid_datetime(year: int, month: int, day: int, hour: int, minute: int, second: int) -> bool:
    """Whether the parts make a valid date and time in 1970 or later."""
    valid_day = year >= 1970 and 1 <= month <= 12 and 1 <= day <= _days_in_month(year, month)
    return valid_day and 0 <= hour < 24 and 0 <= minute < 60 and 0 <= second < 60


@builtin
def date_inc_month(date: float, amount: int) -> float:
    """A date plus `amount` months. A day past the end of the month carries into the next month."""
    moment = _to_datetime(date)
    days = _first_day(moment.year, moment.month + amount) + moment.day - 1
    return _date(days * _DAY + _milliseconds(date) % _DAY)


@builtin
def date_inc_year(date: float, amount: int) -> float:
    """A date plus `amount` years."""
    return date_inc_month(date, amount * 12)


@builtin
def date_inc_week(date: float, amount: int) -> float:
    """A date plus `amount` weeks."""
    return _date(_milliseconds(date) + amount * 7 * _DAY)


@builtin
def date_inc_day(date: float, amount: int) -> float:
    """A date plus `amount` days."""
    return _date(_milliseconds(date) + amount * _DAY)


@builtin
def date_inc_hour(date: float, amount: int) -> float:
    """A date plus `amount` hours."""
    return _date(_milliseconds(date) + amount * 3_600_000)


@builtin
def date_inc_minute(date: float, amount: int) -> float:
    """A date plus `amount` minutes."""
    return _date(_milliseconds(date) + amount * 60_000)


@builtin
def date_inc_second(date: float, amount: int) -> float:
    """A date plus `amount` seconds."""
    return _date(_milliseconds(date) + amount * 1000)


@builtin
def date_get_year(date: float) -> int:
    """A date's year."""
    return _to_datetime(date).year


@builtin
def date_get_month(date: float) -> int:
    """A date's month, from 1 to 12."""
    return _to_datetime(date).month


@builtin
def date_get_day(date: float) -> int:
    """A date's day of the month."""
    return _to_datetime(date).day


@builtin
def date_get_hour(date: float) -> int:
    """A date's hour."""
    return _to_datetime(date).hour


@builtin
def date_get_minute(date: float) -> int:
    """A date's minute."""
    return _to_datetime(date).minute


@builtin
def date_get_second(date: float) -> int:
    """A date's second."""
    return _to_datetime(date).second


@builtin
def date_get_weekday(date: float) -> int:
    """A date's day of the week, from 0 for Sunday."""
    return _to_datetime(date).isoweekday() % 7


@builtin
def date_get_week(date: float) -> int:
    """A date's week of the year, from 0."""
    return date_get_day_of_year(date) // 7


@builtin
def date_get_day_of_year(date: float) -> int:
    """A date's day of the year, from 1."""
    return _to_datetime(date).timetuple().tm_yday


@builtin
def date_get_hour_of_year(date: float) -> int:
    """Whole hours since the year began."""
    return (date_get_day_of_year(date) - 1) * 24 + date_get_hour(date)


@builtin
def date_get_minute_of_year(date: float) -> int:
    """Whole minutes since the year began."""
    return date_get_hour_of_year(date) * 60 + date_get_minute(date)


@builtin
def date_get_second_of_year(date: float) -> int:
    """Whole seconds since the year began."""
    return date_get_minute_of_year(date) * 60 + date_get_second(date)


@builtin
def date_days_in_month(date: float) -> int:
    """How many days a date's month has."""
    return _days_in_month(date_get_year(date), date_get_month(date))


@builtin
def date_days_in_year(date: float) -> int:
    """How many days a date's year has."""
    return 365 + date_leap_year(date)


@builtin
def date_leap_year(date: float) -> bool:
    """Whether a date is in a leap year."""
    return _days_in_month(date_get_year(date), 2) == 29


@builtin
def date_second_span(date1: float, date2: float) -> float:
    """Whole seconds between two dates."""
    return float(abs((_milliseconds(date2) - _milliseconds(date1)) // 1000))


@builtin
def date_minute_span(date1: float, date2: float) -> float:
    """Minutes between two dates."""
    return date_second_span(date1, date2) / 60


@builtin
def date_hour_span(date1: float, date2: float) -> float:
    """Hours between two dates."""
    return date_minute_span(date1, date2) / 60


@builtin
def date_day_span(date1: float, date2: float) -> float:
    """Days between two dates."""
    return date_hour_span(date1, date2) / 24


@builtin
def date_week_span(date1: float, date2: float) -> float:
    """Weeks between two dates."""
    return date_day_span(date1, date2) / 7


@builtin
def date_month_span(date1: float, date2: float) -> float:
    """Months of average length between two dates."""
    return date_day_span(date1, date2) / 30.4375


@builtin
def date_year_span(date1: float, date2: float) -> float:
    """Years of average length between two dates."""
    return date_day_span(date1, date2) / 365.25


@builtin
def date_compare_datetime(date1: float, date2: float) -> int:
    """Compare two dates: -1 if the first is earlier, 0 if they are equal, 1 if it is later."""
    return _compare(date1, date2)


@builtin
def date_compare_date(date1: float, date2: float) -> int:
    """Compare two dates, ignoring the time of day: -1 if the first is earlier, 0 if equal, 1 if later."""
    return _compare(_milliseconds(date1) // _DAY, _milliseconds(date2) // _DAY)


@builtin
def date_compare_time(datetime1: float, datetime2: float) -> int:
    """Compare only the times of day of two dates: -1 if the first is earlier, 0 if equal, 1 if later."""
    return _compare(_milliseconds(datetime1) % _DAY // 1000, _milliseconds(datetime2) % _DAY // 1000)


@builtin
def date_date_of(date: float) -> float:
    """A date without its time of day. As in GameMaker, the result is half a second after midnight."""
    return _date(to_int((date - _EPOCH) * _DAY) // _DAY * _DAY + 500)


@builtin
def date_time_of(date: float) -> float:
    """A date's time, as a fraction of a day."""
    return math.modf(date)[0]


@builtin
def date_date_string(date: float) -> str:
    """A date as day/month/year."""
    return f"{_to_datetime(date):%d/%m/%Y}"


@builtin
def date_time_string(date: float) -> str:
    """A date's time as hours:minutes:seconds."""
    return f"{_to_datetime(date):%H:%M:%S}"


@builtin
def date_datetime_string(date: float) -> str:
    """A date as day/month/year hours:minutes:seconds."""
    return f"{date_date_string(date)} {date_time_string(date)}"


@variable
def current_year(world: World) -> float:
    """The year in game time."""
    return float(date_get_year(_current_date(world)))


@variable
def current_month(world: World) -> float:
    """The month in game time."""
    return float(date_get_month(_current_date(world)))


@variable
def current_day(world: World) -> float:
    """The day of the month in game time."""
    return float(date_get_day(_current_date(world)))


@variable
def current_weekday(world: World) -> float:
    """The day of the week in game time, from 0 for Sunday."""
    return float(date_get_weekday(_current_date(world)))


@variable
def current_hour(world: World) -> float:
    """The hour in game time."""
    return float(date_get_hour(_current_date(world)))


@variable
def current_minute(world: World) -> float:
    """The minute in game time."""
    return float(date_get_minute(_current_date(world)))


@variable
def current_second(world: World) -> float:
    """The second in game time."""
    return float(date_get_second(_current_date(world)))
