"""Options that several commands share: for playing a game, for its limits, and for comparing runs."""

from __future__ import annotations

import argparse
import math
import os
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from gmlike import loading
from gmlike.assets import Game
from gmlike.engine.host.dialogs import Dialogs
from gmlike.engine.host.files import Files
from gmlike.engine.host.limits import MAX_DEPTH, Limits
from gmlike.engine.host.saves import put_saves, read_saves
from gmlike.engine.world import World
from gmlike.errors import InputError, Place
from gmlike.profile import PLAY_SETTINGS, Collision, Order, Platform, Profile, overrides, play_settings
from gmlike.regression.players import Player, ScriptedPlayer
from gmlike.regression.setups import Setup
from gmlike.rules import release_of

SOURCE_HELP = "a .gml script, room file, game folder or GameMaker project"


def add_play_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `open_world` and `scripted_input` read."""
    add = parser.add_argument_group("playing").add_argument
    add("--room", metavar="NAME", help="start the game, then go to this room")
    add("--steps", metavar="N", type=whole_number(0, 10**12), help="how many steps to play")
    add("--seed", metavar="N", type=whole_number(-(2**31), 2**32 - 1), help="the random seed (default: 0)")
    add_profile_options(add)
    add("--input", metavar="FILE", help="the player's input: a JSON file of keys by step, a trace, or `random`")
    add("--save-folder", metavar="FOLDER", type=Path, help="keep the game's saved files here (default: in memory)")
    add_limit_options(parser)


def add_profiler_option(parser: argparse.ArgumentParser) -> None:
    """Add --profile."""
    parser.add_argument("--profile", action="store_true", help="print the costliest events, functions and lines")


def add_profile_options(add: Callable[..., object]) -> None:
    """Add the `PLAY_SETTINGS` with `add`, the `add_argument` of a parser or of a group."""
    add("--collision", choices=get_args(Collision), help="override the game's collision mode")
    add("--target", choices=get_args(Platform), help="override which GameMaker runner to behave like")
    add("--gamemaker", metavar="VERSION", type=_version, help="override which version to behave like, such as 2023.6")
    add("--order", choices=get_args(Order), help="override the order in which instances run an event")


def add_limit_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `chosen_limits` reads."""
    add, defaults = parser.add_argument_group("limits").add_argument, Limits()
    for option, metavar, kind, when, default in (
        (
            "--time-limit",
            "SECONDS",
            seconds_above_zero,
            "one step does more than this many seconds' worth of work",
            defaults.seconds,
        ),
        ("--depth-limit", "N", whole_number(100, MAX_DEPTH), "calls nest deeper than this", defaults.depth),
        ("--memory-limit", "MB", whole_number(1, 10**9), "its data takes more memory than this", defaults.megabytes),
    ):
        add(option, metavar=metavar, type=kind, help=f"stop the game if {when} (default: {default:g})")


def add_compare_options(parser: argparse.ArgumentParser) -> None:
    """Add --tolerance and --plot."""
    add = parser.add_argument
    add("--tolerance", metavar="N", type=_tolerance, default=0.0, help="let numbers differ by up to N (default: 0)")
    add("--plot", metavar="PNG", type=_picture, help="draw both runs' paths over the room, and mark where they diverge")


def open_world(
    source: str | PathLike[str], args: argparse.Namespace, prepare: Callable[[World], None] | None = None
) -> World:
    """A World just after Room Start. A trace given as --input supplies defaults for the seed, room and files."""
    return start_world(loading.read(source, **play_settings(vars(args))), args, prepare)


def start_world(game: Game, args: argparse.Namespace, prepare: Callable[[World], None] | None = None) -> World:
    """Like `open_world`, for a game that has been read."""
    loading.print_assumptions(game)
    recorded = recorded_setup(args)

    def prepare_world(world: World) -> None:
        for setting, then in play_settings(_kept_settings(recorded, args)).items():
            if getattr(args, setting) is None and then != (now := world.profile.settings()[setting]):
                world.console.notice(f"the input was recorded with --{setting} {then}; this run is {now}")
        if args.save_folder:
            world.part(Files).use_folder(args.save_folder)
        elif recorded.saves:
            put_saves(world.part(Files), recorded.saves)
        world.part(Dialogs).supply(recorded.answers, 0)
        if prepare:
            prepare(world)

    seed = recorded.seed if args.seed is None else args.seed
    limits = chosen_limits(args, recorded.limits)
    return loading.start(game, room=chosen_room(args), seed=seed, limits=limits, prepare=prepare_world)


