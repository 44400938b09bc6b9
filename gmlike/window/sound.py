"""Plays the mixer's voices. It only mirrors the mixer, so a missing device or decoder cannot affect the game."""

from __future__ import annotations

import io
from dataclasses import dataclass

import arcade  # noqa: F401  Importing it chooses the audio drivers, the last of which is silent.
from pyglet import media

from gmlike.assets import Sound
from gmlike.engine.world import World
from gmlike.library.audio.mixer import mixer
from gmlike.library.audio.voices import Voice

# A longer sound is streamed, since decoding all of it at once would stall the game.
MAX_CACHED_SECONDS = 15
# A new voice that is at most this many seconds in is played from its beginning.
_MAX_START_LAG = 0.1
_SUFFIXES = {b"RIFF": ".wav", b"OggS": ".ogg"}


@dataclass
class _Playing:
    player: media.Player
    # The voice's sound, or the buffer of its queue that was playing.
    clip: Sound
    # `voice.seek_count` when the player was last synchronised with the voice's position; -1 before that.
    seek_count: int


class Speaker:
    """Keeps one pyglet player for each voice in a World's mixer."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.playing: dict[Voice, _Playing] = {}
        self._decoded: dict[Sound, media.Source] = {}
        self._unplayable: set[Sound] = set()

    def sync(self) -> None:
        """Start, change and stop players to match the voices. Call it after each step, or each run of steps."""
        audio = mixer(self.world)
        for voice, playing in list(self.playing.items()):
            if audio.voices.get(voice.number) is not voice or audio.clip_of(voice) is not playing.clip:
                self.playing.pop(voice).player.delete()
        for voice in audio.voices.values():
            if voice.sound in self._unplayable or (clip := audio.clip_of(voice)) is None:
                continue
            if clip.file is None:
                self._unplayable.add(voice.sound)
                self.world.console.notice(f"the sound {voice.sound.name} cannot be played, since it has no file")
                continue
            try:
                self._match(voice, clip, audio.volume_of(voice), audio.pitch_of(voice))
            except Exception as error:  # Each driver and decoder has errors of its own, with no common base.
                self._unplayable.add(voice.sound)
                self.world.console.notice(f"some sounds cannot be played on this machine ({type(error).__name__})")

    def close(self) -> None:
        """Stop all sounds."""
        while self.playing:
            self.playing.popitem()[1].player.delete()

    def _match(self, voice: Voice, clip: Sound, loudness: float, pitch: float) -> None:
        if (playing := self.playing.get(voice)) is None:
            source = self._source(clip)
            playing = self.playing[voice] = _Playing(media.Player(), clip, -1)
            playing.player.queue(source)
        player = playing.player
        player.volume, player.pitch, player.loop = min(loudness, 1), pitch, voice.loop and clip is voice.sound
        if playing.seek_count != voice.seek_count:
            # A new voice may be a few steps old, and seeking past those would cut off the start of the sound.
            if playing.seek_count >= 0 or voice.position > _MAX_START_LAG:
                player.seek(voice.position)
            playing.seek_count = voice.seek_count
        if voice.paused and player.playing:
            player.pause()
        elif not voice.paused and not player.playing and player.source:
            player.play()

    def _source(self, sound: Sound) -> media.Source:
        if sound in self._decoded:
            return self._decoded[sound]
        assert sound.file is not None
        content, streaming = sound.file.read(), sound.duration > MAX_CACHED_SECONDS
        name = sound.name + _SUFFIXES.get(content[:4], ".mp3")
        source: media.Source = media.load(name, file=io.BytesIO(content), streaming=streaming)
        # A queue's buffers have no index, and are played only once.
        if not streaming and sound.index is not None:
            self._decoded[sound] = source
        return source
