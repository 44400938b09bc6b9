"""The GML values that Python has no type for.

The rest are Python's own: a real is a `float` (or a small `int`), a boolean a `bool`, a string a `str`, an array a
`list` and `undefined` is `None`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from gmlike.errors import GameError

Value: TypeAlias = Any
Array: TypeAlias = list[Any]

# The numbers behind GML's instance keywords.
SELF = -1
OTHER = -2
ALL = -3
NOONE = -4
GLOBAL = -5


class Int64(int):
    """A 64-bit integer. Arithmetic on two of them gives an Int64; with a real, it gives a real."""

    __slots__ = ()

    def __new__(cls, value: float) -> Int64:
        whole = value if value.__class__ is int else int(value)
        return int.__new__(cls, whole if -(2**63) <= whole < 2**63 else (whole + 2**63) % 2**64 - 2**63)

    def __add__(self, other: Value) -> Value:
        return Int64(int(self) + int(other)) if type(other) is Int64 else float(self) + other

    def __sub__(self, other: Value) -> Value:
        return Int64(int(self) - int(other)) if type(other) is Int64 else float(self) - other

    def __mul__(self, other: Value) -> Value:
        return Int64(int(self) * int(other)) if type(other) is Int64 else float(self) * other

    def __rsub__(self, other: Value) -> Value:
        return other - float(self)

    def __neg__(self) -> Int64:
        return Int64(-int(self))

    __radd__ = __add__
    __rmul__ = __mul__


class Int32(int):
    """A whole number that `typeof` calls "int32", as read from a buffer. In arithmetic it is a real."""

    __slots__ = ()


@dataclass(frozen=True)
class Pointer:
    """A value of GML's `ptr` type. It points at nothing that a game can read."""

    address: int


POINTER_NULL = Pointer(0)
POINTER_INVALID = Pointer(-1)


class Identity(NamedTuple):
    """What a reference refers to. An asset made in Python has a name or a number only if it was given one."""

    kind: str
    number: int | None
    name: str = ""


class Reference:
    """An instance, asset, function or handle. Older GML treats these as plain numbers, so arithmetic works on them."""

    __slots__ = ()

    def __identity__(self) -> Identity:
        raise NotImplementedError

    def __index__(self) -> int:
        kind, number, name = identity(self)
        if number is None:
            raise GameError(f"the {kind} {name} is not one of the game's assets, so it has no number")
        return number

    def __add__(self, other: float) -> float:
        return float(self) + other

    def __sub__(self, other: float) -> float:
        return float(self) - other

    def __rsub__(self, other: float) -> float:
        return other - float(self)

    def __mul__(self, other: float) -> float:
        return float(self) * other

    def __truediv__(self, other: float) -> float:
        return float(self) / other

    def __neg__(self) -> float:
        return -float(self)

    __radd__ = __add__
    __rmul__ = __mul__


class Numbered(Reference):
    """A reference whose class says its kind, and whose `index`, if it has one, is its number."""

    __slots__ = ()
    index: int | None


def identity(reference: Reference) -> Identity:
    """What a reference refers to."""
    # Look it up on the type: an object is a class, and its own `__identity__` attribute is that of its instances.
    return type(reference).__identity__(reference)


@dataclass(frozen=True, slots=True)
class Handle(Reference):
    """Identifies something that a World keeps in a table: a `ds_list`, a `buffer`, a `tilemap`, a `layer`."""

    kind: str
    number: int

    def __identity__(self) -> Identity:
        return Identity(self.kind, self.number)


class Thrown(GameError):
    """Carries the value of a `throw` statement."""

    def __init__(self, value: Value, text: str) -> None:
        super().__init__(f"unhandled exception: {text}")
        self.value = value
