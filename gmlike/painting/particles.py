"""Particles as quads, all of a system's at once."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gmlike.assets import Sprite
from gmlike.assets.particles import Shape
from gmlike.assets.rooms import WHITE
from gmlike.engine.particles.births import NO_COLOUR, Field
from gmlike.engine.particles.commands import ParticleBatch
from gmlike.engine.particles.swarms import ANGLE_WIGGLE, SIZE_WIGGLE, Numbers, PerType, turned, unit_vectors, wiggle
from gmlike.painting.particle_shapes import SIDE, shape_image
from gmlike.painting.pictures import Pictures
from gmlike.painting.quads import Chunk, Region, Source

# The position of a picture's page in `_pages`, its edges in that page, and its edges around the particle's position.
_Look = tuple[float, ...]
_NO_LOOK = (-1.0,) * 9
# A quad further away than this could not be seen, and 32 bits may not hold it.
_FAR = 1e12


class ParticleQuads:
    """Builds the quads of particles."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._pages: list[Source] = []
        self._shapes: dict[Shape | None, _Look] = {None: _NO_LOOK}

    def chunks(self, command: ParticleBatch) -> Iterator[tuple[Chunk, bool]]:
        """Each run of particles that share a page and a blend mode, bottom first, and whether it is additive."""
        fields = _in_order(command)
        each = PerType(fields)
        quads = np.empty((fields.shape[1], 4, 5), "<f4")
        with np.errstate(all="ignore"):
            page, left, top, right, bottom, *edges = self._looks(command, fields, each)
            reach = 0
            for corner, (x, y) in enumerate(_corners(command, fields, each, *edges)):
                quads[:, corner, 0], quads[:, corner, 1] = x, y
                reach = reach + np.abs(x) + np.abs(y) if corner % 2 else reach
            tints = _tints(command, fields, each)
            is_shown = (reach < _FAR) & (page >= 0) & (fields[Field.LIFE] > 0)
        for corner, texel in enumerate(((left, top), (right, top), (right, bottom), (left, bottom))):
            quads[:, corner, 2], quads[:, corner, 3] = texel
            quads.view("<u4")[:, corner, 4] = tints
        keys = 2 * page + fields[Field.ADDITIVE]
        if not is_shown.all():
            quads, keys = quads[is_shown], keys[is_shown]
        starts = (np.flatnonzero(keys[1:] != keys[:-1]) + 1).tolist()
        for start, end in pairwise([0, *starts, len(keys)] if len(keys) else []):
            number, is_additive = divmod(int(keys[start]), 2)
            yield (self._pages[number], quads[start:end].tobytes()), bool(is_additive)

    def _shape(self, shape: Shape | None) -> _Look:
        if shape and shape not in self._shapes:
            # GameMaker's pixel is the one above and to the left of its picture's centre.
            edges = (-1, -1, 0, 0) if shape == "pixel" else (-SIDE / 2, -SIDE / 2, SIDE / 2, SIDE / 2)
            self._shapes[shape] = self._look(self._pictures.atlas.add(shape_image(shape)), edges)
        return self._shapes[shape]

    def _frame(self, sprite: Sprite, frame: int) -> _Look:
        x, y = sprite.origin
        return self._look(self._pictures.frame(sprite, frame), (-x, -y, sprite.width - x, sprite.height - y))

    def _look(self, region: Region, edges: tuple[float, float, float, float]) -> _Look:
        page, left, top, right, bottom, _, inset = region
        if page not in self._pages:
            self._pages.append(page)
        return self._pages.index(page), left + inset, top + inset, right - inset, bottom - inset, *edges

    def _looks(self, command: ParticleBatch, fields: Numbers, each: PerType) -> Any:
        """The parts of a `_Look`: each a number if all particles have the same look, and otherwise an array."""
        kinds = list(zip(command.types, command.sprites, strict=True))
        counts = [max(sprite.frames, 1) if sprite else 1 for _, sprite in kinds]
        if (most := max(counts)) == 1:
            looks = [self._frame(sprite, 0) if sprite else self._shape(kind.shape) for kind, sprite in kinds]
            return [each(part) for part in zip(*looks, strict=True)]
        total, age = each(counts), fields[Field.AGE]
        elapsed = np.where(each([kind.stretch for kind, _ in kinds]), age * total / fields[Field.LIFE], age)
        frames = np.nan_to_num(fields[Field.FRAME] + elapsed * each([kind.animate for kind, _ in kinds]))
        keys = each.slots * most + np.floor(frames).astype(np.int64) % total
        # Only the frames that show are loaded.
        table = np.empty((len(_NO_LOOK), len(kinds) * most))
        for key in np.flatnonzero(np.bincount(keys)).tolist():
            kind, sprite = kinds[key // most]
            table[:, key] = self._frame(sprite, key % most) if sprite else self._shape(kind.shape)
        return table.take(keys, axis=1)


def _in_order(command: ParticleBatch) -> Numbers:
    fields = command.swarm.fields if command.old_to_new else command.swarm.fields[:, ::-1]
    lanes = fields[Field.LANE]
    if command.by_emitter and (lanes[1:] < lanes[:-1]).any():
        return fields.take(np.argsort(lanes, kind="stable"), axis=1)
    return fields


def _corners(
    command: ParticleBatch, fields: Numbers, each: PerType, left: Any, top: Any, right: Any, bottom: Any
) -> Iterator[tuple[Numbers, Numbers]]:
    """Each particle's corners in the room, clockwise from the top left."""
    types = command.types
    xscale, yscale, angle = fields[Field.SIZE_X], fields[Field.SIZE_Y], fields[Field.ANGLE]
    if any(kind.size_x.wiggle or kind.size_y.wiggle for kind in types):
        wave = wiggle(fields, SIZE_WIGGLE)
        xscale = xscale + wave * each([kind.size_x.wiggle for kind in types])
        yscale = yscale + wave * each([kind.size_y.wiggle for kind in types])
    xscale, yscale = xscale * each([kind.scale[0] for kind in types]), yscale * each([kind.scale[1] for kind in types])
    if any(amounts := [kind.orientation.wiggle for kind in types]):
        angle = angle + wiggle(fields, ANGLE_WIGGLE) * each(amounts)
    cos: Any
    sin: Any
    cos, sin = unit_vectors(angle) if angle.any() else (1, 0)
    if any(flags := [kind.follows_direction for kind in types]):
        follows = each(flags)
        cos, sin = turned(cos, sin, np.where(follows, fields[Field.COS], 1), np.where(follows, fields[Field.SIN], 0))
    # Where each particle's own axes and its origin go.
    axes = (xscale * cos, xscale * -sin), (yscale * sin, yscale * cos), (fields[Field.X], fields[Field.Y])
    if (it := command.transform)[:4] != (1, 0, 0, 1):
        (xx, xy), (yx, yy), (x, y) = ((x * it.xx + y * it.yx, x * it.xy + y * it.yy) for x, y in axes)
    else:
        (xx, xy), (yx, yy), (x, y) = axes
    x, y = x + it.x, y + it.y
    on_left, on_right = (x + left * xx, y + left * xy), (x + right * xx, y + right * xy)
    up, down = (top * yx, top * yy), (bottom * yx, bottom * yy)
    for side, end in ((on_left, up), (on_right, up), (on_right, down), (on_left, down)):
        yield side[0] + end[0], side[1] + end[1]


def _tints(command: ParticleBatch, fields: Numbers, each: PerType) -> NDArray[np.uint32]:
    """Each particle's colour and alpha, packed."""
    passed = fields[Field.AGE] / fields[Field.LIFE]
    is_late = passed >= 0.5
    # How far it is through the first half of its life, or through the second.
    within = 2 * passed - is_late
    first, middle, last = (each([kind.alphas[at] for kind in command.types]) for at in range(3))
    alpha = np.where(is_late, middle + (last - middle) * within, first + (middle - first) * within)
    tints: NDArray[np.uint32] = np.rint(np.fmin(np.fmax(alpha * command.alpha, 0), 1) * 255).astype(np.uint32) << 24
    first, middle, last = fields[Field.FIRST_COLOUR : Field.LAST_COLOUR + 1]
    if (has_middle := middle != NO_COLOUR).any():
        first, last = np.where(has_middle & is_late, middle, first), np.where(has_middle & ~is_late, middle, last)
        passed = np.where(has_middle, within, passed)
    start, end = first.astype(np.uint32), last.astype(np.uint32)
    if command.colour == WHITE and (start == end).all():
        tints |= start
        return tints
    for shift in (0, 8, 16):
        low = (start >> shift & 255).astype(np.float64)
        level = (low + ((end >> shift & 255) - low) * passed).astype(np.uint32)
        tints |= level * (command.colour >> shift & 255) // 255 << shift
    return tints
