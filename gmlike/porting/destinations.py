"""Checking that a folder is a safe destination for a port."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from gmlike.errors import InputError, Place
from gmlike.formats import source_root
from gmlike.formats.projects.discovery import is_project_file, projects_in
from gmlike.porting.staging import occupants

# How many folders down a GameMaker project is looked for.
_MAX_SEARCH_DEPTH = 4


def check_destination(folder: Path, source: Path, needed: Iterable[Path], *, force: bool) -> None:
    """Refuse a folder where writing could harm a project, the source or the other `needed` files.

    Without `force`, refuse any that holds a file.
    """
    place = Place(str(folder))
    try:
        # Resolve first: if "new" does not exist yet, "new/.." would seem not to exist either.
        folder = folder if folder.is_symlink() else folder.resolve()
        root = source_root(source)
        if root.is_dir() and _is_inside(folder, root):
            raise InputError(f"the port cannot go into the original, {root}: name a folder outside it", place)
        if project := _project_around(folder):
            raise InputError(f"lies inside the GameMaker project {project}: name a folder outside it", place)
        if not folder.exists():
            if folder.is_symlink():
                raise InputError("is a link that leads nowhere", place)
            return
        if not folder.is_dir():
            raise InputError("is a file; name a folder for the port", place)
        if held := next((path for path in (root, *needed) if _is_inside(path, folder)), None):
            raise InputError(f"holds {held}, which the port is made from: name another folder", place)
        if project := _project_within(folder):
            raise InputError(f"holds the GameMaker project {project}: name another folder", place)
        if not force and any(occupants(folder)):
            raise InputError("is not empty. Name a new folder, or let --force replace what a port writes", place)
    except (OSError, RuntimeError) as error:
        raise InputError(f"cannot be used: {getattr(error, 'strerror', None) or error}", place) from None


def _project_within(folder: Path) -> Path | None:
    # A port's copy of a game's included file is no project, whatever its name.
    names = (name for name in projects_in(folder, _MAX_SEARCH_DEPTH) if not name.startswith("included_files/"))
    return next((folder / name for name in names if is_project_file(name)), None)


def _project_around(folder: Path) -> Path | None:
    # A project file on its own, such as one among downloads, does not make a project of the folder that it is in.
    above = (each for each in folder.resolve().parents if (each / "rooms").is_dir() or (each / "objects").is_dir())
    return next((each / name for each in above for name in projects_in(each, 0) if is_project_file(name)), None)


def _is_inside(path: Path, folder: Path) -> bool:
    """Whether a path is the folder or is inside it, by either its name or where its links lead."""
    ways = {path.resolve(), path.parent.resolve() / path.name} if path.name not in ("", "..") else {path.resolve()}
    # Compare with `samefile`, since a disk may ignore case.
    return any(each.exists() and each.samefile(folder) for way in ways for each in (way, *way.parents))
