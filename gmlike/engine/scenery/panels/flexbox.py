"""Taffy's flexbox algorithm for one container: breaking lines, growing, shrinking and aligning.

Every container is given to it as a row that reads from the top left, with no padding.
"""

from __future__ import annotations

import functools
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gmlike.values.work import spend

# Nominal microseconds.
_CELL_WORK = 30
_AUTO, _UNLIMITED = {"dim": 0, "value": 0.0}, {"dim": 4, "value": 0.0}
# Taffy's numbers. Any other alignment counts as "flex-start".
_START = 2
_ALIGNMENTS = {"flex-end": 3, "center": 4, "baseline": 5, "stretch": 6}
_DISTRIBUTIONS = {"flex-end": 3, "center": 4, "stretch": 5, "space-between": 6, "space-evenly": 7, "space-around": 8}


@dataclass
class Cell:
    """A child of the row. Pairs are along the row and then across it."""

    basis: float
    grow: float
    shrink: float
    # Before and after it along the row, and then across it. None is "auto".
    margins: Sequence[float | None]
    minimum: list[float]
    maximum: list[float | None]
    align: str = "flex-start"
    # Its size across the row. None lets it stretch.
    thickness: float | None = 0.0


class Row(NamedTuple):
    """A container."""

    length: float
    # None to fit its lines.
    thickness: float | None
    wraps: bool
    gaps: tuple[float, float]
    justify: str
    align_lines: str


class Box(NamedTuple):
    """A position and a size, each along the row and then across it."""

    position: tuple[float, float]
    size: tuple[float, float]


@functools.cache
def _library() -> tuple[Any, dict[str, Any]]:
    """Taffy's binding, and its default style. The package's own `Node` is not used, since all share one tree."""
    # Importing it calls `logging.basicConfig`, which leaves the host's logging alone only if it finds a handler.
    logging.root.addHandler(guard := logging.NullHandler())
    try:
        from stretchable import Style, taffylib
    finally:
        logging.root.removeHandler(guard)
    no_grid: dict[str, Any] = {f"grid_{a}_{b}": [] for a in ("template", "auto") for b in ("rows", "columns")}
    return taffylib, Style().to_dict() | no_grid


def _length(pixels: float | None) -> dict[str, float]:
    return _AUTO if pixels is None else {"dim": 1, "value": pixels}


def _pair(along: float | None, across: float | None) -> dict[str, Any]:
    return {"width": _length(along), "height": _length(across)}


def _row_style(row: Row) -> dict[str, Any]:
    return {
        "size": _pair(row.length, row.thickness),
        "gap": _pair(*row.gaps),
        "flex_wrap": int(row.wraps),
        "justify_content": _DISTRIBUTIONS.get(row.justify, _START),
        "align_content": _DISTRIBUTIONS.get(row.align_lines, _START),
    }


def _cell_style(cell: Cell) -> dict[str, Any]:
    return {
        "margin": dict(zip(("left", "right", "top", "bottom"), map(_length, cell.margins), strict=True)),
        "size": _pair(None, cell.thickness),
        "min_size": _pair(*cell.minimum),
        "max_size": _pair(*cell.maximum),
        "flex_basis": _length(cell.basis),
        "flex_grow": cell.grow,
        "flex_shrink": cell.shrink,
        "align_self": _ALIGNMENTS.get(cell.align, _START),
    }


def solve(row: Row, cells: Sequence[Cell]) -> list[Box]:
    """The box of the row, followed by those of its cells."""
    spend(len(cells) + 1, _CELL_WORK)
    taffy, defaults = _library()
    tree = taffy.init()
    try:
        taffy.disable_rounding(tree)
        ids = [taffy.node_create(tree, defaults | style) for style in (_row_style(row), *map(_cell_style, cells))]
        for child in ids[1:]:
            taffy.node_add_child(tree, ids[0], child)
        taffy.node_compute_layout(tree, ids[0], {"width": _UNLIMITED, "height": _UNLIMITED})
        result, boxes = taffy.PyLayout(), []
        for each in ids:
            taffy.node_get_layout(tree, each, result)
            boxes.append(Box((result.x, result.y), (result.width, result.height)))
        return boxes
    finally:
        taffy.free(tree)
