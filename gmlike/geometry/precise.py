"""Pixel-by-pixel tests, for shapes whose boxes are known to overlap.

GameMaker samples a mask a little differently for each kind of query. Each function here picks that query's lattice (the
room positions to sample), origin, and window (the part of the sprite that can be solid).
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from gmlike.geometry.bodies import Body
from gmlike.geometry.boxes import Box, CollisionOptions, box_from_corners, cosine_and_sine, intersection, nearest
from gmlike.geometry.masks import Mask
from gmlike.geometry.sampling import (
    MAX_SIDE,
    BodyReader,
    EllipseReader,
    Reader,
    both_solid,
    everywhere,
    next_float_up,
    pixel_centres,
    step_count,
    steps,
    too_large,
    whole_steps,
)
from gmlike.geometry.upright import UprightBody, upright_bodies_meet
from gmlike.values.work import PROCESS, spend

# Angles this close to 0 count as unrotated: against another body or a tile, and against a shape.
BODY_ANGLE_MARGIN = 0.00001
SHAPE_ANGLE_MARGIN = 0.0001
# Within these, a lattice has at most MAX_SAMPLES positions, and rounding errors stay far below 0.001.
_MAX_FAST_SIDE = 2**11
_MAX_FAST_POSITION = 2**30


def _mask_window(body: Body) -> Box:
    left, top, right, bottom = (body.mask or body.outline.sprite).bounds
    return left, top, right + 1, bottom + 1


def _image_window(body: Body, options: CollisionOptions, *, toward_zero: bool = False) -> Box:
    """The window of a query that stays within the image. Truncating toward zero extends pixel 0 back to -1."""
    sprite = body.outline.sprite
    image = 0, 0, sprite.width, sprite.height
    if options.native:
        return _mask_window(body)
    left, top, right, bottom = image if body.mask is None else intersection(image, _mask_window(body))
    if toward_zero:
        return left or next_float_up(-1), top or next_float_up(-1), right, bottom
    return left, top, right, bottom


def _is_untransformed(body: Body) -> bool:
    return body.xscale == 1 and body.yscale == 1 and abs(body.angle) < SHAPE_ANGLE_MARGIN


def centre_reader(body: Body, x: float, y: float, *, all_upright: bool) -> BodyReader:
    """Reads a body at pixel centres, with its origin at (x, y)."""
    left, top, right, bottom = _mask_window(body)
    if all_upright and body.mask is None:
        top, bottom = -math.inf, math.inf
    rotation = cosine_and_sine(-body.angle) if is_rotated(body) else None
    return BodyReader(body, x, y, (left, top, right, bottom), rotation, stepwise=all_upright)


def is_rotated(body: Body) -> bool:
    """Whether a body counts as rotated when it is read at pixel centres."""
    return abs(body.angle) > BODY_ANGLE_MARGIN


def _anchor(body: Body, options: CollisionOptions) -> tuple[float, float]:
    """Where a body's origin lies when it is tested against another."""
    if options.transformed_masks_keep_fraction and body.mask is not None and not _is_untransformed(body):
        return body.x, body.y
    return nearest(body.x), nearest(body.y)


def _upright(body: Body, options: CollisionOptions) -> UprightBody:
    body.upright = upright = UprightBody(body, *_anchor(body, options))
    return upright


