"""Play seeded random input to find common bugs: an object gets stuck in a solid, passes through one or falls out of
the room, or the game freezes or stops with an error. Writes a short trace for each kind found, and then exits 1.

--steps is the length of each run (default: 600), and --input is played at the start of each.

example: gmlike explore my_game --object obj_player --solid obj_wall
"""

from __future__ import annotations

import argparse
import os
import sys
import time
from dataclasses import replace
from pathlib import Path

from gmlike.assets import Game
from gmlike.cli.options import (
    add_play_options,
    recorded_setup,
    scripted_input,
    seconds_above_zero,
    whole_number,
    with_options,
)
from gmlike.engine.world import World
from gmlike.errors import InputError, Place, did_you_mean
from gmlike.regression.exploring.runs import Plan
from gmlike.regression.exploring.search import Finding, Search, usable_cores
from gmlike.regression.players import Controls, ScriptedPlayer
from gmlike.regression.reports import counted
from gmlike.terminal import to_standard_output

DEFAULT_STEPS = 600
_TITLES = {
    "stuck": "stuck in a solid", "through": "passed through a solid", "fallen": "fell out of the room",
    "frozen": "frozen in a loop", "error": "an error",
}  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help="a room file, game folder or GameMaker project")
    add("--object", metavar="OBJ", required=True, help="the object that moves")
    add("--solid", metavar="OBJ", required=True, action="append", help="an object or a tile layer; may be repeated")
    add("-o", "--output", metavar="FOLDER", type=Path, default=Path("finds"), help="where traces go (default: finds)")
    add("--runs", metavar="N", type=whole_number(1, 10**9), default=400, help="maximum number of runs (default: 400)")
    add("--seconds", metavar="N", type=seconds_above_zero, default=25.0, help="total time to search (default: 25)")
    add("--jobs", metavar="N", type=whole_number(1, 1024), help="number of processes (default: one for each core)")
    add_play_options(parser)


def run(args: argparse.Namespace) -> int:
    """Search, and report."""
    began = time.monotonic()
    setup = with_options(replace(recorded_setup(args), source=args.source, profile={}), args)
    _check_names(setup.game, args)
    _check_folder(args.output)
    steps = DEFAULT_STEPS if args.steps is None else args.steps
    plan = Plan(setup, args.object, tuple(args.solid), steps, _opening(args))
    search, progress = Search(plan, args.runs, args.seconds - (time.monotonic() - began)), _Progress()
    try:
        findings = search.run(args.output, args.jobs or usable_cores(), progress.show)
    finally:
        progress.clear()
    for finding in findings:
        to_standard_output(_report(finding, args))
    extent = f"{counted(search.steps, 'step')} of {counted(search.runs, 'run')}"
    if not findings:
        if search.unfinished or not search.steps:
            raise InputError(f"gmlike explore: the time ran out with no result, after {extent}; raise --seconds")
        if not search.saw_mover:
            raise InputError(f"gmlike explore: no {args.object} with a mask appeared in {extent}; try --room")
        if not search.saw_solid:
            raise InputError(f"gmlike explore: no {' or '.join(args.solid)} appeared in {extent}; try --room")
    to_standard_output(
        f"{counted(len(findings), 'kind')} of fault in {extent}" if findings else f"nothing found in {extent}"
    )
    return 1 if findings else 0


def _check_names(game: Game, args: argparse.Namespace) -> None:
    objects = [asset.name for asset in game.objects]
    if args.object not in objects:
        raise InputError(f"--object: the game has no object '{args.object}'.{did_you_mean(args.object, objects)}")
    known = [*objects, *(layer.name for room in game.rooms for layer in room.layers)]
    for name in args.solid:
        if name not in known:
            raise InputError(f"--solid: the game has no object or layer '{name}'.{did_you_mean(name, known)}")


def _check_folder(folder: Path) -> None:
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError("is not a folder that traces can be written to", Place(str(folder)))


def _opening(args: argparse.Namespace) -> tuple[Controls, ...]:
    player = scripted_input(args)
    if not isinstance(player, ScriptedPlayer):
        return ()
    idle_world = World()
    return tuple(player.feed(idle_world) for _ in range(player.length or max(player.script, default=0)))


def _report(finding: Finding, args: argparse.Namespace) -> str:
    fault = finding.fault
    options = [f"--{name} {value}" for name in ("collision", "target") if (value := getattr(args, name))]
    if finding.path.suffix == ".json":
        limits = {"time": args.time_limit, "depth": args.depth_limit, "memory": args.memory_limit}
        options += [f"--{name}-limit {value}" for name, value in limits.items() if value]
        options += [f"--{name} {value}" for name in ("room", "seed") if (value := getattr(args, name))]
        options.append(f"--steps {fault.step}")
    source, trace = (f'"{path}"' if " " in str(path) else str(path) for path in (args.source, finding.path))
    command = " ".join(["see it: gmlike run", source, "--input", trace, *options])
    return "\n  ".join([f"{_TITLES[fault.kind]}, at step {fault.step}", *fault.description.split("\n"), command])


class _Progress:
    """One line that is rewritten on a terminal, and a line every few seconds in a log."""

    def __init__(self) -> None:
        self._is_live = sys.stderr.isatty()
        self._due = 0.0
        self._width = 0

    def show(self, search: Search) -> None:
        if search.runs and time.monotonic() >= self._due:
            self._due = time.monotonic() + (0.1 if self._is_live else 5)
            found = ", ".join(sorted(search.repros)) or "nothing"
            text = f"{search.phase}: run {search.runs} of {search.max_runs}, {search.steps:,} steps; found {found}"
            sys.stderr.write(text.ljust(self._width) + ("\r" if self._is_live else "\n"))
            sys.stderr.flush()
            self._width = len(text) * self._is_live

    def clear(self) -> None:
        if self._width:
            sys.stderr.write(" " * self._width + "\r")
            sys.stderr.flush()
