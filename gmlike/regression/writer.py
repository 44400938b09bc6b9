"""Writing a trace while a game plays."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TextIO

from gmlike.engine.world import World
from gmlike.regression.headers import header_of, relative
from gmlike.regression.output import FileOutput, StreamOutput
from gmlike.regression.recording import Ending, Line, Recorder
from gmlike.regression.watching import Watch

# Writing lines in batches is faster. A killed process loses at most this many.
BATCH_SIZE = 30


class TraceWriter(AbstractContextManager["TraceWriter"]):
    """Streams a trace to a file or a stream. An exception that leaves the `with` block ends the trace in `error`.

    with TraceWriter(path, source) as writer:
        world = loading.start(game, prepare=writer.attach)
        writer.record()
        while playing:
            world.step()
            writer.record()
        writer.finish("closed")
    """

    def __init__(
        self,
        destination: Path | TextIO,
        source: Path,
        *,
        watches: Sequence[Watch] = (),
        room: str | None = None,
        sampled: Collection[int] | None = None,
    ) -> None:
        self._source = relative(source, destination.parent if isinstance(destination, Path) else Path())
        self._watches = watches
        self._room = room
        self._sampled = sampled
        self._output = FileOutput(destination) if isinstance(destination, Path) else StreamOutput(destination)
        self._recorder: Recorder | None = None
        # Lines not yet written. The newest always stays here, since it needs an `end` if it turns out to be the last.
        self._pending: list[Line] = []
        self._finished = False

    def attach(self, world: World) -> None:
        """Start recording a World in which nothing has run yet."""
        self._recorder = Recorder(world, self._watches, self._room, sampled=self._sampled)
        self._pending.append(header_of(world, self._source, self._watches, self._room, sampled=self._sampled))

    def record(self) -> None:
        """Add the step just played; the first call is step 0, after Room Start."""
        assert self._recorder is not None, "attach a World first"
        line = self._recorder.line()
        if len(self._pending) < BATCH_SIZE:
            self._pending.append(line)
        else:
            ready, self._pending = self._pending, [line]
            self._output.write(ready)

    def finish(self, ending: Ending) -> None:
        """Mark the last step as the end. If the game ended itself, `game_end` overrides `ending`."""
        assert self._recorder is not None and self._recorder.step, "record a step first"
        self._pending[-1]["end"] = self._recorder.ending(ending)
        self._finished = True
        for message in self._recorder.watcher.probable_typos():
            self._recorder.world.console.notice(f"--{message}")

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        succeeded = False
        try:
            if isinstance(error, Exception) and self._recorder is not None and not self._finished:
                self._pending.append(self._recorder.failed_line(error))
            self._output.write(self._pending)
            succeeded = self._finished and error is None
        finally:
            self._output.close(succeeded=succeeded)
