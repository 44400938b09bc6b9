"""Chooses the marks to draw for A's step: those of the inspector's open sections, or of the row that is pointed at."""

from __future__ import annotations

import math
from collections.abc import Collection

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.instance import Instance
from gmlike.window.debugger import pair_overlay, pair_sections, path_overlay, step_sections, theme
from gmlike.window.debugger.colliders import Collider, area_of
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.formatting import place_text
from gmlike.window.debugger.overlay import MIN_NUMBERED_SIZE, Overlay
from gmlike.window.debugger.query_log import Query
from gmlike.window.debugger.rows import Row


def draw_step(overlay: Overlay, a: Instance, b: Collider | None, debugger: Debugger, folded: Collection[str]) -> None:
    """Draw the marks of each section that is not folded."""
    log, is_paused = debugger.timeline.log, debugger.paused
    own = log.queries_of(a) if log and step_sections.QUERIES not in folded else []
    overlay.queries(_thinned(own), strong=True)
    overlay.velocity(a)
    if log and step_sections.CAUSES not in folded:
        path_overlay.draw_path(overlay, log.causes_of(a), is_numbered=is_paused)
    if b and math.isfinite(sum(box_of(a)) + sum(b.area)):
        pair_overlay.draw_names(overlay, area_of(a), b.area)
        if outline_of(a) and pair_sections.CONDITIONS not in folded:
            pair_overlay.draw_conditions(overlay, a, b)
        if outline_of(a) and b.instance and pair_sections.PUSH_OUT not in folded:
            pair_overlay.draw_push_out(
                overlay, a, b.instance, pair_overlay.push_out_of(a, b.instance, debugger.timeline.unedited_log)
            )
    # Around a small box, labels would hide more than they tell.
    if is_paused and overlay.size_of(a) >= MIN_NUMBERED_SIZE:
        overlay.query_labels([query for query in own if query.hit])


def _thinned(queries: list[Query]) -> list[Query]:
    """Of a line's masks, which lie on top of each other, only the last hit and the last miss."""
    latest = {(place_text(query.place), query.hit): query for query in queries if query.body}
    return [*latest.values(), *(query for query in queries if not query.body)]


def draw_row(overlay: Overlay, a: Instance, row: Row) -> None:
    """Draw only what one row of the inspector is about."""
    overlay.queries(row.queries, strong=True)
    for area in {found.area for query in row.queries for found in query.found}:
        overlay.tint(area, theme.HIT, 0.35)
    overlay.query_labels(row.queries)
    if row.cause:
        path_overlay.draw_cause(overlay, a, row.cause)
