"""Reading and writing open text and binary files."""

from __future__ import annotations

import math
import re
from codecs import BOM_UTF8
from dataclasses import dataclass

from gmlike.engine.host.files import Files
from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.encodings.text import exact_number, from_utf8, to_utf8
from gmlike.library.registry import builtin
from gmlike.values import Value
from gmlike.values.sizes import allowed_size

_MAX_OPEN_ON_WINDOWS = 32
MAX_FILE_SIZE = 2**29


@dataclass
class Stream:
    """An open file."""

    path: str
    data: bytearray
    position: int = 0
    readable: bool = False
    writable: bool = False
    changed: bool = False

    def read(self, pattern: bytes) -> str:
        """Read the text that a regular expression matches at the position; "" if it does not match."""
        match = re.compile(pattern).match(self.data, self.position)
        self.position = match.end() if match else self.position
        return from_utf8(match[0]) if match else ""

    def write(self, data: bytes) -> None:
        """Write at the position, filling any gap before it with zeros."""
        allowed_size(self.position + len(data), MAX_FILE_SIZE, "a file", "bytes")
        self.data += bytes(max(self.position - len(self.data), 0))
        self.data[self.position : self.position + len(data)] = data
        self.position += len(data)
        self.changed = True


class Streams:
    """The open files. Each is saved when it is closed."""

    def __init__(self, world: World) -> None:
        self.world = world
        windows = world.profile.windows
        self.text: Table[Stream] = Table("open text file", windows, first=int(windows))
        self.binary: Table[Stream] = Table("open binary file", first=1)
        if windows:
            # The Windows runner keeps what was written to a file that is never closed.
            world.hooks.after_step.append(self.save_all)

    def open(self, table: Table[Stream], stream: Stream) -> int:
        """Add a stream to a table. Returns its file ID, or -1 if it cannot be opened."""
        files = self.world.part(Files)
        if table.windows and len(table.items) >= _MAX_OPEN_ON_WINDOWS:
            self.world.console.notice(f"the game cannot open another file while {_MAX_OPEN_ON_WINDOWS} are open")
            return -1
        if stream.writable and not (
            files.writable(stream.path) if files.is_file(stream.path) else files.write(stream.path, b"")
        ):
            return -1
        return table.add(stream).number

    def close(self, table: Table[Stream], number: Value) -> bool:
        """Close a file. Returns whether it was open and could be saved."""
        return table.find(number) is not None and self._save(table.remove(number))

    def save_all(self) -> None:
        """Save what has been written to the files that are still open."""
        for stream in (*self.text.items.values(), *self.binary.items.values()):
            self._save(stream)

    def _save(self, stream: Stream) -> bool:
        changed, stream.changed = stream.changed, False
        return not changed or self.world.part(Files).write(stream.path, bytes(stream.data))


def _open_text(world: World, stream: Stream) -> int:
    streams = world.part(Streams)
    return streams.open(streams.text, stream)


def _reader(table: Table[Stream], number: Value) -> Stream:
    if not (stream := table.get(number)).readable:
        raise ArgumentError(number, "a file opened for reading")
    return stream


def _writer(table: Table[Stream], number: Value) -> Stream:
    if not (stream := table.get(number)).writable:
        raise ArgumentError(number, "a file opened for writing")
    return stream


@builtin
def file_text_open_read(world: World, fname: str) -> int:
    """Open a text file for reading; -1 if there is no such file."""
    if (content := world.part(Files).read(fname)) is None:
        return -1
    return _open_text(world, Stream(fname, bytearray(content.removeprefix(BOM_UTF8)), readable=True))


@builtin
def file_text_open_from_string(world: World, string: str) -> int:
    """Open a string for reading as a text file."""
    return _open_text(world, Stream("", bytearray(to_utf8(string)), readable=True))


@builtin
def file_text_open_write(world: World, fname: str) -> int:
    """Open a text file to replace its content; -1 if it cannot be written."""
    return _open_text(world, Stream(fname, bytearray(), writable=True, changed=True))


@builtin
def file_text_open_append(world: World, fname: str) -> int:
    """Open a text file for appending; -1 if it cannot be written."""
    content = world.part(Files).read(fname) or b""
    return _open_text(world, Stream(fname, bytearray(content), len(content), writable=True))


