"""How close two numbers must be to count as equal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.values import EPSILON

if TYPE_CHECKING:
    from gmlike.engine.world import World


class Tolerance:
    """What `math_set_epsilon` sets."""

    def __init__(self, world: World) -> None:
        self.epsilon = EPSILON
