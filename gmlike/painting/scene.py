"""Merges a room's layers, its instances with no Draw event, and the output of Draw events into depth order."""

from __future__ import annotations

import bisect
import sys
from collections.abc import Iterator
from operator import itemgetter

from gmlike.engine.drawing.canvas import DrawResult, Pass
from gmlike.engine.drawing.commands import Command, Fill, RepeatedSprite, SpritePart, Tiles, WholeSprite
from gmlike.engine.drawing.text_elements import text_commands
from gmlike.engine.scenery.elements import LiveBackground, LiveSprite, LiveText, LiveTile
from gmlike.engine.scenery.layers import LiveLayer
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.engine.world import World
from gmlike.painting.sprite_batch_cache import QuadRun, SpriteBatchCache


def contents(world: World, draw_pass: Pass, cache: SpriteBatchCache) -> Iterator[Command | QuadRun]:
    """Everything that a pass draws, back to front."""
    if not draw_pass.shows_room:
        for drawn in draw_pass.drawn:
            yield from drawn.commands
        return
    layers = [layer for layer in world.layers.by_number.values() if layer.visible and layer.elements]
    layers = [layer for layer in layers if not layer.space]
    # This rank puts a layer's elements under its instances, and over what its begin script drew.
    lowest = -sys.float_info.max
    others: list[tuple[tuple[float, float], LiveLayer | DrawResult]]
    others = [((-layer.depth, lowest), layer) for layer in layers]
    others += [(drawn.rank, drawn) for drawn in draw_pass.drawn]
    start, alpha = 0, draw_pass.alpha
    for rank, other in sorted(others, key=itemgetter(0)):
        end = bisect.bisect_left(cache.ranks, rank, start)
        yield cache.quad_run(start, end, alpha)
        start = end
        if isinstance(other, DrawResult):
            yield from other.commands
            alpha = other.alpha
        else:
            yield from _layer_commands(world, other)
    yield cache.quad_run(start, len(cache.ranks), alpha)


def _layer_commands(world: World, layer: LiveLayer) -> Iterator[Command]:
    for element in layer.elements:
        if isinstance(element, LiveTile):
            if element.visible and element.sprite:
                yield SpritePart(
                    element.sprite, 0, element.left, element.top, element.width, element.height,
                    layer.x + element.x, layer.y + element.y, element.xscale, element.yscale, 0,
                    (element.colour,) * 4, element.alpha,
                )  # fmt: skip
        elif isinstance(element, LiveSprite):
            if element.visible and element.sprite:
                yield WholeSprite(
                    element.sprite, element.image_index // 1, layer.x + element.x, layer.y + element.y,
                    element.xscale, element.yscale, element.angle, element.colour, element.alpha,
                )  # fmt: skip
        elif isinstance(element, LiveText):
            yield from text_commands(world, element, layer.x + element.x, layer.y + element.y)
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
