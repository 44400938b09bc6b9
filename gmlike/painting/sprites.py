"""Sprites as quads."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise, product

from gmlike.assets import NineSlice
from gmlike.engine.drawing.commands import RepeatedSprite, SkewedSprite, SpritePart, WholeSprite
from gmlike.painting.pictures import Pictures
from gmlike.painting.placeholders import edge_of
from gmlike.painting.quads import Chunk, Edges, Region, Transform, corners_of, rgba, textured, untextured
from gmlike.values.colours import tinted

_STRETCH, _REPEAT, _MIRROR, _BLANK_REPEAT, _HIDE = range(5)
# Along one axis. More copies than this would each be smaller than a pixel or two.
MAX_REPEATS = 512
# An unscaled box up to this size is drawn as one textured quad, instead of two for its edge and its fill.
_MAX_TEXTURED_BOX = 128


def whole(pictures: Pictures, command: WholeSprite) -> Chunk:
    """A sprite, scaled and rotated about its origin."""
    sprite, frame, x, y, xscale, yscale, angle, colour, alpha = command
    image, tints = pictures.image(sprite, frame), (rgba(colour, alpha),) * 4
    is_plain = abs(xscale) == abs(yscale) == 1 and max(sprite.width, sprite.height) <= _MAX_TEXTURED_BOX
    if image is None and not is_plain and pictures.palette.is_plain_box(sprite):
        pictures.has_invented = True
        return None, _box(command, pictures.palette.colour(sprite))
    region = image or pictures.shape(sprite)
    if image and sprite.nine_slice:
        return region.page, _nine_sliced(command, sprite.nine_slice, region)
    left, top = -sprite.origin[0], -sprite.origin[1]
    corners = Transform(x, y, xscale, yscale, angle).corners(left, top, left + sprite.width, top + sprite.height)
    return region.page, textured(region, corners, tints)


def _box(command: WholeSprite, fill: int) -> bytes:
    """A rectangular mask, whose edge stays one pixel wide at any scale."""
    sprite = command.sprite
    bounds = sprite.bounds
    left, right = sorted((edge - sprite.origin[0]) * command.xscale for edge in (bounds[0], bounds[2] + 1))
    top, bottom = sorted((edge - sprite.origin[1]) * command.yscale for edge in (bounds[1], bounds[3] + 1))
    transform = Transform(command.x, command.y, 1, 1, command.angle)
    inside, edge = ((rgba(tinted(colour, command.colour), command.alpha),) * 4 for colour in (fill, edge_of(fill)))
    outer = transform.corners(left, top, right, bottom)
    if min(right - left, bottom - top) <= 2:
        return untextured(outer, inside)
    inner = transform.corners(left + 1, top + 1, right - 1, bottom - 1)
    if command.alpha >= 1:
        return untextured(outer, edge) + untextured(inner, inside)
    sides = (untextured((outer[a], outer[b], inner[b], inner[a]), edge) for a, b in pairwise((0, 1, 2, 3, 0)))
    return b"".join(sides) + untextured(inner, inside)


def _nine_sliced(command: WholeSprite, slices: NineSlice, region: Region) -> bytes:
    sprite, xscale, yscale = command.sprite, abs(command.xscale), abs(command.yscale)
    flips = math.copysign(1, command.xscale), math.copysign(1, command.yscale)
    transform = Transform(command.x, command.y, *flips, command.angle)
    tints = (rgba(command.colour, command.alpha),) * 4
    columns = _slices(sprite.width, slices.left, slices.right, xscale, sprite.origin[0])
    rows = _slices(sprite.height, slices.top, slices.bottom, yscale, sprite.origin[1])
    left, top, right, bottom, centre = slices.tile_modes
    modes = ((_STRETCH, top, _STRETCH), (left, centre, right), (_STRETCH, bottom, _STRETCH))
    quads = []
    for row, column in product(range(3), repeat=2):
        if (mode := modes[row][column]) != _HIDE:
            across = _fill(*columns[column], mode if column == 1 else _STRETCH)
            down = _fill(*rows[row], mode if row == 1 else _STRETCH)
            for (u1, u2, x1, x2), (v1, v2, y1, y2) in product(across, down):
                quads.append(textured(region.part(u1, v1, u2, v2), transform.corners(x1, y1, x2, y2), tints))
    return b"".join(quads)


def _slices(size: int, before: int, after: int, scale: float, origin: float) -> list[Edges]:
    """The three slices along one axis, each as (source start, source end, drawn start, drawn end)."""
    length, start = size * scale, -origin * scale
    squeeze = min(length / (before + after), 1) if before + after else 1
    drawn = (start, start + before * squeeze, start + length - after * squeeze, start + length)
    return [(*a, *b) for a, b in zip(pairwise((0, before, size - after, size)), pairwise(drawn), strict=True)]


def _fill(source_start: float, source_end: float, start: float, end: float, mode: int) -> Iterator[Edges]:
    """The copies of a slice that fill its span, in the same form as `_slices` returns."""
    size = source_end - source_start
    if size <= 0 or end <= start:
        return
    if mode == _STRETCH or (end - start) / size > MAX_REPEATS:
        yield source_start, source_end, start, end
        return
    for copy in range((math.floor if mode == _BLANK_REPEAT else math.ceil)((end - start) / size)):
        at = start + copy * size
        shown = min(size, end - at)
        if mode == _MIRROR and copy % 2:
            yield source_end - shown, source_end, at + shown, at
        else:
            yield source_start, source_start + shown, at, at + shown


def part(pictures: Pictures, command: SpritePart) -> Chunk:
    """A rectangle of a sprite. What lies outside the sprite is left empty."""
    sprite, frame, left, top, width, height, x, y, xscale, yscale, angle, colours, alpha = command
    kept = max(left, 0), max(top, 0), min(left + width, sprite.width), min(top + height, sprite.height)
    if kept[2] <= kept[0] or kept[3] <= kept[1]:
        return None, b""
    region = pictures.frame(sprite, frame).part(*kept)
    transform = Transform(x, y, xscale, yscale, angle)
    corners = transform.corners(kept[0] - left, kept[1] - top, kept[2] - left, kept[3] - top)
    return region.page, textured(region, corners, [rgba(colour, alpha) for colour in colours])


def skewed(pictures: Pictures, command: SkewedSprite) -> Chunk:
    """A sprite mapped onto four arbitrary corners."""
    region = pictures.frame(command.sprite, command.frame)
    return region.page, textured(region, command.corners, (rgba(0xFFFFFF, command.alpha),) * 4)


def repeats(command: RepeatedSprite, visible: Edges) -> tuple[float, float, int, int]:
    """The top-left corner of the first copy that is in view, and how many copies there are across and down."""
    x, columns = _span(command.x, command.sprite.width * command.xscale, visible[0], visible[2], command.across)
    y, rows = _span(command.y, command.sprite.height * command.yscale, visible[1], visible[3], command.down)
    return x, y, columns, rows


def _span(anchor: float, size: float, low: float, high: float, repeating: bool) -> tuple[float, int]:
    if not repeating or size == 0:
        return anchor + min(size, 0), 1
    return low - (low - anchor) % abs(size), min(math.ceil((high - low) / abs(size)) + 1, MAX_REPEATS)


def grid(pictures: Pictures, command: RepeatedSprite, columns: int, rows: int) -> Chunk:
    """A grid of copies of a sprite, extending right and down from (0, 0)."""
    sprite = command.sprite
    region, tints = pictures.frame(sprite, command.frame), (rgba(command.colour, command.alpha),) * 4
    across = _copies(sprite.width * command.xscale, columns)
    down = _copies(sprite.height * command.yscale, rows)
    quads = (textured(region, corners_of(x1, y1, x2, y2), tints) for y1, y2 in down for x1, x2 in across)
    return region.page, b"".join(quads)


def _copies(size: float, count: int) -> list[tuple[float, float]]:
    spans = pairwise(copy * abs(size) for copy in range(count + 1))
    return [(start, end) if size > 0 else (end, start) for start, end in spans]
