"""Offsets of keys and values in JSON and TOML. The parsers do not give them, so the text is rescanned on demand."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

Key: TypeAlias = str | int
KeyPath: TypeAlias = tuple[Key, ...]


class Offsets(NamedTuple):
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
    """Scans lazily: only the tables and lists on the path to the requested entry."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._start = _skip(_JSON_GAP, text, 0)
        self._decode = json.JSONDecoder().raw_decode
        self._containers: dict[int, dict[Key, Offsets]] = {}

    def find(self, path: KeyPath) -> Offsets:
        """The offsets of an entry."""
        offsets = Offsets(self._start, self._start)
        for key in path:
            offsets = self._entries(offsets.value)[key]
        return offsets

    def check_keys(self) -> None:
        """Raise DuplicateKey if there is one."""
        pending = [self._start]
        while pending:
            children = reversed(self._entries(pending.pop()).values())
            pending += [offsets.value for offsets in children if self._text[offsets.value] in "[{"]

    def _entries(self, start: int) -> dict[Key, Offsets]:
        if start not in self._containers:
            entries: dict[Key, Offsets] = {}
            for key, offsets in self._scan(start):
                if key in entries:
                    raise DuplicateKey(key, entries[key].key, offsets.key)
                entries[key] = offsets
            self._containers[start] = entries
        return self._containers[start]

    def _scan(self, start: int) -> Iterator[tuple[Key, Offsets]]:
        text, offset, index = self._text, start + 1, 0
        while text[offset := _skip(_JSON_GAP, text, offset)] not in "]}":
            key, key_offset = index, offset
            if text[start] == "{":
                key, offset = self._decode(text, offset)
                offset = _skip(_JSON_GAP, text, offset)
            yield key, Offsets(key_offset, offset)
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
        self._positions: dict[KeyPath, Offsets] = {}
        # Tables created implicitly by a dotted header, which may still get a header of their own.
        self._implied: set[KeyPath] = set()
        self._table_counts: dict[KeyPath, int] = {}

    def find(self, path: KeyPath) -> Offsets:
        """The offsets of an entry."""
        self.check_keys()
        return self._positions[path] if path else Offsets(0, 0)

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
            self._define(path, Offsets(key_offset, key_offset))
            return path
        if path not in self._table_counts:
            self._define(path, Offsets(key_offset, key_offset))
        index = self._table_counts.get(path, 0)
        self._table_counts[path] = index + 1
        self._positions[*path, index] = Offsets(start, start)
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
            if path not in self._positions:
                self._positions[path] = Offsets(start, start)
                if header:
                    self._implied.add(path)
            if path in self._table_counts:
                path = (*path, self._table_counts[path] - 1)

    def _pair(self, table: KeyPath) -> None:
        path, key_offset = self._dotted_key(table)
        self._offset = _skip(_TOML_BLANKS, self._text, self._offset + 1)
        self._value(path, key_offset)

    def _value(self, path: KeyPath, key_offset: int) -> None:
        self._define(path, Offsets(key_offset, self._offset))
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

    def _define(self, path: KeyPath, offsets: Offsets) -> None:
        if path in self._positions and path not in self._implied:
            raise DuplicateKey(path[-1], self._positions[path].key, offsets.key)
        self._implied.discard(path)
        self._positions[path] = offsets


def _unquote(key: str) -> str:
    if not key.startswith(("'", '"')):
        return key
    import tomllib

    return str(tomllib.loads(f"key = {key}")["key"]) if "\\" in key else key[1:-1]


_JSON_ESCAPE = r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\."
_TOML_ESCAPE = r"(?P<nothing>\\[ \t]*\n[ \t\n]*)|\\x..|\\u....|\\U........|\\."


def string_anchors(text: str, start: int, value: str, *, toml: bool) -> list[tuple[int, int]]:
    """For the string literal at `start`, pairs of (offset in `value`, offset in `text`), as for `Code.anchors`."""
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
