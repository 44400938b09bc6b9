"""Advancing `image_index`.

Instances that show the same frame of the same sprite at the same speed share one playhead. So a room full of idle walls
costs one addition per step, and each wall's `image_index` is still exact.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Sprite
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.scenery.frame_times import FrameTimes, frame_times
from gmlike.engine.variables import NO_SPRITE, Real, SpriteSlot
from gmlike.values import EPSILON

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

_ANIMATION_END, _MESSAGE = EVENTS["animation_end"], EVENTS["broadcast_message"]


class Playhead:
    """A position in an animation. Only the Animator moves it."""

    __slots__ = ("index", "is_settled", "speed", "sprite", "time", "users", "wrapped")

    def __init__(
        self, index: float, speed: float = 0.0, sprite: Sprite | int = NO_SPRITE, time: float | None = None
    ) -> None:
        self.index = index
        self.speed = speed
        self.sprite = sprite
        # In a timed animation, `time` is what advances, and `index` is derived from it. None after `index` is written.
        self.time = time
        # Whether `time` and `index` are known to agree.
        self.is_settled = False
        # How many active instances share it.
        self.users = 0
        # Whether it passed either end in this step.
        self.wrapped = False

    def copy(self) -> Playhead:
        """The same position, with no users."""
        return Playhead(self.index, self.speed, self.sprite, self.time)


@not_game_state
@dataclass(frozen=True, slots=True)
class Rate:
    """How a sprite plays: `frames` go by every `steps` steps, out of `length`. It is timed if it has `times`."""

    frames: float
    steps: float
    length: int
    times: FrameTimes | None
    # What it was worked out from.
    sprite: Sprite | None = None
    game_speed: float = 0.0


def _rate_of(sprite: Sprite, world: World) -> Rate:
    is_timed = sprite.frames and (world.rules.animation_is_timed or sprite.frame_lengths or sprite.messages)
    times = frame_times(sprite.frames, sprite.frame_lengths, sprite.messages) if is_timed else None
    frames, steps = (sprite.frames_per_step, 1) if sprite.fps is None else (sprite.fps, world.clock.speed)
    return Rate(frames, steps, sprite.frames, times, sprite, world.clock.speed)


class Animator:
    """The playheads of a World's active instances."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.playheads: dict[Playhead, None] = {}
        # The playheads made since the last step, by their state. Another instance in the same state can share one.
        self._shareable: dict[tuple[float, float, int, float | None], Playhead] = {}
        # This step's and the last one's, by the `id` of the `sprite_index` that they were worked out for.
        self._rates: dict[int, Rate] = {}
        self._last_rates: dict[int, Rate] = {}
        # Keeps this step's values of `sprite_index` alive, so that no other gets one of their ids.
        self._rated: list[Sprite | int] = []
        self._rate_without_sprite = Rate(1 if world.rules.animates_without_sprite else 0, 1, 0, None)
        # The broadcast messages of this step, each with the instance whose sprite sends it.
        self.messages: list[tuple[Instance, str]] = []

    def refresh(self, instance: Instance) -> None:
        """Call this when an instance's sprite, speed or activation changes."""
        self.seek(instance, instance.__playhead__.index, instance.__playhead__.time)

    def seek(self, instance: Instance, index: float, time: float | None = None) -> None:
        """Give an instance a playhead at a frame."""
        old = instance.__playhead__
        if old.users:
            old.users -= 1
            if not old.users:
                del self.playheads[old]
        speed, sprite = instance.image_speed, instance.sprite_index
        if not instance.__active__:
            instance.__playhead__ = Playhead(index, speed, sprite, time)
            return
        if (playhead := self._shareable.get(state := (index, speed, id(sprite), time))) is None:
            playhead = self._shareable[state] = Playhead(index, speed, sprite, time)
        playhead.users += 1
        self.playheads[playhead] = None
        instance.__playhead__ = playhead

    def advance(self) -> None:
        """Move every animation on by a step, and run Animation End."""
        world = self.world
        self._shareable.clear()
        self._last_rates, self._rates = self._rates, {id(NO_SPRITE): self._rate_without_sprite}
        self._rated.clear()
        self.messages = []
        listeners = world.roster.listeners[_ANIMATION_END]
        # Only an Animation End event can tell that instances take turns.
        if listeners and world.rules.animation_is_timed and self._any_ends(listeners):
            self._advance_in_turn()
            return
        sent = self._advance(self.playheads)
        if sent and world.roster.listeners.get(_MESSAGE):
            self.messages = [(each, text) for each in world.roster.active for text in sent.get(each.__playhead__, ())]
        if listeners:
            world.events.perform_each([each for each in listeners if each.__playhead__.wrapped], _ANIMATION_END)

    def _any_ends(self, instances: list[Instance]) -> bool:
        trials = [playhead.copy() for playhead in dict.fromkeys(instance.__playhead__ for instance in instances)]
        self._advance(trials)
        return any(trial.wrapped for trial in trials)

    def _advance_in_turn(self) -> None:
        """Advance instances one at a time, each followed by its Animation End. Those made meanwhile advance too."""
        roster = self.world.roster
        # No playhead moves here. Its instances move to its successor, which is worked out once.
        successors: dict[Playhead, tuple[Playhead, Sequence[str]]] = {}
        still: set[Playhead] = set()
        for instance in roster.and_arrivals(list(roster.active), roster.active):
            if not instance.__active__:
                continue
            playhead = instance.__playhead__
            if _ANIMATION_END in instance.__blueprint__.handlers:
                self._take_turn(instance)
            elif playhead not in still:
                if playhead not in successors:
                    successor = playhead.copy()
                    successors[playhead] = successor, self._advance([successor]).get(successor, ())
                successor, messages = successors[playhead]
                if (successor.index, successor.time) == (playhead.index, playhead.time) and not messages:
                    still.add(playhead)
                self._move(instance, successor, messages)

    def _take_turn(self, instance: Instance) -> None:
        playhead, events = instance.__playhead__.copy(), self.world.events
        times = self._rate(sprite := playhead.sprite).times
        # An index out of range is wrapped first, with an event of its own. The step is then still the old sprite's.
        if times and self._settle(playhead, times):
            self._move(instance, playhead, ())
            events.perform(instance, _ANIMATION_END)
            playhead = instance.__playhead__.copy()
            playhead.sprite = sprite
            self._settle(playhead, times)
        self._move(instance, playhead, self._advance([playhead]).get(playhead, ()))
        if playhead.wrapped and instance.__active__:
            events.perform(instance, _ANIMATION_END)

    def _move(self, instance: Instance, position: Playhead, messages: Sequence[str]) -> None:
        self.seek(instance, position.index, position.time)
        if messages and self.world.roster.listeners.get(_MESSAGE):
            self.messages += [(instance, text) for text in messages]

    def _advance(self, playheads: Iterable[Playhead]) -> dict[Playhead, list[str]]:
        """Move playheads on by a step, and return the broadcast messages that they pass."""
        world, rates, is_timed = self.world, self._rates, self.world.rules.animation_is_timed
        sent: dict[Playhead, list[str]] = {}
        for playhead in playheads:
            rate = rates.get(id(playhead.sprite)) or self._rate(playhead.sprite)
            frames, steps, length, times = rate.frames, rate.steps, rate.length, rate.times
            if times is None:
                index = playhead.index + playhead.speed * frames / steps
                if world.single_precision:
                    index = world.narrow(index)
                playhead.wrapped = index >= length or index < 0
                playhead.index = self._wrap(index, length) if playhead.wrapped else index
                playhead.time = None
                continue
            was_outside = (not playhead.is_settled or playhead.index >= length) and self._settle(playhead, times)
            start, passed, duration = playhead.time or 0.0, playhead.speed * (frames / steps), times.duration
            end = start + passed if is_timed else world.narrow(start + passed)
            playhead.wrapped = was_outside or end >= duration or end < 0
            # The quotient is rounded even when no lap ends, and its last bit decides when a frame changes.
            playhead.time = time = end / duration % 1.0 * duration if is_timed else world.narrow(end % duration)
            if times.is_plain:
                playhead.index = time
            else:
                playhead.index = world.narrow(times.index_at(time))
                if messages := times.messages_between(start, time, backward=passed < 0):
                    sent[playhead] = messages
        return sent

    def _settle(self, playhead: Playhead, times: FrameTimes) -> bool:
        """Make the time agree with an index or a sprite that the game wrote. True if the index was out of range."""
        index, playhead.is_settled = playhead.index, True
        time = times.start_of(index) if playhead.time is None else playhead.time
        if 0 <= time < times.duration and abs(index - times.index_at(time)) <= EPSILON:
            playhead.time = time
            return False
        time = times.time_at(index)
        playhead.time = time / times.duration % 1.0 * times.duration
        playhead.index = times.index_at(playhead.time)
        return time >= times.duration or time < 0

    def _rate(self, value: Sprite | int) -> Rate:
        if rate := self._rates.get(id(value)):
            return rate
        world = self.world
        if (sprite := world.catalog.find(Sprite, value)) is None:
            rate = self._rate_without_sprite
        else:
            if sprite.image_type in ("swf", "spine"):
                if any(each.sprite_index is value for each in world.roster.listeners[_ANIMATION_END]):
                    raise sprite.unsupported("frames")
                world.console.stand_in(sprite.name, "It is not animated, so image_index does not follow its frames.")
            rate = self._last_rates.get(id(value))
            if rate is None or rate.sprite is not sprite or rate.game_speed != world.clock.speed:
                rate = _rate_of(sprite, world)
        self._rates[id(value)] = rate
        self._rated.append(value)
        return rate

    def _wrap(self, index: float, length: int) -> float:
        index += length if index < 0 else -length
        if length and not 0 <= index < length and self.world.rules.animation_wraps_fully and math.isfinite(index):
            index %= length
        return self.world.narrow(index)


class AnimationSpeed(Real):
    """`image_speed`."""

    def __set__(self, instance: Instance, value: float) -> None:
        if (speed := self.stored(instance, value)) != instance.image_speed:
            instance.__dict__[self.name] = speed
            instance.world.animator.refresh(instance)


class AnimatedSprite(SpriteSlot):
    """`sprite_index`."""

    def __set__(self, instance: Instance, value: Sprite | float | None) -> None:
        before = instance.sprite_index
        super().__set__(instance, value)
        if instance.__active__ and instance.sprite_index is not before:
            instance.world.animator.refresh(instance)
