"""The processes that a search plays in. They are spawned, never forked, so that every system behaves alike."""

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
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from gmlike.engine.world import World
from gmlike.errors import EndlessError, GmlikeError
from gmlike.regression.exploring.runs import SUSPICIOUS_SECONDS, Plan, Runner
from gmlike.regression.reports import describe_error

# How much longer than its limit a step with Python in it runs before it is interrupted. The watchdog comes first.
_GRACE_SECONDS = 0.7


class WorkerError(GmlikeError):
    """What stopped a worker, as the text and exit status of the original."""

    def __init__(self, text: str, exit_status: int) -> None:
        super().__init__(text)
        self.exit_status = exit_status


class _Refusal(NamedTuple):
    text: str
    exit_status: int


class _Alarm:
    """Stops an endless loop in a Python object, which unlike GML reports to no watchdog.

    It also stops a long step when its run's time is up, so that a freeze is reported however busy the machine is.
    """

    def __init__(self, plan: Plan) -> None:
        self.runner = Runner(plan, self._begin_step)
        # The World whose step is in progress, and the processor time at which that began.
        self._step: tuple[World, float] | None = None
        # This also leaves Ctrl-C to the main process.
        signal.signal(signal.SIGINT, self._ring)
        threading.Thread(target=self._watch, daemon=True).start()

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

    def _ring(self, number: int, frame: object) -> None:
        if limit := self._overrun_limit():
            self._step = None
            raise EndlessError(f"this code looks endless: the step has run for over {limit:g} seconds")


def _serve(connection: Connection, plan: Plan) -> None:
    runner = _Alarm(plan).runner
    # The same messages from hundreds of runs would bury the report.
    with Path(os.devnull).open("w", encoding="utf-8", errors="replace") as sys.stdout, suppress(EOFError, OSError):
        sys.stderr = sys.stdout
        while True:
            method, arguments = connection.recv()
            try:
                answer = method(runner, *arguments)
            except Exception as error:
                answer = _Refusal(describe_error(error), error.exit_status if isinstance(error, GmlikeError) else 1)
            connection.send(answer)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started here inherits this, so Ctrl-C cannot break into its imports."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


class Worker:
    """A process with a Runner, which is asked one thing at a time."""

    def __init__(self, plan: Plan) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, plan), daemon=True)
        with _deaf_to_ctrl_c():
            self._process.start()
        theirs.close()

    def ask(self, method: object, *arguments: object) -> None:
        """Have a method of Runner called."""
        # A process that has died is reported when its answer is read.
        with suppress(OSError):
            self.connection.send((method, arguments))

    def answer(self) -> Any:
        """What that call returned."""
        try:
            answer = self.connection.recv()
        except (EOFError, OSError):
            raise WorkerError("gmlike explore: a process that was playing the game stopped unasked", 1) from None
        if isinstance(answer, _Refusal):
            raise WorkerError(*answer)
        return answer

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        self._process.kill()
        self._process.join()
        self.connection.close()
