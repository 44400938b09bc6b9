"""Saving a World's state in memory, and going back to it.

A snapshot holds each mutable object that the World can reach, with a shallow copy of its contents. Restoring refills
those same objects, so every reference to one stays good and nothing that is keyed by identity needs mending.
"""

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
from typing import TYPE_CHECKING, Any, NamedTuple

from gmlike.assets import Asset
from gmlike.engine.blueprints import Handler
from gmlike.engine.call_stack import CallStack
from gmlike.engine.console import Console
from gmlike.engine.files import Files
from gmlike.engine.instance import Instance
from gmlike.engine.playing import Playing
from gmlike.engine.program import Program
from gmlike.engine.saves import put_saves, read_saves
from gmlike.engine.tilemaps import Tilemap
from gmlike.engine.watchdog import Watchdog
from gmlike.errors import GameError
from gmlike.geometry.bodies import Outline
from gmlike.geometry.masks import Mask
from gmlike.process import gc_paused
from gmlike.values import Handle

if TYPE_CHECKING:
    from gmlike.engine.world import World

_CONSTANT = (float, int, str, bytes, type(None), Enum, PurePath, Handle, Asset, Outline, Mask)
_CODE = (type, ModuleType, Program, Handler)
# These belong to whoever is running the game, who does not go back in time with it.
_OUTSIDE = (Console, Playing, Watchdog, CallStack, io.IOBase)
_SHARED_MODULES = ("gmlike.assets.", "logging.", "threading.", "PIL.", "arcade.", "pyglet.")
_UNSET = object()


class _Layer(NamedTuple):
    """One way in which an object holds things. A subclass of list with attributes has two."""

    copy: Callable[[Any], Any]
    # What in the copy may itself hold state.
    held: Callable[[Any], Iterable[Any]]
    refill: Callable[[Any, Any], object] | None = None


def _nothing(copy: object) -> tuple[()]:
    return ()


def _refill_sequence(target: Any, items: Any) -> None:
    target[:] = items


# These two pass over a subclass's own methods: alarms check their index, and a Counter's `update` adds.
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


def _slots_layer(slots: list[Any]) -> _Layer:
    return _Layer(partial(_copy_slots, slots), iter, partial(_refill_slots, slots))


def _closure(function: FunctionType) -> tuple[CellType, ...]:
    is_ours = str(function.__module__).partition(".")[0] in ("gmlike", "gml")
    return () if is_ours else function.__closure__ or ()


_ATTRIBUTES = _Layer(lambda it: it.__dict__.copy(), dict.values, lambda it, items: _refill_dict(it.__dict__, items))
# The first that fits is the one.
_CONTENTS: tuple[tuple[type | tuple[type, ...], _Layer], ...] = (
    (list, _Layer(list.copy, iter, _refill_list)),
    (OrderedDict, _Layer(dict, lambda items: [*items, *items.values()], _refill_collection)),
    (dict, _Layer(dict, lambda items: [*items, *items.values()], _refill_dict)),
    ((tuple, frozenset), _Layer(iter, iter)),
    (set, _Layer(set, iter, _refill_collection)),
    (deque, _Layer(list, iter, _refill_deque)),
    ((bytearray, array), _Layer(lambda it: it[:], _nothing, _refill_sequence)),
    ((MethodType, BuiltinMethodType), _Layer(lambda it: (it.__self__,), iter)),
    (partial, _Layer(lambda it: (it.func, it.args, it.keywords), iter)),
    (CellType, _slots_layer([vars(CellType)["cell_contents"]])),
)


def layers_of(cls: type[Any]) -> list[_Layer]:
    if issubclass(cls, _CONSTANT + _CODE + _OUTSIDE) or f"{cls.__module__}.".startswith(_SHARED_MODULES):
        return []
    if cls is FunctionType:
        return [_Layer(_closure, iter)]
    if issubclass(cls, Iterator) and not isinstance(cls.__next__, FunctionType):
        raise GameError(f"the game holds a Python {cls.__name__}, whose state a snapshot cannot save")
    layers = [layer for kinds, layer in _CONTENTS if issubclass(cls, kinds)][:1]
    if any(base.__module__ == "_random" for base in cls.__mro__):
        layers.append(_Layer(cls.getstate, _nothing, cls.setstate))
    elif hasattr(cls, "__array_interface__") and hasattr(cls, "__setitem__"):
        layers.append(_Layer(cls.copy, _nothing, lambda it, items: it.__setitem__(..., items)))
    if cls.__dictoffset__:
        layers.append(_ATTRIBUTES)
    declared = [member for base in cls.__mro__ if "__slots__" in vars(base) for member in vars(base).values()]
    if slots := [member for member in declared if isinstance(member, MemberDescriptorType)]:
        layers.append(_slots_layer(slots))
    return layers


class Snapshot:
    """A World's state between two steps. `World.restore` goes back, or forward, to it any number of times."""

    def __init__(self, world: World) -> None:
        _require_pause(world)
        self.world = world
        self.step = world.clock.step
        files = world.part(Files)
        # Files in memory are saved with everything else.
        self._saves = read_saves(files) if files.folder else None
        self._classes: dict[Instance, type[Instance]] = {}
        self._tilemaps: list[tuple[Tilemap, int]] = []
        self._contents: list[tuple[Callable[[Any, Any], object], Any, Any]] = []
        # Every copy stays alive, so collections would only cost time.
        with gc_paused.at_least(1):
            self._save_all()

    def _save_all(self) -> None:
        plans: dict[type, list[_Layer]] = {}
        stateless = {float, int, bool, str, type(None)}
        seen: dict[int, object] = {}
        pending: list[Any] = [self.world]
        while pending:
            target = pending.pop()
            if id(target) in seen:
                continue
            seen[id(target)] = target
            if (layers := plans.get(cls := type(target))) is None:
                layers = plans[cls] = layers_of(cls)
                if not layers:
                    stateless.add(cls)
            if isinstance(target, Instance):
                self._classes[target] = cls
            elif cls is Tilemap:
                self._tilemaps.append((target, target.revision))
            for copy, held, refill in layers:
                contents = copy(target)
                if refill:
                    self._contents.append((refill, target, contents))
                pending += [item for item in held(contents) if type(item) not in stateless and id(item) not in seen]

    def restore(self, world: World) -> None:
        """Put the World as it was."""
        if world is not self.world:
            raise ValueError("this snapshot is of another World")
        _require_pause(world)
        if self._saves is not None:
            put_saves(world.part(Files), self._saves)
        for instance in world.roster.by_id.values():
            if instance not in self._classes:
                instance.__active__, instance.__destroyed__, instance.__gone__ = False, True, True
        # A revision never repeats, or a drawing of other cells would pass for current.
        revisions = [(tilemap, tilemap.revision + (tilemap.revision != saved)) for tilemap, saved in self._tilemaps]
        for instance, cls in self._classes.items():
            if type(instance) is not cls:
                instance.__class__ = cls
        for refill, target, contents in self._contents:
            refill(target, contents)
        for tilemap, revision in revisions:
            tilemap.revision = revision


def _require_pause(world: World) -> None:
    if world.playing.is_running:
        raise GameError("snapshots are taken and restored between steps, not while the game's code runs")
