"""Merges a room's layers, its instances with no Draw event, and the output of Draw events into depth order."""

from __future__ import annotations

import bisect
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import TYPE_CHECKING, Generic, Protocol, TypeAlias, TypeVar

from gmlike.assets import EVENTS
from gmlike.engine.drawing.canvas import Pass
from gmlike.engine.drawing.commands import Command, Fill, RepeatedSprite, SpritePart, Tiles, WholeSprite, record
from gmlike.engine.drawing.filters import filter_commands
from gmlike.engine.drawing.order import draw_rank, hidden_layers, in_draw_order, own_rank
from gmlike.engine.drawing.sprites import own_sprite
from gmlike.engine.drawing.text_elements import text_commands
from gmlike.engine.scenery.elements import LiveBackground, LiveSprite, LiveText, LiveTile
from gmlike.engine.scenery.layers import Layers, LiveLayer
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.values import Handle

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

# A place in the drawing order. It sorts by depth first.
Rank: TypeAlias = tuple[float, float]
TOP: Rank = (math.inf, math.inf)
_DRAW = EVENTS["draw"]
# This rank puts a layer's elements under its instances, and over what its begin script drew.
_LOWEST = -sys.float_info.max

Drawn_co = TypeVar("Drawn_co", covariant=True)


class Sorted(Protocol[Drawn_co]):
    """The instances with no Draw event, back to front."""

    @property
    def ranks(self) -> Sequence[Rank]:
        """The sort key of each."""

    def run(self, start: int, end: int, alpha: float) -> Iterable[Drawn_co]:
        """What draws those from `start` to `end`, with their alpha capped at `alpha`."""


class PlainInstances:
    """Gives the instances with no Draw event as commands. The window has a faster way, which keeps their quads."""

    def __init__(self, world: World, layers: Layers, instances: Iterable[Instance]) -> None:
        rank = draw_rank(world)
        is_roster = instances is world.roster.active and rank is own_rank(world) and not world.rooms.ui
        kept = world.roster.by_depth if is_roster else {}
        if None not in kept:
            plain = [each for each in instances if not (each.__space__ or _DRAW in each.__blueprint__.handlers)]
            kept[None] = in_draw_order(plain, rank)
        self.ranks, self._instances = kept[None]
        self._hidden = hidden_layers(layers)

    def run(self, start: int, end: int, alpha: float) -> Iterator[Command]:
        """The commands for those from `start` to `end`."""
        return sprites_of(self._instances[start:end], self._hidden, alpha)


def sprites_of(instances: Iterable[Instance], hidden: set[Handle], alpha: float) -> Iterator[Command]:
    """The commands for those of some instances that show, with their alpha capped at `alpha`."""
    for each in instances:
        if each.visible and not (hidden and each.layer in hidden) and (command := own_sprite(each)):
            yield command if command.alpha <= alpha or alpha >= 1 else command._replace(alpha=alpha)


class RoomCursor(Generic[Drawn_co]):
    """Walks up through a room's layers, its particles and its instances with no Draw event."""

    def __init__(self, world: World, layers: Layers, instances: Sorted[Drawn_co]) -> None:
        shown = [layer for layer in layers.by_number.values() if layer.visible and layer.elements and not layer.space]
        ranked: list[tuple[Rank, Iterable[Command]]]
        ranked = [((-layer.depth, _LOWEST), _layer_commands(world, layer)) for layer in shown]
        if world.hooks.particles and layers is world.layers:
            ranked += [(rank, [command]) for rank, command in world.hooks.particles.drawn_in_room()]
        ranked += [(rank, [command]) for rank, command in filter_commands(world, layers)]
        # Topmost first.
        self._layers = sorted(ranked, key=itemgetter(0))[::-1]
        self._instances = instances
        self._start = 0

    def up_to(self, rank: Rank, alpha: float) -> Iterator[Command | Drawn_co]:
        """All that is left below a rank."""
        while self._layers and self._layers[-1][0] <= rank:
            below, commands = self._layers.pop()
            yield from self._instances_up_to(below, alpha)
            yield from commands
        yield from self._instances_up_to(rank, alpha)

    def skip_to(self, rank: Rank) -> None:
        """Pass over all that is left below a rank."""
        while self._layers and self._layers[-1][0] <= rank:
            self._layers.pop()
        self._start = bisect.bisect_left(self._instances.ranks, rank, self._start)

    def _instances_up_to(self, rank: Rank, alpha: float) -> Iterable[Drawn_co]:
        start = self._start
        self._start = end = bisect.bisect_left(self._instances.ranks, rank, start)
        return self._instances.run(start, end, alpha) if end > start else ()


def contents(
    world: World, draw_pass: Pass, layers: Layers, instances: Sorted[Drawn_co], end: Rank = TOP
) -> Iterator[Command | Drawn_co]:
    """Everything that a pass draws, back to front. The room is left out above `end`."""
    if not draw_pass.shows_room:
        return chain.from_iterable([drawn.commands for drawn in draw_pass.drawn])
    return chain.from_iterable(_merged(draw_pass, RoomCursor(world, layers, instances), end))


def _merged(draw_pass: Pass, room: RoomCursor[Drawn_co], end: Rank) -> Iterator[Iterable[Command | Drawn_co]]:
    alpha, diverts = draw_pass.alpha, draw_pass.diverts
    for commands, rank, next_alpha, next_diverts in sorted(draw_pass.drawn, key=itemgetter(1)):
        if diverts:
            room.skip_to(rank)
        else:
            yield room.up_to(rank, alpha)
        alpha, diverts = next_alpha, next_diverts
        yield commands
    if not diverts:
        yield room.up_to(end, alpha)


def _layer_commands(world: World, layer: LiveLayer) -> Iterator[Command]:
    for element in layer.elements:
        if isinstance(element, LiveTile):
            if element.visible and element.sprite:
                yield record(SpritePart, (
                    element.sprite, 0, element.left, element.top, element.width, element.height,
                    layer.x + element.x, layer.y + element.y, element.xscale, element.yscale, 0,
                    (element.colour,) * 4, element.alpha,
                ))  # fmt: skip
        elif isinstance(element, LiveSprite):
            if element.visible and element.sprite:
                yield record(WholeSprite, (
                    element.sprite, element.image_index // 1, layer.x + element.x, layer.y + element.y,
                    element.xscale, element.yscale, element.angle, element.colour, element.alpha,
                ))  # fmt: skip
        elif isinstance(element, LiveText):
            yield from text_commands(world, element, layer.x + element.x, layer.y + element.y)
        elif isinstance(element, Tilemap):
            yield Tiles.now(world, element, layer.x + element.x, layer.y + element.y)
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
