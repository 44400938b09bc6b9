"""Python's objects as GML's structs: subclasses of `Struct`, and plain objects such as dataclasses."""

from __future__ import annotations

import functools
import sys
from collections.abc import Iterator, MutableMapping
from enum import Enum
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from gmlike.errors import GameError
from gmlike.values.kinds import Reference, Value
from gmlike.values.names import gml_name, python_name
from gmlike.values.structs import HasVariables, Struct, playing_world

_NOT_PLAIN = (HasVariables, Reference, type, Enum, float, int, str, bytes, list, tuple, dict, set, frozenset)
# GML must not see into gmlike, Python itself, or the program that hosts the game.
_CLOSED_PACKAGES = frozenset({"gmlike", "PIL", "arcade", "pyglet", *sys.stdlib_module_names})


class ClassStruct(Struct):
    """A struct whose constructor is a Python class. `gmlike.runtime.Struct` adds what the type checker needs."""

    __slots__ = ()

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        struct = object.__new__(cls)
        # Not by assignment, which a frozen dataclass refuses.
        _set_function(struct, None)
        if (world := playing_world.get()) is not None:
            _set_world(struct, world)
        return struct

    def __init__(self) -> None:
        pass

    if not TYPE_CHECKING:

        def __getattr__(self, attribute):
            if attribute != "__statics__":
                return Struct.__getattr__(self, attribute)
            # Statics belong to a World, so they are found on demand.
            world = getattr(self, "world", None)
            return None if world is None else world.functions.of(type(self)).statics


_set_function, _set_world = (vars(Struct)[slot].__set__ for slot in ("__function__", "world"))


def struct(**variables: Value) -> Struct:
    """A struct literal. The variables are given by their Python names."""
    literal = Struct(world := playing_world.get())
    if world is None:
        del literal.world
    if "world" in variables:
        raise TypeError("a struct's `world` is the World: GML's variable of that name is `gml_world`")
    literal.__dict__ = variables
    return literal


@functools.lru_cache(maxsize=1024)
def _is_plain_class(cls: type) -> bool:
    if issubclass(cls, SimpleNamespace):
        return True
    if issubclass(cls, _NOT_PLAIN):
        return False
    # `make_dataclass` gives its classes the module "types".
    if cls.__module__.partition(".")[0] in _CLOSED_PACKAGES:
        return cls.__module__ == "types" and hasattr(cls, "__dataclass_fields__")
    return bool(cls.__dictoffset__) or hasattr(cls, "__slots__")


def is_plain_object(value: Value) -> bool:
    """Whether a value is an object of the user's own class, or a SimpleNamespace, and cannot be called."""
    return not callable(value) and not isinstance(value, _NOT_PLAIN) and _is_plain_class(value.__class__)


def fields_of(plain: object) -> dict[str, Value]:
    """A plain object's public attributes, slots first."""
    declared = (vars(base).get("__slots__", ()) for base in reversed(type(plain).__mro__))
    slots = [name for names in declared for name in ([names] if isinstance(names, str) else names)]
    fields = {name: getattr(plain, name) for name in slots if hasattr(plain, name)} | getattr(plain, "__dict__", {})
    return {name: value for name, value in fields.items() if not name.startswith("_")}


def _field_for(plain: object, attribute: str) -> str:
    """A plain object has no reserved names, so GML's `max` is its `max` unless it has a `gml_max`."""
    return (
        attribute if hasattr(type(plain), attribute) or hasattr(plain, attribute) else gml_name(attribute) or attribute
    )


class _Fields(MutableMapping[str, Value]):
    """A plain object's public attributes, under the names that a struct's dictionary would have."""

    def __init__(self, plain: object) -> None:
        self._plain = plain

    def __iter__(self) -> Iterator[str]:
        return (name if gml_name(name) else python_name(name) for name in fields_of(self._plain))

    def __len__(self) -> int:
        return len(fields_of(self._plain))

    def __getitem__(self, attribute: str) -> Value:
        field = _field_for(self._plain, attribute)
        if field.startswith("_") or not hasattr(self._plain, field):
            raise KeyError(attribute)
        return getattr(self._plain, field)

    def __setitem__(self, attribute: str, value: Value) -> None:
        self._change(setattr, attribute, value)

    def __delitem__(self, attribute: str) -> None:
        self._change(delattr, attribute)

    def _change(self, how: Any, attribute: str, *value: Value) -> None:
        field = _field_for(self._plain, attribute)
        refusal = f"'{gml_name(attribute) or attribute}' of a Python {type(self._plain).__name__} cannot be changed"
        if field.startswith("_"):
            raise GameError(f"{refusal}: it is private")
        try:
            how(self._plain, field, *value)
        except AttributeError as error:
            raise GameError(f"{refusal}: {error}") from None


class StructView(Struct):
    """A plain object as a struct. It holds no variables itself: each is read from the object, or written to it."""

    __slots__ = ("__plain__",)

    def __init__(self, plain: object, world: Any = None) -> None:
        for slot, value in (("__plain__", plain), ("__statics__", None), ("__function__", None)):
            object.__setattr__(self, slot, value)
        if world is not None:
            _set_world(self, world)

    @property
    def __dict__(self) -> Any:  # type: ignore[override]
        return _Fields(self.__plain__)

    def __getattr__(self, attribute: str) -> Value:
        if attribute != "world" and attribute in (fields := self.__dict__):
            return fields[attribute]
        return Struct.__getattr__(self, attribute)

    def __setattr__(self, attribute: str, value: Value) -> None:
        self.__dict__[attribute] = value

    def __eq__(self, other: object) -> bool:
        return self.__plain__ is unviewed(other)

    def __hash__(self) -> int:
        return id(self.__plain__)


def viewed(value: Value, world: Any = None) -> Value:
    """A plain object as a struct, and any other value as it is."""
    return StructView(value, world) if is_plain_object(value) else value


def unviewed(value: Value) -> Value:
    """The opposite of `viewed`."""
    return value.__plain__ if value.__class__ is StructView else value
