"""The debugger's state, and how user actions and the passing of time change it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from gmlike import loading
from gmlike.engine.drawing.histories import GpuPixels
from gmlike.engine.host.files import Files
from gmlike.engine.instance import Instance
from gmlike.errors import GameError
from gmlike.regression.reader import Trace
from gmlike.regression.scenes import Change, check_storable
from gmlike.session import MAX_BURST_SECONDS, Session
from gmlike.terminal import to_standard_error
from gmlike.window.debugger.bindings import Bindings
from gmlike.window.debugger.formatting import error_report
from gmlike.window.debugger.ghosts import Ghost, Ghosts
from gmlike.window.debugger.launch import LaunchConfig
from gmlike.window.debugger.save_folder import DeferredSaveFolder
from gmlike.window.debugger.saving import replace_trace, unused_path, write_trace
from gmlike.window.debugger.selection import Selection
from gmlike.window.debugger.sources import SourceWatcher
from gmlike.window.debugger.timeline import Timeline
from gmlike.window.debugger.variables import change_of

SLOWDOWNS = (1, 2, 4, 10)
_NOTICE_SECONDS = 5
_MAX_STEPS_PER_FRAME = 8
FailureKind = Literal["step", "reload", "saving"]


class Failure(NamedTuple):
    """An error that is being displayed."""

    title: str
    report: str
    # What failed. After a failed reload, the running game no longer matches its files.
    kind: FailureKind


class Debugger:
    """Plays a session under the user's control. If `unattended`, it ends the run wherever it would otherwise pause.

    It reloads the game when a file is saved: while it is open, or with `always_reloads` while it is closed too.
    """

    def __init__(
        self,
        session: Session,
        launch: LaunchConfig,
        trace: Trace | None = None,
        *,
        unattended: bool = False,
        always_reloads: bool = False,
    ) -> None:
        self.session = session
        self.bindings = Bindings(launch.game)
        self.selection = Selection()
        self.is_open = False
        self.paused = False
        self.slowdown = 1
        self.failure: Failure | None = None
        self.notice = ""
        # The progress message of a running reload or save.
        self.progress = ""
        # The target step of a seek that is in progress.
        self.goal: int | None = None
        # A script's last step, after which the user may take over.
        self.script_end = None if unattended else session.limit
        self.is_finished = False
        self._unattended = unattended
        self._always_reloads = always_reloads
        session.limit = session.limit if unattended else None
        self._save_folder = DeferredSaveFolder(session.world.part(Files), launch.saves)
        self.timeline = Timeline(session, launch)
        self._sources = SourceWatcher(launch)
        self._printed_assumptions = _assumptions(launch)
        self._ghosts = Ghosts(trace.lines()) if trace else None
        self._job: Iterator[str] | None = None
        self._undo_search: Callable[[], None] | None = None
        self._pending_steps = self._notice_seconds = 0.0
        self._was_diverged = False

    @property
    def last_step(self) -> int:
        """The latest step whose input is known."""
        return max(self.session.input_log.length, self.script_end or 0)

    @property
    def is_playing(self) -> bool:
        """Whether the game is running: not paused, seeking, reloading or saving."""
        return not self.paused and self.goal is None and self._job is None

    @property
    def has_failed(self) -> bool:
        """Whether an error is being displayed."""
        return self.failure is not None

    def ghosts(self) -> list[Ghost]:
        """The ghosts of the current step."""
        return self._ghosts.at(self.session.played, self.session.world) if self._ghosts else []

    def notify(self, notice: str) -> None:
        """Show a notice until the next action, or for a few seconds of play."""
        self.notice, self._notice_seconds = notice, _NOTICE_SECONDS

    def toggle_pause(self) -> None:
        """Pause or resume. Resuming after a rewind discards the later steps."""
        if self.cancel_search():
            return
        if self.paused:
            self.paused, self._pending_steps = False, 0.0
            self._was_diverged = any(ghost.has_diverged for ghost in self.ghosts())
            self._clear_messages()
        elif self.timeline.log is None and self.session.played:
            # The current step's queries were not logged, so pause after one more.
            self.step_by(1)
        else:
            self.paused = True

    def hide(self) -> None:
        """Close the debugger and resume at full speed, keeping only the input. An error opens it again."""
        self.cancel_search()
        if self.paused:
            self.toggle_pause()
        self.timeline.hook.remove()
        self.is_open, self.slowdown, self.notice = False, 1, ""

    def step_by(self, steps: int) -> None:
        """Move forward by `steps`, or back if negative, and pause."""
        self.cancel_search()
        self.go_to((self.session.played if self.goal is None else self.goal) + steps)

    def go_to(self, step: int) -> None:
        """Seek to a step and pause. `tick` does the work."""
        self.cancel_search()
        self.paused, self.goal = True, max(step, 0)
        self._clear_messages()

    def slow_down(self) -> None:
        """Cycle to the next slow-motion speed."""
        self.slowdown = SLOWDOWNS[(SLOWDOWNS.index(self.slowdown) + 1) % len(SLOWDOWNS)]

    @property
    def can_edit(self) -> bool:
        """Whether the game is paused, with no work in progress."""
        return self.paused and self.goal is None and self._job is None

    def edit(self, change: Change) -> None:
        """Change the paused game. Raises GameError if the change does not fit it."""
        if not self.can_edit:
            raise GameError("the game is busy: try again in a moment")
        check_storable(change)
        self.timeline.edit(change)

    def drag(self, instance: Instance, x: float, y: float) -> None:
        """Move an instance of the paused game."""
        if self.can_edit and instance.__active__ and instance.world is self.session.world:
            try:
                self.edit(change_of(instance, {"x": float(x), "y": float(y)}))
            except GameError as error:
                self.notify(f"Not moved: {error.message}.")

    def undo_edits(self) -> None:
        """Discard every edit, and replay to the current step without them."""
        self.cancel_search()
        if self._job is not None:
            self.notify("Nothing is undone, since the debugger was busy. Try again.")
            return
        had_edits = bool(self.timeline.edits)
        if had_edits:
            self.timeline.undo_edits()
            self.step_by(0)
        self.notify("Every change is undone." if had_edits else "Nothing has been changed.")

    def start_job(self, job: Iterator[str], undo: Callable[[], None] | None = None) -> None:
        """Pause, and let `tick` run a generator that yields its progress. A search can be stopped, and has `undo`."""
        if self._job is None:
            self.paused, self._job, self._undo_search = True, job, undo
            self._clear_messages()

    def cancel_search(self) -> bool:
        """Stop a search, go back to where it began, and return whether there was one."""
        if (undo := self._undo_search) is not None:
            self._job, self._undo_search, self.progress = None, None, ""
            undo()
        return undo is not None

    def save(self) -> None:
        """Write the run up to the current step as a trace, in the working folder."""
        if self.failure and self.failure.kind == "reload":
            self.notify("Not saved: the running game no longer matches its files. Fix the error first.")
        elif self._job is None:
            self._job = self._save_job()

    def tick(self, seconds: float) -> bool:
        """Do the work that is due after `seconds` more of real time. Return whether the picture may have changed."""
        if (self.is_open or self._always_reloads) and self._job is None and (name := self._sources.poll(seconds)):
            self._job = self._reload_job(name)
        if self._job is not None:
            deadline = time.perf_counter() + MAX_BURST_SECONDS
            while (progress := next(self._job, "")) and time.perf_counter() < deadline:
                pass
            self.progress = progress
            if not progress:
                self._job = self._undo_search = None
        elif self.goal is not None:
            self.seek()
        else:
            return not self.paused and self._play(seconds)
        return True

    def finish_pending(self) -> None:
        """Run any seek, reload or save to its end."""
        while self._job is not None or self.goal is not None:
            self.tick(0)

    def close(self) -> None:
        """Finish pending work, and write the game's files as of the current step to the save folder."""
        self.cancel_search()
        self.finish_pending()
        self.timeline.hook.remove()
        self._save_folder.update(self.session.world.part(Files))

    def write_recording(self, path: Path) -> None:
        """Write the run up to the current step."""
        has_failed_step = self.failure is not None and self.failure.kind == "step"
        replace_trace(path, self.timeline, self.session.played + has_failed_step)

    def _clear_messages(self) -> None:
        self.notice = ""
        if self.failure and self.failure.kind != "reload":
            self.failure = None

    def _play(self, seconds: float) -> bool:
        session, timeline = self.session, self.timeline
        if timeline.is_stale:
            self.step_by(0)
            return True
        if session.over:
            self._stop_if_due()
            return True
        self._notice_seconds -= seconds
        self.notice = self.notice if self._notice_seconds > 0 else ""
        self._pending_steps += seconds * session.world.clock.speed / self.slowdown
        affordable = max(int(MAX_BURST_SECONDS / (timeline.step_seconds + 1e-6)), 1)
        count = min(int(self._pending_steps), affordable, session.max_steps_per_frame or _MAX_STEPS_PER_FRAME)
        if (end := session.limit or self.script_end or 0) > session.played:
            count = min(count, end - session.played)
        self._pending_steps = min(self._pending_steps - count, 1)
        if count:
            timeline.discard_after(session.played)
        for _ in range(count):
            if not self.play_step(self.is_open) or self._stop_if_due():
                break
        return count > 0

    def play_step(self, logs: bool) -> bool:
        """Play the next step. If it fails, show the error and return False."""
        session = self.session
        if self.script_end is not None and session.played >= self.script_end:
            session.player = self.script_end = None
            if session.live_input:
                # What was pressed while the script played was not meant for the game.
                session.live_input.read()
        try:
            self.timeline.play(logs=logs and self.is_open, is_open=self.is_open)
        except Exception as error:  # A Python object may raise anything.
            self._fail("step", f"Step {session.played + 1} failed. This is the step before.", error)
            self.goal, self.is_finished = session.played, self._unattended
            return False
        return True

    def _stop_if_due(self) -> bool:
        session = self.session
        ghost = next((each for each in self.ghosts() if each.has_diverged), None) if self.is_open else None
        was_diverged, self._was_diverged = self._was_diverged, ghost is not None
        if ghost and not was_diverged:
            self.selection.choose(ghost.live)
            self.notify(f"Step {session.played} differs from the recording: {ghost}.")
        elif session.world.ended:
            self.notify(f"The game ended at step {session.played}.")
        elif session.played == self.script_end:
            self.notify("The recording ends here. Resume to take over.")
        elif not session.over:
            return False
        self.is_open, self.paused, self.is_finished = True, True, self._unattended
        if not self._unattended:
            self.go_to_logged(session.played)
        return True

    def go_to_logged(self, step: int) -> None:
        """Seek to a step. If it is the current one, replay it only if it was not logged."""
        if step != self.session.played or (step and self.timeline.log is None):
            self.timeline.is_stale |= step == self.session.played
            self.goal = step

    def seek(self) -> None:
        """Play towards `goal` for a short while."""
        assert self.goal is not None
        session, deadline = self.session, time.perf_counter() + MAX_BURST_SECONDS
        try:
            self.timeline.prepare(self.goal)
        except Exception as error:  # Restarting runs the Python files again, and they may have changed.
            self.fail_to_restart(error)
            return
        while session.played < self.goal and not session.over:
            if not self.play_step(session.played + 1 == self.goal):
                return
            if session.played < self.goal and time.perf_counter() > deadline:
                return
        self.goal = None
        self.is_finished |= self._unattended and session.over

    def fail_to_restart(self, error: Exception) -> None:
        """Show why the game could not be rewound to its start."""
        self._fail("reload", "The game cannot be started again.", error)
        self.goal = None

    def _fail(self, kind: FailureKind, title: str, error: Exception) -> None:
        self.failure = Failure(title, error_report(error), kind)
        to_standard_error(self.failure.report)
        self.notice = ""
        # After a failed reload the old game is intact, so it plays on unless the user is inspecting it.
        if self.is_open or kind != "reload":
            self.is_open = self.paused = True

    def _reload_job(self, name: str) -> Iterator[str]:
        session, old = self.session, self.timeline
        try:
            launch = old.launch.reloaded()
            self._sources.follow(launch)
            if (assumptions := _assumptions(launch)) != self._printed_assumptions:
                self._printed_assumptions = assumptions
                loading.print_assumptions(launch.game)
            replay = Session(launch.start(), limit=session.played, input_log=session.input_log)
            replay.world.part(GpuPixels).read = session.world.part(GpuPixels).read
            timeline = Timeline(replay, launch, old)
            while not replay.over:
                timeline.play(logs=self.is_open and replay.played + 1 == session.played)
                yield f"Reloading {name}: step {replay.played} of {session.played}"
        except Exception as error:  # A Python file may raise anything.
            shown = "This is the last good state." if self.is_open else "The last good version plays on."
            self._fail("reload", f"{name} fails. {shown}", error)
            return
        old.hook.remove()
        self.selection.transfer(session.world, replay.world)
        session.world, session.played, session.writer = replay.world, replay.played, None
        session.world.console.output = to_standard_error
        timeline.session, self.timeline, self.failure = session, timeline, None
        self.bindings = Bindings(launch.game)
        self.notify(f"Reloaded {name} and replayed to step {session.played}.")

    def _save_job(self) -> Iterator[str]:
        session, steps = self.session, self.session.played
        try:
            path = unused_path(session.world.rooms.current.name, steps)
            for step in write_trace(path, self.timeline, steps):
                yield f"Saving {path}: step {step} of {steps}"
        except Exception as error:  # Writing may fail, and a Python object may raise anything.
            self._fail("saving", "The trace was not saved.", error)
        else:
            edited = ", with your changes" * any(step < steps for step in self.timeline.edits)
            self.notify(f"Saved {path}{edited}. Check it with: gmlike verify {path}")
            to_standard_error(f"gmlike: saved {path}")


def _assumptions(launch: LaunchConfig) -> tuple[str, ...]:
    return launch.game.playground.assumptions if launch.game.playground else ()
