"""A whole game, whatever format it was read from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields

from gmlike.assets.base import Asset, File
from gmlike.assets.objects import ObjectAsset, Script
from gmlike.assets.paths import PathAsset
from gmlike.assets.rooms import Room
from gmlike.assets.sprites import Sprite, TileSet
from gmlike.errors import Problem
from gmlike.profile import Profile


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's assets. Each tuple is in index order; the first room starts."""

    name: str = ""
    profile: Profile = field(default_factory=Profile)
    speed: float = 60
    sprites: tuple[Sprite, ...] = ()
    tilesets: tuple[TileSet, ...] = ()
    objects: tuple[ObjectAsset, ...] = ()
    scripts: tuple[Script, ...] = ()
    paths: tuple[PathAsset, ...] = ()
    rooms: tuple[Room, ...] = ()
    # Files that the game may read, by their path inside it with "/" between folders.
    included_files: Mapping[str, File] = field(default_factory=dict)
    # The room to go to once the game has started, when the source was one room file of a project.
    chosen_room: str | None = None
    # What the reader noticed and carried on past.
    problems: tuple[Problem, ...] = ()

    def assets(self) -> Iterator[Asset]:
        """Every asset of every kind."""
        for entry in fields(self):
            if isinstance(group := getattr(self, entry.name), tuple):
                yield from (asset for asset in group if isinstance(asset, Asset))
