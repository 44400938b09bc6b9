"""The inspector's content, as rows of text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gmlike.engine.instance import Instance
from gmlike.engine.push_out import four_conditions
from gmlike.values import Method, own_variables
from gmlike.window.debugger import theme
from gmlike.window.debugger.formatting import brief, place_text, value_text
from gmlike.window.debugger.overlay import push_out_test
from gmlike.window.debugger.query_log import Query, QueryLog

CONDITIONS, PUSH_OUT, QUERIES, VARIABLES = "Four conditions", "Push-out", "Queries", "Variables"
_BUILT_IN = (
    "hspeed", "vspeed", "gravity", "friction", "xprevious", "yprevious", "bbox_left", "bbox_top", "bbox_right",
    "bbox_bottom", "sprite_index", "mask_index", "image_index", "image_xscale", "image_yscale", "image_angle", "depth",
    "solid", "visible",
)  # fmt: skip


class Cell(NamedTuple):
    """Text in a colour."""

    text: str
    colour: int = theme.TEXT


class Badge(NamedTuple):
    """A disc or a ring before a row, with or without a character in it."""

    text: str
    colour: int
    filled: bool = True


class Row(NamedTuple):
    """A label, with cells on the right. `columns` is each cell's minimum width, in characters."""

    label: Cell
    cells: tuple[Cell, ...] = ()
    badge: Badge | None = None
    columns: int = 0
    # A line of code to quote underneath, and the queries to highlight while the pointer is over the row.
    code: str = ""
    queries: Sequence[Query] = ()


class Section(NamedTuple):
    """Rows under a heading. The summary is shown in the heading, beside the title."""

    title: str
    summary: Cell
    rows: list[Row]


def _truth(holds: bool, width: int = 0) -> Cell:
    return Cell(("true" if holds else "false").rjust(width), theme.YES if holds else theme.NO)


def names(a: Instance | None, b: Instance | None, *, is_pinned: bool) -> list[Row]:
    """The rows that identify A and B."""
    if a is None:
        return [Row(Cell("The room has no instances.", theme.DIM))]
    rows = [Row(Cell(a.__asset_name__), (Cell(str(a.id), theme.DIM),), Badge("A", theme.FIRST))]
    if b is not None:
        detail = Cell(f"{'pinned' if is_pinned else 'nearest'} {b.id}", theme.DIM)
        rows.append(Row(Cell(b.__asset_name__), (detail,), Badge("B", theme.SECOND)))
    return rows


def conditions(a: Instance, b: Instance) -> Section:
    """The four-condition overlap test."""
    results = four_conditions(a, b)
    terms = (
        ("A.left ≤ B.right", a.bbox_left, b.bbox_right), ("B.left ≤ A.right", b.bbox_left, a.bbox_right),
        ("A.top ≤ B.bottom", a.bbox_top, b.bbox_bottom), ("B.top ≤ A.bottom", b.bbox_top, a.bbox_bottom),
    )  # fmt: skip
    rows = []
    for number, (holds, (label, low, high)) in enumerate(zip(results, terms, strict=True), 1):
        badge = Badge(str(number), _truth(holds).colour, holds)
        rows.append(Row(Cell(label), (Cell(f"{brief(low)} ≤ {brief(high)}"), _truth(holds, 5)), badge))
    summary = Cell("4 of 4: collision", theme.YES) if results else Cell(f"{sum(results)} of 4: apart", theme.NO)
    return Section(CONDITIONS, summary, rows)


def push_out(a: Instance, b: Instance) -> Section:
    """The centre-distance test, and the push-out's response."""
    test = push_out_test(a, b)
    push = test.response()
    chosen = (theme.HIT, theme.TEXT) if push.axis == "x" else (theme.TEXT, theme.HIT)
    table = {
        "": (Cell("x", theme.DIM), Cell("y", theme.DIM)),
        "distance": (Cell(brief(test.dx)), Cell(brief(test.dy))),
        "distance - vv": (Cell(""), Cell(brief(test.dy_ahead()))),
        "sum of half sizes": (Cell(brief(test.reach_x)), Cell(brief(test.reach_y))),
        "within that sum": (_truth(test.overlaps_x()), _truth(test.overlaps_y())),
        "overlap": (Cell(brief(test.depth_x), chosen[0]), Cell(brief(test.depth_y), chosen[1])),
    }
    summary = Cell(f"apart; would choose {push.axis}", theme.DIM)
    if test.collides():
        summary = Cell(f"chooses {push.axis}, adds {brief(push.amount)}", theme.HIT)
    rows = [Row(Cell(label), cells, columns=9) for label, cells in table.items()]
    if not (_is_centred(a) and _is_centred(b)):
        rows.append(Row(Cell("Assumes centred origins, which these are not.", theme.DIM)))
    return Section(PUSH_OUT, summary, rows)


def _is_centred(instance: Instance) -> bool:
    across, down = instance.bbox_left + instance.bbox_right, instance.bbox_top + instance.bbox_bottom
    return abs(across / 2 - instance.x) <= 1 and abs(down / 2 - instance.y) <= 1


def queries(log: QueryLog | None, a: Instance) -> Section:
    """A's queries in this step, grouped by source line."""
    if log is None:
        return Section(QUERIES, Cell("shown after the next step", theme.DIM), [])
    by_line: dict[tuple[str, str], list[Query]] = {}
    for query in log.queries:
        if query.instance is a:
            by_line.setdefault((place_text(query.place), query.function), []).append(query)
    rows = []
    for (place, function), calls in by_line.items():
        hits = sum(query.hit for query in calls)
        counts = (hits, "hit", theme.HIT), (len(calls) - hits, "miss", theme.MISS)
        cells = tuple(Cell(f"{n} {word}" if len(calls) > 1 else word, colour) for n, word, colour in counts if n)
        line = calls[0].place.excerpt.strip() if calls[0].place else ""
        # If the call is far into the line, quote from the call onward.
        code = f"…{line[line.find(function) :]}" if line.find(function) > len(function) else line or function
        rows.append(Row(Cell(place), cells, Badge("", cells[0].colour, hits > 0), code=code, queries=calls))
    own, total = log.counts.get(a, 0), sum(log.counts.values())
    others = f", {total - own} by others" if total > own else ""
    return Section(QUERIES, Cell(f"{own} by A{others}" if total else "none in this step", theme.DIM), rows)


def variables(a: Instance) -> Section:
    """A's position, its own variables, the built-in ones that affect collisions, and its methods."""
    values = {"x": a.x, "y": a.y, **own_variables(a)}
    methods = [name for name, value in values.items() if isinstance(value, Method)]
    rows = [Row(Cell(name), (Cell(value_text(value)),)) for name, value in values.items() if name not in methods]
    rows += [Row(Cell(name, theme.DIM), (Cell(value_text(getattr(a, name))),)) for name in _BUILT_IN]
    rows += [Row(Cell(name), (Cell(value_text(values[name]), theme.DIM),)) for name in methods]
    return Section(VARIABLES, Cell("of A", theme.DIM), rows)
