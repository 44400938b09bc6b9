"""Replay each trace's input, and compare every step with the trace. Exits 1 if any step differs.

A trace holds every setting that its replay needs. The options under "playing" override them, to show the effect.

With --order or --gamemaker, the report also names the two instances or the rule behind a difference.

example: gmlike verify walk.jsonl --against ported/ --plot walk.png
"""

from __future__ import annotations

import argparse
import copy
import os
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from gmlike import loading
from gmlike.cli.options import add_compare_options, add_play_options, scripted_input, with_options
from gmlike.errors import GmlikeError, InputError
from gmlike.exact_maths import using_maths
from gmlike.profile import play_settings
from gmlike.regression.causes import explain_change, note_unchanged
from gmlike.regression.older_traces import verify_with_either_maths
from gmlike.regression.picture_files import check_picture_path
from gmlike.regression.reader import Trace, read_trace
from gmlike.regression.replay import Replay
from gmlike.regression.setups import Setup
from gmlike.regression.verdicts import RECORDED_AND_NOW, Verdict, replay_of
from gmlike.terminal import to_standard_error, to_standard_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("traces", metavar="TRACE", type=Path, nargs="+")
    parser.add_argument("--against", metavar="SOURCE", type=Path, help="play this game instead, such as a port")
    add_compare_options(parser)
    add_play_options(parser)


def run(args: argparse.Namespace) -> int:
    """Verify every trace, even after one fails."""
    if args.plot and len(args.traces) > 1:
        raise InputError("gmlike verify: --plot draws one trace at a time")
    statuses = [_check(path, args) for path in args.traces]
    if len(statuses) > 1:
        to_standard_output(f"{statuses.count(0)} of {len(statuses)} traces pass")
    return max(statuses)


def _check(path: Path, args: argparse.Namespace) -> int:
    try:
        trace = read_trace(path)
        replay = _replay(trace, args)
        loading.print_python_notice(replay.setup.game)
        if args.plot:
            check_picture_path(args.plot, [trace.setup.source, replay.setup.source])
        # What a Python object prints must not mix into the report.
        with redirect_stdout(sys.stderr):
            verdict = verify_with_either_maths(trace, replay, tolerance=args.tolerance)
        verdict.notes += explain_change(trace, replay, verdict)
        if args.order or args.gamemaker:
            verdict.notes += note_unchanged(trace, replay)
        verdict.notes += _overridden_settings(replay.setup, args)
        to_standard_output(f"{path}: {verdict}", flush=True)
        if args.plot:
            _plot(args.plot, verdict, trace, replay)
    except GmlikeError as error:
        to_standard_error(error if str(error).startswith(str(path)) else f"{path}: {error}")
        return error.exit_status
    return 0 if verdict.passed else 1


def _replay(trace: Trace, args: argparse.Namespace) -> Replay:
    if trace.last_step < 0:
        trace.require_end()
    setup = trace.setup
    if args.against:
        # The other game keeps its own language settings, such as its dialect.
        setup = replace(setup, source=args.against, profile=play_settings(setup.profile))
    else:
        setup = replace(setup, source=_recorded_source(trace))
    replay = replay_of(trace, with_options(setup, args))
    if player := scripted_input(args):
        replay.new_player = lambda: copy.deepcopy(player)
    if args.steps is not None:
        replay.steps = min(args.steps, replay.steps)
    return replay


def _recorded_source(trace: Trace) -> Path:
    node, advice = trace.header.get("source"), "Name the game with --against SOURCE"
    if trace.setup.source is None:
        raise node.error(f"the trace has no source. {advice}")
    # In a trace that was written to standard output, the source is relative to the working folder.
    for source in (trace.setup.source, Path(node.value)):
        if source.exists():
            normalised = Path(os.path.normpath(source))
            return normalised if normalised.resolve() == source.resolve() else source
    raise node.error(f"the trace's source has moved: there is no {os.path.normpath(trace.setup.source)}. {advice}")


def _overridden_settings(setup: Setup, args: argparse.Namespace) -> list[str]:
    # Some settings follow the version and the target, which have their own notes.
    chosen = setup.chosen_profile()
    follows = setup.game.profile.order is None and chosen.event_order == chosen.rules.order
    implied = {"truncate_repeat", *(["order"] if follows else [])}
    return [
        f"played with the recorded {name}, {setup.profile[name]}, though the game's own is {own}"
        + (f"; use --{name} {own} to check with that" if name in args else "")
        for name, own in setup.game.profile.settings().items()
        if setup.profile.get(name, own) != own and not getattr(args, name, None) and name not in implied
    ]


def _plot(path: Path, verdict: Verdict, trace: Trace, replay: Replay) -> None:
    from gmlike.regression.plots import plot, scene_of

    with redirect_stdout(sys.stderr), using_maths(verdict.maths):
        scene = scene_of(replay, verdict.comparison.step) or scene_of(replay, max(verdict.comparison.step - 1, 0))
        plot(path, verdict.comparison, (trace.lines(), replay.lines()), RECORDED_AND_NOW, scene)
