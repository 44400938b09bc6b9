"""The hexadecimal strings of `ds_*_write` and `ds_*_read`: a format number, some sizes, then tagged values."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable

from gmlike.engine.world import World
from gmlike.errors import ArgumentError, FatalError, GameError
from gmlike.library.encodings.text import from_utf8, to_utf8
from gmlike.values import Array, Int32, Int64, Pointer, Reference, Value
from gmlike.values.arrays import OwnedArray, rows_of
from gmlike.values.sizes import ContainerCount, string_size
from gmlike.values.work import metered

# Each structure's current format number. Subtract 1 for the format before GameMaker 2.3.1, and 2 for Studio 1.2's.
STACK, QUEUE, LIST, MAP, PRIORITY, GRID = 103, 203, 303, 403, 503, 603

_REAL, _STRING, _ARRAY, _POINTER, _UNDEFINED, _INT32, _INT64, _BOOL, _REFERENCE = 0, 1, 2, 3, 5, 7, 10, 13, 15
_MAX_DEPTH = 128


def _has_rows(world: World) -> bool:
    """Whether the game is from before 2.3, when every array had two dimensions."""
    return world.profile.dialect != "2.3"


def dump(world: World, format_: int, sizes: Iterable[int], values: Iterable[Value]) -> str:
    """Serialise a data structure. Structs and methods cannot be stored, and read back as undefined."""
    with_rows = _has_rows(world)
    header = [struct.pack("<i", number) for number in (format_ - with_rows, *sizes)]
    count = ContainerCount()
    parts = [*header, *(_packed(value, 0, count, with_rows) for value in metered(values))]
    string_size(2 * sum(map(len, parts)))
    return b"".join(parts).hex().upper()


def _packed(value: Value, depth: int, count: ContainerCount, with_rows: bool) -> bytes:
    if isinstance(value, bool):
        return struct.pack("<id", _BOOL, value)
    if isinstance(value, Int64):
        return struct.pack("<iq", _INT64, value)
    if isinstance(value, Int32):
        return struct.pack("<ii", _INT32, value)
    if isinstance(value, (float, int, Reference)):
        return struct.pack("<id", _REAL, float(value))
    if isinstance(value, str):
        data = to_utf8(value)
        return struct.pack("<ii", _STRING, len(data)) + data
    if isinstance(value, list):
        if depth == _MAX_DEPTH:
            raise GameError(f"cannot write an array that holds itself or is nested over {_MAX_DEPTH} deep")
        count.add()
        rows = rows_of(value) if with_rows else [value]
        parts = [struct.pack("<ii", _ARRAY, len(rows)) if with_rows else struct.pack("<i", _ARRAY)]
        for row in metered(rows):
            parts.append(struct.pack("<i", len(row)))
            parts += [_packed(item, depth + 1, count, with_rows) for item in metered(row)]
        return b"".join(parts)
    return struct.pack("<i", _UNDEFINED)


def is_dump(text: Value) -> bool:
    """Whether a value starts like a dump. Games pass an empty default when nothing has been saved yet."""
    return isinstance(text, str) and re.match("[0-9A-Fa-f]{2}", text) is not None


class Reader:
    """Parses a dump. Callers read all of it before changing a structure, so a damaged dump changes nothing."""

    def __init__(self, world: World, text: str, format_: int) -> None:
        self._game_has_rows = _has_rows(world)
        self._text = text
        self._data = bytes.fromhex(re.sub("(?s)^((?:[0-9A-Fa-f]{2})*+).*", r"\1", text))
        self._position = 0
        age = format_ - self.size()
        if age == 2:
            raise FatalError("data structures written by GameMaker: Studio 1.2 or older cannot be read")
        if age not in (0, 1):
            raise ArgumentError(text, "a string written from this type of data structure")
        self._arrays_have_rows = age == 1

    def _damaged(self) -> ArgumentError:
        return ArgumentError(self._text, "a written data structure that is whole and undamaged")

    def _take(self, layout: str) -> Value:
        try:
            (value,) = struct.unpack_from(layout, self._data, self._position)
        except struct.error:
            raise self._damaged() from None
        self._position += struct.calcsize(layout)
        return value

    def size(self) -> int:
        """Read an unsigned 32-bit integer: a size, a tag or the format number."""
        return int(self._take("<I"))

    def values(self, count: int, depth: int = 0) -> Array:
        """Read `count` tagged values."""
        return [self._value(depth) for _ in metered(range(count))]

    def _value(self, depth: int) -> Value:
        tag = self.size()
        if tag in (_REAL, _BOOL):
            number = self._take("<d")
            return number if tag == _REAL else number != 0
        if tag == _STRING:
            return from_utf8(self._take(f"<{self.size()}s"))
        if tag == _INT32:
            return Int32(self._take("<i"))
        if tag in (_INT64, _POINTER):
            return (Int64 if tag == _INT64 else Pointer)(self._take("<q"))
        if tag == _REFERENCE:
            return float(self._take("<i4x"))
        if tag == _UNDEFINED:
            return None
        if tag != _ARRAY or depth == _MAX_DEPTH:
            raise self._damaged()
        if not self._arrays_have_rows:
            return self.values(self.size(), depth + 1)
        rows = [self.values(self.size(), depth + 1) for _ in range(self.size())]
        if len(rows) == 1:
            return rows[0]
        if not self._game_has_rows:
            return rows
        table = OwnedArray(rows)
        table.has_rows = True
        return table
