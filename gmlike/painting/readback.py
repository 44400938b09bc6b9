"""The pixels of a surface, worked out without a GPU."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from weakref import WeakKeyDictionary

import numpy as np

from gmlike.assets.images import MAX_PIXELS
from gmlike.engine.drawing.commands import (
    Clear,
    Command,
    Mesh,
    Primitive,
    Rectangle,
    RepeatedSprite,
    Rounded,
    WholeSprite,
)
from gmlike.engine.drawing.surfaces import Contents, history
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.world import World
from gmlike.painting.batches import Batches
from gmlike.painting.painter import Painter
from gmlike.painting.quads import QUAD_BYTES, Page, rgba
from gmlike.painting.raster import Pixels, Raster
from gmlike.painting.sprites import MAX_REPEATS
from gmlike.values.sizes import allowed_size

_PLACEHOLDERS = "the real image of a sprite or a font"
_FILTERING = "the GPU's own pixels for shapes, and for what is scaled, rotated, shaded or off the pixel grid"


@not_game_state
class Readback:
    """Turns contents into pixels. Get it with `world.part(Readback)`. It only caches images."""

    def __init__(self, world: World) -> None:
        self._painter = Painter(world, is_for_window=False)
        self._pages: WeakKeyDictionary[Page, Pixels] = WeakKeyDictionary()

    def flattened(self, contents: Contents) -> Contents:
        """The same picture as pixels."""
        past, lacks, painter = history(contents), contents.lacks, self._painter
        users = Counter(need for each in past for need in each.needs)
        done: dict[Contents, Pixels] = {}
        painter.begin_frame()
        painter.pictures.has_invented = painter.separate.has_invented = False
        for each in past:
            raster = Raster(_starting_pixels(each, done, users))
            self._fill(raster, painter.paint_surface(each, each.width, each.height), done)
            if painter.pictures.has_invented or painter.separate.has_invented:
                lacks = lacks or _PLACEHOLDERS
            if not raster.is_exact or any(_may_differ(it, each) for _, commands in each.runs for it in commands):
                lacks = lacks or _FILTERING
            done[each] = raster.pixels
            users.subtract(each.needs)
            for need in each.needs:
                if not users[need]:
                    done.pop(need, None)
        return Contents.of_pixels(contents.width, contents.height, done[contents].tobytes(), lacks)

    def _fill(self, raster: Raster, painted: Batches, surfaces: Mapping[Contents, Pixels]) -> None:
        for batch, count in painted.spans():
            texture = self._pixels_of(batch.page) if isinstance(batch.page, Page) else surfaces[batch.page]
            start = batch.first * QUAD_BYTES
            raster.draw(batch, bytes(painted.quads[start : start + count * QUAD_BYTES]), texture)

    def _pixels_of(self, page: Page) -> Pixels:
        if (pixels := self._pages.get(page)) is None:
            pixels = self._pages[page] = np.zeros((page.height, page.width, 4), np.uint8)
        for x, y, image in page.pending:
            pixels[y : y + image.height, x : x + image.width] = np.asarray(image)
        page.pending.clear()
        return pixels


def _may_differ(command: Command, surface: Contents) -> bool:
    """Whether GameMaker may draw a command differently, even if its quads lie on the pixel grid."""
    if isinstance(command, RepeatedSprite):
        across, down = abs(command.sprite.width * command.xscale), abs(command.sprite.height * command.yscale)
        return surface.width >= (MAX_REPEATS - 1) * across or surface.height >= (MAX_REPEATS - 1) * down
    if isinstance(command, WholeSprite):
        return command.sprite.nine_slice is not None
    is_line = type(command) is tuple or (isinstance(command, Rectangle) and command.outline)
    return is_line or isinstance(command, (Primitive, Rounded, Mesh))


def _zeros(width: int, height: int) -> Pixels:
    allowed_size(width * height, MAX_PIXELS, "reading a surface", "pixels")
    return np.zeros((height, width, 4), np.uint8)


def _starting_pixels(contents: Contents, done: Mapping[Contents, Pixels], users: Counter[Contents]) -> Pixels:
    shape, under = (contents.height, contents.width, 4), contents.under
    if isinstance(under, Contents):
        return done[under] if users[under] == 1 else done[under].copy()
    if isinstance(under, Clear):
        pixels = _zeros(contents.width, contents.height)
        pixels[:] = list(rgba(*under).to_bytes(4, "little"))
        return pixels
    assert isinstance(under, bytes)
    return np.frombuffer(under, np.uint8).reshape(shape).copy()
