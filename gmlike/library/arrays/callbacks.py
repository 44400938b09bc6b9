"""The array functions that call a GML function for each element, passing the element and its index."""

from __future__ import annotations

from collections.abc import Iterator

from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.errors import GameError
from gmlike.library.registry import builtin
from gmlike.library.shared import span
from gmlike.values import Array, Value, truthy
from gmlike.values.sizes import array_size
from gmlike.values.work import metered


def _read(array: Array, index: int) -> Value:
    """An element, or undefined if a callback has since made the array shorter."""
    return array[index] if index < len(array) else None


def _write(array: Array, index: int, value: Value) -> None:
    array.extend([None] * (index + 1 - len(array)))
    array[index] = value


def _results(
    self: Scope, array: Array, function: Value, offset: int, length: int | None
) -> Iterator[tuple[int, Value]]:
    """Call the function on each element, lazily, and yield the index and the result."""
    self.world.functions.get(function)
    for index in metered(span(len(array), offset, length)):
        yield index, call(self, function, _read(array, index), float(index))


@builtin
def array_create_ext(self: Scope, size: int, function: Value) -> Array:
    """A new array filled with the results of `function(index)`."""
    self.world.functions.get(function)
    return [call(self, function, float(index)) for index in metered(range(array_size(size)))]


@builtin
def array_foreach(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> None:
    """Call `function(element, index)` for each element."""
    for _ in _results(self, array, function, offset, length):
        pass


@builtin
def array_find_index(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> int:
    """The index of the first element for which `function(element, index)` is true; -1 if there is none."""
    return next((index for index, result in _results(self, array, function, offset, length) if truthy(result)), -1)


@builtin
def array_any(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> bool:
    """Whether `function(element, index)` is true for any element."""
    return array_find_index(self, array, function, offset, length) >= 0


@builtin
def array_all(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> bool:
    """Whether `function(element, index)` is true for every element."""
    return all(truthy(result) for _, result in _results(self, array, function, offset, length))


@builtin
def array_filter(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> Array:
    """A new array of the elements for which `function(element, index)` is true."""
    return [_read(array, index) for index, result in _results(self, array, function, offset, length) if truthy(result)]


@builtin
def array_filter_ext(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> int:
    """Move the elements for which `function(element, index)` is true to the range's start. Returns their count."""
    indices, kept = span(len(array), offset, length), 0
    for index, result in _results(self, array, function, offset, length):
        if truthy(result):
            _write(array, indices[kept], _read(array, index))
            kept += 1
    return kept


@builtin
def array_copy_while(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> Array:
    """A new array of the elements before the first one for which `function(element, index)` is false."""
    copied = []
    for index, result in _results(self, array, function, offset, length):
        if not truthy(result):
            break
        copied.append(_read(array, index))
    return copied


@builtin
def array_map(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> Array:
    """A new array of the results of `function(element, index)`."""
    return [result for _, result in _results(self, array, function, offset, length)]


@builtin
def array_map_ext(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> int:
    """Replace each element with the result of `function(element, index)`. Returns how many were replaced."""
    count = len(span(len(array), offset, length))
    for index, result in _results(self, array, function, offset, length):
        _write(array, index, result)
    return count


@builtin
def array_reduce(
    self: Scope, array: Array, function: Value, init: Value = None, offset: int = 0, length: int | None = None
) -> Value:
    """Reduce an array to one value with `function(previous, element, index)`, from `init` or the first element."""
    self.world.functions.get(function)
    indices, total = span(len(array), offset, length), init
    if init is None:
        if not indices:
            raise GameError("there is no element to start from, so it needs an initial value")
        total, indices = array[indices[0]], indices[1:]
    for index in metered(indices):
        total = call(self, function, total, _read(array, index), float(index))
    return total
