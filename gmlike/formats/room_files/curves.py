"""The channels of an animation curve, which a curve asset or a sequence's key holds."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, get_args

from gmlike.assets.curves import CurveChannel, CurveKind, CurvePoint
from gmlike.formats.room_files.fields import FINITE, Codec, Schema, choice, integer, list_of, tuple_of


def rows_of(item: Codec, from_rows: Callable[[Any], Any], to_rows: Callable[[Any], Any]) -> Codec:
    """A list of rows that the asset stores as another data structure."""
    rows = list_of(item, "a list of lists of numbers")
    return Codec(
        lambda node, names: from_rows(rows.read(node, names)),
        lambda value, context: rows.write(to_rows(value), context),
    )


_CURVE_POINTS = rows_of(
    tuple_of("[position, value], or those and the x and y of two handles", *[FINITE] * 6, defaults=(0.0,) * 4),
    lambda rows: tuple(CurvePoint(each[0], each[1], each[2:4], each[4:]) for each in rows),
    lambda points: [(point.position, point.value, *point.before, *point.after) for point in points],
)
CHANNEL = Schema(
    CurveChannel,
    {"curve": choice(get_args(CurveKind)), "iterations": integer(0, 10_000), "points": _CURVE_POINTS},
)
