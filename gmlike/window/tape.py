"""The input of a run, from which any of its steps can be played again."""

from __future__ import annotations

import bisect

from gmlike.engine.world import World
from gmlike.regression.players import Controls


class Tape:
    """The controls of steps 1 to `length`, kept only where they change."""

    def __init__(self) -> None:
        self.length = 0
        self._steps = [0]
        self._controls = [Controls()]

    def add(self, controls: Controls) -> None:
        """Note the next step's controls."""
        self.length += 1
        if controls != self._controls[-1].continued():
            self._steps.append(self.length)
            self._controls.append(controls)

    def at(self, step: int) -> Controls:
        """The controls during a step."""
        index = bisect.bisect_right(self._steps, step) - 1
        return self._controls[index] if self._steps[index] == step else self._controls[index].continued()

    def feed(self, world: World, step: int) -> None:
        """Set the input of a World that has played the step before this one."""
        controls = self.at(step)
        controls.apply(world, self.at(step - 1))
        # The pointer is where the game saw it, even just after the game had moved it somewhere else.
        world.mouse.move(*controls.mouse)

    def cut(self, length: int) -> None:
        """Forget what comes after a step."""
        kept = bisect.bisect_right(self._steps, length)
        del self._steps[kept:], self._controls[kept:]
        self.length = min(self.length, length)
