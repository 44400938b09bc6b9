"""Comparing arrays, finding values in them, and treating them as sets."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from gmlike.engine.tables.tolerance import Tolerance
from gmlike.engine.world import World
from gmlike.library.registry import builtin
from gmlike.library.shared import span
from gmlike.values import Array, Value, equal
from gmlike.values.work import PROCESS, metered, spend


def _elements_equal(world: World, a: Value, b: Value) -> bool:
    if isinstance(a, list) or isinstance(b, list):
        return array_equals(world, a, b)
    # Unlike `==`, this never converts a string to a number. On HTML5 it does not convert a boolean either.
    if isinstance(a, str) != isinstance(b, str):
        return False
    if isinstance(a, bool) != isinstance(b, bool) and not world.profile.windows:
        return False
    return equal(a, b, world.part(Tolerance).epsilon)


@builtin(effect="reads")
def array_equals(world: World, var1: Value, var2: Value) -> bool:
    """Whether two arrays hold equal values. Nested arrays are compared by content, and structs by identity."""
    if not isinstance(var1, list) or not isinstance(var2, list) or len(var1) != len(var2):
        return False
    spend(4, PROCESS)
    # Not all(): recursing through it would use the C stack, which the depth limit does not protect.
    for a, b in metered(zip(var1, var2, strict=True)):  # noqa: SIM110
        if not _elements_equal(world, a, b):
            return False
    return True


@builtin(effect="reads")
def array_get_index(world: World, array: Array, value: Value, offset: int = 0, length: int | None = None) -> int:
    """The index of the first element that equals a value; -1 if there is none."""
    epsilon = world.part(Tolerance).epsilon
    for index in metered(span(len(array), offset, length)):
        if equal(array[index], value, epsilon):
            return index
    return -1


@builtin(effect="reads")
def array_contains(world: World, array: Array, value: Value, offset: int = 0, length: int | None = None) -> bool:
    """Whether any element equals a value."""
    return array_get_index(world, array, value, offset, length) >= 0


@builtin(effect="reads")
def array_contains_ext(
    world: World, array: Array, values: Array, match_all: bool = False, offset: int = 0, length: int | None = None
) -> bool:
    """Whether an array contains any of `values` or, with `match_all`, all of them, as often as each is listed."""
    unmatched = list(values)
    for index in metered(span(len(array), offset, length)):
        if (found := array_get_index(world, unmatched, array[index])) >= 0:
            del unmatched[found]
            if not match_all:
                return True
    return not unmatched


def _key(value: Value) -> Hashable:
    """A hashable key for finding duplicates. Arrays are compared by identity, and all NaNs are equal."""
    if isinstance(value, list):
        return "array", id(value)
    return ("NaN",) if value != value else value


def _distinct(values: Iterable[Value]) -> Array:
    first_seen: dict[Hashable, Value] = {}
    for value in metered(values, PROCESS / 2):
        first_seen.setdefault(_key(value), value)
    return list(first_seen.values())


@builtin(effect="reads")
def array_unique(array: Array, offset: int = 0, length: int | None = None) -> Array:
    """A new array without duplicates."""
    return _distinct(array[index] for index in span(len(array), offset, length))


@builtin
def array_unique_ext(array: Array, offset: int = 0, length: int | None = None) -> int:
    """Move the distinct elements to the start of the range. Returns their count."""
    distinct = array_unique(array, offset, length)
    for index, value in zip(span(len(array), offset, length), distinct, strict=False):
        array[index] = value
    return len(distinct)


@builtin(effect="reads")
def array_union(array0: Array, *arrays: Array) -> Array:
    """A new array of the values that are in any of the arrays, without duplicates."""
    return _distinct(value for array in (array0, *arrays) for value in array)


@builtin(effect="reads")
def array_intersection(array0: Array, *arrays: Array) -> Array:
    """A new array of the values that are in all of the arrays, without duplicates."""
    spend(len(array0) + sum(map(len, arrays)), PROCESS / 2)
    others = [set(map(_key, array)) for array in arrays]
    return _distinct(value for value in array0 if all(_key(value) in keys for keys in others))
