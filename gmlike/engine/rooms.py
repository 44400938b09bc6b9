"""The current room, and going from one room to another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Room
from gmlike.engine.instance import Instance
from gmlike.engine.lifecycle import begin_life
from gmlike.engine.scenery import Scenery
from gmlike.values import Struct, Value, python_name

if TYPE_CHECKING:
    from gmlike.engine.world import World


def game_value(world: World, data: Value) -> Value:
    """A fresh GML value for plain data from a room file."""
    if isinstance(data, dict):
        struct = Struct(world)
        vars(struct).update({python_name(name): game_value(world, value) for name, value in data.items()})
        return struct
    if isinstance(data, (list, tuple)):
        return [game_value(world, value) for value in data]
    return float(data) if type(data) is int else data


class Rooms:
    """Starts and ends rooms."""

    def __init__(self, world: World, room: Room) -> None:
        self.world = world
        self.current = room
        self.width: float = room.width
        self.height: float = room.height
        self.scenery = Scenery(world, room)
        # Instances by the name that the room editor gave them.
        self.named: dict[str, Instance] = {}

    def start_game(self) -> None:
        """Run the scripts' top level, then start the first room."""
        world = self.world
        for routine in world.program.startup:
            world.events.run_code(world.globals, routine, "the game's start")
        world.clock.speed = self.current.speed or world.clock.speed
        placed = [(world.roster.add(world.program.by_name[p.object], p.x, p.y), p) for p in self.current.instances]
        for instance, placement in placed:
            for name, value in placement.settings.items():
                setattr(instance, name, value)
        for instance, placement in placed:
            begin_life(instance, {python_name(k): game_value(world, v) for k, v in placement.variables.items()})
        for event in (EVENTS["game_start"], EVENTS["room_start"]):
            world.events.perform_each(reversed(world.roster.listeners[event]), event)

    def enter(self, room: Room) -> None:
        """End the current room and start this one, now."""
        raise NotImplementedError
