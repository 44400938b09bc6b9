"""Typed access to a document's values, with errors that point at the value."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

from gmlike.assets import Code
from gmlike.errors import InputError, Place, did_you_mean
from gmlike.formats.room_files.documents import Document
from gmlike.formats.room_files.positions import Key, KeyPath
from gmlike.formats.text import missing_file, read_text

Word = TypeVar("Word", bound=str)

# Far outside any room, but small enough for the collision code.
MAX_NUMBER = 10**9
GML_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


class Node:
    """A value in a document. For a missing entry, `given` is false and `value` is the default."""

    __slots__ = ("document", "given", "key", "parent", "value")

    def __init__(self, document: Document, value: Any, parent: Node | None = None, key: Key = "", given: bool = True):
        self.document = document
        self.value = value
        self.parent = parent
        self.key = key
        self.given = given

    def __contains__(self, key: str) -> bool:
        return self.value.get(key) is not None

    @classmethod
    def root(cls, document: Document) -> Node:
        """The top-level value of a document."""
        return cls(document, document.data)

    @property
    def path(self) -> KeyPath:
        """The keys from the root to this node."""
        return () if self.parent is None else (*self.parent.path, self.key)

    @property
    def label(self) -> str:
        """The value's name in a message: `instances[2].x`."""
        return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)[1:] or "the file"

    @property
    def is_table(self) -> bool:
        """Whether the value is a table."""
        return type(self.value) is dict

    def place(self, *, of_key: bool = False) -> Place:
        """Where the value or its key is written."""
        if not self.given and self.parent is not None:
            return self.parent.place(of_key=True)
        offsets = self.document.positions.find(self.path)
        return self.document.place(offsets.key if of_key else offsets.value)

    def error(self, message: str) -> InputError:
        """An error that points at the value."""
        return InputError(message, self.place())

    def key_error(self, message: str) -> InputError:
        """An error that points at the key."""
        return InputError(message, self.place(of_key=True))

    def error_within(self, index: int, message: str) -> InputError:
        """An error that points at one character of a string."""
        start, offset = max(anchor for anchor in self.document.anchors(self.path, self.value) if anchor[0] <= index)
        return InputError(message, self.document.place(offset + index - start))

    def mismatch(self, expected: str, hint: str = "") -> InputError:
        """The error for a value of the wrong type or range."""
        if not self.given and self.parent is not None:
            return self.error(f"{self.parent.label} needs '{self.key}': {expected}")
        return self.error(f"{self.label} must be {expected}, not {_describe(self.value)}{'.' if hint else ''}{hint}")

    def get(self, key: str, default: Any = None) -> Node:
        """An entry of a table. JSON's null counts as missing."""
        if (value := self.value.get(key)) is None:
            return Node(self.document, default, self, key, False)
        return Node(self.document, value, self, key)

    def check_table(self) -> None:
        """Raise an error unless the value is a table."""
        if not self.is_table:
            raise self.mismatch("a table")

    def table(self, keys: Collection[str], hints: Mapping[str, str] | None = None) -> Node:
        """Check that this is a table with only these keys, and return it. `hints` explains some wrong keys."""
        self.check_table()
        for key in self.value:
            if key not in keys:
                hint = f" {hints[key]}." if hints and key in hints else did_you_mean(key, keys)
                message = f"unknown key '{key}' in {self.label}.{hint or ' The keys are: ' + ', '.join(keys)}"
                raise Node(self.document, None, self, key).key_error(message)
        return self

    def entries(self) -> dict[str, Node]:
        """The entries of a table with arbitrary keys."""
        self.check_table()
        return {key: Node(self.document, value, self, key) for key, value in self.value.items()}

    def items(self, expected: str = "a list", length: Collection[int] | None = None) -> list[Node]:
        """The items of a list."""
        if type(self.value) is not list or (length is not None and len(self.value) not in length):
            raise self.mismatch(expected)
        return [Node(self.document, item, self, index, self.given) for index, item in enumerate(self.value)]

    def one_or_more(self) -> list[Node]:
        """The items of a list, or else this one value."""
        return self.items() if type(self.value) is list else [self]

    def number(self, minimum: float = -MAX_NUMBER, maximum: float = MAX_NUMBER) -> float:
        """A number within bounds. NaN is rejected."""
        if type(self.value) not in (int, float):
            raise self.mismatch("a number")
        if not minimum <= self.value <= maximum:
            raise self.mismatch("a finite number" if maximum > 1e300 else f"a number from {minimum:,} to {maximum:,}")
        return float(self.value)

    def integer(self, minimum: int = -MAX_NUMBER, maximum: int = MAX_NUMBER) -> int:
        """A whole number within bounds."""
        if type(self.value) not in (int, float) or not minimum <= self.value <= maximum or self.value % 1:
            raise self.mismatch(f"a whole number from {minimum:,} to {maximum:,}")
        return int(self.value)

    def flag(self) -> bool:
        """True or false."""
        if type(self.value) is not bool:
            raise self.mismatch("true or false")
        return self.value

    def text(self, expected: str = "a string") -> str:
        """A string."""
        if type(self.value) is not str:
            raise self.mismatch(expected)
        return self.value

    def choice(self, words: Collection[Word]) -> Word:
        """One of a fixed set of strings."""
        for word in words:
            if word == self.value:
                return word
        hint = did_you_mean(self.value, words) if isinstance(self.value, str) else ""
        raise self.mismatch("one of " + ", ".join(f'"{word}"' for word in words), hint)

    def known(self, kind: str, names: Collection[str]) -> str:
        """The name of something that the game defines."""
        if (name := self.text(f"the name of one of the {kind}s")) not in names:
            raise self.error(unknown_name(kind, name, names))
        return name

    def check_name(self, name: str, kind: str) -> str:
        """Check that a name, which is this node's key or value, is a valid GML identifier."""
        if not GML_NAME.fullmatch(name):
            message = f"'{name}' cannot name {kind}: use A to Z, a to z, digits and _, and no digit first"
            raise self.key_error(message) if name == self.key else self.error(message)
        return name

    def file(self, written: str | None = None) -> Path:
        """The existing file that this value names, relative to the document's folder."""
        written = self.text("a file's name") if written is None else written
        path = self.document.path.parent / written.replace("\\", "/")
        try:
            if path.is_file():
                self.document.named_files.setdefault(path, self.place)
                return path
            problem = "is not a file" if path.exists() else missing_file(path).message
        except OSError as error:
            problem = f"cannot be read: {error.strerror}"
        raise self.error(f"'{written}': {problem}")

    def code(self, language: str = "GML", suffix: str = ".gml") -> Code:
        """Source code, written inline or as `{ file = "..." }`."""
        if self.is_table:
            path = self.table(("file",)).get("file").file()
            return Code(read_text(path), str(path))
        text = self.text(f'{language} in a string, or {{ file = "name{suffix}" }}')
        if re.fullmatch(r"[\w ./\\-]+" + re.escape(suffix), text):
            raise self.error(f'a string here is {language} itself. To use that file, write {{ file = "{text}" }}')
        return self.document.code(self.path, text)


def unknown_name(kind: str, name: str, names: Collection[str]) -> str:
    """The message for a name that the game does not define."""
    listed = f" The {kind}s are: {', '.join(names)}" if 0 < len(names) <= 12 else ""
    return f"unknown {kind} '{name}'.{did_you_mean(name, names) or listed}"


def _describe(value: Any) -> str:
    if isinstance(value, str):
        return f'the string "{value if len(value) <= 40 else value[:37] + "..."}"'.replace("\n", "\\n")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, float)):
        return "a number that large" if isinstance(value, int) and abs(value) > 10**30 else repr(value)
    if isinstance(value, list):
        return f"a list of {len(value)}"
    return "null" if value is None else "a table" if isinstance(value, dict) else "a date or time"
