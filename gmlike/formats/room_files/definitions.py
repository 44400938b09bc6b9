"""What a game's rooms share: sprites, objects, scripts and paths, gathered from all of its files."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from gmlike.assets import PathAsset, Script, TileSet
from gmlike.formats.room_files.keys import MISPLACED
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.room_files.objects import read_objects
from gmlike.formats.room_files.sprites import read_sprite
from gmlike.profile import Profile


class Definitions:
    """A game's assets other than its rooms."""

    def __init__(self, files: Sequence[Node], profile: Profile) -> None:
        self._files = files
        self._names: dict[str, tuple[str, Node]] = {}
        sprites = self._gather("sprites", "a sprite")
        self.sprites = {name: read_sprite(node, name, index) for index, (name, node) in enumerate(sprites.items())}
        self.objects = read_objects(self._gather("objects", "an object"), self.sprites)
        self.paths = tuple(_read_path(node, n) for n, node in enumerate(self._gather("paths", "a path").values()))
        self.scripts = self._read_scripts(profile)
        # Each tile map adds one.
        self.tilesets: list[TileSet] = []

    def claim(self, name: str, kind: str, node: Node) -> None:
        """Reserve a name. GML has one set of names for all kinds of asset."""
        if name in self._names:
            first_kind, first = self._names[name]
            error = node.key_error if node.key == name else node.error
            raise error(f"'{name}' cannot name {kind}: it is already {first_kind}, at {first.place(of_key=True)}")
        self._names[name] = kind, node

    def _gather(self, section: str, kind: str) -> dict[str, Node]:
        nodes = {}
        for file in self._files:
            for name, node in file.get(section, {}).entries().items():
                self.claim(node.check_name(name, kind), kind, node)
                nodes[name] = node
        return nodes

    def _read_scripts(self, profile: Profile) -> tuple[Script, ...]:
        scripts: list[Script] = []
        files_read: set[str] = set()
        for node in (node for file in self._files for node in file.get("scripts", []).one_or_more()):
            code, in_file = node.code(), isinstance(node.value, dict)
            if in_file:
                # Two rooms of a game may both ask for the script that they need.
                if (file := str(Path(code.file).resolve())) in files_read:
                    continue
                files_read.add(file)
            # Since 2.3 only the functions have names, and the file's must not hide a variable's.
            name = f"gml_script_{len(scripts)}"
            if profile.dialect != "2.3":
                if not in_file:
                    raise node.error(
                        'before 2.3 a script is one function, named by its file: use { file = "NAME.gml" }'
                    )
                name = node.check_name(Path(code.file).stem, "a script")
                self.claim(name, "a script", node)
            scripts.append(Script(name=name, index=len(scripts), code=code))
        return tuple(scripts)


def _read_path(node: Node, index: int) -> PathAsset:
    node.table(("points", "smooth", "closed", "precision"), MISPLACED)
    points = []
    for point in node.get("points").items("a list of [x, y] or [x, y, speed]"):
        x, y, *speed = (item.number() for item in point.items("[x, y] or [x, y, speed]", [2, 3]))
        points.append((x, y, speed[0] if speed else 100.0))
    return PathAsset(
        name=str(node.key),
        index=index,
        points=tuple(points),
        smooth=node.get("smooth", False).flag(),
        closed=node.get("closed", False).flag(),
        precision=node.get("precision", 4).integer(1, 8),
    )
