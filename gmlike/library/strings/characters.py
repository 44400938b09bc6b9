"""Characters and their codes."""

from __future__ import annotations

from gmlike.library.registry import builtin


@builtin
def ord_(string: str) -> int:
    """The code of a string's first character; 0 if it is empty."""
    return ord(string[0]) if string else 0
