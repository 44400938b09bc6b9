"""Putting GML together from pieces, each of which keeps its place in the project."""

from __future__ import annotations

from gmlike.assets import Code


def excerpt(code: Code, start: int, end: int) -> Code:
    """A part of some code."""
    place = code.place(start)
    later = [(offset - start, line, column) for offset, line, column in code.anchors if start < offset < end]
    return Code(code.text[start:end], code.file, ((0, place.line, place.column), *later))


class Composer:
    """Joins code from one file with GML of the reader's own, which is blamed on the line in `line`."""

    def __init__(self, file: str, line: int = 1) -> None:
        self.file = file
        self.line = line
        self._texts: list[str] = []
        self._anchors: list[tuple[int, int, int]] = []
        self._length = 0

    def write(self, *pieces: str | Code) -> None:
        """Add pieces at the end."""
        for piece in pieces:
            if isinstance(piece, str):
                starts = [0, *(offset + 1 for offset, character in enumerate(piece) if character == "\n")]
                piece = Code(piece, self.file, tuple((start, self.line, 1) for start in starts))
            self._anchors += [(self._length + offset, line, column) for offset, line, column in piece.anchors]
            self._texts.append(piece.text)
            self._length += len(piece.text)

    def code(self) -> Code:
        """All that was written."""
        return Code("".join(self._texts), self.file, tuple(self._anchors) or ((0, self.line, 1),))
