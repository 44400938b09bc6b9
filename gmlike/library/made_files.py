"""Files that a running game makes for its own assets."""

from __future__ import annotations

from dataclasses import dataclass, field

from gmlike.assets.base import File


@dataclass(frozen=True)
class MadeFile(File):
    """A file that is held in memory. Its path only names it in messages."""

    content: bytes = field(default=b"", repr=False)

    def read(self) -> bytes:
        """The file's content."""
        return self.content
