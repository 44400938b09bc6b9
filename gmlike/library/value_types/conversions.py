"""Converting a value to another type."""

from __future__ import annotations

import math
import re

from gmlike.engine.targets import find_object
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants
from gmlike.values import (
    POINTER_INVALID,
    POINTER_NULL,
    Array,
    Handle,
    HasVariables,
    Int64,
    Pointer,
    Struct,
    Value,
    leading_number,
    to_int,
    to_int64,
    to_real,
    truthy,
)

constants({"pointer_null": POINTER_NULL, "pointer_invalid": POINTER_INVALID})

_HEXADECIMAL = re.compile(r"0x([0-9A-Fa-f]{1,200})")
_WHOLE_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,19}\s*")
_ONLY_A_NUMBER = re.compile(r"\s*(0x[0-9A-Fa-f]+|[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?)\s*")
_ADDRESS = re.compile(r"(?:0x)?([0-9A-Fa-f]{0,16})")
_HANDLE = re.compile(r"ref (.+) (?:(-?[0-9]{1,18})|(\w+))")
_RESOURCE_KINDS = (
    *("ds_list", "ds_map", "ds_grid", "ds_queue", "ds_stack", "ds_priority"),
    *("buffer", "camera", "layer", "tilemap", "time_source"),
)


def _read_number(world: World, text: str) -> float:
    profile = world.profile
    strict = profile.windows and profile.dialect == "2.3" and not profile.legacy_numbers
    if strict and not _ONLY_A_NUMBER.fullmatch(text):
        raise ArgumentError(text, "a number and nothing else")
    if hexadecimal := _HEXADECIMAL.match(text):
        return int(hexadecimal[1], 16)
    if (number := leading_number(text)) is not None:
        return number
    if profile.dialect == "1.x":
        return 0.0
    raise ArgumentError(text, "a number")


@builtin(effect="reads", needs_only_settings=True)
def real(world: World, string: Value) -> float:
    """Convert to a real. Text after the number is ignored on HTML5 and in older games. In 1.x other text is 0."""
    if isinstance(string, str):
        return float(_read_number(world, string))
    return math.nan if isinstance(string, Struct) else to_real(string)


@builtin(effect="reads")
def int64(world: World, val: Value) -> Int64:
    """Convert to a 64-bit integer, rounding towards zero."""
    if isinstance(val, str):
        # A real would lose the last digits of a long number.
        val = int(val) if _WHOLE_NUMBER.fullmatch(val) else _read_number(world, val)
    return to_int64(0 if isinstance(val, Struct) else val)


@builtin(effect="reads")
def bool_(n: Value) -> bool:
    """Convert to true or false. A number is true if it is above 0.5."""
    return truthy(n)


class Addresses:
    """Fake memory addresses, assigned in sequence so that every run has the same ones."""

    def __init__(self, world: World) -> None:
        self._last = 0x10000000
        # A list can neither have attributes nor be a dict key, so arrays are found by linear search.
        self._arrays: list[tuple[Array, int]] = []

    def _allocate(self) -> int:
        self._last += 0x100
        return self._last

    def of(self, value: HasVariables | Array) -> int:
        """The unique, unchanging address of a struct, an instance or an array."""
        if isinstance(value, HasVariables):
            address: int = vars(value).get("__address__") or vars(value).setdefault("__address__", self._allocate())
            return address
        for array, address in self._arrays:
            if array is value:
                return address
        self._arrays.append((value, self._allocate()))
        return self._last


@builtin
def ptr(world: World, n: Value) -> Pointer:
    """Convert to a pointer. A string is read as hexadecimal. A struct or an array gets a fake, unique address."""
    if isinstance(n, Pointer):
        return n
    if isinstance(n, (HasVariables, list)):
        return Pointer(world.part(Addresses).of(n))
    if isinstance(n, str):
        digits = _ADDRESS.match(n)
        n = Int64(int(digits[1], 16)) if digits and digits[1] else 0
    return Pointer(to_int(n))


@builtin("handle", effect="reads")
def handle_parse(world: World, value_string: Value) -> Value:
    """Parse a string such as "ref ds_list 1" into a handle; undefined if it is not valid."""
    match = _HANDLE.fullmatch(value_string) if isinstance(value_string, str) else None
    if match is None:
        return None
    kind, digits, name = match.groups()
    if name is not None:
        return _find_by_name(world, kind, name)
    number = int(digits)
    if kind == "instance":
        return world.roster.by_id.get(number) or Handle(kind, number)
    if kind == "object":
        return find_object(world, number)
    if kind == "script":
        return world.functions.find(number)
    return Handle(kind, number) if kind in _RESOURCE_KINDS else world.catalog.tables.get(kind, {}).get(number)


def _find_by_name(world: World, kind: str, name: str) -> Value:
    if kind == "object":
        return world.program.by_name.get(name)
    if kind == "script" and name in world.program.functions:
        return world.functions.of(world.program.functions[name])
    asset = world.catalog.by_name.get(name)
    return asset if asset is not None and asset.kind == kind else None
