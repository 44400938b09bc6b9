"""A World's assets by number and by name."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from gmlike.assets import Asset
from gmlike.engine.tables.untyped import untyped
from gmlike.errors import ArgumentError
from gmlike.values import Value, to_int

A = TypeVar("A", bound=Asset)


class Catalog:
    """Assets are immutable, so when a game changes one, it is replaced here by a copy with the same index."""

    def __init__(self, assets: Iterable[Asset]) -> None:
        self.tables: dict[str, dict[int, Any]] = {}
        self.by_name: dict[str, Asset] = {}
        self._next_index: dict[str, int] = {}
        for asset in assets:
            self.put(asset)
        # A game's rooms come in the room order, which need not be that of their indices.
        self.tables = {kind: dict(sorted(table.items())) for kind, table in self.tables.items()}

    def put(self, asset: A) -> A:
        """Store an asset under its index, or under a new one if it has none."""
        next_index = self._next_index.get(asset.kind, 0)
        index = next_index if asset.index is None else asset.index
        asset = asset if asset.index == index else replace(asset, index=index)
        self._next_index[asset.kind] = max(next_index, index + 1)
        self.tables.setdefault(asset.kind, {})[index] = asset
        if asset.name:
            self.by_name[asset.name] = asset
        return asset

    def remove(self, asset: Asset) -> None:
        """Forget an asset. Its index is not used again."""
        if asset.index is not None:
            del self.tables[asset.kind][asset.index]
            self.by_name.pop(asset.name, None)

    def all(self, kind: type[A]) -> list[A]:
        """The assets of one kind, in index order."""
        return list(self.tables.get(kind.kind, {}).values())

    def find(self, kind: type[A], value: Value) -> A | None:
        """The current version of an asset, given the asset or its number; None if there is none."""
        if isinstance(value, kind):
            if (index := value.index) is None:
                return value
        elif isinstance(value, (int, float)):
            index = to_int(value)
        else:
            return None
        table = self.tables.get(kind.kind)
        return table.get(index) if table else None

    def get(self, kind: type[A], value: Value) -> A:
        """Like `find`, but it is an error if there is none."""
        if (asset := self.find(kind, value)) is None and (asset := self.find(kind, untyped(value, kind.kind))) is None:
            raise ArgumentError(value, f"an existing {kind.kind}")
        return asset
