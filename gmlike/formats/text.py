"""Reading text files. Every format uses this module, so all accept the same encodings and line ends."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from pathlib import Path

from charset_normalizer import from_bytes

from gmlike.assets import File
from gmlike.errors import InputError, Place, did_you_mean
from gmlike.terminal import to_standard_error

MAX_TRACE_BYTES = 256 * 2**20
# The largest room of a real project is a few megabytes.
MAX_BYTES = 64 * 2**20

_NARROW = {"utf_8": 0, "cp1252": 1, "latin_1": 2}
_ENCODINGS = [*_NARROW, "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_STRING_OR_COMMENT = re.compile(r"""("(?:[^"\\]|\\.)*+"?|'[^'\r\n]*)'?|(?://|#)[^\r\n]*|/\*.*?(?:\*/|\Z)""", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_text(file: File | Path, max_bytes: int = MAX_BYTES) -> str:
    """A file's text, with `\\n` line ends."""
    file = File(file) if isinstance(file, Path) else file
    return decode(file.read() if file.member is not None else _read_bytes(file.path, max_bytes), str(file))


def decode(data: bytes, name: str, say: Callable[[str], None] = to_standard_error) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, or else from Windows-1252. `name` is the file's name, for messages."""
    # The library scores text as prose. Code would fail its threshold, and a short ASCII file can rank best as UTF-16,
    # so of the encodings that fit we take the narrow ones first.
    matches = from_bytes(data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    fitting = [encoding for match in matches for encoding in match.could_be_from_charset]
    for encoding in sorted(fitting, key=lambda encoding: _NARROW.get(encoding, len(_NARROW))):
        # Old editors pad a file with NULs or end it with Ctrl-Z. "ï»¿" is UTF-8's byte order mark in Windows-1252.
        text = data.decode(encoding).removeprefix("ï»¿").lstrip("\ufeff").rstrip("\0\x1a")
        # Almost any bytes are valid UTF-16 in either byte order, but code and data files start with ASCII.
        if "\0" in text or (encoding.endswith(("_le", "_be")) and not text[:1].isascii()):
            continue
        if len(_CONTROL.findall(text, 0, 4096)) > 64:
            break
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not encoding.startswith("utf"):
            _report_code_page(text, name, say)
        return text
    raise InputError("holds binary data, or is UTF-16 or UTF-32 that is damaged or cut short", Place(name))


def missing_file(path: Path) -> InputError:
    """The error for a path that does not exist, suggesting the closest name in its folder."""
    try:
        neighbours = [entry.name for entry in path.parent.iterdir()]
    except (OSError, ValueError):
        neighbours = []
    return InputError(f"there is no such file.{did_you_mean(path.name, neighbours)}", Place(str(path)))


def too_large(name: str, max_bytes: int = MAX_BYTES) -> InputError:
    """The error for a text file that is over the size limit."""
    return InputError(f"is larger than the limit of {max_bytes // 2**20} MB for such a file", Place(name))


def _read_bytes(path: Path, max_bytes: int) -> bytes:
    place = Place(str(path))
    data = bytearray()
    try:
        if path.is_dir():
            raise InputError("is a folder, where a file is needed", place)
        if path.stat().st_size > max_bytes:
            raise too_large(str(path), max_bytes)
        with path.open("rb") as stream:
            # Read in chunks, since a pipe or a device has no size to check first.
            while chunk := stream.read(2**20):
                data += chunk
                if len(data) > max_bytes:
                    raise too_large(str(path), max_bytes)
    except (FileNotFoundError, ValueError):
        raise missing_file(path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", place) from None
    return bytes(data)


def _report_code_page(text: str, name: str, say: Callable[[str], None]) -> None:
    """Nothing tells which code page a file was saved in, and in a string the wrong one changes the game."""
    for match in _STRING_OR_COMMENT.finditer(text):
        if match[1] and not match[1].isascii():
            place = Place(name, text.count("\n", 0, match.start()) + 1)
            advice = "the file is not UTF-8, so this string is read as Windows-1252. If that is wrong, save it as UTF-8"
            say(f"gmlike: {place}: {advice}")
            break
