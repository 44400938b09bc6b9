"""Finds a game's source files, and polls them for changes."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gmlike.assets import Game, PythonName
from gmlike.errors import InputError
from gmlike.formats import source_root
from gmlike.formats.room_files.writing.python_files import top_module, with_imports
from gmlike.window.debugger.launch import LaunchConfig

# Watched even if the game that is loaded does not name them, since a version that fails to load may.
_BESIDE_A_FILE = (".gml", ".py", ".tmx", ".tmj", ".tsx", ".tsj")
_IN_A_GAME_FOLDER = (*_BESIDE_A_FILE, ".toml", ".json", ".yy", ".yyp", ".gmx", ".png")
_MIN_POLL_INTERVAL = 0.2
# Polling a large project takes at most this fraction of the time.
_MAX_TIME_FRACTION = 0.03
# Strings are matched too, and kept, since they may hold what looks like a comment.
_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_GML_COMMENT = re.compile(rf"({_STRING})|//.*|/\*[\s\S]*?\*/")
_PYTHON_COMMENT = re.compile(rf"({_STRING})|#.*|^from \S+ import (?:\([^)]*\)|.*)", re.MULTILINE)


def python_of(game: Game) -> set[Path]:
    """The Python files that a game names, with the rest of their packages and the neighbouring modules they import."""
    files = {code.file for code in game.code() if isinstance(code, PythonName)}
    for root, name in {top_module(file) for file in files}:
        with suppress(InputError):
            files.update(*with_imports(root, name).values())
    return files


def code_of(game: Game) -> Iterator[str]:
    """All of a game's code, without its comments."""
    for code in game.gml():
        yield _GML_COMMENT.sub(r"\1", code.text)
    for path in python_of(game):
        with suppress(OSError):
            yield _PYTHON_COMMENT.sub(r"\1", path.read_text(encoding="utf-8", errors="replace"))


class SourceWatcher:
    """Watches the files that a game came from, and the sources in its folder or beside its one file."""

    def __init__(self, launch: LaunchConfig) -> None:
        self._named: set[Path] = set()
        self._stamps: dict[str, tuple[int, int]] = {}
        self._root = launch.source
        self._wait = 0.0
        self.follow(launch)

    def follow(self, launch: LaunchConfig) -> None:
        """Also watch the files of a newly read game. A file saved since it was read counts as changed."""
        with suppress(InputError):
            self._root = source_root(launch.source)
        self._named |= {*python_of(launch.game), *launch.game.files()}
        if not launch.source.is_dir():
            self._named.add(launch.source)
        now = time.time_ns()
        new = {path: stamp for path, stamp in self._scan().items() if not launch.read_at_ns < stamp[0] <= now}
        self._stamps = new | self._stamps

    def poll(self, seconds: float) -> str | None:
        """The name of a file that has changed since the last scan, if any. `seconds` is the time between calls."""
        self._wait -= seconds
        if self._wait > 0:
            return None
        start = time.process_time()
        before, self._stamps = self._stamps, self._scan()
        self._wait = max(_MIN_POLL_INTERVAL, (time.process_time() - start) / _MAX_TIME_FRACTION)
        changed = sorted(path for path, _ in before.items() ^ self._stamps.items())
        return Path(changed[0]).name if changed else None

    def _scan(self) -> dict[str, tuple[int, int]]:
        stamps = {}
        for path in self._paths():
            with suppress(OSError, ValueError):
                status = path.stat()
                stamps[str(path)] = status.st_mtime_ns, status.st_size
        return stamps

    def _paths(self) -> Iterator[Path]:
        yield from self._named
        if self._root.is_dir():
            for folder, folders, names in os.walk(self._root):
                is_environment = "pyvenv.cfg" in names
                folders[:] = [] if is_environment else [name for name in folders if not name.startswith(".")]
                yield from _sources_among(Path(folder), names, _IN_A_GAME_FOLDER)
        else:
            for parent in {self._root.parent, *(path.parent for path in self._named if path.suffix == ".py")}:
                with suppress(OSError):
                    yield from _sources_among(parent, [path.name for path in parent.iterdir()], _BESIDE_A_FILE)


def _sources_among(folder: Path, names: list[str], endings: tuple[str, ...]) -> list[Path]:
    return [folder / name for name in names if name.lower().endswith(endings) and not name.startswith(".")]
