"""The array functions that call a function of the game's for each element, with the element and its index."""

from __future__ import annotations

from collections.abc import Iterator

from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.errors import GameError
from gmlike.library.registry import builtin
from gmlike.library.spans import span
from gmlike.values import Array, Value, truthy
from gmlike.values.sizes import array_size
from gmlike.values.work import metered


def _read(array: Array, index: int) -> Value:
    """An element, or undefined if a callback has since made the array shorter."""
    return array[index] if index < len(array) else None


def _write(array: Array, index: int, value: Value) -> None:
    array.extend([None] * (index + 1 - len(array)))
    array[index] = value


def _answers(
    self: Scope, array: Array, function: Value, offset: int, length: int | None
) -> Iterator[tuple[int, Value]]:
    """Each index and what the function says of it. Nothing is called until it is asked for."""
    self.world.functions.get(function)
    for index in metered(span(len(array), offset, length)):
        yield index, call(self, function, _read(array, index), float(index))


@builtin(makes_structs=False)
def array_create_ext(self: Scope, size: int, function: Value) -> Array:
    """A new array that holds what a function returns for each index."""
    self.world.functions.get(function)
    return [call(self, function, float(index)) for index in metered(range(array_size(size)))]


@builtin
def array_foreach(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> None:
    """Call a function for each element."""
    for _ in _answers(self, array, function, offset, length):
        pass


@builtin
def array_find_index(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> int:
    """The index of the first element that passes a test; -1 if none does."""
    return next((index for index, passes in _answers(self, array, function, offset, length) if truthy(passes)), -1)


@builtin
def array_any(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> bool:
    """Whether some element passes a test."""
    return array_find_index(self, array, function, offset, length) >= 0


@builtin
def array_all(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> bool:
    """Whether every element passes a test."""
    return all(truthy(passes) for _, passes in _answers(self, array, function, offset, length))


@builtin(makes_structs=False)
def array_filter(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> Array:
    """A new array of the elements that pass a test."""
    return [_read(array, index) for index, passes in _answers(self, array, function, offset, length) if truthy(passes)]


@builtin
def array_filter_ext(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> int:
    """Move the elements that pass a test to the start of the range, and return how many there are."""
    places, kept = span(len(array), offset, length), 0
    for index, passes in _answers(self, array, function, offset, length):
        if truthy(passes):
            _write(array, places[kept], _read(array, index))
            kept += 1
    return kept


@builtin(makes_structs=False)
def array_copy_while(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> Array:
    """A new array of the elements that come before the first to fail a test."""
    copied = []
    for index, passes in _answers(self, array, function, offset, length):
        if not truthy(passes):
            break
        copied.append(_read(array, index))
    return copied


@builtin(makes_structs=False)
def array_map(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> Array:
    """A new array of what a function returns for each element."""
    return [answer for _, answer in _answers(self, array, function, offset, length)]


@builtin
def array_map_ext(self: Scope, array: Array, function: Value, offset: int = 0, length: int | None = None) -> int:
    """Replace each element by what a function returns for it, and return how many that was."""
    count = len(span(len(array), offset, length))
    for index, answer in _answers(self, array, function, offset, length):
        _write(array, index, answer)
    return count


@builtin(makes_structs=False)
def array_reduce(
    self: Scope, array: Array, function: Value, init: Value = None, offset: int = 0, length: int | None = None
) -> Value:
    """Fold an array into one value by function(previous, element, index), from init or else the first element."""
    self.world.functions.get(function)
    indices, carried = span(len(array), offset, length), init
    if init is None:
        if not indices:
            raise GameError("there is no element to start from, so it needs an initial value")
        carried, indices = array[indices[0]], indices[1:]
    for index in metered(indices):
        carried = call(self, function, carried, _read(array, index), float(index))
    return carried
