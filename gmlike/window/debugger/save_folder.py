"""Holds back a game's writes to its save folder while it is debugged, since rewinding must not touch the disk."""

from __future__ import annotations

from gmlike.engine.host.files import Files
from gmlike.engine.host.saves import Saves, put_saves, read_saves
from gmlike.engine.world import World


class DeferredSaveFolder:
    """Detaches the folder from a game's files until `update`. `at_start` is its content when the game began."""

    def __init__(self, files: Files, at_start: Saves) -> None:
        self._folder, files.folder = files.folder, None
        # The base of the three-way merge: each file as the game last knew it on disk.
        self._base = {
            path: content if files.was_written(path) else at_start.get(path, content)
            for path, content in (read_saves(files) if self._folder else {}).items()
        }

    def update(self, files: Files) -> None:
        """Write the game's changes to disk, keeping any that the user has made meanwhile."""
        if self._folder is None:
            return
        disk = World().part(Files)
        disk.use_folder(self._folder)
        merged, now = dict(read_saves(disk)), read_saves(files)
        # In reverse order, a folder comes after its contents.
        for path, content in reversed(self._base.items()):
            is_removed = path not in now and merged.get(path) == content
            if is_removed and not any(other.startswith(f"{path}/") for other in merged):
                merged.pop(path, None)
        merged |= {path: now[path] for path in now if path not in self._base or now[path] != self._base[path]}
        put_saves(disk, merged)
