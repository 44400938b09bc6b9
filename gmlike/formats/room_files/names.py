"""The names that a game's files have defined so far."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain, count

from gmlike.assets import ObjectAsset, Sprite, TileSet
from gmlike.errors import Problem
from gmlike.formats.room_files.nodes import Node


class Names:
    """The assets that a table may refer to, by key."""

    def __init__(self) -> None:
        self.sprites: dict[str, Sprite] = {}
        # The sprites of the `sprites` tables, then those made for Tiled maps.
        self.all_sprites: list[Sprite] = []
        # Each object's name, which is its key unless it has an `exact_name`.
        self.objects: dict[str, str] = {}
        # By name. Filled once every object has been read.
        self.object_assets: dict[str, ObjectAsset] = {}
        self.named_tilesets: dict[str, TileSet] = {}
        # The named tile sets, then one for each tile map that defines its own inline.
        self.tilesets: list[TileSet] = []
        self.tiles_read = 0
        self.instance_ids: set[int] = set()
        # The values that name an instance, which can be checked only once every room has been read.
        self.instance_references: list[Node] = []
        # Likewise, those that put an instance in a UI layer's panel.
        self.ui_instances: list[Node] = []
        self.notices: list[Problem] = []
        self._claims: dict[str, tuple[str, Node]] = {}
        self._made_up: set[str] = set()

    def is_taken(self, name: str) -> bool:
        """Whether something has this name."""
        return name in self._claims or name in self._made_up

    def add_sprite(self, stem: str, sprite: Sprite) -> Sprite:
        """Add a sprite that no table defines, under a free name."""
        name = next(each for each in chain([stem], (f"{stem}_{n}" for n in count(2))) if not self.is_taken(each))
        self._made_up.add(name)
        self.all_sprites.append(replace(sprite, name=name, index=len(self.all_sprites)))
        return self.all_sprites[-1]

    def claim(self, name: str, kind: str, node: Node) -> None:
        """Reserve a name. In GML all kinds of asset share one namespace."""
        if name in self._claims:
            first_kind, first = self._claims[name]
            error = node.key_error if node.key == name else node.error
            raise error(f"'{name}' cannot name {kind}: it is already {first_kind}, at {first.place(of_key=True)}")
        self._claims[name] = kind, node

    def name_in(self, table: Node, kind: str) -> str | None:
        """A table's `name`, if it has one, or its `exact_name`, which is not validated."""
        if "exact_name" in table:
            return table.get("exact_name").text()
        if not (node := table.get("name")).given:
            return None
        self.claim(node.check_name(node.text(), kind), kind, node)
        return node.text()

    def sprite(self, node: Node) -> Sprite:
        """The sprite or background that a value names."""
        return self.sprites[node.known("sprite", self.sprites)]

    def object(self, node: Node) -> str:
        """The name of the object that a value names."""
        return self.objects[node.known("object", self.objects)]


def asset_name(table: Node) -> str:
    """The name of the asset that a table under a key defines."""
    table.check_table()
    return table.get("exact_name", str(table.key)).text()
