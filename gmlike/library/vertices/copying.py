"""Copying between vertex buffers and buffers."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.buffers.access import buffer_create
from gmlike.library.buffers.memory import get_buffer
from gmlike.library.registry import builtin
from gmlike.library.vertices.memory import VertexBuffer, Vertices, get_vertex_buffer, misuse
from gmlike.values import Handle, Value

# Every attribute is made of parts of this many bytes.
_PART = 4


def _check_not_negative(*numbers: int) -> None:
    if min(numbers) < 0:
        raise ArgumentError(min(numbers), "0 or more")


def _unfrozen(world: World, handle: Value) -> VertexBuffer:
    if (found := get_vertex_buffer(world, handle)).frozen:
        raise ArgumentError(handle, "a vertex buffer that is not frozen")
    return found


def _used_bytes(world: World, buffer: Value, offset: int, size: int) -> bytearray:
    """Bytes of a buffer, up to the last one written. A negative size means all of them."""
    source = get_buffer(world, buffer)
    return source.data[offset : source.used if size < 0 else min(offset + size, source.used)]


@builtin
def vertex_create_buffer_from_buffer(world: World, buffer: Value, format_: Value) -> Handle:
    """A new vertex buffer with a copy of the bytes that have been written to a buffer."""
    return vertex_create_buffer_from_buffer_ext(world, buffer, format_, 0, -1)


@builtin
def vertex_create_buffer_from_buffer_ext(
    world: World, buffer: Value, format_: Value, src_offset: int, vert_num: int
) -> Handle:
    """A new vertex buffer with vertices copied from an offset in a buffer, or as many of them as it has."""
    vertices, made = world.part(Vertices), VertexBuffer(capacity=0)
    made.format = vertices.formats.get(format_)
    if not made.stride:
        raise ArgumentError(format_, "a vertex format with at least one attribute")
    _check_not_negative(src_offset)
    data = _used_bytes(world, buffer, src_offset, vert_num * made.stride)
    del data[len(data) - len(data) % made.stride :]
    made.put(0, data)
    return vertices.buffers.add(made)


@builtin
def vertex_update_buffer_from_buffer(
    world: World, dest_vbuff: Value, dest_offset: int, src_buffer: Value, src_offset: int = 0, src_size: int = -1
) -> None:
    """Copy bytes from a buffer to an offset in a vertex buffer, which grows to fit them."""
    target = _unfrozen(world, dest_vbuff)
    _check_not_negative(dest_offset, src_offset)
    if target.format is None:
        raise ArgumentError(dest_vbuff, "a vertex buffer that has a format")
    if data := _used_bytes(world, src_buffer, src_offset, src_size):
        if dest_offset % _PART or len(data) % _PART:
            raise GameError(f"{len(data)} bytes at offset {dest_offset} would split a value of the vertex format")
        target.put(dest_offset, data)


@builtin
def vertex_update_buffer_from_vertex(
    world: World, dest_vbuff: Value, dest_vert: int, src_vbuff: Value, src_vert: int = 0, src_vert_num: int = -1
) -> None:
    """Copy vertices to another vertex buffer, which grows to fit them. If it has no format, it takes the source's."""
    target, source = _unfrozen(world, dest_vbuff), _unfrozen(world, src_vbuff)
    _check_not_negative(dest_vert, src_vert)
    if source is target or source.format is None:
        raise ArgumentError(src_vbuff, "another vertex buffer, which has a format")
    target.format = target.format or source.format
    if target.format.elements != source.format.elements:
        raise GameError("the two vertex buffers' formats have different attributes")
    if data := source.vertices(src_vert, source.count if src_vert_num < 0 else src_vert_num):
        target.put(dest_vert * target.stride, data)


def _read(world: World, vertex_buffer: Value, first: int, count: int) -> bytes | None:
    """The bytes of some vertices; None if they cannot be read and the target lets that pass."""
    source = get_vertex_buffer(world, vertex_buffer)
    if source.frozen or not source.count:
        misuse(world, f"{'a frozen' if source.frozen else 'an empty'} vertex buffer cannot be copied to a buffer")
    elif count <= 0 or not 0 <= first < source.count:
        misuse(world, "the vertices to copy are outside the vertex buffer")
    else:
        return bytes(source.vertices(first, count))
    return None


@builtin
def buffer_create_from_vertex_buffer(world: World, vertex_buffer: Value, type_: int, alignment: int) -> Handle | float:
    """A new buffer with a copy of a vertex buffer's bytes."""
    count = get_vertex_buffer(world, vertex_buffer).count
    return buffer_create_from_vertex_buffer_ext(world, vertex_buffer, type_, alignment, 0, count)


@builtin
def buffer_create_from_vertex_buffer_ext(
    world: World, vertex_buffer: Value, type_: int, alignment: int, start_vertex: int, num_vertices: int
) -> Handle | float:
    """A new buffer with a copy of the bytes of some vertices."""
    if (data := _read(world, vertex_buffer, start_vertex, num_vertices)) is None:
        return -1.0
    handle = buffer_create(world, len(data), type_, alignment)
    get_buffer(world, handle).put(0, data)
    return handle


@builtin
def buffer_copy_from_vertex_buffer(
    world: World, vertex_buffer: Value, start_vertex: int, num_vertices: int, dest_buffer: Value, dest_offset: int
) -> None:
    """Copy the bytes of some vertices to an offset in a buffer."""
    target = get_buffer(world, dest_buffer)
    if not 0 <= dest_offset <= len(target.data):
        misuse(world, "the offset to copy vertices to is outside the buffer")
    elif data := _read(world, vertex_buffer, start_vertex, num_vertices):
        target.put(dest_offset, data)
