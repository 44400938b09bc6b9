"""Audio groups, which load together, and sync groups, which play together."""

from __future__ import annotations

from gmlike.assets import AudioGroup, Sound
from gmlike.engine.world import World
from gmlike.library.asynchronous import AsyncQueue
from gmlike.library.audio.mixer import DEFAULT_GROUP, mixer
from gmlike.library.audio.voices import SyncGroup, Voice
from gmlike.library.registry import builtin, constants
from gmlike.values import Handle, Value

constants({DEFAULT_GROUP: 0.0})


def _name(world: World, group_id: Value) -> str:
    """A group's name; "" if there is no such group."""
    if group := world.catalog.find(AudioGroup, group_id):
        return group.name
    return DEFAULT_GROUP if group_id == 0 else ""


@builtin(effect="reads")
def audio_group_name(world: World, group_id: Value) -> str:
    """An audio group's name; "<undefined>" if there is no such group."""
    return _name(world, group_id) or "<undefined>"


@builtin(effect="isolated")
def audio_group_load(world: World, group_id: Value) -> bool:
    """Load an audio group by the end of this step. Returns false if it is loaded, loading or does not exist."""
    name, audio = _name(world, group_id), mixer(world)
    if not name or name in audio.loaded_at:
        return False
    audio.loaded_at[name] = world.clock.step
    world.part(AsyncQueue).answer("async_save_load", type="audiogroup_load", group_id=group_id, status=True)
    return True


@builtin(effect="isolated")
def audio_group_unload(world: World, group_id: Value) -> bool:
    """Stop and unload an audio group. Returns whether it was loaded. The default group cannot be unloaded."""
    if (name := _name(world, group_id)) == DEFAULT_GROUP:
        return False
    audio_group_stop_all(world, group_id)
    return mixer(world).loaded_at.pop(name, None) is not None


@builtin(effect="reads")
def audio_group_is_loaded(world: World, group_id: Value) -> bool:
    """Whether an audio group is loaded, so that its sounds can be played."""
    return mixer(world).is_loaded(_name(world, group_id))


@builtin(effect="reads")
def audio_group_load_progress(world: World, group_id: Value) -> int:
    """An audio group's loading progress: 100 once it is loaded, and 0 until then."""
    return 100 * audio_group_is_loaded(world, group_id)


@builtin(effect="isolated")
def audio_group_stop_all(world: World, group_id: Value) -> None:
    """Stop all sounds in an audio group."""
    audio, name = mixer(world), _name(world, group_id)
    for voice in [voice for voice in audio.voices.values() if voice.sound.group == name]:
        audio.finish(voice)


@builtin(effect="isolated")
def audio_group_set_gain(world: World, group_id: Value, volume: float, time: float = 0) -> None:
    """Set an audio group's volume, fading to it over `time` milliseconds."""
    if name := _name(world, group_id):
        mixer(world).group_gain(name).fade(world.clock.microseconds, volume, time)


@builtin(effect="reads")
def audio_group_get_gain(world: World, group_id: Value) -> float:
    """An audio group's current volume."""
    return world.narrow(mixer(world).group_gain(_name(world, group_id)).at(world.clock.microseconds))


@builtin(effect="reads")
def audio_group_get_assets(world: World, group_index: Value) -> list[Sound]:
    """An array of the sounds in an audio group."""
    name = _name(world, group_index)
    return [sound for sound in world.catalog.all(Sound) if sound.group == name]


@builtin(effect="reads")
def audio_sound_get_audio_group(world: World, sound_index: Value) -> Value:
    """The audio group that a sound is in; -1 if there is no such sound."""
    if (settings := mixer(world).settings(sound_index)) is None:
        return -1.0
    return world.catalog.by_name.get(settings.sound.group, 0.0)


def _sync_group(world: World, group_index: Value) -> SyncGroup | None:
    if (group := mixer(world).sync_groups.find(group_index)) is None:
        mixer(world).refuse(group_index, "an existing sync group")
    return group


def _members(world: World, group_index: Value) -> list[Voice]:
    return group.members if (group := _sync_group(world, group_index)) else []


def _active_voices(world: World, group_index: Value) -> list[Voice]:
    return [voice for voice in _members(world, group_index) if voice.number in mixer(world).voices]


@builtin(effect="isolated")
def audio_create_sync_group(world: World, loop: bool) -> Handle:
    """Create an empty sync group."""
    return mixer(world).sync_groups.add(SyncGroup(loop))


@builtin(effect="isolated")
def audio_destroy_sync_group(world: World, group_index: Value) -> None:
    """Stop a sync group and destroy it."""
    if _sync_group(world, group_index):
        audio_stop_sync_group(world, group_index)
        mixer(world).sync_groups.remove(group_index)


@builtin(effect="isolated")
def audio_play_in_sync_group(world: World, group_index: Value, sound_index: Value) -> float:
    """Add a sound to a sync group. Returns its position in the group, from 0, or -1 on failure."""
    if (sound := world.catalog.find(Sound, sound_index)) is None:
        mixer(world).refuse(sound_index, "an existing sound")
    if (group := _sync_group(world, group_index)) is None or sound is None:
        return -1.0
    voice = mixer(world).new_voice(sound)
    voice.loop = group.loop
    group.members.append(voice)
    return len(group.members) - 1.0


@builtin(effect="isolated")
def audio_start_sync_group(world: World, group_index: Value) -> None:
    """Play a sync group's sounds from the start."""
    for voice in _members(world, group_index):
        voice.position, voice.paused, voice.seek_count = 0.0, False, voice.seek_count + 1
        mixer(world).start(voice)


@builtin(effect="isolated")
def audio_stop_sync_group(world: World, group_index: Value) -> None:
    """Stop a sync group's sounds."""
    for voice in _active_voices(world, group_index):
        mixer(world).finish(voice)


@builtin(effect="isolated")
def audio_pause_sync_group(world: World, group_index: Value) -> None:
    """Pause a sync group's sounds."""
    for voice in _active_voices(world, group_index):
        voice.paused = True


@builtin(effect="isolated")
def audio_resume_sync_group(world: World, group_index: Value) -> None:
    """Resume a paused sync group."""
    for voice in _active_voices(world, group_index):
        voice.paused = False


@builtin(effect="reads")
def audio_sync_group_is_playing(world: World, group_index: Value) -> bool:
    """Whether any sound of a sync group has started and not ended."""
    return bool(_active_voices(world, group_index))


@builtin(effect="reads")
def audio_sync_group_is_paused(world: World, group_index: Value) -> bool:
    """Whether a sync group is paused."""
    return any(voice.paused for voice in _active_voices(world, group_index))


@builtin(effect="reads")
def audio_sync_group_get_track_pos(world: World, group_index: Value) -> float:
    """A sync group's playback position in seconds."""
    return max((voice.position for voice in _active_voices(world, group_index)), default=0.0)
