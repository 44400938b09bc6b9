"""Where keys and values stand in JSON and TOML text. The parsers do not say, so the text is scanned again on demand."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

Key: TypeAlias = str | int
KeyPath: TypeAlias = tuple[Key, ...]


class Spot(NamedTuple):
    """The offsets of an entry's key and value. In a list they are the same."""

    key: int
    value: int


class DuplicateKey(Exception):
    """A key that its table already has."""

    def __init__(self, key: Key, first: int, second: int) -> None:
        self.key, self.first, self.second = key, first, second


def _skip(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset


_JSON_GAP = re.compile(r"[\s,:]*")


class JsonPositions:
    """Looks only into the tables and lists that lead to what is asked for."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._start = _skip(_JSON_GAP, text, 0)
        self._decode = json.JSONDecoder().raw_decode
        self._containers: dict[int, dict[Key, Spot]] = {}

    def find(self, path: KeyPath) -> Spot:
        """Where an entry stands."""
        spot = Spot(self._start, self._start)
        for key in path:
            spot = self._entries(spot.value)[key]
        return spot

    def check_keys(self) -> None:
        """Raise DuplicateKey if there is one."""
        pending = [self._start]
        while pending:
            spots = reversed(self._entries(pending.pop()).values())
            pending += [spot.value for spot in spots if self._text[spot.value] in "[{"]

    def _entries(self, start: int) -> dict[Key, Spot]:
        if start not in self._containers:
            entries: dict[Key, Spot] = {}
            for key, spot in self._scan(start):
                if key in entries:
                    raise DuplicateKey(key, entries[key].key, spot.key)
                entries[key] = spot
            self._containers[start] = entries
        return self._containers[start]

    def _scan(self, start: int) -> Iterator[tuple[Key, Spot]]:
        text, offset, index = self._text, start + 1, 0
        while text[offset := _skip(_JSON_GAP, text, offset)] not in "]}":
            key, key_offset = index, offset
            if text[start] == "{":
                key, offset = self._decode(text, offset)
                offset = _skip(_JSON_GAP, text, offset)
            yield key, Spot(key_offset, offset)
            offset, index = self._decode(text, offset)[1], index + 1


_TOML_GAP = re.compile(r"(?:[\s,]+|#.*)*+")
_TOML_BLANKS = re.compile(r"[ \t]*")
_TOML_KEY = re.compile(r"""[\w-]+|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*'""")
_TOML_SCALAR = re.compile(
    r"""
    \"{3} (?: [^"\\] | \\. | "(?!"") )*+ "{3,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{3,5}
    | " (?: [^"\\] | \\. )*+ "
    | ' [^']* '
    | [^,\]}\n\#]+
    """,
    re.VERBOSE | re.DOTALL,
)


class TomlPositions:
    """Scans the whole text once. It must be valid TOML up to its first duplicate key."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._spots: dict[KeyPath, Spot] = {}
        # Tables that a longer header only implied, and that may still get a header of their own.
        self._implied: set[KeyPath] = set()
        self._table_counts: dict[KeyPath, int] = {}

    def find(self, path: KeyPath) -> Spot:
        """Where an entry stands."""
        self.check_keys()
        return self._spots[path] if path else Spot(0, 0)

    def check_keys(self) -> None:
        """Raise DuplicateKey if there is one."""
        table: KeyPath = ()
        while character := self._next():
            if character == "[":
                table = self._header()
            else:
                self._pair(table)

    def _next(self) -> str:
        self._offset = _skip(_TOML_GAP, self._text, self._offset)
        return self._text[self._offset : self._offset + 1]

    def _header(self) -> KeyPath:
        start = self._offset
        brackets = 2 if self._text.startswith("[[", start) else 1
        self._offset += brackets
        path, key_offset = self._dotted_key((), header=True)
        self._offset += brackets
        if brackets == 1:
            self._define(path, Spot(key_offset, key_offset))
            return path
        if path not in self._table_counts:
            self._define(path, Spot(key_offset, key_offset))
        index = self._table_counts.get(path, 0)
        self._table_counts[path] = index + 1
        self._spots[*path, index] = Spot(start, start)
        return (*path, index)

    def _dotted_key(self, path: KeyPath, *, header: bool = False) -> tuple[KeyPath, int]:
        text = self._text
        while True:
            start = _skip(_TOML_BLANKS, text, self._offset)
            end = _skip(_TOML_KEY, text, start)
            path = (*path, _unquote(text[start:end]))
            self._offset = _skip(_TOML_BLANKS, text, end)
            if not text.startswith(".", self._offset):
                return path, start
            self._offset += 1
            if path not in self._spots:
                self._spots[path] = Spot(start, start)
                if header:
                    self._implied.add(path)
            if path in self._table_counts:
                path = (*path, self._table_counts[path] - 1)

    def _pair(self, table: KeyPath) -> None:
        path, key_offset = self._dotted_key(table)
        self._offset = _skip(_TOML_BLANKS, self._text, self._offset + 1)
        self._value(path, key_offset)

    def _value(self, path: KeyPath, key_offset: int) -> None:
        self._define(path, Spot(key_offset, self._offset))
        opener = self._text[self._offset : self._offset + 1]
        if opener not in ("[", "{"):
            self._offset = max(_skip(_TOML_SCALAR, self._text, self._offset), self._offset + 1)
            return
        self._offset += 1
        index = 0
        while self._next() not in "]}":
            if opener == "{":
                self._pair(path)
            else:
                self._value((*path, index), self._offset)
                index += 1
        self._offset += 1

    def _define(self, path: KeyPath, spot: Spot) -> None:
        if path in self._spots and path not in self._implied:
            raise DuplicateKey(path[-1], self._spots[path].key, spot.key)
        self._implied.discard(path)
        self._spots[path] = spot


def _unquote(key: str) -> str:
    if not key.startswith(("'", '"')):
        return key
    import tomllib

    return str(tomllib.loads(f"key = {key}")["key"]) if "\\" in key else key[1:-1]


_JSON_ESCAPE = r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\."
_TOML_ESCAPE = r"(?P<nothing>\\[ \t]*\n[ \t\n]*)|\\x..|\\u....|\\U........|\\."


def string_anchors(text: str, start: int, value: str, *, toml: bool) -> list[tuple[int, int]]:
    """For the string literal at `start`: pairs of an offset in its value and one in the text, which then run level."""
    opener = text[start]
    offset = start + 1
    if toml and text.startswith(opener * 3, start):
        offset = start + 3 + text.startswith("\n", start + 3)
    anchors = [(0, offset)]
    if opener == "'":
        return anchors
    escape = re.compile(_TOML_ESCAPE if toml else _JSON_ESCAPE)
    index = 0
    # One more than what is left of the value, since a line-ending backslash may come after its last character.
    while (backslash := text.find("\\", offset, offset + len(value) - index + 1)) >= 0:
        match = escape.match(text, backslash)
        assert match is not None, "the parser has accepted this string"
        index += backslash - offset + (match.lastgroup != "nothing")
        offset = match.end()
        anchors.append((index, offset))
    return anchors
