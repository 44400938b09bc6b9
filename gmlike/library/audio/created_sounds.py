"""Sounds that a game creates at run time, from a buffer, a queue of buffers or a file."""

from __future__ import annotations

import io
from dataclasses import replace
from pathlib import Path

from gmlike.assets import Sound
from gmlike.assets.durations import duration
from gmlike.engine.host.files import Files
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.audio.mixer import mixer
from gmlike.library.audio.properties import audio_free_buffer_sound
from gmlike.library.audio.queue_state import PlayQueue, QueuedBuffer, SampleFormat
from gmlike.library.buffers.memory import get_buffer
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import MemoryFile
from gmlike.values import Value
from gmlike.values.work import COPY, spend

constants({"audio_mono": 0.0, "audio_stereo": 1.0, "audio_3d": 2.0, "audio_3D": 2.0})
# Bytes per sample, keyed by the values of `buffer_u8` and `buffer_s16`.
_SAMPLE_SIZES = {1: 1, 4: 2}
_CHANNEL_COUNTS = {0: 1, 1: 2, 2: 6}


def _sample_format(data_type: int, rate: int, channels: int, lowest_rate: int = 1000) -> SampleFormat:
    if data_type not in _SAMPLE_SIZES:
        raise ArgumentError(data_type, "buffer_u8 or buffer_s16")
    if channels not in _CHANNEL_COUNTS:
        raise ArgumentError(channels, "audio_mono, audio_stereo or audio_3d")
    return SampleFormat(_CHANNEL_COUNTS[channels], _SAMPLE_SIZES[data_type], min(max(rate, lowest_rate), 48000))


def _clip(world: World, format_: SampleFormat, buffer: Value, offset: int, length: int) -> Sound:
    """A sound, not yet an asset, from a copy of the whole frames in part of a buffer."""
    import wave

    data = get_buffer(world, buffer).data
    if not 0 <= offset <= offset + length <= len(data):
        raise ArgumentError(length, "a length that lies within the buffer")
    spend(length, COPY / 2)
    frame_size, stream = format_.channels * format_.bytes_per_sample, io.BytesIO()
    frames = length // frame_size
    with wave.open(stream, "wb") as file:
        file.setparams((*format_, frames, "NONE", ""))
        file.writeframes(data[offset : offset + frames * frame_size])
    made = MemoryFile(Path("a sound that the game made"), content=stream.getvalue())
    return Sound(file=made, duration=frames / format_.rate)


def _add(world: World, sound: Sound, prefix: str) -> Sound:
    """Make a sound an asset, named for its index."""
    sound = world.catalog.put(sound)
    return world.catalog.put(replace(sound, name=f"{prefix}: {sound.index}"))


def _queue(world: World, queue_index: Value) -> PlayQueue | None:
    sound = world.catalog.find(Sound, queue_index)
    if (queue := mixer(world).queues.by_index.get(sound.index) if sound else None) is None:
        mixer(world).refuse(queue_index, "an existing audio queue")
    return queue


@builtin(effect="isolated")
def audio_create_buffer_sound(
    world: World, buffer_id: Value, buffer_format: int, buffer_rate: int,
    buffer_offset: int, buffer_length: int, buffer_channels: int,
) -> Sound:  # fmt: skip
    """Create a sound from a copy of the samples in a buffer."""
    lowest_rate = 8000 if world.profile.dialect == "2.3" else 1000
    format_ = _sample_format(buffer_format, buffer_rate, buffer_channels, lowest_rate)
    return _add(world, _clip(world, format_, buffer_id, buffer_offset, buffer_length), "buffer sound")


@builtin(effect="isolated")
def audio_create_play_queue(world: World, queue_format: int, queue_rate: int, queue_channels: int) -> Sound:
    """Create an audio queue: a sound that plays the buffers given to `audio_queue_sound`, one after another."""
    format_ = _sample_format(queue_format, queue_rate, queue_channels)
    sound = _add(world, Sound(), "audio queue")
    mixer(world).queues.by_index[sound.index] = PlayQueue(sound, format_)
    return sound


@builtin(effect="isolated")
def audio_queue_sound(
    world: World, queue_index: Value, buffer_id: Value, buffer_offset: int, buffer_length: int
) -> None:
    """Add a copy of part of a buffer to an audio queue. The Audio Playback event runs once it has been played."""
    if queue := _queue(world, queue_index):
        clip = _clip(world, queue.format, buffer_id, buffer_offset, buffer_length)
        queue.waiting.append(QueuedBuffer(buffer_id, clip))


@builtin(effect="isolated")
def audio_free_play_queue(world: World, queue_index: Value) -> None:
    """Stop an audio queue and destroy it. The Audio Playback event runs for each buffer that was left in it."""
    if queue := _queue(world, queue_index):
        audio_free_buffer_sound(world, queue.sound)


@builtin(effect="stands in")
def audio_get_type(world: World, index: Value) -> int:
    """1 for a sound from `audio_create_stream`, and 0 for any other, even one that the project marks as streamed."""
    if (sound := world.catalog.find(Sound, index)) is None:
        mixer(world).refuse(index, "an existing sound")
        return -1
    return int(sound.index in mixer(world).streams)


@builtin(effect="isolated")
def audio_create_stream(world: World, filename: str) -> Value:
    """Create a sound from an Ogg Vorbis file. If there is no such file, the sound's length is 0."""
    content = world.part(Files).read(filename) or b""
    seconds = duration(content) if content.startswith(b"OggS") else None
    file = MemoryFile(Path(filename), content=content) if seconds else None
    sound = _add(world, Sound(file=file, duration=seconds or 0), "stream")
    mixer(world).streams.append(sound.index)
    return sound


@builtin(effect="isolated")
def audio_destroy_stream(world: World, sound: Value) -> int:
    """Stop and destroy a sound that was created at run time. Returns 1, or -1 if there is no such sound."""
    if (found := world.catalog.find(Sound, sound)) is None:
        return -1
    if found not in world.game.sounds:
        audio_free_buffer_sound(world, found)
    return 1
