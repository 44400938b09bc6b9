"""Create a small working game, with tests, as a starting point.

example: gmlike new my_game
"""

from __future__ import annotations

import argparse
from pathlib import Path

from gmlike.errors import InputError, Place
from gmlike.porting.staging import occupants, staged, tell_of_backups
from gmlike.terminal import to_standard_output

_STARTER = Path(__file__).with_name("starter")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="a new or empty folder")


def run(args: argparse.Namespace) -> int:
    """Write the game."""
    folder: Path = args.folder
    files = sorted(file for file in _STARTER.iterdir() if file.is_file())
    with staged(folder) as stage:
        # Allow hidden entries, such as .git and .venv.
        if any(not entry.name.startswith(".") for entry in occupants(folder)):
            raise InputError("is not empty. Name a new folder", Place(str(folder)))
        for file in files:
            (stage.draft / file.name).write_bytes(file.read_bytes())
    tell_of_backups(stage.backups)
    shown = f'"{folder}"' if " " in str(folder) else folder
    to_standard_output(f"Wrote {', '.join(file.name for file in files)} in {folder}.")
    to_standard_output(f"Play it:  gmlike run {shown}\nTest it:  pytest {shown}")
    return 0
