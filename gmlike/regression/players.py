"""Stand-ins for the person at the keyboard."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gmlike.assets.keys import key_name
from gmlike.engine.world import World
from gmlike.regression.encoding import Json, encode_number

# GML's mb_left and its kin.
BUTTONS = {"left": 1, "right": 2, "middle": 3, "side1": 4, "side2": 5}


@dataclass(frozen=True)
class Controls:
    """What the player is doing during one step. Keys and buttons are codes, in rising order."""

    keys: tuple[int, ...] = ()
    mouse: tuple[float, float] | None = None
    buttons: tuple[int, ...] = ()

    def apply(self, world: World, before: Controls) -> None:
        """Send a World what has changed, as a real keyboard and mouse would."""
        if self.keys != before.keys:
            world.keyboard.hold(*self.keys)
        if self.mouse is not None and self.mouse != before.mouse:
            world.mouse.move(*self.mouse)
        if self.buttons != before.buttons:
            world.mouse.hold(*self.buttons)

    def changes(self, before: Controls) -> dict[str, Json]:
        """What has changed, as a trace and an input file write it."""
        changes: dict[str, Json] = {}
        if self.keys != before.keys:
            changes["keys"] = [key_name(code) for code in self.keys]
        if self.mouse is not None and self.mouse != before.mouse:
            changes["mouse"] = [encode_number(coordinate) for coordinate in self.mouse]
        if self.buttons != before.buttons:
            changes["buttons"] = [name for name, code in BUTTONS.items() if code in self.buttons]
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
        return self.script.get(self.step, self.controls)
