"""Writing what has happened as a trace, by playing it again in a World of its own."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path

from gmlike.errors import InputError, Place
from gmlike.regression.recording import Ending
from gmlike.regression.writer import TraceWriter
from gmlike.session import InputLog, Session
from gmlike.window.debugger.origin import Origin


def write_trace(path: Path, origin: Origin, input_log: InputLog, steps: int, ending: Ending = "steps") -> Iterator[int]:
    """Write the first so many steps, pausing after each with its number."""
    with TraceWriter(path, origin.source, room=origin.room) as writer:
        session = Session(origin.start(writer.attach), writer=writer, limit=steps, input_log=input_log)
        writer.record()
        yield 0
        while not session.over:
            session.step()
            yield session.played
        writer.finish(ending)


def replace_trace(path: Path, origin: Origin, input_log: InputLog, steps: int) -> None:
    """Write a recording again. Its last step may fail, which is then recorded; any other failure keeps the old one."""
    if path.exists() and not path.is_file():
        raise InputError("is not a file, so it keeps only the steps before the first rewind", Place(str(path)))
    path = path.resolve()
    draft, written = _first_unused(path.parent, path.name, ".again"), -1
    try:
        for step in write_trace(draft, origin, input_log, steps, "closed"):
            written = step
    except Exception as error:  # A Python object may raise anything.
        if isinstance(error, InputError) or written != steps - 1 or not draft.exists():
            draft.unlink(missing_ok=True)
            raise
    draft.replace(path)


def unused_path(room: str, steps: int) -> Path:
    """A name in the working folder that no file has."""
    stem = "".join(character if character.isalnum() else "_" for character in room)
    return _first_unused(Path(), f"{stem}-{steps}", ".jsonl")


def _first_unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f'-{copy}' * (copy > 1)}{suffix}" for copy in itertools.count(1))
    return next(path for path in paths if not path.exists() and not path.is_symlink())
