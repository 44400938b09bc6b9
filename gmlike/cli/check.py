"""List everything in a game that would not run, without playing it. Exits 1 if there is an error.

example: gmlike check MyGame.yyp
"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path

from gmlike import loading
from gmlike.assets import Code, Game
from gmlike.errors import Place, Problem
from gmlike.formats import is_script
from gmlike.formats.text import read_text
from gmlike.loading.building import analyse_game
from gmlike.profile import Profile
from gmlike.terminal import to_standard_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help="a room file, game folder, GameMaker project or .gml file")
    add("--json", action="store_true", help="print the GameMaker version, the rooms and the problems as JSON")


def _read(source: Path) -> tuple[Game, list[str]]:
    if is_script(source):
        return loading.script_game([Code(read_text(source), str(source))], Profile()), []
    game = loading.read(source)
    return game, [room.name for room in game.rooms]


def _where(place: Place) -> dict[str, object]:
    return {"file": place.file, "line": place.line, "column": place.column}


def _as_json(problem: Problem) -> dict[str, object]:
    also_at = {"also_at": list(map(_where, problem.also_at))} if problem.also_at else {}
    return {**_where(problem.place), "severity": problem.severity, "message": problem.message, **also_at}


def format_problems(problems: Iterable[Problem]) -> Iterator[str]:
    """Each problem's text. Only errors quote their line, and they come last so that they stay on the screen."""
    for problem in sorted(problems, key=lambda problem: problem.severity == "error"):
        is_error = problem.severity == "error"
        yield str(problem) if is_error else f"{problem.place}: notice: {problem.message}{problem.elsewhere}"


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def run(args: argparse.Namespace) -> int:
    """Print the problems."""
    game, rooms = _read(args.source)
    loading.print_python_notice(game)
    # A game's Python files run as they are imported, and may print.
    with redirect_stdout(sys.stderr):
        problems = analyse_game(game).problems()
    errors = sum(problem.severity == "error" for problem in problems)
    if args.json:
        report = {"gamemaker": game.profile.version, "rooms": rooms, "problems": list(map(_as_json, problems))}
        to_standard_output(json.dumps(report, indent=1))
    else:
        for text in format_problems(problems):
            to_standard_output(text)
        to_standard_output(f"{args.source}: {_counted(errors, 'error')}, {_counted(len(problems) - errors, 'notice')}")
    return 1 if errors else 0
