"""Turns draw commands into batches of quads. It needs no GPU."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any

from gmlike.assets import Background, Sprite
from gmlike.engine.drawing import commands as c
from gmlike.engine.drawing.canvas import Pass
from gmlike.engine.drawing.render_state import BLEND_MODES, PLAIN, RenderState, Sampling
from gmlike.engine.drawing.room import contents
from gmlike.engine.drawing.surfaces import Contents, LiveRoom, overwrites
from gmlike.engine.host.display import Area, Display, map_area
from gmlike.engine.particles.commands import ParticleBatch
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.world import World
from gmlike.geometry.tiles import INDEX_BITS
from gmlike.painting import meshes, shapes, sprites, tiles
from gmlike.painting.atlas import Atlas, SeparatePages
from gmlike.painting.batches import Batch, Batches, Placement
from gmlike.painting.frame_cache import UNDRAWABLE, FrameCache, NoCache
from gmlike.painting.pictures import Pictures
from gmlike.painting.placeholders import Palette
from gmlike.painting.projections import before_transform, crop
from gmlike.painting.quads import Chunk, Edges, corners_of, rgba, translated, unpacked, untextured
from gmlike.painting.sprite_batch_cache import QuadRun, SpriteBatchCache
from gmlike.painting.still import Still
from gmlike.painting.text import TextLayout

if TYPE_CHECKING:
    from gmlike.painting.particles import ParticleQuads

_ADD = BLEND_MODES[1]
_SPRITE_BUILDERS: dict[type, Callable[[Pictures, Any], Chunk]] = {
    c.WholeSprite: sprites.whole,
    c.SpritePart: sprites.part,
    c.SkewedSprite: sprites.skewed,
    c.Tile: lambda pictures, command: tiles.tile(pictures, *command),
}
_SHAPE_BUILDERS: dict[type, Callable[[Any], bytes]] = {
    c.Rectangle: shapes.rectangle,
    c.Rounded: shapes.rounded,
    tuple: shapes.line,
    c.Primitive: shapes.primitive,
}
# A game that keeps making sprites would otherwise keep filling pages.
_SPARE_PIXELS = 2**25
_geometry = attrgetter("viewpoint", "scissor", "world")


class Painter:
    """Fills `painted` with one frame.

    For a pixel read it ignores shaders, and reuses no quads, so that each placeholder that it draws is noticed.
    """

    def __init__(self, world: World, *, is_for_window: bool = True) -> None:
        self.world = world
        self._is_for_window = is_for_window
        self._palette = Palette(world.catalog.all(Sprite), world.game)
        self._sprites = self._all_sprites()
        # The picture that the window is showing.
        self.still: Still | None = None
        self._forget_images()
        self.painted = Batches(self.pictures.atlas.white)
        # These follow the render state while commands are added.
        self._pictures = self.pictures
        self._visible: Edges | None = None
        self._zoom = 1.0

    def _all_sprites(self) -> list[Sprite]:
        return [*self.world.catalog.all(Sprite), *self.world.catalog.all(Background)]

    def _forget_images(self) -> None:
        self.pictures = Pictures(self.world, Atlas(), self._palette, is_for_window=self._is_for_window)
        self.separate = Pictures(self.world, SeparatePages(), self._palette, is_for_window=self._is_for_window)
        self._particle_quads: dict[Pictures, ParticleQuads] = {}
        self._text_layouts = {pictures: TextLayout(pictures) for pictures in (self.pictures, self.separate)}
        self._forget_quads()

    def _forget_quads(self) -> None:
        self.sprite_cache = SpriteBatchCache(self.world, self.pictures)
        # Each key is (function, *arguments). The second holds tile blocks, repeats and meshes: few, but big.
        cache = FrameCache if self._is_for_window else NoCache
        self._small: FrameCache[tuple[Chunk, ...]] = cache(_build_chunks, slack=2048)
        self._large: FrameCache[tuple[Chunk, ...]] = cache(_build_chunks, slack=64)

    def begin_frame(self) -> None:
        """Start an empty frame."""
        # If the game has changed a sprite, an instance may still hold the old Sprite and look unchanged, so rebuild.
        current = self._all_sprites()
        if [*map(id, self._sprites)] != [*map(id, current)]:
            self._sprites = current
            self._forget_quads()
        used = self.pictures.atlas.pixels + self.separate.atlas.pixels
        if used > _SPARE_PIXELS and used > _SPARE_PIXELS + 3 * sum(it.width * it.height * it.frames for it in current):
            self._forget_images()
        self._small.end_frame()
        self._large.end_frame()
        self.painted = Batches(self.pictures.atlas.white)

    def paint_surface(self, surface: Contents, width: int, height: int) -> Batches:
        """What is drawn over a surface's `under`, on a framebuffer of this size. The frame is left as it is."""
        frame, self.painted = self.painted, Batches(self.pictures.atlas.white)
        pixels = Projection(Area(0, 0, surface.width, surface.height), Area(0, 0, width, height))
        whole = Placement(pixels, pixels.port, pixels)
        try:
            if isinstance(surface.under, LiveRoom):
                still = self._still_with(*surface.under.passes)
                display = still.display if still else self.world.part(Display)
                self.paint(whole, [c.Clear(display.colour)])
                for each in surface.under.passes:
                    port = map_area(each.projection.port, display.picture, whole.clip)
                    self.paint_pass(whole._replace(projection=each.projection._replace(port=port)), each)
            for state, commands in surface.runs:
                self.paint(whole, commands, state)
            return self.painted
        finally:
            self.painted = frame

    def paint_pass(self, placement: Placement, draw_pass: Pass) -> None:
        """Add a pass of `still`, or of the current frame. For that, refresh `sprite_cache` first."""
        world, still = self.world, self._still_with(draw_pass)
        items = still.contents[id(draw_pass)] if still else contents(world, draw_pass, world.layers, self.sprite_cache)
        self.paint(placement, items, draw_pass.state)

    def _still_with(self, *passes: Pass) -> Still | None:
        return self.still if self.still and all(id(each) in self.still.contents for each in passes) else None

    def paint(
        self, where: Placement | Projection, items: Iterable[c.Command | QuadRun], state: RenderState = PLAIN
    ) -> None:
        """Add commands on top of the frame so far. A projection's port is in the framebuffer's pixels."""
        placement = where if isinstance(where, Placement) else Placement(where, where.port)
        self._use(placement, state)
        self._add_all(placement, items)

    def _add_all(self, placement: Placement, items: Iterable[c.Command | QuadRun]) -> None:
        add, small = self.painted.add, self._small
        for item in items:
            if sprite_builder := _SPRITE_BUILDERS.get(kind := type(item)):
                if self._visible:
                    # A changed sprite equals its original.
                    add(small[_sprite, sprite_builder, self._pictures, item, id(item[0])])
            elif type(item) is RenderState:
                self._change(placement, item)
            elif not self._visible:
                continue
            elif type(item) is c.Text:
                add(small[self._text, self._pictures, item, self._zoom])
            elif shape_builder := _SHAPE_BUILDERS.get(kind):
                add(small[_shape, shape_builder, item])
            elif isinstance(item, QuadRun):
                if self._pictures is self.pictures:
                    add(item.chunks)
                else:
                    self._add_all(placement, item.commands())
            else:
                with suppress(*UNDRAWABLE):
                    self._add_other(item, self._visible)
                if self.painted.batches[-1].offset != (0, 0):
                    self.painted.switch(offset=(0, 0))

    def _change(self, placement: Placement, state: RenderState) -> None:
        """Go on in another state. Most changes leave what is in view as it is."""
        if self._visible and _geometry((last := self.painted.batches[-1]).state) == _geometry(state):
            self._start(last.placement, state)
        else:
            self._use(placement, state)

    def _use(self, placement: Placement, state: RenderState) -> None:
        placement = placement.under(state)
        area, port, _ = projection = placement.projection
        is_sound = _in_range(*area, *port, *state.world or ()) and min(abs(area.width), abs(area.height)) > 1e-6
        if not (is_sound and min(placement.clip[2:]) > 1e-6):
            self._visible = None
            return
        shown = (placement.clip != port and crop(projection, placement.clip)) or projection
        self._visible = before_transform(state.world, shown.bounds) if state.world else shown.bounds
        self._zoom = abs(port.height / area.height)
        self._start(placement, state)

    def _start(self, placement: Placement, state: RenderState) -> None:
        if state.shading and not self._is_for_window:
            state = state._replace(shading=None)
        painted, shading = self.painted, state.shading
        self._pictures, painted.white = (self.separate, self.separate.atlas.white) if shading else (self.pictures, None)
        batch = Batch(0, placement, painted.batches[-1].page if painted.batches else self.pictures.atlas.white, state)
        if shading and shading.textures:
            batch = batch._replace(stages={stage: self.separate.texture(it) for stage, it in shading.textures.items()})
        painted.start(batch)

    def _text(self, pictures: Pictures, command: c.Text, zoom: float) -> list[Chunk]:
        """Text often moves with its instance, so it is laid out once, at the origin."""
        chunks = self._small[self._text_layouts[pictures].text, command._replace(x=0, y=0), zoom]
        return [(page, _moved_quads(quads, command.x, command.y)) for page, quads in chunks]

    def _add_other(self, command: c.Command, visible: Edges) -> None:
        state = self.painted.batches[-1].state
        # Nothing that holds a surface's contents is cached, or they would be kept alive.
        if isinstance(command, c.SurfacePart):
            self.painted.add([sprites.part(self._pictures, command)])
        elif isinstance(command, ParticleBatch):
            self._add_particles(command, state)
        elif isinstance(command, c.Tiles):
            self._add_tiles(command, visible, state)
        elif isinstance(command, c.RepeatedSprite):
            x, y, columns, rows = sprites.repeats(command, visible)
            if isinstance(command, c.RepeatedSurface):
                page, quads = sprites.grid(self._pictures, command, columns, rows)
                self.painted.add([(page, _moved_quads(quads, x, y))])
            else:
                key = _sprite, sprites.grid, self._pictures, command._replace(x=0, y=0), columns, rows, id(command[0])
                self._add_moved(key, x, y)
        elif isinstance(command, (c.IsolateLayer, c.ApplyFilter)):
            self.painted.insert(layer_filter=command)
        elif isinstance(command, c.Mesh):
            if state.shading:
                self.painted.insert(mesh=command, page=self.separate.texture(command.texture))
            elif isinstance(command.texture, Contents):
                self.painted.add([meshes.mesh(self.separate, command)])
            else:
                self.painted.add(self._large[_sprite, meshes.mesh, self.separate, command, 0])
        elif isinstance(command, c.Fill) and not (command.alpha >= 1 and overwrites(state)):
            self.painted.add([(None, untextured(corners_of(*visible), (rgba(*command),) * 4))])
        elif isinstance(command, (c.Fill, c.Clear)):
            self.painted.insert(clear=rgba(*command))

    def _add_moved(self, key: tuple[Any, ...], x: float, y: float) -> None:
        if not _in_range(x, y):
            raise OverflowError("too far away to draw")
        if self._pictures is self.pictures or not (x or y):
            self.painted.switch(offset=(x, y))
            self.painted.add(self._large[key])
        else:
            # A shader may use a vertex's position in the room.
            self.painted.add((page, _moved_quads(quads, x, y)) for page, quads in self._large[key])

    def _add_particles(self, command: ParticleBatch, state: RenderState) -> None:
        # Only now, since it imports NumPy.
        from gmlike.painting.particles import ParticleQuads

        if self._pictures not in self._particle_quads:
            self._particle_quads[self._pictures] = ParticleQuads(self._pictures)
        additive = state._replace(blend=_ADD, alpha_blend=_ADD)
        for chunk, is_additive in self._particle_quads[self._pictures].chunks(command):
            self.painted.switch(state=additive if is_additive else state)
            self.painted.add([chunk])
        self.painted.switch(state=state)

    def _add_tiles(self, command: c.Tiles, visible: Edges, state: RenderState) -> None:
        tilemap, x, y, (time, bits) = command
        if (tileset := tilemap.tileset) is None:
            return
        frame = int(time * tileset.fps / 1e6 + 1e-6)
        on_map = visible[0] - x, visible[1] - y, visible[2] - x, visible[3] - y
        if state.sampling.filtered:
            # GameMaker puts a border round each tile. Without one, filtering would show the seams.
            self.painted.switch(state=state._replace(sampling=Sampling()))
        try:
            for column, row in tiles.blocks_in_view(tilemap, tileset, on_map):
                cells = tiles.block_cells(tilemap, column, row)
                animated = tileset.animation
                moving = animated and any(data & bits & INDEX_BITS in animated for line in cells for data in line)
                key = tiles.block, self._pictures, tileset, cells, column, row, bits, frame if moving else 0
                self._add_moved(key, x, y)
        finally:
            self.painted.switch(state=state)


def _in_range(*numbers: float) -> bool:
    return all(abs(number) < 1e12 for number in numbers)


def _moved_quads(quads: bytes, x: float, y: float) -> bytes:
    return b"".join(translated([quad], x, y) for quad in unpacked(quads))


def _build_chunks(key: tuple[Any, ...]) -> tuple[Chunk, ...]:
    try:
        by_page = groupby(key[0](*key[1:]), itemgetter(0))
        return tuple((page, b"".join(quads for _, quads in group)) for page, group in by_page)
    except UNDRAWABLE:
        return ()


def _sprite(build: Callable[..., Chunk], *arguments: object) -> list[Chunk]:
    """The last argument only tells one version of a sprite from another."""
    return [build(*arguments[:-1])]


def _shape(build: Callable[[Any], bytes], command: c.Command) -> list[Chunk]:
    return [(None, build(command))]
