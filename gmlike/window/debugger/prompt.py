"""A line of text that the user is typing."""

from __future__ import annotations

from collections.abc import Callable

from gmlike.errors import GameError

MAX_LENGTH = 400


class Prompt:
    """Its text starts selected, so that typing replaces it. `accept` raises GameError to refuse a text."""

    def __init__(self, title: str, text: str, accept: Callable[[str], None]) -> None:
        self.title, self.text = title, text
        self.cursor = len(text)
        self.is_selected = bool(text)
        self.error = ""
        self._accept = accept

    def type(self, text: str) -> None:
        """Insert text at the cursor."""
        self._replace(self.cursor, self.cursor, text[: max(MAX_LENGTH - len(self.text) * (not self.is_selected), 0)])

    def delete(self, direction: int) -> None:
        """Delete the character before the cursor, for -1, or after it, for 1."""
        start, end = sorted((self.cursor, max(self.cursor + direction, 0)))
        self._replace(start, end, "")

    def _replace(self, start: int, end: int, text: str) -> None:
        start, end = (0, len(self.text)) if self.is_selected else (start, end)
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor, self.is_selected, self.error = start + len(text), False, ""

    def move(self, characters: int) -> None:
        """Move the cursor."""
        self.cursor, self.is_selected = min(max(self.cursor + characters, 0), len(self.text)), False

    def submit(self) -> bool:
        """Hand over the text, and return whether it was accepted."""
        try:
            self._accept(self.text.strip())
        except GameError as error:
            self.error = error.message
        return not self.error
