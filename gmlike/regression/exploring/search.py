"""Sharing a search among processes, within a time."""

from __future__ import annotations

import itertools
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gmlike.regression.exploring.faults import Fault, Kind
from gmlike.regression.exploring.runs import Find, Outcome, Plan, Runner
from gmlike.regression.exploring.workers import Worker
from gmlike.regression.players import Controls
from gmlike.writing import replacing, writing

Task = TypeVar("Task")
# When playing and shrinking stop, as shares of the whole time. The rest is for writing the traces.
PLAYING_SHARE, SHRINKING_SHARE = 0.55, 0.8
# Windows cannot wait for many more connections than this at once.
MOST_WORKERS = 60


class Finding(NamedTuple):
    """A fault, and the file that shows it."""

    fault: Fault
    path: Path


def usable_cores() -> int:
    """How many processors this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@dataclass
class Search:
    """Plays numbered runs until they or the time run out, and keeps the shortest find of each kind."""

    plan: Plan
    most_runs: int
    seconds: float
    runs: int = 0
    steps: int = 0
    saw_mover: bool = False
    saw_solid: bool = False
    finds: dict[Kind, Find] = field(default_factory=dict)
    phase: str = "playing"
    # How many runs were still going when the time was up.
    unanswered: int = 0

    def run(self, folder: Path, jobs: int, on_progress: Callable[[Search], None]) -> list[Finding]:
        """Search, and write a trace into the folder for each kind of fault."""
        self._began, self._on_progress = time.monotonic(), on_progress
        # A copy without the assets that it has read, which each process reads for itself.
        plan = replace(self.plan, setup=replace(self.plan.setup))
        with ExitStack() as stack:
            self._idle: list[Worker] = []
            for _ in range(min(jobs, self.most_runs, MOST_WORKERS)):
                self._idle.append(Worker(plan))
                stack.callback(self._idle[-1].stop)
            workers = len(self._idle)
            self._play()
            self.unanswered = workers - len(self._idle)
            self.phase = "shrinking"
            originals = dict(self.finds)
            self._shrink()
            return self._record(folder, originals)

    def _left(self, share: float) -> float:
        return self._began + share * self.seconds - time.monotonic()

    def _share_out(self, tasks: Iterable[Task], call: Callable[[Task], tuple[Any, ...]]) -> Iterator[tuple[Task, Any]]:
        """Each task with its answer. Those still unanswered when the time is up are given up."""
        waiting = iter(tasks)
        busy: dict[Any, tuple[Worker, Task]] = {}
        while self._left(1) > 0:
            for task in itertools.islice(waiting, len(self._idle)):
                worker = self._idle.pop()
                worker.ask(*call(task))
                busy[worker.connection] = worker, task
            if not busy:
                return
            for connection in wait(list(busy), timeout=0.2):
                worker, task = busy.pop(connection)
                self._idle.append(worker)
                yield task, worker.answer()
            self._on_progress(self)

    def _play(self) -> None:
        numbers = itertools.takewhile(lambda _: self._left(PLAYING_SHARE) > 0, range(self.most_runs))
        ranks: dict[Kind, tuple[int, int]] = {}
        outcome: Outcome
        for number, outcome in self._share_out(numbers, lambda n: (Runner.play, n, self._left(PLAYING_SHARE))):
            self.runs += 1
            self.steps += outcome.steps
            self.saw_mover |= outcome.saw_mover
            self.saw_solid |= outcome.saw_solid
            for find in outcome.finds:
                # Which process answers first must not decide.
                kind, rank = find.fault.kind, (find.fault.step, number)
                if rank <= ranks.get(kind, rank):
                    self.finds[kind], ranks[kind] = find, rank
                if not outcome.steps:
                    # The game fails before any input, and so would in every run.
                    self._began = min(self._began, time.monotonic() - PLAYING_SHARE * self.seconds)

    def _shrink(self) -> None:
        rounds = -(-len(self.finds) // max(len(self._idle), 1))
        seconds = self._left(SHRINKING_SHARE) / max(rounds, 1)
        for kind, find in self._share_out(sorted(self.finds), lambda kind: (Runner.shrink, self.finds[kind], seconds)):
            self.finds[kind] = find

    def _record(self, folder: Path, originals: dict[Kind, Find]) -> list[Finding]:
        paths = {kind: _unused(folder, kind, ".jsonl") for kind in sorted(self.finds)}
        faults = dict(self._share_out(paths, lambda kind: (Runner.record, self.finds[kind], paths[kind])))
        return [
            Finding(fault, paths[kind]) if (fault := faults.get(kind)) else _as_input(originals[kind], folder)
            for kind in paths
            # A suspected freeze that has proved to end is no fault.
            if faults.get(kind, True) or not originals[kind].is_suspected
        ]


def _unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _as_input(find: Find, folder: Path) -> Finding:
    """A find whose trace could not be made in time is still kept, as a plain input file."""
    changes = (now.changes(before) for before, now in itertools.pairwise([Controls(), *find.inputs]))
    path = _unused(folder, find.fault.kind, ".json")
    with writing(path), replacing(path) as stream:
        stream.write(json.dumps({step: change for step, change in enumerate(changes, 1) if change}).encode())
    return Finding(find.fault, path)
