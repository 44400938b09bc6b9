"""Printing text from a game or its files with control characters escaped, so that it cannot control the terminal."""

from __future__ import annotations

import re
import sys

# Every control character except a tab and a line ending.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def printable(text: str) -> str:
    r"""Text with its control characters escaped, as in `\x1b`."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def to_standard_output(text: object, *, flush: bool = False) -> None:
    """Print a line of a command's result."""
    print(printable(str(text)), flush=flush)


def to_standard_error(text: object) -> None:
    """Print a message that must stay separate from a command's result."""
    print(printable(str(text)), file=sys.stderr)
