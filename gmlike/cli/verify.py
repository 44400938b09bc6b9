"""Replay each trace's input, and compare every step with the trace. Exits 1 if any step differs.

A trace holds every setting that its replay needs. The options under "playing" override them, to show the effect.

With --order or --gamemaker, the report also names the two instances or the rule behind a difference.

examples: gmlike verify walk.jsonl --against ported/ --plot walk.png
          gmlike verify walk.jsonl --update
"""

from __future__ import annotations

import argparse
import copy
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path

from gmlike import loading
from gmlike.cli.options import add_compare_options, add_play_options, scripted_input, with_options
from gmlike.errors import GmlikeError, InputError
from gmlike.exact_maths import using_maths
from gmlike.regression.causes import explain_change, note_unchanged
from gmlike.regression.checks import Check, Checker
from gmlike.regression.maintenance.updating import plan_update, write_updates
from gmlike.regression.picture_files import check_picture_path
from gmlike.regression.reader import Trace, read_trace
from gmlike.regression.replay import Replay
from gmlike.regression.reports import counted
from gmlike.regression.setups import Setup
from gmlike.regression.verdicts import RECORDED_AND_NOW, Verdict
from gmlike.terminal import to_standard_error, to_standard_output

# The options that --update refuses, and why.
_NOT_WITH_UPDATE = {
    "input": "the trace's own input would be lost. To record other input, use gmlike trace",
    "tolerance": "it records exact values",
    "plot": "the recorded path would be gone. Draw it without --update first",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("traces", metavar="TRACE", type=Path, nargs="+")
    parser.add_argument("--against", metavar="SOURCE", type=Path, help="play this game instead, such as a port")
    add_compare_options(parser)
    add = parser.add_argument_group("after a change that is meant").add_argument
    add("--update", action="store_true", help="record each trace again with its own input, and say what changed")
    for option, metavar, text in (
        ("--rename", "OLD=NEW", "a variable, object or other asset has a new name; OBJ:OLD=NEW for one object's"),
        ("--ignore", "OBJ:VAR,VAR", "do not compare these variables, or the whole OBJ, which may be all or global"),
    ):
        add(option, metavar=metavar, action="append", default=[], help=f"{text}. May be repeated")
    add_play_options(parser)


def run(args: argparse.Namespace) -> int:
    """Verify every trace, even after one fails; or update all of them or none."""
    if args.plot and len(args.traces) > 1:
        raise InputError("gmlike verify: --plot draws one trace at a time")
    for option, reason in _NOT_WITH_UPDATE.items():
        if args.update and getattr(args, option):
            raise InputError(f"gmlike verify: --update cannot be used with --{option}, since {reason}")
    checker = Checker(args.rename, args.ignore)
    # The exit status of each trace that fails.
    failures: list[int] = []
    checks: Iterable[Check] = _checks(checker, args, failures)
    if args.rename or args.ignore:
        # A mistyped name is reported before anything is played.
        checks = list(checks)
        if not failures:
            checker.require_all_used()
    if args.update:
        _update(checks, args, failures)
    else:
        for check in checks:
            with _reporting(check.trace.path, failures):
                failures += [] if _verify(check, args) else [1]
        if (count := len(args.traces)) > 1:
            to_standard_output(f"{count - len(failures)} of {count} traces pass")
    return max(failures, default=0)


@contextmanager
def _reporting(path: Path, failures: list[int]) -> Iterator[None]:
    """Report an error with one trace, and go on to the next."""
    try:
        yield
    except GmlikeError as error:
        to_standard_error(error if str(error).startswith(str(path)) else f"{path}: {error}")
        failures.append(error.exit_status)


def _checks(checker: Checker, args: argparse.Namespace, failures: list[int]) -> Iterator[Check]:
    announced: set[Path | None] = set()

    def adjust(setup: Setup) -> Setup:
        if setup.source not in announced:
            announced.add(setup.source)
            loading.print_python_notice(setup.game)
        return with_options(setup, args)

    for path in args.traces:
        with _reporting(path, failures):
            # What a game's Python prints must not mix into the report.
            with redirect_stdout(sys.stderr):
                check = checker.prepare(read_trace(path), args.against, adjust)
            if player := scripted_input(args):
                check.replay.new_player = partial(copy.deepcopy, player)
            if args.steps is not None:
                check.replay.steps = min(args.steps, check.replay.steps)
            yield check


def _verify(check: Check, args: argparse.Namespace) -> bool:
    if args.plot:
        check_picture_path(args.plot, [check.trace.setup.source, check.replay.setup.source])
    with redirect_stdout(sys.stderr):
        verdict = check.verdict(args.tolerance)
    trace, replay = check.compared
    verdict.notes += explain_change(trace, replay, verdict)
    if args.order or args.gamemaker:
        verdict.notes += note_unchanged(trace, replay)
    verdict.notes += _overridden_settings(replay.setup, args)
    to_standard_output(f"{trace.path}: {verdict}", flush=True)
    if args.plot:
        _plot(args.plot, verdict, trace, replay)
    return verdict.passed


def _update(checks: Iterable[Check], args: argparse.Namespace, failures: list[int]) -> None:
    updates = []
    for check in checks:
        with _reporting(check.trace.path, failures), redirect_stdout(sys.stderr):
            update, notes = plan_update(check), _overridden_settings(check.replay.setup, args)
            updates.append(update._replace(report="\n  note: ".join([update.report, *notes])))
    if failures:
        # Otherwise a second try would apply a --rename twice to some traces.
        others = f", not even the {counted(len(updates), 'trace')} that could be recorded" if updates else ""
        to_standard_error(f"gmlike: no file was changed{others}")
        return
    write_updates(updates)
    for update in updates:
        to_standard_output(f"{update.path}: {update.report}")
    if len(updates) > 1:
        to_standard_output(f"{sum(update.text is not None for update in updates)} of {len(updates)} traces updated")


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
