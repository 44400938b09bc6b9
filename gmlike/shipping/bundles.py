"""What PyInstaller must be told of a game, whose files and modules no import statement leads to."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from gmlike.assets import PythonName
from gmlike.errors import InputError, Place
from gmlike.formats import GAME_FILE, read_game
from gmlike.formats.room_files import files_read
from gmlike.formats.room_files.writing.python_files import top_module, with_imports


@dataclass(frozen=True)
class Bundle:
    """A game's part of a build, as the arguments of PyInstaller's `Analysis` that have these names."""

    # Each file, and its folder in the build.
    datas: list[tuple[str, str]]
    # The game's modules, so that PyInstaller finds what they import.
    hiddenimports: list[str]
    pathex: list[str]


def bundle_of(folder: str | os.PathLike[str]) -> Bundle:
    """The files that the game in a folder needs in order to play. Traces, tests and other files are left out."""
    root = Path(folder).resolve()
    tops = {top_module(_inside(root, code.file)) for code in read_game(root).code() if isinstance(code, PythonName)}
    modules = {
        file: ".".join(file.relative_to(home).with_suffix("").parts).removesuffix(".__init__")
        for home, first in sorted({*tops, (root, "game")})
        for files in with_imports(home, first).values()
        for file in files
    }
    files = sorted({_inside(root, file) for file in (*files_read(root / GAME_FILE), *modules)})
    return Bundle(
        datas=[(str(file), file.parent.relative_to(root).as_posix()) for file in files],
        hiddenimports=sorted(name for name in modules.values() if not name.endswith(".__main__")),
        pathex=sorted({str(root), *(str(home) for home, _ in tops)}),
    )


def _inside(root: Path, file: str | Path) -> Path:
    if not (path := Path(os.path.normpath(file))).is_relative_to(root):
        raise InputError("is outside the game's folder, so a build cannot hold it. Move it inside", Place(str(path)))
    return path
