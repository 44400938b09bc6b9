"""Drawing vertex buffers."""

from __future__ import annotations

from gmlike.engine.drawing.commands import Mesh
from gmlike.engine.world import World
from gmlike.library.drawing.primitives import primitive_type
from gmlike.library.registry import builtin
from gmlike.library.textures import image_of
from gmlike.library.vertices.memory import get_vertex_buffer
from gmlike.values import Value


@builtin(effect="isolated")
def vertex_submit_ext(world: World, buffer: Value, primtype: int, texture: Value, offset: int, number: int) -> None:
    """Draw `number` vertices of a vertex buffer from `offset` on, or all the rest for -1."""
    source, kind = get_vertex_buffer(world, buffer), primitive_type(primtype)
    is_whole = offset <= 0 and not 0 <= number < source.count and len(source.data) == source.count * source.stride
    part = source.data if is_whole else source.vertices(max(offset, 0), source.count if number < 0 else number)
    if part != source.submitted:
        source.submitted = bytes(part)
    data = source.submitted
    if data and source.format:
        world.canvas.add(Mesh(kind, data, source.stride, source.format.elements, image_of(world, texture)))


@builtin(effect="isolated")
def vertex_submit(world: World, buffer: Value, primitive: int, texture: Value) -> None:
    """Draw a vertex buffer with a texture, or with none for -1."""
    vertex_submit_ext(world, buffer, primitive, texture, 0, -1)
