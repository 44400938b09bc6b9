"""Making, measuring and changing arrays."""

from __future__ import annotations

from gmlike.library.registry import builtin
from gmlike.values import Array, Value


@builtin
def array_create(size: int, value: Value = 0.0) -> Array:
    """A new array that holds one value so many times."""
    return [value] * size


@builtin("array_length_1d", effect="reads")
def array_length(array: Value) -> int:
    """How many elements an array has; 0 for anything else."""
    return len(array) if isinstance(array, list) else 0


@builtin
def array_push(array: Array, *values: Value) -> None:
    """Add values to the end of an array."""
    array.extend(values)
