"""The room that a room file describes."""

from __future__ import annotations

from gmlike.assets import Layer, Room
from gmlike.formats.room_files.definitions import Definitions
from gmlike.formats.room_files.instances import read_instance
from gmlike.formats.room_files.keys import MISPLACED
from gmlike.formats.room_files.maps import TextMap, read_map, read_tilemap
from gmlike.formats.room_files.nodes import Node

DEFAULT_SPEED = 60
MAX_SPEED = 100_000
MAX_SIDE = 10_000_000
# The layer that GameMaker's editor gives a new room, which tutorial code expects.
INSTANCE_LAYER = "Instances"
_KEYS = ("width", "height", "speed", "persistent", "creation_code")


def read_room(file: Node, game: Node, index: int, definitions: Definitions) -> Room:
    """The room in `file`. Settings that it leaves out come from the `room` table of `game`, which may be itself."""
    own, shared = (root.get("room", {}).table(_KEYS, MISPLACED) for root in (file, game))

    def setting(key: str, default: object = None) -> Node:
        return shared.get(key) if shared.get(key).given and not own.get(key).given else own.get(key, default)

    text_map = read_map(file.get("map"), definitions) if file.get("map").given else TextMap([], 0, 0)
    width, height = (
        (own.get(side, length) if length else setting(side)).integer(1, MAX_SIDE)
        for side, length in (("width", text_map.width), ("height", text_map.height))
    )
    tilemaps = file.get("tilemaps", {}).entries()
    layers: list[Layer] = [] if INSTANCE_LAYER in tilemaps else [Layer(name=INSTANCE_LAYER)]
    layers += [read_tilemap(node, position, definitions) for position, node in enumerate(tilemaps.values())]
    listed = file.get("instances", []).items("a list of tables (in TOML, each under [[instances]])")
    name = file.get("name", file.document.path.stem)
    definitions.claim(name.text(), "a room" if name.given else "this room (give it a 'name')", name)
    return Room(
        name=name.value,
        index=index,
        about=file.get("about", game.get("about", "").text()).text(),
        width=width,
        height=height,
        speed=setting("speed", DEFAULT_SPEED).number(1, MAX_SPEED),
        persistent=setting("persistent", False).flag(),
        creation_code=setting("creation_code").code() if setting("creation_code").given else None,
        layers=tuple(layers),
        instances=(*text_map.instances, *[read_instance(node, definitions) for node in listed]),
    )
