"""Room files in TOML or JSON, and games made of several of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gmlike.assets import Game, Room
from gmlike.assets.exporting import number_rooms
from gmlike.errors import InputError, Place, Problem
from gmlike.formats import GAME_FILE
from gmlike.formats.room_files.documents import Document
from gmlike.formats.room_files.games import GAME_SETTINGS, read_assets, read_profile
from gmlike.formats.room_files.keys import CASE_KEYS, GAME_KEYS, ONE_ROOM_KEYS, ROOM_KEYS
from gmlike.formats.room_files.names import Names
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.room_files.rooms import DEFAULT_SPEED, read_room
from gmlike.formats.room_files.supplements import project_of, read_supplement
from gmlike.formats.room_files.ui_layers import check_ui_instances
from gmlike.formats.text import read_text

ROOMS_FOLDER = "rooms"
_ROOM_KEY_HINTS = dict.fromkeys(ONE_ROOM_KEYS, "It belongs in one of the files that 'rooms' lists")


def read_room_file(path: Path) -> Game:
    """The game in a room file or a `game.toml`. For one room of a game, the whole game with `chosen_room` set."""
    root = _open(path)
    if {"tilewidth", "layers"} <= root.entries().keys():
        raise InputError(f'this is a Tiled map. Name it in a room file: tiled = "{path.name}"', Place(str(path)))
    if "project" in root.entries():
        return read_supplement(root)
    if "rooms" in root.entries():
        return _assemble(root, [_open(file) for file in _room_files(root)])
    if (listed := find_game_file(path)) is None:
        return _assemble(root, [root])
    game_root, index = listed
    game = _assemble(game_root, [_open(file) for file in _room_files(game_root)])
    return replace(game, chosen_room=game.rooms[index].name)


def read_document(document: Document) -> Game:
    """The game in one room's document, which need not be a file."""
    root = Node.root(document)
    return _assemble(root, [root])


def find_game_file(path: Path) -> tuple[Node, int] | None:
    """The nearby `game.toml` that lists a room file, and the room's index there."""
    game_file = path.with_name(GAME_FILE)
    if not game_file.is_file() and (folder := path.resolve().parent).name == ROOMS_FOLDER:
        game_file = folder.with_name(GAME_FILE)
    if game_file.is_file() and not game_file.samefile(path):
        game_root = _open(game_file)
        files = _room_files(game_root) if "rooms" in game_root.entries() else []
        return next(((game_root, index) for index, file in enumerate(files) if file.samefile(path)), None)
    return None


def supplemented_project(path: Path) -> Path | None:
    """The project that a file names, if it is a supplement."""
    return project_of(root) if "project" in (root := _open(path)).entries() else None


def files_read(game_file: Path) -> set[Path]:
    """Every file that reading a `game.toml` involves: itself, its room files, and the files that those name."""
    root = _open(game_file)
    rooms = [_open(file) for file in _room_files(root)] if "rooms" in root.entries() else [root]
    _assemble(root, rooms)
    return {path for file in (root, *rooms) for path in (file.document.path, *file.document.named_files)}


def _open(path: Path) -> Node:
    return Node.root(Document(read_text(path), path, toml=path.suffix.lower() != ".json"))


def _room_files(game: Node) -> list[Path]:
    rooms = game.table(GAME_KEYS, _ROOM_KEY_HINTS).get("rooms")
    files = [node.file() for node in rooms.items("a list of room files")]
    if not files:
        raise rooms.error("a game needs at least one room")
    return files


def _assemble(game: Node, room_files: list[Node]) -> Game:
    for file in room_files:
        is_case = not file.entries().keys().isdisjoint(CASE_KEYS)
        file.table(ROOM_KEYS + CASE_KEYS if is_case else ROOM_KEYS)
        for key in GAME_SETTINGS:
            if file is not game and key in file:
                hint = ". One room's is room.speed" if key == "speed" else ""
                raise file.get(key).key_error(f"'{key}' is the whole game's, so it belongs beside 'rooms'{hint}")
    files = list(dict.fromkeys([game, *room_files]))
    profile = read_profile(files)
    names = Names()
    assets = read_assets(files, names, profile.dialect)
    rooms = [read_room(file, game, index, names) for index, file in enumerate(room_files)]
    instance_names = dict.fromkeys(placed.name for room in rooms for placed in room.instances if placed.name)
    for node in names.instance_references:
        node.known("instance", instance_names)
    settings = {key: codec.read(game.get(key), names) for key, codec in GAME_SETTINGS.items() if key in game}
    check_ui_instances(names.ui_instances, rooms[0])
    if "chosen_room" in settings:
        game.get("chosen_room").known("room", [room.name for room in rooms])
    if "speed" not in settings:
        speeds = [float(room.speed or DEFAULT_SPEED) for room in rooms]
        settings["speed"] = speeds[0]
        # As in GameMaker, if all rooms have the same speed, a speed that the game sets survives a change of room.
        same_speed = len(set(speeds)) == 1
        rooms = [replace(room, speed=None if same_speed else speed) for room, speed in zip(rooms, speeds, strict=True)]
    path = game.document.path
    return Game(
        name=game.get("name", path.resolve().parent.name if path.name == GAME_FILE else path.stem).text(),
        profile=profile,
        sprites=tuple(names.all_sprites),
        tilesets=tuple(names.tilesets),
        rooms=number_rooms(rooms, _read_numbering(game.get("room_numbering", []), rooms)),
        source_notices=(*_outside_file_notices(path.parent, files), *names.notices),
        **assets,
        **settings,
    )


def _read_numbering(listed: Node, rooms: list[Room]) -> list[str]:
    known, numbering = dict.fromkeys(room.name for room in rooms), []
    for node in listed.items("a list of the rooms' names"):
        if (name := node.known("room", known)) in numbering:
            raise node.error(f"the room {name} is listed twice")
        numbering.append(name)
    return numbering


def _outside_file_notices(folder: Path, files: list[Node]) -> Iterator[Problem]:
    """A notice for each referenced file that is outside the game's folder, by its path or through a symlink."""
    root = folder.resolve()
    named = {path.resolve(): place for file in files for path, place in file.document.named_files.items()}
    for path, place in named.items():
        if not path.is_relative_to(root):
            yield Problem(place(), f"this reads {path}, which is outside the game's folder", "notice")
