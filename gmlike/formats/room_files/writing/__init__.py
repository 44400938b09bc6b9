"""Writes a game as a folder of room files."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gmlike.assets import Asset, Game, Room, View
from gmlike.assets.exporting import as_exported
from gmlike.errors import InputError, Place
from gmlike.formats import GAME_FILE
from gmlike.formats.room_files import ROOMS_FOLDER
from gmlike.formats.room_files.games import GAME_SETTINGS, write_profile
from gmlike.formats.room_files.keys import SECTIONS
from gmlike.formats.room_files.media import SCHEMAS
from gmlike.formats.room_files.objects import write_object
from gmlike.formats.room_files.rooms import VIEW, usual_view, write_room
from gmlike.formats.room_files.scripts import write_script
from gmlike.formats.room_files.sprites import write_sprite
from gmlike.formats.room_files.writing.context import WriteContext, WriteState
from gmlike.formats.room_files.writing.folder import Folder
from gmlike.formats.room_files.writing.toml_writer import NoTomlValue, toml_text

_WRITERS: dict[str, Callable[[Any, WriteContext], dict[str, Any]]] = {
    "sprites": write_sprite,
    "backgrounds": write_sprite,
    "objects": write_object,
    **{section: schema.write for section, schema in SCHEMAS.items()},
}
_TABLES = ("python_functions", "native_results", "included_files", "extension_details")


def write_game(game: Game, folder: Path, python_files: Mapping[str, str] | None = None) -> None:
    """Write a game, with copies of all its files, into a folder. None of the files may exist there yet.

    `python_files` maps paths in the folder to the text of new Python files and their settings. The game refers to
    them by that same path.
    """
    game = as_exported(game)
    _check_order(game)
    state = WriteState(Folder(folder), {Path(path): path for path in python_files or {}})
    for path, text in (python_files or {}).items():
        state.folder.add(path, text.encode())
    # An unnamed tile set is written inline, in the layer that uses it.
    assets: dict[str, tuple[Asset, ...]] = {section: getattr(game, section) for section in SECTIONS}
    assets["tilesets"] = tuple(tileset for tileset in game.tilesets if tileset.name)
    state.assign_keys(asset for group in assets.values() for asset in group)
    state.object_keys = {asset.name: state.keys[asset.kind, asset.index] for asset in game.objects}
    # A game cannot read an included file that is a symlink, so the copy must not include it either.
    included = {path: file for path, file in game.included_files.items() if not file.path.is_symlink()}
    game, top = replace(game, included_files=included), WriteContext(state)

    document: dict[str, Any] = {"name": game.name, **write_profile(game)}
    document |= {
        key: codec.write(value, top.child(key)) for key, codec in GAME_SETTINGS.items() if (value := getattr(game, key))
    }
    if scripts := [write_script(script, top.child("scripts"), game.profile.dialect) for script in game.scripts]:
        document["scripts"] = scripts
    if (view := usual_view(game.rooms)) != View():
        document["room"] = {"default_view": VIEW.write(view, top)}
    document["rooms"] = [_write_room_file(room, state, view) for room in game.rooms]
    if (numbered := _by_index(game.rooms)) != game.rooms:
        document["room_numbering"] = [room.name for room in numbered]
    for section, group in assets.items():
        if group:
            document[section] = dict(_entry(section, asset, top) for asset in group)
    try:
        text = toml_text(document, sections=SECTIONS, tables=_TABLES)
    except NoTomlValue:
        problem = "cannot be written: a name or text of the game is not valid Unicode"
        raise InputError(problem, Place(GAME_FILE)) from None
    state.folder.add(GAME_FILE, text.encode())


def _by_index(rooms: tuple[Room, ...]) -> tuple[Room, ...]:
    return tuple(sorted(rooms, key=lambda room: room.index or 0))


def _check_order(game: Game) -> None:
    for section in (*SECTIONS, "scripts", "rooms"):
        for position, asset in enumerate(_by_index(game.rooms) if section == "rooms" else getattr(game, section)):
            if asset.index != position:
                raise ValueError(f"the {asset.kind} {asset.name!r} has index {asset.index} but position {position}")


def _entry(section: str, asset: Asset, top: WriteContext) -> tuple[str, dict[str, Any]]:
    key = top.key_of(asset)
    name_fields = {} if key == asset.name else {"exact_name": asset.name}
    table = _WRITERS[section](asset, top.child(section).child(key))
    return key, name_fields | table


def _write_room_file(room: Room, state: WriteState, shared_view: View) -> str:
    key_path = (ROOMS_FOLDER, room.name)
    document = write_room(room, WriteContext(state, key_path, "../"), shared_view)
    try:
        suffix, text = ".toml", toml_text(document, sections=("layers",))
    except NoTomlValue:
        suffix, text = ".json", json.dumps(document, indent=2) + "\n"
    path = state.folder.free_path(key_path, suffix)
    state.folder.add(path, text.encode())
    return path
