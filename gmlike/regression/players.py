"""The player's input for one step, and simulated players that supply it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets.keys import key_name
from gmlike.engine.host.dialogs import Answer, Dialogs
from gmlike.engine.host.gamepads import AXES, BUTTONS, Gamepads
from gmlike.engine.host.keyboard_mouse import MOUSE_BUTTONS
from gmlike.engine.world import World
from gmlike.regression.encoding import Json, encode_number
from gmlike.regression.scenes import Scene, SceneLog

if TYPE_CHECKING:
    from gmlike.regression.setups import Setup

_GAMEPAD_NAMES = {number: name for name, number in (BUTTONS | AXES).items()}


class Pad(NamedTuple):
    """A connected gamepad. Buttons and axes are pairs of a `gp_` number and a value, in ascending order."""

    slot: int
    description: str = "Gamepad"
    buttons: tuple[tuple[int, float], ...] = ()
    axes: tuple[tuple[int, float], ...] = ()

    def apply(self, gamepads: Gamepads) -> None:
        """Set the slot's gamepad to this state. If it was already connected, the game sees no reconnection."""
        gamepads.connect(self.slot, self.description)
        for button, pressure in self.buttons:
            gamepads.press(self.slot, button, pressure)
        for axis, value in self.axes:
            gamepads.set_axis(self.slot, axis, value)

    def encode(self) -> dict[str, Json]:
        """The gamepad in the format of traces and input files."""
        entry: dict[str, Json] = {"slot": self.slot, "description": self.description}
        for key, pairs in (("buttons", self.buttons), ("axes", self.axes)):
            if pairs:
                entry[key] = {_GAMEPAD_NAMES[number]: encode_number(value) for number, value in pairs}
        return entry


def _connected(gamepads: Gamepads) -> tuple[Pad, ...]:
    return tuple(
        Pad(number, slot.description, tuple(sorted(slot.buttons.items())), tuple(sorted(slot.axes.items())))
        for number, slot in enumerate(gamepads.slots)
        if slot.connected
    )


