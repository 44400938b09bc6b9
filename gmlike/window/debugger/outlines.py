"""The outlines of boxes and masks, in room coordinates."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import xor

from gmlike.engine.drawing.commands import Point
from gmlike.geometry.bodies import Body
from gmlike.geometry.boxes import Box
from gmlike.geometry.masks import Mask
from gmlike.painting.quads import Transform, corners_of
from gmlike.window.debugger.pen import sides_of

Segment = tuple[Point, Point]


def covered(box: Box, legacy: bool) -> Box:
    """The area of a bounding box. A legacy box includes its right and bottom pixels, so it ends 1 further on."""
    return box[0], box[1], box[2] + legacy, box[3] + legacy


def mask_sides(body: Body, legacy: bool) -> list[Segment]:
    """The outline of a body's collision shape."""
    if body.mask is not None:
        transform, (x, y) = Transform(body.x, body.y, body.xscale, body.yscale, body.angle), body.outline.sprite.origin
        x, y = body.mask.left - x, body.mask.top - y
        return [transform.corners(x + u1, y + v1, x + u2, y + v2)[::2] for u1, v1, u2, v2 in _borders(body.mask)]
    if body.outline.rotates:
        return sides_of(
            Transform(body.x, body.y, angle=body.angle).corners(*body.outline.scaled(body.xscale, body.yscale))
        )
    return sides_of(corners_of(*covered(body.box, legacy)))


@functools.lru_cache(maxsize=256)
def _borders(mask: Mask) -> list[tuple[int, int, int, int]]:
    """Each straight run of border between a solid pixel and a clear one."""
    columns = [column[: mask.height] for column in mask.columns[: mask.width]]
    rows = [bytes(row) for row in zip(*columns, strict=True)]
    return [(u, v1, u, v2) for u, v1, v2 in _runs(columns)] + [(u1, v, u2, v) for v, u1, u2 in _runs(rows)]


def _runs(lines: Sequence[bytes]) -> Iterator[tuple[int, int, int]]:
    blank = bytes(len(lines[0]) if lines else 0)
    for place, (before, after) in enumerate(pairwise([blank, *lines, blank])):
        for run in re.finditer(b"\x01+", bytes(map(xor, before, after))):
            yield place, *run.span()
