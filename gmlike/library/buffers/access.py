"""Creating buffers, and reading and writing their values."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.buffers.memory import (
    FAST,
    FIXED,
    GROW,
    S8,
    U8,
    VERTEX,
    Buffer,
    Buffers,
    decode,
    encode,
    get_buffer,
    size_of,
)
from gmlike.library.encodings.text import from_utf8
from gmlike.library.registry import builtin, constants
from gmlike.values import Handle, Pointer, Value, to_int
from gmlike.values.work import PROCESS, spend

_START, _RELATIVE, _END = range(3)
# The distance between the made-up addresses of buffers.
_ADDRESS_STEP = 1 << 32
_OUT_OF_SPACE, _OUT_OF_BOUNDS, _INVALID_TYPE = -2, -3, -4

for _first, _names in (
    (0, "fixed grow wrap fast vbuffer"),
    (1, "u8 s8 u16 s16 u32 s32 f16 f32 f64 bool string u64 text"),
    (0, "seek_start seek_relative seek_end"),
    (-4, "invalidtype outofbounds outofspace generalerror"),
):
    constants({f"buffer_{name}": float(number) for number, name in enumerate(_names.split(), _first)})
constants({"buffer_error_general": -1.0, "buffer_error_out_of_space": -2.0, "buffer_error_invalid_type": -4.0})


@builtin
def buffer_create(world: World, size: int, type_: int, alignment: int) -> Handle:
    """A new buffer filled with zeros. The alignment is rounded up to a power of two."""
    if not FIXED <= type_ <= VERTEX:
        raise ArgumentError(type_, "a buffer type, such as buffer_grow")
    buffer = Buffer(bytearray(), type_, 1 << (min(max(alignment, 1), 1024) - 1).bit_length())
    buffer.resize(size)
    return world.part(Buffers).table.add(buffer)


@builtin
def buffer_delete(world: World, buffer: Value) -> None:
    """Destroy a buffer."""
    table = world.part(Buffers).table
    if table.get_lenient(buffer):
        table.remove(buffer)


@builtin(effect="reads")
def buffer_exists(world: World, buffer: Value) -> bool:
    """Whether a value is a buffer."""
    return world.part(Buffers).table.find(buffer) is not None


@builtin
def buffer_write(world: World, buffer: Value, type_: int, value: Value) -> int:
    """Write a value at the seek position and move past it. Returns 0, or a `buffer_error_*` constant."""
    target = get_buffer(world, buffer)
    mismatched = (size_of(type_) and isinstance(value, str)) or (target.kind == FAST and type_ not in (U8, S8))
    if mismatched and world.profile.windows:
        return _INVALID_TYPE
    data = encode(type_, value)
    target.align()
    if not target.fits(target.position, len(data)):
        if target.kind != GROW:
            return _OUT_OF_SPACE
        size = max(len(target.data), 4)
        while size < target.position + len(data):
            size *= 2
        target.resize(size)
    target.put(target.position, data)
    target.position += len(data)
    return 0


@builtin
def buffer_read(world: World, buffer: Value, type_: int) -> Value:
    """Read a value at the seek position and move past it."""
    source, size = get_buffer(world, buffer), size_of(type_)
    source.align()
    if 0 <= (start := source.position) < start + size <= len(source.data):
        source.position += size
        return decode(type_, source.data, world.profile.windows, start)
    if not source.fits(source.position, size or 1):
        # At the end of the buffer HTML5 returns an error code, or an empty string, instead of throwing.
        if not world.profile.windows and source.position >= len(source.data):
            return float(_OUT_OF_BOUNDS) if size else ""
        raise GameError(f"cannot read past the end of a buffer of {len(source.data)} bytes")
    if size:
        source.position += size
        return decode(type_, source.get(source.position - size, size), world.profile.windows)
    data = source.string_at(source.position)
    source.position += len(data)
    source.position += source.fits(source.position, 1)
    return from_utf8(data)


@builtin(effect="reads")
def buffer_peek(world: World, buffer: Value, offset: int, type_: int) -> Value:
    """Read the value at an offset, without moving the seek position; undefined outside the buffer."""
    source, size = get_buffer(world, buffer), size_of(type_)
    if 0 <= offset < offset + size <= len(source.data):
        return decode(type_, source.data, world.profile.windows, offset)
    if not source.fits(offset, size):
        return None
    if size:
        return decode(type_, source.get(offset, size), world.profile.windows)
    return from_utf8(source.string_at(offset % len(source.data) if source.wraps else offset))


@builtin
def buffer_poke(world: World, buffer: Value, offset: int, type_: int, value: Value) -> None:
    """Write a value at an offset, without moving the seek position. Does nothing if the value does not fit."""
    target = get_buffer(world, buffer)
    # The bounds come first: a game may poke back the undefined that it peeked outside the buffer.
    if target.fits(offset, size_of(type_)) and target.fits(offset, len(data := encode(type_, value))):
        target.put(offset, data)


@builtin
def buffer_fill(world: World, buffer: Value, offset: int, type_: int, value: Value, size: int) -> None:
    """Fill `size` bytes with copies of a value. Each copy is aligned, and the gaps are set to 0."""
    target = get_buffer(world, buffer)
    if not (target.fits(offset, size_of(type_) or 1) and (data := encode(type_, value))):
        return
    size = len(target.get(offset, size))
    lead, gap = min(-offset % target.alignment, size), -len(data) % target.alignment
    pattern = bytes(lead) + (data + bytes(gap)) * ((size - lead + gap) // (len(data) + gap))
    target.put(offset, pattern[:size])


@builtin
def buffer_seek(world: World, buffer: Value, base: int, offset: int) -> int:
    """Move the seek position and return it. From `buffer_seek_end` the offset counts backwards."""
    target = get_buffer(world, buffer)
    size = len(target.data)
    if base not in (_START, _RELATIVE, _END):
        raise ArgumentError(base, "buffer_seek_start, buffer_seek_relative or buffer_seek_end")
    position = (offset, target.position + offset, size - offset)[base]
    target.position = position % size if target.wraps and not 0 <= position <= size else max(min(position, size), 0)
    return target.position


@builtin(effect="reads")
def buffer_tell(world: World, buffer: Value) -> int:
    """A buffer's seek position."""
    return get_buffer(world, buffer).position


