"""Structs whose variables convert and check what is assigned to them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.accessors import Convert, real
from gmlike.values import Struct, Value, describe, to_real

T = TypeVar("T")
S = TypeVar("S", bound="CheckedStruct")

# What a converter returns for a value that GameMaker ignores.
IGNORED = object()


class Field(Generic[T]):
    """A struct's variable, which is read-only if it has no converter. Reads go straight to the dictionary."""

    def __init__(self, default: T, convert: Convert | None = None, then: Callable[[Any], None] | None = None) -> None:
        self.default = default
        self.convert = convert
        # Called with the struct after each assignment.
        self.then = then

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.spellings = tuple(dict.fromkeys([name.replace("color", "colour"), name.replace("colour", "color")]))

    def __set__(self, struct: CheckedStruct, value: Value) -> None:
        if self.convert is None:
            raise GameError(f"'{self.name}' of {struct.__noun__} is read-only")
        try:
            value = self.convert(struct.world, value)
        except ArgumentError as error:
            raise GameError(f"'{self.name}' of {struct.__noun__} must be {error.need}, not {describe(value)}") from None
        if value is not IGNORED:
            vars(struct).update(dict.fromkeys(self.spellings, value))
            if self.then:
                self.then(struct)

    if TYPE_CHECKING:

        def __get__(self, struct: object, owner: type | None = None) -> T: ...


class CheckedStruct(Struct):
    """A struct that starts with a variable for each of its class's fields. Its other state has dunder names."""

    __noun__: ClassVar[str]
    __defaults__: ClassVar[dict[str, Value]] = {}

    def __init_subclass__(cls) -> None:
        own = {name: member.default for name, member in vars(cls).items() if isinstance(member, Field)}
        cls.__defaults__ = cls.__defaults__ | own

    def __init__(self, world: World, /, **variables: Value) -> None:
        super().__init__(world)
        defaults = {name: list(it) if isinstance(it, list) else it for name, it in self.__defaults__.items()}
        vars(self).update(defaults, **variables)


def not_negative(world: World, value: Value) -> float:
    """Convert to a number of 0 or more."""
    return number if (number := real(world, value)) > 0 else 0.0


def _one_of(count: int, world: World, value: Value) -> Value:
    return float(int(number)) if -1 < (number := to_real(value)) < count else IGNORED


def one_of(count: int) -> Convert:
    """Convert to one of the constants numbered from 0. Other numbers are ignored."""
    return partial(_one_of, count)


def checked(items: Value, cls: type[S]) -> list[S]:
    """An array that must hold only structs of a class. A game can change one in place, so check it at each use."""
    if not isinstance(items, list):
        raise ArgumentError(items, "an array")
    for item in items:
        if not isinstance(item, cls):
            raise GameError(f"a sequence has {describe(item)} where it needs {cls.__noun__}")
    return items


def array_of(cls: Callable[[], type[CheckedStruct]]) -> Convert:
    """Convert to a copy of an array of structs. Their class is given by a function, since it may not exist yet."""
    return lambda world, value: list(checked(value, cls()))
