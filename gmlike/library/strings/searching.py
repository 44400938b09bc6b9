"""Finding one string in another. Positions count from 1, and 0 means not found."""

from __future__ import annotations

from gmlike.library.registry import builtin


@builtin
def string_pos(substr: str, str_: str) -> int:
    """Where a substring first occurs."""
    return str_.find(substr) + 1


@builtin
def string_pos_ext(substr: str, str_: str, start_pos: int) -> int:
    """Where a substring first occurs at or after a position."""
    return str_.find(substr, min(max(start_pos - 1, 0), len(str_))) + 1


@builtin
def string_last_pos(substr: str, str_: str) -> int:
    """Where a substring last occurs."""
    return str_.rfind(substr) + 1


@builtin
def string_last_pos_ext(substr: str, str_: str, start_pos: int) -> int:
    """Where a substring last begins at or before a position."""
    return str_.rfind(substr, 0, start_pos - 1 + len(substr)) + 1 if start_pos > 0 else 0


@builtin
def string_count(substr: str, str_: str) -> int:
    """How often a substring occurs. Occurrences may overlap, so "aa" is twice in "aaa"."""
    count, found = 0, -1
    while substr and (found := str_.find(substr, found + 1)) >= 0:
        count += 1
    return count


@builtin
def string_starts_with(str_: str, substr: str) -> bool:
    """Whether a string begins with another."""
    return str_.startswith(substr)


@builtin
def string_ends_with(str_: str, substr: str) -> bool:
    """Whether a string ends with another."""
    return str_.endswith(substr)
