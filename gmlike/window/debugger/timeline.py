"""Moving a session through time: back to a keyframe, then forward on the recorded input."""

from __future__ import annotations

import time
from typing import NamedTuple, TypeAlias

from gmlike.engine.instance import Instance
from gmlike.errors import GameError
from gmlike.session import Session
from gmlike.terminal import to_standard_error
from gmlike.window.debugger.keyframes import Keyframes, collect_garbage
from gmlike.window.debugger.origin import Origin, discard
from gmlike.window.debugger.query_log import QueryLog
from gmlike.window.debugger.selection import Name, find, name_of


class Spot(NamedTuple):
    """Where an instance was put by hand."""

    x: float
    y: float


# By the step after which they were made.
Drags: TypeAlias = dict[int, dict[Name, Spot]]


class Timeline:
    """A session, with what it takes to go back in it."""

    def __init__(self, session: Session, origin: Origin, drags: Drags | None = None) -> None:
        self.session = session
        self.origin = origin
        self.drags: Drags = {} if drags is None else drags
        # Of the step on show, if it was watched.
        self.log: QueryLog | None = None
        # Whether the World is not what the record says, as after a step that stopped half way.
        self.is_spoiled = False
        self.step_seconds = 0.0
        self._seconds_played = 0.0
        self._begin()

    def _begin(self) -> None:
        self.keyframes = Keyframes(self.session.world)
        self._keep()
        self._replay_drags()

    def play(self, *, watched: bool, kept: bool = True) -> None:
        """Play the next step. A `watched` one logs its queries, and a `kept` one may become a keyframe."""
        session, world = self.session, self.session.world
        world.console.output = discard if session.played < session.input_log.length else to_standard_error
        self.log, self.is_spoiled, start = QueryLog() if watched else None, True, time.process_time()
        try:
            if self.log:
                self.log.watch(session.step)
            else:
                session.step()
        finally:
            world.console.output = to_standard_error
        self.is_spoiled, self.step_seconds = False, time.process_time() - start
        self._seconds_played += self.step_seconds
        if session.played in self.keyframes.by_step:
            self._seconds_played = 0.0
        elif kept and self.keyframes.is_due(self._seconds_played):
            self._keep()
        self._replay_drags()

    def prepare(self, goal: int) -> None:
        """Go to the best place from which to play up to a step. With no keyframe before it, that is a new World."""
        session, step = self.session, self.keyframes.latest_before(goal)
        if not self.is_spoiled and (step or 0) <= session.played <= goal:
            return
        if step is None:
            collect_garbage()
            session.world, session.played = self.origin.start(), 0
            session.world.console.output = to_standard_error
            self._begin()
        else:
            session.world.restore(self.keyframes.by_step[step].snapshot)
            session.played, self._seconds_played = step, 0.0
            self._replay_drags()
        # What was streamed may not be what happens now, so a recording is made afresh at the end.
        self.log, self.is_spoiled, session.writer = None, False, None

    def branch(self) -> None:
        """Give up the future. A script's input stays, since it would come again."""
        session = self.session
        later_drags = [step for step in self.drags if step > session.played]
        for step in later_drags:
            del self.drags[step]
        if session.player is None:
            session.input_log.cut(session.played)
        if later_drags or session.player is None:
            self.keyframes.forget_after(session.played)

    def drag(self, instance: Instance, x: float, y: float) -> None:
        """Put an instance somewhere, now and whenever this step is passed again."""
        instance.x, instance.y = x, y
        self.drags.setdefault(self.session.played, {})[name_of(instance)] = Spot(x, y)
        self.keyframes.forget_after(self.session.played)
        self.session.writer = None

    def undo_drags(self) -> None:
        """Forget every drag. The present step must then be reached again."""
        self.keyframes.forget_after(min(self.drags))
        self.drags.clear()
        self.is_spoiled = True

    def _keep(self) -> None:
        self._seconds_played = 0.0
        try:
            self.keyframes.take(self.session.played)
        except GameError as error:
            self.session.world.console.notice(f"rewinding will be slow: {error.message}")

    def _replay_drags(self) -> None:
        for name, spot in self.drags.get(self.session.played, {}).items():
            if instance := find(self.session.world, name):
                instance.x, instance.y = spot
