"""The gain, pitch, position and loop points of sound assets and of playing sounds."""

from __future__ import annotations

import math

from gmlike import exact_maths
from gmlike.assets import Sound
from gmlike.engine.world import World
from gmlike.library.accessors import Accessors, Field, flag, unchanged, whole
from gmlike.library.audio.mixer import mixer
from gmlike.library.audio.playing import clamp_pitch, clamp_position
from gmlike.library.audio.voices import Settings, Voice
from gmlike.library.registry import builtin
from gmlike.values import Value, to_real


def _settings(world: World, index: Value) -> Settings | None:
    return mixer(world).settings(index)


PITCH = Field("pitch", lambda world, value: world.narrow(clamp_pitch(to_real(value))), 1.0)
_SOUND = Accessors("sound", "index", _settings, "isolated")
_SOUND.pairs("audio_sound", pitch=PITCH)
_SOUND.getter("audio_sound_get_track_position", Field("position"))
_SOUND.getter("audio_sound_get_loop_start", Field("loop_start"))
_SOUND.getter("audio_sound_get_loop_end", Field("loop_end"))
_SOUND.getter("audio_sound_get_listener_mask", Field("listener_mask"))
_SOUND.setter("audio_sound_set_listener_mask", Field("listener_mask", whole))
_VOICE = Accessors("playing sound", "index", lambda world, index: mixer(world).voice(index), "isolated")
_VOICE.pairs("audio_sound", loop=Field("loop", flag, False))
_VOICE.getter("audio_sound_get_asset", Field("sound", unchanged, None))


@builtin("sound_volume", "sound_fade", effect="isolated")
def audio_sound_gain(world: World, index: Value, volume: float, time: float = 0) -> None:
    """Set a sound's volume, fading to it over `time` milliseconds."""
    if settings := _settings(world, index):
        settings.gain.fade(world.clock.microseconds, volume, time)


@builtin(effect="reads")
def audio_sound_get_gain(world: World, index: Value) -> float:
    """A sound's current volume; 0 if there is no such sound."""
    settings = _settings(world, index)
    return world.narrow(float(settings.gain.at(world.clock.microseconds))) if settings else 0.0


@builtin(effect="isolated")
def audio_sound_set_track_position(world: World, index: Value, time: float) -> None:
    """Seek a playing sound to a time in seconds. For a sound asset, set where new instances start."""
    if settings := _settings(world, index):
        settings.position = clamp_position(settings.sound, time)
        if isinstance(settings, Voice):
            settings.seek_count += 1


@builtin(effect="isolated")
def audio_sound_loop_start(world: World, index: Value, time: float) -> None:
    """Set the start of a sound's loop section, in seconds."""
    if settings := _settings(world, index):
        for each in (settings, *mixer(world).voices_of(index)):
            each.loop_start = min(clamp_position(each.sound, time), each.loop_end or math.inf)


@builtin(effect="isolated")
def audio_sound_loop_end(world: World, index: Value, time: float) -> None:
    """Set the end of a sound's loop section, in seconds; 0 means the end of the sound."""
    if settings := _settings(world, index):
        for each in (settings, *mixer(world).voices_of(index)):
            each.loop_end = max(clamp_position(each.sound, time), each.loop_start) if time > 0 else 0.0


@builtin("sound_exists", effect="reads")
def audio_exists(world: World, index: Value) -> bool:
    """Whether a value is a sound asset or a playing sound."""
    return _settings(world, index) is not None


@builtin("sound_get_name", effect="reads")
def audio_get_name(world: World, index: Value) -> str:
    """The name of a sound's asset."""
    return settings.sound.name if (settings := _settings(world, index)) else "<undefined>"


@builtin(effect="reads")
def audio_sound_length(world: World, index: Value) -> float:
    """A sound's length in seconds; -1 if there is no such sound."""
    return world.narrow(float(settings.sound.duration)) if (settings := _settings(world, index)) else -1.0


@builtin(effect="reads")
def audio_sound_is_playable(world: World, index: Value) -> bool:
    """On HTML5, whether a sound exists and its group is loaded. On Windows, always true."""
    settings = _settings(world, index)
    return world.profile.windows or (settings is not None and mixer(world).is_loaded(settings.sound.group))


@builtin("sound_delete", effect="isolated")
def audio_free_buffer_sound(world: World, index: Value) -> None:
    """Stop a sound and delete its asset."""
    if sound := world.catalog.find(Sound, index):
        mixer(world).stop(sound)
        mixer(world).queues.by_index.pop(sound.index, None)
        world.catalog.remove(sound)


@builtin("sound_global_volume", effect="isolated")
def audio_master_gain(world: World, gain: float) -> None:
    """Set the master volume."""
    mixer(world).master_gain = world.narrow(gain) if gain > 0 else 0.0


@builtin(effect="isolated")
def audio_set_master_gain(world: World, listener_index: int, gain: float) -> None:
    """Set a listener's master volume. There is only listener 0."""
    if listener_index == 0:
        audio_master_gain(world, gain)


@builtin(effect="reads")
def audio_get_master_gain(world: World, listener_index: int = 0) -> float:
    """A listener's master volume. There is only listener 0."""
    return mixer(world).master_gain if listener_index == 0 else 0.0


@builtin
def db_to_lin(x: float) -> float:
    """Convert decibels to a linear gain."""
    try:
        return exact_maths.pow(10, x / 20)
    except OverflowError:
        return math.inf


@builtin
def lin_to_db(x: float) -> float:
    """Convert a linear gain to decibels."""
    return 20 * exact_maths.log10(x) if x > 0 else -math.inf if x == 0 else math.nan
