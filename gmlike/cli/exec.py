"""Run plain GML files in order, as the scripts of a game, with `show_debug_message` on standard output.

With a --dialect before 2.3, only the last file is run, and each of the others is a function.

example: gmlike exec helpers.gml main.gml --target windows
"""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path
from typing import get_args

from gmlike.assets import Code
from gmlike.cli.options import add_play_options, scripted_input, start_world
from gmlike.engine.world import World
from gmlike.formats.text import read_text
from gmlike.loading import script_game
from gmlike.profile import Dialect, Profile, overrides
from gmlike.terminal import to_standard_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("files", metavar="FILE.gml", type=Path, nargs="+")
    add("--dialect", choices=get_args(Dialect), default="2.3", help="the GML version (default: 2.3, as used today)")
    add("--copy-on-write", action="store_true", help="copy arrays on write, as GML before 2.3 always does")
    add_play_options(parser)


def _print_messages(world: World) -> None:
    world.console.output = to_standard_output


def run(args: argparse.Namespace) -> int:
    """Run the files, then play --steps steps, so that time sources can fire."""
    profile = replace(Profile.of_dialect(args.dialect), **overrides(vars(args)))
    if args.copy_on_write:
        profile = replace(profile, copy_on_write=True)
    game = script_game([Code(read_text(file), str(file)) for file in args.files], profile)
    world = start_world(game, args, _print_messages)
    player = scripted_input(args)
    for _ in range(args.steps or 0):
        if player:
            player.feed(world)
        world.step()
    return 0
