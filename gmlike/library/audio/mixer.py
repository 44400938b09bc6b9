"""The state of playback, and how it advances with game time."""

from __future__ import annotations

import math

from gmlike import exact_maths
from gmlike.assets import Sound
from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.asynchronous import AsyncQueue, announce
from gmlike.library.audio.queue_state import PlayQueue, PlayQueues
from gmlike.library.audio.voices import ROUNDING_SECONDS, Emitter, Gain, Settings, SyncGroup, Voice, falloff
from gmlike.values import Handle, Value, to_int

DEFAULT_GROUP = "audiogroup_default"
ENDED_EVENT = "audio_playback_ended"

Point = tuple[float, float, float]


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
        self.queues = PlayQueues(world)
        # The indices of the sounds from `audio_create_stream`.
        self.streams: list[int | None] = []
        self.group_gains: dict[str, Gain] = {}
        # For each audio group, the step at the end of which it finishes loading.
        self.loaded_at = {DEFAULT_GROUP: -1}
        self._assets: dict[int | None, Settings] = {}
        self._next_number = world.rules.first_voice
        # Early as well, so that a sound's event is in time whichever of the mixer and the event queue was made first.
        world.hooks.after_begin_step.append(self.catch_up)
        world.hooks.after_step.append(self.catch_up)
        world.hooks.before_restart.append(self.silence)

    def refuse(self, value: Value, expected: str) -> None:
        """Reject an argument: with an error if the game has those on, and otherwise with a notice."""
        if self.throw_on_error:
            raise ArgumentError(value, expected)
        self.world.console.notice(f"an audio function did nothing, since it was not given {expected}")

    def silence(self) -> None:
        """Stop every voice without triggering events."""
        self.voices.clear()

    def catch_up(self) -> None:
        """Advance every voice to the current game time."""
        seconds, self.now = (self.world.clock.microseconds - self.now) / 1e6, self.world.clock.microseconds
        for voice in list(self.voices.values()) if seconds else ():
            if voice.paused:
                continue
            if queue := self.queues.by_index.get(voice.sound.index):
                self._advance_queue(voice, queue, seconds * self.pitch_of(voice))
            else:
                self._advance(voice, seconds * self.pitch_of(voice))

    def _advance_queue(self, voice: Voice, queue: PlayQueue, seconds: float) -> None:
        # The position is within the first buffer. A queue that runs dry plays silence until it is given another.
        voice.position += seconds
        while queue.waiting and voice.position >= (length := queue.waiting[0].clip.duration) - ROUNDING_SECONDS:
            voice.position = max(voice.position - length, 0.0)
            self.queues.release(queue, shutdown=False)
        if not queue.waiting:
            voice.position = 0.0

    def _advance(self, voice: Voice, seconds: float) -> None:
        # A voice that is already past its loop plays on to the end of the sound.
        loops = voice.loop and not 0 < voice.loop_end < voice.position
        end = (loops and voice.loop_end) or voice.sound.duration
        voice.position += seconds
        if voice.position < end - ROUNDING_SECONDS:
            return
        if not loops:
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
        is_queue = voice.sound.index in self.queues.by_index
        if is_queue and self.voices_of(voice.sound):
            return False
        if len(self.voices) >= self.channels:
            weakest = min(self.voices.values(), key=lambda other: other.priority, default=None)
            if weakest is None or weakest.priority >= voice.priority:
                return False
            self.finish(weakest, stopped=True)
        if not (voice.sound.duration or is_queue):
            self.world.console.notice(f"the length of the sound {voice.sound.name} is unknown, so it ends at once")
        self.voices[voice.number] = voice
        return True

    def finish(self, voice: Voice, *, stopped: bool = True) -> None:
        """End a voice, and queue the Audio Playback Ended event."""
        if self.voices.pop(voice.number, None):
            details = {"sound_id": float(voice.number), "asset_id": voice.sound, "was_stopped": stopped}
            announce(self.world, ENDED_EVENT, **details)
            self.queues.flush(voice.sound)

    def stop(self, value: Value) -> None:
        """Stop a voice, or all of a sound's. A queue loses its buffers even if it was not playing."""
        for voice in self.voices_of(value):
            self.finish(voice)
        if sound := self.world.catalog.find(Sound, value):
            self.queues.flush(sound)

    def clip_of(self, voice: Voice) -> Sound | None:
        """What a voice is playing: its sound, or its queue's first buffer; None if that queue is empty."""
        if (queue := self.queues.by_index.get(voice.sound.index)) is None:
            return voice.sound
        return queue.waiting[0].clip if queue.waiting else None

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
            loudness *= emitter.gain.at(self.now) * falloff(self.falloff_model, emitter, distance)
        return loudness


def mixer(world: World) -> Mixer:
    """A World's mixer, advanced to the current game time."""
    audio = world.part(Mixer)
    audio.catch_up()
    return audio
