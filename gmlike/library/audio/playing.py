"""Playing, pausing and stopping sounds. An `index` is a sound asset or the ID of a playing sound instance."""

from __future__ import annotations

from gmlike.assets import Sound
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.audio.mixer import mixer
from gmlike.library.audio.voices import Emitter, Gain
from gmlike.library.registry import builtin, constants
from gmlike.values import Struct, Value, own_variables, to_int, to_real, truthy

NO_VOICE = -1.0
_MIN_PITCH, _MAX_PITCH = 1 / 256, 256.0

constants({"audio_old_system": 0.0, "audio_new_system": 1.0})


def clamp_pitch(pitch: float) -> float:
    """A pitch clamped to the playable range."""
    return min(pitch, _MAX_PITCH) if pitch > _MIN_PITCH else _MIN_PITCH


def clamp_position(sound: Sound, seconds: float) -> float:
    """A time clamped to a sound's length."""
    return min(seconds, float(sound.duration)) if seconds > 0 else 0.0


def _play(
    world: World, index: Value, emitter: Emitter | None, priority: float, loop: bool,
    gain: float, offset: float | None, pitch: float, listener_mask: int | None,
) -> float:  # fmt: skip
    audio = mixer(world)
    if (sound := world.catalog.find(Sound, index)) is None:
        audio.refuse(index, "an existing sound")
        return NO_VOICE
    if not audio.is_loaded(sound.group):
        world.console.notice(f"sounds of {sound.group} do not play until the game loads that group")
        return NO_VOICE
    voice = audio.new_voice(sound)
    voice.priority, voice.loop, voice.emitter = priority, loop, emitter
    voice.gain, voice.pitch = Gain(max(gain, 0.0)), clamp_pitch(pitch)
    if offset is not None:
        voice.position = clamp_position(sound, offset)
    if listener_mask is not None:
        voice.listener_mask = listener_mask
    return float(voice.number) if audio.start(voice) else NO_VOICE


@builtin(effect="isolated", whole=True)
def audio_play_sound(
    world: World, index: Value, priority: float, loop: bool,
    gain: float = 1.0, offset: float | None = None, pitch: float = 1.0, listener_mask: int | None = None,
) -> float:  # fmt: skip
    """Play a sound. Returns the sound instance ID, or -1 if it cannot start."""
    return _play(world, index, None, priority, loop, gain, offset, pitch, listener_mask)


@builtin(effect="isolated", whole=True)
def audio_play_sound_at(
    world: World, index: Value, x: float, y: float, z: float,
    falloff_ref: float, falloff_max: float, falloff_factor: float, loop: bool, priority: float,
    gain: float = 1.0, offset: float | None = None, pitch: float = 1.0, listener_mask: int | None = None,
) -> float:  # fmt: skip
    """Play a sound at a position. Returns the sound instance ID, or -1 if it cannot start."""
    emitter = Emitter(
        x=x, y=y, z=z, falloff_reference=falloff_ref, falloff_maximum=falloff_max, falloff_factor=falloff_factor
    )
    return _play(world, index, emitter, priority, loop, gain, offset, pitch, listener_mask)


@builtin(effect="isolated", whole=True)
def audio_play_sound_on(
    world: World, emitter: Value, sound: Value, loop: bool, priority: float,
    gain: float = 1.0, offset: float | None = None, pitch: float = 1.0, listener_mask: int | None = None,
) -> float:  # fmt: skip
    """Play a sound on an emitter. Returns the sound instance ID; -1 if it cannot start or there is no emitter."""
    if (source := mixer(world).emitters.find(emitter)) is None:
        return NO_VOICE
    mask = source.listener_mask if listener_mask is None else listener_mask
    return _play(world, sound, source, priority, loop, gain, offset, pitch, mask)