@builtin(effect="reads")
def buffer_get_type(world: World, buffer: Value) -> int:
    """A buffer's type, such as `buffer_fixed` or `buffer_grow`."""
    return get_buffer(world, buffer).kind


@builtin(effect="reads")
def buffer_get_alignment(world: World, buffer: Value) -> int:
    """A buffer's alignment in bytes."""
    return get_buffer(world, buffer).alignment


@builtin(effect="reads")
def buffer_get_address(world: World, buffer: Value) -> Pointer:
    """A pointer that identifies a buffer. It is not a real address, so nothing can be read through it."""
    get_buffer(world, buffer)
    return Pointer((to_int(buffer) + 1) * _ADDRESS_STEP)


def is_buffer_address(value: Value) -> bool:
    """Whether a value is a pointer into a buffer."""
    return isinstance(value, Pointer) and value.address >= _ADDRESS_STEP


@builtin(effect="reads")
def buffer_get_size(world: World, buffer: Value) -> int:
    """A buffer's size in bytes."""
    return len(get_buffer(world, buffer).data)


@builtin(effect="reads")
def buffer_get_used_size(world: World, buffer: Value) -> int:
    """A buffer's used size: the number of bytes up to the last one written."""
    return get_buffer(world, buffer).used


@builtin
def buffer_set_used_size(world: World, buffer: Value, size: int) -> None:
    """Set a buffer's used size in bytes."""
    target = get_buffer(world, buffer)
    target.used = max(min(size, len(target.data)), 0)


@builtin
def buffer_resize(world: World, buffer: Value, newsize: int) -> None:
    """Change a buffer's size."""
    get_buffer(world, buffer).resize(newsize)


@builtin
def buffer_sizeof(type_: int) -> int:
    """The size of a buffer data type in bytes; 0 for `buffer_string` and `buffer_text`."""
    return size_of(type_)


@builtin
def buffer_copy(
    world: World, src_buffer: Value, src_offset: int, size: int, dest_buffer: Value, dest_offset: int
) -> None:
    """Copy bytes from one buffer to another."""
    get_buffer(world, dest_buffer).put(dest_offset, get_buffer(world, src_buffer).get(src_offset, size))


@builtin
def buffer_copy_stride(
    world: World,
    src_buffer: Value,
    src_offset: int,
    src_size: int,
    src_stride: int,
    src_count: int,
    dest_buffer: Value,
    dest_offset: int,
    dest_stride: int,
) -> None:
    """Copy evenly spaced items from one buffer to another, stopping early at the end of either buffer.

    A negative offset counts from its buffer's end.
    """
    source, target = get_buffer(world, src_buffer), get_buffer(world, dest_buffer)
    if source is target:
        raise ArgumentError(dest_buffer, "a buffer other than the source")
    if min(src_size, src_count) < 0:
        raise ArgumentError(min(src_size, src_count), "0 or more")
    src_offset += len(source.data) * (src_offset < 0)
    dest_offset += len(target.data) * (dest_offset < 0)
    for item in range(src_count if src_size else 0):
        spend(4, PROCESS)
        start, end = src_offset + item * src_stride, dest_offset + item * dest_stride
        if not (source.wraps or source.fits(start, 1)) or (end < 0 and not target.wraps):
            return
        target.put(end, source.get(start, src_size))
        if target.kind != GROW and not target.wraps and end + src_size > len(target.data):
            return
