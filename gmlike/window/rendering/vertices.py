"""Vertex data on the GPU: the painter's quads, and the meshes that a shader draws."""

from __future__ import annotations

from array import array

from arcade import ArcadeContext
from arcade.gl import Buffer
from pyglet import gl

from gmlike.engine.drawing.commands import COLOUR, FLOAT4, RGBA, Element, Mesh
from gmlike.painting.frame_cache import FrameCache
from gmlike.painting.quads import CORNER_BYTES, CORNER_ELEMENTS, QUAD_BYTES, changed_spans
from gmlike.window.shaders import Attribute

# By `PrimitiveType`, from 1.
_MODES = gl.GL_POINTS, gl.GL_LINES, gl.GL_LINE_STRIP, gl.GL_TRIANGLES, gl.GL_TRIANGLE_STRIP, gl.GL_TRIANGLE_FAN


def _point_at(location: int, element: Element, stride: int) -> None:
    count, scalar = (element.type, gl.GL_FLOAT) if element.type <= FLOAT4 else (4, gl.GL_UNSIGNED_BYTE)
    gl.glEnableVertexAttribArray(location)
    gl.glVertexAttribPointer(location, count, scalar, element.type == RGBA, stride, element.offset)


class VertexArray:
    """An OpenGL vertex array. Arcade's own are each tied to one of its programs."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context, self._name = context, gl.GLuint()
        gl.glGenVertexArrays(1, self._name)

    def bind(self) -> None:
        """Make it the current one."""
        gl.glBindVertexArray(self._name)

    def delete(self) -> None:
        """Free it. Its context must be current."""
        gl.glDeleteVertexArrays(1, self._name)
        self._name = gl.GLuint()

    def __del__(self) -> None:
        # The context deletes it later, when it is current.
        if self._name:
            self._context.objects.append(self)


def _bind(target: int, buffer: Buffer) -> None:
    gl.glBindBuffer(target, buffer.glo)  # type: ignore[attr-defined]


class QuadBuffer:
    """Holds one framebuffer's quads, and sends only those that have changed."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._array = VertexArray(context)
        self._reserve(1024)

    def _reserve(self, capacity: int) -> None:
        context, self._capacity, self._sent = self._context, capacity, bytearray()
        self._buffer = context.buffer(reserve=capacity * QUAD_BYTES, usage="dynamic")
        corners = array("I", [4 * quad + corner for quad in range(capacity) for corner in (0, 1, 2, 2, 3, 0)])
        self._corners = context.buffer(data=corners)
        self._array.bind()
        _bind(gl.GL_ELEMENT_ARRAY_BUFFER, self._corners)
        _bind(gl.GL_ARRAY_BUFFER, self._buffer)
        for location, element in enumerate(CORNER_ELEMENTS):
            _point_at(location, element, CORNER_BYTES)
        gl.glBindVertexArray(0)

    def send(self, quads: bytearray) -> None:
        """Replace the quads. They must not be changed afterwards."""
        if (count := len(quads) // QUAD_BYTES) > self._capacity:
            self._reserve(2 * count)
        for start, end in changed_spans(self._sent, quads):
            self._buffer.write(bytes(quads[start:end]), offset=start)
        self._sent = quads

    def draw(self, first: int, count: int) -> None:
        """Draw some of the quads with the current program."""
        self._array.bind()
        gl.glDrawElements(gl.GL_TRIANGLES, 6 * count, gl.GL_UNSIGNED_INT, 6 * first * 4)


def _matched(attributes: tuple[Attribute, ...], elements: tuple[Element, ...]) -> dict[int, Element]:
    """The element for each location: by usage, and then the rest in order."""
    matched = {}
    for attribute in attributes:
        if alike := [each for each in elements if each.usage == attribute.usage][attribute.index :]:
            matched[attribute.location] = alike[0]
    spare = [each for each in elements if each not in matched.values()]
    unmatched = [each.location for each in attributes if each.location not in matched and not each.usage]
    return matched | dict(zip(unmatched, spare, strict=False))


class MeshBuffers:
    """Keeps the bytes of the meshes that are drawn from frame to frame."""

    def __init__(self, context: ArcadeContext) -> None:
        self._array = VertexArray(context)
        self._buffers: FrameCache[Buffer] = FrameCache(lambda data: context.buffer(data=data), slack=32)
        self.end_frame = self._buffers.end_frame

    def draw(self, mesh: Mesh, attributes: tuple[Attribute, ...]) -> None:
        """Draw a mesh with the current program, whose inputs these are."""
        buffer, matched = self._buffers[mesh.data], _matched(attributes, mesh.elements)
        self._array.bind()
        _bind(gl.GL_ARRAY_BUFFER, buffer)
        for attribute in attributes:
            if element := matched.get(attribute.location):
                _point_at(attribute.location, element, mesh.stride)
            else:
                gl.glVertexAttrib4f(attribute.location, *((1, 1, 1, 1) if attribute.usage == COLOUR else (0, 0, 0, 1)))
        gl.glDrawArrays(_MODES[mesh.primitive_type - 1], 0, len(mesh.data) // mesh.stride)
        for location in matched:
            gl.glDisableVertexAttribArray(location)
