"""The `ds_map_secure_*` functions. They save a hash that identifies the device, then the map's JSON in base64."""

from __future__ import annotations

from gmlike.engine.host.files import Files
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.buffers.access import buffer_read, buffer_write
from gmlike.library.buffers.memory import STRING
from gmlike.library.encodings.hashes import base64_decode, base64_encode, sha1_string_utf8
from gmlike.library.encodings.json_values import json_decode, json_encode
from gmlike.library.files.system import read_text
from gmlike.library.registry import builtin
from gmlike.values import Value


def _device_hash() -> str:
    # The same on every computer, so that a run can be replayed anywhere.
    return sha1_string_utf8("gmlike")


def _encode(world: World, map_: Value) -> str:
    return _device_hash() + base64_encode(json_encode(world, map_))


def _decode(world: World, text: str) -> Value:
    prefix = _device_hash()
    return json_decode(world, base64_decode(text[len(prefix) :])) if text.startswith(prefix) else -1.0


@builtin
def ds_map_secure_save(world: World, map_: Value, filename: str) -> bool:
    """Save a map to a file, obfuscated but not encrypted. Returns whether that succeeded."""
    return world.part(Files).write(filename, _encode(world, map_).encode())


@builtin
def ds_map_secure_load(world: World, filename: str) -> Value:
    """Load a map from a file saved by `ds_map_secure_save`; -1 if that fails."""
    return _decode(world, read_text(world, filename) or "")


@builtin
def ds_map_secure_save_buffer(world: World, map_: Value, buffer: Value) -> None:
    """Write a map, obfuscated but not encrypted, at a buffer's seek position."""
    if buffer_write(world, buffer, STRING, _encode(world, map_)):
        raise ArgumentError(buffer, "a buffer with room for the map")


@builtin
def ds_map_secure_load_buffer(world: World, buffer: Value) -> Value:
    """Read a map written by `ds_map_secure_save_buffer` at a buffer's seek position; -1 if that fails."""
    return _decode(world, buffer_read(world, buffer, STRING))
