"""What a playing sequence shows: draw commands for its sprites, text and particles, and the order of its instances."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from gmlike.assets import Font, Sprite
from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.commands import Command, SkewedSprite, Text, WholeSprite
from gmlike.engine.drawing.text_elements import ALIGNMENTS
from gmlike.engine.drawing.typefaces import face_of
from gmlike.engine.instance import Instance
from gmlike.geometry.transforms import Transform
from gmlike.library.sequences.active_tracks import ActiveTrack
from gmlike.library.sequences.playback import Playback
from gmlike.library.sequences.structs import argb, data_of, kind_of
from gmlike.values import to_int

# The cosine of the angle between the axes above which a picture counts as skewed.
_SKEW = 1e-3


def shown_by(playback: Playback) -> Iterator[Command | Instance | None]:
    """What each visible track shows, bottom first. One that shows nothing gives None, to keep the others' places."""
    if (sequence := playback.sequence) is not None:
        yield from _tracks(playback, playback.active.values(), playback.transform(sequence))


def _tracks(playback: Playback, tracks: Iterable[ActiveTrack], outer: Transform) -> Iterator[Command | Instance | None]:
    for active in tracks:
        kind, state = kind_of(active.track), active.__state__
        if not (active.track.visible and active.track.enabled) or kind == "clipmask_mask":
            continue
        transform = state.transform.then(outer)
        if kind == "graphic":
            yield _sprite(playback, active, transform)
        elif kind == "text":
            yield _text(playback, active, transform)
        elif kind == "instance":
            yield active.instanceID if isinstance(active.instanceID, Instance) else None
        elif kind == "particlesystem":
            yield _particles(playback, active, transform)
        elif kind == "clipmask":
            playback.world.console.notice("the clipping masks in sequences are skipped: their subjects are drawn whole")
        yield from _tracks(playback, state.inner.values(), transform)


def _tint(playback: Playback, active: ActiveTrack) -> tuple[int, float]:
    world, element = playback.world, playback.element
    alpha, *parts = map(float.__add__, argb(world, active.colourmultiply), argb(world, active.colouradd))
    tints = element.colour.to_bytes(3, "little")
    colour = bytes(min(max(to_int(part * tint), 0), 255) for part, tint in zip(parts, tints, strict=True))
    return int.from_bytes(colour, "little"), min(alpha * element.alpha, 1.0)


def _sprite(playback: Playback, active: ActiveTrack, transform: Transform) -> Command | None:
    if (sprite := playback.world.catalog.find(Sprite, active.spriteIndex)) is None:
        return None
    (colour, alpha), frame = _tint(playback, active), active.__state__.image
    xscale, yscale, angle = transform.scale_and_angle(active.rotation)
    overlap = transform.xx * transform.yx + transform.xy * transform.yy
    # A skewed sprite has no tint, so a tinted one keeps its colour and loses its skew.
    if math.fabs(overlap) > _SKEW * math.fabs(xscale * yscale) and colour == WHITE:
        at, width, height = transform.point, sprite.width, sprite.height
        return SkewedSprite(sprite, frame, (at(0, 0), at(width, 0), at(width, height), at(0, height)), alpha)
    return WholeSprite(sprite, frame, *transform.point(*sprite.origin), xscale, yscale, angle, colour, alpha)


def _particles(playback: Playback, active: ActiveTrack, transform: Transform) -> Command | None:
    if (playing := active.__state__.particles) is None:
        return None
    playing[2].outer = transform
    return playing[2].drawn(*_tint(playback, active))


def _text(playback: Playback, active: ActiveTrack, transform: Transform) -> Command | None:
    world, key = playback.world, active.__state__.key
    if key is None or (data := data_of(key, "text")) is None:
        return None
    if active.characterSpacing or active.paragraphSpacing:
        world.console.notice("the character and paragraph spacing of text in sequences is not drawn")
    face = face_of(world.catalog.find(Font, data.fontIndex), kerned=world.profile.windows)
    halign, valign = ALIGNMENTS.get(data.alignmentH, 0.0), ALIGNMENTS.get(data.alignmentV, 0.0)
    x, y = transform.point(halign * active.frameSizeX, valign * active.frameSizeY)
    colour, alpha = _tint(playback, active)
    xscale, yscale, angle = transform.scale_and_angle(active.rotation)
    return Text(
        face, data.text, x, y, (colour,) * 4, alpha, halign, valign,
        separation=max(face.line_height + active.lineSpacing, 0) if active.lineSpacing else -1,
        width=active.frameSizeX if data.wrap and active.frameSizeX > 0 else -1,
        xscale=xscale, yscale=yscale, angle=angle,
    )  # fmt: skip
