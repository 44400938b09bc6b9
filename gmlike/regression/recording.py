"""Turning a running World into the lines of a trace."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Literal, TypeAlias

from gmlike.engine.host.dialogs import Dialogs
from gmlike.engine.world import World
from gmlike.errors import GameError, InputError
from gmlike.regression.detail import Detail
from gmlike.regression.encoding import Json, encode
from gmlike.regression.players import Controls
from gmlike.regression.scenes import SceneLog
from gmlike.regression.watching import Watch, Watcher
from gmlike.values import Value

Ending = Literal["steps", "game_end", "closed", "error"]
# One step of a trace.
Line: TypeAlias = dict[str, Json]

_read_input = attrgetter("keyboard.held", "keyboard.typed", "mouse.x", "mouse.y", "mouse.held", "mouse.wheel")


class Recorder:
    """Records a World. Create it before any game code runs, and call `line` after Room Start and after each step."""

    def __init__(
        self,
        world: World,
        watches: Sequence[Watch] = (),
        room: str | None = None,
        *,
        children: bool = True,
        sampled: Collection[int] | None = None,
        detail: Detail = Detail.FULL,
    ) -> None:
        self.world = world
        # The steps at which values are recorded. None means every step.
        self._sampled = None if sampled is None else frozenset(sampled)
        self.watcher = Watcher(world, watches, children=children, detail=detail)
        self.watcher.listen()
        # The number of the next line.
        self.step = 0
        self._controls = Controls()
        self._input: tuple[object, ...] = ()
        self._scenes = world.part(SceneLog)
        self._dialogs = world.part(Dialogs)
        self._stand_ins_noted = 0
        self._probes: list[Json] = []
        self._room = room or world.game.chosen_room or world.game.rooms[0].name
        world.console.on_probe = self._record_probe
        self._prepare_step()

    def _record_probe(self, values: tuple[Value, ...]) -> None:
        self._probes.append([encode(value) for value in values])

    def line(self) -> Line:
        """The trace line for the step just played."""
        line = self._begin_line()
        self._add_values(line)
        return self._end_line(line)

    def failed_line(self, error: Exception) -> Line:
        """The trace's last line, for a step that an error stopped."""
        line = self._begin_line()
        # The game stopped half way, so reading its variables may fail too. Report the first error.
        with suppress(Exception):
            self._add_values(line)
        message = error.message if isinstance(error, (GameError, InputError)) else type(error).__name__
        return self._end_line(line) | {"error": message, "end": "error"}

    def ending(self, otherwise: Ending) -> Ending:
        """The `end` of a run that stops here."""
        return "game_end" if self.world.ended else otherwise

    def _add_values(self, line: Line) -> None:
        if self._sampled is None or self.step in self._sampled:
            self.watcher.add_changes(line)
        self.watcher.add_sounds(line)

    def _prepare_step(self) -> None:
        if self._sampled is not None and self.watcher.calls:
            self.watcher.calls.keeps_drawing = self.step in self._sampled

    def _begin_line(self) -> Line:
        world, before = self.world, self._controls
        line: Line = {"step": self.step}
        now = _read_input(world), self._scenes.latest, self._dialogs.latest
        # Fast path: most steps have no new input, so avoid building a Controls for them.
        if now != self._input or before.gamepads or before.continued() is not before or world.gamepads.changed:
            self._input, self._controls = now, Controls.of(world)
            if changes := self._controls.changes(before):
                line["input"] = changes
        if (room := world.rooms.current.name) != self._room:
            line["room"] = self._room = room
        return line

    def _end_line(self, line: Line) -> Line:
        if self._probes:
            line["probes"], self._probes = self._probes, []
        if len(used := self.world.console.stand_ins) > self._stand_ins_noted:
            line["stand_ins"], self._stand_ins_noted = used[self._stand_ins_noted :], len(used)
        self.step += 1
        self._prepare_step()
        return line