@dataclass(frozen=True)
class Controls:
    """What the player is doing during one step. Keys and buttons are codes, in ascending order."""

    keys: tuple[int, ...] = ()
    mouse: tuple[float, float] = (0, 0)
    buttons: tuple[int, ...] = ()
    # These two last for one step only.
    wheel: float = 0
    typed: str = ""
    gamepads: tuple[Pad, ...] = ()
    # Keys that were both pressed and released, and so are never down. This too lasts for one step.
    tapped: tuple[int, ...] = ()
    # Changes to make to the game just before the step.
    scene: Scene = ()
    # The answers to the step's dialogs, in order.
    answers: tuple[Answer, ...] = ()

    @classmethod
    def of(cls, world: World) -> Controls:
        """What the player did during a World's latest step."""
        keyboard, mouse = world.keyboard, world.mouse
        keys, buttons = tuple(sorted(keyboard.held)), tuple(sorted(mouse.held))
        pads, scene = _connected(world.gamepads), world.part(SceneLog).latest
        answers = world.part(Dialogs).latest
        return cls(keys, (mouse.x, mouse.y), buttons, mouse.wheel, keyboard.typed, pads, scene=scene, answers=answers)

    def continued(self) -> Controls:
        """The next step's controls, if the player does nothing new."""
        if self.wheel or self.typed or self.tapped or self.scene or self.answers:
            return replace(self, wheel=0, typed="", tapped=(), scene=(), answers=())
        return self

    def apply(self, world: World, before: Controls) -> None:
        """Send a World what has changed, as a real keyboard and mouse would."""
        if self.keys != before.keys:
            world.keyboard.hold(*self.keys)
        if self.mouse != before.mouse:
            world.mouse.move(*self.mouse)
        if self.buttons != before.buttons:
            world.mouse.hold(*self.buttons)
        if self.gamepads != before.gamepads:
            for slot in sorted({pad.slot for pad in before.gamepads} - {pad.slot for pad in self.gamepads}):
                world.gamepads.disconnect(slot)
            for pad in self.gamepads:
                pad.apply(world.gamepads)
        for key in self.tapped:
            world.keyboard.simulate_press(key)
            world.keyboard.simulate_release(key)
        world.mouse.scroll(self.wheel)
        world.keyboard.type(self.typed)
        if self.answers:
            world.part(Dialogs).supply(self.answers, world.clock.step + 1)
        if self.scene:
            world.part(SceneLog).apply(self.scene)

    def changes(self, before: Controls) -> dict[str, Json]:
        """What has changed since `before`, in the format of traces and input files."""
        changes: dict[str, Json] = {}
        if self.keys != before.keys:
            changes["keys"] = [key_name(code) for code in self.keys]
        if self.mouse != before.mouse:
            changes["mouse"] = [encode_number(coordinate) for coordinate in self.mouse]
        if self.buttons != before.buttons:
            changes["buttons"] = [name for name, code in MOUSE_BUTTONS.items() if code in self.buttons]
        if self.wheel:
            changes["wheel"] = encode_number(self.wheel)
        if self.typed:
            changes["typed"] = self.typed
        if self.tapped:
            changes["tapped"] = [key_name(code) for code in self.tapped]
        if self.gamepads != before.gamepads:
            changes["gamepads"] = [pad.encode() for pad in self.gamepads]
        if self.scene:
            changes["scene"] = [change.encode() for change in self.scene]
        if self.answers:
            changes["answers"] = list(self.answers)
        return changes

    def held(self) -> list[str]:
        """The names of the keys and buttons that are down, and of the sticks that are pushed."""
        names = [key_name(code) for code in (*self.keys, *self.tapped)]
        names += [name for name, code in MOUSE_BUTTONS.items() if code in self.buttons]
        for pad in self.gamepads:
            names += [_GAMEPAD_NAMES[number] for number, _ in pad.buttons]
            names += [f"{_GAMEPAD_NAMES[number]}={value:.2g}" for number, value in pad.axes if value]
        return names


class Player(ABC):
    """Plays one run of a game, a step at a time."""

    controls = Controls()
    # The step that `feed` last supplied input for. The first is 1.
    step = 0

    def feed(self, world: World) -> Controls:
        """Set the World's input for its next step, and return it."""
        self.step += 1
        before, self.controls = self.controls, self.choose(world)
        if self.controls is not before:
            self.controls.apply(world, before)
        return self.controls

    @abstractmethod
    def choose(self, world: World) -> Controls:
        """The controls for `self.step`."""


@dataclass
class ScriptedPlayer(Player):
    """Follows a script: each listed step's controls apply until the next listed step."""

    script: Mapping[int, Controls]
    # When the script comes from a trace: how that run began, and its last step.
    setup: Setup | None = None
    length: int | None = None
    # Set the mouse position on every step. A trace holds where the game saw it, which overrides `window_mouse_set`.
    pins_mouse: bool = False
    # When it comes from an input file: the answers to the dialogs that the game shows as it starts.
    start_answers: tuple[Answer, ...] = ()

    def setup_or(self, default: Setup) -> Setup:
        """How a trace's run began; for an input file, the default with the file's answers."""
        return self.setup or replace(default, answers=self.start_answers)

    def inputs(self) -> list[Controls]:
        """The controls of each step from step 1, up to the trace's end or the script's last change."""
        steps = range(1, 1 + (max(self.script, default=0) if self.length is None else self.length))
        held = accumulate(steps, lambda before, step: self.script.get(step) or before.continued(), initial=Controls())
        return list(held)[1:]

    def choose(self, world: World) -> Controls:
        controls = self.script.get(self.step) or self.controls.continued()
        if self.pins_mouse:
            world.mouse.move(*controls.mouse)
        return controls
