"""Sharing a search's jobs among processes."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from gmlike.regression.search.runner import Runner
from gmlike.regression.search.runs import Plan
from gmlike.regression.search.workers import Worker

# Windows cannot wait for many more connections than this at once.
_MAX_WORKERS = 60
# Starting processes takes about this long, so a search that is over sooner does without them.
_SECONDS_ALONE = 1.5


def usable_cores() -> int:
    """How many processors this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@dataclass(eq=False)
class Job:
    """A call of a function whose first argument is a Runner."""

    function: Callable[..., Any]
    arguments: tuple[object, ...]
    # If given, the seconds left until then are passed as a last argument when the job begins.
    deadline: float | None
    # The number of the run that it starts from, and its own.
    near: int | None
    name: int | None
    is_done: bool = False
    result: Any = None

    def call(self) -> tuple[Any, ...]:
        """The function and its arguments, for beginning now."""
        return self.function, *self.arguments, *([] if self.deadline is None else [self.deadline - time.monotonic()])


class Pool(AbstractContextManager["Pool"]):
    """Runs jobs on up to `size` processes. Given a `runner`, it uses that one at first, and if `size` is 1."""

    def __init__(self, plan: Plan, size: int, runner: Runner | None = None) -> None:
        self.plan, self.size, self._runner = plan, min(size, _MAX_WORKERS), runner
        # When to give up on the jobs in progress, by `time.monotonic`.
        self.deadline = math.inf
        self.on_wait: Callable[[], None] = lambda: None
        self._seconds_alone = 0.0
        self._workers: list[Worker] = []
        self._waiting: list[Job] = []
        self._busy: dict[Worker, Job] = {}
        self._homes: dict[int | None, Worker] = {}

    def __exit__(self, *exception: object) -> None:
        for worker in self._workers:
            worker.stop()

    def submit(
        self,
        function: Callable[..., Any],
        *arguments: object,
        deadline: float | None = None,
        near: int | None = None,
        name: int | None = None,
    ) -> Job:
        """Add a job. It begins, at the latest, when a result is asked for."""
        self._waiting.append(job := Job(function, arguments, deadline, near, name))
        return job

    def result(self, job: Job) -> Any:
        """Wait for a job's result; None if the pool's deadline comes first."""
        while not job.is_done and time.monotonic() < self.deadline:
            if self._runner and (self.size == 1 or self._seconds_alone < _SECONDS_ALONE):
                self._run_here(self._runner, self._waiting.pop(0))
            else:
                self._hand_out()
                self._collect()
            self.on_wait()
        return job.result

    def _run_here(self, runner: Runner, job: Job) -> None:
        began, (function, *arguments) = time.monotonic(), job.call()
        with Path(os.devnull).open("w", encoding="utf-8") as null, redirect_stdout(null), redirect_stderr(null):
            job.result, job.is_done = function(runner, *arguments), True
        self._seconds_alone += time.monotonic() - began

    def _hand_out(self) -> None:
        while len(self._workers) < min(self.size, len(self._busy) + len(self._waiting)):
            self._workers.append(Worker(self.plan))
        for worker in self._workers:
            if self._waiting and worker not in self._busy:
                # The worker that played a run has the snapshots that lead to it. The oldest jobs are needed soonest.
                oldest = self._waiting[:6]
                job = next((it for it in oldest if it.near and self._homes.get(it.near) is worker), oldest[0])
                self._waiting.remove(job)
                self._busy[worker], self._homes[job.name] = job, worker
                worker.ask(*job.call())

    def _collect(self) -> None:
        ready = wait([worker.connection for worker in self._busy], timeout=0.2)
        for worker in [worker for worker in self._busy if worker.connection in ready]:
            job = self._busy.pop(worker)
            job.result, job.is_done = worker.answer(), True
