"""ds_priority."""

from __future__ import annotations

import bisect

from gmlike.engine.world import World
from gmlike.library.data_structures import dumps
from gmlike.library.data_structures.common import discard, values_match
from gmlike.library.registry import builtin
from gmlike.values import Handle, Value, to_real
from gmlike.values.work import SCAN, metered, spend


def _entries(world: World, id_: Value) -> list[tuple[Value, Value]]:
    return world.structures.priorities.get(id_)


def _priority_of(entry: tuple[Value, Value]) -> float:
    return to_real(entry[0])


def _index_of(world: World, id_: Value, val: Value) -> int | None:
    precision = world.structures.precision
    entries = metered(_entries(world, id_))
    return next((index for index, (_, item) in enumerate(entries) if values_match(item, val, precision)), None)


@builtin
def ds_priority_create(world: World) -> Handle:
    """A new, empty priority queue."""
    return world.structures.priorities.add([])


@builtin
def ds_priority_destroy(world: World, id_: Value) -> None:
    """Destroy a priority queue."""
    discard(world.structures.priorities, id_)


@builtin
def ds_priority_clear(world: World, id_: Value) -> None:
    """Empty a priority queue."""
    _entries(world, id_).clear()


@builtin(effect="reads")
def ds_priority_empty(world: World, id_: Value) -> bool:
    """Whether a priority queue is empty."""
    return not _entries(world, id_)


@builtin(effect="reads")
def ds_priority_size(world: World, id_: Value) -> int:
    """How many values a priority queue holds."""
    return len(_entries(world, id_))


@builtin
def ds_priority_copy(world: World, destination: Value, source: Value) -> None:
    """Replace a priority queue's contents with those of another."""
    target, items = _entries(world, destination), _entries(world, source)
    spend(len(items), SCAN)
    target[:] = items


@builtin
def ds_priority_add(world: World, id_: Value, val: Value, priority: float) -> None:
    """Add a value with a priority."""
    bisect.insort(_entries(world, id_), (priority, val), key=_priority_of)


@builtin
def ds_priority_change_priority(world: World, id_: Value, val: Value, priority: float) -> None:
    """Change a value's priority, if the value is in the queue."""
    if (index := _index_of(world, id_, val)) is not None:
        ds_priority_add(world, id_, _entries(world, id_).pop(index)[1], priority)


@builtin(effect="reads")
def ds_priority_find_priority(world: World, id_: Value, val: Value) -> Value:
    """A value's priority; undefined if it is not there."""
    index = _index_of(world, id_, val)
    return None if index is None else _entries(world, id_)[index][0]


@builtin
def ds_priority_delete_value(world: World, id_: Value, val: Value) -> None:
    """Remove a value, if it is there."""
    if (index := _index_of(world, id_, val)) is not None:
        del _entries(world, id_)[index]


@builtin
def ds_priority_delete_min(world: World, id_: Value) -> Value:
    """Remove and return the value with the lowest priority (the oldest, in a tie); 0 if the queue is empty."""
    return entries.pop(0)[1] if (entries := _entries(world, id_)) else 0.0


@builtin
def ds_priority_delete_max(world: World, id_: Value) -> Value:
    """Remove and return the value with the highest priority (the newest, in a tie); 0 if the queue is empty."""
    return entries.pop()[1] if (entries := _entries(world, id_)) else 0.0


@builtin(effect="reads")
def ds_priority_find_min(world: World, id_: Value) -> Value:
    """The value with the lowest priority; undefined if the queue is empty."""
    return entries[0][1] if (entries := _entries(world, id_)) else None


@builtin(effect="reads")
def ds_priority_find_max(world: World, id_: Value) -> Value:
    """The value with the highest priority; undefined if the queue is empty."""
    return entries[-1][1] if (entries := _entries(world, id_)) else None


@builtin(effect="reads")
def ds_priority_write(world: World, id_: Value) -> str:
    """A priority queue as a string for `ds_priority_read`."""
    entries = _entries(world, id_)
    return dumps.dump(world, dumps.PRIORITY, [len(entries)], [entry[part] for part in (0, 1) for entry in entries])


@builtin
def ds_priority_read(world: World, id_: Value, str_: Value, legacy: bool = False) -> bool:
    """Fill a priority queue from a string made by `ds_priority_write`."""
    entries = _entries(world, id_)
    if found := dumps.is_dump(str_):
        reader = dumps.Reader(world, str_, dumps.PRIORITY)
        count = reader.size()
        entries[:] = sorted(zip(reader.values(count), reader.values(count), strict=True), key=_priority_of)
    return found
