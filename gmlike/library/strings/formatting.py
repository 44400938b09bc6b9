"""Converting values to text."""

from __future__ import annotations

import math
import re

from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin
from gmlike.library.shared import span
from gmlike.values import Array, Value, fixed_point, to_text
from gmlike.values.sizes import joined, string_size
from gmlike.values.work import PROCESS, spend

_PLACEHOLDER = re.compile(r"\{([0-9]{1,9})\}")
# Only the Windows runner reads {{ and }} as literal braces.
_PLACEHOLDER_OR_ESCAPE = re.compile(r"\{\{|\}\}|" + _PLACEHOLDER.pattern)
_MAX_DECIMALS = 100


@builtin(effect="isolated", needs_only_settings=True)
def string(world: World, value_or_format: Value, *values: Value) -> str:
    """Convert a value to a string. With more arguments, replace {0}, {1} and so on in the first with the others."""
    if values:
        return string_ext(world, value_or_format, list(values))
    return to_text(value_or_format, world.profile.windows)


@builtin(effect="isolated", needs_only_settings=True)
def string_ext(world: World, value_or_format: Value, values: Array) -> str:
    """A format string with {0}, {1} and so on replaced by the elements of an array."""
    if not isinstance(value_or_format, str):
        raise ArgumentError(value_or_format, "a format string")
    windows = world.profile.windows
    length = 0

    def replacement(match: re.Match[str]) -> str:
        nonlocal length
        if match[1] is None:
            return match[0][0]
        index = int(match[1])
        text = to_text(values[index], windows) if index < len(values) else match[0]
        length = string_size(length + len(text))
        return text

    return (_PLACEHOLDER_OR_ESCAPE if windows else _PLACEHOLDER).sub(replacement, value_or_format)


@builtin
def string_format(val: float, total: int, dec: int) -> str:
    """A number as a string with `dec` decimals, padded with spaces to `total` characters before the point."""
    if dec > _MAX_DECIMALS:
        raise ArgumentError(dec, f"at most {_MAX_DECIMALS}")
    text = fixed_point(val, max(dec, 0)) if math.isfinite(val) else to_text(val)
    whole, point, decimals = text.partition(".")
    return whole.rjust(string_size(total)) + point + decimals


@builtin(effect="isolated", needs_only_settings=True)
def string_join(world: World, delimiter: str, *values: Value) -> str:
    """Convert values to strings and join them with a delimiter."""
    return joined([to_text(value, world.profile.windows) for value in values], delimiter)


@builtin(effect="isolated")
def string_join_ext(
    world: World, delimiter: str, values_array: Array, offset: int = 0, length: int | None = None
) -> str:
    """Convert an array's elements to strings and join them with a delimiter."""
    spend(len(span(len(values_array), offset, length)), PROCESS)
    return string_join(world, delimiter, *[values_array[index] for index in span(len(values_array), offset, length)])


@builtin(effect="isolated", needs_only_settings=True)
def string_concat(world: World, *values: Value) -> str:
    """Convert values to strings and concatenate them."""
    return string_join(world, "", *values)


@builtin(effect="isolated")
def string_concat_ext(world: World, values_array: Array, offset: int = 0, length: int | None = None) -> str:
    """Convert an array's elements to strings and concatenate them."""
    return string_join_ext(world, "", values_array, offset, length)
