"""The state of playback: the playing sounds (voices), their gains and pitches, the emitters and the listener."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from gmlike import exact_maths
from gmlike.assets import Sound
from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.library.asynchronous import AsyncQueue, announce
from gmlike.values import Handle, Value, to_int

DEFAULT_GROUP = "audiogroup_default"
ENDED_EVENT = "audio_playback_ended"
# A tolerance for comparing times, since steps of 1/60 s do not add up exactly in floating point.
_ROUNDING_SECONDS = 1e-7

Point = tuple[float, float, float]


@dataclass
class Gain:
    """A volume with an optional linear fade. Times are game time, in microseconds."""

    end: float = 1.0
    start: float = 1.0
    start_time: float = 0.0
    duration: float = 0.0

    def at(self, now: float) -> float:
        """The volume at a time."""
        if now - self.start_time >= self.duration - _ROUNDING_SECONDS * 1e6:
            return self.end
        return self.start + (self.end - self.start) * (now - self.start_time) / self.duration

    def fade(self, now: float, level: float, milliseconds: float) -> None:
        """Start fading from the current volume to a new level."""
        self.start, self.end = self.at(now), level if level > 0 else 0.0
        self.start_time, self.duration = now, milliseconds * 1000 if milliseconds > 0 else 0.0


@dataclass(eq=False, kw_only=True)
class Settings:
    """The settings that both a sound asset and a playing voice have."""

    sound: Sound
    gain: Gain
    pitch: float = 1.0
    # In seconds. On an asset, this is where new voices start.
    position: float = 0.0
    loop_start: float = 0.0
    # 0 means the end of the sound.
    loop_end: float = 0.0
    listener_mask: int = 1


@dataclass(eq=False, kw_only=True)
class Emitter:
    """A source of sound in 3D space."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0
    gain: Gain = field(default_factory=Gain)
    pitch: float = 1.0
    falloff_reference: float = 100.0
    falloff_maximum: float = 100000.0
    falloff_factor: float = 1.0
    listener_mask: int = 1
    bus: Value = None


@dataclass(eq=False, kw_only=True)
class Voice(Settings):
    """One playing instance of a sound. Its `number` is GML's sound instance ID."""

    number: int
    priority: float = 0.0
    loop: bool = False
    paused: bool = False
    emitter: Emitter | None = None
    # Incremented whenever the position jumps, so that the window's audio player knows to seek.
    seek_count: int = 0


@dataclass
class SyncGroup:
    """Sounds that start, pause and stop together."""

    loop: bool
    members: list[Voice] = field(default_factory=list)


