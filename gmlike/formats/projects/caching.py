"""Keeping the game that was read from a large project's folder, for as long as its files stay the same."""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable
from pathlib import Path

import charset_normalizer

from gmlike.assets import File, Game
from gmlike.cache import digest, open_cache
from gmlike.errors import InputError
from gmlike.formats.projects.files import FolderFiles, ProjectFiles, entries_of, read_start
from gmlike.terminal import to_standard_error

# A project with fewer files than this is read about as fast as the cache is.
MIN_FILES = 200

_Listing = list[tuple[str, bool, bool, bool]]


def _listing(entries: list[os.DirEntry[str]]) -> _Listing:
    return [(entry.name, entry.is_symlink(), entry.is_dir(), entry.is_file()) for entry in entries]


class _Inputs:
    """All that reading a project saw of the disk, and all that it printed."""

    def __init__(self) -> None:
        self.listings: dict[str, _Listing] = {}
        # By path, and by how many bytes were asked for.
        self.digests: dict[tuple[str, int], bytes] = {}
        self.messages: list[str] = []

    def are_unchanged(self) -> bool:
        # Contents are compared, and not times, which a copy or an archive can leave as they were.
        try:
            return all(_listing(entries_of(folder)) == seen for folder, seen in self.listings.items()) and all(
                digest(read_start(*asked)) == seen for asked, seen in self.digests.items()
            )
        except (InputError, OSError):
            return False

    def has_links(self) -> bool:
        return any(is_link for listing in self.listings.values() for _, is_link, _, _ in listing)


class _RecordedFiles(FolderFiles):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.inputs = _Inputs()

    def entries(self, folder: str) -> list[os.DirEntry[str]]:
        self.inputs.listings[folder] = _listing(entries := super().entries(folder))
        return entries

    def read(self, file: File, size: int) -> bytes:
        self.inputs.digests[str(file), size] = digest(data := super().read(file, size))
        return data

    def say(self, message: str) -> None:
        self.inputs.messages.append(message)
        super().say(message)


def read_cached(project: Path, read: Callable[[ProjectFiles, File], Game]) -> Game:
    """What `read` gives for a project file, from the cache if nothing that it looked at has changed."""
    if (cache := open_cache()) is None:
        return read(FolderFiles(project.parent), File(project))
    # A game holds its paths as they were typed.
    key = ascii(("project", str(project), str(project.absolute()), charset_normalizer.__version__)).encode()
    if stored := cache.get(key):
        inputs, pickled = pickle.loads(stored)
        if inputs.are_unchanged():
            for message in inputs.messages:
                to_standard_error(message)
            game: Game = pickle.loads(pickled)
            return game
    game = read(files := _RecordedFiles(project.parent), File(project))
    # Where a link leads is not recorded.
    if len(files.inputs.digests) >= MIN_FILES and not files.inputs.has_links():
        cache.put(key, pickle.dumps((files.inputs, pickle.dumps(game))))
    return game
