"""The one reader of text, so that every format takes files as editors really save them."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

from gmlike.assets import File
from gmlike.errors import InputError, Place, did_you_mean
from gmlike.terminal import to_standard_error

MAX_TRACE_BYTES = 256 * 2**20
# The largest room of a real project is a few megabytes.
MAX_BYTES = 64 * 2**20

# UTF-32 first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Bytes that are not UTF-8 arrive as lone surrogates. The five that Windows-1252 leaves out keep their number.
_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)}
_STRAY = re.compile("[\udc80-\udcff]")
_STRING_OR_COMMENT = re.compile(r"""("(?:[^"\\]|\\.)*+"?|'[^'\r\n]*)'?|(?://|#)[^\r\n]*|/\*.*?(?:\*/|\Z)""", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_text(file: File | Path, most_bytes: int = MAX_BYTES) -> str:
    """A file's text, with `\\n` line ends."""
    file = File(file) if isinstance(file, Path) else file
    return decode(file.read() if file.member is not None else _read_bytes(file.path, most_bytes), str(file))


def decode(data: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, or else from Windows-1252. `name` is the file to blame."""
    encoding = _wide_encoding(data)
    if encoding is None:
        text = _decode_narrow(data, name)
    else:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            problem = f"is not text, or is {encoding[:6].upper()} that is damaged or cut short"
            raise InputError(problem, Place(name)) from None
    # Old editors pad a file with NULs or close it with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text or len(_CONTROL.findall(text, 0, 4096)) > 64:
        raise InputError("holds binary data, where text is needed", Place(name))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def missing_file(path: Path) -> InputError:
    """The error for a path that names nothing, with the nearest name in its folder."""
    try:
        neighbours = [entry.name for entry in path.parent.iterdir()]
    except (OSError, ValueError):
        neighbours = []
    return InputError(f"there is no such file.{did_you_mean(path.name, neighbours)}", Place(str(path)))


def too_large(name: str, most_bytes: int = MAX_BYTES) -> InputError:
    """The error for a text file past its limit."""
    return InputError(f"is larger than the limit of {most_bytes // 2**20} MB for such a file", Place(name))


def _read_bytes(path: Path, most_bytes: int) -> bytes:
    place = Place(str(path))
    data = bytearray()
    try:
        if path.is_dir():
            raise InputError("is a folder, where a file is needed", place)
        if path.stat().st_size > most_bytes:
            raise too_large(str(path), most_bytes)
        with path.open("rb") as stream:
            # In pieces, since a pipe or a device has no size to check first.
            while piece := stream.read(2**20):
                data += piece
                if len(data) > most_bytes:
                    raise too_large(str(path), most_bytes)
    except (FileNotFoundError, ValueError):
        raise missing_file(path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", place) from None
    return bytes(data)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of each ASCII character.
    sample = data[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > 4 * min(even, odd) and max(even, odd) * 8 > len(sample) and len(data) % 2 == 0:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_narrow(data: bytes, name: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Only the stray bytes fall back, so one comment pasted from an old file leaves the UTF-8 around it intact.
        text = data.decode(errors="surrogateescape")
    # Nothing tells which code page it was, and in a string the wrong one changes the game.
    for match in _STRING_OR_COMMENT.finditer(text):
        if match[1] and (stray := _STRAY.search(text, *match.span())):
            place = Place(name, text.count("\n", 0, stray.start()) + 1)
            advice = "this string is not UTF-8, so it is read as Windows-1252. If that is wrong, save the file as UTF-8"
            to_standard_error(f"gmlike: {place}: {advice}")
            break
    return text.translate(_WINDOWS_1252)
