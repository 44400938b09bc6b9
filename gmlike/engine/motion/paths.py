"""Looking up and editing a World's paths, and caching each one's Track."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from gmlike.assets import PathAsset
from gmlike.errors import ArgumentError
from gmlike.geometry.tracks import Track
from gmlike.values.work import SCAN, spend

if TYPE_CHECKING:
    from gmlike.engine.world import World

# A path, or its number.
PathName: TypeAlias = PathAsset | float


class Paths:
    """An edit replaces the PathAsset in the catalog, so a cached Track is valid as long as its asset is current."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._tracks: dict[int | PathAsset, tuple[PathAsset, Track]] = {}
        self._made = 0

    def find(self, name: PathName) -> PathAsset | None:
        """The current version of a path. None if it was deleted or never existed, which GameMaker allows."""
        if not isinstance(name, (PathAsset, int, float)):
            raise ArgumentError(name, "a path")
        return self.world.catalog.find(PathAsset, name)

    def track(self, path: PathAsset) -> Track:
        """The path as a measured polyline."""
        key = path if path.index is None else path.index
        known = self._tracks.get(key)
        if known is None or known[0] is not path:
            known = self._tracks[key] = path, Track(path)
        return known[1]

    def add(self, model: PathAsset) -> PathAsset:
        """A new path with the shape of another."""
        name = f"_newpath{self._made}" if self.world.profile.windows else ""
        self._made += 1
        return self.world.catalog.put(replace(model, index=None, name=name, tags=()))

    def edit(self, path: PathAsset, **changes: Any) -> None:
        """Change a path for everything that uses it."""
        if path.index is None:
            raise ArgumentError(path, "a path of this World's (path_duplicate makes one)")
        spend(len(path.points), SCAN)
        self.world.catalog.put(replace(path, **changes))

    def delete(self, path: PathAsset) -> None:
        """Forget a path."""
        self.world.catalog.remove(path)
        self._tracks.pop(path if path.index is None else path.index, None)
