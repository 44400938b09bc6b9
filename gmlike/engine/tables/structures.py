"""A World's `ds_*` data structures, and the numbered tables that hold them."""

from __future__ import annotations

import heapq
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, TypeVar

from gmlike.errors import ArgumentError
from gmlike.values import Array, Handle, Value

if TYPE_CHECKING:
    from gmlike.engine.world import World

Item = TypeVar("Item")


class Table(Generic[Item]):
    """Items of one kind, by number. The Windows runner reuses the lowest free number, HTML5 the last one freed."""

    def __init__(self, kind: str, windows: bool = True, first: int = 0) -> None:
        self.kind = kind
        self.windows = windows
        self.first = first
        self.items: dict[int, Item] = {}
        self._free: list[int] = []

    def add(self, item: Item) -> Handle:
        """Store a new item."""
        number = self.first + len(self.items)
        if self._free:
            number = heapq.heappop(self._free) if self.windows else self._free.pop()
        self.items[number] = item
        return Handle(self.kind, number)

    def find(self, value: Value) -> Item | None:
        """The item for a handle or a plain number; None if there is none."""
        if isinstance(value, Handle):
            return self.items.get(value.number) if value.kind == self.kind else None
        if isinstance(value, (float, int)) and -1 < value < 2**31:
            return self.items.get(int(value))
        return None

    def get(self, value: Value) -> Item:
        """Like `find`, but it is an error if there is none."""
        if (item := self.find(value)) is None:
            raise ArgumentError(value, f"an existing {self.kind}")
        return item

    def get_lenient(self, value: Value) -> Item | None:
        """For functions in which HTML5 ignores a destroyed id: acts as `find` on HTML5, and as `get` on Windows."""
        item = self.find(value)
        if item is None and (self.windows or not isinstance(value, (Handle, float, int))):
            return self.get(value)
        return item

    def remove(self, value: Value) -> Item:
        """Take an item out and free its number."""
        item = self.get(value)
        del self.items[int(value)]
        if self.windows:
            heapq.heappush(self._free, int(value))
        else:
            self._free.append(int(value))
        return item


class OwnedHandle(Handle):
    """A list or map that belongs to the list or map holding it: it is encoded and destroyed with its owner."""

    __slots__ = ()


@dataclass
class Grid:
    """A ds_grid. The cell at (x, y) is `cells[y * width + x]`."""

    width: int
    height: int
    cells: Array


@dataclass
class Map:
    """A ds_map. Each entry is the key as the game gave it and its value, under a hashable form of the key."""

    entries: dict[Hashable, tuple[Value, Value]] = field(default_factory=dict)
    # The keys in order and each key's index, built on demand so that walking a map key by key takes linear time.
    walk: tuple[list[Hashable], dict[Hashable, int]] | None = None


class Structures:
    """The six tables."""

    def __init__(self, world: World) -> None:
        windows = world.profile.windows
        self.lists: Table[Array] = Table("ds_list", windows)
        self.maps: Table[Map] = Table("ds_map", windows)
        self.grids: Table[Grid] = Table("ds_grid", windows)
        self.stacks: Table[Array] = Table("ds_stack", windows)
        self.queues: Table[deque[Value]] = Table("ds_queue", windows)
        # Pairs of a priority and a value, lowest priority first and then oldest first.
        self.priorities: Table[list[tuple[Value, Value]]] = Table("ds_priority", windows)
        # Searches treat numbers closer than this as equal. `ds_set_precision` sets it.
        self.precision = 0.0000001

    def list(self, value: Value) -> Array:
        """The live contents of a ds_list."""
        return self.lists.get(value)

    def grid(self, value: Value) -> Grid:
        """A live ds_grid."""
        return self.grids.get(value)
