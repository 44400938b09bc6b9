"""Finding one string in another. Positions count from 1, and 0 means not found."""

from __future__ import annotations

from gmlike.library.registry import builtin
from gmlike.values.work import COPY, VISIT, spend


@builtin
def string_pos(substr: str, str_: str) -> int:
    """The position of a substring's first occurrence, counted from 1; 0 if there is none."""
    return string_pos_ext(substr, str_, 1)


@builtin
def string_pos_ext(substr: str, str_: str, start_pos: int) -> int:
    """The position of a substring's first occurrence at or after `start_pos`; 0 if there is none."""
    found = str_.find(substr, first := min(max(start_pos - 1, 0), len(str_))) + 1
    spend((found or len(str_)) - first, COPY / 5)
    return found


@builtin
def string_last_pos(substr: str, str_: str) -> int:
    """The position of a substring's last occurrence, counted from 1; 0 if there is none."""
    found = str_.rfind(substr) + 1
    spend(len(str_) - found, COPY / 5)
    return found


@builtin
def string_last_pos_ext(substr: str, str_: str, start_pos: int) -> int:
    """The position of a substring's last occurrence that starts at or before `start_pos`; 0 if there is none."""
    found = str_.rfind(substr, 0, start_pos - 1 + len(substr)) + 1 if start_pos > 0 else 0
    spend(min(start_pos, len(str_)) - found, COPY / 5)
    return found


@builtin
def string_count(substr: str, str_: str) -> int:
    """How often a substring occurs. Occurrences may overlap, so "aa" is twice in "aaa"."""
    count, found = 0, -1
    while substr and (found := str_.find(substr, found + 1)) >= 0:
        count += 1
    spend(count * VISIT + len(str_) * COPY / 5, 1)
    return count


@builtin
def string_starts_with(str_: str, substr: str) -> bool:
    """Whether a string begins with another."""
    return str_.startswith(substr)


@builtin
def string_ends_with(str_: str, substr: str) -> bool:
    """Whether a string ends with another."""
    return str_.endswith(substr)
