"""The inspector's sections on A and B: who they are, the game's verdict, and the two articles' tests."""

from __future__ import annotations

from gmlike.engine.instance import Instance
from gmlike.window.debugger import theme
from gmlike.window.debugger.colliders import Collider, area_of, gaps, separation, side_of
from gmlike.window.debugger.contacts import Partner, collides
from gmlike.window.debugger.formatting import brief, place_text, point
from gmlike.window.debugger.pair_overlay import PushOut, conditions_of, edges_of
from gmlike.window.debugger.query_log import Query
from gmlike.window.debugger.rows import Badge, Cell, Row, Section
from gmlike.window.debugger.step_log import StepLog

VERDICT, CONDITIONS, PUSH_OUT = "Verdict", "Four conditions", "Push-out"


def _truth(holds: bool, width: int = 0) -> Cell:
    return Cell(("true" if holds else "false").rjust(width), theme.YES if holds else theme.NO)


def names(a: Instance | None, b: Partner | None) -> list[Row]:
    """The rows that identify A and B."""
    if a is None:
        return [Row(Cell("The room has no instances.", theme.DIM))]
    rows = [
        Row(
            Cell(a.__asset_name__), (Cell(f"{'gone ' * (not a.__active__)}{a.id}", theme.DIM),), Badge("A", theme.FIRST)
        )
    ]
    if b is not None:
        detail = Cell(f"{b.reason} {b.collider.number}", theme.DIM)
        rows.append(Row(Cell(b.collider.name), (detail,), Badge("B", theme.SECOND)))
    return rows


def verdict(a: Instance, b: Collider, log: StepLog | None) -> Section:
    """What the game's own events and queries said of A and B in this step, and then how the two lie."""
    events = [cause for cause in (log.causes_of(a) if log else ()) if cause.other and cause.other.is_same(b)]
    rows = [Row(Cell(cause.by), (Cell("ran", theme.HIT),), Badge("", theme.HIT), cause=cause) for cause in events]
    latest: dict[bool, Query] = {}
    # A's own come last, and so count, and last of all those that the game wrote and no built-in made for it.
    for query in sorted(log.queries if log else (), key=lambda each: (each.instance is a, _is_written(each))):
        other = b if query.instance is a else Collider.of(a) if b.instance and query.instance is b.instance else None
        # A query that hit something else says nothing about this pair.
        if other and (any(map(other.is_same, query.found)) if query.hit else other.is_among(query.targets)):
            latest[query.hit] = query
    in_order = [query for query in (log.queries if log else ()) if query is latest.get(query.hit)]
    for is_later, query in enumerate(in_order):
        result = Cell("hit", theme.HIT) if query.hit else Cell("miss", theme.MISS)
        label = f"{'later, ' * is_later}{'' if query.instance is a else 'by B: '}{query.function}{_where(query)}"
        rows.append(Row(Cell(label), (result,), Badge("", result.colour, query.hit), queries=[query]))
    summary = Cell("no query or event tested them" if log else "shown after the next step", theme.DIM)
    if events:
        summary = Cell("a collision event ran", theme.HIT)
    elif latest:
        hit = max(latest)
        summary = Cell(f"{latest[hit].function} {'hit' if hit else 'missed'}", theme.HIT if hit else theme.MISS)
    return Section(VERDICT, summary, [*rows, *_positions(a, b)])


def _is_written(query: Query) -> bool:
    return query.place is not None and query.function in query.place.excerpt


def _where(query: Query) -> str:
    if query.shape != "mask":
        return f" at {point(*query.corners[:2])}" if query.shape == "point" else f", {place_text(query.place)}"
    moved = [f"{axis} {'+-'[by < 0]} {brief(abs(by))}" for axis, by in zip("xy", query.offset, strict=True) if by]
    return f" at {', '.join(moved)}" if moved else " in place"


def _positions(a: Instance, b: Collider) -> list[Row]:
    gone = [(name, each) for name, each in (("A", a), ("B", b.instance)) if each and not each.__active__]
    if gone:
        fates = {True: "destroyed", False: "deactivated"}
        return [Row(Cell(f"{name} was then {fates[each.__destroyed__]}.", theme.DIM)) for name, each in gone]
    area = area_of(a)
    (across, down), distance = gaps(area, b.area), separation(area, b.area)[0]
    if distance:
        text = f"B is {brief(distance)} px away, {side_of(area, b.area)}"
    elif across < 0 and down < 0:
        text = f"the boxes overlap by {brief(-across)} x {brief(-down)} px"
    else:
        text = f"the boxes touch, with B {side_of(area, b.area)}"
    rows = [Row(Cell(f"After the step, {text}.", theme.DIM))]
    if (meets := collides(a, b)) is not None:
        rows.append(Row(Cell("place_meeting(x, y, B) would be", theme.DIM), (_truth(meets),)))
    return rows


def conditions(a: Instance, b: Collider) -> Section:
    """The four-condition overlap test."""
    results, (left, top, right, bottom) = conditions_of(a, b), edges_of(b, a.world)
    terms = (
        ("A.left ≤ B.right", a.bbox_left, right), ("B.left ≤ A.right", left, a.bbox_right),
        ("A.top ≤ B.bottom", a.bbox_top, bottom), ("B.top ≤ A.bottom", top, a.bbox_bottom),
    )  # fmt: skip
    rows = []
    for number, (holds, (label, low, high)) in enumerate(zip(results, terms, strict=True), 1):
        badge = Badge(str(number), _truth(holds).colour, holds)
        rows.append(Row(Cell(label), (Cell(f"{brief(low)} ≤ {brief(high)}"), _truth(holds, 5)), badge))
    # The article counts touching as a collision, and GameMaker does not.
    state = "apart" if not results else "boxes overlap" if max(gaps(area_of(a), b.area)) < 0 else "edges only touch"
    return Section(CONDITIONS, Cell(f"{sum(results)} of 4: {state}", _truth(bool(results)).colour), rows)


def push_out(a: Instance, b: Instance, made: PushOut) -> Section:
    """The centre-distance test, and the push-out's response."""
    test = made.test
    push = test.response()
    chosen = (theme.HIT, theme.TEXT) if push.axis == "x" else (theme.TEXT, theme.HIT)
    table = {
        "as the game called it" if made.was_called else "if it were called now": (
            Cell("x", theme.DIM),
            Cell("y", theme.DIM),
        ),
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
