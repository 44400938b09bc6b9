"""What inference notes about a game's code besides its types."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gmlike.assets import EventType
from gmlike.gml import kinds, resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.inference.lattice import Cell, Collection, Owner, Type

# The events that run as an instance is created.
CREATING = (EventType.PRE_CREATE, EventType.CREATE)


@dataclass(eq=False)
class AsFloat(Node):
    """An operand that is made a float, so that a result rounds as GML's does where an int would stay exact."""

    operand: Node


@dataclass(eq=False)
class HexLiteral(tree.Literal):
    """A number that is written in hexadecimal, and so is an int whatever its size."""


@dataclass(eq=False)
class NextIndex(tree.Index):
    """The target of a write that is at most just past the array's end, and so leaves no gap."""


@dataclass(eq=False)
class IndexInRange(NextIndex):
    """The target of a write to an entry that exists."""


def constant_index(node: Node) -> int | None:
    """The value of an index that is a constant, whole and not negative."""
    value = node.value if isinstance(node, (tree.Literal, resolved.Constant)) else None
    return (
        int(value)
        if isinstance(value, (int, float)) and 0 <= value < kinds.SMALL_INT_LIMIT and value % 1 == 0
        else None
    )


class Context(NamedTuple):
    """Where an expression is: its function, and the cells of `self` and `other` there."""

    signature: Signature
    self: Cell
    other: Cell


class Events(NamedTuple):
    """The handlers that an object's instances may have for some types of event; for None, of any type."""

    owner: Owner
    types: tuple[int, ...] | None


@dataclass
class Activity:
    """What evaluating some code may do, besides changing variables."""

    # What it calls, and whether the callee may see the `other` that is in force there.
    callees: dict[Signature | Events, bool] = field(default_factory=dict)
    # The objects whose instances may be destroyed, deactivated or reordered; and those that may gain one.
    removes: set[Owner] = field(default_factory=set)
    creates: set[Owner] = field(default_factory=set)
    # The sorts of `ds_*` structure that it makes or destroys.
    structures: set[str] = field(default_factory=set)
    reads_other: bool = False
    calls_unknown: bool = False

    def may_remove(self, owner: Owner) -> bool:
        """Whether an object may lose an instance."""
        return self.calls_unknown or owner.is_related_to(*self.removes)

    def may_create(self, owner: Owner) -> bool:
        """Whether an object may gain an instance."""
        return self.calls_unknown or owner.is_related_to(*self.creates)

    def include(self, inner: Activity, *, shares_other: bool = True) -> None:
        """Add what some other code does, but for its list of calls."""
        self.removes |= inner.removes
        self.creates |= inner.creates
        self.structures |= inner.structures
        self.reads_other |= shares_other and inner.reads_other
        self.calls_unknown |= inner.calls_unknown


class Facts:
    """By node, unless a comment says otherwise."""

    def __init__(self) -> None:
        self.types: dict[Node, Type] = {}
        self.contexts: dict[Node, Context] = {}
        self.activities: defaultdict[Node, Activity] = defaultdict(Activity)
        # Ordered sets. What a node reads, and for each cell the nodes whose values it gets. Values that are not
        # tracked go through keys that are not cells.
        self.sources: defaultdict[Node, dict[Hashable, None]] = defaultdict(dict)
        self.stores: defaultdict[Hashable, dict[Node | None, None]] = defaultdict(dict)
        # An ordered set of the ways that values take through built-ins: from a cell, a node or a call, to another.
        self.carried: dict[tuple[Hashable, Hashable], None] = {}
        # The `self` in the body of each `with`.
        self.visited: dict[Node, Cell] = {}
        # The length that each array starts with, or 0 if that is not known.
        self.lengths: dict[Collection, int] = {}
        # Arrays that are held by several variables, that may grow or shrink, and that are written by index.
        self.shared: set[Collection] = set()
        self.resized: set[Collection] = set()
        self.shrunk: set[Collection] = set()
        self.written: set[Collection] = set()
        # Before 2.3: arrays that are used with one index, and with two.
        self.flat: set[Collection] = set()
        self.with_rows: set[Collection] = set()
        self.has_rows = False
        # What built-ins such as `string` look inside, as an ordered set of atoms.
        self.shown: dict[object, None] = {}
        # Ordered sets of what is written as text or as a number, and may be read back; and of what is written as JSON.
        self.serialised: dict[Type, None] = {}
        self.stringified: dict[Type, None] = {}
        # The objects whose instances may be copied.
        self.copied: set[Owner] = set()
        # The variables that are reached through a string, and the functions that do so.
        self.named: defaultdict[str, set[Signature]] = defaultdict(set)
        # The functions that have a dot after them, and so are used as structs.
        self.dotted: set[Signature] = set()

    def share(self, value: Type) -> None:
        """Note that one more variable holds a value."""
        if array := value.collection():
            self.shared.add(array)

    def carry(self, sources: Iterable[Hashable], targets: Iterable[Hashable]) -> None:
        """Note that a built-in may pass values on unchanged."""
        self.carried.update(dict.fromkeys(itertools.product(sources, targets)))
