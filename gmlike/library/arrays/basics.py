"""Creating, measuring, reading and changing arrays."""

from __future__ import annotations

from gmlike.engine.tables.random_numbers import low_32
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin
from gmlike.library.shared import span, stretch
from gmlike.values import Array, Value
from gmlike.values.arrays import rows_of
from gmlike.values.sizes import array_size
from gmlike.values.work import COPY, SCAN, VISIT, spend


def _pad(array: Array, size: int, filler: Value = 0.0) -> None:
    spend(added := array_size(size) - len(array), COPY)
    array.extend([filler] * added)


def _rows(world: World, array: Value) -> Array:
    """The rows of a 2D array. Before 2.3 every array is 2D, and `a[i]` is in row 0."""
    if not (isinstance(array, list) and array):
        return []
    return array if world.profile.dialect == "2.3" else rows_of(array)


@builtin(effect="reads")
def array_create(size: int = 0, value: Value = 0.0) -> Array:
    """A new array of `size` elements, all set to `value`."""
    spend(length := array_size(low_32(size)), COPY)
    return [value] * length


@builtin(effect="reads")
def array_length(array: Value) -> int:
    """The number of elements in an array; 0 if the value is not an array."""
    return len(array) if isinstance(array, list) else 0


@builtin(effect="reads", needs_only_settings=True)
def array_length_1d(world: World, array: Value) -> int:
    """The number of elements in an array (in its row 0, before GameMaker 2.3); 0 if the value is not an array."""
    return array_length(array) if world.profile.dialect == "2.3" else array_length_2d(world, array, 0)


@builtin(effect="reads")
def array_height_2d(world: World, array: Value) -> int:
    """The number of rows in a two-dimensional array; 0 if the value is not an array."""
    return len(_rows(world, array))


@builtin(effect="reads")
def array_length_2d(world: World, array: Value, n: int) -> int:
    """The length of row `n` of a two-dimensional array; 0 if there is no such row."""
    rows = _rows(world, array)
    return array_length(rows[n]) if 0 <= n < len(rows) else 0


@builtin(effect="reads")
def array_get(variable: Array, index: int) -> Value:
    """The element at an index."""
    if not 0 <= index < len(variable):
        raise ArgumentError(index, f"an index within the array, whose length is {len(variable)}")
    return variable[index]


@builtin
def array_set(world: World, variable: Array, index: int, value: Value) -> None:
    """Set an element, growing the array if needed. A gap is filled with 0 on Windows and undefined on HTML5."""
    if index < 0:
        raise ArgumentError(index, "an index of 0 or more")
    if index >= len(variable):
        _pad(variable, index + 1, 0.0 if world.profile.windows else None)
    variable[index] = value


@builtin(effect="reads")
def array_first(array: Array) -> Value:
    """The first element; undefined if the array is empty."""
    return array[0] if array else None


@builtin(effect="reads")
def array_last(array: Array) -> Value:
    """The last element; undefined if the array is empty."""
    return array[-1] if array else None


@builtin
def array_push(variable: Array, *values: Value) -> None:
    """Add values to the end of an array."""
    if len(values) > 1:
        array_size(len(variable) + len(values))
    variable.extend(values)


@builtin
def array_pop(array: Array) -> Value:
    """Remove the last element and return it; undefined if the array is empty."""
    return array.pop() if array else None


@builtin
def array_shift(array: Array) -> Value:
    """Remove the first element and return it; undefined if the array is empty."""
    spend(len(array), COPY / 5)
    return array.pop(0) if array else None


@builtin
def array_insert(variable: Array, index: int, *values: Value) -> None:
    """Insert values before an index. A negative index counts from the end, and a gap is filled with 0."""
    _pad(variable, index)
    array_size(len(variable) + len(values))
    spend(len(variable) - index % (len(variable) + 1), COPY / 5)
    variable[index:index] = values


@builtin
def array_delete(array: Array, index: int, number: int) -> None:
    """Remove `number` elements, starting at an index. A negative number removes backwards from there."""
    del array[stretch(len(array), index, number)]


@builtin
def array_resize(array: Array, new_size: int) -> None:
    """Change an array's length. New elements are 0."""
    if new_size < 0:
        raise ArgumentError(new_size, "a size of 0 or more")
    _pad(array, new_size)
    del array[new_size:]


@builtin
def array_copy(dest: Array, dest_index: int, src: Array, src_index: int, length: int) -> None:
    """Copy part of one array into another, which grows if needed."""
    if copied := [src[index] for index in span(len(src), src_index, length)]:
        first = max(dest_index + len(dest), 0) if dest_index < 0 else dest_index
        array_size(first + len(copied))
        spend(len(copied), VISIT)
        _pad(dest, first)
        dest[first : first + len(copied)] = copied


@builtin(effect="reads")
def array_concat(array0: Array, *arrays: Array) -> Array:
    """A new array with the elements of several, in order."""
    joined = list(array0)
    for array in arrays:
        array_size(len(joined) + len(array))
        joined += array
    spend(len(joined), SCAN)
    return joined
