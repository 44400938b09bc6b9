"""Seeking in a session: restore a keyframe, then replay the recorded input."""

from __future__ import annotations

import time
from typing import TypeAlias

from gmlike.engine.drawing.commands import Point
from gmlike.engine.drawing.histories import GpuPixels
from gmlike.engine.instance import Instance
from gmlike.errors import GameError
from gmlike.session import Session
from gmlike.terminal import to_standard_error
from gmlike.window.debugger.keyframes import Keyframes
from gmlike.window.debugger.launch import LaunchConfig, discard
from gmlike.window.debugger.query_log import QueryLog
from gmlike.window.debugger.selection import InstanceKey, find, key_of

# Where the user dragged instances to, by the step after which they were dragged.
Drags: TypeAlias = dict[int, dict[InstanceKey, Point]]


class Timeline:
    """A session, with the keyframes and drags needed to rewind and replay it."""

    def __init__(self, session: Session, launch: LaunchConfig, drags: Drags | None = None) -> None:
        self.session = session
        self.launch = launch
        self.drags: Drags = {} if drags is None else drags
        # The current step's queries, if they were logged.
        self.log: QueryLog | None = None
        # Whether the World must be restored before it plays on, for example after a step that failed half way.
        self.is_stale = False
        self.step_seconds = 0.0
        self._seconds_played = 0.0
        self._begin()

    def _begin(self) -> None:
        self.keyframes = Keyframes(self.session.world)
        self._take_keyframe()
        self._replay_drags()

    def play(self, *, log_queries: bool, may_keyframe: bool = True) -> None:
        """Play the next step, optionally logging its queries and taking a keyframe if one is due."""
        session, world = self.session, self.session.world
        world.console.output = discard if session.played < session.input_log.length else to_standard_error
        self.log, self.is_stale, start = QueryLog() if log_queries else None, True, time.process_time()
        try:
            if self.log:
                self.log.watch(session.step)
            else:
                session.step()
        finally:
            world.console.output = to_standard_error
        self.is_stale, self.step_seconds = False, time.process_time() - start
        self._seconds_played += self.step_seconds
        if session.played in self.keyframes.by_step:
            self._seconds_played = 0.0
        elif may_keyframe and self.keyframes.is_due(self._seconds_played):
            self._take_keyframe()
        self._replay_drags()

    def prepare(self, goal: int) -> None:
        """Restore the best state from which to play up to a step. With no keyframe before it, start a new World."""
        session, step = self.session, self.keyframes.latest_before(goal)
        if not self.is_stale and (step or 0) <= session.played <= goal:
            return
        if step is None:
            read_pixels = session.world.part(GpuPixels).read
            session.world, session.played = self.launch.start(), 0
            session.world.part(GpuPixels).read = read_pixels
            session.world.console.output = to_standard_error
            self._begin()
        else:
            session.world.restore(self.keyframes.by_step[step].snapshot)
            session.played, self._seconds_played = step, 0.0
            self._replay_drags()
        # The trace written so far may no longer match the run, so drop the writer. It is rewritten at the end.
        self.log, self.is_stale, session.writer = None, False, None

    def branch(self) -> None:
        """Discard the steps after the current one. A script's input is kept, since the script would repeat it."""
        session = self.session
        later_drags = [step for step in self.drags if step > session.played]
        for step in later_drags:
            del self.drags[step]
        if session.player is None:
            session.input_log.truncate(session.played)
        if later_drags or session.player is None:
            self.keyframes.forget_after(session.played)

    def drag(self, instance: Instance, x: float, y: float) -> None:
        """Move an instance, now and whenever this step is replayed."""
        instance.x, instance.y = x, y
        self.drags.setdefault(self.session.played, {})[key_of(instance)] = x, y
        self.keyframes.forget_after(self.session.played)
        self.session.writer = None

    def undo_drags(self) -> None:
        """Forget every drag. The caller must then seek to the current step again."""
        self.keyframes.forget_after(min(self.drags))
        self.drags.clear()
        self.is_stale = True

    def _take_keyframe(self) -> None:
        self._seconds_played = 0.0
        try:
            self.keyframes.take(self.session.played)
        except GameError as error:
            self.session.world.console.notice(f"rewinding will be slow: {error.message}")

    def _replay_drags(self) -> None:
        for key, position in self.drags.get(self.session.played, {}).items():
            if instance := find(self.session.world, key):
                instance.x, instance.y = position
