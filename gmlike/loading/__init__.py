"""From a source on disk, through the formats and the compiler, to a running World."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from gmlike.assets import Code, Game, Placement, Room, Script
from gmlike.engine.host.limits import Limits
from gmlike.engine.tables.program import Program
from gmlike.engine.world import World
from gmlike.errors import CompileError, InputError, did_you_mean
from gmlike.profile import Collision, Platform, Profile
from gmlike.terminal import to_standard_error


def read(source: str | PathLike[str], *, collision: Collision | None = None, target: Platform | None = None) -> Game:
    """A source's assets, with any settings that are given in place of its own."""
    from gmlike.formats import read_game

    game = read_game(Path(source))
    profile = replace(game.profile, collision=collision or game.profile.collision, target=target or game.profile.target)
    return replace(game, profile=profile)


def say_what_runs(game: Game) -> None:
    """Name a game's Python before it runs, for the commands that a user would expect only to read."""
    if runs := game.python_notice():
        to_standard_error(f"gmlike: loading the game {runs}")


def say_what_is_read(game: Game) -> None:
    """Name what a game reads that its user may not expect, such as a file outside its folder."""
    for notice in game.source_notices:
        to_standard_error(f"gmlike: {notice.place}: {notice.message}")


def _placed_by_origin(game: Game, program: Program) -> Game:
    """A map places a sprite by its corner, and a Python class's sprite is known only once the class is."""

    def settle(placement: Placement) -> Placement:
        if not placement.by_corner:
            return placement
        sprite = program.by_name[placement.object].__settings__.get("sprite")
        x, y = sprite.origin if sprite else (0, 0)
        return replace(placement, x=placement.x + x, y=placement.y + y, by_corner=False)

    return replace(
        game, rooms=tuple(replace(room, instances=tuple(map(settle, room.instances))) for room in game.rooms)
    )


def script_game(codes: Sequence[Code], profile: Profile) -> Game:
    """A game that only runs these scripts, in an empty room. Before 2.3 all but the last are functions."""
    scripts = [Script(name=Path(code.file).stem, index=index, code=code) for index, code in enumerate(codes)]
    main = None
    if profile.dialect != "2.3":
        main = scripts.pop().code
    room = Room(name="room", index=0, width=640, height=480, creation_code=main)
    return Game(profile=profile, scripts=tuple(scripts), rooms=(room,))


def start(
    game: Game,
    *,
    room: str | None = None,
    seed: int = 0,
    limits: Limits | None = None,
    prepare: Callable[[World], None] | None = None,
) -> World:
    """Compile a game and play it up to Room Start. `prepare` sees the World before any of the game's code runs."""
    from gmlike.loading.building import analyse_game

    rooms = {asset.name: asset for asset in game.rooms}
    room = room or game.chosen_room
    if room is not None and room not in rooms:
        raise InputError(f"there is no room '{room}'.{did_you_mean(room, rooms)} The rooms are: {', '.join(rooms)}")
    # Before any of the game's Python runs.
    say_what_is_read(game)
    analysis = analyse_game(game)
    if errors := [problem for problem in game.problems if problem.severity == "error" and not problem.deferred]:
        raise CompileError(errors)
    program = analysis.program()
    world = World.for_game(_placed_by_origin(game, program), program, seed, limits or Limits())
    for problem in (*game.problems, *analysis.idle_events(), *analysis.symbols.probable_typos):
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
