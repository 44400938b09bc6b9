"""A game as a folder of room files."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gmlike.assets import Asset, Game, Room
from gmlike.errors import InputError, Place
from gmlike.formats import GAME_FILE
from gmlike.formats.room_files import ROOMS_FOLDER
from gmlike.formats.room_files.games import WHOLE_GAME, write_profile
from gmlike.formats.room_files.keys import SECTIONS
from gmlike.formats.room_files.media import RECORDS
from gmlike.formats.room_files.objects import write_object
from gmlike.formats.room_files.rooms import write_room
from gmlike.formats.room_files.scripts import write_script
from gmlike.formats.room_files.sprites import write_sprite
from gmlike.formats.room_files.writing.folder import Folder
from gmlike.formats.room_files.writing.layout import NoTomlValue, toml_text
from gmlike.formats.room_files.writing.outlet import Outlet, Written

_WRITERS: dict[str, Callable[[Any, Outlet], dict[str, Any]]] = {
    "sprites": write_sprite,
    "backgrounds": write_sprite,
    "objects": write_object,
    **{section: record.write for section, record in RECORDS.items()},
}


def write_game(game: Game, folder: Path, python_files: Mapping[str, str] | None = None) -> None:
    """Write a game, with copies of all its files, into a folder that has none of those names yet.

    `python_files` gives the text of new Python files and their settings, by their path in the folder. The game names
    them by that same path.
    """
    _check_order(game)
    written = Written(Folder(folder), {Path(path): path for path in python_files or {}})
    for path, text in (python_files or {}).items():
        written.folder.add(path, text.encode())
    # A tile set with no name is described by the layer that uses it.
    assets: dict[str, tuple[Asset, ...]] = {section: getattr(game, section) for section in SECTIONS}
    assets["tilesets"] = tuple(tileset for tileset in game.tilesets if tileset.name)
    written.give_keys(asset for group in assets.values() for asset in group)
    written.object_keys = {asset.name: written.keys[asset.kind, asset.index] for asset in game.objects}
    # The game cannot see an included file that is a link, and neither may its copy.
    included = {path: file for path, file in game.included_files.items() if not file.path.is_symlink()}
    game, top = replace(game, included_files=included), Outlet(written)

    document: dict[str, Any] = {"name": game.name, **write_profile(game)}
    document |= {
        key: kind.write(value, top.within(key)) for key, kind in WHOLE_GAME.items() if (value := getattr(game, key))
    }
    if scripts := [write_script(script, top.within("scripts"), game.profile.dialect) for script in game.scripts]:
        document["scripts"] = scripts
    document["rooms"] = [_write_room_file(room, written) for room in game.rooms]
    for section, group in assets.items():
        if group:
            document[section] = dict(_entry(section, asset, top) for asset in group)
    try:
        text = toml_text(document, sections=SECTIONS, tables=("python_functions", "included_files"))
    except NoTomlValue:
        problem = "cannot be written: a name or text of the game is not valid Unicode"
        raise InputError(problem, Place(GAME_FILE)) from None
    written.folder.add(GAME_FILE, text.encode())


def _check_order(game: Game) -> None:
    for section in (*SECTIONS, "scripts", "rooms"):
        for position, asset in enumerate(getattr(game, section)):
            if asset.index != position:
                raise ValueError(f"the {asset.kind} {asset.name!r} has index {asset.index} but position {position}")


def _entry(section: str, asset: Asset, top: Outlet) -> tuple[str, dict[str, Any]]:
    key = top.key_of(asset)
    naming = {} if key == asset.name else {"exact_name": asset.name}
    table = _WRITERS[section](asset, top.within(section).within(key))
    return key, naming | table


def _write_room_file(room: Room, written: Written) -> str:
    trail = (ROOMS_FOLDER, room.name)
    document = write_room(room, Outlet(written, trail, "../"))
    try:
        suffix, text = ".toml", toml_text(document, sections=("layers",))
    except NoTomlValue:
        suffix, text = ".json", json.dumps(document, indent=2) + "\n"
    path = written.folder.free_path(trail, suffix)
    written.folder.add(path, text.encode())
    return path
