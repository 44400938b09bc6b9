"""Starting a game as a program of its own."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import platformdirs

from gmlike.cli import run_command
from gmlike.errors import InputError
from gmlike.formats.room_files.writing.folder import safe_name
from gmlike.window import NoWindow, play

# How much of the log's end to show when the game fails.
_REPORT_CHARACTERS = 2000


def launch(folder: Path, *, saves: str) -> int:
    """Play the game in a folder, report any error, and return the exit status.

    `saves` names the folder, in the user's data folder, that keeps the game's saved files.
    """
    if saves != safe_name(saves):
        raise ValueError(f"saves must be a plain folder name, such as {safe_name(saves)!r}, not {saves!r}")
    command = partial(_play, folder, platformdirs.user_data_path(saves, appauthor=False))
    if sys.stdout is None or sys.stderr is None:
        return _run_with_log(command, platformdirs.user_cache_path(saves, appauthor=False) / "log.txt")
    return run_command(command)


def _play(folder: Path, save_folder: Path) -> int:
    parser = argparse.ArgumentParser(prog="game", formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.description = f"Play the game. Its saves are in {save_folder}".replace("%(", "%%(")
    parser.parse_args()
    try:
        play(folder, save_folder=save_folder)
    except NoWindow as reason:
        raise InputError(f"the game cannot open its window: {reason}") from None
    return 0


def _run_with_log(command: Callable[[], int], log: Path) -> int:
    """For a Windows program with no console. It fails by an exception, since PyInstaller shows that in a dialog."""
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("w", encoding="utf-8") as stream, redirect_stdout(stream), redirect_stderr(stream):
        status = run_command(command)
    if status:
        report = log.read_text(encoding="utf-8")[-_REPORT_CHARACTERS:]
        raise RuntimeError(f"the game stopped. This is the end of {log}:\n{report}")
    return 0
