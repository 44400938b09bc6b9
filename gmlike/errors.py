"""gmlike's exceptions, source locations, and helpers for error messages."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from gmlike.terminal import printable

_MAX_PLACES = 2


@dataclass(frozen=True)
class Place:
    """A location in a file. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0
    # The text to quote, and the index in it to point at. GML inside a JSON string quotes its own line, not the file's.
    excerpt: str = ""
    caret: int | None = None

    def __str__(self) -> str:
        return ":".join([self.file, *(str(number) for number in (self.line, self.column) if number)])

    def quote(self) -> str:
        """The source line with a caret under it, each on a new line; empty if the text is unknown."""
        if not self.excerpt.strip():
            return ""
        indent = len(self.excerpt) - len(self.excerpt.lstrip())
        start = max(indent, (self.caret or 0) - 80)
        shown = "".join(c if c.isprintable() else " " for c in self.excerpt[start : start + 120]).rstrip()
        pointer = "" if self.caret is None else f"\n    {' ' * (self.caret - start)}^"
        return f"\n    {shown}{pointer}"


@dataclass(frozen=True)
class Problem:
    """Something found before a game is played. An `error` would stop it; a `notice` would not."""

    place: Place
    message: str
    severity: Literal["error", "notice"] = "error"
    # Whether the game may still start, because the error is raised only if the game reaches that code.
    deferred: bool = False
    # The other places with the same problem.
    also_at: tuple[Place, ...] = ()

    @property
    def elsewhere(self) -> str:
        """The first few of the other places, in brackets after a space; empty if there are none."""
        listed, more = ", ".join(map(str, self.also_at[:_MAX_PLACES])), len(self.also_at) - _MAX_PLACES
        return listed and f" (also at {listed}{f' and {more} more' if more > 0 else ''})"

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.message}{self.elsewhere}{self.place.quote()}"


def said_once(problems: Iterable[Problem]) -> list[Problem]:
    """The first of each group of problems that differ only in their place, with the places of the rest."""
    groups: dict[tuple[str, str], list[Problem]] = {}
    for problem in dict.fromkeys(problems):
        groups.setdefault((problem.severity, problem.message.partition(" Did you mean")[0].rstrip()), []).append(
            problem
        )
    return [replace(first, also_at=tuple(each.place for each in rest)) for first, *rest in groups.values()]


class GmlikeError(Exception):
    """An error in the user's game or input. Its text is the whole report: commands print it with no traceback."""

    exit_status = 1

    def __str__(self) -> str:
        return printable(super().__str__())


class InputError(GmlikeError):
    """A command or an input file is unusable."""

    exit_status = 2

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(f"{place}: {message}{place.quote()}" if place else message)
        self.message = message
        self.place = place


class CompileError(GmlikeError):
    """A game that cannot be started, most often for GML that does not compile, with every problem found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


class GameError(GmlikeError):
    """A runtime error that would stop the game in GameMaker too. GML's `try` can catch it."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
        # Filled in as the error propagates: the GML calls, innermost first, and the event and instance that ran.
        self.stack: list[tuple[str, Place]] = []
        self.during = ""

    def __str__(self) -> str:
        return printable(self.long_message)

    @property
    def long_message(self) -> str:
        """The whole report."""
        lines = [self.message]
        if self.stack:
            place = self.stack[0][1]
            lines = [f"{place}: error: {self.message}{place.quote()}"]
            calls = [f"  in {name} ({place})" for name, place in self.stack]
            lines += calls if len(calls) <= 12 else [*calls[:6], f"  ... {len(calls) - 10} more calls", *calls[-4:]]
        if self.during:
            lines.append(f"  {self.during}")
        return "\n".join(lines)


class ArgumentError(GameError):
    """A value is not what was expected. If a built-in raises it, the report names the function and the argument."""

    def __init__(self, value: object, need: str) -> None:
        super().__init__(f"expected {need}, got {value!r}")
        self.value = value
        self.need = need


class FatalError(GameError):
    """gmlike cannot continue correctly (a missing built-in, a limit), so GML's `catch` must not hide it."""


class EndlessError(FatalError):
    """A step is frozen, or has done more work than its limit allows."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known name, with a leading space; empty if none is close."""
    import difflib

    spellings = {name.lower(): name for name in sorted(known) if name != word}
    nearest = difflib.get_close_matches(word.lower(), spellings, n=1)
    return f" Did you mean '{spellings[nearest[0]]}'?" if nearest else ""


def asset_advice(name: str) -> str:
    """A hint, with a leading space, for an unknown name that looks like an asset's, such as `obj_a`; else empty."""
    for prefixes, kind, remedy in (
        ("obj|o", "an object", f"[objects.{name}] declares it"),
        ("spr|s", "a sprite", f"[sprites.{name}] declares it"),
        ("snd|sn", "a sound", f"[sounds.{name}] declares it"),
        ("rm|r", "a room", f"it is {name}.toml, listed under `rooms` in game.toml"),
    ):
        if re.match(rf"(?:{prefixes})(?:_[a-z]|[A-Z])", name):
            return f" If it is meant for {kind}, the game has none of that name; in room files, {remedy}."
    return ""
