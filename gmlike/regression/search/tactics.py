"""Ways to play for a second or two, each of which suits some kind of game. A run strings them together at random."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from typing import TypeAlias

from gmlike.assets.keys import ANY_KEY, key_code
from gmlike.engine.drawing.commands import Point
from gmlike.engine.host.display import Display
from gmlike.engine.host.keyboard_mouse import KEY_CODES, MOUSE_BUTTONS
from gmlike.engine.world import World
from gmlike.gml.counters import Counters
from gmlike.regression import aiming, strokes
from gmlike.regression.players import Controls, Pad
from gmlike.regression.random_play import KEY_EVENTS, Dice, SteeringPlayer
from gmlike.regression.search import pointing
from gmlike.regression.search.hints import Hints

Keys: TypeAlias = Iterator[set[int]]
# A position in the window, and the buttons that are down.
Clicks: TypeAlias = Iterator[tuple[Point, tuple[int, ...]]]

_LEFT, _RIGHT, _UP, _DOWN = ({key_code(arrow), key_code(letter)} for arrow, letter in zip(
    ("left", "right", "up", "down"), "ADWS", strict=True
))  # fmt: skip
_SIDEWAYS = _LEFT | _RIGHT
_DIRECTIONS = _SIDEWAYS | _UP | _DOWN
_JUMPS = {key_code(name) for name in ("space", "up", "W", "Z", "X")}
# These often leave, pause or restart the game.
_DISRUPTIVE = {key_code(name) for name in ("escape", "R", "P", "Q", "backspace", *(f"f{n}" for n in range(1, 13)))}
_TEXTS = ("a", "Ab", "1", "42", " ", "\b", "hello world")
_MAX_THRESHOLDS = 6


class Tactician:
    """Chooses one run's input, step by step, from what the World shows."""

    def __init__(
        self, world: World, hints: Hints, counters: Counters, known: Container[object], dice: Dice, before: Controls
    ) -> None:
        self._world, self._hints, self._counters, self._known, self._dice = world, hints, counters, known, dice
        self._controls = before.continued()
        self._areas: list[tuple[aiming.Space, Point]] = []
        self._is_disruptive = dice.happens(0.15)

    def play(self, *, steers: bool) -> Iterator[Controls]:
        """Endless input. With `steers`, it mostly runs into corners."""
        dice = self._dice
        # The direction that led to something new is likely to lead to more.
        if (heading := _DIRECTIONS.intersection(self._controls.keys)) and dice.happens(0.4):
            for actions in itertools.islice(self._actions(), dice.between(30, 120)):
                self._controls = replace(self._controls, keys=tuple(sorted(heading | actions)))
                yield self._controls
        while True:
            length = dice.between(15, 90)
            if steers and self._hints.player(self._world):
                tactic = self._steer()
            elif (self._hints.buttons or self._hints.axes) and dice.happens(0.12):
                tactic = self._use_gamepad()
            elif dice.happens(0.08):
                tactic, length = itertools.repeat(Controls(mouse=self._controls.mouse)), 2 * length
            else:
                tactic = self._use_keys_and_mouse()
            for self._controls in itertools.islice(tactic, length):
                yield self._controls
                # A game may test an area only while a button is down.
                if self._counters.areas:
                    self._areas = pointing.tested_areas(self._world, self._counters) or self._areas

    def _steer(self) -> Iterator[Controls]:
        player = SteeringPlayer(self._dice.below(2**32))
        for player.step in itertools.count(1):
            yield replace(player.choose(self._world), mouse=self._controls.mouse)

    def _use_keys_and_mouse(self) -> Iterator[Controls]:
        dice, hints = self._dice, self._hints
        uses_mouse = hints.reads_mouse and dice.happens(0.6)
        tactics = [self._mash, self._tap, self._run, self._run, self._seek, self._seek]
        keys = itertools.repeat(set()) if uses_mouse and dice.happens(0.4) else dice.choice(tactics)()
        clicks = self._click() if uses_mouse else itertools.repeat((self._controls.mouse, ()))
        for held, (mouse, buttons) in zip(keys, clicks, strict=False):
            wheel = dice.choice((-1, 1)) if hints.reads_wheel and dice.happens(0.03) else 0
            typed = dice.choice(_TEXTS) if hints.reads_text and dice.happens(0.1) else ""
            controls = Controls(tuple(sorted(held)), mouse, buttons, wheel, typed, self._released_pads())
            # The same object, so that long input takes little memory.
            yield self._controls if controls == self._controls else controls

    def _released_pads(self) -> tuple[Pad, ...]:
        return tuple(Pad(pad.slot) for pad in self._controls.gamepads if self._dice.happens(0.99))

    def _keys(self) -> list[int]:
        """The keys that the game has asked about in this run or has events for, or else those that it may."""
        listeners = self._world.roster.listeners.items()
        asked = {event.number for event, instances in listeners if instances and event.type in KEY_EVENTS}
        asked.update(self._counters.keys)
        keys = [key for key in KEY_CODES if key > ANY_KEY and key in asked]
        if not keys or ANY_KEY in asked or self._dice.happens(0.1):
            keys += self._hints.keys
        return keys if self._is_disruptive else [key for key in keys if key not in _DISRUPTIVE] or keys

    def _direction(self, both: set[int]) -> set[int]:
        """The arrow key or the letter for a direction: whichever the game reads."""
        return {self._dice.choice([key for key in self._keys() if key in both] or sorted(both))}

    def _pulses(self, keys: list[int], chance: float) -> Keys:
        """Each key is pressed now and then, for a tap or for a while."""
        dice, ends = self._dice, dict[int, int]()
        for step in itertools.count():
            if keys and dice.happens(chance):
                ends.setdefault(dice.choice(keys), step + dice.between(1, dice.choice((4, 20, 45))))
            ends = {key: end for key, end in ends.items() if end > step}
            yield set(ends)

    def _mash(self) -> Keys:
        return self._pulses(self._keys(), self._dice.choice((0.1, 0.3)))

    def _tap(self) -> Keys:
        """One key at a time, as in a menu or a puzzle."""
        gap = self._dice.choice((1, 3, 12))
        while True:
            key = self._dice.choice(self._keys())
            for _ in range(self._dice.choice((1, 1, 2, 4))):
                yield from [{key}] * 2 + [set()] * gap

    def _actions(self) -> Keys:
        keys = [key for key in self._keys() if key not in _SIDEWAYS]
        jumps = [key for key in keys if key in _JUMPS]
        return self._pulses(jumps if self._dice.happens(0.4) else keys, self._dice.choice((0, 0.05, 0.15, 0.4)))

    def _run(self) -> Keys:
        """Run one way, most often away from where the player began, and jump or act now and then."""
        player = self._hints.player(self._world)
        onward = _LEFT if player and player.x < player.xstart else _RIGHT
        direction = self._direction(self._dice.choice((_LEFT, _RIGHT, onward, onward)))
        return (direction | actions for actions in self._actions())

    def _seek(self) -> Keys:
        """Head for an instance, preferably of an object that the player has not touched."""
        dice, world = self._dice, self._world
        player = self._hints.player(world)
        others = [each for each in world.roster.active if each is not player]
        if not (player and others):
            yield from self._mash()
            return
        names = list(dict.fromkeys(each.__asset_name__ for each in others))
        room = world.rooms.current.name
        untouched = [name for name in names if ("touch", room, name) not in self._known]
        name = dice.choice(untouched if untouched and dice.happens(0.7) else names)
        candidates = [each for each in others if each.__asset_name__ == name]
        nearest = min(candidates, key=lambda each: abs(each.x - player.x) + abs(each.y - player.y))
        target = nearest if dice.happens(0.7) else dice.choice(candidates)
        left, right, up, down = map(self._direction, (_LEFT, _RIGHT, _UP, _DOWN))
        is_level = dice.happens(0.3)
        for actions in self._actions():
            (x, y), (goal_x, goal_y) = aiming.centre(player), aiming.centre(target)
            held = set() if abs(goal_x - x) < 4 else left if goal_x < x else right
            if is_level:
                yield held | actions
            else:
                yield held | (set() if abs(goal_y - y) < 4 else up if goal_y < y else down) | actions - _DIRECTIONS

    def _click(self) -> Clicks:
        dice, point = self._dice, self._controls.mouse
        while True:
            if strokes.are_wanted(self._world) and dice.happens(0.6):
                for point, buttons in strokes.random_gesture(self._world, dice):
                    yield point, buttons
                continue
            if (aim := self._aim()) is not None:
                point = aim
            elif dice.happens(0.7):
                yield from self._cross_thresholds()
                point = self._controls.mouse
            else:
                width, height = self._world.part(Display).size
                point = float(dice.below(width)), float(dice.below(height))
            button = (MOUSE_BUTTONS[dice.choice(["mb_left"] * 12 + ["mb_right"] * 3 + ["mb_middle"])],)
            yield from [(point, ())] * dice.choice((1, 2, 6)) + [(point, button)] * dice.choice((2, 2, 2, 25))
            if dice.happens(0.15):
                point = self._aim() or point
                yield from [(point, button)] * 2
            yield from [(point, ())] * dice.choice((1, 2, 10))

    def _aim(self) -> Point | None:
        world, hints, dice = self._world, self._hints, self._dice
        active = world.roster.active

        def readers() -> Point | None:
            reading = [each for each in active if not hints.mouse_readers.isdisjoint(each.__blueprint__.names)]
            return aiming.on_instance(world, world.roster.phases["hover"] + reading, dice)

        def area() -> Point | None:
            if not self._areas:
                return None
            space, middle = dice.choice(self._areas)
            return aiming.to_window(world, space, *middle)

        sources: list[Callable[[], Point | None]] = [
            *[readers, area] * 3,
            lambda: pointing.on_drawing(world, dice),
            lambda: aiming.on_instance(world, active, dice),
            lambda: None,
        ]
        return dice.choice(sources)() or dice.choice(sources)()

    def _cross_thresholds(self) -> Clicks:
        """Make a chain such as `mouse_x > a && mouse_x < b && ...` true, one operand at a time."""
        last, point = None, self._controls.mouse
        # The chain may be tested only as a button goes down, or as it comes up.
        patterns: list[list[tuple[int, ...]]] = [[()], [(), (1,)], [(1,), ()]]
        clicks = self._dice.choice(patterns)
        for _ in range(_MAX_THRESHOLDS):
            yield from ((point, buttons) for buttons in clicks)
            options = sorted(pointing.past_thresholds(self._world, self._counters))
            # The next operand of the same chain has one of the next counters.
            options = [(number, point) for number, point in options if last is None or 0 < number - last <= 7]
            if not options:
                return
            last, point = self._dice.choice(options) if last is None else options[0]

    def _use_gamepad(self) -> Iterator[Controls]:
        dice, axes = self._dice, dict[int, float]()
        slot = self._controls.gamepads[0].slot if self._controls.gamepads else dice.choice((0, 0, 0, 0, 1, 4))
        for held in self._pulses(self._hints.buttons, 0.2):
            if self._hints.axes and dice.happens(0.15):
                axes[dice.choice(self._hints.axes)] = dice.choice((-1.0, -0.6, 0.0, 0.6, 1.0))
            pad = Pad(slot, buttons=tuple((button, 1.0) for button in sorted(held)), axes=tuple(sorted(axes.items())))
            yield Controls(mouse=self._controls.mouse, gamepads=(pad,))
