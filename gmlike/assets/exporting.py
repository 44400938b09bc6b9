"""What GameMaker's compiler does to a project's rooms. It depends on the version, so it waits until that is chosen."""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from typing import Any, TypeVar

from gmlike.assets.game import Game
from gmlike.assets.rooms import LOWEST_ID, AssetLayer, Layer, Placement, Room, SequenceElement, SpriteElement

E = TypeVar("E", SpriteElement, SequenceElement)

_ROUNDED_SETTINGS = ("image_xscale", "image_yscale", "image_angle")


def as_exported(game: Game) -> Game:
    """A project as its profile's GameMaker would export it. Any other game is returned unchanged."""
    if not game.from_editor:
        return game
    rules = game.profile.rules
    rooms = list(number_rooms(game.rooms, game.listed_rooms if rules.rooms_follow_project_file else ()))
    first_id = LOWEST_ID
    for position, room in sorted(enumerate(rooms), key=lambda pair: pair[1].index or 0):
        rooms[position] = _export_room(room, first_id, rules.placements_are_single_precision)
        first_id += len(room.instances) + room.unused_ids
    return replace(game, rooms=tuple(rooms), from_editor=False, listed_rooms=())


def number_rooms(rooms: Sequence[Room], names: Sequence[str]) -> tuple[Room, ...]:
    """The rooms in their own order, but numbered in that of `names`. Rooms that it omits get the last numbers."""
    ranks = {name: rank for rank, name in enumerate(names)}
    by_number = sorted(range(len(rooms)), key=lambda position: ranks.get(rooms[position].name, len(names)))
    numbers = {position: number for number, position in enumerate(by_number)}
    return tuple(replace(room, index=numbers[position]) for position, room in enumerate(rooms))


def _export_room(room: Room, first_id: int, single_precision: bool) -> Room:
    def rounded(number: float) -> float:
        return single if single_precision and math.isfinite(single := array("f", [number])[0]) else number

    def export_instance(position: int, placed: Placement) -> Placement:
        rank = position if placed.id is None else placed.id - LOWEST_ID
        settings = {name: rounded(v) if name in _ROUNDED_SETTINGS else v for name, v in placed.settings.items()}
        changes = {"id": first_id + rank, "x": _cut(placed.x), "y": _cut(placed.y), "settings": settings}
        fields: dict[str, Any] = vars(placed) | changes
        # Twice as fast as `replace`, and a game may place tens of thousands.
        return Placement(**fields)

    def export_element(element: E) -> E:
        xscale, yscale, angle = map(rounded, (element.xscale, element.yscale, element.angle))
        return replace(element, x=_cut(element.x), y=_cut(element.y), xscale=xscale, yscale=yscale, angle=angle)

    def export_layer(layer: Layer) -> Layer:
        if isinstance(layer, AssetLayer):
            sprites = tuple(export_element(each) for each in layer.sprites)
            return replace(layer, sprites=sprites, sequences=tuple(export_element(each) for each in layer.sequences))
        return layer

    instances = tuple(starmap(export_instance, enumerate(room.instances)))
    return replace(room, instances=instances, unused_ids=0, layers=tuple(map(export_layer, room.layers)))


def _cut(position: float) -> float:
    return float(math.trunc(position))
