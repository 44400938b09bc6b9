"""Advancing `image_index`.

Instances that show the same frame of the same sprite at the same speed share one playhead. So a room full of idle walls
costs one addition per step, and each wall's `image_index` is still exact.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Sprite
from gmlike.engine.scenery.frame_times import FrameTimes
from gmlike.engine.variables import NO_SPRITE, Real, SpriteSlot

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

_ANIMATION_END, _MESSAGE = EVENTS["animation_end"], EVENTS["broadcast_message"]


class Playhead:
    """A position in an animation. Only the Animator moves it."""

    __slots__ = ("index", "speed", "sprite", "time", "users", "wrapped")

    def __init__(
        self, index: float, speed: float = 0.0, sprite: Sprite | int = NO_SPRITE, time: float | None = None
    ) -> None:
        self.index = index
        self.speed = speed
        self.sprite = sprite
        # For a sprite with stretched frames or messages, `time` is what advances, and `index` is derived from it.
        self.time = time
        # How many active instances share it.
        self.users = 0
        # Whether it passed either end in this step.
        self.wrapped = False


class Animator:
    """The playheads of a World's active instances."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.playheads: dict[Playhead, None] = {}
        # The playheads made since the last step, by their state. Another instance in the same state can share one.
        self._shareable: dict[tuple[float, float, Sprite | int, float | None], Playhead] = {}
        # The broadcast messages of this step, each with the instance whose sprite sends it.
        self.messages: list[tuple[Instance, str]] = []

    def seek(self, instance: Instance, index: float) -> None:
        """Give an instance a playhead at a frame. Also call this when its sprite, speed or activation changes."""
        old = instance.__playhead__
        if old.users:
            old.users -= 1
            if not old.users:
                del self.playheads[old]
        # Keep the time if possible: recomputing it from the index could round it.
        time = old.time if old.index == index and old.sprite is instance.sprite_index else None
        state = index, instance.image_speed, instance.sprite_index, time
        if not instance.__active__:
            instance.__playhead__ = Playhead(*state)
            return
        if (playhead := self._shareable.get(state)) is None:
            playhead = self._shareable[state] = Playhead(*state)
        playhead.users += 1
        self.playheads[playhead] = None
        instance.__playhead__ = playhead

    def advance(self) -> None:
        """Move every animation on by a step, and run Animation End."""
        world = self.world
        self._shareable.clear()
        rates: dict[Sprite | int, tuple[float, float, int, FrameTimes | None]] = {}
        sent: dict[Playhead, list[str]] = {}
        for playhead in self.playheads:
            if (rate := rates.get(playhead.sprite)) is None:
                rate = rates[playhead.sprite] = self._rate(playhead.sprite)
            frames, steps, count, times = rate
            if times is not None:
                if messages := self._advance_in_time(playhead, times, playhead.speed * (frames / steps)):
                    sent[playhead] = messages
                continue
            index = playhead.index + playhead.speed * frames / steps
            if world.single_precision:
                index = world.narrow(index)
            playhead.wrapped = index >= count or index < 0
            playhead.index = self._wrap(index, count) if playhead.wrapped else index
        senders = world.roster.active if sent and world.roster.listeners.get(_MESSAGE) else ()
        self.messages = [(sender, text) for sender in senders for text in sent.get(sender.__playhead__, ())]
        ended = [instance for instance in world.roster.listeners[_ANIMATION_END] if instance.__playhead__.wrapped]
        world.events.perform_each(ended, _ANIMATION_END)

    def _advance_in_time(self, playhead: Playhead, times: FrameTimes, passed: float) -> list[str]:
        """Advance a playhead by time rather than by frames, and return the broadcast messages that it passes."""
        start = times.time_at(playhead.index) if playhead.time is None else playhead.time
        end = self.world.narrow(start + passed)
        playhead.wrapped = end >= times.duration or end < 0
        playhead.time = self.world.narrow(end % times.duration)
        playhead.index = self.world.narrow(times.index_at(playhead.time))
        return times.messages_between(start % times.duration, playhead.time, backward=passed < 0)

    def _rate(self, value: Sprite | int) -> tuple[float, float, int, FrameTimes | None]:
        """(frames, steps, count, times): `frames` go by every `steps` steps, out of `count`; `times` if needed."""
        if (sprite := self.world.catalog.find(Sprite, value)) is None:
            return 1, 1, 0, None
        times = FrameTimes(sprite) if sprite.frames and (sprite.frame_lengths or sprite.messages) else None
        if sprite.fps is None:
            return sprite.frames_per_step, 1, sprite.frames, times
        return sprite.fps, self.world.clock.speed, sprite.frames, times

    def _wrap(self, index: float, count: int) -> float:
        index += count if index < 0 else -count
        # Before GameMaker 2.3, an index far out of range comes back by only `count` per step.
        if count and not 0 <= index <= count and self.world.profile.dialect == "2.3" and math.isfinite(index):
            index %= count
        return self.world.narrow(index)


class AnimationSpeed(Real):
    """`image_speed`."""

    def __set__(self, instance: Instance, value: float) -> None:
        if (speed := self.stored(instance, value)) != instance.image_speed:
            instance.__dict__[self.name] = speed
            instance.world.animator.seek(instance, instance.image_index)


class AnimatedSprite(SpriteSlot):
    """`sprite_index`."""

    def __set__(self, instance: Instance, value: Sprite | int | None) -> None:
        before = instance.sprite_index
        super().__set__(instance, value)
        if instance.__active__ and instance.sprite_index is not before:
            instance.world.animator.seek(instance, instance.image_index)
