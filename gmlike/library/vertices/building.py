"""Creating vertex buffers, and writing vertices one attribute at a time."""

from __future__ import annotations

import struct

from gmlike.engine.drawing.commands import (
    COLOUR,
    FLOAT1,
    FLOAT2,
    FLOAT3,
    FLOAT4,
    NORMAL_VECTOR,
    POSITION,
    RGBA,
    TEXCOORD,
    UBYTE4,
)
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.buffers.memory import F32, MAX_BUFFER_SIZE, encode
from gmlike.library.registry import builtin
from gmlike.library.vertices.memory import (
    ANY_USAGE,
    DEFAULT_CAPACITY,
    Kind,
    VertexBuffer,
    Vertices,
    get_vertex_buffer,
    misuse,
)
from gmlike.values import Handle, Value, to_int
from gmlike.values.sizes import allowed_size

_FLOATS = [struct.Struct(f"<{count}f") for count in range(5)]
_BYTES = struct.Struct("4B")
_FROZEN = "a frozen vertex buffer cannot be written to"
# How many vertices the HTML5 runner makes space for when a buffer is too small for one.
_FIRST_VERTICES = 36


@builtin("vertex_create_buffer_ext")
def vertex_create_buffer(world: World, size: int = 0) -> Handle:
    """Create an empty vertex buffer. It grows as needed, whatever size it starts with."""
    size = allowed_size(size, MAX_BUFFER_SIZE, "a vertex buffer", "bytes")
    return world.part(Vertices).buffers.add(VertexBuffer(size or DEFAULT_CAPACITY))


@builtin(effect="reads")
def vertex_buffer_exists(world: World, buffer: Value) -> bool:
    """Whether a vertex buffer exists."""
    return world.part(Vertices).buffers.find(buffer) is not None


@builtin
def vertex_delete_buffer(world: World, buffer: Value) -> None:
    """Delete a vertex buffer."""
    world.part(Vertices).buffers.remove(buffer)


@builtin(effect="reads")
def vertex_get_number(world: World, buffer: Value) -> int:
    """The number of vertices in a vertex buffer."""
    return get_vertex_buffer(world, buffer).count


@builtin(effect="reads")
def vertex_get_buffer_size(world: World, buffer: Value) -> int:
    """A vertex buffer's size in bytes: that of its vertices on Windows, and of its allocation in HTML5."""
    source = get_vertex_buffer(world, buffer)
    return source.count * source.stride if world.profile.windows or source.frozen else source.capacity


@builtin
def vertex_begin(world: World, buffer: Value, format_: Value) -> None:
    """Empty a vertex buffer, and start writing vertices of this format to it."""
    target, layout = get_vertex_buffer(world, buffer), world.part(Vertices).formats.get(format_)
    if target.frozen:
        raise GameError(_FROZEN)
    target.format = target.writing = layout
    target.data, target.vertex, target.written_bits = bytearray(), bytearray(layout.stride), 0
    if layout.stride > target.capacity:
        target.capacity = layout.stride * _FIRST_VERTICES


@builtin
def vertex_end(world: World, buffer: Value) -> None:
    """Finish writing vertices. In HTML5 this does nothing, and more may follow."""
    target = get_vertex_buffer(world, buffer)
    if world.profile.windows:
        if target.written_bits:
            raise GameError("the last vertex is incomplete: write every attribute of its format before vertex_end")
        target.writing = None


@builtin
def vertex_freeze(world: World, buffer: Value) -> int:
    """Make a vertex buffer read-only. Returns 0, or -1 if it is frozen already or has no format."""
    target = get_vertex_buffer(world, buffer)
    if target.frozen or target.format is None:
        return -1
    target.frozen, target.writing = True, None
    return 0


def _write(world: World, buffer: Value, kind: Kind, data: bytes) -> None:
    """Fill the first attribute of this kind that the current vertex lacks. Attributes may come in any order."""
    target = world.part(Vertices).buffers.get(buffer)
    if (layout := target.writing) is None:
        raise GameError(_FROZEN if target.frozen else "call vertex_begin before writing to a vertex buffer")
    written = target.written_bits
    for bit, offset in layout.slots.get(kind, ()):
        if not written & bit:
            target.vertex[offset : offset + len(data)] = data
            if (written := written | bit) == layout.all_bits:
                written = 0
                _finish_vertex(target, layout.stride)
            target.written_bits = written
            return
    if kind in layout.slots:
        misuse(world, "this attribute is already written: write the rest of the vertex first")
    else:
        misuse(world, "the vertex format has no attribute of this type")


