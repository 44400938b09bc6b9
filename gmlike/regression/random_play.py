"""Simulated players that give random input, which is the same for the same seed."""

from __future__ import annotations

import bisect
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from gmlike.assets import EventType, Game
from gmlike.assets.keys import ANY_KEY, NO_KEY, VIRTUAL_KEYS, key_code
from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.host.display import Display
from gmlike.engine.host.keyboard_mouse import KEY_CODES, MOUSE_BUTTONS
from gmlike.engine.world import World
from gmlike.regression import strokes
from gmlike.regression.players import Controls, Player

Item = TypeVar("Item")

_DEFAULT_WEIGHTS = {"left": 4, "right": 4, "up": 3, "down": 2, "A": 2, "D": 2, "W": 2, "S": 1, "space": 3, "enter": 1}
_MENTIONED_WEIGHT = 4
# Escape quits most games, and the other two are not keys.
_NEVER_PRESSED = (VIRTUAL_KEYS["vk_escape"], NO_KEY, ANY_KEY)
KEY_EVENTS = (EventType.KEY, EventType.KEY_PRESS, EventType.KEY_RELEASE)
_MENTION = re.compile(r"""\b(vk_\w+)|\bord\s*\(\s*["']([A-Z0-9])["']\s*\)""", re.ASCII)
_MAX_KEYS_AT_ONCE = 3
# For each axis, the keys that go one way and those that go the other.
_AXES = [
    [(key_code(arrow), key_code(letter)) for arrow, letter in directions]
    for directions in ((("left", "A"), ("right", "D")), (("up", "W"), ("down", "S")))
]
_STEERING_KEYS = {key for directions in _AXES for direction in directions for key in direction}


class Dice:
    """Random choices that are the same for the same seed on every system. They never use the game's generator."""

    def __init__(self, seed: int) -> None:
        # Only `random()` is used, since no other method's sequence is guaranteed across Python versions.
        # The modulo is there because `Random` ignores a seed's sign.
        self.fraction = random.Random(seed % 2**32).random

    def happens(self, chance: float) -> bool:
        """True with this probability."""
        return self.fraction() < chance

    def below(self, limit: float) -> int:
        """A whole number from 0 up to, but not including, the limit."""
        return int(self.fraction() * limit)

    def between(self, lowest: int, highest: int) -> int:
        """A whole number, with both ends included."""
        return lowest + self.below(highest - lowest + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        """One of the items."""
        return items[self.below(len(items))]

    def weighted(self, items: Sequence[Item], weight: Callable[[Item], float]) -> Item:
        """One of the items, each as likely as its weight."""
        totals = list(accumulate(map(weight, items)))
        return items[bisect.bisect(totals, self.fraction() * totals[-1], hi=len(items) - 1)]


class RandomPlayer(Player):
    """Taps and holds keys, and moves and clicks the mouse. It makes gestures if the game has events for them."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)
        # Each key is repeated as many times as its weight.
        self._keys: list[int] = []
        # The step at which each held key and button is released.
        self._key_ends: dict[int, int] = {}
        self._button_ends: dict[int, int] = {}
        self._mouse = self._mouse_target = (0, 0)
        # What is left of the gesture that is being made.
        self._gesture: list[strokes.Touch] = []

    def choose(self, world: World) -> Controls:
        self._keys = self._keys or weighted_keys(world.game)
        speed = world.clock.speed
        if len(self._key_ends) < _MAX_KEYS_AT_ONCE and self._dice.happens(4 / speed):
            self._hold(self._key_ends, self._dice.choice(self._keys), speed)
        if not self._button_ends and self._dice.happens(0.7 / speed):
            self._hold(self._button_ends, MOUSE_BUTTONS["mb_left" if self._dice.happens(0.8) else "mb_right"], speed)
        if self.step == 1 or self._dice.happens(1 / speed):
            width, height = world.part(Display).size
            self._mouse_target = (self._dice.below(width), self._dice.below(height))
            self._aim_at_ui(world)
        (x, y), (target_x, target_y) = self._mouse, self._mouse_target
        self._mouse = (x + int((target_x - x) / 3), y + int((target_y - y) / 3))
        self._key_ends = {key: end for key, end in self._key_ends.items() if end > self.step}
        self._button_ends = {button: end for button, end in self._button_ends.items() if end > self.step}
        if not self._gesture and strokes.are_wanted(world) and self._dice.happens(2 / speed):
            self._gesture = strokes.random_gesture(world, self._dice)
        if self._gesture:
            return Controls(tuple(sorted(self._key_ends)), *self._gesture.pop(0))
        return Controls(tuple(sorted(self._key_ends)), self._mouse, tuple(self._button_ends))

    def _aim_at_ui(self, world: World) -> None:
        """Half the time, go to an instance on a UI layer. Menus are small, and a game may wait at one for ever."""
        on_ui = [each for each in world.roster.active if each.__space__ and outline_of(each)] if world.rooms.ui else []
        if on_ui and self._dice.happens(0.5):
            chosen = self._dice.choice(on_ui)
            area, port, _ = world.scenery.views.ui_projection(chosen.__space__)
            left, top, right, bottom = box_of(chosen)
            across, down = (left + right) / 2 / area.width, (top + bottom) / 2 / area.height
            if 0 <= across <= 1 and 0 <= down <= 1:
                self._mouse_target = round(port.x + across * port.width), round(port.y + down * port.height)

    def _hold(self, ends: dict[int, int], code: int, speed: float) -> None:
        shortest, longest = (0.05, 0.2) if self._dice.happens(0.4) else (0.2, 1.5)
        seconds = shortest + (longest - shortest) * self._dice.fraction()
        ends.setdefault(code, self.step + max(round(seconds * speed), 1))


class SteeringPlayer(RandomPlayer):
    """Keeps moving, mostly diagonally, so as to hit corners. It presses the arrow keys and WASD together."""

    _next_turn = 0
    _steering = Controls()

    def choose(self, world: World) -> Controls:
        if self.step >= self._next_turn:
            self._keys = self._keys or [key for key in weighted_keys(world.game) if key not in _STEERING_KEYS]
            keys = {key for directions in _AXES if self._dice.happens(0.8) for key in self._dice.choice(directions)}
            keys.update(self._dice.choice(self._keys) for _ in range(2) if self._dice.happens(0.3))
            self._next_turn = (
                self.step + 1 + self._dice.below(world.clock.speed * (0.2 if self._dice.happens(0.6) else 1))
            )
            self._steering = Controls(tuple(sorted(keys)))
        return self._steering


def mentioned_keys(game: Game) -> tuple[int, ...]:
    """The keys named in a game's GML or its `random_keys` that are safe to press."""
    mentioned = {int(event.number) for asset in game.objects for event in asset.events if event.type in KEY_EVENTS}
    # Reading timelines or Python too would change the input that an existing game gets from a seed.
    for code in replace(game, timelines=()).gml():
        for name, character in _MENTION.findall(code.text):
            mentioned.add(ord(character) if character else VIRTUAL_KEYS.get(name, NO_KEY))
    return tuple(sorted(mentioned.union(game.random_keys).intersection(KEY_CODES).difference(_NEVER_PRESSED)))


def weighted_keys(game: Game) -> list[int]:
    """The keys worth pressing, each repeated in proportion to how likely it is to matter."""
    weights = {key_code(name): weight for name, weight in _DEFAULT_WEIGHTS.items()}
    for key in mentioned_keys(game):
        weights[key] = weights.get(key, 0) + _MENTIONED_WEIGHT
    return [key for key in sorted(weights) for _ in range(weights[key])]
