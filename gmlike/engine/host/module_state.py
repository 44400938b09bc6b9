"""Giving each World its own module and class variables, where Worlds share a game's Python modules.

They share them once the host program has imported the game, since its classes must then be the ones that play. What a
World's code changes is noted, and taken back before another World plays. What the host changes, as a test does with
monkeypatch, stays for all.
"""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import EnumType
from types import MappingProxyType, ModuleType
from typing import Any, NamedTuple

from gmlike.engine.host.object_graph import not_game_state
from gmlike.values import Struct
from gmlike.values.python_structs import ClassStruct, is_plain_object

_MISSING = object()
# The key of a change to a list, a set or a deque.
_ALL_ITEMS = object()


class _Change(NamedTuple):
    holder: Any
    key: object
    before: Any
    after: Any


class Changes(dict[tuple[int, object], _Change]):
    """What one World has changed, by the holder's id and the key."""


def _contents(holder: Any) -> Any:
    return vars(holder) if isinstance(holder, type) else holder


def _same(first: Any, second: Any) -> bool:
    with suppress(Exception):
        return bool(first == second)
    # Something in it has an `==` of its own.
    return False


def _write(holder: Any, key: Any, value: Any) -> None:
    if key is _ALL_ITEMS:
        holder.clear()
        (holder.update if isinstance(holder, set) else holder.extend)(value)
    elif isinstance(holder, type):
        if value is not _MISSING:
            setattr(holder, key, value)
        elif key in vars(holder):
            delattr(holder, key)
    elif value is _MISSING:
        holder.pop(key, None)
    else:
        holder[key] = value


def _is_variable(key: object, value: object) -> bool:
    """Python's own entries are not the game's variables, nor is a module that has been imported meanwhile."""
    return not (isinstance(key, str) and key.startswith("__")) and type(value) is not ModuleType


def _holders(modules: list[ModuleType]) -> Iterator[Any]:
    """The modules' namespaces, their classes, and the containers and objects that those lead to."""
    names, seen = {module.__name__ for module in modules}, set()
    pending: list[Any] = [vars(module) for module in modules]
    while pending:
        if id(value := pending.pop()) in seen:
            continue
        seen.add(id(value))
        kind = type(value)
        is_own_class = issubclass(kind, type) and value.__module__ in names and not issubclass(kind, EnumType)
        if is_own_class or issubclass(kind, dict):
            yield value
            pending += [member for key, member in _contents(value).items() if _is_variable(key, member)]
        elif issubclass(kind, (list, set, deque, tuple)):
            if not isinstance(value, tuple):
                yield value
            pending += value
        elif kind is Struct or issubclass(kind, ClassStruct) or (is_plain_object(value) and kind.__dictoffset__):
            pending.append(vars(value))


@not_game_state
class ModuleState:
    """The variables of one top-level module or package. Until `share` is called, it costs a World nothing."""

    def __init__(self) -> None:
        self._modules: list[ModuleType] = []
        self._holders: list[Any] = []
        # Each holder's contents, and a copy of them. Comparing the two lists finds any change at the speed of C.
        self._live: list[Any] = []
        self._copies: list[Any] = []
        self._changes: Changes | None = None
        self._is_shared = False
        # Worlds that share modules take turns.
        self._lock = threading.RLock()

    def cover(self, modules: Iterable[ModuleType]) -> None:
        """Follow these modules, which have just been imported or found."""
        with self._lock:
            self._modules = list(modules)
            self._copy_all()

    def share(self) -> None:
        """From now on the host or another World may use the modules. What has changed so far was their own World's."""
        with self._lock:
            if not self._is_shared:
                self._is_shared = True
                self._note_changes()

    def enter(self, changes: Changes) -> None:
        """Before a World plays, give the variables the values that it left."""
        self._lock.acquire()
        if self._is_shared:
            if changes is not self._changes:
                self._take_back()
                for holder, key, _, after in changes.values():
                    _write(holder, key, after)
            if not _same(self._live, self._copies):
                self._copy_all()
        self._changes = changes

    def leave(self) -> None:
        """After a World has played, note what it changed."""
        try:
            if self._is_shared:
                self._note_changes()
        finally:
            self._lock.release()

    def _copy_all(self) -> None:
        self._holders = list(_holders(self._modules))
        self._live = [_contents(holder) for holder in self._holders]
        self._copies = [contents.copy() for contents in self._live]

    def _take_back(self) -> None:
        for holder, key, before, after in (self._changes or {}).values():
            # A value that the host has set since is left alone.
            if _same(holder, after) if key is _ALL_ITEMS else _contents(holder).get(key, _MISSING) is after:
                _write(holder, key, before)

    def _note_changes(self) -> None:
        if (changes := self._changes) is None or _same(self._live, self._copies):
            return
        for index, (holder, old) in enumerate(zip(self._holders, self._copies, strict=True)):
            if _same(self._live[index], old):
                continue
            new = self._copies[index] = self._live[index].copy()
            found = [(_ALL_ITEMS, old, new)]
            if isinstance(self._live[index], (dict, MappingProxyType)):
                pairs = ((key, old.get(key, _MISSING), new.get(key, _MISSING)) for key in old | new)
                found = [(key, was, now) for key, was, now in pairs if was is not now and _is_variable(key, now)]
            for key, before, after in found:
                earlier = changes.get((id(holder), key))
                changes[id(holder), key] = _Change(holder, key, earlier.before if earlier else before, after)
