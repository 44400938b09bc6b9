"""Reads GameMaker projects, from Studio 1.x to the current version, into assets."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from gmlike.assets import File, Game
from gmlike.assets.objects import MAX_ANCESTORS
from gmlike.errors import InputError, Place
from gmlike.formats.projects.caching import read_cached
from gmlike.formats.projects.discovery import ARCHIVE_SUFFIXES, is_project_file, project_above
from gmlike.formats.projects.files import ProjectFiles, fold_name


def read_project(path: Path) -> Game:
    """The game in a project file, an archive, or the project that a room's own file belongs to."""
    if path.suffix.lower() in ARCHIVE_SUFFIXES:
        from gmlike.formats.projects.archives import ArchiveFiles, open_archive

        with open_archive(path) as archive:
            files = ArchiveFiles(path, archive)
            return _read(files, files.project)
    if is_project_file(path.name):
        return read_cached(path, _read)
    project = project_above(path)
    game = read_project(project)
    return replace(game, chosen_room=_room_name(path, game, project))


def _read(files: ProjectFiles, project: File) -> Game:
    if str(project).lower().endswith(".yyp"):
        from gmlike.formats.projects.yy import read_yyp

        game = read_yyp(files, project)
    else:
        from gmlike.formats.projects.gmx import read_gmx

        game = read_gmx(files, project)
    if not game.rooms:
        causes = "".join(f"\n{problem}" for problem in files.problems if problem.severity == "error")
        raise InputError(f"the project has no room to start in{causes}", Place(str(project)))
    _check_parents(game, project)
    return replace(game, from_editor=True, problems=tuple(dict.fromkeys(files.problems)))


def _check_parents(game: Game, project: File) -> None:
    parents = {asset.name: asset.parent for asset in game.objects}
    for name in parents:
        chain = [name]
        while parent := parents[chain[-1]]:
            if parent in chain:
                raise InputError(f"an object is its own parent: {' -> '.join([*chain, parent])}", Place(str(project)))
            if len(chain) > MAX_ANCESTORS:
                raise InputError(f"{name} is past the limit of {MAX_ANCESTORS} ancestors", Place(str(project)))
            chain.append(parent)


def _room_name(file: Path, game: Game, project: Path) -> str:
    names = [room.name for room in game.rooms]
    stem, _, kind = fold_name(file.name).partition(".")
    for name in sorted(names, key=lambda name: name != file.name.partition(".")[0]):
        if fold_name(name) == stem and kind in ("yy", "room.gmx"):
            return name
    raise InputError(f"this is not a room of {project.name}. The rooms are: {', '.join(names)}", Place(str(file)))
