"""Room files and GameMaker projects, read into assets."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from gmlike.assets import Game
from gmlike.errors import InputError, Place, Problem
from gmlike.formats.text import missing_file

GAME_FILE = "game.toml"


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

    from gmlike.formats.projects import finding, read_project

    if path.is_dir():
        if names := finding.projects_in(path):
            return read_project(path / finding.only_project(names, path))
        problem = f"this folder holds no {GAME_FILE} and no GameMaker project. To play one room file, name it"
    elif path.suffix.lower() in (".yyp", ".yy", ".gmx", *finding.ARCHIVE_SUFFIXES):
        return read_project(path)
    elif path.suffix.lower() == ".gml":
        problem = "a GML file is not a game. Name it in a room file (`gmlike new` writes one), or use `gmlike exec`"
    else:
        problem = "this is not a room file (.toml, .json) or a GameMaker project (.yyp, .yyz, .project.gmx)"
    raise InputError(problem, Place(str(path)))


def _game_folder(folder: Path) -> Game:
    """A folder's game. If the folder looks like a GameMaker project, nobody would expect it to run Python."""
    game = read_game(folder / GAME_FILE)
    if runs := game.python_notice():
        from gmlike.formats.projects.finding import projects_in

        if projects := projects_in(folder):
            message = f"this is used in place of the GameMaker project {projects[0]}, and {runs}"
            notice = Problem(Place(str(folder / GAME_FILE)), message, "notice")
            return replace(game, source_notices=(notice, *game.source_notices))
    return game


def source_root(path: Path) -> Path:
    """The folder that is a readable source's own; or, for a lone room file or an archive, that file."""
    from gmlike.formats.projects import finding
    from gmlike.formats.room_files import game_listing

    if (path / GAME_FILE).is_file():
        return path
    if path.is_dir():
        path /= finding.only_project(finding.projects_in(path), path)
    if path.name == GAME_FILE or finding.is_project_file(path.name):
        return path.parent
    if path.suffix.lower() in (".toml", ".json"):
        return listed[0].document.path.parent if (listed := game_listing(path)) else path
    return path if path.suffix.lower() in finding.ARCHIVE_SUFFIXES else finding.project_above(path).parent
