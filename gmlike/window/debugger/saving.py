"""Writing what has happened as a trace, by playing it again in a World of its own."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path

from gmlike.regression.recording import Ending
from gmlike.regression.writer import TraceWriter
from gmlike.window.debugger.origin import Origin
from gmlike.window.session import Session
from gmlike.window.tape import Tape


def write_trace(path: Path, origin: Origin, tape: Tape, steps: int, ending: Ending = "steps") -> Iterator[int]:
    """Write the first so many steps, pausing after each with its number."""
    with TraceWriter(path, origin.source, room=origin.room) as writer:
        session = Session(origin.start(writer.attach), writer=writer, limit=steps, tape=tape)
        writer.record()
        while not session.over:
            session.step()
            yield session.played
        writer.finish(ending)


def unused_path(room: str, steps: int) -> Path:
    """A name in the working folder that no file has."""
    stem = "".join(character if character.isalnum() else "_" for character in room)
    paths = (Path(f"{stem}-{steps}{f'-{copy}' * (copy > 1)}.jsonl") for copy in itertools.count(1))
    return next(path for path in paths if not path.exists() and not path.is_symlink())
