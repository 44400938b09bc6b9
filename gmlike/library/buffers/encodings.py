"""Hashing, base64 and compression of buffers."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.buffers.memory import MAX_BUFFER_SIZE, get_buffer, new_buffer
from gmlike.library.encodings.hashes import digest
from gmlike.library.encodings.text import from_base64, to_base64
from gmlike.library.registry import builtin
from gmlike.values import Handle, Value
from gmlike.values.work import COPY, SCAN, spend


@builtin(effect="reads")
def buffer_md5(world: World, buffer: Value, offset: int, size: int) -> str:
    """The MD5 hash of part of a buffer."""
    return digest("md5", get_buffer(world, buffer).get(offset, size))


@builtin(effect="reads")
def buffer_sha1(world: World, buffer: Value, offset: int, size: int) -> str:
    """The SHA-1 hash of part of a buffer."""
    return digest("sha1", get_buffer(world, buffer).get(offset, size))


@builtin(effect="reads", whole=True)
def buffer_crc32(world: World, buffer: Value, offset: int, size: int) -> float:
    """The CRC-32 of part of a buffer. Like GameMaker's, it leaves out the standard's final inversion of the bits."""
    import zlib

    return float(zlib.crc32(get_buffer(world, buffer).get(offset, size)) ^ 0xFFFFFFFF)


@builtin(effect="reads")
def buffer_base64_encode(world: World, buffer: Value, offset: int, size: int) -> str:
    """Part of a buffer as base64."""
    return to_base64(get_buffer(world, buffer).get(offset, size))


@builtin
def buffer_base64_decode(world: World, string: str) -> Handle:
    """Decode a base64 string into a new buffer."""
    return new_buffer(world, from_base64(string))


@builtin
def buffer_base64_decode_ext(world: World, buffer: Value, string: str, offset: int) -> None:
    """Decode a base64 string into an existing buffer, at an offset."""
    get_buffer(world, buffer).put(offset, from_base64(string))


@builtin
def buffer_compress(world: World, buffer: Value, offset: int, size: int) -> Handle | float:
    """Compress part of a buffer with zlib, into a new buffer; -1 if that part is empty."""
    import zlib

    data = get_buffer(world, buffer).get(offset, size)
    spend(len(data), SCAN)
    return new_buffer(world, zlib.compress(data)) if data else -1.0


@builtin
def buffer_decompress(world: World, buffer: Value) -> Handle | float:
    """Decompress a buffer into a new one; -1 if it does not hold valid zlib data."""
    import zlib

    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(get_buffer(world, buffer).data, MAX_BUFFER_SIZE)
    except zlib.error:
        return -1.0
    spend(len(data), COPY)
    return new_buffer(world, data) if unpacker.eof else -1.0
