"""From a source on disk, through the formats and the compiler, to a running World."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from gmlike.assets import Game
from gmlike.engine.limits import Limits
from gmlike.engine.world import World
from gmlike.errors import InputError, did_you_mean
from gmlike.profile import Collision, Platform


def read(source: str | PathLike[str], *, collision: Collision | None = None, target: Platform | None = None) -> Game:
    """A source's assets, with any settings that are given in place of its own."""
    from gmlike.formats import read_game

    game = read_game(Path(source))
    profile = replace(game.profile, collision=collision or game.profile.collision, target=target or game.profile.target)
    return replace(game, profile=profile)


def start(
    game: Game,
    *,
    room: str | None = None,
    seed: int = 0,
    limits: Limits | None = None,
    prepare: Callable[[World], None] | None = None,
) -> World:
    """Compile a game and play it up to Room Start. `prepare` sees the World before any of the game's code runs."""
    from gmlike.loading.building import build_program

    rooms = {asset.name: asset for asset in game.rooms}
    room = room or game.chosen_room
    if room is not None and room not in rooms:
        raise InputError(f"there is no room '{room}'.{did_you_mean(room, rooms)} The rooms are: {', '.join(rooms)}")
    world = World.for_game(game, build_program(game), seed, limits or Limits())
    for problem in game.problems:
        world.console.notice(f"{problem.place}: {problem.message}")
    if prepare:
        prepare(world)
    world.start()
    if room is not None and world.rooms.current.name != room and not world.ended:
        with world.playing:
            world.rooms.enter(rooms[room])
    return world


def load(
    source: str | PathLike[str],
    *,
    room: str | None = None,
    seed: int = 0,
    collision: Collision | None = None,
    target: Platform | None = None,
    limits: Limits | None = None,
) -> World:
    """A World, just after Room Start, from a room file, a game folder or a GameMaker project.

    With `room`, the game starts in its first room, so that its globals exist, and then goes to that one.
    """
    return start(read(source, collision=collision, target=target), room=room, seed=seed, limits=limits)
