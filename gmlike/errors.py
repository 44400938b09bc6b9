"""What can go wrong, and how it is told to the user."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from gmlike.terminal import printable


@dataclass(frozen=True)
class Place:
    """A spot in a file. Lines and columns count from 1; 0 means unknown."""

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
    # Whether the game may start all the same, because it is stopped if it gets as far as this error.
    deferred: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.message}{self.place.quote()}"


class GmlikeError(Exception):
    """A fault in what the user gave us. Its text is the whole report: commands print it with no traceback."""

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
    """A running game did something that GameMaker stops for. GML's `catch` can take it."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
        # Filled in as the error leaves the game: the GML calls, innermost first, and who was running.
        self.stack: list[tuple[str, Place]] = []
        self.during = ""

    def __str__(self) -> str:
        return printable(self.long_message)

    @property
    def long_message(self) -> str:
        """The whole report, as the game's `catch` gets it."""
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
    """A value is not what was needed. Raised inside a built-in, the report names the function and the argument."""

    def __init__(self, value: object, need: str) -> None:
        super().__init__(f"expected {need}, got {value!r}")
        self.value = value
        self.need = need


class FatalError(GameError):
    """gmlike cannot go on faithfully (a missing built-in, a limit), so GML's `catch` must not hide it."""


class EndlessError(FatalError):
    """A step is frozen, or has done more work than its limit allows."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known name, with a space in front; empty if none is near."""
    import difflib

    spellings = {name.lower(): name for name in sorted(known) if name != word}
    nearest = difflib.get_close_matches(word.lower(), spellings, n=1)
    return f" Did you mean '{spellings[nearest[0]]}'?" if nearest else ""


def asset_advice(name: str) -> str:
    """A sentence for an unknown name that is spelt as assets usually are, with a space in front; else empty."""
    for prefixes, kind, remedy in (
        ("obj|o", "an object", f"[objects.{name}] declares it"),
        ("spr|s", "a sprite", f"[sprites.{name}] declares it"),
        ("snd|sn", "a sound", f"[sounds.{name}] declares it"),
        ("rm|r", "a room", f"it is {name}.toml, listed under `rooms` in game.toml"),
    ):
        if re.match(rf"(?:{prefixes})(?:_[a-z]|[A-Z])", name):
            return f" If it is meant for {kind}, the game has none of that name; in room files, {remedy}."
    return ""
