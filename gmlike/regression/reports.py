"""The text of the report on how two runs differ."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import getitem

from gmlike.engine.host.error_reports import game_calls
from gmlike.errors import GmlikeError
from gmlike.regression.blame import Write, find_callers, find_writers
from gmlike.regression.call_reports import first_unlike_call, format_call
from gmlike.regression.comparison import Absence, Comparison, Difference
from gmlike.regression.detail import MESSAGES
from gmlike.regression.encoding import Json
from gmlike.regression.replay import Replay
from gmlike.regression.states import GLOBALS_SUBJECT, Subject

MAX_LISTED = 5
MAX_VALUE_LENGTH = 70
Labels = tuple[str, str]


def counted(number: int, noun: str) -> str:
    """A count with its noun, as in "1 step" or "1,000 steps"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return ", ".join(names[:MAX_LISTED]) + more


def _format_value(value: Json) -> str:
    return value.value if isinstance(value, Absence) else json.dumps(value)


def _truncated(first: str, second: str, length: int = MAX_VALUE_LENGTH) -> tuple[str, str]:
    """Two strings, truncated to the part around their first difference."""
    if max(len(first), len(second)) <= length:
        return first, second
    shared = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), len(first))
    start = max(min(shared, len(second)) - length // 2, 0)
    end = start + length
    one, other = ("..." * (start > 0) + text[start:end] + "..." * (len(text) > end) for text in (first, second))
    return one, other


def _name(comparison: Comparison, subject: Subject) -> str:
    if subject == GLOBALS_SUBJECT:
        return "global"
    states = comparison.expected, comparison.actual
    ids = dict.fromkeys(str(state.ids[subject]) for state in states if subject in state.ids)
    several = any(subject._replace(ordinal=2) in state.ids for state in states)
    return f"{subject.object}{f' #{subject.ordinal}' if several else ''} (instance {' / '.join(ids)})"


def _path_to_difference(comparison: Comparison, difference: Difference) -> list[int | str]:
    """The keys that lead to the first part that differs, as far as the values are too long to show."""
    first, second, keys = difference.expected, difference.actual, list[int | str]()
    while max(len(_format_value(first)), len(_format_value(second))) > MAX_VALUE_LENGTH:
        inner: Iterable[int | str] = ()
        if isinstance(first, list) and isinstance(second, list):
            inner = range(max(len(first), len(second)))
        elif (
            isinstance(first, dict)
            and isinstance(second, dict)
            and (keys[-1:] == ["struct"] or first.keys() == second.keys())
        ):
            inner = first | second
        key = next((it for it in inner if not comparison.agree(_part(first, [it]), _part(second, [it]))), None)
        if key is None:
            break
        first, second = _part(first, [key]), _part(second, [key])
        keys.append(key)
    return keys


def _part(value: Json, keys: Sequence[int | str]) -> Json:
    try:
        return reduce(getitem, keys, value)
    except (LookupError, TypeError):
        return Absence.NOT_SET


def _sentence(comparison: Comparison, difference: Difference, labels: Labels, runs: Labels) -> str:
    kind, expected, actual, subject, variable = difference
    if kind == "room":
        expected, actual = (f"is in {room or 'the starting room'}" for room in (expected, actual))
    if kind in ("room", "end"):
        return f"{runs[0]} {expected}, but {runs[1]} {actual}"
    if difference.is_of_calls and (unlike := first_unlike_call(comparison, difference)):
        owner = f"{_name(comparison, subject)}, {variable}" if subject else "the sounds"
        event = f" in {unlike.event}" if unlike.event else ""
        calls = _truncated(format_call(unlike.expected), format_call(unlike.actual), 2 * MAX_VALUE_LENGTH)
        return f"{owner}{event}, call {unlike.number}: {calls[0]} {labels[0]}, {calls[1]} {labels[1]}"
    if kind == "variable":
        keys = _path_to_difference(comparison, difference)
        variable += "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys if key != "struct")
        expected, actual = _part(expected, keys), _part(actual, keys)
    what = _name(comparison, subject) + (f", {variable}" if variable else "") if subject else "the probes"
    if kind == "instance":
        present, absent = runs if expected else runs[::-1]
        return f"{present} has {what}, but {absent} does not"
    expected, actual = _truncated(_format_value(expected), _format_value(actual))
    return f"{what}: {expected} {labels[0]}, {actual} {labels[1]}"


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def _history(comparison: Comparison, difference: Difference, labels: Labels) -> Iterator[str]:
    def cell(values: dict[str, Json] | None) -> str:
        if values is None:
            return "-"
        if difference.variable:
            return _format_value(_part(values, [difference.variable, *keys]))
        return f"at ({values['x']}, {values['y']})" if values.keys() >= {"x", "y"} else "exists"

    subject, recent = None if difference.is_of_calls else difference.subject, comparison.expected.recent
    keys = _path_to_difference(comparison, difference) if subject else []
    headings = [f"{'that part' if keys else difference.variable} {label}".strip() for label in labels]
    rows = [["step", *(headings if subject else ()), "held"]]
    histories = (state.history(subject or GLOBALS_SUBJECT) for state in (comparison.expected, comparison.actual))
    for entry, first, second in zip(recent, *histories, strict=True):
        cells = _truncated(cell(first), cell(second)) if subject else ()
        rows.append([str(entry.step), *cells, " ".join(entry.controls.held()) or "-"])
    return _table(rows)


def _describe_write(verb: str, write: Write) -> Iterator[str]:
    opening = f"{verb} in step {write.step} by {write.by}"
    if not write.calls:
        yield opening
        return
    place = write.calls[0][1]
    yield from f"{opening}, at {place}{place.quote()}".split("\n")
    for (name, _), (_, caller) in pairwise(write.calls[: MAX_LISTED + 1]):
        yield f"    in {name}, called at {caller}"


def _describe_writers(comparison: Comparison, difference: Difference, replay: Replay) -> Iterator[str]:
    assert difference.subject is not None
    number = comparison.actual.ids.get(difference.subject)
    writers = find_writers(replay, comparison.step, number, difference.variable, difference.actual)
    if writers is None:
        yield "the input alone does not lead to this value again, so what wrote it is unknown"
    elif writers.last is None:
        yield f"nothing has written {difference.variable}"
    else:
        yield from _describe_write("last written", writers.last)
        if (change := writers.last_change) and change._replace(step=writers.last.step) != writers.last:
            yield from _describe_write("last changed", change)
        elif change and change.step != writers.last.step:
            yield f"last changed in step {change.step}, in the same way"


def _describe_callers(comparison: Comparison, difference: Difference, replay: Replay) -> Iterator[str]:
    if (unlike := first_unlike_call(comparison, difference)) is None:
        return
    number = comparison.actual.ids.get(difference.subject) if difference.subject else None
    is_missing = unlike.actual is None
    if is_missing and not unlike.position:
        return
    where = difference.variable, unlike.event, unlike.position - is_missing
    writes = find_callers(replay, comparison.step, number, where)
    verb = "the last call was made" if is_missing else "called" if len(writes) == 1 else "some were called"
    for write in writes[-1:] if is_missing else writes[:MAX_LISTED]:
        yield from _describe_write(verb, write)


def report(comparison: Comparison, labels: Labels, replay: Replay | None = None, runs: Labels | None = None) -> str:
    """Describe how two runs differ. Given a `replay` of the second run, also say what wrote the differing variable.

    `labels` follow the values, as in "3 recorded, 4 now". `runs` are the runs' names, as in "the recorded run stops".
    """
    runs = runs or (f"the run {labels[0]}", f"the run {labels[1]}")
    first, *others = comparison.differences
    lines = [_sentence(comparison, first, labels, runs)]
    if comparison.sampled is not None:
        earlier = [step for step in comparison.sampled_so_far if step < comparison.step]
        last = f"were last the same at step {earlier[-1]}" if earlier else "were not compared before this one"
        lines.append(f"the values are sampled, and {last}")
    lines.append(f"keys held: {' '.join(comparison.expected.controls.held()) or 'none'}")
    if replay and first.is_of_calls:
        lines += _describe_callers(comparison, first, replay)
    elif replay and first.kind == "variable" and first.actual is not Absence.NOT_SET and first.variable != MESSAGES:
        lines += _describe_writers(comparison, first, replay)
    if replay and replay.error:
        lines += describe_error(replay.error).split("\n")
    lines += ["", *_history(comparison, first, labels)]
    if others:
        lines += ["", "also at this step:"]
        lines += [f"  {_sentence(comparison, other, labels, runs)}" for other in others[:MAX_LISTED]]
        if len(others) > MAX_LISTED:
            lines.append(f"  and {len(others) - MAX_LISTED} more")
    return "\n".join([f"first difference at step {comparison.step}", *(f"  {line}".rstrip() for line in lines)])


def describe_error(error: Exception) -> str:
    """A game's error with its source location, whether in GML or in Python."""
    if isinstance(error, GmlikeError):
        return str(error)
    lines = [f"{type(error).__name__}: {error}", *(f"  in {name} ({place})" for name, place in game_calls(error)[:6])]
    return "\n".join([*lines, f"  {vars(error).get('during', '')}"]).rstrip()


def notes(comparison: Comparison) -> Iterator[str]:
    """Notes on what the comparison skipped."""
    if names := list(comparison.skipped):
        yield f"not compared, since only one side records them: {listed(names)}"
    if comparison.skipped_digests:
        yield "some digests of long lists of calls differ. A tolerance cannot apply to them, so they were not compared"
