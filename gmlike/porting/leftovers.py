"""The file in a port that lists what is left to do."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence

from gmlike.errors import Problem

LEFTOVERS_FILE = "UNPORTED.md"
_IN_CODE = "The port calls `fail(...)` at these places, unless the entry says that it skips them."
_IN_PROJECT = "gmlike cannot play these parts of the project."
_BLOCKING = """\
The original cannot start without these. The port plays on without them, and says so each time. Once you have replaced
one, or know that the game does not need it, delete its entry from `problems` in `game.toml`."""
_DECLARATIONS = "These enums and macros are in no Python file."


def stops_start(problem: Problem) -> bool:
    """Whether a problem of a project keeps it from starting."""
    return problem.severity == "error" and not problem.deferred


def leftovers(in_project: Sequence[Problem], in_code: Sequence[Problem], declarations: Iterable[str]) -> dict[str, str]:
    """The file's text by its name; nothing if the port is whole."""
    sections = [
        ("Left out", _BLOCKING, [_entry(it) for it in in_project if stops_start(it)]),
        ("Features", _IN_PROJECT, [_entry(it) for it in in_project if it.severity == "error" and it.deferred]),
        ("Code", _IN_CODE, list(map(_entry, in_code))),
        ("Declarations", _DECLARATIONS, [textwrap.indent(text, "    ") for text in declarations if text]),
    ]
    texts = ["\n".join([f"## {title}\n", f"{lead}\n", *entries]) for title, lead, entries in sections if entries]
    heading = "# What is not ported\n\nFiles and lines are the original's."
    return {LEFTOVERS_FILE: "\n\n".join([heading, *texts]) + "\n"} if texts else {}


def _entry(problem: Problem) -> str:
    place = problem.place
    return f"- `{place.file}{f':{place.line}' if place.line else ''}`: {problem.message}"
