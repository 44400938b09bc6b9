"""A search's worker processes. They are spawned, never forked, so that every system behaves alike."""

from __future__ import annotations

import _thread
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from gmlike.engine.world import World
from gmlike.errors import EndlessError, GmlikeError
from gmlike.regression.reports import describe_error
from gmlike.regression.search.runner import SUSPICIOUS_SECONDS, Runner
from gmlike.regression.search.runs import Plan

# How far past its limit a step with Python code may run before it is interrupted, so that the watchdog fires first.
_GRACE_SECONDS = 0.7


class WorkerError(GmlikeError):
    """An exception in a worker, reduced to its text and exit status so that it can be pickled."""

    def __init__(self, text: str, exit_status: int = 1) -> None:
        super().__init__(text)
        self.exit_status = exit_status


class _StepTimeout:
    """Stops an endless loop in a Python object, which the watchdog cannot see as it does in GML.

    It also stops a long step when its run's time is up, so that a freeze is reported however busy the machine is.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        # The World whose step is in progress, and the processor time at which that began.
        self._step: tuple[World, float] | None = None
        # The handler also makes the worker ignore Ctrl-C, which the main process handles.
        signal.signal(signal.SIGINT, self._on_interrupt)
        threading.Thread(target=self._watch, daemon=True).start()

    @cached_property
    def runner(self) -> Runner:
        """Made on first use, so that an error in loading the game is sent as an answer."""
        return Runner(self._plan, self._begin_step)

    def _begin_step(self, world: World) -> None:
        self._step = world, time.process_time()

    def _overrun_limit(self) -> float | None:
        if (step := self._step) is None or not step[0].playing.is_running:
            return None
        limit, spent = step[0].watchdog.limits.seconds, time.process_time() - step[1]
        if spent > SUSPICIOUS_SECONDS and time.monotonic() > self.runner.deadline:
            return SUSPICIOUS_SECONDS
        return limit if spent > limit + _GRACE_SECONDS and not step[0].program.is_all_gml else None

    def _watch(self) -> None:
        parent = multiprocessing.parent_process()
        while parent is None or parent.is_alive():
            time.sleep(0.05)
            if self._overrun_limit():
                _thread.interrupt_main()
        os._exit(1)

    def _on_interrupt(self, number: int, frame: object) -> None:
        if limit := self._overrun_limit():
            self._step = None
            raise EndlessError(f"this code looks endless: the step has run for over {limit:g} seconds")


def _serve(connection: Connection, plan: Plan) -> None:
    timeout = _StepTimeout(plan)
    # The same messages from hundreds of runs would bury the report.
    with Path(os.devnull).open("w", encoding="utf-8", errors="replace") as sys.stdout, suppress(EOFError, OSError):
        sys.stderr = sys.stdout
        while True:
            method, arguments = connection.recv()
            try:
                answer = method(timeout.runner, *arguments)
            except Exception as error:
                answer = WorkerError(describe_error(error), error.exit_status if isinstance(error, GmlikeError) else 1)
            connection.send(answer)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ignore SIGINT. A process started in this block inherits that, so Ctrl-C cannot interrupt its imports."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


class Worker:
    """A process with a Runner, which handles one call at a time."""

    def __init__(self, plan: Plan) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, child_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(child_end, plan), daemon=True)
        with _ignoring_ctrl_c():
            self._process.start()
        child_end.close()

    def ask(self, method: object, *arguments: object) -> None:
        """Start a call of a Runner method in the process."""
        # A process that has died is reported when its answer is read.
        with suppress(OSError):
            self.connection.send((method, arguments))

    def answer(self) -> Any:
        """Wait for the result of the last `ask`."""
        try:
            answer = self.connection.recv()
        except (EOFError, OSError):
            raise WorkerError("gmlike: a process that was playing the game stopped unexpectedly") from None
        if isinstance(answer, WorkerError):
            raise answer
        return answer

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        self._process.kill()
        self._process.join()
        self.connection.close()
