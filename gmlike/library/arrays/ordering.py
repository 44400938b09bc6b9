"""Sorting, reversing and shuffling arrays."""

from __future__ import annotations

import functools

from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.library.data_structures.common import shuffle
from gmlike.library.registry import builtin
from gmlike.library.shared import span
from gmlike.values import Array, Value, compare, to_int, to_real, truthy
from gmlike.values.work import PROCESS, SCAN, VISIT, spend


@builtin
def array_sort(self: Scope, variable: Array, sorttype_or_function: Value) -> None:
    """Sort in place: ascending for true, descending for false, or with a comparison function. The sort is stable."""
    if self.world.functions.find(sorttype_or_function) is None:
        same_type = set(map(type, variable)) in ({float}, {str})
        spend(len(variable) * len(variable).bit_length(), SCAN if same_type else PROCESS)
        key = None if same_type else functools.cmp_to_key(_natural_order)
        variable[:] = sorted(variable, key=key, reverse=not truthy(sorttype_or_function))
        return
    # The Windows runner truncates the result to an integer, so 0.5 means equal there.
    to_number = to_int if self.world.profile.windows else to_real

    def custom_order(a: Value, b: Value) -> int:
        spend(4, PROCESS)
        result = call(self, sorttype_or_function, a, b)
        return _sign(0 if result is None else to_number(result))

    variable[:] = sorted(variable, key=functools.cmp_to_key(custom_order))


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _natural_order(a: Value, b: Value) -> int:
    if a is None or b is None:
        return (a is None) - (b is None)
    return _sign(compare(a, b, 0))


@builtin(effect="reads")
def array_reverse(array: Array, offset: int = 0, length: int | None = None) -> Array:
    """A new array with the elements in the opposite order."""
    spend(len(indices := span(len(array), offset, length)), VISIT)
    return [array[index] for index in reversed(indices)]


@builtin
def array_reverse_ext(array: Array, offset: int = 0, length: int | None = None) -> int:
    """Reverse an array in place. Returns the number of elements in the reversed range."""
    indices = span(len(array), offset, length)
    for index, value in zip(indices, array_reverse(array, offset, length), strict=True):
        array[index] = value
    return len(indices)


@builtin(effect="random")
def array_shuffle(world: World, array: Array, offset: int = 0, length: int | None = None) -> Array:
    """A new array with the elements shuffled. The order depends on the random seed, but differs from GameMaker's."""
    shuffled = [array[index] for index in sorted(span(len(array), offset, length))]
    shuffle(world, shuffled)
    return shuffled


@builtin
def array_shuffle_ext(world: World, array: Array, offset: int = 0, length: int | None = None) -> None:
    """Shuffle an array in place."""
    indices = sorted(span(len(array), offset, length))
    for index, value in zip(indices, array_shuffle(world, array, offset, length), strict=True):
        array[index] = value
