"""Copying, replacing, trimming and splitting strings. Positions count from 1."""

from __future__ import annotations

import re
from string import ascii_lowercase, ascii_uppercase

from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin
from gmlike.library.shared import stretch
from gmlike.values import Array, to_text
from gmlike.values.sizes import joined, string_size
from gmlike.values.work import COPY, SCAN, metered, spend

_TO_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)
_TO_UPPER = str.maketrans(ascii_lowercase, ascii_uppercase)

_HTML5_SPACES = " \t\n\v\f\r\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))
_WINDOWS_SPACES = _HTML5_SPACES + "\x85\u180e\u200b\u200c\u200d\u2060"


@builtin
def string_copy(str_: str, index: int, count: int) -> str:
    """The `count` characters that start at a position, counted from 1."""
    first = max(index - 1, 0)
    return str_[first : first + max(count, 0)]


@builtin(effect="reads", needs_only_settings=True)
def string_delete(world: World, str_: str, index: int, count: int) -> str:
    """Remove `count` characters. Since 2.3 a negative index counts from the end, and a negative count backwards."""
    spend(len(str_), COPY / 10)
    if world.profile.dialect != "2.3" and (index <= 0 or count <= 0):
        return str_
    cut = stretch(len(str_), index - 1 if index > 0 else index, count)
    return str_[: cut.start] + str_[cut.stop :]


@builtin
def string_insert(substr: str, str_: str, index: int) -> str:
    """A string with a substring inserted before a position."""
    before = max(index - 1, 0)
    return joined([str_[:before], substr, str_[before:]])


@builtin
def string_replace(str_: str, substr: str, newstr: str) -> str:
    """A string with the first occurrence of a substring replaced."""
    spend(len(str_), COPY)
    return joined(str_.split(substr, 1), newstr) if substr else str_


@builtin
def string_replace_all(str_: str, substr: str, newstr: str) -> str:
    """A string with every occurrence of a substring replaced."""
    spend(len(str_), COPY)
    if not substr:
        return str_
    string_size(len(str_) + str_.count(substr) * (len(newstr) - len(substr)))
    return str_.replace(substr, newstr)


@builtin
def string_repeat(str_: str, count: int) -> str:
    """A string repeated `count` times."""
    spend(size := string_size(len(str_) * count), COPY / 10)
    return str_ * count if size else ""


@builtin(effect="reads", needs_only_settings=True)
def string_lower(world: World, string: str) -> str:
    """A string in lower case. Windows changes A to Z only."""
    spend(len(string), COPY)
    return string.translate(_TO_LOWER) if world.profile.windows else string.lower()


@builtin(effect="reads", needs_only_settings=True)
def string_upper(world: World, string: str) -> str:
    """A string in upper case. Windows changes a to z only."""
    spend(len(string), COPY)
    return string.translate(_TO_UPPER) if world.profile.windows else string.upper()


@builtin
def string_letters(string: str) -> str:
    """Only the letters A to Z of a string, in either case."""
    spend(len(string), 2 * SCAN)
    return re.sub("[^A-Za-z]", "", string)


@builtin
def string_digits(string: str) -> str:
    """Only the digits of a string."""
    spend(len(string), 2 * SCAN)
    return re.sub("[^0-9]", "", string)


@builtin
def string_lettersdigits(string: str) -> str:
    """Only the letters A to Z and the digits of a string."""
    spend(len(string), 2 * SCAN)
    return re.sub("[^A-Za-z0-9]", "", string)


@builtin
def string_hash_to_newline(string: str) -> str:
    """A string with each # replaced by a line break, unless it is escaped with a backslash."""
    spend(len(string), COPY)
    return "#".join(piece.replace("#", "\r\n") for piece in string.split("\\#"))


def _spaces(world: World) -> str:
    return _WINDOWS_SPACES if world.profile.windows else _HTML5_SPACES


def _substrings(substr: Array) -> list[str]:
    """The non-empty strings in an array. Any other type of value is an error."""
    for item in substr:
        if not isinstance(item, str):
            raise ArgumentError(item, "an array that holds only strings")
    return [item for item in substr if item]


def _prefix_length(text: str, pieces: list[str]) -> int:
    """The length of the prefix of `text` that is made of the pieces, repeated in any order."""
    length = 0
    while piece := next((piece for piece in pieces if text.startswith(piece, length)), ""):
        length += len(piece)
    return length


@builtin(effect="reads", needs_only_settings=True)
def string_trim_start(world: World, str_: str, substr: Array | None = None) -> str:
    """A string without the white space, or the given substrings, at its start."""
    return str_.lstrip(_spaces(world)) if substr is None else str_[_prefix_length(str_, _substrings(substr)) :]


@builtin(effect="reads", needs_only_settings=True)
def string_trim_end(world: World, str_: str, substr: Array | None = None) -> str:
    """A string without the white space, or the given substrings, at its end."""
    if substr is None:
        return str_.rstrip(_spaces(world))
    # Longest first, so that "\n" does not split a "\r\n" that is also listed.
    mirrored = sorted((piece[::-1] for piece in _substrings(substr)), key=len, reverse=True)
    return str_[: len(str_) - _prefix_length(str_[::-1], mirrored)]


@builtin(effect="reads", needs_only_settings=True)
def string_trim(world: World, str_: str, substr: Array | None = None) -> str:
    """A string without the white space, or the given substrings, at either end."""
    return string_trim_end(world, string_trim_start(world, str_, substr), substr)


@builtin(effect="reads")
def string_split(string: str, delimiter: str, remove_empty: bool = False, max_splits: int = -1) -> list[str]:
    """Split a string at a delimiter, into an array of strings."""
    return string_split_ext(string, [delimiter], remove_empty, max_splits)


@builtin(effect="reads")
def string_split_ext(
    string: str, delimiter_array: Array, remove_empty: bool = False, max_splits: int = -1
) -> list[str]:
    """Split a string at any of several delimiters, into an array of strings."""
    spend(len(string) * (len(delimiter_array) + 5), SCAN / 3)
    pattern = "|".join(re.escape(text) for text in map(to_text, metered(delimiter_array)) if text)
    # `re.split` takes 0 to mean no limit, whereas in GML it means no splits.
    pieces = re.split(pattern, string, maxsplit=max(max_splits, 0)) if pattern and max_splits else [string]
    return [piece for piece in pieces if piece or not remove_empty]
