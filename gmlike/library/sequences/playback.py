"""One playing sequence: its playhead, its events, and the struct that a game sees of it."""

from __future__ import annotations

import math
from functools import partial

from gmlike.engine.scenery.sequences import LiveSequence
from gmlike.engine.tables.functions import call
from gmlike.engine.world import World
from gmlike.errors import GameError, did_you_mean
from gmlike.geometry.transforms import Transform, placement
from gmlike.library.accessors import real
from gmlike.library.sequences.active_tracks import ActiveTrack
from gmlike.library.sequences.evaluation import Evaluation, Moment
from gmlike.library.sequences.fields import IGNORED, CheckedStruct, Field, not_negative
from gmlike.library.sequences.instances import TrackInstances
from gmlike.library.sequences.playhead import passed, settle
from gmlike.library.sequences.sounds import TrackSounds
from gmlike.library.sequences.structs import (
    NOTHING,
    Keyframe,
    Sequence,
    Track,
    existing,
    is_nothing,
    sequence_or_nothing,
)
from gmlike.values import Array, Value, to_real


def _direction(world: World, value: Value) -> Value:
    return math.copysign(1, number) if (number := to_real(value)) > 0 or number < 0 else IGNORED


def _keep_within(struct: SequenceInstance) -> None:
    if sequence := existing(struct.sequence):
        vars(struct)["headPosition"] = min(struct.headPosition, sequence.length)


class SequenceInstance(CheckedStruct):
    """A playing sequence as a game sees it. It is `self` in the sequence's events and moments."""

    __noun__ = "a sequence instance"
    __playback__: Playback
    sequence = Field[Value](NOTHING, sequence_or_nothing)
    headPosition = Field(0.0, not_negative, _keep_within)
    headDirection = Field(1.0, _direction)
    speedScale = Field(1.0, real)
    volume = Field(1.0, not_negative)
    paused = Field(False)
    finished = Field(False)
    elementID = Field[Value](NOTHING)
    activeTracks = Field[Array]([])


class Playback:
    """The state of a sequence element in a room that has started."""

    def __init__(self, world: World, element: LiveSequence, sequence: Sequence) -> None:
        self.world = world
        self.element = element
        self.struct = SequenceInstance(
            world, sequence=sequence, headPosition=world.narrow(float(element.head_position)),
            speedScale=world.narrow(float(element.speed_scale)), elementID=element.handle, __playback__=self,
        )  # fmt: skip
        self.instances = TrackInstances(self)
        self.sounds = TrackSounds(self)
        self.active: dict[Track, ActiveTrack] = {}
        self.has_played = self.is_destroyed = self.is_closed = False
        # It is among its room's sequences until it is closed. One on a UI layer moves from room to room.
        self._room = world.scenery.sequences
        self._room.append(element)

    @property
    def sequence(self) -> Sequence | None:
        """The sequence that it plays, unless the game has destroyed that."""
        return existing(self.struct.sequence)

    def transform(self, sequence: Sequence) -> Transform:
        """From the sequence's canvas to the room."""
        it = self.element
        origin = sequence.xorigin, sequence.yorigin
        return placement(it.x + it.layer.x, it.y + it.layer.y, it.xscale, it.yscale, it.angle, origin)

    def update(self, *, advances: bool) -> tuple[list[Keyframe], list[Keyframe]]:
        """Update the tracks, after moving the playhead if `advances`. Returns the messages and moments it passed."""
        world, struct = self.world, self.struct
        is_idle = not advances or struct.finished or (struct.paused and self.has_played)
        if (is_idle and not self.element.changed) or (sequence := self.sequence) is None:
            return [], []
        if not self.has_played:
            self.has_played = True
            self.instances.create(sequence)
            if self.is_closed:
                return [], []
        advances = advances and not (struct.paused or struct.finished)
        speed = sequence.playbackSpeed / (1 if sequence.playbackSpeedType else world.clock.speed)
        last = position = struct.headPosition
        if advances:
            position = world.narrow(last + world.narrow(struct.headDirection * struct.speedScale * speed))
        head = settle(sequence, position, struct.headDirection)
        vars(struct).update(headPosition=head.position, headDirection=head.direction)
        now = Moment(sequence, head.position, last, head.direction)
        Evaluation(self, advances=advances, wrapped=head.wrapped).run(now, self.transform(sequence))
        self.element.changed = frozenset()
        if head.finished or struct.finished:
            vars(struct)["finished"] = True
            self.instances.finish()
            self.sounds.stop()
        if not advances:
            return [], []
        forward = (head.direction > 0) == (speed * (struct.speedScale or 1) >= 0)
        messages = passed(sequence, sequence.messageEventKeyframes, last, head, forward=forward)
        return messages, passed(sequence, sequence.momentKeyframes, last, head, forward=forward)

    def seek(self, position: float) -> None:
        """Move the playhead. The tracks follow before they are next drawn, even if the sequence is paused."""
        self.struct.headPosition = position
        self.element.changed |= {"playhead"}

    def pause(self) -> None:
        """Stop the playhead and the sounds where they are."""
        vars(self.struct)["paused"] = True
        self.sounds.pause(paused=True)

    def play(self) -> None:
        """Go on after a pause, or start again after the end."""
        struct = self.struct
        if struct.finished:
            is_backward = struct.headDirection < 0 and self.sequence is not None
            struct.headPosition = struct.sequence.length - 1 if is_backward else 0.0
        vars(struct).update(paused=False, finished=False)
        self.sounds.pause(paused=False)

    def run_event(self, event: str) -> None:
        """Run one of the sequence's events, if it has a function for it."""
        if sequence := self.sequence:
            self.call(getattr(sequence, f"event_{event}"), f"the {event} event")

    def call(self, function: Value, what: str) -> None:
        """Call an event's or a moment's function with the sequence instance as `self`, whatever it is bound to."""
        if is_nothing(function):
            return
        world = self.world
        what = f"{what} of the sequence {getattr(self.struct.sequence, 'name', '')}".rstrip()
        if isinstance(function, str):
            hint = did_you_mean(function, world.program.functions)
            raise GameError(f"{what} calls '{function}', and the game has no such function.{hint}")
        world.events.run_code(self.struct, partial(call, callee=world.functions.get(function)), what)

    def destroy(self) -> None:
        """Run the Destroy event, which happens only once even if that destroys the sequence again."""
        if not (self.is_destroyed or self.is_closed):
            self.is_destroyed = True
            self.run_event("destroy")

    def close(self) -> None:
        """Run the Clean Up event, stop the sounds, and destroy the instances that the sequence created."""
        if not self.is_closed:
            self.is_closed = True
            (self._room if self.element in self._room else self.world.scenery.sequences).remove(self.element)
            self.run_event("clean_up")
            self.instances.release()
            self.sounds.stop()
