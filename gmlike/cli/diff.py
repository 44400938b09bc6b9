"""Show the first step at which two traces part. Exits 1 if they do.

example: gmlike diff before.jsonl after.jsonl --tolerance 0.001
"""

from __future__ import annotations

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path

from gmlike.cli.comparing import add_compare_options
from gmlike.regression.picture_files import check_picture_path
from gmlike.regression.reader import read_trace
from gmlike.regression.verdicts import diff, replay_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("traces", metavar="TRACE", type=Path, nargs=2)
    add_compare_options(parser)


def run(args: argparse.Namespace) -> int:
    """Compare the traces."""
    first, second = map(read_trace, args.traces)
    if args.plot:
        check_picture_path(args.plot, [first.setup.source, second.setup.source])
    verdict = diff(first, second, tolerance=args.tolerance)
    print(f"{first.path} and {second.path}: {verdict}", flush=True)
    if args.plot:
        from gmlike.regression.plots import plot, scene_of

        comparison = verdict.comparison
        with redirect_stdout(sys.stderr):
            scenes = (scene_of(replay_of(trace, trace.setup), comparison.step) for trace in (first, second))
            scene = next(filter(None, scenes), None)
        if scene is None:
            print("gmlike: neither trace's source can be played, so the plot shows no room", file=sys.stderr)
        plot(args.plot, comparison, (first.lines(), second.lines()), (str(first.path), str(second.path)), scene)
    return 0 if verdict.passed else 1
