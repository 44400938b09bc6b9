"""Turns draw commands into batches of quads. It needs no graphics card."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from gmlike.assets import Sprite
from gmlike.engine.drawing import commands as c
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.scenery.tilemaps import TileBits
from gmlike.engine.world import World
from gmlike.geometry.tiles import INDEX_BITS
from gmlike.window import shapes, sprites, tiles
from gmlike.window.cast import Cast, Crowd
from gmlike.window.lettering import Lettering
from gmlike.window.memo import UNDRAWABLE, Memo
from gmlike.window.pictures import Pictures
from gmlike.window.quads import QUAD_BYTES, Edges, Piece, ink, plain, upright


class Batch(NamedTuple):
    """The state for the quads from `first` up to the next batch's. The projection's port is in the real window."""

    first: int
    projection: Projection
    page: int
    blend: c.Blend
    # Added to every position, so that quads which only scroll are built once.
    offset: c.Point
    # A colour to clear the port with first, which costs far less than a quad of that size.
    clear: int | None = None


class Painter:
    """Fills `quads` and `batches` with one frame."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.pictures = Pictures(world)
        self.quads = bytearray()
        self.batches: list[Batch] = []
        self._lettering = Lettering(self.pictures)
        self.cast = Cast(world, self.pictures)
        self._sprites = world.catalog.all(Sprite)
        # These are keyed by a function and its arguments. The second has few entries, but large ones.
        self._small = Memo(_apply, spare=2048)
        self._large = Memo(_apply, spare=64)
        self._builders: dict[type, Callable[[Any], Piece]] = {
            c.WholeSprite: functools.partial(sprites.whole, self.pictures),
            c.SpritePart: functools.partial(sprites.part, self.pictures),
            c.SkewedSprite: functools.partial(sprites.skewed, self.pictures),
            c.Tile: lambda command: tiles.tile(self.pictures, *command),
            c.Rectangle: lambda command: (None, shapes.rectangle(command)),
            c.Rounded: lambda command: (None, shapes.rounded(command)),
            c.Primitive: lambda command: (None, shapes.primitive(command)),
        }

    def begin_frame(self) -> None:
        """Start again with nothing."""
        self.quads, self.batches = bytearray(), []
        # An instance may hold a sprite's record from before the game changed it.
        if self._sprites != (current := self.world.catalog.all(Sprite)):
            self.cast, self._sprites = Cast(self.world, self.pictures), current
        for memo in (self._small, self._large):
            memo.age()

    def paint(self, projection: Projection, contents: Iterable[c.Command | Crowd], blend: c.Blend = c.NORMAL) -> None:
        """Add things on top, as seen through a projection whose port is in the real window's pixels."""
        area, port, _ = projection
        if not (_is_sane(*area, *port) and min(abs(area.width), abs(area.height), port.width, port.height) > 1e-6):
            return
        page = self.batches[-1].page if self.batches else 0
        self.batches.append(Batch(len(self.quads) // QUAD_BYTES, projection, page, blend, (0, 0)))
        seen, zoom = projection.bounds, abs(projection.port.height / projection.area.height)
        for item in contents:
            if builder := self._builders.get(type(item)):
                self._add([self._small[_single, builder, item]])
            elif isinstance(item, Crowd):
                self._add([item.pieces])
            elif isinstance(item, c.Text):
                self._add([self._small[self._lettering.text, item, zoom]])
            elif isinstance(item, c.Blend):
                self._switch(blend=item)
            else:
                self._cover(item, seen)

    def _cover(self, command: c.Command, seen: Edges) -> None:
        """Add something that depends on what is in view."""
        with suppress(*UNDRAWABLE):
            if isinstance(command, c.Tiles):
                self._add_tiles(command, seen)
            elif isinstance(command, c.RepeatedSprite):
                x, y, columns, rows = sprites.repeats(command, seen)
                self._switch(offset=(x, y))
                unmoved = command._replace(x=0, y=0)
                self._add([self._large[_single, sprites.grid, self.pictures, unmoved, columns, rows]])
            elif isinstance(command, c.Fill) and not (command.alpha >= 1 and self.batches[-1].blend == c.NORMAL):
                self.quads += plain(upright(*seen), (ink(*command),) * 4)
            elif isinstance(command, (c.Fill, c.Clear)):
                batch = self.batches[-1]._replace(first=len(self.quads) // QUAD_BYTES)
                self.batches += [batch._replace(clear=command.colour), batch]
        self._switch(offset=(0, 0))

    def _add_tiles(self, command: c.Tiles, seen: Edges) -> None:
        tilemap, x, y = command
        if (tileset := tilemap.tileset) is None:
            return
        bits = tilemap.mask & self.world.part(TileBits).mask
        frame = int(self.world.clock.microseconds * tileset.fps / 1e6 + 1e-6)
        self._switch(offset=(x, y))
        for column, row in tiles.blocks_in_view(tilemap, tileset, (seen[0] - x, seen[1] - y, seen[2] - x, seen[3] - y)):
            cells = tiles.block_cells(tilemap, column, row)
            moving = tileset.animation and any(d & bits & INDEX_BITS in tileset.animation for r in cells for d in r)
            key = tiles.block, self.pictures, tileset, cells, column, row, bits, frame if moving else 0
            self._add([self._large[key]])

    def _add(self, things: Iterable[tuple[Piece, ...]]) -> None:
        quads, current = self.quads, self.batches[-1].page
        for pieces in things:
            for page, data in pieces:
                if page != current and page is not None:
                    self._switch(page=page)
                    current = page
                quads += data

    def _switch(self, **changes: Any) -> None:
        if not _is_sane(*changes.get("offset", ())):
            raise OverflowError("too far away to draw")
        last = self.batches[-1]
        if (batch := last._replace(**changes)) != last:
            if (first := len(self.quads) // QUAD_BYTES) == last.first:
                self.batches.pop()
            self.batches.append(batch._replace(first=first))


def _is_sane(*numbers: float) -> bool:
    return all(abs(number) < 1e12 for number in numbers)


def _apply(key: tuple[Any, ...]) -> tuple[Piece, ...]:
    try:
        by_page = groupby(key[0](*key[1:]), itemgetter(0))
        return tuple((page, b"".join(quads for _, quads in group)) for page, group in by_page)
    except UNDRAWABLE:
        return ()


def _single(build: Callable[..., Piece], *arguments: object) -> list[Piece]:
    return [build(*arguments)]
