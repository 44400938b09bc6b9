"""ds_map. The order of its keys is decided by `Map`."""

from __future__ import annotations

from collections.abc import Hashable

from gmlike.engine.tables.structures import Map
from gmlike.engine.world import World
from gmlike.library.data_structures import dumps
from gmlike.library.data_structures.common import destroy_marked, is_marked, mark, unmarked
from gmlike.library.registry import builtin
from gmlike.values import Array, Handle, Reference, Value, identity
from gmlike.values.work import PROCESS, SCAN, VISIT, metered, spend


class _ArrayKey:
    """Makes an array hashable, by identity."""

    def __init__(self, array: Array) -> None:
        self.array = array

    def __hash__(self) -> int:
        return id(self.array)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ArrayKey) and other.array is self.array


def _hashable(key: Value) -> Hashable:
    """The hashable form of a GML key, under which its entry is stored."""
    if key.__class__ is str:
        return key
    if isinstance(key, Reference):
        # Older games use a reference and its number as the same key.
        kind, number, name = identity(key)
        return number if number is not None else (kind, name or key)
    if isinstance(key, list):
        return _ArrayKey(key)
    slot: Hashable = key if key == key else ("NaN",)
    return slot


def _map(world: World, id_: Value) -> Map:
    return world.structures.maps.get_lenient(id_) or Map()


def _stored(world: World, id_: Value, key: Value) -> Value:
    entry = _map(world, id_).by_slot.get(_hashable(key))
    return entry and entry[1]


def _end_key(map_: Map, *, last: bool) -> Value:
    spend(len(map_.buckets or ()), VISIT)
    return map_.by_slot[next(map_.slots(backwards=last))][0] if map_.by_slot else None


def _adjacent_key(world: World, id_: Value, key: Value, step: int) -> Value:
    map_ = _map(world, id_)
    if map_.walk is None:
        spend(len(map_.by_slot), VISIT)
        slots = list(map_.slots())
        map_.walk = slots, {slot: pos for pos, slot in enumerate(slots)}
    slots, positions = map_.walk
    pos = positions.get(_hashable(key))
    return map_.by_slot[slots[pos + step]][0] if pos is not None and 0 <= pos + step < len(slots) else None


@builtin
def ds_map_create(world: World) -> Handle:
    """A new, empty map."""
    return world.structures.maps.add(Map())


@builtin
def ds_map_destroy(world: World, id_: Value) -> None:
    """Destroy a map, and the lists and maps marked in it."""
    structures = world.structures
    # GameMaker's own extensions destroy the -1 that `json_decode` gives for bad text.
    if id_ != -1 and structures.maps.get_lenient(id_) is not None:
        destroy_marked(structures, [mark("ds_map", id_)])


@builtin
def ds_map_clear(world: World, id_: Value) -> None:
    """Empty a map, destroying the lists and maps marked in it."""
    map_ = _map(world, id_)
    destroy_marked(world.structures, [value for _, value in map_.entries.values()])
    map_.refill({})


@builtin
def ds_map_copy(world: World, destination: Value, source: Value) -> None:
    """Replace a map's contents with those of another."""
    target, original = _map(world, destination), world.structures.maps.get_lenient(source)
    if original is not None:
        spend(len(original.by_slot), SCAN if target.buckets is None else PROCESS)
        target.refill(original.by_slot)


@builtin(effect="reads")
def ds_map_size(world: World, id_: Value) -> int:
    """How many keys a map has."""
    return len(_map(world, id_).by_slot)


@builtin(effect="reads")
def ds_map_empty(world: World, id_: Value) -> bool:
    """Whether a map is empty."""
    map_ = world.structures.maps.get_lenient(id_)
    return map_ is not None and not map_.by_slot


@builtin(effect="reads")
def ds_map_exists(world: World, id_: Value, key: Value) -> bool:
    """Whether a map has a key."""
    return _hashable(key) in _map(world, id_).by_slot


@builtin
def ds_map_replace(world: World, id_: Value, key: Value, val: Value) -> bool:
    """Set a key's value. Returns whether the key already existed."""
    map_, slot = _map(world, id_), _hashable(key)
    if existed := slot in map_.by_slot:
        map_.by_slot[slot] = key, val
    else:
        map_.add(slot, (key, val))
    return existed


@builtin
def ds_map_set(world: World, id_: Value, key: Value, value: Value) -> None:
    """Set a key's value."""
    ds_map_replace(world, id_, key, value)


