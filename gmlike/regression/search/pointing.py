"""Where to put the mouse: points of the window at which the game may be waiting for a click."""

from __future__ import annotations

import math
from collections.abc import Iterator

from gmlike.engine.drawing.commands import Command, Point, Rectangle, Rounded, Text, WholeSprite
from gmlike.engine.world import World
from gmlike.gml.counters import Counters
from gmlike.regression.aiming import Space, spaces, to_window
from gmlike.regression.random_play import Dice
from gmlike.values import Value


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
    frame = world.canvas.frame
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
        for space in spaces(world)
        for pointer in [space(world.mouse.x, world.mouse.y)]
        for x, y, *area in counters.areas
        if (x, y) == pointer and _are_numbers(tuple(area))
    ]


def past_thresholds(world: World, counters: Counters) -> Iterator[tuple[int, Point]]:
    """For each comparison with the pointer that was false in the last step: its counter, and a point across it."""
    pointers = [(space, space(world.mouse.x, world.mouse.y)) for space in spaces(world)]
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
