"""Where a trace's lines go."""

from __future__ import annotations

import io
import itertools
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from gmlike.engine.console import to_standard_error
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
        with _writing(self._name):
            self.stream.write(as_text(lines))
            self.stream.flush()

    def close(self, *, succeeded: bool) -> None:
        """Write out what is left."""
        with _writing(self._name):
            self.stream.flush()


class FileOutput(StreamOutput):
    """A file that replaces the one at `path` only if the run succeeds. Until then its name ends in `.partial`."""

    def __init__(self, path: Path) -> None:
        stream: TextIO
        with _writing(str(path)):
            if path.is_dir():
                raise InputError("is a folder; name the file to write the trace to", Place(str(path)))
            if path.exists() and not path.is_file():
                # A pipe or a device is written to, never replaced.
                self._path = self._draft = path
                stream = path.open("w", encoding="utf-8")
            else:
                self._path = path.resolve() if path.is_symlink() else path
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._draft, stream = _open_draft(self._path)
        super().__init__(stream, str(path))

    def close(self, *, succeeded: bool) -> None:
        """Put the file in its place, unless that would lose a trace to a failed run."""
        with _writing(str(self._path)):
            self.stream.close()
            if self._draft == self._path:
                return
            if self._draft.stat().st_size == 0:
                self._draft.unlink()
            elif succeeded or not self._path.exists():
                self._draft.replace(self._path)
            else:
                to_standard_error(f"gmlike: {self._path} is unchanged; the steps so far are in {self._draft}")


def _open_draft(path: Path) -> tuple[Path, TextIO]:
    """A new file beside `path`. It is never one that an earlier run left or another is writing."""
    drafts = (path.with_name(f"{path.name}{f'.{n}' if n > 1 else ''}.partial") for n in itertools.count(1))
    while True:
        draft = next(drafts)
        with suppress(FileExistsError):
            return draft, draft.open("x", encoding="utf-8")


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", Place(name)) from None