class Mixer:
    """A World's audio state. Get it with `mixer(world)`, which first advances it to the current game time."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.now = world.clock.microseconds
        self.voices: dict[int, Voice] = {}
        self.channels = 128
        self.master_gain = 1.0
        self.listener_mask = 1
        self.listener_position: Point = (0.0, 0.0, 0.0)
        self.listener_velocity: Point = (0.0, 0.0, 0.0)
        self.listener_orientation = (0.0, 0.0, 1.0, 0.0, 1.0, 0.0)
        self.falloff_model = "none"
        self.throw_on_error = world.profile.windows and world.profile.dialect == "2.3"
        self.emitters: Table[Emitter] = Table("audio_emitter")
        self.sync_groups: Table[SyncGroup] = Table("audio_sync_group")
        self.group_gains: dict[str, Gain] = {}
        # For each audio group, the step at the end of which it finishes loading.
        self.loaded_at = {DEFAULT_GROUP: -1}
        self._assets: dict[int | None, Settings] = {}
        self._next_number = 100000 if world.profile.windows else 300000
        world.hooks.after_step.append(self.catch_up)
        world.hooks.before_restart.append(self.silence)

    def silence(self) -> None:
        """Stop every voice without triggering events."""
        self.voices.clear()

    def catch_up(self) -> None:
        """Advance every voice to the current game time."""
        seconds, self.now = (self.world.clock.microseconds - self.now) / 1e6, self.world.clock.microseconds
        for voice in list(self.voices.values()) if seconds else ():
            if not voice.paused:
                self._advance(voice, seconds * self.pitch_of(voice))

    def _advance(self, voice: Voice, seconds: float) -> None:
        # A voice that is already past its loop plays on to the end of the sound.
        end = voice.loop_end if voice.loop and voice.position < voice.loop_end else voice.sound.duration
        voice.position += seconds
        if voice.position < end - _ROUNDING_SECONDS:
            return
        if not voice.loop:
            self.finish(voice, stopped=False)
            return
        length = (voice.loop_end or voice.sound.duration) - voice.loop_start
        voice.position = voice.loop_start + (max(voice.position - end, 0) % length if length > 0 else 0)
        voice.seek_count += bool(voice.loop_start or voice.loop_end)

    def asset(self, sound: Sound) -> Settings:
        """A sound asset's settings."""
        if sound.index not in self._assets:
            self._assets[sound.index] = Settings(sound=sound, gain=Gain(sound.volume))
        return self._assets[sound.index]

    def group_gain(self, name: str) -> Gain:
        """An audio group's volume."""
        return self.group_gains.setdefault(name, Gain())

    def is_loaded(self, group: str) -> bool:
        """Whether a group's sounds can be played."""
        # The Async event that reports the loading runs at the end of the step that requested it. The group must
        # count as loaded inside that event, so check whether an Async event is running.
        step_is_over = isinstance(self.world.part(AsyncQueue).load, Handle)
        return self.loaded_at.get(group, math.inf) < self.world.clock.step + step_is_over

    def voice(self, value: Value) -> Voice | None:
        """The playing voice with this number."""
        return self.voices.get(to_int(value)) if isinstance(value, (int, float)) else None

    def settings(self, value: Value) -> Settings | None:
        """The settings of a sound asset or a playing voice; None if the value is neither."""
        sound = self.world.catalog.find(Sound, value)
        return self.asset(sound) if sound else self.voice(value)

    def voices_of(self, value: Value) -> list[Voice]:
        """The voice with this number, or all the voices of a sound asset."""
        if sound := self.world.catalog.find(Sound, value):
            return [voice for voice in self.voices.values() if voice.sound.index == sound.index]
        return [voice] if (voice := self.voice(value)) else []

    def new_voice(self, sound: Sound) -> Voice:
        """A voice with its asset's offset and loop points. It is not playing yet."""
        asset = self.asset(sound)
        self._next_number += 1
        return Voice(
            sound=sound, number=self._next_number - 1, gain=Gain(), position=asset.position,
            loop_start=asset.loop_start, loop_end=asset.loop_end, listener_mask=self.listener_mask,
        )  # fmt: skip

    def start(self, voice: Voice) -> bool:
        """Start a voice, and return whether it started. If no channel is free, stop a voice of lower priority."""
        if len(self.voices) >= self.channels:
            weakest = min(self.voices.values(), key=lambda other: other.priority, default=None)
            if weakest is None or weakest.priority >= voice.priority:
                return False
            self.finish(weakest, stopped=True)
        if not voice.sound.duration:
            self.world.console.notice(f"the length of the sound {voice.sound.name} is unknown, so it ends at once")
        self.voices[voice.number] = voice
        return True

    def finish(self, voice: Voice, *, stopped: bool = True) -> None:
        """End a voice, and queue the Audio Playback Ended event."""
        if self.voices.pop(voice.number, None):
            details = {"sound_id": float(voice.number), "asset_id": voice.sound, "was_stopped": stopped}
            announce(self.world, ENDED_EVENT, **details)

    def pitch_of(self, voice: Voice) -> float:
        """A voice's playback speed: the product of its own, its asset's and its emitter's pitch."""
        return voice.pitch * self.asset(voice.sound).pitch * (voice.emitter.pitch if voice.emitter else 1)

    def volume_of(self, voice: Voice) -> float:
        """A voice's final volume, after all gains and the falloff with distance."""
        gains = [voice.gain, self.asset(voice.sound).gain, self.group_gain(voice.sound.group)]
        loudness = self.master_gain * math.prod(gain.at(self.now) for gain in gains)
        if emitter := voice.emitter:
            x, y, z = self.listener_position
            distance = exact_maths.hypot(exact_maths.hypot(emitter.x - x, emitter.y - y), emitter.z - z)
            loudness *= emitter.gain.at(self.now) * _falloff(self.falloff_model, emitter, distance)
        return loudness


def _falloff(model: str, emitter: Emitter, distance: float) -> float:
    """The fraction of an emitter's volume that is heard at a distance.

    The "scaled" models are approximated: they follow the plain curve, and are silent from the maximum distance on.
    """
    near, far, factor = emitter.falloff_reference, emitter.falloff_maximum, emitter.falloff_factor
    if model == "none" or not 0 < near < far or not factor > 0 or not distance > near:
        return 1.0
    if model.endswith("scaled") and distance >= far:
        return 0.0
    if model.endswith("clamped") or model.startswith("linear"):
        distance = min(distance, far)
    if model.startswith("linear"):
        return max(1 - factor * (distance - near) / (far - near), 0.0)
    if model.startswith("inverse"):
        return near / (near + factor * (distance - near))
    return exact_maths.pow(near / distance, factor)


def mixer(world: World) -> Mixer:
    """A World's mixer, advanced to the current game time."""
    audio = world.part(Mixer)
    audio.catch_up()
    return audio
