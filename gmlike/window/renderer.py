"""Sends a painter's batches to the GPU. In OpenGL y points up; in the painter's data it points down."""

from __future__ import annotations

import math
from array import array
from typing import NamedTuple

from arcade import ArcadeContext, gl
from pyglet import gl as pyglet_gl

from gmlike.engine.drawing.commands import Factor
from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import Projection
from gmlike.painting.atlas import Page
from gmlike.painting.painter import Batch, Painter
from gmlike.painting.projections import pixel_edges
from gmlike.painting.quads import QUAD_BYTES, changed_spans
from gmlike.window.layout import leaves_bars

_VERTEX_SHADER = """
#version 330
uniform vec3 across;
uniform vec3 upward;
uniform sampler2D page;
in vec2 position;
in vec2 texel;
in vec4 rgba;
out vec2 uv;
out vec4 tint;
void main() {
    gl_Position = vec4(dot(across, vec3(position, 1.0)), dot(upward, vec3(position, 1.0)), 0.0, 1.0);
    uv = texel / vec2(textureSize(page, 0));
    tint = rgba;
}
"""
_FRAGMENT_SHADER = """
#version 330
uniform sampler2D page;
in vec2 uv;
in vec4 tint;
out vec4 colour;
void main() {
    colour = texture(page, uv) * tint;
}
"""
_FACTORS: dict[int, int] = {
    Factor.ZERO: gl.ZERO,
    Factor.ONE: gl.ONE,
    Factor.SRC_COLOUR: gl.SRC_COLOR,
    Factor.INV_SRC_COLOUR: gl.ONE_MINUS_SRC_COLOR,
    Factor.SRC_ALPHA: gl.SRC_ALPHA,
    Factor.INV_SRC_ALPHA: gl.ONE_MINUS_SRC_ALPHA,
    # The window is opaque.
    Factor.DEST_ALPHA: gl.ONE,
    Factor.INV_DEST_ALPHA: gl.ZERO,
    Factor.SRC_ALPHA_SAT: gl.ZERO,
    Factor.DEST_COLOUR: gl.DST_COLOR,
    Factor.INV_DEST_COLOUR: gl.ONE_MINUS_DST_COLOR,
}


class PixelRect(NamedTuple):
    """A rectangle of a framebuffer, in its pixels."""

    left: int
    bottom: int
    width: int
    height: int


class Renderer:
    """Draws each batch with one draw call. In another program's window, use it within `gl_state.borrowed`."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._program = context.program(vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER)
        self._textures: list[gl.Texture2D] = []
        self._reserve(1024)

    def _reserve(self, capacity: int) -> None:
        context, self._capacity = self._context, capacity
        self._buffer = context.buffer(reserve=capacity * QUAD_BYTES, usage="dynamic")
        self._sent = bytearray()
        corners = array("I", [4 * quad + corner for quad in range(capacity) for corner in (0, 1, 2, 2, 3, 0)])
        layout = gl.BufferDescription(self._buffer, "2f 2f 4f1", ["position", "texel", "rgba"])
        self._geometry = context.geometry([layout], index_buffer=context.buffer(data=corners), mode=context.TRIANGLES)

    def draw(self, painter: Painter, frame: PixelRect, bar_colour: int | None) -> None:
        """Draw a frame into part of the active framebuffer. With no `bar_colour`, nothing is put around it."""
        self._send_pages(painter.pictures.atlas.pages)
        count = len(painter.quads) // QUAD_BYTES
        if count > self._capacity:
            self._reserve(2 * count)
        for start, end in changed_spans(self._sent, painter.quads):
            self._buffer.write(bytes(painter.quads[start:end]), offset=start)
        self._sent = painter.quads
        pyglet_gl.glViewport(*frame)
        pyglet_gl.glEnable(pyglet_gl.GL_BLEND)
        cleared = (batch.projection.port for batch in painter.batches if batch.clear is not None)
        if bar_colour is not None and leaves_bars(cleared, frame.width, frame.height):
            self._clear(Area(0, 0, frame.width, frame.height), bar_colour, frame)
        ends = [batch.first for batch in painter.batches[1:]] + [count]
        for batch, end in zip(painter.batches, ends, strict=False):
            if batch.clear is not None:
                self._clear(batch.projection.port, batch.clear, frame)
            if end > batch.first:
                self._use(batch, frame)
                self._geometry.render(self._program, first=6 * batch.first, vertices=6 * (end - batch.first))

    def _clear(self, port: Area, colour: int, frame: PixelRect) -> None:
        clip(port, frame)
        red, green, blue = ((colour >> shift & 255) / 255 for shift in (0, 8, 16))
        pyglet_gl.glClearColor(red, green, blue, 1)
        pyglet_gl.glClear(pyglet_gl.GL_COLOR_BUFFER_BIT)

    def _send_pages(self, pages: list[Page]) -> None:
        for page in pages[len(self._textures) :]:
            self._textures.append(self._context.texture((page.width, page.height), filter=(gl.NEAREST, gl.NEAREST)))
        for page, texture in zip(pages, self._textures, strict=True):
            for x, y, image in page.pending:
                texture.write(image.tobytes(), viewport=(x, y, *image.size))
            page.pending.clear()

    def _use(self, batch: Batch, frame: PixelRect) -> None:
        assert isinstance(batch.page, int), "the screen is sent no surfaces"
        self._textures[batch.page].use(0)
        # Alpha never falls, or the desktop would show through.
        factors = _FACTORS[batch.blend.source], _FACTORS[batch.blend.destination], gl.ONE_MINUS_DST_ALPHA, gl.ONE
        pyglet_gl.glBlendFuncSeparate(*factors)
        clip(batch.projection.port, frame)
        self._program["across"], self._program["upward"] = to_device(batch.projection, batch.offset, frame)


def clip(port: Area, frame: PixelRect) -> None:
    """Limit drawing to a port, which is measured from the frame's top left."""
    left, top, right, bottom = pixel_edges(port, frame.width, frame.height)
    corner = frame.left + left, frame.bottom + frame.height - bottom
    pyglet_gl.glScissor(*corner, max(right - left, 0), max(bottom - top, 0))


def to_device(
    projection: Projection, offset: tuple[float, float], frame: PixelRect
) -> list[tuple[float, float, float]]:
    """The two matrix rows that map (x, y, 1) to normalised device coordinates: -1 to 1, rightward and upward."""
    area, port, angle = projection
    size = frame.width, frame.height
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    x, y = offset[0] - area.x - area.width / 2, offset[1] - area.y - area.height / 2
    across, upward = 2 * port.width / area.width / size[0], -2 * port.height / area.height / size[1]
    middle = (2 * port.x + port.width) / size[0] - 1, 1 - (2 * port.y + port.height) / size[1]
    return [
        (across * cos, across * sin, across * (x * cos + y * sin) + middle[0]),
        (-upward * sin, upward * cos, upward * (y * cos - x * sin) + middle[1]),
    ]
