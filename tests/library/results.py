"""Holding a built-in's result to what the built-in declares."""

from types import UnionType
from typing import Any, Union, get_args, get_origin


def has_type(value, kind):
    """Like `isinstance`, for an annotation. A bool is not an int, and an int is a float only within a union."""
    origin, members = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(has_type(value, member) for member in members) or (float in members and type(value) is int)
    if origin is list:
        return isinstance(value, list) and all(has_type(item, members[0]) for item in value)
    if origin is type:
        return isinstance(value, type) and issubclass(value, members[0])
    if kind in (int, float):
        return type(value) is kind
    return kind is Any or (value is None if kind is None else isinstance(value, kind))


def is_as_declared(entry, result):
    """Whether what a call from GML gave fits the built-in's return annotation and its trait `whole`."""
    if entry.traits.get("whole") and isinstance(result, float) and not result.is_integer():
        return False
    return has_type(result, float if entry.returns is int else entry.returns)
