"""Turns draw commands into batches of quads. It needs no GPU."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from gmlike.assets import Background, Sprite
from gmlike.engine.drawing import commands as c
from gmlike.engine.drawing.surfaces import Contents
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.world import World
from gmlike.geometry.tiles import INDEX_BITS
from gmlike.painting import shapes, sprites, tiles
from gmlike.painting.frame_cache import UNDRAWABLE, FrameCache
from gmlike.painting.pictures import Pictures
from gmlike.painting.quads import QUAD_BYTES, Chunk, Edges, corners_of, rgba, untextured
from gmlike.painting.sprite_batch_cache import QuadRun, SpriteBatchCache
from gmlike.painting.text import TextLayout


class Batch(NamedTuple):
    """The render state of the quads from `first` up to the next batch. The projection's port is in the real window."""

    first: int
    projection: Projection
    page: int | Contents
    blend: c.Blend
    # Added to every position, so that quads which only scroll are built once.
    offset: c.Point
    # A colour to clear the port with first, which is far cheaper than drawing a quad of that size.
    clear: int | None = None


class Painter:
    """Fills `quads` and `batches` with one frame."""

    def __init__(self, world: World, cache: type[FrameCache[Any]] = FrameCache) -> None:
        self.world = world
        self._cache = cache
        self.pictures = Pictures(world)
        self.quads = bytearray()
        self.batches: list[Batch] = []
        self._text_layout = TextLayout(self.pictures)
        self.sprite_cache = SpriteBatchCache(world, self.pictures)
        self._sprites = self._all_sprites()
        self._small, self._large = self._new_caches()
        self._builders: dict[type, Callable[[Any], Chunk]] = {
            c.WholeSprite: functools.partial(sprites.whole, self.pictures),
            c.SpritePart: functools.partial(sprites.part, self.pictures),
            c.SkewedSprite: functools.partial(sprites.skewed, self.pictures),
            c.Tile: lambda command: tiles.tile(self.pictures, *command),
            c.Rectangle: lambda command: (None, shapes.rectangle(command)),
            c.Rounded: lambda command: (None, shapes.rounded(command)),
            c.Primitive: lambda command: (None, shapes.primitive(command)),
        }

    def _all_sprites(self) -> list[Sprite]:
        return [*self.world.catalog.all(Sprite), *self.world.catalog.all(Background)]

    def _new_caches(self) -> tuple[FrameCache[Any], FrameCache[Any]]:
        """Each key is (function, *arguments). The second holds tile blocks and repeated sprites: few, but big."""
        return self._cache(_build_chunks, slack=2048), self._cache(_build_chunks, slack=64)

    def begin_frame(self) -> None:
        """Start an empty frame."""
        self.quads, self.batches = bytearray(), []
        # If the game has changed a sprite, an instance may still hold the old Sprite and look unchanged, so rebuild.
        # The two sprites are equal, and so are the commands that draw them.
        current = self._all_sprites()
        if [*map(id, self._sprites)] != [*map(id, current)]:
            self._sprites = current
            self.forget_quads()
        self._small.end_frame()
        self._large.end_frame()

    def forget_quads(self) -> None:
        """Start an empty frame, and build every command's quads afresh."""
        self.quads, self.batches = bytearray(), []
        self.sprite_cache = SpriteBatchCache(self.world, self.pictures)
        self._small, self._large = self._new_caches()

    def paint(self, projection: Projection, contents: Iterable[c.Command | QuadRun], blend: c.Blend = c.NORMAL) -> None:
        """Add commands on top of the frame so far. The projection's port is in the real window's pixels."""
        area, port, _ = projection
        if not (_in_range(*area, *port) and min(abs(area.width), abs(area.height), port.width, port.height) > 1e-6):
            return
        page = self.batches[-1].page if self.batches else 0
        self.batches.append(Batch(len(self.quads) // QUAD_BYTES, projection, page, blend, (0, 0)))
        visible, zoom = projection.bounds, abs(port.height / area.height)
        for item in contents:
            if builder := self._builders.get(type(item)):
                self._add(self._small[_single, builder, item])
            elif isinstance(item, QuadRun):
                self._add(item.chunks)
            elif isinstance(item, c.Text):
                self._add(self._small[self._text_layout.text, item, zoom])
            elif isinstance(item, c.Blend):
                self._switch(blend=item)
            elif isinstance(item, (c.SurfacePart, c.RepeatedSurface)):
                self._add_surface(item, visible)
            else:
                self._add_view_dependent(item, visible)

    def _add_surface(self, command: c.SurfacePart | c.RepeatedSurface, visible: Edges) -> None:
        page = self.batches[-1].page
        if isinstance(command, c.SurfacePart):
            self._add(_build_chunks((_single, sprites.part, self.pictures, command)))
        else:
            self._add_view_dependent(command, visible)
        # Shapes take their white from a page of the atlas.
        self._switch(page=page)

    def _add_view_dependent(self, command: c.Command, visible: Edges) -> None:
        """Add a command whose quads depend on the visible area."""
        with suppress(*UNDRAWABLE):
            if isinstance(command, c.Tiles):
                self._add_tiles(command, visible)
            elif isinstance(command, c.RepeatedSprite):
                x, y, columns, rows = sprites.repeats(command, visible)
                self._switch(offset=(x, y))
                unmoved = command._replace(x=0, y=0)
                self._add(self._large[_single, sprites.grid, self.pictures, unmoved, columns, rows])
            elif isinstance(command, c.Fill) and not (command.alpha >= 1 and self.batches[-1].blend == c.NORMAL):
                self.quads += untextured(corners_of(*visible), (rgba(*command),) * 4)
            elif isinstance(command, (c.Fill, c.Clear)):
                batch = self.batches[-1]._replace(first=len(self.quads) // QUAD_BYTES)
                self.batches += [batch._replace(clear=command.colour), batch]
        self._switch(offset=(0, 0))

    def _add_tiles(self, command: c.Tiles, visible: Edges) -> None:
        tilemap, x, y, then = command
        if (tileset := tilemap.tileset) is None:
            return
        time, bits = then or (self.world.clock.microseconds, tilemap.used_bits(self.world))
        frame = int(time * tileset.fps / 1e6 + 1e-6)
        self._switch(offset=(x, y))
        on_map = visible[0] - x, visible[1] - y, visible[2] - x, visible[3] - y
        for column, row in tiles.blocks_in_view(tilemap, tileset, on_map):
            cells = tiles.block_cells(tilemap, column, row)
            moving = tileset.animation and any(d & bits & INDEX_BITS in tileset.animation for r in cells for d in r)
            key = tiles.block, self.pictures, tileset, cells, column, row, bits, frame if moving else 0
            self._add(self._large[key])

    def _add(self, chunks: Iterable[Chunk]) -> None:
        quads, current = self.quads, self.batches[-1].page
        for page, data in chunks:
            if page != current and page is not None:
                self._switch(page=page)
                current = page
            quads += data

    def _switch(self, **changes: Any) -> None:
        if not _in_range(*changes.get("offset", ())):
            raise OverflowError("too far away to draw")
        last = self.batches[-1]
        if (batch := last._replace(**changes)) != last:
            if (first := len(self.quads) // QUAD_BYTES) == last.first:
                self.batches.pop()
            self.batches.append(batch._replace(first=first))


def _in_range(*numbers: float) -> bool:
    return all(abs(number) < 1e12 for number in numbers)


def _build_chunks(key: tuple[Any, ...]) -> tuple[Chunk, ...]:
    try:
        by_page = groupby(key[0](*key[1:]), itemgetter(0))
        return tuple((page, b"".join(quads for _, quads in group)) for page, group in by_page)
    except UNDRAWABLE:
        return ()


def _single(build: Callable[..., Chunk], *arguments: object) -> list[Chunk]:
    return [build(*arguments)]
