"""Characters, bytes and their codes. Positions count from 1."""

from __future__ import annotations

from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.encodings.text import to_utf8
from gmlike.library.registry import builtin
from gmlike.library.shared import span
from gmlike.values import Value
from gmlike.values.work import metered

_REPLACEMENT_CHARACTER = "\ufffd"


def _from_bytes(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


@builtin
def ord_(string: str) -> int:
    """The code of a string's first character; 0 if it is empty."""
    return ord(string[0]) if string else 0


@builtin(effect="reads", needs_only_settings=True)
def chr_(world: World, val: int) -> str:
    """The character with a Unicode code. On Windows, code 0 gives an empty string, since a zero byte ends a string."""
    if val == 0 and world.profile.windows:
        return ""
    return chr(val) if 0 <= val < 0xD800 or 0xE000 <= val < 0x110000 else _REPLACEMENT_CHARACTER


@builtin(effect="reads", needs_only_settings=True)
def ansi_char(world: World, val: int) -> str:
    """A string of one raw byte. HTML5 has no byte strings, and returns the character with that code."""
    return _from_bytes(bytes([val & 255]).strip(b"\0")) if world.profile.windows else chr(val & 255)


@builtin
def string_length(string: str) -> int:
    """How many characters a string has."""
    return len(string)


@builtin
def string_char_at(str_: str, index: int) -> str:
    """The character at a position, counted from 1. A position below 1 is read as 1; one past the end gives ""."""
    return str_[index - 1 : index] if index > 0 else str_[:1]


@builtin
def string_ord_at(str_: str, index: int) -> int:
    """The code of the character at a position; -1 past the end."""
    character = string_char_at(str_, index)
    return ord(character) if character else -1


@builtin
def string_byte_length(string: str) -> int:
    """How many bytes a string takes as UTF-8."""
    return len(to_utf8(string))


@builtin
def string_byte_at(str_: str, index: int) -> int:
    """The UTF-8 byte at a position, counted from 1 and clamped to the string; 0 if the string is empty."""
    data = to_utf8(str_)
    return data[min(max(index, 1), len(data)) - 1] if data else 0


@builtin
def string_set_byte_at(str_: str, pos: int, byte: int) -> str:
    """A copy of a string with one UTF-8 byte replaced."""
    data = to_utf8(str_)
    if not 1 <= pos <= len(data):
        raise ArgumentError(pos, f"a position within the string's {len(data)} bytes")
    return _from_bytes(data[: pos - 1] + bytes([byte & 255]) + data[pos:])


@builtin
def string_foreach(self: Scope, string: str, function: Value, pos: int = 1, length: int | None = None) -> None:
    """Call `function(character, position)` for each character.
    A negative `pos` counts from the end, and a negative `length` goes backwards.
    """
    self.world.functions.get(function)
    for index in metered(span(len(string), pos - 1 if pos > 0 else pos, length)):
        call(self, function, string[index], index + 1.0)
