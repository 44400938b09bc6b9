"""Play a game without a window, and write what happens at each step as JSON Lines.

example: gmlike trace my_game --steps 60 --input random --watch obj_player:x,y -o run.jsonl
"""

from __future__ import annotations

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path

from gmlike.cli.options import (
    SOURCE_HELP,
    add_play_options,
    add_profiler_option,
    chosen_room,
    input_file,
    open_world,
    scripted_input,
)
from gmlike.cli.profiler import profiling
from gmlike.errors import InputError
from gmlike.regression.output import check_trace_path
from gmlike.regression.players import ScriptedPlayer
from gmlike.regression.watching import parse_watch
from gmlike.regression.writer import TraceWriter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("source", metavar="SOURCE", type=Path, help=SOURCE_HELP)
    parser.add_argument(
        "--watch",
        metavar="OBJ:VAR,VAR",
        action="append",
        default=[],
        help="record only these variables of this object and its children, or with OBJ alone its default contents; "
        "may be repeated. OBJ may be all or global",
    )
    parser.add_argument("-o", "--output", metavar="TRACE", type=Path, help="write here, not to standard output")
    add_profiler_option(parser)
    add_play_options(parser)


def run(args: argparse.Namespace) -> int:
    """Write the trace."""
    player = scripted_input(args)
    steps = player.length if args.steps is None and isinstance(player, ScriptedPlayer) else args.steps
    if steps is None:
        raise InputError("gmlike trace: give the number of steps to play with --steps N")
    watches = [parse_watch(text) for text in args.watch]
    destination = sys.stdout if args.output in (None, Path("-")) else args.output
    if isinstance(destination, Path):
        check_trace_path(destination, input_file(args))
    writer = TraceWriter(destination, args.source, watches=watches, room=chosen_room(args))
    # What a Python object prints must not mix into the trace.
    with writer, redirect_stdout(sys.stderr):
        world = open_world(args.source, args, writer.attach)
        writer.record()
        with profiling(args.profile):
            for _ in range(steps):
                if world.ended:
                    break
                if player:
                    player.feed(world)
                world.step()
                writer.record()
        writer.finish("steps")
    return 0
