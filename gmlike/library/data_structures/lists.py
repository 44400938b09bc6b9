"""ds_list."""

from __future__ import annotations

from gmlike.engine.tables.random_numbers import RandomGenerator
from gmlike.engine.tables.structures import OwnedHandle
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.data_structures import dumps
from gmlike.library.data_structures.common import (
    check_cell_count,
    destroy_marked,
    is_marked,
    mark,
    shuffle,
    sort_key,
    unmarked,
    values_match,
)
from gmlike.library.registry import builtin
from gmlike.values import Array, Handle, Value
from gmlike.values.work import COPY, PROCESS, SCAN, metered, spend

_SWAPS_PER_VALUE = 8


def _list(world: World, id_: Value) -> Array:
    return world.structures.lists.get(id_)


def _stored(world: World, id_: Value, pos: int) -> Value:
    items = world.structures.lists.get(id_)
    return items[pos] if 0 <= pos < len(items) else None


def _mark_at(world: World, id_: Value, pos: int, kind: str) -> Value:
    if (value := _stored(world, id_, pos)) is None:
        return -1.0
    _list(world, id_)[pos] = owned = mark(kind, value)
    return unmarked(owned)


@builtin
def ds_list_create(world: World) -> Handle:
    """A new, empty list."""
    return world.structures.lists.add([])


@builtin
def ds_list_destroy(world: World, id_: Value) -> None:
    """Destroy a list, and the lists and maps marked in it."""
    structures = world.structures
    if structures.lists.get_lenient(id_) is not None:
        destroy_marked(structures, [mark("ds_list", id_)])


@builtin
def ds_list_clear(world: World, id_: Value) -> None:
    """Empty a list, destroying the lists and maps marked in it."""
    structures = world.structures
    if items := structures.lists.get(id_):
        destroy_marked(structures, items)
        items.clear()


@builtin(effect="reads")
def ds_list_empty(world: World, id_: Value) -> bool:
    """Whether a list is empty."""
    return not _list(world, id_)


@builtin(effect="reads")
def ds_list_size(world: World, id_: Value) -> int:
    """How many values a list holds."""
    return len(world.structures.lists.get_lenient(id_) or ())


@builtin
def ds_list_add(world: World, id_: Value, *values: Value) -> None:
    """Add values to the end of a list."""
    _list(world, id_).extend(values)


@builtin
def ds_list_set(world: World, id_: Value, pos: int, val: Value) -> None:
    """Set the value at a position, filling any gap before it with 0."""
    items = _list(world, id_)
    if pos < 0:
        raise ArgumentError(pos, "a position of 0 or more")
    if pos >= len(items):
        check_cell_count(pos + 1)
        spend(pos - len(items), COPY)
        items += [0.0] * (pos + 1 - len(items))
    items[pos] = val


@builtin
def ds_list_delete(world: World, id_: Value, pos: int) -> None:
    """Remove the value at a position, if there is one."""
    items = world.structures.lists.get_lenient(id_)
    if items and 0 <= pos < len(items):
        spend(len(items) - pos, COPY / 5)
        del items[pos]


@builtin(effect="reads")
def ds_list_find_index(world: World, id_: Value, val: Value) -> int:
    """The first position that holds a value, or -1."""
    precision = world.structures.precision
    return next((pos for pos, item in enumerate(metered(_list(world, id_))) if values_match(item, val, precision)), -1)


@builtin(effect="reads")
def ds_list_find_value(world: World, id_: Value, pos: int) -> Value:
    """The value at a position; undefined outside the list."""
    items = world.structures.lists.get(id_)
    value = items[pos] if 0 <= pos < len(items) else None
    return unmarked(value) if value.__class__ is OwnedHandle else value


@builtin
def ds_list_insert(world: World, id_: Value, pos: int, val: Value) -> None:
    """Insert a value before a position. Does nothing if the position is negative or would leave a gap."""
    items = _list(world, id_)
    if 0 <= pos <= len(items):
        spend(len(items) - pos, COPY)
        items.insert(pos, val)


@builtin
def ds_list_replace(world: World, id_: Value, pos: int, val: Value) -> None:
    """Change the value at a position inside the list."""
    items = _list(world, id_)
    if not 0 <= pos < len(items):
        raise ArgumentError(pos, f"a position inside the list, whose size is {len(items)}")
    items[pos] = val


@builtin
def ds_list_shuffle(world: World, id_: Value) -> None:
    """Put the values in a random order."""
    items = _list(world, id_)
    if not world.rules.shuffle_swaps_random_pairs:
        shuffle(world, items)
        return
    size, below = len(items), world.part(RandomGenerator).below
    for _ in metered(range(_SWAPS_PER_VALUE * size), 4 * PROCESS):
        first, second = below(size), below(size)
        items[first], items[second] = items[second], items[first]


@builtin
def ds_list_sort(world: World, id_: Value, ascend: bool) -> None:
    """Sort a list in ascending or descending order."""
    items = _list(world, id_)
    spend(len(items) * len(items).bit_length(), PROCESS / 2)
    items.sort(key=sort_key(world, ascend))


@builtin
def ds_list_copy(world: World, destination: Value, source: Value) -> None:
    """Replace a list's contents with those of another."""
    spend(len(items := _list(world, source)), SCAN)
    _list(world, destination)[:] = items


@builtin(effect="reads")
def ds_list_write(world: World, id_: Value) -> str:
    """A list as a string for `ds_list_read`."""
    items = _list(world, id_)
    return dumps.dump(world, dumps.LIST, [len(items)], items)


@builtin
def ds_list_read(world: World, id_: Value, str_: Value, legacy: bool = False) -> bool:
    """Fill a list from a string made by `ds_list_write`."""
    items = _list(world, id_)
    if not dumps.is_dump(str_):
        return False
    reader = dumps.Reader(world, str_, dumps.LIST)
    values = reader.values(reader.size())
    ds_list_clear(world, id_)
    items += values
    return True


@builtin
def ds_list_mark_as_list(world: World, id_: Value, pos: int) -> Value:
    """Mark the value at a position as a nested list, which is destroyed with this list. Returns it, or -1."""
    return _mark_at(world, id_, pos, "ds_list")


@builtin
def ds_list_mark_as_map(world: World, id_: Value, pos: int) -> Value:
    """Mark the value at a position as a nested map, which is destroyed with this list. Returns it, or -1."""
    return _mark_at(world, id_, pos, "ds_map")


@builtin(effect="reads")
def ds_list_is_list(world: World, id_: Value, pos: int) -> bool:
    """Whether a position is marked as holding a list."""
    return is_marked(_stored(world, id_, pos), "ds_list")


@builtin(effect="reads")
def ds_list_is_map(world: World, id_: Value, pos: int) -> bool:
    """Whether a position is marked as holding a map."""
    return is_marked(_stored(world, id_, pos), "ds_map")
