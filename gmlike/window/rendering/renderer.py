"""Draws a frame, and first the surfaces that it shows."""

from __future__ import annotations

import weakref

from arcade import ArcadeContext
from pyglet import gl

from gmlike.engine.drawing.histories import GpuPixels
from gmlike.engine.drawing.render_state import PLAIN
from gmlike.engine.drawing.surfaces import Contents
from gmlike.engine.host.display import Area
from gmlike.painting.batches import Batch, Batches
from gmlike.painting.painter import Painter
from gmlike.window import gl_state
from gmlike.window.layout import leaves_bars
from gmlike.window.rendering.blending import reads_alpha, set_blending
from gmlike.window.rendering.coordinates import PixelRect, clip
from gmlike.window.rendering.filters import Filters
from gmlike.window.rendering.programs import BatchPrograms
from gmlike.window.rendering.textures import Textures, clear
from gmlike.window.rendering.vertices import MeshBuffers, QuadBuffer
from gmlike.window.shaders import Program

_OPAQUE = 0xFF000000


class Renderer:
    """Draws each of a painter's batches with one call. In another program's window, use it within `borrowed`."""

    def __init__(self, context: ArcadeContext, painter: Painter) -> None:
        self._context, self._painter = context, painter
        console = painter.world.console
        self._programs = BatchPrograms(context, console)
        self._textures = Textures(context, console)
        self._frame_quads, self._surface_quads = QuadBuffer(context), QuadBuffer(context)
        self._filters = Filters(context, self._programs.compiled)
        self._meshes = MeshBuffers(context)
        # The World may outlive the window.
        read = weakref.WeakMethod(self._read)
        painter.world.part(GpuPixels).read = lambda contents: (method := read()) and method(contents)

    def draw(self, frame: PixelRect, bar_colour: int | None) -> None:
        """Draw the painter's frame into part of the active framebuffer. With no `bar_colour`, nothing is around it."""
        painted, whole = self._painter.painted, Area(0, 0, frame.width, frame.height)
        gl.glEnable(gl.GL_BLEND)
        self._meshes.end_frame()
        if surfaces := painted.surfaces():
            self._prepare(surfaces)
        cleared = (batch.placement.clip for batch in painted.batches if batch.clear is not None)
        if bar_colour is not None and leaves_bars(cleared, frame.width, frame.height):
            clip(whole, frame)
            clear(bar_colour | _OPAQUE)
        # A game may use the window's alpha as a mask. It is made opaque again afterwards.
        keeps_alpha = any(reads_alpha(batch.state) for batch in painted.batches)
        self._draw_batches(painted, self._frame_quads, frame, keeps_alpha=keeps_alpha)
        if keeps_alpha:
            clip(whole, frame)
            gl.glColorMask(False, False, False, True)
            gl.glClearColor(0, 0, 0, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        set_blending(PLAIN, keeps_alpha=False)

    def _prepare(self, surfaces: list[Contents]) -> None:
        self._textures.prepare(surfaces, self._painter.paint_surface, self._draw_surface)

    def _draw_surface(self, painted: Batches, frame: PixelRect) -> None:
        self._draw_batches(painted, self._surface_quads, frame, keeps_alpha=True)

    def _read(self, contents: Contents) -> bytes | None:
        """The window's pixels for some contents, in the middle of a step."""
        if gl.current_context is None or gl.current_context is not self._context.window.context:
            return None
        with gl_state.borrowed(self._context):
            self._prepare([contents])
            return self._textures.read(contents)

    def _draw_batches(self, painted: Batches, quads: QuadBuffer, frame: PixelRect, *, keeps_alpha: bool) -> None:
        quads.send(painted.quads)
        gl.glViewport(*frame[:4])
        clipped = blending = texture = None
        for batch, count in painted.spans():
            state = batch.state
            if batch.layer_filter is not None:
                self._filters.run(batch.layer_filter, batch.placement, frame)
                clipped = blending = texture = None
            if not (count or batch.mesh or batch.clear is not None):
                continue
            if batch.placement.clip != clipped:
                clip(clipped := batch.placement.clip, frame)
            if batch.clear is not None:
                clear(batch.clear if keeps_alpha else batch.clear | _OPAQUE)
                blending = blending if blending and all(blending[1]) else None
                continue
            if blending != (wanted := (state.blends, state.channels)):
                set_blending(state, keeps_alpha=keeps_alpha and not self._filters.is_isolating)
                blending = wanted
            if texture != (sampled := (batch.page, state.sampling_of(0))):
                self._textures.use(batch.page, 0, sampled[1])
                texture = sampled
            program = self._programs.use(batch, frame)
            if program and len(program.samplers) > 1:
                with gl_state.keeping_units(set(program.samplers.values()) - {0}):
                    self._use_stages(program, batch)
                    self._draw_vertices(program, batch, quads, count)
                texture = None
            else:
                self._draw_vertices(program, batch, quads, count)
        self._filters.finish(frame)

    def _use_stages(self, program: Program, batch: Batch) -> None:
        for name, unit in program.samplers.items():
            if unit:
                # A shader may call the texture that is being drawn by a name of its own.
                page = batch.stages.get(name) or batch.stages.get(unit) or batch.page
                sampling = batch.state.sampling_of(name, unit) if page is not batch.page else batch.state.sampling_of(0)
                self._textures.use(page, unit, sampling)

    def _draw_vertices(self, program: Program | None, batch: Batch, quads: QuadBuffer, count: int) -> None:
        if program and batch.mesh:
            self._meshes.draw(batch.mesh, program.attributes)
        else:
            quads.draw(batch.first, count)