def _finish_vertex(target: VertexBuffer, stride: int) -> None:
    # An update from a buffer may have left part of a vertex at the end.
    end = len(target.data) // stride * stride
    target.data[end:] = target.vertex
    if end + 2 * stride >= target.capacity:
        allowed_size(end + stride, MAX_BUFFER_SIZE, "a vertex buffer", "bytes")
        target.capacity *= 2


def _floats(*numbers: float) -> bytes:
    try:
        return _FLOATS[len(numbers)].pack(*numbers)
    except OverflowError:
        return b"".join(encode(F32, number) for number in numbers)


@builtin(cost=1.5)
def vertex_position(world: World, buffer: Value, x: float, y: float) -> None:
    """Write the current vertex's 2D position."""
    _write(world, buffer, (FLOAT2, POSITION), _floats(x, y))


@builtin(cost=1.5)
def vertex_position_3d(world: World, buffer: Value, x: float, y: float, z: float) -> None:
    """Write the current vertex's 3D position."""
    _write(world, buffer, (FLOAT3, POSITION), _floats(x, y, z))


@builtin(cost=1.5)
def vertex_normal(world: World, buffer: Value, nx: float, ny: float, nz: float) -> None:
    """Write the current vertex's normal."""
    _write(world, buffer, (FLOAT3, NORMAL_VECTOR), _floats(nx, ny, nz))


@builtin(cost=1.5)
def vertex_texcoord(world: World, buffer: Value, u: float, v: float) -> None:
    """Write the current vertex's texture coordinates."""
    _write(world, buffer, (FLOAT2, TEXCOORD), _floats(u, v))


@builtin(cost=1.5)
def vertex_colour(world: World, buffer: Value, colour: Value, alpha: float) -> None:
    """Write the current vertex's colour, as the bytes red, green, blue and alpha."""
    level = to_int(alpha * 255)
    if not 0 <= level <= 255:
        level = min(max(level, 0), 255) if world.profile.windows else level & 255
    _write(world, buffer, (RGBA, COLOUR), (to_int(colour) & 0xFFFFFF | level << 24).to_bytes(4, "little"))


@builtin(cost=1.5)
def vertex_argb(world: World, buffer: Value, argb: Value) -> None:
    """Write the current vertex's colour, given as $AARRGGBB."""
    alpha, red, green, blue = (to_int(argb) & 0xFFFFFFFF).to_bytes(4)
    _write(world, buffer, (RGBA, COLOUR), _BYTES.pack(red, green, blue, alpha))


@builtin(cost=1.5)
def vertex_float1(world: World, buffer: Value, x: float) -> None:
    """Write the current vertex's next attribute of one float."""
    _write(world, buffer, (FLOAT1, ANY_USAGE), _floats(x))


@builtin(cost=1.5)
def vertex_float2(world: World, buffer: Value, x: float, y: float) -> None:
    """Write the current vertex's next attribute of two floats."""
    _write(world, buffer, (FLOAT2, ANY_USAGE), _floats(x, y))


@builtin(cost=1.5)
def vertex_float3(world: World, buffer: Value, x: float, y: float, z: float) -> None:
    """Write the current vertex's next attribute of three floats."""
    _write(world, buffer, (FLOAT3, ANY_USAGE), _floats(x, y, z))


@builtin(cost=1.5)
def vertex_float4(world: World, buffer: Value, x: float, y: float, z: float, w: float) -> None:
    """Write the current vertex's next attribute of four floats."""
    _write(world, buffer, (FLOAT4, ANY_USAGE), _floats(x, y, z, w))


@builtin(cost=1.5)
def vertex_ubyte4(world: World, buffer: Value, x: Value, y: Value, z: Value, w: Value) -> None:
    """Write the current vertex's next attribute of four bytes. Each number keeps its low 8 bits."""
    _write(world, buffer, (UBYTE4, ANY_USAGE), bytes([to_int(number) & 255 for number in (x, y, z, w)]))
