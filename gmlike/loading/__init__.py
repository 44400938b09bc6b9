"""Loading a game: read the source, compile it and start a World."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from gmlike.assets import Code, Game, Placement, Room, Script
from gmlike.assets.exporting import as_exported
from gmlike.engine.host.limits import Limits
from gmlike.engine.tables.program import Program
from gmlike.engine.world import World
from gmlike.errors import CompileError, InputError, did_you_mean
from gmlike.profile import Collision, Order, Platform, Profile, overrides
from gmlike.terminal import to_standard_error


def read(
    source: str | PathLike[str],
    *,
    collision: Collision | None = None,
    target: Platform | None = None,
    gamemaker: str | None = None,
    order: Order | None = None,
) -> Game:
    """Read a game. The keywords that are given override its own settings."""
    from gmlike.formats import read_game

    game = read_game(Path(source))
    chosen = overrides({"collision": collision, "target": target, "gamemaker": gamemaker, "order": order})
    return replace(game, profile=replace(game.profile, **chosen))


def print_python_notice(game: Game) -> None:
    """List the Python files that loading will run, for commands that a user would expect to be read-only."""
    if notice := game.python_notice():
        to_standard_error(f"gmlike: loading the game {notice}")


def print_source_notices(game: Game) -> None:
    """Report anything unexpected that a game reads, such as a file outside its folder."""
    for notice in game.source_notices:
        to_standard_error(f"gmlike: {notice.place}: {notice.message}")


def _resolve_corner_placements(game: Game, program: Program) -> Game:
    """Convert corner positions to origins. This must wait until Python classes, which may set a sprite, are loaded."""

    def resolve(placement: Placement) -> Placement:
        if not placement.by_corner:
            return placement
        sprite = program.by_name[placement.object].__settings__.get("sprite")
        x, y = sprite.origin if sprite else (0, 0)
        return replace(placement, x=placement.x + x, y=placement.y + y, by_corner=False)

    return replace(
        game, rooms=tuple(replace(room, instances=tuple(map(resolve, room.instances))) for room in game.rooms)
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

    game = as_exported(game)
    rooms = {asset.name: asset for asset in game.rooms}
    room = room or game.chosen_room
    if room is not None and room not in rooms:
        raise InputError(f"there is no room '{room}'.{did_you_mean(room, rooms)} The rooms are: {', '.join(rooms)}")
    # Print these before any of the game's Python runs.
    print_source_notices(game)
    analysis = analyse_game(game)
    if errors := [problem for problem in game.problems if problem.severity == "error" and not problem.deferred]:
        raise CompileError(errors)
    program = analysis.program()
    world = World.for_game(_resolve_corner_placements(game, program), program, seed, limits or Limits())
    for problem in (*game.problems, *analysis.unsupported_events(), *analysis.symbols.probable_typos):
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
    gamemaker: str | None = None,
    order: Order | None = None,
    limits: Limits | None = None,
) -> World:
    """A World, just after Room Start, from a room file, a game folder or a GameMaker project.

    With `room`, the game starts in its first room, so that its globals exist, and then goes to that one.
    """
    game = read(source, collision=collision, target=target, gamemaker=gamemaker, order=order)
    return start(game, room=room, seed=seed, limits=limits)