def chosen_limits(args: argparse.Namespace, otherwise: Limits) -> Limits:
    """The limits that the options give, with `otherwise` for those that they do not."""
    return Limits(
        args.time_limit or otherwise.seconds,
        args.depth_limit or otherwise.depth,
        args.memory_limit or otherwise.megabytes,
    )


def recorded_setup(args: argparse.Namespace) -> Setup:
    """How the run of a trace given as --input began; without one, the defaults."""
    player = scripted_input(args)
    return player.setup_or(Setup()) if isinstance(player, ScriptedPlayer) else Setup()


def with_options(setup: Setup, args: argparse.Namespace) -> Setup:
    """A setup with the options applied. The save folder's files are copied into it, so the folder is never written."""
    saves = setup.saves
    if args.save_folder:
        if not args.save_folder.is_dir():
            raise InputError("there is no such folder", Place(str(args.save_folder)))
        files = World().part(Files)
        files.use_folder(args.save_folder)
        saves = read_saves(files)
    profile = _kept_settings(setup, args) | overrides(vars(args))
    seed = setup.seed if args.seed is None else args.seed
    limits = chosen_limits(args, setup.limits)
    return Setup(setup.source, profile, args.room or setup.room, seed, limits, saves, setup.loader, setup.answers)


def _kept_settings(recorded: Setup, args: argparse.Namespace) -> dict[str, Any]:
    """A trace's settings. An order that was only its GameMaker's default is dropped if the options choose another."""
    settings, then = dict(recorded.profile), Profile(**recorded.profile)
    if (args.gamemaker or args.target) and then.order == then.rules.order:
        del settings["order"]
    return settings


def chosen_room(args: argparse.Namespace) -> str | None:
    """The room to go to once the game has started, if any."""
    room: str | None = args.room or recorded_setup(args).room
    return room


def scripted_input(args: argparse.Namespace) -> Player | None:
    """The player that --input asks for. Call its `feed(world)` before each step."""
    # Cached on `args`, since the file may be a pipe that can be read only once.
    if "player" not in args:
        args.player = _make_player(args.input, args.seed or 0)
    player: Player | None = args.player
    return player


def input_file(args: argparse.Namespace) -> Path | None:
    """The file that --input names, if it names one."""
    return None if args.input in (None, "random") else Path(args.input)


def _make_player(option: str | None, seed: int) -> Player | None:
    if option is None:
        return None
    if option == "random":
        from gmlike.regression.random_play import RandomPlayer

        return RandomPlayer(seed)
    from gmlike.regression.input_files import read_input

    return read_input(Path(option))


def check_output_folder(folder: Path) -> None:
    """Refuse, before a long search, a folder that its traces could not be written to."""
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError("is not a folder that traces can be written to", Place(str(folder)))


def command_to_see(path: Path, step: int, args: argparse.Namespace) -> str:
    """The command that plays a trace or an input file in a window, up to a step."""
    names = [*PLAY_SETTINGS]
    if path.suffix == ".json":
        names += ["time_limit", "depth_limit", "memory_limit", "room", "seed"]
    options = [f"--{name.replace('_', '-')} {value}" for name in names if (value := getattr(args, name))]
    source, file = (f'"{each}"' if " " in str(each) else str(each) for each in (args.source, path))
    steps = [f"--steps {step}"] if path.suffix == ".json" else []
    return " ".join(["see it: gmlike run", source, "--input", file, *options, *steps])


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    """An argparse `type` for a whole number within bounds."""

    def convert(text: str) -> int:
        if not (text.strip().removeprefix("-").isdecimal() and len(text) < 30 and lowest <= int(text) <= highest):
            raise argparse.ArgumentTypeError(f"must be a whole number from {lowest} to {highest}, not '{text}'")
        return int(text)

    return convert


def seconds_above_zero(text: str) -> float:
    """An argparse `type` for a positive number of seconds."""
    if not (seconds := _float_or_nan(text)) > 0:
        raise argparse.ArgumentTypeError(f"must be a number above 0, not '{text}'")
    return seconds


def _version(text: str) -> str:
    try:
        release_of(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def _tolerance(text: str) -> float:
    if not 0 <= (number := _float_or_nan(text)) < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number, 0 or above, not '{text}'")
    return number


def _float_or_nan(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _picture(text: str) -> Path:
    if not text.lower().endswith(".png"):
        raise argparse.ArgumentTypeError(f"must name a .png file, not '{text}'")
    return Path(text)
