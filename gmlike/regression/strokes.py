"""Mouse input that makes a gesture, for the simulated players."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from gmlike.engine.drawing.commands import Point
from gmlike.engine.events.gestures import GestureSettings
from gmlike.engine.host.display import DOTS_PER_INCH, Display
from gmlike.engine.host.keyboard_mouse import MOUSE_BUTTONS
from gmlike.engine.world import World
from gmlike.regression.aiming import on_instance

if TYPE_CHECKING:
    from gmlike.regression.random_play import Dice

# One step's position in the window, and the buttons that are down.
Touch: TypeAlias = tuple[Point, tuple[int, ...]]

_DOWN = (MOUSE_BUTTONS["mb_left"],)
_DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1))


def are_wanted(world: World) -> bool:
    """Whether a gesture could run an event now. If none ever can, a seed's random input does not depend on them."""
    return bool(world.roster.phases["gestures"]) and world.profile.windows


def random_gesture(world: World, dice: Dice) -> list[Touch]:
    """The steps of a tap, a double tap, a drag or a flick, most often on an instance that has an event for one."""
    width, height = world.part(Display).size
    start = on_instance(world, world.roster.phases["touch"], dice) if dice.happens(0.8) else None
    x, y = start = start or (float(dice.below(width)), float(dice.below(height)))
    up: Touch = (start, ())
    if dice.happens(0.5):
        return [up, *[(start, _DOWN), up] * dice.between(1, 2)]
    # Each step goes far enough for a drag and fast enough for a flick, if the window allows.
    settings = world.part(GestureSettings)
    inches = max(0, settings.drag_distance, settings.flick_speed / world.clock.speed)
    stride = int(min(inches * DOTS_PER_INCH, max(width, height))) + dice.between(1, 12)
    across, down = dice.choice(_DIRECTIONS)
    path = [(x + across * stride * step, y + down * stride * step) for step in range(dice.between(4, 10))]
    # A drag that is no flick stops before its release.
    release = path[-dice.between(1, 2)]
    return [up, *((point, _DOWN) for point in path[:-1]), (release, ())]
