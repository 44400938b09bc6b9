"""Where a trace's lines go."""

from __future__ import annotations

import io
import json
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from gmlike.engine.console import to_standard_error
from gmlike.engine.writing import Draft, writing
from gmlike.errors import InputError, Place
from gmlike.regression.recording import Line

_to_json = json.JSONEncoder(allow_nan=False, check_circular=False).encode


def as_text(lines: Iterable[Line]) -> str:
    """Lines as a trace file holds them."""
    # One call for all is much quicker. Nothing but a step's line begins with that key, as a string escapes its quotes.
    text = _to_json(list(lines))[1:-1].replace('}, {"step": ', '}\n{"step": ')
    return text and text + "\n"


class StreamOutput:
    """A stream that is already open, such as standard output."""

    def __init__(self, stream: TextIO, name: str = "standard output") -> None:
        self.stream = stream
        self._name = name
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(newline="\n")

    def write(self, lines: Iterable[Line]) -> None:
        """Add lines."""
        with writing(self._name):
            self.stream.write(as_text(lines))
            self.stream.flush()

    def close(self, *, succeeded: bool) -> None:
        """Write out what is left."""
        with writing(self._name):
            self.stream.flush()


class FileOutput(StreamOutput):
    """A file that replaces the one at `path` only if the run succeeds. Until then its name ends in `.partial`."""

    def __init__(self, path: Path) -> None:
        with writing(path):
            if path.is_dir():
                raise InputError("is a folder; name the file to write the trace to", Place(str(path)))
            self._draft = Draft(path)
        super().__init__(io.TextIOWrapper(self._draft.stream, encoding="utf-8"), str(path))
        self._is_whole = True

    def write(self, lines: Iterable[Line]) -> None:
        try:
            super().write(lines)
        except InputError:
            self._is_whole = False
            raise

    def close(self, *, succeeded: bool) -> None:
        """Put the file in its place, unless that would lose a trace to a failed run."""
        draft = self._draft
        with writing(draft.goal):
            if not self._is_whole or draft.path.stat().st_size == 0:
                draft.discard()
            elif succeeded or not draft.goal.is_file():
                draft.keep()
            else:
                self.stream.close()
                to_standard_error(f"gmlike: {draft.goal} is unchanged; the steps so far are in {draft.path}")
