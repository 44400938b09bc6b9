"""A game's assets, objects and scripts as Python values, for code that is imported before any World exists."""

from __future__ import annotations

import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from os import PathLike
from pathlib import Path

from gmlike.assets import Game, ObjectAsset
from gmlike.assets.exporting import as_exported
from gmlike.engine.instance import Instance
from gmlike.engine.tables.program import Routine, Scope
from gmlike.errors import InputError, did_you_mean
from gmlike.loading import read
from gmlike.values import Value

_reader: ContextVar[Callable[[Path], Game]] = ContextVar("reader", default=read)


@contextmanager
def reading_with(reader: Callable[[Path], Game]) -> Iterator[None]:
    """Make `GameAssets` get its game from a cache. A port creates one each time that it is imported."""
    token = _reader.set(reader)
    try:
        yield
    finally:
        _reader.reset(token)


class GameAssets:
    """Looks up assets by name in a game folder, without running any of the game's code."""

    def __init__(self, source: str | PathLike[str]) -> None:
        self._source = source
        self._assets = {asset.name: asset for asset in as_exported(_reader.get()(Path(source))).assets()}

    def asset(self, name: str) -> Value:
        """A sprite, sound, room or other asset."""
        if name not in self._assets:
            raise InputError(f"{self._source} has no asset '{name}'.{did_you_mean(name, self._assets)}")
        return self._assets[name]

    def object(self, name: str) -> type[Instance]:
        """A placeholder class for an object, so that objects' modules need not import each other."""
        if not isinstance(asset := self.asset(name), ObjectAsset):
            raise InputError(f"in {self._source}, '{name}' is a {asset.kind} and not an object")
        cls: type[Instance] = types.new_class(name, (Instance,), {"name": name})
        cls.__number__ = asset.index
        return cls

    def function(self, name: str) -> Routine:
        """A proxy for a script function that is still in GML. It takes `self` first."""

        def proxy(self: Scope, *arguments: Value) -> Value:
            return self.world.call_stack.run(self.world.program.functions[name], (self, *arguments))

        vars(proxy)["stands_for"] = name
        return proxy
