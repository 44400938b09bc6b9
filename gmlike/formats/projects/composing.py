"""Putting GML together from pieces, each of which keeps its place in the project."""

from __future__ import annotations

from gmlike.assets import Code


def on_line(text: str, file: str, line: int) -> Code:
    """GML that the reader wrote, all of which is blamed on one line of a file."""
    starts = [0, *(offset + 1 for offset, character in enumerate(text) if character == "\n")]
    return Code(text, file, tuple((start, line, 1) for start in starts))


def excerpt(code: Code, start: int, end: int) -> Code:
    """A part of some code."""
    place = code.place(start)
    later = [(offset - start, line, column) for offset, line, column in code.anchors if start < offset < end]
    return Code(code.text[start:end], code.file, ((0, place.line, place.column), *later))


class Composer:
    """Joins code from one file with GML of the reader's own, which is blamed on the line in `line`."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.line = 1
        self._texts: list[str] = []
        self._anchors: list[tuple[int, int, int]] = []
        self._length = 0

    def write(self, *pieces: str | Code) -> None:
        """Add pieces at the end."""
        for piece in pieces:
            code = on_line(piece, self.file, self.line) if isinstance(piece, str) else piece
            self._anchors += [(self._length + offset, line, column) for offset, line, column in code.anchors]
            self._texts.append(code.text)
            self._length += len(code.text)

    def code(self) -> Code:
        """All that was written."""
        return Code("".join(self._texts), self.file, tuple(self._anchors) or ((0, self.line, 1),))
