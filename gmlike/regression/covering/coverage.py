"""Which lines, branches and rooms some traces run. This is the one place where lines are counted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from itertools import groupby
from typing import NamedTuple

from gmlike.assets import Game
from gmlike.errors import Place
from gmlike.gml.counters import Counters
from gmlike.regression.covering.selection import Credit


class Share(NamedTuple):
    """How many of some things ran. `played` leaves out those that ran only after a scene."""

    run: int
    played: int
    total: int

    def __str__(self) -> str:
        # Rounded down, so that 100% means all.
        percent = f" ({100 * self.run // self.total}%)" if self.total else ""
        staged = f", {self.run - self.played:,} of them only after a scene" if self.run > self.played else ""
        return f"{self.run:,} of {self.total:,}{percent}{staged}"


class Stretch(NamedTuple):
    """Lines of one function that never ran, with none between them that did."""

    file: str
    first: int
    last: int
    # How many of them hold a statement.
    lines: int
    function: str

    @property
    def span(self) -> str:
        """Its line numbers, as in "7" or "7-9"."""
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


class Coverage:
    """A line counts if a statement starts on it, and has run only if every such statement has."""

    def __init__(self, game: Game, counters: Counters, credits: Set[Credit]) -> None:
        self._counters, self._credits = counters, credits
        self.has_python = game.python_notice() is not None
        # Objects that share a file have a counter each for its statements, and any of them will do.
        self._statements: dict[tuple[str, int], dict[tuple[int, int], list[int]]] = {}
        self._on_line: dict[tuple[str, int], list[int]] = {}
        branches: dict[tuple[Place, bool], list[int]] = {}
        for number, counter in enumerate(counters.all):
            place = counter.place
            self._on_line.setdefault((place.file, place.line), []).append(number)
            if counter.outcome is None:
                on_line = self._statements.setdefault((place.file, place.line), {})
                on_line.setdefault((place.column, counter.node.at), []).append(number)
            else:
                branches.setdefault((place, counter.outcome), []).append(number)
        lines = [list(on_line.values()) for on_line in self._statements.values()]
        self.lines = self._share(lines)
        self.event_lines = self._share(it for it in lines if counters.all[it[0][0]].function.unit.role == "event")
        self.branches = self._share([numbers] for numbers in branches.values())
        names = list(dict.fromkeys(room.name for room in game.rooms))
        self.rooms_played = [name for name in names if (("room", name), True) in credits]
        self.rooms_never_reached = [name for name in names if (("room", name), False) not in credits]
        self.rooms_entered = [name for name in names if name not in (*self.rooms_played, *self.rooms_never_reached)]

    def _has_run(self, statements: Iterable[list[int]], *, by_play: bool = False) -> bool:
        return all(any((number, by_play) in self._credits for number in numbers) for numbers in statements)

    def _share(self, things: Iterable[list[list[int]]]) -> Share:
        things = list(things)
        return Share(
            sum(map(self._has_run, things)), sum(self._has_run(it, by_play=True) for it in things), len(things)
        )

    def counters_on(self, place: Place) -> list[int]:
        """The counters of the statements and branches on a place's line."""
        return self._on_line.get((place.file, place.line), [])

    def never_run(self) -> Iterator[Stretch]:
        """Every stretch that never ran, in the order of files and lines."""

        def group(key: tuple[str, int]) -> tuple[str, str, bool]:
            statements = list(self._statements[key].values())
            return key[0], self._counters.all[statements[0][0]].function.name, self._has_run(statements)

        for (file, function, has_run), keys in groupby(sorted(self._statements), group):
            if not has_run:
                lines = [line for _, line in keys]
                yield Stretch(file, lines[0], lines[-1], len(lines), function)
