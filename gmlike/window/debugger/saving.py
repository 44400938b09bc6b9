"""Writes the run so far as a trace, by replaying it in a new World."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path

from gmlike.errors import InputError, Place
from gmlike.regression.recording import Ending
from gmlike.regression.scenes import SceneLog
from gmlike.regression.writer import TraceWriter
from gmlike.session import Session
from gmlike.window.debugger.timeline import Timeline


def write_trace(path: Path, timeline: Timeline, steps: int, ending: Ending = "steps") -> Iterator[int]:
    """Write steps 0 to `steps`, yielding each one's number after it. An edit is the next step's scene."""
    launch, input_log = timeline.launch, timeline.session.input_log
    with TraceWriter(path, launch.source, room=launch.room) as writer:
        session = Session(launch.start(writer.attach), writer=writer, limit=steps, input_log=input_log)
        writer.record()
        yield 0
        while not session.over:
            if changes := timeline.edits.get(session.played):
                session.world.part(SceneLog).apply(tuple(changes))
            session.step()
            yield session.played
        writer.finish(ending)


def replace_trace(path: Path, timeline: Timeline, steps: int) -> None:
    """Rewrite a recording. An error in its last step is recorded; any other failure leaves the old file as it is."""
    if path.exists() and not path.is_file():
        raise InputError("is not a file, so it keeps only the steps before the first rewind", Place(str(path)))
    path = path.resolve()
    draft, written = _first_unused(path.parent, path.name, ".again"), -1
    try:
        for step in write_trace(draft, timeline, steps, "closed"):
            written = step
    except Exception as error:  # A Python object may raise anything.
        if isinstance(error, InputError) or written != steps - 1 or not draft.exists():
            draft.unlink(missing_ok=True)
            raise
    draft.replace(path)


def unused_path(room: str, steps: int) -> Path:
    """A path for a new trace in the working folder."""
    stem = "".join(character if character.isalnum() else "_" for character in room)
    return _first_unused(Path(), f"{stem}-{steps}", ".jsonl")


def _first_unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f'-{copy}' * (copy > 1)}{suffix}" for copy in itertools.count(1))
    return next(path for path in paths if not path.exists() and not path.is_symlink())
