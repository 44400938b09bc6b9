"""The `ds_map_secure_*` functions. The saved text is a hash that identifies the device, then the map's JSON in base64."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.engine.host.files import Files
from gmlike.errors import ArgumentError
from gmlike.library.buffers.access import buffer_read, buffer_write
from gmlike.library.buffers.memory import STRING
from gmlike.library.encodings.hashes import base64_decode, base64_encode, sha1_string_utf8
from gmlike.library.encodings.json_values import json_decode, json_encode
from gmlike.library.files.system import read_text
from gmlike.library.registry import builtin
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.world import World


def _device_mark() -> str:
    # Every copy of gmlike is the same device, so that a run replays anywhere.
    return sha1_string_utf8("gmlike")


def _sealed(world: World, map_: Value) -> str:
    return _device_mark() + base64_encode(json_encode(world, map_))


def _opened(world: World, text: str) -> Value:
    mark = _device_mark()
    return json_decode(world, base64_decode(text[len(mark) :])) if text.startswith(mark) else -1.0


@builtin
def ds_map_secure_save(world: World, map_: Value, filename: str) -> bool:
    """Save a map to a file, obfuscated but not encrypted. Returns whether that succeeded."""
    return world.part(Files).write(filename, _sealed(world, map_).encode())


@builtin(makes_structs=False)
def ds_map_secure_load(world: World, filename: str) -> Value:
    """Load a map from a file saved by `ds_map_secure_save`; -1 if that fails."""
    return _opened(world, read_text(world, filename) or "")


@builtin
def ds_map_secure_save_buffer(world: World, map_: Value, buffer: Value) -> None:
    """Write a map, obfuscated but not encrypted, at a buffer's seek position."""
    if buffer_write(world, buffer, STRING, _sealed(world, map_)):
        raise ArgumentError(buffer, "a buffer with room for the map")


@builtin(makes_structs=False)
def ds_map_secure_load_buffer(world: World, buffer: Value) -> Value:
    """Read a map written by `ds_map_secure_save_buffer` at a buffer's seek position; -1 if that fails."""
    return _opened(world, buffer_read(world, buffer, STRING))
