"""The pixel of the window at which an instance, or a point of the room or the GUI, is shown."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.drawing.commands import Point
from gmlike.engine.host.display import Display
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.layers import UI_VIEW
from gmlike.engine.world import World

if TYPE_CHECKING:
    from gmlike.regression.random_play import Dice

# Takes a point of the window to the room, or to the GUI layer.
Space: TypeAlias = Callable[[float, float], Point]


def room_space(world: World) -> Space:
    """The coordinates of `mouse_x` and `mouse_y`."""
    return partial(world.scenery.pointer.through, world.scenery.views.projections())


def ui_space(instance: Instance) -> Space:
    """The coordinates of an instance on a UI layer."""
    return partial(instance.world.scenery.pointer.on_ui, instance.__space__)


def spaces(world: World) -> list[Space]:
    """Every kind of coordinates in which the game may test the pointer, the room's first."""
    found = [room_space(world), world.part(Display).window_to_gui, lambda x, y: (x, y)]
    if any(layer.space == "viewports" for layer in world.game.ui_layers):
        found.append(partial(world.scenery.pointer.on_ui, UI_VIEW))
    return found


def to_window(world: World, space: Space, x: float, y: float) -> Point | None:
    """The pixel of the window at which a space's point is shown; None if it is out of sight."""
    width, height = world.part(Display).size
    # The space is taken to be unrotated, so two points define it.
    (left, top), (right, bottom) = space(width / 4, height / 4), space(width * 3 / 4, height * 3 / 4)
    if right == left or bottom == top:
        return None
    x, y = width * (0.25 + (x - left) / (right - left) / 2), height * (0.25 + (y - top) / (bottom - top) / 2)
    return (float(round(x)), float(round(y))) if 0 <= x <= width and 0 <= y <= height else None


def centre(instance: Instance) -> Point:
    """The middle of an instance's box, or its position if it has no mask."""
    if not outline_of(instance):
        return instance.x, instance.y
    left, top, right, bottom = box_of(instance)
    return (left + right) / 2, (top + bottom) / 2


def on_instance(world: World, instances: list[Instance], dice: Dice) -> Point | None:
    """One of these instances. Each object is as likely as any other, however many instances it has."""
    by_object: dict[str, list[Instance]] = {}
    for instance in instances:
        by_object.setdefault(instance.__asset_name__, []).append(instance)
    if not by_object:
        return None
    # Some games test a box in the room against the pointer on the GUI layer.
    space = spaces(world)[dice.happens(0.1)]
    chosen = dice.choice(dice.choice(list(by_object.values())))
    return to_window(world, ui_space(chosen) if chosen.__space__ else space, *centre(chosen))
