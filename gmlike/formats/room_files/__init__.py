"""Room files in TOML or JSON, and games made of several of them."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from gmlike.assets import Game
from gmlike.formats import GAME_FILE
from gmlike.formats.room_files.definitions import Definitions
from gmlike.formats.room_files.documents import Document
from gmlike.formats.room_files.keys import CASE_KEYS, GAME_KEYS, ROOM_KEYS
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.room_files.rooms import DEFAULT_SPEED, read_room
from gmlike.formats.text import read_text
from gmlike.profile import Collision, Dialect, Platform, Profile

_IN_A_ROOM = dict.fromkeys(("map", "tilemaps", "instances"), "It belongs in one of the files that 'rooms' lists")


def read_room_file(path: Path) -> Game:
    """The game in a room file or a `game.toml`. For one room of a game, it is the game, set to go to that room."""
    root = _open(path)
    if "rooms" in root.entries():
        return _assemble(root, [_open(file) for file in _room_files(root)])
    game_file = path.with_name(GAME_FILE)
    if game_file.is_file() and not game_file.samefile(path):
        game_root = _open(game_file)
        files = _room_files(game_root) if "rooms" in game_root.entries() else []
        for index, file in enumerate(files):
            if file.samefile(path):
                game = _assemble(game_root, [_open(file) for file in files])
                return replace(game, chosen_room=game.rooms[index].name)
    return _assemble(root, [root])


def _open(path: Path) -> Node:
    return Node.root(Document(read_text(path), path, toml=path.suffix.lower() != ".json"))


def _room_files(game: Node) -> list[Path]:
    rooms = game.table(GAME_KEYS, _IN_A_ROOM).get("rooms")
    files = [node.file() for node in rooms.items("a list of room files")]
    if not files:
        raise rooms.error("a game needs at least one room")
    return files


def _assemble(game: Node, room_files: list[Node]) -> Game:
    for file in room_files:
        is_case = not file.entries().keys().isdisjoint(CASE_KEYS)
        file.table(ROOM_KEYS + CASE_KEYS if is_case else ROOM_KEYS)
    files = list(dict.fromkeys([game, *room_files]))
    profile = _read_profile(files)
    definitions = Definitions(files, profile)
    rooms = [read_room(file, game, index, definitions) for index, file in enumerate(room_files)]
    speed = rooms[0].speed or DEFAULT_SPEED
    if all(room.speed == speed for room in rooms):
        # As in GameMaker, a speed that the game sets for itself then outlasts a change of room.
        rooms = [replace(room, speed=None) for room in rooms]
    path = game.document.path
    return Game(
        name=game.get("name", path.resolve().parent.name if path.name == GAME_FILE else path.stem).text(),
        profile=profile,
        speed=speed,
        sprites=tuple(definitions.sprites.values()),
        tilesets=tuple(definitions.tilesets),
        objects=tuple(definitions.objects.values()),
        scripts=definitions.scripts,
        paths=definitions.paths,
        rooms=tuple(rooms),
    )


def _read_profile(files: list[Node]) -> Profile:
    settings: dict[str, Any] = {}
    for key, kind in (("collision", Collision), ("target", Platform), ("dialect", Dialect)):
        for node in (file.get(key) for file in files):
            if node.given and settings.setdefault(key, node.choice(get_args(kind))) != node.value:
                raise node.error(f'a game has one {key} setting, and an earlier file makes it "{settings[key]}"')
    old = settings.get("dialect", "2.3") != "2.3"
    return Profile(**settings, copy_on_write=old, legacy_other=old, legacy_numbers=old)
