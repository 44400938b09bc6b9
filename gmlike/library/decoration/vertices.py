"""Vertex buffers, which can be created but store nothing. Every project imported from 1.x creates one at start-up.

Functions that read a buffer back are left unregistered.
"""

from __future__ import annotations

from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Handle, Value

VERTICES = Skipped("vertex buffers")

constants(numbered("vertex_type_", "float1 float2 float3 float4 colour ubyte4", 1))
constants(numbered("vertex_usage_", "position colour normal texcoord blendweight blendindices psize tangent", 1))
constants(
    {"vertex_usage_textcoord": 4.0, "vertex_usage_binormal": 9.0} | numbered("vertex_usage_", "fog depth sample", 12)
)
VERTICES.functions("colour custom normal position position_3d texcoord textcoord", prefix="vertex_format_add_")
VERTICES.functions("format_begin begin end submit submit_ext", prefix="vertex_")
VERTICES.functions(
    "argb colour float1 float2 float3 float4 normal position position_3d texcoord ubyte4", prefix="vertex_"
)
VERTICES.functions("vertex_freeze", result=0.0)


class Vertices:
    """A World's vertex formats and buffers."""

    def __init__(self, world: World) -> None:
        self.formats: Table[bool] = Table("vertex_format")
        self.buffers: Table[bool] = Table("vertex_buffer")


@builtin(effect="decorates")
def vertex_format_end(world: World) -> Handle:
    """Return a handle for a new vertex format."""
    return world.part(Vertices).formats.add(True)


@builtin(effect="reads")
def vertex_format_exists(world: World, format_: Value) -> bool:
    """Whether a vertex format exists."""
    return bool(world.part(Vertices).formats.find(format_))


@builtin(effect="decorates")
def vertex_format_delete(world: World, format_: Value) -> None:
    """Delete a vertex format."""
    world.part(Vertices).formats.remove(format_)


@builtin("vertex_create_buffer_ext", effect="decorates")
def vertex_create_buffer(world: World, size: int = 0) -> Handle:
    """Create a vertex buffer. It stores no vertices and is never drawn."""
    VERTICES.warn(world)
    return world.part(Vertices).buffers.add(True)


@builtin(effect="reads")
def vertex_buffer_exists(world: World, buffer: Value) -> bool:
    """Whether a vertex buffer exists."""
    return bool(world.part(Vertices).buffers.find(buffer))


@builtin(effect="decorates")
def vertex_delete_buffer(world: World, buffer: Value) -> None:
    """Delete a vertex buffer."""
    world.part(Vertices).buffers.remove(buffer)
