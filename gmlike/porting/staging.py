"""Filling a folder all at once or not at all, without losing any file that is already there.

The work is done in a hidden folder inside the destination, so that every move is a rename on one disk:

    new/           the new files
    planned.json   their manifest, written before anything moves
    replaced/      files moved out of the destination that match a manifest; deleted at the end
    old/           all other files moved out; renamed to a backup at the end

A killed process leaves that folder behind. The next run learns from its `planned.json` which new files were already in
place, and makes a backup of its `old/`.
"""

from __future__ import annotations

import itertools
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gmlike.errors import InputError, Place
from gmlike.formats import GAME_FILE
from gmlike.porting.manifests import MANIFEST, files_in, hash_of, is_plain_file, read_manifest, write_manifest
from gmlike.terminal import to_standard_error
from gmlike.writing import writing

# Both are hidden, which keeps pytest and the debugger's file watcher out of them.
WORK_PREFIX, BACKUP_PREFIX = ".unfinished-port-", ".gmlike-backup-"
_NEW, _PLAN, _REPLACED, _OLD = "new", "planned.json", "replaced", "old"
_MAX_NAMES_SHOWN = 5


@dataclass
class Stage:
    """Where to write the new files and, once they are in place, the backups that were made."""

    draft: Path
    backups: list[Path] = field(default_factory=list)


@contextmanager
def staged(folder: Path, stale: Collection[str] = ()) -> Iterator[Stage]:
    """An empty folder whose files, if the block succeeds, move into `folder`.

    An existing file is moved out if it is in the way, in the folder's manifest or named in `stale`. Others stay.
    """
    named, folder = folder, folder.resolve()
    missing = _missing_folders(folder)
    try:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            leftovers = _leftovers(folder)
            work = Path(tempfile.mkdtemp(prefix=WORK_PREFIX, dir=folder))
            try:
                stage = Stage(work / _NEW)
                stage.draft.mkdir()
                yield stage
                write_manifest(work / _PLAN, stage.draft)
                with _Moves() as moves:
                    _swap(folder, work, stale, moves)
                    stage.backups = [named / name for name in _make_backups(folder, [*leftovers, work], moves)]
                for leftover in leftovers:
                    _clear(leftover)
            finally:
                _clear(work)
    finally:
        _remove_if_empty(missing)


def occupants(folder: Path) -> Iterator[Path]:
    """The entries of a folder that hold any file, apart from backups and what a killed run left."""
    if not folder.is_dir():
        return
    folder = folder.resolve()
    leftovers = _leftovers(folder)
    planned = _listed(leftover / _PLAN for leftover in leftovers)

    def is_occupied(path: Path) -> bool:
        if _is_plain_folder(path):
            return any(map(is_occupied, path.iterdir()))
        return not _matches(folder, path.relative_to(folder).as_posix(), planned)

    for entry in folder.iterdir():
        if entry not in leftovers and not entry.name.startswith(BACKUP_PREFIX) and is_occupied(entry):
            yield entry


def tell_of_backups(backups: Iterable[Path]) -> None:
    """Say where the user's files went."""
    for backup in backups:
        names = files_in(backup)
        shown, hidden = ", ".join(names[:_MAX_NAMES_SHOWN]), len(names) - _MAX_NAMES_SHOWN
        shown += f" and {hidden} more" if hidden > 0 else ""
        to_standard_error(f"gmlike: what was edited or in the way is kept in {backup}{shown and ': '}{shown}")


def _is_plain_folder(path: Path) -> bool:
    # realpath also sees a Windows junction, which is_symlink does not.
    return path.is_dir() and Path(os.path.realpath(path)) == path


def _leftovers(folder: Path) -> list[Path]:
    return sorted(filter(_is_plain_folder, folder.glob(f"{WORK_PREFIX}*")))


def _listed(manifests: Iterable[Path]) -> set[tuple[str, str]]:
    return {entry for path in manifests for entry in (read_manifest(path) or {}).items()}


