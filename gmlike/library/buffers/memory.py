"""A buffer's bytes, and how values are laid out in them."""

from __future__ import annotations

import math
import struct
from dataclasses import dataclass

from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.encodings.text import to_utf8
from gmlike.values import Handle, Int32, Int64, Value, to_int, to_real, to_text, truthy
from gmlike.values.sizes import allowed_size
from gmlike.values.work import COPY, spend

FIXED, GROW, WRAP, FAST, VERTEX = range(5)
U8, S8, U16, S16, U32, S32, F16, F32, F64, BOOL, STRING, U64, TEXT = range(1, 14)
MAX_BUFFER_SIZE = 2**29

_LAYOUTS = {
    type_: struct.Struct("<" + code) for type_, code in zip((*range(U8, STRING), U64), "BbHhIiefdBq", strict=True)
}
_SIZES = {type_: layout.size for type_, layout in _LAYOUTS.items()} | {STRING: 0, TEXT: 0}


def size_of(type_: int) -> int:
    """The size of a data type in bytes; 0 for STRING and TEXT, which have no fixed size."""
    if (size := _SIZES.get(type_)) is None:
        raise ArgumentError(type_, "a buffer data type, such as buffer_u8")
    return size


def encode(type_: int, value: Value) -> bytes:
    """A value's bytes. A whole number too large for its type keeps its low bits."""
    if not (size := size_of(type_)):
        return to_utf8(to_text(value)) + (b"\0" if type_ == STRING else b"")
    if type_ in (F16, F32, F64):
        try:
            return _LAYOUTS[type_].pack(to_real(value))
        except OverflowError:
            return _LAYOUTS[type_].pack(math.copysign(math.inf, to_real(value)))
    if isinstance(value, float) and type_ != BOOL:
        integer = int(value) if math.isfinite(value) else 0
    else:
        integer = truthy(value) if type_ == BOOL else to_int(value)
    return (integer & (1 << 8 * size) - 1).to_bytes(size, "little")


def decode(type_: int, data: bytes | bytearray, windows: bool, offset: int = 0) -> Value:
    """The number in some bytes, with the GML type that it has on the target platform."""
    (number,) = _LAYOUTS[type_].unpack_from(data, offset)
    if type_ == BOOL:
        return number != 0 if windows else number == 1
    if type_ in (U32, U64):
        return Int64(number)
    return Int32(number) if windows and isinstance(number, int) else float(number)


@dataclass
class Buffer:
    """Bytes with a seek position. `used` is the offset just past the last byte written."""

    data: bytearray
    kind: int = GROW
    alignment: int = 1
    used: int = 0
    position: int = 0
    # A WRAP buffer aligns as if it never wrapped. This is the total size of its wraps so far, modulo the alignment.
    phase: int = 0

    @property
    def wraps(self) -> bool:
        """Whether an offset past the end wraps round to the start."""
        return self.kind == WRAP and bool(self.data)

    def resize(self, size: int) -> None:
        """Truncate the bytes, or pad them with zeros."""
        if size < 0:
            raise ArgumentError(size, "a size of 0 or more")
        allowed_size(size, MAX_BUFFER_SIZE, "a buffer", "bytes")
        spend(size - len(self.data), COPY / 2)
        self.data[size:] = bytes(max(size - len(self.data), 0))
        self.used = min(self.used, size)

    def align(self) -> None:
        """Advance the position to the next aligned offset."""
        self.position += -(self.position + self.phase) % self.alignment
        if self.kind == WRAP and self.data:
            wrap_count, self.position = divmod(self.position, len(self.data))
            self.phase = (self.phase + wrap_count * len(self.data)) % self.alignment

    def fits(self, offset: int, size: int) -> bool:
        """Whether `size` bytes can be accessed at an offset."""
        return offset >= 0 and (offset + size <= len(self.data) or self.wraps)

    def get(self, offset: int, size: int) -> bytes:
        """Up to `size` bytes from an offset. A negative size means the size of the whole buffer."""
        length = len(self.data)
        size = length if size < 0 else size
        if not self.wraps:
            offset = max(min(offset, length - 1), 0)
            spend(min(size, length - offset), COPY / 2)
            return bytes(self.data[offset : offset + size])
        spend(allowed_size(size, MAX_BUFFER_SIZE, "a buffer's part", "bytes"), COPY / 2)
        first = self.data[offset % length : offset % length + size]
        wrap_count, rest = divmod(size - len(first), length)
        return bytes(first + self.data * wrap_count + self.data[:rest])

    def put(self, offset: int, data: bytes) -> None:
        """Store bytes at an offset. On overflow a GROW buffer grows, a WRAP buffer wraps, and others drop the rest."""
        if 0 <= offset < (end := offset + len(data)) <= len(self.data):
            self.data[offset:end] = data
            if end > self.used:
                self.used = end
            return
        offset = offset % len(self.data) if self.wraps else max(offset, 0)
        if self.kind == GROW and offset + len(data) > len(self.data):
            self.resize(offset + len(data))
        done = 0
        while (count := min(len(data) - done, len(self.data) - offset)) > 0:
            self.data[offset : offset + count] = data[done : done + count]
            self.used = max(self.used, offset + count)
            done, offset = done + count, 0 if self.wraps else offset + count

    def string_at(self, offset: int) -> bytes:
        """The bytes from an offset up to a zero byte or the end of the buffer."""
        end = self.data.find(0, offset)
        if end < 0 and self.wraps:
            return self.get(offset, -1).partition(b"\0")[0]
        return bytes(self.data[offset : end if end >= 0 else None])


class Buffers:
    """A World's buffers."""

    def __init__(self, world: World) -> None:
        self.table: Table[Buffer] = Table("buffer", world.profile.windows)


def get_buffer(world: World, handle: Value) -> Buffer:
    """The buffer with this handle. It is an error if there is none."""
    return world.part(Buffers).table.get(handle)


def new_buffer(world: World, content: bytes) -> Handle:
    """The handle of a new GROW buffer that holds exactly these bytes."""
    return world.part(Buffers).table.add(Buffer(bytearray(content), used=len(content)))