def share_solid_pixel(first: Body, second: Body, options: CollisionOptions) -> bool:
    """Whether two bodies share a solid pixel."""
    if not (first.xscale and first.yscale and second.xscale and second.yscale):
        return False
    if options.legacy:
        one, other = _legacy_reader(first, options), _legacy_reader(second, options)
        return both_solid(whole_steps(first.box, second.box), one.read, other.read)
    upright = not ((first.angle or second.angle) and (is_rotated(first) or is_rotated(second)))
    if upright:
        has_box = first.mask is None or second.mask is None
        answer = mask_meets_box(first, second, options) if has_box else None
        if answer is None:
            answer = upright_bodies_meet(
                first.upright or _upright(first, options), second.upright or _upright(second, options)
            )
        if answer is not None:
            return answer
    one, other = (centre_reader(b, *_anchor(b, options), all_upright=upright) for b in (first, second))
    if options.precise_masks_are_misread and not (upright or second.mask is None):
        # If either is rotated, the HTML5 runtime ignores the last column of the second mask.
        left, top, right, bottom = other.window
        other = other._replace(window=(left, top, next_float_up(right - 1), bottom))
    return both_solid(pixel_centres(first.box, second.box), one.read, other.read)


def mask_meets_box(first: Body, second: Body, options: CollisionOptions) -> bool | None:
    """A fast path for an upright mask and an upright box, which may be flipped but not scaled. None for other pairs.

    One step of the lattice is then one pixel of each sprite, so the samples fill a rectangle of the mask.
    """
    body, box = (second, first) if first.mask is None else (first, second)
    if (mask := body.mask) is None or box.mask is not None or mask.left < 0 or mask.top < 0:
        return None
    if not abs(body.xscale) == abs(body.yscale) == abs(box.xscale) == 1:
        return None
    left, top, right, bottom = pixel_centres(first.box, second.box)
    if not (-1 < right - left < _MAX_FAST_SIDE and -1 < bottom - top < _MAX_FAST_SIDE):
        return None
    (x, y), origin, box_sprite = _anchor(body, options), body.outline.sprite.origin, box.outline.sprite
    u, v = _pixel_at(left, x, body.xscale, origin[0]), _pixel_at(top, y, body.yscale, origin[1])
    box_u = _pixel_at(left, nearest(box.x), box.xscale, box_sprite.origin[0])
    if u is None or v is None or box_u is None:
        return None
    columns, rows = step_count(left, right), step_count(top, bottom)
    if not rows:
        return False
    spend(columns + rows, PROCESS)
    # The box is read from its rounded origin, which can leave a column of the lattice outside it, but never a row.
    low, _, high, _ = box_sprite.bounds
    start, stop = (low - box_u, high + 1 - box_u) if box.xscale > 0 else (box_u - high, box_u + 1 - low)
    start, stop = max(start, 0), min(stop, columns)
    u_start, u_stop = (u + start, u + stop) if body.xscale > 0 else (u + 1 - stop, u + 1 - start)
    v_start = v if body.yscale > 0 else v + 1 - rows
    return mask.any_solid(u_start, v_start, u_stop, v_start + rows)


def _pixel_at(position: float, anchor: float, scale: float, origin: float) -> int | None:
    """An unscaled sprite's pixel at a position; None if rounding could decide a later sample."""
    place = (position - anchor) * scale + origin
    is_clear = abs(position) < _MAX_FAST_POSITION and abs(place) < _MAX_FAST_POSITION and 0.001 < place % 1 < 0.999
    return math.floor(place) if is_clear else None


def _legacy_reader(body: Body, options: CollisionOptions) -> BodyReader:
    rotation = cosine_and_sine(-body.angle) if body.angle else None
    return BodyReader(body, *_anchor(body, options), _image_window(body, options), rotation)


def _in_sprite(body: Body, x: float, y: float, rotation: tuple[float, float]) -> tuple[float, float]:
    """Where the middle of a room pixel falls in the sprite."""
    cosine, sine = rotation
    origin_u, origin_v = body.outline.sprite.origin
    x, y = x - (nearest(body.x) - 0.5), y - (nearest(body.y) - 0.5)
    return (cosine * x + sine * y) / body.xscale + origin_u, (cosine * y - sine * x) / body.yscale + origin_v


def contains_point(body: Body, mask: Mask, x: float, y: float) -> bool:
    """Whether the mask is solid at the whole position nearest to a point."""
    rotation = (1.0, 0.0) if abs(body.angle) < SHAPE_ANGLE_MARGIN else cosine_and_sine(-body.angle, math.pi)
    return mask.solid(*_in_sprite(body, nearest(x), nearest(y), rotation))


