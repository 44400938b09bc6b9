"""Recognising the files of a port that has no manifest. gmlike 0.1.0 wrote none."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath

from gmlike.formats import GAME_FILE
from gmlike.formats.room_files import ROOMS_FOLDER
from gmlike.formats.room_files.keys import SECTIONS
from gmlike.porting.baselines import TEST_FILE, TRACES_FOLDER
from gmlike.porting.code.printing import RUFF_FILE
from gmlike.porting.manifests import is_plain_file

_FOLDERS = ("game", *SECTIONS, "scripts", "included_files", ROOMS_FOLDER)
_PATH = re.compile(rf'"(?:\.\./)?((?:{"|".join(_FOLDERS)})/[^":\n]+)')


def probably_ported(folder: Path) -> set[str]:
    """The files that the port in a resolved folder refers to, its traces and its test. Some of these may not exist."""
    if not (folder / RUFF_FILE).is_file() or not (named := _named_in(folder, GAME_FILE)):
        return set()
    rooms = [name for name in named if name.startswith(f"{ROOMS_FOLDER}/") and name.endswith((".toml", ".json"))]
    named.update(*(_named_in(folder, room) for room in rooms))
    packages = {f"{PurePosixPath(name).parent}/__init__.py" for name in named if name.endswith(".py")}
    stems = "|".join(re.escape(PurePosixPath(room).stem) for room in rooms)
    is_trace = re.compile(rf"(?:{stems})|(?:play|scene)-(?:{stems})(?:_[0-9]+)?").fullmatch
    traces = {f"{TRACES_FOLDER}/{path.name}" for path in folder.glob(f"{TRACES_FOLDER}/*.jsonl") if is_trace(path.stem)}
    return {*named, *packages, *traces, TEST_FILE, "game/assets.py", "game/constants.py"}


def _named_in(folder: Path, name: str) -> set[str]:
    # Search the raw text, since the game may have been edited so that it no longer loads.
    text = (folder / name).read_text(encoding="utf-8", errors="replace") if is_plain_file(folder, name) else ""
    return set(_PATH.findall(text))
