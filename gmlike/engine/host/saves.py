"""All of a game's saved files at once, for snapshots and traces."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from gmlike.engine.host.files import Files

# Contents by path, each folder before what it holds. A folder's content is None.
Saves: TypeAlias = Mapping[str, bytes | None]


def read_saves(files: Files, folder: str = "") -> Saves:
    """What the game has saved, or found in its save folder."""
    saves: dict[str, bytes | None] = {}
    for path in (folder + name for name in files.names_in(folder)):
        if files.is_saved(path):
            saves[path] = files.read(path)
            if files.is_folder(path):
                saves |= read_saves(files, f"{path}/")
    return saves


def put_saves(files: Files, saves: Saves) -> None:
    """Make the saved files equal `saves`, writing only those that differ."""
    present = read_saves(files)
    for path, content in present.items():
        if path not in saves or (saves[path] is None) != (content is None):
            files.remove(path)
    for path, content in saves.items():
        if content is None:
            files.make_folder(path)
        elif content != present.get(path):
            files.write(path, content)