@builtin
def ds_map_add(world: World, id_: Value, key: Value, val: Value) -> bool:
    """Add a key and its value, unless the key already exists. Returns whether it was added."""
    if world.structures.maps.get_lenient(id_) is None or ds_map_exists(world, id_, key):
        return False
    ds_map_set(world, id_, key, val)
    return True


@builtin
def ds_map_add_list(world: World, id_: Value, key: Value, value: Value) -> None:
    """Add a key whose value is marked as a nested list, which is destroyed with the map."""
    ds_map_add(world, id_, key, mark("ds_list", value))


@builtin
def ds_map_add_map(world: World, id_: Value, key: Value, value: Value) -> None:
    """Add a key whose value is marked as a nested map, which is destroyed with the outer map."""
    ds_map_add(world, id_, key, mark("ds_map", value))


@builtin
def ds_map_replace_list(world: World, id_: Value, key: Value, value: Value) -> None:
    """Set a key's value and mark it as a nested list, which is destroyed with the map."""
    ds_map_set(world, id_, key, mark("ds_list", value))


@builtin
def ds_map_replace_map(world: World, id_: Value, key: Value, value: Value) -> None:
    """Set a key's value and mark it as a nested map, which is destroyed with the outer map."""
    ds_map_set(world, id_, key, mark("ds_map", value))


@builtin
def ds_map_delete(world: World, id_: Value, key: Value) -> None:
    """Remove a key, if it is there."""
    _map(world, id_).discard(_hashable(key))


@builtin(effect="reads")
def ds_map_find_value(world: World, id_: Value, key: Value) -> Value:
    """A key's value; undefined if there is no such key."""
    return unmarked(_stored(world, id_, key))


@builtin(effect="reads")
def ds_map_is_list(world: World, id_: Value, key: Value) -> bool:
    """Whether a key is marked as holding a list."""
    return is_marked(_stored(world, id_, key), "ds_list")


@builtin(effect="reads")
def ds_map_is_map(world: World, id_: Value, key: Value) -> bool:
    """Whether a key is marked as holding a map."""
    return is_marked(_stored(world, id_, key), "ds_map")


@builtin(effect="reads")
def ds_map_find_first(world: World, id_: Value) -> Value:
    """The first key; undefined for an empty map."""
    return _end_key(_map(world, id_), last=False)


@builtin(effect="reads")
def ds_map_find_last(world: World, id_: Value) -> Value:
    """The last key; undefined for an empty map."""
    return _end_key(_map(world, id_), last=True)


@builtin(effect="reads")
def ds_map_find_next(world: World, id_: Value, key: Value) -> Value:
    """The key after `key`; undefined if there is none."""
    return _adjacent_key(world, id_, key, 1)


@builtin(effect="reads")
def ds_map_find_previous(world: World, id_: Value, key: Value) -> Value:
    """The key before `key`; undefined if there is none."""
    return _adjacent_key(world, id_, key, -1)


@builtin
def ds_map_keys_to_array(world: World, id_: Value, array: Array | None = None) -> Array:
    """A map's keys, in a new array or appended to `array`."""
    result = [] if array is None else array
    result += [key for key, _ in metered(_map(world, id_).entries.values(), 2 * VISIT)]
    return result


@builtin
def ds_map_values_to_array(world: World, id_: Value, array: Array | None = None) -> Array:
    """A map's values, in a new array or appended to `array`."""
    result = [] if array is None else array
    result += [unmarked(value) for _, value in metered(_map(world, id_).entries.values(), 2 * VISIT)]
    return result


@builtin(effect="reads")
def ds_map_write(world: World, id_: Value) -> str:
    """A map as a string for `ds_map_read`."""
    entries = world.structures.maps.get(id_).entries
    return dumps.dump(world, dumps.MAP, [len(entries)], [part for entry in entries.values() for part in entry])


@builtin
def ds_map_read(world: World, id_: Value, str_: Value, legacy: bool = False) -> bool:
    """Empty a map and fill it from a string made by `ds_map_write`."""
    world.structures.maps.get(id_)
    parts = []
    if found := dumps.is_dump(str_):
        reader = dumps.Reader(world, str_, dumps.MAP)
        parts = reader.values(2 * reader.size())
    ds_map_clear(world, id_)
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        ds_map_set(world, id_, key, value)
    return found
