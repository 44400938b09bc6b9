"""Making the struct of a sequence asset."""

from __future__ import annotations

from itertools import groupby
from operator import itemgetter
from typing import get_args

from gmlike.assets import AnimationCurve, Asset, Font, ParticleSystem, SequenceAsset, Sound, Sprite
from gmlike.assets import sequences as assets
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.arguments import as_routine
from gmlike.library.curves import animcurve_get, new_curve
from gmlike.library.registry import registry
from gmlike.library.sequences import structs
from gmlike.library.sequences.structs import NOTHING, KeyData, Keyframe, Sequence, Track
from gmlike.values import Value

# The editor stores the last frame as 0.0001 less than the length.
_END_MARGIN = 0.0002


class SequenceStructs:
    """The struct of each sequence asset that the game has used. Changes to one last even through `game_restart`."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._by_index: dict[int | None, Sequence] = {}

    def of(self, asset: SequenceAsset) -> Sequence:
        """An asset's struct."""
        if asset.index not in self._by_index:
            # Stored before it is filled, since a sequence may contain itself.
            self._by_index[asset.index] = sequence = Sequence(self.world, name=asset.name, __asset__=asset)
            self._fill(sequence, asset)
        return self._by_index[asset.index]

    def named(self, name: str) -> Sequence:
        """The struct of the asset with this name."""
        return self.of(self._asset(SequenceAsset, name))

    def _fill(self, sequence: Sequence, asset: SequenceAsset) -> None:
        world = self.world
        if asset.length is None:
            world.console.notice(f"the sequence {asset.name} has no length, so it ends at once")
        sequence.length, sequence.volume = asset.length or 0, asset.volume
        sequence.loopmode = get_args(assets.Playback).index(asset.playback)
        sequence.playbackSpeed, sequence.playbackSpeedType = asset.speed, asset.per_step
        sequence.xorigin, sequence.yorigin = asset.origin
        vars(sequence)["tracks"] = [self._track(track) for track in reversed(asset.tracks)]
        vars(sequence).update({f"event_{event}": self._function(name) for event, name in asset.events.items()})

        def cue(frame: float, data: KeyData) -> Keyframe:
            is_last = asset.length is not None and 0 < asset.length - frame < _END_MARGIN
            return Keyframe(
                world, frame=sequence.length if is_last else world.narrow(frame), length=0.0, channels=[data]
            )

        sequence.momentKeyframes = [
            cue(frame, structs.MomentData(world, event=self._function(name)))
            for frame, name in sorted(asset.moments, key=itemgetter(0))
        ]
        sequence.messageEventKeyframes = [
            cue(frame, structs.MessageData(world, events=[text for _, text in group]))
            for frame, group in groupby(sorted(asset.messages, key=itemgetter(0)), key=itemgetter(0))
        ]

    def _function(self, name: str) -> Value:
        """The function with this name. If there is none, the name, which stops the game once it is to be called."""
        routine = self.world.program.functions.get(name)
        if routine is None and (entry := registry().functions.get(name)):
            routine = as_routine(entry)
        return name if routine is None else self.world.functions.of(routine)

    def _asset(self, kind: type[Asset], name: str) -> Value:
        if not name:
            return NOTHING
        if not isinstance(asset := self.world.catalog.by_name.get(name), kind):
            # The game may have deleted it.
            asset = next(
                (each for each in self.world.game.assets() if isinstance(each, kind) and each.name == name), None
            )
        if asset is None:
            raise GameError(f"a sequence needs the {kind.kind} '{name}', and the game has none of that name")
        return asset

    def _track(self, track: assets.Track) -> Track:
        world = self.world
        keyframes = [
            Keyframe(
                world, frame=world.narrow(key.frame), length=world.narrow(key.length), stretch=key.stretch,
                disabled=key.disabled, channels=self._channels(track.kind, key),
            )
            for key in track.keys
        ]  # fmt: skip
        return Track(
            world, name=track.name, type=float(assets.TRACK_TYPES[track.kind]), keyframes=keyframes,
            tracks=[self._track(inner) for inner in reversed(track.tracks)], visible=track.visible,
            enabled=track.enabled, interpolation=float(track.interpolate), traits=float(track.children_ignore_origin),
            __initial__=track.initial,
        )  # fmt: skip

    def _channels(self, kind: str, key: assets.Key) -> list[KeyData]:
        if kind == "real":
            return [self._real(channel, value) for channel, value in enumerate(key.values) if value is not None]
        if kind not in structs.DATA_CLASSES:
            return []
        data = structs.DATA_CLASSES[kind](self.world)
        match kind:
            case "graphic":
                data.spriteIndex = self._asset(Sprite, key.asset)
            case "instance":
                data.objectIndex = self.world.object_named(key.asset) if key.asset else NOTHING
            case "audio":
                data.soundIndex = self._asset(Sound, key.asset)
                data.playbackMode = structs.SOUND_LOOPS if key.loop else structs.SOUND_PLAYS_ONCE
            case "sequence":
                data.sequence = self._asset(SequenceAsset, key.asset)
            case "particlesystem":
                data.particleSystemIndex = self._asset(ParticleSystem, key.asset)
            case "text":
                data.fontIndex, data.text, data.wrap = self._asset(Font, key.asset), key.text, key.wrap
                data.alignmentH, data.alignmentV = key.halign, key.valign
            case "colour":
                data.colour = round(key.alpha * 255) << 24 | key.colour
                data.curve = self._curve(key.values[0]) if key.values else NOTHING
        return [data]

    def _real(self, channel: int, value: assets.KeyValue) -> KeyData:
        number = self.world.narrow(float(value)) if isinstance(value, (int, float)) else 0.0
        return structs.RealData(self.world, channel=float(channel), value=number, curve=self._curve(value))

    def _curve(self, value: assets.KeyValue) -> Value:
        if isinstance(value, str):
            return animcurve_get(self.world, self._asset(AnimationCurve, value))
        return new_curve(self.world, "", value) if isinstance(value, tuple) else NOTHING
