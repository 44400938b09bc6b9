"""Checking that a screenshot or a plot may be written to a path."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gmlike import loading
from gmlike.errors import GmlikeError, InputError, Place
from gmlike.formats.projects.discovery import projects_in
from gmlike.writing import start_of, writing

_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"GIF8")
# Where GameMaker keeps pictures, including those that only its editor reads.
_ASSET_FOLDERS = ("sprites", "background", "tilesets", "fonts", "datafiles", "options", "Configs")


def check_picture_path(path: Path, sources: Iterable[Path | None]) -> None:
    """Refuse to overwrite a file that is not a picture, or that belongs to a GameMaker project or to `sources`."""
    place, file = Place(str(path)), Path(os.path.realpath(path))
    with writing(path):
        if file.is_dir():
            raise InputError("is a folder; name the file to write the picture to", place)
        if not (start := start_of(path)):
            return
    if not start.startswith(_SIGNATURES):
        raise InputError("is not a picture, so it is not replaced. Name another file, or delete this one", place)
    in_a_project = any(folder.name in _ASSET_FOLDERS and projects_in(folder.parent, 0) for folder in file.parents)
    if in_a_project or any(_uses(source, file) for source in set(sources) if source):
        raise InputError("is one of a game's own images, so it is not replaced. Name another file", place)


def _uses(source: Path, file: Path) -> bool:
    # Traces can be compared even if their game no longer loads.
    with suppress(GmlikeError):
        return any(map(file.samefile, loading.read(source).files()))
    return False
