"""Distributing a search over worker processes, within a time budget."""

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
from gmlike.regression.exploring.runs import Outcome, Plan, Repro, Runner
from gmlike.regression.exploring.workers import Worker
from gmlike.regression.players import Controls
from gmlike.writing import replacing, writing

Task = TypeVar("Task")
# When playing and shrinking stop, as fractions of the time budget. The rest is for writing the traces.
PLAY_FRACTION, SHRINK_FRACTION = 0.55, 0.8
# Windows cannot wait for many more connections than this at once.
MAX_WORKERS = 60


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
    """Plays numbered runs until they or the time run out, and keeps the shortest repro of each kind of fault."""

    plan: Plan
    max_runs: int
    seconds: float
    runs: int = 0
    steps: int = 0
    saw_mover: bool = False
    saw_solid: bool = False
    repros: dict[Kind, Repro] = field(default_factory=dict)
    phase: str = "playing"
    # How many runs were still going when the time was up.
    unfinished: int = 0

    def run(self, folder: Path, jobs: int, on_progress: Callable[[Search], None]) -> list[Finding]:
        """Search, and write a trace into the folder for each kind of fault."""
        self._began, self._on_progress = time.monotonic(), on_progress
        # `replace` drops the Setup's cached game, which each process loads for itself.
        plan = replace(self.plan, setup=replace(self.plan.setup))
        with ExitStack() as stack:
            self._idle: list[Worker] = []
            for _ in range(min(jobs, self.max_runs, MAX_WORKERS)):
                self._idle.append(Worker(plan))
                stack.callback(self._idle[-1].stop)
            workers = len(self._idle)
            self._play()
            self.unfinished = workers - len(self._idle)
            self.phase = "shrinking"
            originals = dict(self.repros)
            self._shrink()
            return self._record(folder, originals)

    def _time_left(self, fraction: float) -> float:
        return self._began + fraction * self.seconds - time.monotonic()

    def _distribute(self, tasks: Iterable[Task], call: Callable[[Task], tuple[Any, ...]]) -> Iterator[tuple[Task, Any]]:
        """Run the tasks on idle workers, and yield each with its result. At the deadline, drop the rest."""
        waiting = iter(tasks)
        busy: dict[Any, tuple[Worker, Task]] = {}
        while self._time_left(1) > 0:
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
        numbers = itertools.takewhile(lambda _: self._time_left(PLAY_FRACTION) > 0, range(self.max_runs))
        ranks: dict[Kind, tuple[int, int]] = {}
        outcome: Outcome
        for number, outcome in self._distribute(numbers, lambda n: (Runner.play, n, self._time_left(PLAY_FRACTION))):
            self.runs += 1
            self.steps += outcome.steps
            self.saw_mover |= outcome.saw_mover
            self.saw_solid |= outcome.saw_solid
            for repro in outcome.repros:
                # Rank by step and run number, so that the result does not depend on which process answers first.
                kind, rank = repro.fault.kind, (repro.fault.step, number)
                if rank <= ranks.get(kind, rank):
                    self.repros[kind], ranks[kind] = repro, rank
                if not outcome.steps:
                    # The game fails before any input, so every run would. Move the start time back to end this phase.
                    self._began = min(self._began, time.monotonic() - PLAY_FRACTION * self.seconds)

    def _shrink(self) -> None:
        rounds = -(-len(self.repros) // max(len(self._idle), 1))
        seconds = self._time_left(SHRINK_FRACTION) / max(rounds, 1)
        for kind, repro in self._distribute(sorted(self.repros), lambda it: (Runner.shrink, self.repros[it], seconds)):
            self.repros[kind] = repro

    def _record(self, folder: Path, originals: dict[Kind, Repro]) -> list[Finding]:
        paths = {kind: _unused_path(folder, kind, ".jsonl") for kind in sorted(self.repros)}
        faults = dict(self._distribute(paths, lambda kind: (Runner.record, self.repros[kind], paths[kind])))
        return [
            Finding(fault, paths[kind]) if (fault := faults.get(kind)) else _save_as_input(originals[kind], folder)
            for kind in paths
            # Drop a suspected freeze that turned out to be only a slow step.
            if faults.get(kind, True) or not originals[kind].is_suspected
        ]


def _unused_path(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _save_as_input(repro: Repro, folder: Path) -> Finding:
    """Save a repro as a plain input file, for when its trace could not be written in time."""
    changes = (now.changes(before) for before, now in itertools.pairwise([Controls(), *repro.inputs]))
    path = _unused_path(folder, repro.fault.kind, ".json")
    with writing(path), replacing(path) as stream:
        stream.write(json.dumps({step: change for step, change in enumerate(changes, 1) if change}).encode())
    return Finding(repro.fault, path)
