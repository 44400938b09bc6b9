"""Values as JSON with all that they hold, including `ds_*` contents. Any value can be read, however large or cyclic."""

from __future__ import annotations

import hashlib
import json
import math
from collections import deque
from collections.abc import Collection, Iterable
from itertools import chain
from operator import is_
from typing import Any

from gmlike.assets import Asset
from gmlike.engine.tables.structures import Grid, Map
from gmlike.engine.world import World
from gmlike.regression.encoding import MAX_DEPTH, Json, PlainObject, encode, encode_number
from gmlike.values import Function, Handle, Method, Struct, Value, gml_name
from gmlike.values.callables import is_method, is_python_callable, owner_of
from gmlike.values.python_structs import is_plain_object, unviewed, viewed

# Stored traces depend on these limits. What lies past the first two is left out, which bounds the time of a step.
MAX_NESTING = 40
MAX_ITEMS = 300_000
# How many items an array, a struct or a data structure counts as, besides those in it.
_CONTAINER_ITEMS = 20
# A longer string is digested, and a longer array of plain values is written only once if it is reached twice.
MAX_TEXT = 1000
_MAX_REPEATED = 16

# These fields of a caught error change with the working folder, with any edit above it, and in a port.
_ERROR_PLACE = frozenset({"longMessage", "script", "line", "stacktrace"})
CUT = {"cut": True}
_PLAIN = frozenset({float, int, bool, str, type(None)})
_TABLES = {
    "ds_list": "lists", "ds_map": "maps", "ds_grid": "grids",
    "ds_stack": "stacks", "ds_queue": "queues", "ds_priority": "priorities",
}  # fmt: skip
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


def digest(data: Json) -> str:
    """Twelve hex digits of the SHA-256 of some JSON, written in ASCII with sorted keys and no spaces."""
    return hashlib.sha256(_canonical(data).encode()).hexdigest()[:12]


def encode_plain(value: Value) -> Json:
    """A value that holds no others."""
    if type(value) is float:
        return int(value) if value.is_integer() and -1e21 < value < 1e21 else encode_number(value)
    if isinstance(value, str):
        return value if len(value) <= MAX_TEXT else {"digest": digest(value), "length": len(value)}
    if isinstance(value, Asset) and value.name:
        return {"asset": value.name}
    if type(value) in (int, bool) and -1e21 < value < 1e21:
        return value
    if isinstance(value, int) and not -1e21 < value < 1e21:
        # Python's ints have no limit, but GML's reals do.
        return encode_number(float(value) if abs(value) < 2**1023 else math.inf if value > 0 else -math.inf)
    # A port renames functions. A wrong one shows when it is called.
    if is_function(value):
        return {"function": "method" if is_method(value) else "script"}
    return encode(value)


def has_contents(value: Value) -> bool:
    """Whether a value can change while it remains the same object."""
    if isinstance(value, Handle):
        return value.kind in _TABLES
    if isinstance(value, (list, tuple, deque, Struct)):
        return not isinstance(value, Method)
    return is_plain_object(value)


