"""Loading a game: read the source, compile it and start a World."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from gmlike.assets import Code, Game, Placement, Room, Script
from gmlike.assets.exporting import as_exported
from gmlike.engine.host.limits import Limits
from gmlike.engine.tables.program import Program
from gmlike.engine.world import World
from gmlike.errors import CompileError, InputError, Problem, did_you_mean
from gmlike.formats import is_script, read_game
from gmlike.process import gc_paused
from gmlike.profile import Collision, Order, Platform, Profile, overrides
from gmlike.terminal import to_standard_error

if TYPE_CHECKING:
    from gmlike.gml.counters import Counters


def read(
    source: str | PathLike[str],
    *,
    collision: Collision | None = None,
    target: Platform | None = None,
    gamemaker: str | None = None,
    order: Order | None = None,
) -> Game:
    """Read a game. The keywords that are given override its own settings."""
    if is_script(path := Path(source)):
        from gmlike.loading.playground import read_script

        game = read_script(path)
    else:
        # All that is read stays alive, so collections only cost time.
        with gc_paused.at_least(1):
            game = read_game(path)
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


def print_assumptions(game: Game) -> None:
    """Say what was made up, if the game was built around a script."""
    if game.playground:
        lines = (f"gmlike: {game.name}.gml has no room, so one was built for it:", *game.playground.assumptions)
        to_standard_error(
            "\n  ".join((*lines, "To change any of this, write it out with `gmlike new FOLDER --from FILE`."))
        )


def _resolve_corner_placements(game: Game, program: Program) -> Game:
    """Convert corner positions to origins. This must wait until Python classes, which may set a sprite, are loaded."""

    def resolve(placement: Placement) -> Placement:
        if not placement.by_corner:
            return placement
        sprite = program.settings_of(program.by_name[placement.object]).get("sprite")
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


@dataclass(frozen=True)
class Build:
    """A compiled game. If it is all GML it holds no state, so one World after another can be started from it."""

    game: Game
    program: Program
    notices: tuple[Problem, ...]

    def start(
        self,
        *,
        room: str | None = None,
        seed: int = 0,
        limits: Limits | None = None,
        prepare: Callable[[World], None] | None = None,
    ) -> World:
        """Play up to Room Start. `prepare` sees the World before any of the game's code runs."""
        chosen = starting_room(self.game, room)
        world = World.for_game(self.game, self.program, seed, limits or Limits())
        for problem in self.notices:
            world.console.notice(f"{problem.place}: {problem.message}{problem.elsewhere}")
        if prepare:
            prepare(world)
        world.start()
        if chosen is not None and world.rooms.current.name != chosen.name and not world.ended:
            with world.playing:
                world.rooms.enter(chosen)
        return world


def starting_room(game: Game, name: str | None) -> Room | None:
    """The room to go to once the game has started, if the name or the game chooses one."""
    rooms = {asset.name: asset for asset in game.rooms}
    if (name := name or game.chosen_room) is None:
        return None
    if name not in rooms:
        raise InputError(f"there is no room '{name}'.{did_you_mean(name, rooms)} The rooms are: {', '.join(rooms)}")
    return rooms[name]


def build(game: Game, counters: Counters | None = None) -> Build:
    """Compile a game. Given `counters`, its GML records in them what runs."""
    from gmlike.loading.building import gather
    from gmlike.loading.caching import lazy_program, notices_of

    game = as_exported(game)
    # Print these before any of the game's Python runs.
    print_source_notices(game)
    analysis = gather(game)
    if errors := [problem for problem in game.problems if problem.severity == "error" and not problem.deferred]:
        raise CompileError(errors)
    # The search needs every counter from the start.
    program, notices = (analysis.program(counters), notices_of(analysis)) if counters else lazy_program(analysis)
    return Build(_resolve_corner_placements(game, program), program, notices)


def start(
    game: Game,
    *,
    room: str | None = None,
    seed: int = 0,
    limits: Limits | None = None,
    prepare: Callable[[World], None] | None = None,
) -> World:
    """Compile a game and play it up to Room Start. `prepare` sees the World before any of the game's code runs."""
    starting_room(game, room)
    return build(game).start(room=room, seed=seed, limits=limits, prepare=prepare)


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
    """A World, just after Room Start, from a script, a room file, a game folder or a GameMaker project.

    With `room`, the game starts in its first room, so that its globals exist, and then goes to that one.
    """
    game = read(source, collision=collision, target=target, gamemaker=gamemaker, order=order)
    print_assumptions(game)
    return start(game, room=room, seed=seed, limits=limits)
