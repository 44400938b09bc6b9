"""A supplement: a file that names a GameMaker project, and supplies the functions that gmlike cannot run in it."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from gmlike.assets import Game
from gmlike.formats import GAME_FILE, read_game
from gmlike.formats.room_files.games import GAME_SETTINGS
from gmlike.formats.room_files.names import Names
from gmlike.formats.room_files.nodes import Node

_SUPPLIED = ("native_results", "python_functions")


def project_of(supplement: Node) -> Path:
    """The project's file or folder."""
    node = supplement.table(("project", *_SUPPLIED)).get("project")
    path = supplement.document.path.parent / node.text("a GameMaker project's path").replace("\\", "/")
    if path.suffix.lower() in (".toml", ".json") or (path / GAME_FILE).is_file():
        raise node.error(f"this must be a GameMaker project. A game in room files has its own {_SUPPLIED[0]} key")
    return path if path.is_dir() else node.file()


def read_supplement(supplement: Node) -> Game:
    """The project's game, with what the file supplies."""
    project = project_of(supplement)
    supplied = {key: GAME_SETTINGS[key].read(supplement.get(key, {}), Names()) for key in _SUPPLIED}
    for name, node in supplement.get("native_results", {}).entries().items():
        if name in supplied["python_functions"]:
            raise node.key_error(f"{name} has both a result and a Python function")
    return replace(read_game(project), **supplied)