class Reading:
    """One value's JSON, and what is needed to tell quickly that it is still up to date. See Detail for `exact`."""

    def __init__(self, world: World, value: Value, *, exact: bool = False, before: Reading | None = None) -> None:
        self.value = value
        self._world, self._exact = world, exact
        self._max_depth = MAX_DEPTH // 2 if exact else MAX_NESTING
        self._items_left = math.inf if exact else float(MAX_ITEMS)
        self._seen: dict[int, int] = {}
        # Sequences of plain values are compared with their copies by `==`, which is fast. Their JSON is kept by id.
        self._flat: list[Any] = []
        self._flat_copies: list[Any] = []
        self._flat_json: dict[int, tuple[Any, Json]] = {}
        self._earlier = before._flat_json if before else {}
        # The others are compared item by item, by identity.
        self._nested: list[Collection[Value]] = []
        self._lengths: list[int] = []
        self._items: list[Value] = []
        self._lookups: list[tuple[dict[Any, Value], int | str, Value]] = []
        # Those that were left out, with their lengths. They may shrink enough to fit.
        self._too_large: list[tuple[Collection[Value], int]] = []
        # A plain object has no dictionary to follow, so it is read again in every step.
        self._has_plain_object = False
        self.json = self._read(value, 0)
        self._earlier = {}

    def is_current(self) -> bool:
        """Whether nothing that was read has changed."""
        if self._has_plain_object:
            return False
        try:
            if self._flat != self._flat_copies:
                return False
        except Exception:
            # Some Python object that has been put in has an `==` of its own.
            return False
        if self._nested and not (
            [*map(len, self._nested)] == self._lengths and all(map(is_, chain.from_iterable(self._nested), self._items))
        ):
            return False
        if self._too_large and any(len(items) != length for items, length in self._too_large):
            return False
        return not self._lookups or all(table.get(number) is item for table, number, item in self._lookups)

    def _follow(self, *collections: Collection[Value]) -> None:
        for collection in collections:
            self._nested.append(collection)
            self._lengths.append(len(collection))
            self._items += collection

    def _read(self, value: Value, depth: int) -> Json:
        if type(value) in _PLAIN or not has_contents(value):
            return encode_plain(value)
        if isinstance(value, Handle):
            return self._structure(value, depth)
        if id(value := unviewed(value)) in self._seen:
            return {"again": self._seen[id(value)]}
        if isinstance(value, Struct):
            return self._struct(value, vars(value), depth)
        if isinstance(value, (list, tuple, deque)):
            return self._sequence(value, depth)
        self._has_plain_object = True
        return PlainObject(self._struct(value, dict(vars(viewed(value))), depth))

    def _struct(self, value: Value, fields: dict[str, Value], depth: int) -> Json:
        if not self._has_room(fields, depth):
            return CUT
        self._seen[id(value)] = len(self._seen)
        self._follow(fields, fields.values())
        named = (
            (gml_name(key), it)
            for key, it in fields.items()
            if type(it) in _PLAIN or not is_function(it) or (self._exact and not is_own_method(it, value))
        )
        skipped = _ERROR_PLACE if fields.keys() >= _ERROR_PLACE else ()
        return {"struct": {k: self._read(it, depth + 1) for k, it in named if k is not None and k not in skipped}}

    def _has_room(self, items: Collection[Value], depth: int) -> bool:
        if depth < self._max_depth and len(items) + _CONTAINER_ITEMS <= self._items_left:
            self._items_left -= len(items) + _CONTAINER_ITEMS
            return True
        if depth < self._max_depth and self._items_left >= _CONTAINER_ITEMS:
            self._too_large.append((items, len(items)))
        return False

    def _sequence(self, items: Any, depth: int) -> Json:
        if not self._has_room(items, depth):
            return CUT
        is_flat = _PLAIN.issuperset(map(type, items))
        if not isinstance(items, tuple) and (not is_flat or len(items) > _MAX_REPEATED):
            self._seen[id(items)] = len(self._seen)
        if not is_flat:
            self._follow(items)
            return [self._read(item, depth + 1) for item in items]
        copy, encoded = self._earlier.get(id(items), (None, None))
        if copy != items:
            copy, encoded = items.copy() if isinstance(items, deque) else items[:], _encode_all(items)
        self._flat.append(items)
        self._flat_copies.append(copy)
        self._flat_json[id(items)] = copy, encoded
        return encoded

    def _structure(self, handle: Handle, depth: int) -> Json:
        """Unless exact, the number is left out: it changes whenever other code makes one structure more or fewer."""
        table = getattr(self._world.structures, _TABLES[handle.kind]).items
        item = table.get(handle.number)
        self._lookups.append((table, handle.number, item))
        encoded: dict[str, Json] = encode(handle) if self._exact else {"ref": handle.kind}
        if isinstance(item, Grid):
            self._follow(vars(item).values())
            return encoded | {"width": item.width, "items": self._read(item.cells, depth + 1)}
        if not isinstance(item, Map):
            return encoded | {"items": self._read(item, depth + 1)}
        self._lookups.append((vars(item), "by_slot", item.by_slot))
        if id(item) in self._seen:
            return encoded | {"items": {"again": self._seen[id(item)]}}
        if not self._has_room(entries := item.by_slot.values(), depth):
            return encoded | {"items": CUT}
        self._seen[id(item)] = len(self._seen)
        self._follow(entries)
        return encoded | {"items": [[self._read(key, depth + 2), self._read(it, depth + 2)] for key, it in entries]}


def is_function(value: Value) -> bool:
    """Whether a value is a function or a method."""
    return isinstance(value, (Method, Function)) or is_python_callable(value)


def is_own_method(value: Value, scope: object) -> bool:
    """Whether a variable holds a method of its own scope. That is not recorded: a class would hold it instead."""
    return unviewed(owner_of(value)) is scope


def _encode_all(items: Iterable[Value]) -> list[Json]:
    return [
        int(it) if type(it) is float and it.is_integer() and -1e21 < it < 1e21 else encode_plain(it) for it in items
    ]


class Contents:
    """Reads values step after step. One that several variables share is read once, and an unchanged one not again."""

    def __init__(self, world: World, *, exact: bool = False) -> None:
        self._world, self._exact = world, exact
        self._now: dict[object, Reading] = {}
        self._before: dict[object, Reading] = {}

    def expire(self) -> None:
        """Call this when the game has run since the last read."""
        self._before, self._now = self._now, {}

    def read(self, value: Value) -> Json:
        """A value that `has_contents`. The result is the same object for as long as nothing in it changes."""
        key = (value.kind, value.number) if isinstance(value, Handle) else id(value)
        if (reading := self._now.get(key)) is None:
            if (reading := self._before.get(key)) is None or not reading.is_current():
                reading = Reading(self._world, value, exact=self._exact, before=reading)
            self._now[key] = reading
        return reading.json
