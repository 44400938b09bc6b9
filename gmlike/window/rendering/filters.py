"""Applies layer filters to the framebuffer that is being drawn on."""

from __future__ import annotations

from arcade import ArcadeContext
from arcade.gl import Framebuffer, Texture2D
from pyglet import gl

from gmlike.assets import Shader
from gmlike.engine.drawing.commands import ApplyFilter, FilterCommand, IsolateLayer
from gmlike.engine.drawing.render_state import BLEND_MODES, Blend, Factor, RenderState
from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.scenery.filter_types import DEFAULTS
from gmlike.painting.batches import Placement
from gmlike.window.gl_state import integer, keeping_framebuffer, keeping_viewport
from gmlike.window.rendering.blending import set_blending
from gmlike.window.rendering.coordinates import PixelRect, pixel_box, pixel_transform
from gmlike.window.rendering.textures import clear
from gmlike.window.rendering.vertices import VertexArray
from gmlike.window.shaders import Programs
from gmlike.window.shaders.filter_sources import averages, filter_shader

_OVER = Blend(Factor.ONE, Factor.INV_SRC_ALPHA)
_REPLACING = RenderState(is_blending=False, channels=(True, True, True, False))
_UNFILTERED = ApplyFilter("_effect_blend", (("g_Blend", (0,)),), is_single_layer=True, seconds=0)
# Enough for each view to have its own size.
_KEPT_COPIES = 8


class Filters:
    """Copies what a filter applies to into a texture, and draws that back through the filter's shader."""

    def __init__(self, context: ArcadeContext, programs: Programs) -> None:
        self._context, self._programs = context, programs
        self._no_vertices = VertexArray(context)
        self._shaders: dict[str, Shader] = {}
        self._copies: dict[tuple[int, int], Texture2D] = {}
        # A framebuffer for each layer that is isolated at one time, and what each of those interrupted.
        self._layers: dict[int, Framebuffer] = {}
        self._interrupted: list[tuple[int, Placement]] = []

    @property
    def is_isolating(self) -> bool:
        """Whether drawing goes to a layer's own picture, in which colours must end up multiplied by their alpha."""
        return bool(self._interrupted)

    def run(self, command: FilterCommand, placement: Placement, frame: PixelRect) -> None:
        """Carry out a command. It changes the blending and the scissor box."""
        if isinstance(command, IsolateLayer):
            self._isolate(placement, frame)
        elif command.name in DEFAULTS:
            self._apply(command, placement, frame)

    def finish(self, frame: PixelRect) -> None:
        """Show the layers that are still isolated, as they are when a picture is taken in the middle of one."""
        while self._interrupted:
            self._apply(_UNFILTERED, self._interrupted[-1][1], frame)

    def _isolate(self, placement: Placement, frame: PixelRect) -> None:
        # It has the same coordinates as the framebuffer that it stands in for.
        size, depth = (max(frame.left + frame.width, 1), max(frame.bottom + frame.height, 1)), len(self._interrupted)
        self._interrupted.append((integer(gl.GL_DRAW_FRAMEBUFFER_BINDING), placement))
        if depth not in self._layers or self._layers[depth].size != size:
            with keeping_viewport(), keeping_framebuffer():
                self._layers[depth] = self._context.framebuffer(color_attachments=[self._context.texture(size)])
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, self._layers[depth].glo)  # type: ignore[attr-defined]
        gl.glScissor(*frame[:4])
        clear(0)

    def _apply(self, command: ApplyFilter, placement: Placement, frame: PixelRect) -> None:
        drawn_on = integer(gl.GL_DRAW_FRAMEBUFFER_BINDING)
        if is_isolated := command.is_single_layer and self.is_isolating:
            target, placement = self._interrupted.pop()
            gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target)
        if command.name not in self._shaders:
            self._shaders[command.name] = filter_shader(command.name)
        left, bottom, width, height = box = pixel_box(placement.clip, frame)
        if not (width and height and (program := self._programs.get(self._shaders[command.name]))):
            return
        self._copy(drawn_on, box, with_mipmaps=averages(command.name))
        area, port, _ = placement.projection
        pixels = placement.pixels or Projection(Area(0, 0, area.width, area.height), port)
        across, down, x, y = transform = pixel_transform(pixels, frame)
        program.use()
        for name, values in command.uniforms:
            program.set(name, values)
        program.set("gmlike_frag_coord", transform)
        program.set("source", (left * across + x, bottom * down + y, width * across, height * down))
        program.set("size", (pixels.area.width, pixels.area.height))
        program.set("camera", (area.x, area.y))
        program.set("seconds", [command.seconds])
        program.set("opaque", [not is_isolated])
        set_blending(_merging(command) if is_isolated else _REPLACING, keeps_alpha=True)
        gl.glScissor(*box)
        self._no_vertices.bind()
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)

    def _copy(self, framebuffer: int, box: tuple[int, int, int, int], *, with_mipmaps: bool) -> None:
        """Bind a copy of part of a framebuffer to the first texture unit."""
        if (size := box[2:]) not in self._copies:
            if len(self._copies) >= _KEPT_COPIES:
                self._copies.clear()
            self._copies[size] = self._context.texture(size, wrap_x=gl.GL_CLAMP_TO_EDGE, wrap_y=gl.GL_CLAMP_TO_EDGE)
        texture = self._copies[size]
        texture.filter = gl.GL_LINEAR_MIPMAP_LINEAR if with_mipmaps else gl.GL_LINEAR, gl.GL_LINEAR
        texture.use(0)
        with keeping_framebuffer():
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, framebuffer)
            gl.glCopyTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, *box)
        if with_mipmaps:
            gl.glGenerateMipmap(gl.GL_TEXTURE_2D)


def _merging(command: ApplyFilter) -> RenderState:
    """How a layer's own picture is put on what is below it."""
    (mode, *_) = dict(command.uniforms).get("g_Blend", (0,))
    blend = BLEND_MODES.get(int(mode), _OVER)
    # The colours are already multiplied by their alpha.
    blend = blend._replace(source=Factor.ONE) if blend.source == Factor.SRC_ALPHA else blend
    return RenderState(blend=blend, alpha_blend=_OVER)
