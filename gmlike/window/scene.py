"""Puts a room's layers and its plain instances in order among what the Draw events drew."""

from __future__ import annotations

import bisect
import sys
from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeAlias

from gmlike.assets import Sprite
from gmlike.engine.drawing.canvas import Drawn, Pass
from gmlike.engine.drawing.commands import Command, Fill, RepeatedSprite, SpritePart, Tiles, WholeSprite
from gmlike.engine.drawing.order import draw_rank, shown
from gmlike.engine.drawing.phase import DRAW
from gmlike.engine.elements import LiveBackground, LiveSprite, LiveTile
from gmlike.engine.layers import LiveLayer
from gmlike.engine.tilemaps import Tilemap
from gmlike.engine.world import World
from gmlike.values import to_int

# An instance's variables, in the order of `WholeSprite`'s fields.
Look: TypeAlias = tuple[Any, ...]
_look = attrgetter(
    "sprite_index", "image_index", "x", "y", "image_xscale", "image_yscale", "image_angle", "image_blend", "image_alpha"
)


class Crowd(NamedTuple):
    """Instances with no Draw event that are drawn one after another. There may be thousands, so they stay raw."""

    looks: list[Look]


def command_for(world: World, look: Look) -> WholeSprite | None:
    """The command that draws an instance; None if it has no sprite."""
    command = WholeSprite._make(look)
    sprite = world.catalog.find(Sprite, command.sprite)
    return command._replace(sprite=sprite, colour=to_int(command.colour)) if sprite else None


def contents(world: World, shot: Pass, *, events_ran: bool) -> Iterator[Command | Crowd]:
    """All that a pass shows, bottom first. If no Draw event ran, instances that have one show their sprites."""
    if not shot.shows_room:
        for drawn in shot.drawn:
            yield from drawn.commands
        return
    rank, self_drawn = draw_rank(world), set(world.roster.listeners.get(DRAW, ()) if events_ran else ())
    instances = sorted(shown(world, [each for each in world.roster.active if each not in self_drawn]), key=rank)
    layers = [layer for layer in world.layers.by_number.values() if layer.visible and layer.elements]
    # Under a layer's instances, and over what its begin script drew.
    lowest = -sys.float_info.max
    others: list[tuple[tuple[float, float], LiveLayer | Drawn]] = [((-each.depth, lowest), each) for each in layers]
    others += [(drawn.rank, drawn) for drawn in shot.drawn]
    done, alpha = 0, shot.alpha
    for place, other in sorted(others, key=itemgetter(0)):
        reached = bisect.bisect_left(instances, place, done, key=rank)
        yield _crowd(list(map(_look, instances[done:reached])), alpha)
        done = reached
        if isinstance(other, Drawn):
            yield from other.commands
            alpha = other.alpha
        else:
            yield from _layer_commands(world, other)
    yield _crowd(list(map(_look, instances[done:])), alpha)


def _crowd(looks: list[Look], alpha: float) -> Crowd:
    return Crowd(looks if alpha >= 1 else [(*look[:-1], min(look[-1], alpha)) for look in looks])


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
