"""The pixels of a surface, or of the room as it is drawn, worked out without a GPU."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import takewhile
from operator import is_not

import numpy as np

from gmlike.assets.images import MAX_PIXELS
from gmlike.engine.drawing.canvas import Canvas, DrawResult, Pass
from gmlike.engine.drawing.commands import Clear, Command, Primitive, Rectangle, RepeatedSprite, Rounded, WholeSprite
from gmlike.engine.drawing.order import draw_rank
from gmlike.engine.drawing.phase import IN_VIEW, current_frame
from gmlike.engine.drawing.surfaces import Contents, WriteState
from gmlike.engine.host.display import Area, Display, map_area
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.world import World
from gmlike.painting import scene
from gmlike.painting.frame_cache import NoCache
from gmlike.painting.painter import Painter
from gmlike.painting.quads import QUAD_BYTES, rgba
from gmlike.painting.raster import Pixels, Raster
from gmlike.painting.sprites import MAX_REPEATS
from gmlike.values.sizes import allowed_size

# A game that keeps making sprites would otherwise keep filling pages.
_MAX_PAGES = 8
_PLACEHOLDERS = "the real image of a sprite or a font"
_FILTERING = "the GPU's own pixels for shapes, and for what is scaled, rotated, shaded or off the pixel grid"
_SKIPPED = "surfaces, shaders and particles that were drawn in the room"


@not_game_state
class Readback:
    """Turns contents into pixels. Get it with `world.part(Readback)`. It only caches images."""

    def __init__(self, world: World) -> None:
        self._world = world
        # A changed sprite equals its original, and a surface may hold both, so quads are never reused.
        self._painter = Painter(world, NoCache)
        self._pages: list[Pixels] = []

    def flattened(self, contents: Contents) -> Contents:
        """The same picture as pixels."""
        history, lacks = contents.history(), contents.lacks
        users = Counter(need for each in history for need in each.needs)
        done: dict[Contents, Pixels] = {}
        for each in history:
            raster = Raster(_starting_pixels(each, done, users))
            if each.runs:
                self._begin()
                whole = Area(0, 0, each.width, each.height)
                for state, commands in each.runs:
                    self._painter.paint(Projection(whole, whole), commands)
                    self._fill(raster, done, state)
                    raster.is_exact &= not any(_may_differ(command, each) for command in commands)
                if self._painter.pictures.has_invented:
                    lacks = lacks or _PLACEHOLDERS
                if not raster.is_exact:
                    lacks = lacks or _FILTERING
            done[each] = raster.pixels
            users.subtract(each.needs)
            for need in each.needs:
                if not users[need]:
                    done.pop(need, None)
        return Contents.of_pixels(contents.width, contents.height, done[contents].tobytes(), lacks)

    def room(self, width: int, height: int) -> Contents:
        """The application surface at this size: as far as it is drawn, or else as the last frame left it."""
        world, display, whole = self._world, self._world.part(Display), Area(0, 0, width, height)
        self._begin()
        painter, canvas = self._painter, world.part(Canvas)
        painter.sprite_cache.refresh(events_ran=bool(canvas.passes) or current_frame(world) is canvas.frame)
        painter.paint(Projection(whole, whole), [Clear(display.colour)])
        end = Clear(0)
        for each in _room_passes(world, canvas, end):
            projection = each.projection._replace(port=map_area(each.projection.port, display.picture, whole))
            drawn = takewhile(partial(is_not, end), scene.contents(world, each, painter.sprite_cache))
            painter.paint(projection, drawn, each.blend)
        self._fill(raster := Raster(_zeros(width, height)), {})
        raster.pixels[..., 3] = 255
        return Contents.of_pixels(width, height, raster.pixels.tobytes(), _SKIPPED)

    def _begin(self) -> None:
        if len(self._pages) > _MAX_PAGES:
            self._painter, self._pages = Painter(self._world, NoCache), []
        self._painter.forget_quads()
        self._painter.pictures.has_invented = False

    def _fill(self, raster: Raster, surfaces: Mapping[Contents, Pixels], state: WriteState | None = None) -> None:
        """Draw the painter's batches, and take them from it."""
        painter, pages = self._painter, self._painter.pictures.atlas.pages
        self._pages += [np.zeros((page.height, page.width, 4), np.uint8) for page in pages[len(self._pages) :]]
        for page, pixels in zip(pages, self._pages, strict=True):
            for x, y, image in page.pending:
                pixels[y : y + image.height, x : x + image.width] = np.asarray(image)
            page.pending.clear()
        quads, batches = bytes(painter.quads), painter.batches
        painter.quads, painter.batches = bytearray(), []
        ends = [batch.first * QUAD_BYTES for batch in batches[1:]] + [len(quads)]
        for batch, end in zip(batches, ends, strict=False):
            texture = self._pages[batch.page] if isinstance(batch.page, int) else surfaces[batch.page]
            own = quads[batch.first * QUAD_BYTES : end]
            raster.draw(batch, own, texture, state or WriteState(batch.blend, batch.blend))


def _may_differ(command: Command, surface: Contents) -> bool:
    """Whether GameMaker may draw a command differently, even if its quads lie on the pixel grid."""
    if isinstance(command, RepeatedSprite):
        across, down = abs(command.sprite.width * command.xscale), abs(command.sprite.height * command.yscale)
        return surface.width >= (MAX_REPEATS - 1) * across or surface.height >= (MAX_REPEATS - 1) * down
    if isinstance(command, WholeSprite):
        return command.sprite.nine_slice is not None
    return isinstance(command, (Primitive, Rounded)) or (isinstance(command, Rectangle) and command.outline)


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
    return np.frombuffer(under, np.uint8).reshape(shape).copy()


def _room_passes(world: World, canvas: Canvas, end: Command) -> Iterator[Pass]:
    """The passes on the application surface. If a Draw event is running, `end` follows what it has drawn."""
    passes = canvas.passes or current_frame(world).passes
    views = [each.projection for each in passes if each.shows_room]
    if canvas.event in IN_VIEW and canvas.instance:
        running = DrawResult([*(canvas.commands or ()), end], draw_rank(world)(canvas.instance))
        passes = [*passes[:-1], replace(passes[-1], drawn=[*passes[-1].drawn, running])]
        views.append(passes[-1].projection)
    return (each for each in passes if any(each.projection is view for view in views))
