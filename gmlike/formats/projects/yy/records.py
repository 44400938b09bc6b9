"""The JSON of `.yy` and `.yyp` files, with getters that validate each value."""

from __future__ import annotations

import functools
import json
import math
import re
from dataclasses import dataclass
from types import NoneType
from typing import Any, TypeVar

from gmlike.errors import InputError, Place
from gmlike.formats.projects.common import OPAQUE_WHITE

T = TypeVar("T")

_TRAILING_COMMA = re.compile(r",(?=\s*[}\]])")
_VALUE_KEY = re.compile(r'"value"\s*:')
_NO_GUID = "00000000-0000-0000-0000-000000000000"


def parse(text: str, file: str) -> Record:
    """Parse a file into its top-level record."""
    try:
        data = json.loads(_without_trailing_commas(text), strict=False)
    except json.JSONDecodeError as error:
        if not text.strip():
            raise InputError("is damaged: it is empty", Place(file)) from None
        truncated = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if truncated else f"it is not JSON ({error.msg.removesuffix(' at').lower()})"
        line = text.split("\n")[error.lineno - 1]
        place = Place(file, error.lineno, error.colno, line, error.colno - 1)
        raise InputError(f"is damaged: {cause}", place) from None
    except (RecursionError, ValueError):
        raise InputError("is damaged: it nests too deeply or holds an endless number", Place(file)) from None
    if not isinstance(data, dict):
        raise InputError("is damaged: it does not start with '{'", Place(file))
    return Record(data, Document(file, text, data))


def _without_trailing_commas(text: str) -> str:
    """Replace each trailing comma outside a string with a space, so that offsets do not change."""
    unescaped = text.replace("\\\\", "__").replace('\\"', "__")
    pieces, copied, counted, quotes = [], 0, 0, 0
    for comma in _TRAILING_COMMA.finditer(text):
        at = comma.start()
        quotes += unescaped.count('"', counted, at)
        counted = at
        if quotes % 2 == 0:
            pieces.append(text[copied:at])
            copied = at + 1
    return " ".join([*pieces, text[copied:]])


@dataclass
class Document:
    """A parsed file."""

    file: str
    text: str
    data: dict[str, Any]

    @functools.cached_property
    def value_lines(self) -> dict[int, int]:
        """The line of each "value" key, by the `id` of its dict. `json` keeps the order of keys but not their lines."""
        owners = []
        pending: list[Any] = [self.data]
        while pending:
            item = pending.pop()
            if isinstance(item, dict) and "value" in item:
                owners.append(id(item))
            inner = item.values() if isinstance(item, dict) else item
            pending += [child for child in reversed(inner) if isinstance(child, (dict, list))]
        lines, line, counted = {}, 1, 0
        for owner, key in zip(owners, _VALUE_KEY.finditer(self.text), strict=False):
            line += self.text.count("\n", counted, key.start())
            lines[owner], counted = line, key.start()
        return lines


class Record:
    """A JSON object. Keys were renamed between versions, so each getter takes every name that its key has had."""

    def __init__(self, data: dict[str, Any], document: Document) -> None:
        self.data = data
        self.document = document

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    @property
    def place(self) -> Place:
        """The file that the record is in."""
        return Place(self.document.file)

    @property
    def kind(self) -> str:
        """The record's type, such as "GMRoom"."""
        tag = next((key[1:] for key in self.data if key.startswith("$")), "")
        return self.text("modelName", "resourceType", default=tag)

    @property
    def name(self) -> str:
        """The record's name."""
        return self.text("name", "%Name")

    @property
    def value_line(self) -> int:
        """The line of the record's "value" key."""
        return self.document.value_lines.get(id(self.data), 1)

    def damaged(self, cause: str) -> InputError:
        """The error for an invalid record."""
        name = self.data.get("name")
        where = f" in {name}" if name and self.data is not self.document.data else ""
        return InputError(f"is damaged{where}: {cause}", self.place)

    def _first(self, keys: tuple[str, ...]) -> Any:
        for key in keys:
            if (value := self.data.get(key)) is not None:
                return value
        return None

    def _invalid(self, keys: tuple[str, ...], expected: str) -> InputError:
        key = next((key for key in keys if key in self), None)
        if key is None:
            return self.damaged(f'"{keys[0]}" is missing')
        return self.damaged(f'"{key}" must be {expected}, not {json.dumps(self.data[key])[:40]}')

    def _typed(self, keys: tuple[str, ...], cls: type[T], expected: str) -> T | None:
        value = self._first(keys)
        if value is not None and not isinstance(value, cls):
            raise self._invalid(keys, expected)
        return value

    def text(self, *keys: str, default: str = "") -> str:
        """A string."""
        value = self._typed(keys, str, "a string")
        return default if value is None else value

    def number(self, *keys: str, default: float | None = 0) -> float:
        """A finite number, which is required if `default` is None. Early versions quote some numbers."""
        value = self._first(keys)
        try:
            number = float(default if value is None else value)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not math.isfinite(number):
            raise self._invalid(keys, "a number")
        return number

    def integer(self, *keys: str, default: int | None = 0) -> int:
        """A whole number."""
        return int(self.number(*keys, default=default))

    def size(self, *keys: str, default: int | None = 0) -> int:
        """A whole number that is not negative."""
        if (size := self.integer(*keys, default=default)) < 0:
            raise self._invalid(keys, "0 or more")
        return size

    def flag(self, *keys: str, default: bool = False) -> bool:
        """True or false."""
        value = self._first(keys)
        if value not in (None, True, False):
            raise self._invalid(keys, "true or false")
        return default if value is None else bool(value)

    def colour(self) -> int:
        """The record's colour with its alpha, which before 2.3 is in a nested table."""
        if isinstance(self.data.get("colour"), dict):
            return self.record("colour").integer("Value", default=OPAQUE_WHITE)
        return self.integer("colour", default=OPAQUE_WHITE)

    def reference(self, *keys: str) -> str | None:
        """A reference to another record: its GUID before 2.3, and its name since."""
        return self._as_reference(self._first(keys), keys)

    def references(self, *keys: str) -> list[str]:
        """A list of references."""
        return [found for item in self._list(keys) if (found := self._as_reference(item, keys))]

    def _as_reference(self, value: Any, keys: tuple[str, ...]) -> str | None:
        target = value.get("name") if isinstance(value, dict) else value
        if target is not None and not isinstance(target, str):
            raise self._invalid(keys, "a reference")
        return target if target and target != _NO_GUID else None

    def record(self, *keys: str) -> Record:
        """A table; an empty one if it is absent."""
        return Record(self._typed(keys, dict, "a table") or {}, self.document)

    def _list(self, keys: tuple[str, ...]) -> list[Any]:
        return self._typed(keys, list, "a list") or []

    def records(self, *keys: str) -> list[Record]:
        """A list of tables. A merge can leave `null` among them."""
        items = self._list_of(keys, {dict, NoneType}, "a list of tables")
        return [Record(item, self.document) for item in items if item is not None]

    def integers(self, *keys: str) -> list[int]:
        """A list of whole numbers."""
        return self._list_of(keys, {int}, "a list of whole numbers")

    def strings(self, *keys: str) -> tuple[str, ...]:
        """A list of strings."""
        return tuple(self._list_of(keys, {str}, "a list of strings"))

    def _list_of(self, keys: tuple[str, ...], types: set[type], expected: str) -> list[Any]:
        items = self._list(keys)
        if not types.issuperset(map(type, items)):
            raise self._invalid(keys, expected)
        return items
