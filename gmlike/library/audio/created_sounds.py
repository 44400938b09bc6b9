"""Sounds that a game creates at run time, from a buffer or a file."""

from __future__ import annotations

import io
from dataclasses import replace
from pathlib import Path

from gmlike.assets import Sound
from gmlike.assets.durations import duration
from gmlike.engine.host.files import Files
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.audio.properties import audio_free_buffer_sound
from gmlike.library.buffers.memory import get_buffer
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import MemoryFile
from gmlike.values import Value

constants({"audio_mono": 0.0, "audio_stereo": 1.0, "audio_3d": 2.0, "audio_3D": 2.0})
# Bytes per sample, keyed by the values of `buffer_u8` and `buffer_s16`.
_SAMPLE_SIZES = {1: 1, 4: 2}
_CHANNEL_COUNTS = {0: 1, 1: 2, 2: 6}


@builtin(effect="isolated")
def audio_create_buffer_sound(
    world: World, buffer_id: Value, buffer_format: int, buffer_rate: int,
    buffer_offset: int, buffer_length: int, buffer_channels: int,
) -> Sound:  # fmt: skip
    """Create a sound from a copy of the samples in a buffer."""
    import wave

    data = get_buffer(world, buffer_id).data
    if buffer_format not in _SAMPLE_SIZES:
        raise ArgumentError(buffer_format, "buffer_u8 or buffer_s16")
    if buffer_channels not in _CHANNEL_COUNTS:
        raise ArgumentError(buffer_channels, "audio_mono, audio_stereo or audio_3d")
    if not 0 <= buffer_offset <= buffer_offset + buffer_length <= len(data):
        raise ArgumentError(buffer_length, "a length that lies within the buffer")
    size, channels = _SAMPLE_SIZES[buffer_format], _CHANNEL_COUNTS[buffer_channels]
    rate, frames, stream = min(max(buffer_rate, 1000), 48000), buffer_length // (size * channels), io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((channels, size, rate, frames, "NONE", ""))
        file.writeframes(data[buffer_offset : buffer_offset + frames * size * channels])
    made = MemoryFile(Path("a sound that the game made"), content=stream.getvalue())
    sound = world.catalog.put(Sound(file=made, duration=frames / rate))
    return world.catalog.put(replace(sound, name=f"buffer sound: {sound.index}"))


@builtin(effect="isolated")
def audio_create_stream(world: World, filename: str) -> Value:
    """Create a sound from an Ogg Vorbis file. If there is no such file, the sound's length is 0."""
    content = world.part(Files).read(filename) or b""
    seconds = duration(content) if content.startswith(b"OggS") else None
    file = MemoryFile(Path(filename), content=content) if seconds else None
    sound = world.catalog.put(Sound(file=file, duration=seconds or 0))
    return world.catalog.put(replace(sound, name=f"stream: {sound.index}"))


@builtin(effect="isolated")
def audio_destroy_stream(world: World, sound: Value) -> int:
    """Stop and destroy a sound that was created at run time. Returns 1, or -1 if there is no such sound."""
    if (found := world.catalog.find(Sound, sound)) is None:
        return -1
    if found not in world.game.sounds:
        audio_free_buffer_sound(world, found)
    return 1
