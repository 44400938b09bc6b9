"""Puts a room's layers and its plain instances in order among what the Draw events drew."""

from __future__ import annotations

import bisect
import sys
from collections.abc import Iterator
from operator import itemgetter

from gmlike.engine.drawing.canvas import DrawResult, Pass
from gmlike.engine.drawing.commands import Command, Fill, RepeatedSprite, SpritePart, Tiles, WholeSprite
from gmlike.engine.scenery.elements import LiveBackground, LiveSprite, LiveTile
from gmlike.engine.scenery.layers import LiveLayer
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.engine.world import World
from gmlike.window.cast import Cast, Crowd


def contents(world: World, shot: Pass, cast: Cast) -> Iterator[Command | Crowd]:
    """All that a pass shows, bottom first."""
    if not shot.shows_room:
        for drawn in shot.drawn:
            yield from drawn.commands
        return
    layers = [layer for layer in world.layers.by_number.values() if layer.visible and layer.elements]
    # Under a layer's instances, and over what its begin script drew.
    lowest = -sys.float_info.max
    others: list[tuple[tuple[float, float], LiveLayer | DrawResult]] = [
        ((-each.depth, lowest), each) for each in layers
    ]
    others += [(drawn.rank, drawn) for drawn in shot.drawn]
    done, alpha = 0, shot.alpha
    for place, other in sorted(others, key=itemgetter(0)):
        reached = bisect.bisect_left(cast.ranks, place, done)
        yield cast.crowd(done, reached, alpha)
        done = reached
        if isinstance(other, DrawResult):
            yield from other.commands
            alpha = other.alpha
        else:
            yield from _layer_commands(world, other)
    yield cast.crowd(done, len(cast.ranks), alpha)


def _layer_commands(world: World, layer: LiveLayer) -> Iterator[Command]:
    for element in layer.elements:
        if isinstance(element, LiveTile):
            if element.visible and element.sprite:
                yield SpritePart(
                    element.sprite, 0, element.left, element.top, element.width, element.height,
                    layer.x + element.x, layer.y + element.y, element.xscale, element.yscale, 0,
                    (element.colour, element.colour, element.colour, element.colour), element.alpha,
                )  # fmt: skip
        elif isinstance(element, LiveSprite):
            if element.visible and element.sprite:
                yield WholeSprite(
                    element.sprite, element.image_index // 1, layer.x + element.x, layer.y + element.y,
                    element.xscale, element.yscale, element.angle, element.colour, element.alpha,
                )  # fmt: skip
        elif isinstance(element, Tilemap):
            yield Tiles(element, layer.x + element.x, layer.y + element.y)
        elif isinstance(element, LiveBackground) and element.visible:
            yield from _background_commands(world, element)


def _background_commands(world: World, background: LiveBackground) -> Iterator[Command]:
    if (sprite := background.sprite) is None:
        if background.slot is None:
            yield Fill(background.colour, background.alpha)
        return
    xscale, yscale = background.xscale, background.yscale
    if background.stretch:
        xscale, yscale = world.rooms.width / (sprite.width or 1), world.rooms.height / (sprite.height or 1)
    yield RepeatedSprite(
        sprite, background.image_index // 1, background.layer.x, background.layer.y, xscale, yscale,
        background.colour, background.alpha, background.htiled, background.vtiled,
    )  # fmt: skip
