"""The options that the commands which compare runs share."""

from __future__ import annotations

import argparse
import math
from pathlib import Path


def add_compare_options(parser: argparse.ArgumentParser) -> None:
    """Add --tolerance and --plot."""
    add = parser.add_argument
    add("--tolerance", metavar="N", type=_tolerance, default=0.0, help="let numbers differ by this much (default: 0)")
    add("--plot", metavar="PNG", type=_picture, help="draw both paths over the room, and mark where they part")


def _tolerance(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number, 0 or above, not '{text}'")
    return number


def _picture(text: str) -> Path:
    if not text.lower().endswith(".png"):
        raise argparse.ArgumentTypeError(f"must name a .png file, not '{text}'")
    return Path(text)
