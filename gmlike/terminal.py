"""Printing a game's text, or text from its files, so that a terminal shows it and does not obey it."""

from __future__ import annotations

import re
import sys

# Every control character but a tab and a line's end.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def printable(text: str) -> str:
    r"""Text with its control characters written out, as in `\x1b`."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def to_standard_output(text: object, *, flush: bool = False) -> None:
    """Print a line of a command's result."""
    print(printable(str(text)), flush=flush)


def to_standard_error(text: object) -> None:
    """Print a line where it cannot mix into a result."""
    print(printable(str(text)), file=sys.stderr)
