"""The folder that a port goes to: which ones are refused, and filling one all at once or not at all."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from gmlike.assets import Code, File, Game, PythonName
from gmlike.errors import InputError, Place
from gmlike.formats import GAME_FILE, source_root


def check_destination(folder: Path, source: Path, needed: Iterable[Path], *, force: bool) -> None:
    """Refuse a folder where writing could harm the source, the other `needed` files, or without `force` anything."""
    place = Place(str(folder))
    try:
        root = source_root(source)
        if root.is_dir() and _lies_in(folder, root):
            raise InputError(f"the port cannot go into the original, {root}: name a folder outside it", place)
        if not folder.exists():
            if folder.is_symlink():
                raise InputError("is a link that leads nowhere", place)
            return
        if not folder.is_dir():
            raise InputError("is a file; name a folder for the port", place)
        if held := next((path for path in (root, *needed) if _lies_in(path, folder)), None):
            raise InputError(f"holds {held}, which the port is made from: name another folder", place)
        if not force and any(folder.iterdir()):
            raise InputError("is not empty. Name a new folder, or let --force replace what a port writes", place)
    except (OSError, RuntimeError) as error:
        raise InputError(f"cannot be used: {getattr(error, 'strerror', None) or error}", place) from None


def files_of(game: Game) -> set[Path]:
    """Every file that a game's code or media came from."""
    found: set[Path] = set()
    pending: list[Any] = [game]
    while pending:
        match value := pending.pop():
            case File():
                found.add(value.path)
            case Code() | PythonName():
                found.add(Path(value.file))
            case dict():
                pending += value.values()
            case tuple() if value and not isinstance(value[0], (int, float)):
                pending += value
            case _ if is_dataclass(value):
                pending += [getattr(value, field.name) for field in fields(value)]
    return {path for path in found if path.is_file()}


def _lies_in(path: Path, folder: Path) -> bool:
    """Whether a path is the folder or is inside it, by either its name or where its links lead."""
    ways = {path.resolve(), path.parent.resolve() / path.name} if path.name not in ("", "..") else {path.resolve()}
    # By identity, since a disk may ignore case.
    return any(each.exists() and each.samefile(folder) for way in ways for each in (way, *way.parents))


@contextmanager
def staged(folder: Path, stale: Collection[str] = ()) -> Iterator[Path]:
    """An empty folder whose entries, if the block succeeds, replace those of the same names in `folder`.

    Entries named in `stale` go too if the folder holds a game, as they are left from an earlier port. Others stay.
    """
    folder = folder.resolve()
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Inside the folder, so that moving is a rename on one disk.
        work = Path(tempfile.mkdtemp(prefix=".unfinished-port-", dir=folder))
        new, old = work / "new", work / "old"
        try:
            new.mkdir()
            old.mkdir()
            yield new
            _swap(folder, new, old, stale if (folder / GAME_FILE).is_file() else ())
            shutil.rmtree(old, ignore_errors=True)
        finally:
            shutil.rmtree(new, ignore_errors=True)
            # What could not be put back stays in `old`.
            _remove_if_empty([old, work])
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", Place(str(folder))) from None
    finally:
        _remove_if_empty(missing)


def _swap(folder: Path, new: Path, old: Path, stale: Collection[str]) -> None:
    # Until the last move there is no game file, so a folder that a killed process leaves is not taken for a game.
    arriving = sorted((entry.name for entry in new.iterdir()), key=GAME_FILE.__eq__)
    leaving = [entry.name for entry in folder.iterdir() if entry.name in (*arriving, *stale)]
    moves = [(folder / name, old / name) for name in sorted(leaving, key=GAME_FILE.__ne__)]
    moves += [(new / name, folder / name) for name in arriving]
    done = []
    try:
        for origin, goal in moves:
            if goal.exists():
                raise InputError("is in the way, under a name that differs only in case", Place(str(goal)))
            done.append((origin, goal))
            origin.rename(goal)
    except BaseException:
        for origin, goal in reversed(done):
            if goal.exists() or goal.is_symlink():
                goal.rename(origin)
        raise


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
