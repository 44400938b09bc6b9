"""The debugger's state, and what each action and each moment does to it."""

from __future__ import annotations

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from gmlike.engine.host.files import Files
from gmlike.engine.instance import Instance
from gmlike.regression.reader import Trace
from gmlike.session import LONGEST_BURST, Session
from gmlike.terminal import to_standard_error
from gmlike.window.debugger.bindings import Action, Bindings
from gmlike.window.debugger.ghosts import Ghost, Ghosts
from gmlike.window.debugger.keyframes import collect_garbage
from gmlike.window.debugger.origin import Origin
from gmlike.window.debugger.save_folder import HeldSaveFolder
from gmlike.window.debugger.saving import replace_trace, unused_path, write_trace
from gmlike.window.debugger.selection import Selection
from gmlike.window.debugger.sources import SourceWatcher
from gmlike.window.debugger.timeline import Timeline
from gmlike.window.debugger.wording import error_report

SLOWNESSES = (1, 2, 4, 10)
_NOTICE_SECONDS = 5
_MOST_STEPS_AT_ONCE = 8


class Fault(NamedTuple):
    """An error on show."""

    title: str
    report: str
    # What failed. After "reload", the files hold code that the game on show is not running.
    kind: Literal["step", "reload", "saving"]


class Debugger:
    """Plays a session under the user's control. An `unattended` one ends the run where another would pause."""

    def __init__(
        self, session: Session, origin: Origin, trace: Trace | None = None, *, unattended: bool = False
    ) -> None:
        self.session = session
        self.bindings = Bindings(origin.game)
        self.selection = Selection()
        self.is_open = False
        self.paused = False
        self.slowness = 1
        self.fault: Fault | None = None
        self.notice = ""
        # What a long job is doing, and how far it has got.
        self.progress = ""
        # The step to reach, when it is not the one on show.
        self.goal: int | None = None
        # A script's last step, after which the user may take over.
        self.script_end = None if unattended else session.limit
        self.is_finished = False
        self._unattended = unattended
        session.limit = session.limit if unattended else None
        self._save_folder = HeldSaveFolder(session.world.part(Files), origin.saves)
        self.timeline = Timeline(session, origin)
        self._sources = SourceWatcher(origin)
        self._ghosts = Ghosts(trace.lines()) if trace else None
        self._job: Iterator[str] | None = None
        self._owed_steps = self._notice_seconds = 0.0
        self._had_left = False

    @property
    def last_step(self) -> int:
        """The latest step whose input is known."""
        return max(self.session.input_log.length, self.script_end or 0)

    @property
    def is_playing(self) -> bool:
        """Whether the game is running on by itself."""
        return not self.paused and self.goal is None and self._job is None

    @property
    def has_failed(self) -> bool:
        """Whether an error is on show."""
        return self.fault is not None

    def ghosts(self) -> list[Ghost]:
        """Those of the step on show."""
        return self._ghosts.at(self.session.played, self.session.world) if self._ghosts else []

    def say(self, notice: str) -> None:
        """Show a line until the next action, or for a few seconds of play."""
        self.notice, self._notice_seconds = notice, _NOTICE_SECONDS

    def toggle_pause(self) -> None:
        """Pause, or play on. Playing on from the past gives up the old future."""
        if self.paused:
            self.paused, self._owed_steps, self._had_left = False, 0.0, any(g.is_left for g in self.ghosts())
            self._leave_step()
        elif self.timeline.log is None and self.session.played:
            self.step_by(1)
        else:
            self.paused = True

    def shut(self) -> None:
        """Play on at full speed, watching nothing and keeping only the input. An error opens the debugger again."""
        if self.paused:
            self.toggle_pause()
        self.is_open, self.slowness = False, 1

    def step_by(self, steps: int) -> None:
        """Pause so many steps on, or back."""
        self.go_to((self.session.played if self.goal is None else self.goal) + steps)

    def go_to(self, step: int) -> None:
        """Pause at a step."""
        self.paused, self.goal = True, max(step, 0)
        self._leave_step()

    def slow_down(self) -> None:
        """Go to the next speed."""
        self.slowness = SLOWNESSES[(SLOWNESSES.index(self.slowness) + 1) % len(SLOWNESSES)]

    def drag(self, instance: Instance, x: float, y: float) -> None:
        """Move an instance of the paused game."""
        if self.paused and self.goal is None and self._job is None and instance in self.session.world.roster.active:
            self.timeline.drag(instance, x, y)

    def undo_drags(self) -> None:
        """Show this step as it would be had nothing been dragged."""
        had_drags = bool(self.timeline.drags)
        if had_drags:
            self.timeline.undo_drags()
            self.step_by(0)
        self.say("Every drag is undone." if had_drags else "Nothing has been dragged.")

    def save(self) -> None:
        """Write the steps up to the one on show as a trace, in the working folder."""
        if (step := self._first_drag()) is not None:
            undo = self.bindings.names[Action.UNDO]
            self.say(f"Not saved: a trace cannot hold the drag at step {step}. {undo} undoes every drag.")
        elif self.fault and self.fault.kind == "reload":
            self.say("Not saved: the game on show is not the one in the files. Mend the error first.")
        elif self._job is None:
            self._job = self._saving()

    def tick(self, seconds: float) -> bool:
        """Do what falls due in so much time, and say whether there may be something new to show."""
        if self.is_open and self._job is None and (name := self._sources.saved(seconds)):
            self._job = self._reloading(name)
        if self._job is not None:
            deadline = time.perf_counter() + LONGEST_BURST
            while (progress := next(self._job, "")) and time.perf_counter() < deadline:
                pass
            self.progress, self._job = progress, self._job if progress else None
        elif self.goal is not None:
            self._approach_goal()
        else:
            return not self.paused and self._play(seconds)
        return True

    def settle(self) -> None:
        """Finish whatever is under way."""
        while self._job is not None or self.goal is not None:
            self.tick(0)

    def close(self) -> None:
        """Finish, and give the save folder the files of the step on show."""
        self.settle()
        self._save_folder.update(self.session.world.part(Files))

    def write_recording(self, path: Path) -> None:
        """Write the run that led to the step on show, as far as a trace can hold it."""
        steps = self.session.played
        if (dragged := self._first_drag()) is not None:
            steps = dragged
            to_standard_error(f"gmlike: {path} stops at step {steps}, since a trace cannot hold the drag made there")
        has_failed_step = dragged is None and self.fault is not None and self.fault.kind == "step"
        replace_trace(path, self.timeline.origin, self.session.input_log, steps + has_failed_step)

    def _first_drag(self) -> int | None:
        return min((step for step in self.timeline.drags if step <= self.session.played), default=None)

    def _leave_step(self) -> None:
        self.notice = ""
        if self.fault and self.fault.kind != "reload":
            self.fault = None

    def _play(self, seconds: float) -> bool:
        session, timeline = self.session, self.timeline
        if timeline.is_spoiled:
            self.step_by(0)
            return True
        if session.over:
            self._stop_if_due()
            return True
        self._notice_seconds -= seconds
        self.notice = self.notice if self._notice_seconds > 0 else ""
        self._owed_steps += seconds * session.world.clock.speed / self.slowness
        affordable = max(int(LONGEST_BURST / (timeline.step_seconds + 1e-6)), 1)
        count = min(int(self._owed_steps), affordable, session.most_at_once or _MOST_STEPS_AT_ONCE)
        if (end := session.limit or self.script_end or 0) > session.played:
            count = min(count, end - session.played)
        self._owed_steps = min(self._owed_steps - count, 1)
        if count:
            timeline.branch()
            timeline.keyframes.tidy()
        for left in reversed(range(count)):
            if not self._step(watched=self.is_open and not left) or self._stop_if_due():
                break
        return count > 0

    def _step(self, *, watched: bool) -> bool:
        session = self.session
        if self.script_end is not None and session.played >= self.script_end:
            session.player = self.script_end = None
            if session.live_input:
                # What was pressed while the script played was not meant for the game.
                session.live_input.read()
        try:
            self.timeline.play(watched=watched, kept=self.is_open)
        except Exception as error:  # A Python object may raise anything.
            self._fail(
                Fault(f"Step {session.played + 1} failed. This is the step before.", error_report(error), "step")
            )
            self.goal, self.is_finished = session.played, self._unattended
            return False
        return True

    def _stop_if_due(self) -> bool:
        session = self.session
        left = next((ghost for ghost in self.ghosts() if ghost.is_left), None) if self.is_open else None
        has_just_left, self._had_left = left is not None and not self._had_left, left is not None
        if has_just_left:
            self.selection.choose(left and left.live)
            self.say(f"Step {session.played} leaves the recording: {left}.")
        elif session.world.ended:
            self.say(f"The game ended at step {session.played}.")
        elif session.played == self.script_end:
            self.say("The recording ends here. Play on to take over.")
        elif not session.over:
            return False
        self.is_open, self.paused, self.is_finished = True, True, self._unattended
        if self.timeline.log is None and session.played and not self._unattended:
            # Once more, to see its queries.
            self.timeline.is_spoiled, self.goal = True, session.played
        return True

    def _approach_goal(self) -> None:
        assert self.goal is not None
        session, deadline = self.session, time.perf_counter() + LONGEST_BURST
        try:
            self.timeline.prepare(self.goal)
        except Exception as error:  # Python files are run afresh, and may have been changed.
            self._fail(Fault("The game cannot be started again.", error_report(error), "reload"))
            self.goal = None
            return
        while session.played < self.goal and not session.over:
            if not self._step(watched=session.played + 1 == self.goal):
                return
            if session.played < self.goal and time.perf_counter() > deadline:
                return
        self.goal = None
        self.is_finished |= self._unattended and session.over

    def _fail(self, fault: Fault) -> None:
        to_standard_error(fault.report)
        self.fault, self.is_open, self.paused, self.notice = fault, True, True, ""

    def _reloading(self, name: str) -> Iterator[str]:
        session, old = self.session, self.timeline
        collect_garbage()
        try:
            origin = old.origin.read_again()
            self._sources.follow(origin)
            trial = Session(origin.start(), limit=session.played, input_log=session.input_log)
            timeline = Timeline(trial, origin, old.drags)
            while not trial.over:
                timeline.play(watched=trial.played + 1 == session.played)
                yield f"Reloading {name}: step {trial.played} of {session.played}"
        except Exception as error:  # A Python file may raise anything.
            self._fail(Fault(f"{name} fails. This is the last good state.", error_report(error), "reload"))
            return
        self.selection.carry(session.world, trial.world)
        session.world, session.played, session.writer = trial.world, trial.played, None
        session.world.console.output = to_standard_error
        timeline.session, self.timeline, self.fault = session, timeline, None
        self.bindings = Bindings(origin.game)
        self.say(f"Reloaded {name} and replayed to step {session.played}.")

    def _saving(self) -> Iterator[str]:
        session, steps = self.session, self.session.played
        try:
            path = unused_path(session.world.rooms.current.name, steps)
            for step in write_trace(path, self.timeline.origin, session.input_log, steps):
                yield f"Saving {path}: step {step} of {steps}"
        except Exception as error:  # The disk may refuse, and a Python object may raise anything.
            self._fail(Fault("The trace was not saved.", error_report(error), "saving"))
        else:
            self.say(f"Saved {path}. Check it with: gmlike verify {path}")
            to_standard_error(f"gmlike: saved {path}")
