"""Reading and writing back the contents of any Python object. Snapshots and the frozen-loop check are built on it."""

from __future__ import annotations

import io
from array import array
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import partial
from pathlib import PurePath
from types import BuiltinMethodType, CellType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, NamedTuple, TypeVar

from gmlike import assets
from gmlike.errors import GameError
from gmlike.geometry.bodies import Outline
from gmlike.geometry.masks import Mask
from gmlike.values import Handle
from gmlike.values.python_structs import StructView

T = TypeVar("T")

_STATELESS = (
    float, int, str, bytes, type(None), type, ModuleType, Enum, PurePath, io.IOBase, Handle, assets.Asset, Outline, Mask
)  # fmt: skip
# Objects of these packages are immutable, or belong to the program that hosts the game.
_SHARED_PACKAGES = (f"{assets.__name__}.", "logging.", "threading.", "PIL.", "arcade.", "pyglet.")
_UNSET = object()


def not_game_state(cls: type[T]) -> type[T]:
    """Mark a class that a snapshot neither saves nor looks into: code, or what belongs to whoever runs the game."""
    cls.__not_game_state__ = True  # type: ignore[attr-defined]
    return cls


class _Access(NamedTuple):
    """How to copy and refill one kind of an object's contents. A list subclass has two: items and attributes."""

    copy: Callable[[Any], Any]
    # The objects in a copy, which may have contents of their own.
    held: Callable[[Any], Iterable[Any]]
    refill: Callable[[Any, Any], object] | None = None


def _nothing(copy: object) -> tuple[()]:
    return ()


def _refill_sequence(target: Any, items: Any) -> None:
    target[:] = items


# These two bypass a subclass's own methods: `Alarms` checks its index, and a Counter's `update` adds.
def _refill_list(target: list[Any], items: list[Any]) -> None:
    list.__setitem__(target, slice(None), items)


def _refill_dict(target: dict[Any, Any], items: dict[Any, Any]) -> None:
    dict.clear(target)
    dict.update(target, items)


def _refill_collection(target: set[Any] | OrderedDict[Any, Any], items: Any) -> None:
    if isinstance(target, OrderedDict) or target != items:
        target.clear()
        target.update(items)


def _refill_deque(target: deque[Any], items: list[Any]) -> None:
    target.clear()
    target.extend(items)


def _copy_slots(slots: list[Any], target: object) -> list[Any]:
    values = [_UNSET] * len(slots)
    for index, slot in enumerate(slots):
        try:
            values[index] = slot.__get__(target)
        except (AttributeError, ValueError):
            continue
    return values


def _refill_slots(slots: list[Any], target: object, values: list[Any]) -> None:
    for slot, value in zip(slots, values, strict=True):
        if value is not _UNSET:
            slot.__set__(target, value)
        else:
            with suppress(AttributeError):
                slot.__delete__(target)


def _slots_access(slots: list[Any]) -> _Access:
    return _Access(partial(_copy_slots, slots), iter, partial(_refill_slots, slots))


def _closure(function: FunctionType) -> tuple[CellType, ...]:
    is_ours = str(function.__module__).partition(".")[0] in ("gmlike", "gml")
    return () if is_ours else function.__closure__ or ()


_ATTRIBUTES = _Access(lambda it: it.__dict__.copy(), dict.values, lambda it, items: _refill_dict(it.__dict__, items))
# The first match is used.
_CONTENTS: tuple[tuple[type | tuple[type, ...], _Access], ...] = (
    (list, _Access(list.copy, iter, _refill_list)),
    (OrderedDict, _Access(dict, lambda items: [*items, *items.values()], _refill_collection)),
    (dict, _Access(dict, lambda items: [*items, *items.values()], _refill_dict)),
    ((tuple, frozenset), _Access(iter, iter)),
    (set, _Access(set, iter, _refill_collection)),
    (deque, _Access(list, iter, _refill_deque)),
    ((bytearray, array), _Access(lambda it: it[:], _nothing, _refill_sequence)),
    ((MethodType, BuiltinMethodType), _Access(lambda it: (it.__self__,), iter)),
    (partial, _Access(lambda it: (it.func, it.args, it.keywords), iter)),
    (CellType, _slots_access([vars(CellType)["cell_contents"]])),
)


def accesses_of(cls: type[Any]) -> list[_Access]:
    """The ways to reach the contents of this class's objects. None, if they hold no game state."""
    is_shared = f"{cls.__module__}.".startswith(_SHARED_PACKAGES)
    if is_shared or issubclass(cls, _STATELESS) or hasattr(cls, "__not_game_state__"):
        return []
    if cls is StructView:
        return [_Access(lambda it: (it.__plain__,), iter)]
    if cls is FunctionType:
        return [_Access(_closure, iter)]
    if issubclass(cls, Iterator) and not isinstance(cls.__next__, FunctionType):
        raise GameError(f"the game holds a Python {cls.__name__}, whose state a snapshot cannot save")
    accesses = [access for kinds, access in _CONTENTS if issubclass(cls, kinds)][:1]
    if any(base.__module__ == "_random" for base in cls.__mro__):
        accesses.append(_Access(cls.getstate, _nothing, cls.setstate))
    elif hasattr(cls, "__array_interface__") and hasattr(cls, "__setitem__"):
        accesses.append(_Access(cls.copy, _nothing, lambda it, items: it.__setitem__(..., items)))
    if cls.__dictoffset__:
        accesses.append(_ATTRIBUTES)
    declared = [member for base in cls.__mro__ if "__slots__" in vars(base) for member in vars(base).values()]
    if slots := [member for member in declared if isinstance(member, MemberDescriptorType)]:
        accesses.append(_slots_access(slots))
    return accesses