@builtin(effect="isolated", whole=True)
def audio_play_sound_ext(world: World, params: Struct) -> float:
    """Play a sound with the settings in a struct. Returns the sound instance ID, or -1 if it cannot start."""
    given = {name: value for name, value in own_variables(params).items() if value is not None}
    if "sound" not in given:
        raise ArgumentError(params, "a struct with the variable 'sound'")
    emitter = mixer(world).emitters.find(given.get("emitter"))
    if emitter is not None:
        given.setdefault("listener_mask", emitter.listener_mask)
    elif isinstance(given.get("position"), Struct):
        position = own_variables(given["position"])
        names = {"falloff_ref": "falloff_reference", "falloff_max": "falloff_maximum"}
        emitter = Emitter()
        for name in ("x", "y", "z", "falloff_factor", *names):
            if name in position:
                setattr(emitter, names.get(name, name), to_real(position[name]))
    return _play(
        world, given["sound"], emitter, to_real(given.get("priority", 0)), truthy(given.get("loop", False)),
        to_real(given.get("gain", 1)), to_real(given["offset"]) if "offset" in given else None,
        to_real(given.get("pitch", 1)), to_int(given["listener_mask"]) if "listener_mask" in given else None,
    )  # fmt: skip


@builtin("sound_stop", effect="isolated")
def audio_stop_sound(world: World, index: Value) -> None:
    """Stop a sound. An audio queue also loses its buffers."""
    mixer(world).stop(index)


@builtin("sound_stop_all", effect="isolated")
def audio_stop_all(world: World) -> None:
    """Stop every sound, and empty every audio queue."""
    audio = mixer(world)
    for voice in list(audio.voices.values()):
        audio.finish(voice)
    for queue in audio.queues.by_index.values():
        audio.queues.flush(queue.sound)


@builtin(effect="isolated")
def audio_pause_sound(world: World, index: Value) -> None:
    """Pause a sound."""
    for voice in mixer(world).voices_of(index):
        voice.paused = True


@builtin(effect="isolated")
def audio_resume_sound(world: World, index: Value) -> None:
    """Resume a paused sound."""
    for voice in mixer(world).voices_of(index):
        voice.paused = False


@builtin(effect="isolated")
def audio_pause_all(world: World) -> None:
    """Pause every sound."""
    for voice in mixer(world).voices.values():
        voice.paused = True


@builtin(effect="isolated")
def audio_resume_all(world: World) -> None:
    """Resume every paused sound."""
    for voice in mixer(world).voices.values():
        voice.paused = False


@builtin("sound_isplaying", effect="reads")
def audio_is_playing(world: World, index: Value) -> bool:
    """Whether a sound has started and not ended. A paused sound counts as playing."""
    return bool(mixer(world).voices_of(index))


@builtin(effect="reads")
def audio_is_paused(world: World, index: Value) -> bool:
    """Whether a sound is paused."""
    return any(voice.paused for voice in mixer(world).voices_of(index))


@builtin(effect="isolated")
def audio_channel_num(world: World, num: int) -> None:
    """Stop every sound, and set how many can play at once."""
    audio_stop_all(world)
    mixer(world).channels = max(num, 0)


@builtin(effect="isolated")
def audio_throw_on_error(world: World, enable: bool) -> None:
    """Set whether playing a missing sound, or using a missing sync group or queue, is an error on Windows."""
    mixer(world).throw_on_error = enable and world.profile.windows


@builtin("audio_system_is_initialised")
def audio_system_is_available() -> bool:
    """Always true, since playback is simulated even without an audio device."""
    return True


@builtin(effect="stands in")
def audio_get_recorder_count() -> int:
    """Always 0, since gmlike gives the game no microphone."""
    return 0


@builtin(effect="stands in")
def audio_get_recorder_info(world: World, recorder_index: int) -> int:
    """Always -1, as on a machine with no microphone."""
    return -1


@builtin(effect="stands in")
def audio_start_recording(world: World, recorder_index: int) -> int:
    """Always -1, as on a machine with no microphone, so no Audio Recording event runs."""
    return -1


@builtin
def audio_stop_recording(channel_index: int) -> None:
    """Does nothing, since no recording can start."""


@builtin
def audio_system() -> int:
    """Always `audio_new_system` (Studio 1.x)."""
    return 1


@builtin(effect="isolated")
def sound_play(world: World, index: Value) -> None:
    """Play a sound once (Studio 1.x)."""
    audio_play_sound(world, index, 0, False)


@builtin(effect="isolated")
def sound_loop(world: World, index: Value) -> None:
    """Play a sound in a loop (Studio 1.x)."""
    audio_play_sound(world, index, 0, True)
