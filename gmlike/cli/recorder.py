"""Print a GML script that writes traces from inside GameMaker, to compare gmlike with the real game.

example: gmlike recorder > gmlike_recorder.gml
"""

from __future__ import annotations

import argparse
import sys
from importlib.resources import files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command has no options."""


def run(args: argparse.Namespace) -> int:
    """Print the script."""
    sys.stdout.write(files("gmlike.regression").joinpath("recorder.gml").read_text(encoding="utf-8"))
    return 0
