"""The person at the keyboard, as a player."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.regression.players import Controls, Player


class Hands(Player):
    """Real input goes to `devices`, which stay in the present when the game is rewound or loaded again."""

    def __init__(self) -> None:
        self.devices = World()

    def take_over(self, world: World, step: int) -> None:
        """Carry on from a step that something else played."""
        self.controls, self.step = Controls.of(world), step

    def read(self) -> Controls:
        """What has been done since the last reading."""
        for device in (self.devices.keyboard, self.devices.mouse, self.devices.gamepads):
            device.begin_step()
        return Controls.of(self.devices)

    def choose(self, world: World) -> Controls:
        return self.read()