def meets_rectangle(body: Body, area: Box, options: CollisionOptions) -> bool:
    """Whether the mask is solid anywhere in an area, once that is rounded to whole pixels."""
    left, top, right, bottom = map(nearest, area)
    untransformed = _is_untransformed(body)
    rotation = None if untransformed or not body.angle else cosine_and_sine(-body.angle)
    window = _image_window(body, options, toward_zero=untransformed)
    reader = BodyReader(body, nearest(body.x) - 0.5, nearest(body.y) - 0.5, window, rotation)
    return both_solid(whole_steps(body.box, (left, top, right, bottom)), reader.read, everywhere)


def meets_ellipse(body: Body, mask: Mask, area: Box, options: CollisionOptions) -> bool:
    """Whether the mask is solid anywhere in the ellipse that fills an area."""
    untransformed = _is_untransformed(body)
    rotation = None if untransformed or not body.angle else cosine_and_sine(-body.angle, math.pi)
    window = _image_window(body, options, toward_zero=not untransformed)
    reader = BodyReader(body, nearest(body.x), nearest(body.y), window, rotation)
    read = _unrounded_reader(reader, mask) if untransformed and not options.native else reader.read
    return both_solid(whole_steps(body.box, area), read, EllipseReader(area).read)


def _unrounded_reader(reader: BodyReader, mask: Mask) -> Reader:
    """Reads an unscaled, unrotated mask with the HTML5 runtime's bug for ellipses: a fractional row misindexes it."""
    left, top, right, bottom = reader.window
    origin_u, origin_v = reader.body.outline.sprite.origin

    def read(xs: Sequence[float], ys: Sequence[float]) -> Iterator[Sequence[int]]:
        vs = [y - reader.y + origin_v for y in ys]
        rows = [(v - mask.top) * mask.stride if top <= v < bottom and v <= mask.bounds[3] else math.nan for v in vs]
        for x in xs:
            u = x - reader.x + origin_u
            if left <= u < right and u <= mask.bounds[2]:
                place, bit = divmod(int(u - mask.left), 8)
                yield [any(mask.packed(row + place)[bit : bit + 1]) for row in rows]
            else:
                yield ()

    return read


def meets_line(body: Body, mask: Mask, ends: Box, options: CollisionOptions) -> bool:
    """Whether the mask is solid anywhere along a line, once its ends are rounded to whole pixels."""
    x1, y1, x2, y2 = map(nearest, ends)
    area = box_from_corners(x1, y1, x2, y2)
    if x1 == x2 or y1 == y2:
        return meets_rectangle(body, area, options)
    left, top, right, bottom = whole_steps(body.box, area)
    if abs(x2 - x1) >= abs(y2 - y1):
        (x1, y1), (x2, y2) = sorted([(x1, y1), (x2, y2)])
        points = [(x, y1 + (x - x1) * ((y2 - y1) / (x2 - x1))) for x in steps(left, right)]
    else:
        (y1, x1), (y2, x2) = sorted([(y1, x1), (y2, x2)])
        points = [(x1 + (y - y1) * ((x2 - x1) / (y2 - y1)), y) for y in steps(top, bottom)]
    rotation, sprite = cosine_and_sine(-body.angle, math.pi), body.outline.sprite
    for x, y in points:
        u, v = _in_sprite(body, x, y, rotation)
        if not options.precise_masks_are_misread:
            if mask.solid(u, v):
                return True
        # The HTML5 runtime uses the pixel's index as a byte index, and so misses most diagonal lines.
        elif 0 <= u < sprite.width and 0 <= v < sprite.height and any(mask.packed(int(u) + int(v) * sprite.width)):
            return True
    if len(points) > MAX_SIDE:
        raise too_large()
    return False
