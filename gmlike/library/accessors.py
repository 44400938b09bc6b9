"""Generates the many getters and setters that differ only in which field they access."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, Unpack

from gmlike.assets import Sprite
from gmlike.engine.host.error_reports import BUILT_IN
from gmlike.engine.world import World
from gmlike.library.registry import Effect, Traits, register
from gmlike.values import Struct, Value, python_name, to_int, to_real, to_text, truthy

Find = Callable[[World, Value], object | None]
Convert = Callable[[World, Value], Value]
# How the reference page words the attributes whose names do not read well in a sentence.
_DESCRIPTIONS = {
    "hspeed": "horizontal speed", "vspeed": "vertical speed", "hborder": "horizontal border",
    "vborder": "vertical border", "halign": "horizontal alignment", "valign": "vertical alignment",
    "htiled": "horizontal tiling flag", "vtiled": "vertical tiling flag", "visible": "visibility",
    "stretch": "stretch flag", "wrap": "wrap flag", "paused": "paused flag", "effect_enabled": "effect-enabled flag",
}  # fmt: skip


def real(world: World, value: Value) -> float:
    """Convert to a number, rounded to 32 bits if the target stores it that way."""
    return world.narrow(to_real(value))


def whole(world: World, value: Value) -> int:
    """Convert to an integer."""
    return to_int(value)


def flag(world: World, value: Value) -> bool:
    """Convert to a bool."""
    return truthy(value)


def text(world: World, value: Value) -> str:
    """Convert to a string."""
    return to_text(value)


def unchanged(world: World, value: Value) -> Value:
    """Store the value without converting it."""
    return value


def colour(world: World, value: Value) -> int:
    """Convert to a 24-bit colour, so -1 becomes white."""
    return to_int(value) & 0xFFFFFF


def sprite_or_none(world: World, value: Value) -> Sprite | None:
    """Convert to a sprite, or to None if the value is not a sprite."""
    return world.catalog.find(Sprite, value)


def script_or_none(world: World, value: Value) -> Value:
    """Check that the value is a function or method. A negative number becomes None."""
    if isinstance(value, (int, float)) and value < 0:
        return None
    world.functions.get(value)
    return value


# By converter, what `for_gml` makes of the values that it stores.
_KINDS: dict[Convert, Any] = {
    real: float, whole: float, colour: float, flag: bool, text: str, sprite_or_none: Sprite | float,
}  # fmt: skip


def for_gml(stored: Value) -> Value:
    """Convert a stored field to the value that GML reads: None becomes -1, and an int becomes a float."""
    return -1.0 if stored is None else float(stored) if type(stored) is int else stored


@functools.lru_cache(maxsize=256)
def _attributes(*names: str) -> tuple[str, ...]:
    return tuple(map(python_name, names))


def struct_of(world: World, /, **fields: Value) -> Struct:
    """Create a struct with these variables, converting ints to floats."""
    struct = Struct(world)
    values = [float(value) if value.__class__ is int else value for value in fields.values()]
    vars(struct).update(zip(_attributes(*fields), values, strict=True))
    return struct


def define(name: str, function: Callable[..., Value], parameters: str, doc: str, **traits: Unpack[Traits]) -> None:
    """Register a generated function. It takes the world first, and `parameters` names the rest, separated by spaces."""
    # The parameters have new names, so only the result's annotation still applies.
    function.__annotations__ = {"return": function.__annotations__["return"]}
    function.__doc__ = doc
    rename(function, name, parameters)
    register(function, name, **traits)


def rename(function: Callable[..., Value], name: str, parameters: str) -> None:
    """Give a generated function, and its parameters after the world, the names that GML knows."""
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    names = ("world", *parameters.split())
    vars(function)["__signature__"] = inspect.Signature([inspect.Parameter(each, kind) for each in names])
    function.__name__, code = name, function.__code__
    others = code.co_varnames[code.co_argcount :]
    if code.co_argcount == len(names) and not code.co_cellvars and {*others, *code.co_freevars}.isdisjoint(names):
        # An error's report can then read the names from its frame, so compiled code needs no wrapper around it.
        function.__code__ = code.replace(co_name=name, co_qualname=BUILT_IN + name, co_varnames=(*names, *others))


class Field(NamedTuple):
    """An attribute's name, its converter for writes, and the value that a getter returns if the owner is missing."""

    attribute: str
    convert: Convert = real
    missing: Value = 0.0

    @property
    def description(self) -> str:
        """The attribute's name as the reference page words it."""
        return _DESCRIPTIONS.get(self.attribute, self.attribute.replace("_", " "))

    @property
    def kind(self) -> Any:
        """The type that GML reads from the attribute."""
        return _KINDS.get(self.convert, Any)


Reader = Callable[[Find, Field], Callable[[World, Value], Value]]


def field_reader(find: Find, field: Field) -> Callable[[World, Value], Value]:
    """A new function that reads a field of what `find` gives."""
    attribute = field.attribute

    def read(world: World, key: Value) -> Value:
        if (owner := find(world, key)) is None:
            return field.missing
        stored = getattr(owner, attribute)
        return for_gml(stored) if stored is None or stored.__class__ is int else stored

    return read


class Accessors(NamedTuple):
    """Registers getters and setters for one kind of object. A setter does nothing if `find` returns None."""

    noun: str
    parameter: str
    find: Find
    # The setters' effect. The getters' is "decorates" if this is, and otherwise "reads".
    effect: Effect = "changes"

    def getter(self, name: str, field: Field, reader: Reader = field_reader) -> None:
        """Register a function that reads a field. Another `reader` gives the same results, for a hot getter."""
        read = reader(self.find, field)
        missing = None if field.missing is None else type(field.missing)
        read.__annotations__["return"] = Any if field.kind is Any else field.kind | missing
        effect: Effect = "decorates" if self.effect == "decorates" else "reads"
        doc = f"Read a {self.noun}'s {field.description}."
        define(
            name,
            read,
            self.parameter,
            doc,
            effect=effect,
            whole=field.convert is colour,
            is_getter=reader is not field_reader,
        )

    def setter(self, name: str, *fields: Field) -> None:
        """Register a function that takes a value for each field."""

        def write(world: World, key: Value, *values: Value) -> None:
            if (owner := self.find(world, key)) is not None:
                for field, value in zip(fields, values, strict=True):
                    setattr(owner, field.attribute, field.convert(world, value))

        parameters = " ".join([self.parameter, *(field.attribute for field in fields)])
        doc = f"Set a {self.noun}'s {', '.join(field.description for field in fields)}."
        define(name, write, parameters, doc, effect=self.effect)

    def pairs(self, prefix: str, **fields: Field) -> None:
        """Register `PREFIX_NAME` and `PREFIX_get_NAME` for each field."""
        for name, field in fields.items():
            self.setter(f"{prefix}_{name}", field)
            self.getter(f"{prefix}_get_{name}", field)
