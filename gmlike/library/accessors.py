"""Building the many getters and setters that differ only in the field that they touch."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import NamedTuple, Unpack

from gmlike.assets import Sprite
from gmlike.engine.world import World
from gmlike.library.registry import Effect, Traits, register
from gmlike.values import Struct, Value, python_name, to_int, to_real, to_text, truthy

Find = Callable[[World, Value], object | None]
Convert = Callable[[World, Value], Value]


def real(world: World, value: Value) -> float:
    """A number, as precisely as the target keeps it."""
    return world.narrow(to_real(value))


def whole(world: World, value: Value) -> int:
    """A whole number."""
    return to_int(value)


def flag(world: World, value: Value) -> bool:
    """True or false."""
    return truthy(value)


def text(world: World, value: Value) -> str:
    """A string."""
    return to_text(value)


def unchanged(world: World, value: Value) -> Value:
    """Any value."""
    return value


def colour(world: World, value: Value) -> int:
    """A colour; -1 is white."""
    return to_int(value) & 0xFFFFFF


def sprite_or_none(world: World, value: Value) -> Sprite | None:
    """A sprite, or None for anything that is not one."""
    return world.catalog.find(Sprite, value)


def script_or_none(world: World, value: Value) -> Value:
    """A function or method, or None for -1."""
    if isinstance(value, (int, float)) and value < 0:
        return None
    world.functions.get(value)
    return value


def for_gml(stored: Value) -> Value:
    """A stored field as GML reads it: nothing is -1, and a whole number is a real."""
    return -1.0 if stored is None else float(stored) if type(stored) is int else stored


def struct_of(world: World, /, **fields: Value) -> Struct:
    """A struct with these variables, whole numbers as reals."""
    struct = Struct(world)
    vars(struct).update({python_name(name): float(v) if type(v) is int else v for name, v in fields.items()})
    return struct


def define(name: str, function: Callable[..., Value], parameters: str, about: str, **traits: Unpack[Traits]) -> None:
    """Register a function that takes the world first, with these names for its other parameters."""
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    names = ("world", *parameters.split())
    vars(function)["__signature__"] = inspect.Signature([inspect.Parameter(each, kind) for each in names])
    function.__annotations__ = {}
    function.__name__, function.__doc__ = name, about
    register(function, name, **traits)


class Field(NamedTuple):
    """An attribute, the way a value is stored in it, and what is read where its owner does not exist."""

    attribute: str
    convert: Convert = real
    missing: Value = 0.0

    @property
    def words(self) -> str:
        """The attribute's name, for a sentence."""
        return self.attribute.replace("_", " ")


class Accessors(NamedTuple):
    """Registers getters and setters for one kind of thing. Setting a thing that does not exist does nothing."""

    noun: str
    parameter: str
    find: Find
    # The setters' effect. If it is "decorates", so is the getters'.
    effect: Effect = "changes"

    def getter(self, name: str, field: Field) -> None:
        """Register a function that reads a field."""

        def read(world: World, key: Value) -> Value:
            owner = self.find(world, key)
            return field.missing if owner is None else for_gml(getattr(owner, field.attribute))

        effect: Effect = "decorates" if self.effect == "decorates" else "reads"
        define(name, read, self.parameter, f"Read a {self.noun}'s {field.words}.", effect=effect)

    def setter(self, name: str, *fields: Field) -> None:
        """Register a function that takes a value for each field."""

        def write(world: World, key: Value, *values: Value) -> None:
            if (owner := self.find(world, key)) is not None:
                for field, value in zip(fields, values, strict=True):
                    setattr(owner, field.attribute, field.convert(world, value))

        parameters = " ".join([self.parameter, *(field.attribute for field in fields)])
        about = f"Set a {self.noun}'s {', '.join(field.words for field in fields)}."
        define(name, write, parameters, about, effect=self.effect)

    def pairs(self, prefix: str, **fields: Field) -> None:
        """Register `PREFIX_NAME` and `PREFIX_get_NAME` for each field."""
        for name, field in fields.items():
            self.setter(f"{prefix}_{name}", field)
            self.getter(f"{prefix}_get_{name}", field)
