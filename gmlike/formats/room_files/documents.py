"""A parsed JSON or TOML file that can give the source location of each value."""

from __future__ import annotations

import bisect
import json
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from gmlike.assets import Code
from gmlike.errors import InputError, Place
from gmlike.formats.room_files.positions import DuplicateKey, JsonPositions, KeyPath, TomlPositions, string_anchors

_TOML_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_TOML_DUPLICATES = ("Cannot overwrite", "Cannot declare", "Cannot redefine", "Cannot mutate", "Duplicate")
_UNICODE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_JSON_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_TOML_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}' r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*'?|#[^\n]*|" + _JSON_STRING
)


def normalize_spaces(text: str, *, toml: bool = False) -> str:
    """Replace no-break and similar spaces, as in text pasted from a web page. Those inside strings are kept."""
    if text.isascii() or not _UNICODE_SPACE.search(text):
        return text
    kept = _TOML_STRING_OR_COMMENT if toml else _JSON_STRING
    return re.sub(f"(?s)({kept})|{_UNICODE_SPACE.pattern}", lambda match: match[1] or " ", text)


class Document:
    """A parsed file. `text` is the whole file, or the part of it that begins on `first_line`."""

    def __init__(self, text: str, path: Path, *, toml: bool = False, first_line: int = 1) -> None:
        self.text = normalize_spaces(text, toml=toml)
        self.path = path
        self.toml = toml
        self._first_line = first_line
        # Each referenced file, with a function that returns the location of the first reference to it.
        self.named_files: dict[Path, Callable[[], Place]] = {}
        if not text.strip():
            raise InputError("the file is empty", Place(str(path)))
        try:
            self.data: Any = self._parse_toml() if toml else self._parse_json()
        except DuplicateKey as duplicate:
            message = f"'{duplicate.key}' is given twice; the first is on line {self.place(duplicate.first).line}"
            raise InputError(message, self.place(duplicate.second)) from None
        except RecursionError:
            raise InputError("lists or tables nest too deeply", self.place(0)) from None
        except ValueError:
            digits = re.search(r"[\d_]{640}", text)
            raise InputError("this number has too many digits", self.place(digits.start() if digits else 0)) from None

    @cached_property
    def positions(self) -> JsonPositions | TomlPositions:
        """The offsets of the keys and values in `text`."""
        return TomlPositions(self.text) if self.toml else JsonPositions(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def _line_and_column(self, offset: int) -> tuple[int, int]:
        index = bisect.bisect_right(self._line_starts, offset) - 1
        return index + self._first_line, offset - self._line_starts[index] + 1

    def place(self, offset: int) -> Place:
        """The location in the file of an offset in the text."""
        line, column = self._line_and_column(offset)
        end = self.text.find("\n", offset)
        return Place(
            str(self.path), line, column, self.text[offset - column + 1 : end if end >= 0 else None], column - 1
        )

    def anchors(self, path: KeyPath, value: str) -> list[tuple[int, int]]:
        """Pairs of an offset in the string at `path` and its offset in the text: at the start and after each escape."""
        return string_anchors(self.text, self.positions.find(path).value, value, toml=self.toml)

    def code(self, path: KeyPath, value: str) -> Code:
        """The string at `path`, as GML that keeps its lines and columns in this file."""
        dropped = [match.start() for match in re.finditer("\r\n", value)]
        anchors = tuple(
            (index - bisect.bisect_left(dropped, index), *self._line_and_column(offset))
            for index, offset in self.anchors(path, value)
        )
        return Code(value.replace("\r\n", "\n").replace("\r", "\n"), str(self.path), anchors)

    def _parse_json(self) -> Any:
        repeats: list[int] = []

        def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            if len(result := dict(pairs)) < len(pairs):
                repeats.append(len(pairs))
            return result

        try:
            data = json.loads(self.text, object_pairs_hook=table)
        except json.JSONDecodeError as error:
            raise self._syntax_error(error.msg.removesuffix(" at").removesuffix(" starting"), error.pos) from None
        if repeats:
            self.positions.check_keys()
        return data

    def _parse_toml(self) -> Any:
        import tomllib

        try:
            return tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            match = _TOML_POSITION.fullmatch(str(error))
            message, line, column = match.groups() if match else (str(error), None, None)
        offset = self._line_starts[int(line) - 1] + int(column) - 1 if line and column else len(self.text.rstrip())
        if message.startswith(_TOML_DUPLICATES):
            TomlPositions(self.text[:offset]).check_keys()
        raise self._syntax_error(message, offset)

    def _syntax_error(self, message: str, offset: int) -> InputError:
        place = self.place(min(offset, len(self.text.rstrip(" \t\n"))))
        cause = self._likely_cause(message, offset)
        return InputError(
            f"not valid {'TOML' if self.toml else 'JSON'}: {message[:1].lower()}{message[1:]}{cause}", place
        )

    def _likely_cause(self, message: str, offset: int) -> str:
        before, after = self.text[max(offset - 80, 0) : offset], self.text[offset : offset + 80]
        causes = (
            (re.match("[\u2018-\u201f]", after), "Use straight quotes, not curly ones"),
            (re.match(r"[^\S \t\n]|[\u200b\ufeff]", after), "This is a no-break or invisible space; type a plain one"),
            (after.startswith("```"), "Remove the Markdown fence around the text"),
            (re.match("[\u2212\u2013]", after), "Use a plain hyphen for minus"),
            (re.search(r"\d,?\0,?\d", f"{before}\0{after}"), "Write a decimal with a point, not a comma"),
            (re.search(r"escape|hex value", message), "Write a backslash twice; in a path, use /"),
            (self.toml and re.match(r":\w+ *[=\]]", after), 'A key with a colon needs quotes: "collision:obj_wall"'),
            (self.toml and message == "Invalid value" and after[:1].isalpha(), _BARE_WORD_HINT),
            (self.toml and "'\\n'" in message, 'Close the quotes; text of several lines goes between """ and """'),
            (not self.toml and after.startswith(("//", "/*", "#")), "JSON has no comments"),
            (not self.toml and after.startswith("'"), "JSON needs double quotes"),
            (not self.toml and after.startswith("\n") and "control" in message, "Close the quotes, or write \\n"),
            (not self.toml and re.search(r",\s*\0[\]}]", f"{before}\0{after}"), "Remove the comma before it"),
        )
        return next((f". {hint}" for found, hint in causes if found), "")


_BARE_WORD_HINT = "Text needs quotes, and true and false are in lower case"
