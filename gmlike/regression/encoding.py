"""GML's values as strict JSON."""

from __future__ import annotations

import math
from typing import Any, TypeAlias

from gmlike.engine.instance import Instance
from gmlike.errors import FatalError
from gmlike.values import Handle, Pointer, Reference, Struct, Value, identity, own_variables
from gmlike.values.callables import function_name, is_method, is_script
from gmlike.values.python_structs import is_plain_object, unviewed, viewed

Json: TypeAlias = Any

# Python's JSON parser must be able to read the line back, and it recurses twice for each struct.
MAX_DEPTH = 200
# Repeating `a = [a, a]` takes little memory, but the JSON grows exponentially.
MAX_VALUES = 2_000_000


class Numbered(dict[str, Json]):
    """The JSON for an instance or an asset, which also knows the number that GML sees for it.

    The number is never written. It serves to compare a replay with a recording from GameMaker, which has only that.
    """

    number: int | None = None

    def with_number(self, number: int | None) -> Numbered:
        """Set the number, and return this."""
        self.number = number
        return self


class PlainObject(dict[str, Json]):
    """The JSON for a plain Python object, which is a struct's. Earlier releases did not look into such objects."""


def encode_number(number: float) -> Json:
    """A number, without decimals if it is whole."""
    if isinstance(number, int):
        return int(number)
    if not math.isfinite(number):
        return {"real": repr(float(number))}
    return int(number) if number.is_integer() and abs(number) < 1e21 else float(number)


def encode(value: Value) -> Json:
    """A value as the JSON data that a trace stores. This never runs the game's code."""
    return encode_number(value) if type(value) is float else _Encoder().encode(value)


class _Encoder:
    def __init__(self) -> None:
        self._enclosing: list[int] = []
        self._count = 0

    def encode(self, value: Value) -> Json:
        if value is None or isinstance(value, (bool, str)):
            return value
        if isinstance(value, (float, int)):
            return encode_number(value)
        if isinstance(value, Handle):
            return {"ref": value.kind, "number": value.number}
        if isinstance(value, Instance):
            return Numbered(instance=value.__id__).with_number(value.__gml_id__)
        if isinstance(value, Reference):
            kind, number, name = identity(value)
            return Numbered(asset=name or f"{kind} {number}").with_number(number)
        if is_method(value):
            return {"method": function_name(value)}
        if is_script(value):
            return Numbered(asset=function_name(value))
        if isinstance(value, Pointer):
            return {"pointer": value.address}
        if isinstance(value, (list, tuple, Struct)):
            return self._container(unviewed(value))
        if is_plain_object(value):
            return PlainObject(self._container(value))
        return {"python": type(value).__name__}

    def _container(self, value: Value) -> Json:
        if id(value) in self._enclosing:
            return {"cycle": len(self._enclosing) - self._enclosing.index(id(value))}
        struct = viewed(value)
        self._count += len(vars(struct) if isinstance(struct, Struct) else value)
        if len(self._enclosing) >= MAX_DEPTH or self._count > MAX_VALUES:
            raise FatalError(f"a traced value may nest {MAX_DEPTH} deep and hold {MAX_VALUES:,} others, and no more")
        self._enclosing.append(id(value))
        encoded: Json
        if isinstance(struct, Struct):
            encoded = {"struct": {name: self.encode(member) for name, member in own_variables(struct).items()}}
        else:
            encoded = [self.encode(item) for item in value]
        self._enclosing.pop()
        return encoded
