"""The sounds of a playing sequence's audio tracks. Each key plays on an emitter of its own."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gmlike.geometry.transforms import Transform
from gmlike.library.audio.emitters import audio_emitter_create, audio_emitter_free, find_emitter
from gmlike.library.audio.mixer import mixer
from gmlike.library.audio.playing import NO_VOICE, audio_play_sound_on, audio_stop_sound, clamp_pitch
from gmlike.library.audio.voices import Gain
from gmlike.library.sequences.active_tracks import ActiveTrack
from gmlike.library.sequences.structs import NOTHING, SOUND_LOOPS, KeyPath, data_of, is_nothing
from gmlike.values import Handle

if TYPE_CHECKING:
    from gmlike.library.sequences.evaluation import Moment
    from gmlike.library.sequences.playback import Playback


@dataclass(eq=False)
class KeySound:
    """A key's emitter, and the sound that it has started, which may since have ended."""

    emitter: Handle
    voice: float | None = None
    direction: float = 1


class TrackSounds:
    """One playing sequence's sounds."""

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.world = playback.world
        self._by_key: dict[KeyPath, KeySound] = {}

    def update(self, active: ActiveTrack, transform: Transform, now: Moment) -> None:
        """Play the key that the playhead is in, and stop the track's others."""
        struct, current = self.playback.struct, active.__state__.key
        if struct.paused or struct.finished:
            current = None
        vars(active).update(soundIndex=NOTHING, emitterIndex=NOTHING)
        for key in active.track.keyframes:
            if key is not current and (other := self._by_key.get((*now.path, active.track, key))):
                self._stop(other)
        if current is None or (data := data_of(current, "audio")) is None or is_nothing(data.soundIndex):
            return
        if (path := (*now.path, active.track, current)) not in self._by_key:
            self._by_key[path] = KeySound(audio_emitter_create(self.world))
        sound = self._by_key[path]
        # A playhead that has turned or gone round starts the sound again.
        if sound.direction != now.direction or (now.frame - now.last) * sound.direction < 0:
            self._stop(sound)
        if sound.voice is None:
            frames = now.frame - current.frame if now.direction > 0 else current.frame + current.length - 1 - now.frame
            rate = now.sequence.playbackSpeed * struct.speedScale
            if now.sequence.playbackSpeedType:
                rate *= self.world.clock.speed
            loops, offset = data.playbackMode == SOUND_LOOPS, frames / rate if rate > 0 else frames
            sound.voice = audio_play_sound_on(self.world, sound.emitter, data.soundIndex, loops, 1, offset=offset)
            sound.direction = now.direction
        if emitter := find_emitter(self.world, sound.emitter):
            emitter.x, emitter.y, emitter.pitch = transform.x, transform.y, clamp_pitch(active.pitch)
            emitter.gain = Gain(max(active.gain * struct.volume * now.sequence.volume, 0.0))
            emitter.falloff_reference, emitter.falloff_maximum = active.falloffRef, active.falloffMax
            emitter.falloff_factor = active.falloffFactor
        vars(active).update(soundIndex=sound.voice, emitterIndex=sound.emitter)

    def _stop(self, sound: KeySound) -> None:
        if sound.voice not in (None, NO_VOICE):
            audio_stop_sound(self.world, sound.voice)
        sound.voice = None

    def pause(self, *, paused: bool) -> None:
        """Pause or resume the sounds."""
        for sound in self._by_key.values():
            if voice := mixer(self.world).voice(sound.voice):
                voice.paused = paused

    def stop(self) -> None:
        """Stop the sounds, and free their emitters."""
        for sound in self._by_key.values():
            self._stop(sound)
            audio_emitter_free(self.world, sound.emitter)
        self._by_key.clear()
