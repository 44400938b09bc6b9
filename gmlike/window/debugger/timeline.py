"""Seeking in a session: restore a keyframe, then replay the recorded input."""

from __future__ import annotations

import time
from typing import TypeAlias

from gmlike.engine.drawing.histories import GpuPixels
from gmlike.errors import GameError
from gmlike.regression.scenes import Change
from gmlike.session import Session
from gmlike.terminal import to_standard_error
from gmlike.window.debugger.call_sites import CallSites
from gmlike.window.debugger.code_scan import CodeScan
from gmlike.window.debugger.history import History
from gmlike.window.debugger.keyframes import Keyframes
from gmlike.window.debugger.launch import LaunchConfig, discard
from gmlike.window.debugger.step_log import AssignmentHook, StepLog

# The user's drags and changed values, by the step after which they were made.
Edits: TypeAlias = dict[int, list[Change]]


class Timeline:
    """A session, with the keyframes and edits needed to rewind and replay it. `before` is that of an older version."""

    def __init__(self, session: Session, launch: LaunchConfig, before: Timeline | None = None) -> None:
        self.session = session
        self.launch = launch
        self.scan = CodeScan(launch.game)
        self.edits: Edits = {step: [*changes] for step, changes in before.edits.items()} if before else {}
        self.history: History = History(before.history.graphed if before else None)
        # The current step's log, if it was logged.
        self.log: StepLog | None = None
        # Whether the World must be restored before it plays on, for example after a step that failed half way.
        self.is_stale = False
        self.step_seconds = 0.0
        self.hook = AssignmentHook()
        self._seconds_played = 0.0
        self._begin()

    @property
    def unedited_log(self) -> StepLog | None:
        """The current step's log, unless the user has changed the game since."""
        return None if self.session.played in self.edits else self.log

    def _begin(self) -> None:
        self.keyframes, self._sites = Keyframes(self.session.world), CallSites()
        self._take_keyframe()
        self._replay_edits()

    def play(self, *, logs: bool, is_open: bool = True) -> None:
        """Play the next step, and log it if asked. Only an open debugger keeps its history, and takes keyframes."""
        session, world = self.session, self.session.world
        world.console.output = discard if session.played < session.input_log.length else to_standard_error
        self.log, self.is_stale = StepLog(self._sites, self.scan.speeds) if logs else None, True
        scenery, start = world.scenery, time.process_time()
        try:
            if self.log:
                self.hook.install(world)
                self.hook.log = self.log.cause_log
                self.log.watch(session.step)
            else:
                session.step()
        finally:
            world.console.output, self.hook.log = to_standard_error, None
        self.is_stale, self.step_seconds = False, time.process_time() - start
        self._seconds_played += self.step_seconds
        if session.played in self.keyframes.by_step:
            self._seconds_played = 0.0
        elif is_open and self.keyframes.is_due(self._seconds_played):
            self._take_keyframe()
        if is_open:
            self.history.add(session.played, world, self.log, has_entered_room=world.scenery is not scenery)
        self._replay_edits()

    def prepare(self, goal: int) -> None:
        """Restore the best state from which to play up to a step, unless that is the present one."""
        if self.is_stale or not (self.keyframes.latest_before(goal) or 0) <= self.session.played <= goal:
            self.restore_before(goal)

    def restore_before(self, goal: int) -> None:
        """Go back to the last keyframe before a step. With none, start a new World."""
        session = self.session
        if (step := self.keyframes.latest_before(goal)) is None:
            read_pixels = session.world.part(GpuPixels).read
            session.world, session.played = self.launch.start(), 0
            session.world.part(GpuPixels).read = read_pixels
            session.world.console.output = to_standard_error
            self.hook.remove()
            self._begin()
        else:
            session.world.restore(self.keyframes.by_step[step].snapshot)
            session.played, self._seconds_played = step, 0.0
            self._replay_edits()
        # The trace written so far may no longer match the run, so drop the writer. It is rewritten at the end.
        self.log, self.is_stale, session.writer = None, False, None

    def discard_after(self, step: int) -> None:
        """Discard the later steps. A script's input is kept, since the script would repeat it."""
        session = self.session
        later_edits = [each for each in self.edits if each > step]
        for each in later_edits:
            del self.edits[each]
        if later_edits or (session.player is None and session.input_log.length > step):
            self._forget_after(step)
        if session.player is None:
            session.input_log.truncate(step)

    def _forget_after(self, step: int) -> None:
        self.keyframes.forget_after(step)
        self.history.forget_after(step)

    def edit(self, change: Change) -> None:
        """Make a change, now and whenever this step is replayed. Raises GameError if it does not fit the game."""
        self._apply(change)
        changes = self.edits.setdefault(self.session.played, [])
        # A drag makes one change after another. Others must all be kept, since setting a speed changes the rest.
        if changes and _dragged(change) and _dragged(change) == _dragged(changes[-1]):
            changes.pop()
        changes.append(change)
        self._forget_after(self.session.played)
        self.session.writer = None

    def undo_edits(self) -> None:
        """Forget every edit. The caller must then seek to the current step again."""
        self._forget_after(min(self.edits))
        self.edits.clear()
        self.is_stale = True

    def _take_keyframe(self) -> None:
        self._seconds_played = 0.0
        try:
            self.keyframes.take(self.session.played)
        except GameError as error:
            self.session.world.console.notice(f"rewinding will be slow: {error.message}")

    def _apply(self, change: Change) -> None:
        with self.session.world.playing:
            change.apply(self.session.world)

    def _replay_edits(self) -> None:
        step, kept = self.session.played, []
        for change in self.edits.pop(step, ()):
            try:
                self._apply(change)
                kept.append(change)
            except GameError as error:
                self.session.world.console.notice(f"your change at step {step} is dropped, since {error.message}")
        if kept:
            self.edits[step] = kept


def _dragged(change: Change) -> tuple[str, int] | None:
    """The instance that a change moves, if that is all that it does."""
    return (change.name, change.nth) if [name for name, _ in change.variables] == ["x", "y"] else None
