"""Reads room files and GameMaker projects into assets."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from gmlike.assets import Game
from gmlike.errors import InputError, Place, Problem
from gmlike.formats.text import missing_file

GAME_FILE = "game.toml"


def is_script(path: Path) -> bool:
    """Whether a source is a lone GML file."""
    return path.suffix.lower() == ".gml" and not path.is_dir()


def read_game(path: Path) -> Game:
    """The game in a room file, a game folder or a GameMaker project."""
    try:
        path.stat()
    except (FileNotFoundError, ValueError):
        raise missing_file(path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", Place(str(path))) from None
    if (path / GAME_FILE).is_file():
        return _game_folder(path)
    if path.suffix.lower() in (".toml", ".json") and not path.is_dir():
        from gmlike.formats.room_files import read_room_file

        return read_room_file(path)

    from gmlike.formats.projects import discovery, read_project

    if path.is_dir():
        if names := discovery.projects_in(path):
            return read_project(path / discovery.choose_project(names, path))
        problem = f"this folder holds no {GAME_FILE} and no GameMaker project. To play one room file, name it"
    elif path.suffix.lower() in (".yyp", ".yy", ".gmx", *discovery.ARCHIVE_SUFFIXES):
        return read_project(path)
    elif path.suffix.lower() in (".tmx", ".tmj"):
        problem = f'this is a Tiled map. Name it in a room file: tiled = "{path.name}"'
    else:
        problem = (
            "this is not a script (.gml), a room file (.toml, .json) or a GameMaker project (.yyp, .yyz, .project.gmx)"
        )
    raise InputError(problem, Place(str(path)))


def _game_folder(folder: Path) -> Game:
    """A folder's game. Adds a notice if it runs Python but looks like a GameMaker project, which never does."""
    game = read_game(folder / GAME_FILE)
    if python_notice := game.python_notice():
        from gmlike.formats.projects.discovery import projects_in

        if projects := projects_in(folder):
            message = f"this is used in place of the GameMaker project {projects[0]}, and {python_notice}"
            notice = Problem(Place(str(folder / GAME_FILE)), message, "notice")
            return replace(game, source_notices=(notice, *game.source_notices))
    return game


def source_root(path: Path) -> Path:
    """The root folder of a valid source; or, for a script, a standalone room file or an archive, that file."""
    from gmlike.formats.projects import discovery
    from gmlike.formats.room_files import find_game_file, supplemented_project

    if is_script(path):
        return path
    if (path / GAME_FILE).is_file():
        path /= GAME_FILE
    elif path.is_dir():
        path /= discovery.choose_project(discovery.projects_in(path), path)
    if path.suffix.lower() in (".toml", ".json") and (project := supplemented_project(path)):
        return source_root(project)
    if path.name == GAME_FILE or discovery.is_project_file(path.name):
        return path.parent
    if path.suffix.lower() in (".toml", ".json"):
        return listed[0].document.path.parent if (listed := find_game_file(path)) else path
    return path if path.suffix.lower() in discovery.ARCHIVE_SUFFIXES else discovery.project_above(path).parent
