"""Bringing a playing sequence's tracks, and the instances and sounds on them, to its playhead."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import EVENTS, ParticleSystem, Sprite
from gmlike.engine.particles.state import Particles
from gmlike.engine.particles.systems import System
from gmlike.engine.scenery.frame_times import frame_times
from gmlike.geometry.transforms import Transform
from gmlike.library.sequences.active_tracks import (
    PARAMETER_KINDS,
    ActiveTrack,
    TrackState,
    place_within,
    read_parameters,
)
from gmlike.library.sequences.fields import checked
from gmlike.library.sequences.keyframes import end_of, index_at, key_at
from gmlike.library.sequences.playhead import settle
from gmlike.library.sequences.structs import NOTHING, KeyPath, Sequence, Track, check_depth, data_of, existing, kind_of
from gmlike.values import NOONE, Array
from gmlike.values.work import spend

if TYPE_CHECKING:
    from gmlike.library.sequences.playback import Playback

# The work of updating one track, besides its parameters, in nominal microseconds.
_TRACK_COST = 30


class Moment(NamedTuple):
    """Where the playhead of a sequence is, and was a step ago. `path` leads to the sequence, if it is nested."""

    sequence: Sequence
    frame: float
    last: float
    direction: float
    path: KeyPath = ()


class Evaluation:
    """One update of a playing sequence."""

    def __init__(self, playback: Playback, *, advances: bool, wrapped: bool) -> None:
        self.playback = playback
        # Whether the playhead has moved on, and whether it has gone round or turned back.
        self.advances = advances
        self.wrapped = wrapped
        self.world = playback.world

    def run(self, now: Moment, transform: Transform) -> None:
        """Update every track."""
        playback = self.playback
        playback.active = self._tracks(now.sequence.tracks, playback.active, None, now, transform, 0, moved=False)
        vars(playback.struct)["activeTracks"] = list(playback.active.values())

    def _tracks(
        self, tracks: Array, before: dict[Track, ActiveTrack], outer: ActiveTrack | None, now: Moment,
        transform: Transform, depth: int, *, moved: bool,
    ) -> dict[Track, ActiveTrack]:  # fmt: skip
        """Update the enabled asset tracks among these. `moved` says that the track around them has changed."""
        check_depth(depth)
        updated = {}
        for track in checked(tracks, Track):
            if track.enabled and kind_of(track) not in PARAMETER_KINDS:
                spend(1, _TRACK_COST)
                active = updated[track] = before.get(track) or ActiveTrack(
                    self.world, track=track, parent=self.playback.struct, __state__=TrackState()
                )
                self._track(active, outer, now, transform, depth, moved=moved or active.__state__.frame != now.frame)
        return updated

    def _track(
        self, active: ActiveTrack, outer: ActiveTrack | None, now: Moment, transform: Transform, depth: int,
        *, moved: bool,
    ) -> None:  # fmt: skip
        state, kind, length = active.__state__, kind_of(active.track), now.sequence.length
        state.key = key_at(active.track, now.frame, length)
        nested = self._nested(active, now) if kind == "sequence" else None
        if moved:
            read_parameters(active, outer, now.frame, length)
        sprite = self._sprite(active) if kind == "graphic" else None
        if moved:
            x, y = sprite.origin if sprite else (nested.sequence.xorigin, nested.sequence.yorigin) if nested else (0, 0)
            vars(active).update(xorigin=active.xorigin + x, yorigin=active.yorigin + y)
            place_within(active, outer)
        transform = state.transform.then(transform)
        inner = {}
        if nested:
            inner = self._tracks(nested.sequence.tracks, state.inner, active, nested, transform, depth + 1, moved=moved)
        elif sprite and state.key:
            elapsed = now.frame - state.key.frame if state.distance is None else state.distance
            is_chosen = "image_index" in state.own
            chosen = min(max(active.imageindex, 0), sprite.frames - 1)
            state.image = chosen if is_chosen else self._image_after(sprite, elapsed, now.sequence)
        elif kind == "instance":
            self._instances(active, now, transform)
        elif kind == "audio":
            self.playback.sounds.update(active, transform, now)
        elif kind == "particlesystem":
            self._particles(active, transform)
        inner |= self._tracks(active.track.tracks, state.inner, active, now, transform, depth + 1, moved=moved)
        state.inner = inner
        vars(active)["activeTracks"] = list(inner.values())

    def _sprite(self, active: ActiveTrack) -> Sprite | None:
        key = active.__state__.key
        sprite = (
            self.world.catalog.find(Sprite, data.spriteIndex) if key and (data := data_of(key, "graphic")) else None
        )
        vars(active)["spriteIndex"] = sprite or NOTHING
        if sprite and sprite.messages and self.world.roster.listeners.get(EVENTS["broadcast_message"]):
            self.world.console.notice("the broadcast messages of sprites on sequences' graphic tracks are not sent")
        return sprite

    def _image_after(self, sprite: Sprite, elapsed: float, sequence: Sequence) -> float:
        """The frame that a sprite shows after some of a sequence's frames."""
        if sprite.frames < 2 or not sequence.playbackSpeed:
            return 0.0
        fps = sprite.frames_per_step * self.world.clock.speed if sprite.fps is None else sprite.fps
        times = frame_times(sprite.frames, sprite.frame_lengths, ())
        time = elapsed * (fps / sequence.playbackSpeed) / times.duration % 1.0 * times.duration
        return min(times.index_at(time) // 1, sprite.frames - 1.0) if math.isfinite(time) else 0.0

    def _nested(self, active: ActiveTrack, now: Moment) -> Moment | None:
        """The playhead of the sequence that a sequence track shows. Unlike other keys, its last one does not hold."""
        track, outer = active.track, now.sequence
        vars(active).update(sequence=NOTHING, sequenceID=NOTHING)
        if (index := index_at(track, now.frame, outer.length)) is None:
            return None
        key, end = track.keyframes[index], end_of(track.keyframes, index, outer.length)
        data = data_of(key, "sequence")
        if data is None or (inner := existing(data.sequence)) is None or not key.frame <= now.frame // 1 < end:
            return None
        vars(active).update(sequence=inner, sequenceID=inner.__asset__ or NOTHING)
        rate = inner.playbackSpeed if outer.playbackSpeed else 1.0
        if outer.playbackSpeed and not outer.playbackSpeedType:
            rate /= outer.playbackSpeed
        frame, last = (self.world.narrow((min(max(at, key.frame), end) - key.frame) * rate) for at in now[1:3])
        direction = -1.0 if now.last > now.frame else 1.0
        head = settle(inner, frame, direction)
        return Moment(
            inner, head.position, settle(inner, last, direction).position, head.direction, (*now.path, track, key)
        )

    def _particles(self, active: ActiveTrack, transform: Transform) -> None:
        """Each keyframe starts a system of its own, which plays while the playhead is in it and moving."""
        state, world = active.__state__, self.world
        data = data_of(key, "particlesystem") if (key := state.key) else None
        if not (key and data and (asset := world.catalog.find(ParticleSystem, data.particleSystemIndex))):
            state.particles = None
        elif state.particles and state.particles[:2] == (key, asset):
            system = state.particles[2]
            system.outer = transform
            if self.advances:
                if self.wrapped:
                    system.start_emitters()
                system.update()
        else:
            particles = world.part(Particles)
            system = System(world, particles.chance)
            system.outer, state.particles = transform, (key, asset, system)
            particles.build(system, asset)

    def _instances(self, active: ActiveTrack, now: Moment, transform: Transform) -> None:
        """Show and move the instance of the key that the playhead is in, and hide those of the track's other keys."""
        instances, state = self.playback.instances, active.__state__
        vars(active)["instanceID"] = float(NOONE)
        for key in active.track.keyframes:
            if (instance := instances.at((*now.path, active.track, key))) is None:
                continue
            instances.take(instance)
            if instance.visible != (key is state.key):
                instance.visible = key is state.key
            if key is state.key:
                vars(active)["instanceID"] = instance
                sprite = self.world.catalog.find(Sprite, instance.sprite_index)
                if sprite and state.distance is not None:
                    instance.image_index = self._image_after(sprite, state.distance, now.sequence)
                instances.pose(instance, active, transform)