def _matches(folder: Path, name: str, listed: Collection[tuple[str, str]]) -> bool:
    return bool(listed) and is_plain_file(folder, name) and (name, hash_of(folder / name)) in listed


def _swap(folder: Path, work: Path, stale: Collection[str], moves: _Moves) -> None:
    # The game file comes last, so that a mix of two games never loads.
    arriving = sorted(files_in(work / _NEW), key=GAME_FILE.__eq__)
    planned = _listed(each / _PLAN for each in _leftovers(folder))
    earlier = read_manifest(folder / MANIFEST)
    known = planned | set((earlier or {}).items())
    outdated = {*stale, *(earlier or ()), *(name for name, _ in planned if _matches(folder, name, planned))}
    in_the_way = dict.fromkeys(filter(None, (_obstacle(folder, name) for name in arriving)))
    leaving = [
        name
        for name in sorted(outdated)
        if is_plain_file(folder, name) and not any(each in in_the_way for each in _path_prefixes(name))
    ]
    # The manifest and the game file identify the outdated files, so they move last, in case the process is killed.
    for name in [*leaving, *sorted(in_the_way, key=(MANIFEST, GAME_FILE).__contains__)]:
        # A disk that ignores case may have had one file under two of these names.
        if os.path.lexists(folder / name):
            is_ours = _matches(folder, name, known) or (name == MANIFEST and earlier is not None)
            moves.move(folder / name, work / (_REPLACED if is_ours else _OLD) / name)
    _remove_if_empty(folder / each for name in leaving for each in reversed(_path_prefixes(name)[:-1]))
    for name in arriving:
        moves.move(work / _NEW / name, folder / name)


def _path_prefixes(name: str) -> list[str]:
    """`["a", "a/b", "a/b/c"]` for `a/b/c`."""
    return list(itertools.accumulate(PurePosixPath(name).parts, "{}/{}".format))


def _obstacle(folder: Path, name: str) -> str | None:
    """What blocks a new file: anything at its path, or a file or a link where one of its folders must go."""
    first = next(each for each in _path_prefixes(name) if each == name or not _is_plain_folder(folder / each))
    return first if os.path.lexists(folder / first) else None


def _make_backups(folder: Path, works: Iterable[Path], moves: _Moves) -> Iterator[str]:
    names = (f"{BACKUP_PREFIX}{number}" for number in itertools.count(1))
    for old in (work / _OLD for work in works):
        if any(path.is_symlink() or not path.is_dir() for path in old.rglob("*")):
            name = next(name for name in names if not os.path.lexists(folder / name))
            moves.move(old, folder / name)
            yield name


class _Moves:
    """Renames that are undone if the `with` block fails."""

    def __init__(self) -> None:
        # Each rename's origin and destination, and the folders that were created for it.
        self._begun: list[tuple[Path, Path, list[Path]]] = []

    def move(self, origin: Path, destination: Path) -> None:
        if os.path.lexists(destination):
            raise InputError("is in the way: another program has just made it", Place(str(destination)))
        self._begun.append((origin, destination, _missing_folders(destination.parent)))
        destination.parent.mkdir(parents=True, exist_ok=True)
        origin.rename(destination)

    def __enter__(self) -> _Moves:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        for origin, destination, made in reversed(self._begun) if error else ():
            if not os.path.lexists(origin):
                origin.parent.mkdir(parents=True, exist_ok=True)
                destination.rename(origin)
            _remove_if_empty(made)


def _missing_folders(folder: Path) -> list[Path]:
    return list(itertools.takewhile(lambda each: not each.exists(), (folder, *folder.parents)))


def _clear(work: Path) -> None:
    """Delete a work folder, except for any file in `old` that could not be put back."""
    for name in (_NEW, _REPLACED):
        shutil.rmtree(work / name, ignore_errors=True)
    if _is_plain_folder(work / _OLD):
        _remove_if_empty(Path(path) for path, _, _ in os.walk(work / _OLD, topdown=False))
    with suppress(OSError):
        (work / _PLAN).unlink()
    _remove_if_empty([work])


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
