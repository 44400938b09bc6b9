"""GameMaker's own projects, from Studio 1.x to today's, read into assets."""

from __future__ import annotations

from pathlib import Path

from gmlike.assets import Game
from gmlike.errors import InputError, Place

_SUFFIXES = (".yyp", ".yyz", ".yymps", ".yy", ".gmx", ".gmz")


def is_project(path: Path) -> bool:
    """Whether this is a project's file or archive, one of its own files, or a folder that holds a project."""
    if path.is_dir():
        return any(entry.name.lower().endswith((".yyp", ".project.gmx")) for entry in path.iterdir())
    return path.name.lower().endswith(_SUFFIXES)


def read_project(path: Path) -> Game:
    """The game in a source for which `is_project` holds."""
    raise InputError("GameMaker projects cannot be read yet", Place(str(path)))
