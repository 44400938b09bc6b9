"""What a game's rooms share: its other assets, gathered from all of its files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gmlike.assets import Background, ObjectAsset, Sprite
from gmlike.formats.room_files.keys import SECTIONS
from gmlike.formats.room_files.media import RECORDS
from gmlike.formats.room_files.names import Names, asset_name
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.room_files.objects import read_objects
from gmlike.formats.room_files.scripts import read_scripts
from gmlike.formats.room_files.sprites import read_sprite
from gmlike.profile import Profile


class Definitions:
    """A game's assets other than its rooms. `assets` has them by their field of Game."""

    def __init__(self, files: Sequence[Node], profile: Profile) -> None:
        self.names = names = Names()
        self.assets: dict[str, Any] = {}
        tables = {section: self._gather(files, section) for section in SECTIONS}
        for section, cls in (("sprites", Sprite), ("backgrounds", Background)):
            self.assets[section] = tuple(
                read_sprite(node, names, cls, name=asset_name(node), index=index)
                for index, node in enumerate(tables[section].values())
            )
            names.sprites.update(zip(tables[section], self.assets[section], strict=True))
        names.objects = {key: asset_name(node) for key, node in tables["objects"].items()}
        self.assets["objects"] = read_objects(tables["objects"], names)
        self.objects: dict[str, ObjectAsset] = {asset.name: asset for asset in self.assets["objects"]}
        for section, record in RECORDS.items():
            self.assets[section] = tuple(
                record.read(node, names, name=asset_name(node), index=index)
                for index, node in enumerate(tables[section].values())
            )
        # Rooms may add to the tile sets.
        names.tilesets = list(self.assets.pop("tilesets"))
        names.named_tilesets = dict(zip(tables["tilesets"], names.tilesets, strict=True))
        listed = [node for file in files for node in file.get("scripts", []).one_or_more()]
        self.assets["scripts"] = read_scripts(listed, names, profile.dialect)

    def _gather(self, files: Sequence[Node], section: str) -> dict[str, Node]:
        nodes, kind = {}, SECTIONS[section]
        for file in files:
            for key, node in file.get(section, {}).entries().items():
                self.names.claim(node.check_name(key, kind), kind, node)
                nodes[key] = node
        return nodes
