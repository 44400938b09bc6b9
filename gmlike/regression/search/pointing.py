"""Where to put the mouse: points of the window at which the game may be waiting for a click."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import Command, Point, Rectangle, Rounded, Text, WholeSprite
from gmlike.engine.host.display import Display
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.layers import UI_VIEW
from gmlike.engine.world import World
from gmlike.gml.counters import Counters
from gmlike.regression.random_play import Dice
from gmlike.values import Value

# Takes a point of the window to the room, or to the GUI layer.
Space: TypeAlias = Callable[[float, float], Point]


def room_space(world: World) -> Space:
    """The coordinates of `mouse_x` and `mouse_y`."""
    return partial(world.scenery.pointer.through, world.scenery.views.projections())


def ui_space(instance: Instance) -> Space:
    """The coordinates of an instance on a UI layer."""
    return partial(instance.world.scenery.pointer.on_ui, instance.__space__)


def _spaces(world: World) -> list[Space]:
    spaces = [room_space(world), world.part(Display).window_to_gui, lambda x, y: (x, y)]
    if any(layer.space == "viewports" for layer in world.game.ui_layers):
        spaces.append(partial(world.scenery.pointer.on_ui, UI_VIEW))
    return spaces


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
    space = _spaces(world)[dice.happens(0.1)]
    chosen = dice.choice(dice.choice(list(by_object.values())))
    return to_window(world, ui_space(chosen) if chosen.__space__ else space, *centre(chosen))


def _middle(command: Command) -> Point | None:
    match command:
        case Rectangle() | Rounded():
            return (command.x1 + command.x2) / 2, (command.y1 + command.y2) / 2
        case WholeSprite(sprite=sprite):
            across, down = sprite.width / 2 - sprite.origin[0], sprite.height / 2 - sprite.origin[1]
            return command.x + across * command.xscale, command.y + down * command.yscale
        case Text(face=face):
            across = face.width(command.text.partition("\n")[0]) * (0.5 - command.halign)
            down = face.line_height * (0.5 - command.valign)
            return command.x + across * command.xscale, command.y + down * command.yscale
    return None


def on_drawing(world: World, dice: Dice) -> Point | None:
    """Something that the game's code drew in the last step, since a button is usually drawn where it is tested."""
    frame = world.part(Canvas).frame
    passes = frame.passes if frame else []
    drawn = [(each.projection, result.commands) for each in passes for result in each.drawn if result.commands]
    if not drawn:
        return None
    projection, commands = dice.choice(drawn)
    point = _middle(dice.choice(commands))
    return point and to_window(world, projection.from_window, *point)


def _are_numbers(values: tuple[Value, ...]) -> bool:
    return all(type(value) in (float, int) and math.isfinite(value) for value in values)


def tested_areas(world: World, counters: Counters) -> list[tuple[Space, Point]]:
    """The middle of each rectangle and circle that the game tested the pointer against in the last step."""
    return [
        (space, ((area[0] + area[2]) / 2, (area[1] + area[3]) / 2) if len(area) == 4 else (area[0], area[1]))
        for space in _spaces(world)
        for pointer in [space(world.mouse.x, world.mouse.y)]
        for x, y, *area in counters.areas
        if (x, y) == pointer and _are_numbers(tuple(area))
    ]


def past_thresholds(world: World, counters: Counters) -> Iterator[tuple[int, Point]]:
    """For each comparison with the pointer that was false in the last step: its counter, and a point across it."""
    pointers = [(space, space(world.mouse.x, world.mouse.y)) for space in _spaces(world)]
    for number, (_, *operands) in ((n, seen) for n, seen in counters.hits.items() if len(seen) == 3):
        if counters.all[number].outcome or not _are_numbers(tuple(operands)):
            continue
        for (space, pointer), axis in ((each, axis) for each in pointers for axis in (0, 1)):
            if pointer[axis] in operands:
                threshold = operands[1 - operands.index(pointer[axis])]
                moved = list(pointer)
                moved[axis] = threshold + math.copysign(3, threshold - pointer[axis])
                if point := to_window(world, space, *moved):
                    yield number, point
                break
