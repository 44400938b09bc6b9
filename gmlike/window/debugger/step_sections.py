"""The inspector's sections on what A did in this step: its causes and its queries."""

from __future__ import annotations

from gmlike.engine.instance import Instance
from gmlike.errors import Place
from gmlike.values import Value
from gmlike.window.debugger import theme
from gmlike.window.debugger.cause_log import SHAPING, Cause, is_same_value
from gmlike.window.debugger.formatting import brief, place_text, point, value_text
from gmlike.window.debugger.query_log import Query
from gmlike.window.debugger.rows import Badge, Cell, Row, Section
from gmlike.window.debugger.step_log import StepLog

CAUSES, QUERIES = "Causes", "Queries"
_NOT_LOGGED = Cell("shown after the next step", theme.DIM)
_MAX_HITS_LISTED = 4


def _quoted(place: Place | None, word: str) -> str:
    """A line of code. If a word is far into it, from that word onward."""
    line = place.excerpt.strip() if place else ""
    return f"…{line[line.find(word) :]}" if line.find(word) > len(word) else line


def causes(log: StepLog | None, a: Instance, *, is_edited: bool) -> Section:
    """The writes to A's position and speeds, and its collision events. Those that moved it are numbered."""
    if log is None:
        return Section(CAUSES, _NOT_LOGGED, [])
    rows, moves = [], 0
    for cause in log.causes_of(a):
        moves += bool(cause.path)
        rows += _rows_of(cause, Badge(str(moves), theme.FIRST) if cause.path else Badge("", theme.DIM, False))
    if dropped := log.cause_log.dropped[a]:
        rows.append(Row(Cell(f"And {dropped} more, which are not listed.", theme.DIM)))
    if is_edited:
        rows.append(Row(Cell("You changed the game after this step.", theme.DIM)))
    paths = [cause.path for cause in log.causes_of(a) if cause.path]
    summary = "did not move" if rows else "nothing wrote to its position or speeds"
    if paths:
        (x1, y1), (x2, y2) = paths[0][0], (a.x, a.y) if dropped else paths[-1][-1]
        summary = f"moved by {point(x2 - x1, y2 - y1)}" if (x1, y1) != (x2, y2) else "moved, and came back"
    return Section(CAUSES, Cell(summary, theme.TEXT if paths else theme.DIM), rows)


def _rows_of(cause: Cause, badge: Badge) -> list[Row]:
    if cause.other:
        return [
            Row(Cell(f"collision with {cause.other}", theme.HIT), (), Badge("", theme.HIT), code=cause.by, cause=cause)
        ]
    title = ", ".join(filter(None, (cause.by, place_text(cause.place) if cause.place else "")))
    changed = {name: it for name, it in cause.changes.items() if not is_same_value(*it) or cause.counts[name] > 1}
    changes = [_change(name, *change, cause.counts[name]) for name, change in (changed or cause.changes).items()]
    if not cause.changes.keys().isdisjoint(SHAPING):
        changes.append(Cell("so its mask changed", theme.HIT))
    code = cause.place.excerpt.strip() if cause.place else ""
    return [
        Row(Cell(title), (changes[0],), badge, code=code, cause=cause),
        *(Row(Cell(""), (change,), cause=cause) for change in changes[1:]),
    ]


def _change(name: str, old: Value, new: Value, count: int) -> Cell:
    texts = [brief(each) if isinstance(each, float) else value_text(each) for each in (old, new)]
    times = f" ({count} writes)" if count > 1 else ""
    if is_same_value(old, new):
        return Cell(f"{name} stays {texts[1]}{times}", theme.DIM)
    if texts[0] == texts[1]:
        texts = [value_text(old), value_text(new)]
    return Cell(f"{name} {'= ' if old is None else f'{texts[0]} → '}{texts[1]}{times}")


def queries(log: StepLog | None, a: Instance) -> Section:
    """A's queries in this step, grouped by source line, with what they hit."""
    if log is None:
        return Section(QUERIES, _NOT_LOGGED, [])
    by_line: dict[tuple[str, str], list[Query]] = {}
    for query in log.queries_of(a):
        by_line.setdefault((place_text(query.place), query.function), []).append(query)
    rows = []
    for (place, function), calls in by_line.items():
        hits = sum(query.hit for query in calls)
        counts = (hits, "hit", theme.HIT), (len(calls) - hits, "miss", theme.MISS)
        cells = tuple(Cell(f"{n} {word}" if len(calls) > 1 else word, colour) for n, word, colour in counts if n)
        code = _quoted(calls[0].place, function) or function
        rows.append(Row(Cell(place), cells, Badge("", cells[0].colour, hits > 0), code=code, queries=calls))
        by_found: dict[str, list[Query]] = {}
        for query in calls:
            for found in query.found:
                by_found.setdefault(str(found), []).append(query)
        listed = [Row(Cell(f"→ {name}", theme.HIT), queries=hit, indent=2) for name, hit in by_found.items()]
        if len(listed) > _MAX_HITS_LISTED:
            more = Cell(f"→ {len(listed) - _MAX_HITS_LISTED + 1} more", theme.HIT)
            listed[_MAX_HITS_LISTED - 1 :] = [Row(more, queries=calls, indent=2)]
        rows += listed
    counted = log.query_log.counts
    own, others = counted[a], f", {counted.total() - counted[a]} by others" * (counted.total() > counted[a])
    return Section(QUERIES, Cell(f"{own} by A{others}" if counted else "none in this step", theme.DIM), rows)
