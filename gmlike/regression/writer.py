"""Writing a trace while a game plays."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Literal, TextIO

from gmlike.engine.world import World
from gmlike.errors import GameError, InputError, Place
from gmlike.profile import Profile
from gmlike.regression.encoding import Json, encode
from gmlike.regression.output import FileOutput, StreamOutput
from gmlike.regression.players import Controls
from gmlike.regression.watching import Watch, Watcher
from gmlike.values import Value

FORMAT_VERSION = 1
Ending = Literal["steps", "game_end", "closed", "error"]


class TraceWriter:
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
        self, destination: Path | TextIO, source: Path, *, watches: Sequence[Watch] = (), room: str | None = None
    ) -> None:
        with suppress(OSError):
            if isinstance(destination, Path) and destination.samefile(source):
                raise InputError("is the game itself; write the trace to another file", Place(str(destination)))
        self._source = _relative(source, destination.parent if isinstance(destination, Path) else Path())
        self._watches = watches
        self._room = room
        self._output = FileOutput(destination) if isinstance(destination, Path) else StreamOutput(destination)
        self._watcher: Watcher | None = None
        self._step = 0
        self._controls = Controls()
        self._probes: list[Json] = []
        # The newest line waits here, since only what comes next shows whether it is the last.
        self._held: dict[str, Json] | None = None
        self._finished = False

    def attach(self, world: World) -> None:
        """Begin with a World in which nothing has run yet."""
        self._world = world
        self._watcher = Watcher(world, self._watches)
        world.console.on_probe = self._note_probe
        self._room_now = self._room or world.game.chosen_room or world.game.rooms[0].name
        usual = asdict(Profile())
        header = {"gmlike_trace": FORMAT_VERSION, "source": self._source, "seed": world.seed}
        for setting, value in asdict(world.profile).items():
            if setting in ("collision", "target") or value != usual[setting]:
                header[setting] = value
        if self._room is not None:
            header["room"] = self._room
        if self._watches:
            header["watch"] = [str(watch) for watch in self._watches]
        self._hold(header)

    def record(self) -> None:
        """Add the step just played; the first call is step 0, after Room Start."""
        assert self._watcher is not None, "attach a World first"
        with self._world.playing:
            changes = self._watcher.changes()
        self._add_step(changes)

    def finish(self, ending: Ending) -> None:
        """Mark the last step as the end. A game that has ended itself ends in `game_end`, whatever is given."""
        assert self._watcher is not None and self._held is not None, "record a step first"
        self._held["end"] = "game_end" if self._world.ended else ending
        self._finished = True
        for sentence in self._watcher.unseen():
            self._world.console.notice(sentence)

    def __enter__(self) -> TraceWriter:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        written = False
        try:
            if isinstance(error, Exception) and self._watcher is not None and not self._finished:
                self._add_failed_step(self._watcher, error)
            self._hold(None)
            written = True
        finally:
            self._output.close(succeeded=written and self._finished and error is None)

    def _note_probe(self, values: tuple[Value, ...]) -> None:
        self._probes.append([encode(value) for value in values])

    def _add_step(self, changes: dict[str, Json]) -> None:
        line: dict[str, Json] = {"step": self._step}
        before, self._controls = self._controls, Controls.of(self._world)
        if player_did := self._controls.changes(before):
            line["input"] = player_did
        if (room := self._world.rooms.current.name) != self._room_now:
            line["room"] = self._room_now = room
        line |= changes
        if self._probes:
            line["probes"] = self._probes
        self._step, self._probes = self._step + 1, []
        self._hold(line)

    def _add_failed_step(self, watcher: Watcher, error: Exception) -> None:
        changes: dict[str, Json] = {}
        # The game stopped half way, so looking at it may fail too; the first fault is the one to report.
        with suppress(Exception):
            changes = watcher.changes()
        self._add_step(changes)
        message = error.message if isinstance(error, (GameError, InputError)) else type(error).__name__
        assert self._held is not None
        self._held |= {"error": message, "end": "error"}

    def _hold(self, line: dict[str, Json] | None) -> None:
        ready, self._held = self._held, line
        if ready is not None:
            self._output.write(json.dumps(ready, allow_nan=False))


def _relative(source: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(source.resolve(), folder.resolve())).as_posix()
    except ValueError:
        # On Windows, no relative path leads to another drive.
        return source.resolve().as_posix()
