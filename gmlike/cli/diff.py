"""Show the first step at which two traces differ. Exits 1 if they do.

example: gmlike diff before.jsonl after.jsonl --tolerance 0.001
"""

from __future__ import annotations

import argparse
import os
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path

from gmlike import loading
from gmlike.cli.options import add_compare_options, add_limit_options, chosen_limits
from gmlike.errors import GmlikeError
from gmlike.regression.picture_files import check_picture_path
from gmlike.regression.reader import Trace, read_trace
from gmlike.regression.replay import Replay
from gmlike.regression.verdicts import diff, replay_of
from gmlike.terminal import to_standard_error, to_standard_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("traces", metavar="TRACE", type=Path, nargs=2)
    add_compare_options(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> int:
    """Compare the traces."""
    first, second = map(read_trace, args.traces)
    if args.plot:
        check_picture_path(args.plot, [first.setup.source, second.setup.source])
    verdict = diff(first, second, tolerance=args.tolerance)
    to_standard_output(f"{first.path} and {second.path}: {verdict}", flush=True)
    if args.plot:
        from gmlike.regression.plots import plot, scene_of

        comparison = verdict.comparison
        with redirect_stdout(sys.stderr):
            announced: set[Path] = set()
            scenes = (scene_of(_replay(trace, args, announced), comparison.step) for trace in (first, second))
            scene = next(filter(None, scenes), None)
        if scene is None:
            to_standard_error("gmlike: neither trace's source can be played, so the plot shows no room")
        plot(args.plot, comparison, (first.lines(), second.lines()), (str(first.path), str(second.path)), scene)
    return 0 if verdict.passed else 1


def _replay(trace: Trace, args: argparse.Namespace, announced: set[Path]) -> Replay:
    """The replay that gives a plot its room. Prints the game's notices, unless its source is already `announced`."""
    setup = replace(trace.setup, limits=chosen_limits(args, trace.setup.limits))
    if setup.source and (source := Path(os.path.realpath(setup.source))) not in announced:
        announced.add(source)
        # If the game cannot be read, the plot is drawn without the room.
        with suppress(GmlikeError):
            loading.print_python_notice(setup.game)
            loading.print_source_notices(setup.game)
    return replay_of(trace, setup)
