"""Counters, with which compiled GML records the statements and branches that run. Only `cover` asks for them."""

from __future__ import annotations

from typing import NamedTuple

from gmlike.errors import Place
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax.tree import Node
from gmlike.values import Value


class Counter(NamedTuple):
    """A statement, or a branch: one outcome of a condition, or of an operand of `&&` or `||`."""

    function: Signature
    node: Node
    # None for a statement.
    outcome: bool | None = None

    @property
    def place(self) -> Place:
        """Where it is in the GML."""
        return self.function.unit.code.place(self.node.at)


class Counters:
    """One compiled game's counters. Their numbers are the same each time that the game is compiled."""

    def __init__(self) -> None:
        self.all: list[Counter] = []
        self.numbers: dict[Counter, int] = {}
        # The numbers that have run since this was cleared. A branch's value is the scope whose variable it last
        # tested, if any, and then the two operands if it is a comparison. An assignment's is what it last assigned.
        self.hits: dict[int, tuple[Value, ...]] = {}
        # The arguments of each `point_in_rectangle` and `point_in_circle` since this was cleared.
        self.areas: list[tuple[Value, ...]] = []
        # The keys that the game has asked about since this was cleared.
        self.keys: set[Value] = set()

    def number(self, counter: Counter) -> int:
        """A counter's index in `all`. Lowering repeats some code, such as a loop's advance, which shares a number."""
        if counter not in self.numbers:
            self.numbers[counter] = len(self.all)
            self.all.append(counter)
        return self.numbers[counter]
