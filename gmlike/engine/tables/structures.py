"""A World's `ds_*` data structures, and the numbered tables that hold them."""

from __future__ import annotations

import heapq
import struct
import zlib
from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, TypeVar

from gmlike.engine.tables.untyped import untyped
from gmlike.errors import ArgumentError
from gmlike.values import Array, Handle, Value

if TYPE_CHECKING:
    from gmlike.engine.world import World

Item = TypeVar("Item")

_BUCKETS = 256


class Table(Generic[Item]):
    """Items of one kind, by number. The Windows runner reuses the lowest free number, HTML5 the last one freed."""

    def __init__(self, kind: str, windows: bool = True, first: int = 0) -> None:
        self.kind = kind
        self.windows = windows
        self.first = first
        self.items: dict[int, Item] = {}
        self._free: list[int] = []

    @property
    def most(self) -> int:
        """The most items that it has held at once."""
        return len(self.items) + len(self._free)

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
        if value.__class__ is Handle and value.kind == self.kind and (item := self.items.get(value.number)) is not None:
            return item
        if (item := self.find(value)) is None and (item := self.find(untyped(value, self.kind))) is None:
            raise ArgumentError(value, f"an existing {self.kind}")
        return item

    def get_lenient(self, value: Value) -> Item | None:
        """For functions in which HTML5 ignores a destroyed id: acts as `find` on HTML5, and as `get` on Windows."""
        if value.__class__ is Handle and value.kind == self.kind and (item := self.items.get(value.number)) is not None:
            return item
        return self.get(value) if self.windows or not isinstance(value, (Handle, float, int)) else self.find(value)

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


def _bucket_of(slot: Hashable) -> int:
    """Where Studio 1.4 files a key. That a number counts as its eight bytes is assumed, and fits the one sample."""
    if isinstance(slot, str):
        return zlib.crc32(slot.encode("utf-8", "surrogatepass")) % _BUCKETS
    # Adding 0 turns -0 into 0, which is the same key.
    return zlib.crc32(struct.pack("<d", float(slot) + 0)) % _BUCKETS if isinstance(slot, (float, int)) else 0


@dataclass
class Map:
    """A ds_map. Each entry is the key as the game gave it and its value, under a slot: a hashable form of the key."""

    # For look-ups, and for changing the value of a key that exists. Iterate over `entries` or `slots`.
    by_slot: dict[Hashable, tuple[Value, Value]] = field(default_factory=dict)
    # If the map is in hash order, the buckets that are in use. Each is an ordered set of slots, oldest first.
    buckets: dict[int, dict[Hashable, None]] | None = None
    # The keys in order and each key's index, built on demand so that walking a map key by key takes linear time.
    walk: tuple[list[Hashable], dict[Hashable, int]] | None = None

    def add(self, slot: Hashable, entry: tuple[Value, Value]) -> None:
        """Add an entry whose slot is new."""
        self.by_slot[slot], self.walk = entry, None
        if self.buckets is not None:
            self.buckets.setdefault(_bucket_of(slot), {})[slot] = None

    def discard(self, slot: Hashable) -> None:
        """Remove an entry, if it is there."""
        if self.by_slot.pop(slot, None):
            self.walk = None
            if self.buckets is not None:
                del self.buckets[number := _bucket_of(slot)][slot]
                if not self.buckets[number]:
                    del self.buckets[number]

    def refill(self, by_slot: dict[Hashable, tuple[Value, Value]]) -> None:
        """Replace the contents with a copy of these."""
        self.by_slot, self.walk = dict(by_slot), None
        if self.buckets is not None:
            self.buckets = {}
            for slot, entry in by_slot.items():
                self.add(slot, entry)

    def slots(self, *, backwards: bool = False) -> Iterator[Hashable]:
        """The slots in the order that a game sees: oldest first, and in hash order from the highest bucket down."""
        if (buckets := self.buckets) is None:
            return reversed(self.by_slot) if backwards else iter(self.by_slot)
        if backwards:
            return (slot for number in sorted(buckets) for slot in reversed(buckets[number]))
        return (slot for number in sorted(buckets, reverse=True) for slot in buckets[number])

    @property
    def entries(self) -> dict[Hashable, tuple[Value, Value]]:
        """The entries in the order that a game sees. Do not modify them."""
        return self.by_slot if self.buckets is None else {slot: self.by_slot[slot] for slot in self.slots()}


class _HashOrderTable(Table[Map]):
    """Puts each map that it is given into hash order."""

    def add(self, item: Map) -> Handle:
        item.buckets = {}
        item.refill(item.by_slot)
        return super().add(item)


class Structures:
    """The six tables."""

    def __init__(self, world: World) -> None:
        windows = world.profile.windows
        self.lists: Table[Array] = Table("ds_list", windows)
        self.maps: Table[Map] = (_HashOrderTable if world.rules.maps_are_in_hash_order else Table)("ds_map", windows)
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
