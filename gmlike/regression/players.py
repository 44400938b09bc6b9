"""Stand-ins for the person at the keyboard."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gmlike.assets.keys import key_name
from gmlike.engine.inputs import MOUSE_BUTTONS
from gmlike.engine.world import World
from gmlike.regression.encoding import Json, encode_number


@dataclass(frozen=True)
class Controls:
    """What the player is doing during one step. Keys and buttons are codes, in rising order."""

    keys: tuple[int, ...] = ()
    mouse: tuple[float, float] = (0, 0)
    buttons: tuple[int, ...] = ()
    # These two last for one step only.
    wheel: float = 0
    typed: str = ""

    @classmethod
    def of(cls, world: World) -> Controls:
        """What the player did during a World's latest step."""
        keyboard, mouse = world.keyboard, world.mouse
        keys, buttons = tuple(sorted(keyboard.held)), tuple(sorted(mouse.held))
        return cls(keys, (mouse.x, mouse.y), buttons, mouse.wheel, keyboard.typed)

    def continued(self) -> Controls:
        """The next step's controls, if the player does nothing new."""
        return Controls(self.keys, self.mouse, self.buttons) if self.wheel or self.typed else self

    def apply(self, world: World, before: Controls) -> None:
        """Send a World what has changed, as a real keyboard and mouse would."""
        if self.keys != before.keys:
            world.keyboard.hold(*self.keys)
        if self.mouse != before.mouse:
            world.mouse.move(*self.mouse)
        if self.buttons != before.buttons:
            world.mouse.hold(*self.buttons)
        world.mouse.scroll(self.wheel)
        world.keyboard.type(self.typed)

    def changes(self, before: Controls) -> dict[str, Json]:
        """What has changed, as a trace and an input file write it."""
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
        return changes


class Player(ABC):
    """Plays one run of a game, a step at a time."""

    controls = Controls()
    # The step last fed. The first is 1.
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
    """Follows a script: the controls that hold from each listed step until the next."""

    script: Mapping[int, Controls]
    # When the script comes from a trace: its header and its last step.
    header: Mapping[str, Any] = field(default_factory=dict)
    length: int | None = None

    def choose(self, world: World) -> Controls:
        return self.script.get(self.step) or self.controls.continued()