@builtin
def file_text_close(world: World, fileid: Value) -> bool:
    """Close a text file, saving what was written. Returns whether that succeeded."""
    return world.part(Streams).close(world.part(Streams).text, fileid)


@builtin
def file_text_read_string(world: World, fileid: Value) -> str:
    """Read up to the end of the line."""
    return _reader(world.part(Streams).text, fileid).read(rb"[^\r\n]*")


@builtin
def file_text_readln(world: World, fileid: Value) -> str:
    """Read the rest of the line, with its line break."""
    return _reader(world.part(Streams).text, fileid).read(rb"[^\r\n]*\r?\n?")


@builtin
def file_text_read_real(world: World, fileid: Value) -> float:
    """Read the next number. If there is none, returns 0 on Windows and NaN on HTML5."""
    stream = _reader(world.part(Streams).text, fileid)
    stream.read(rb"\s*")
    text = stream.read(rb"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
    return float(text) if text else 0.0 if world.profile.windows else math.nan


@builtin
def file_text_write_string(world: World, fileid: Value, str_: str) -> None:
    """Write a string."""
    _writer(world.part(Streams).text, fileid).write(to_utf8(str_))


@builtin
def file_text_write_real(world: World, fileid: Value, val: float) -> None:
    """Write a number. On Windows a space follows it."""
    file_text_write_string(world, fileid, exact_number(val) + (" " if world.profile.windows else ""))


@builtin
def file_text_writeln(world: World, fileid: Value) -> None:
    """Write a line break."""
    file_text_write_string(world, fileid, "\r\n")


@builtin(effect="reads")
def file_text_eof(world: World, fileid: Value) -> bool:
    """Whether the whole file has been read."""
    stream = world.part(Streams).text.get(fileid)
    return stream.position >= len(stream.data)


@builtin(effect="reads")
def file_text_eoln(world: World, fileid: Value) -> bool:
    """Whether the whole line has been read."""
    stream = world.part(Streams).text.get(fileid)
    return stream.position >= len(stream.data) or stream.data[stream.position] in b"\r\n"


@builtin
def file_bin_open(world: World, fname: str, mode: int) -> int:
    """Open a binary file to read (0), overwrite (1), or read and write (2), creating it if needed; -1 on failure."""
    if mode not in (0, 1, 2):
        raise ArgumentError(mode, "0 to read, 1 to write or 2 for both")
    files, streams = world.part(Files), world.part(Streams)
    if not (files.is_file(fname) or files.write(fname, b"")):
        return -1
    content = b"" if mode == 1 else files.read(fname) or b""
    return streams.open(
        streams.binary, Stream(fname, bytearray(content), readable=mode != 1, writable=mode != 0, changed=mode == 1)
    )


@builtin
def file_bin_close(world: World, binfile: Value) -> bool:
    """Close a binary file, saving what was written. Returns whether that succeeded."""
    return world.part(Streams).close(world.part(Streams).binary, binfile)


@builtin
def file_bin_rewrite(world: World, binfile: Value) -> None:
    """Empty a binary file, ready for writing."""
    stream = world.part(Streams).binary.get(binfile)
    stream.data, stream.position, stream.writable, stream.changed = bytearray(), 0, True, True


@builtin(effect="reads")
def file_bin_size(world: World, binfile: Value) -> int:
    """A binary file's size in bytes."""
    return len(world.part(Streams).binary.get(binfile).data)


@builtin(effect="reads")
def file_bin_position(world: World, binfile: Value) -> int:
    """The position at which a binary file's next byte is read or written."""
    return world.part(Streams).binary.get(binfile).position


@builtin
def file_bin_seek(world: World, binfile: Value, pos: int) -> None:
    """Move to a position in a binary file. A negative position is ignored."""
    stream = world.part(Streams).binary.get(binfile)
    allowed_size(pos, MAX_FILE_SIZE, "a file", "bytes")
    stream.position = pos if pos >= 0 else stream.position


@builtin
def file_bin_write_byte(world: World, binfile: Value, byte: int) -> None:
    """Write the low eight bits of a number."""
    _writer(world.part(Streams).binary, binfile).write(bytes([byte & 255]))


@builtin
def file_bin_read_byte(world: World, binfile: Value) -> int:
    """Read a byte; -1 past the end."""
    stream = _reader(world.part(Streams).binary, binfile)
    if stream.position >= len(stream.data):
        return -1
    stream.position += 1
    return stream.data[stream.position - 1]
