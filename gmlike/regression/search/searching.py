"""Deciding which runs to play, and keeping what they found.

Runs are numbered. Each is chosen once all but the last few before it have been taken in, in order. So the result is the
same however many processes play them, and whichever answers first.
"""

from __future__ import annotations

import math
import time
from collections import Counter as Tally
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmlike.regression.players import Controls
from gmlike.regression.random_play import Dice
from gmlike.regression.scenes import Change
from gmlike.regression.search.features import Feature, kind_of
from gmlike.regression.search.frontier import Frontier, State
from gmlike.regression.search.goals import MAX_TRIES, Goal
from gmlike.regression.search.pool import Job, Pool
from gmlike.regression.search.runner import SUSPICIOUS_SECONDS, Runner
from gmlike.regression.search.runs import Fault, Outcome, Route, Run, Task

# At most this many runs are in progress. More would keep more cores busy, but would build less on each other.
_WINDOW = 16
_RUN_LENGTH, _EXTENSION = 150, 90
# The search gives up when nothing has turned up for this long, and for half as long as it took to find the last thing.
_MIN_PATIENCE = 3000
_MAX_ROOM_TRIES = 6


@dataclass(frozen=True)
class Budget:
    """When to stop: after so many steps, heavy ones counting as several; so many runs; or at a `time.monotonic`."""

    steps: float = math.inf
    runs: float = math.inf
    deadline: float = math.inf


class Search:
    """Plays runs on a pool, each from a state that showed something new."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._dice = Dice(pool.plan.starts[0].seed)
        self.frontier = Frontier()
        self.runs: list[Run] = []
        # The cheapest way to each feature so far, as a cost and a run. `played` leaves out those that need a scene.
        self.reached: dict[Feature, tuple[float, Run]] = {}
        self.played: set[Feature] = set()
        self.faults: list[tuple[Fault, Run]] = []
        self.saw: set[str] = set()
        # Steps played, and the budget that they used.
        self.steps, self.spent = 0, 0.0
        # How many runs were still going when the time was up.
        self.unfinished = 0
        # The work allowed in one step, if less than the game's own limit.
        self.step_seconds: float | None = None
        self._tries: Tally[Feature] = Tally()
        self._room_tries: Tally[str] = Tally()
        self._last_find = 0.0
        self._numbered = 0

    def follow(self, start: int, script: Sequence[Controls] = (), deadline: float = math.inf) -> Run | None:
        """Play given input from a start of the game, so that the search can go on from it. None if time ran out."""
        task = self._task(Route(start), script)
        if (outcome := self._pool.result(self._pool.submit(Runner.play, task, deadline=deadline))) is None:
            self.unfinished += 1
            return None
        run = self._take(task, None, outcome)
        if run.can_go_on:
            self.frontier.add(run, run.last_step)
        return run

    def play(self, budget: Budget, *, length: int | None = None, goals: Sequence[Goal] | None = None) -> None:
        """Search until the budget is spent or nothing new turns up. Given `goals`, set scenes to reach them.

        Given a `length`, every run has that many steps, and the search does not stop early.
        """
        pending: deque[tuple[Task, State, Job]] = deque()
        began, first_run = self.spent, self._numbered
        self._last_find = began

        def may_go_on() -> bool:
            patience = math.inf if length is not None else max(_MIN_PATIENCE, (self._last_find - began) / 2)
            has_budget = self.spent + len(pending) * _RUN_LENGTH < budget.steps and time.monotonic() < budget.deadline
            is_worthwhile = self.spent - self._last_find < patience
            return bool(self.frontier) and has_budget and is_worthwhile and self._numbered - first_run < budget.runs

        while True:
            window = min(2 + len(self.runs) // 16, _WINDOW)
            if budget.deadline < math.inf:
                window = max(window, self._pool.size)
            while len(pending) < window and may_go_on():
                task, state = self._next_task(goals)
                if length is not None:
                    task = replace(task, length=length, extension=0)
                job = self._pool.submit(
                    Runner.play, task, deadline=budget.deadline, near=state.run.number, name=task.number
                )
                pending.append((task, state, job))
            if not pending:
                return
            task, state, job = pending.popleft()
            if (outcome := self._pool.result(job)) is None:
                self.unfinished += 1
            else:
                self._take(task, state, outcome)

    def _task(self, route: Route, script: Sequence[Controls]) -> Task:
        self._numbered += 1
        return Task(self._numbered, route, tuple(script), step_seconds=self.step_seconds)

    def _next_task(self, goals: Sequence[Goal] | None) -> tuple[Task, State]:
        state, script, goal = (None, (), None) if goals is None else self._plan_scene(goals)
        state = state or self.frontier.choose(self._dice)
        known = frozenset(self.played if goals is None else self.reached)
        # A room that a scene has opened deserves plain play too.
        tries = dict(self._tries) if goals is not None and (goal is not None or self._dice.happens(0.75)) else None
        length = _RUN_LENGTH if goal is None else _RUN_LENGTH / 6
        task = self._task(state.run.route(state.step), script)
        return replace(task, length=length, extension=_EXTENSION, known=known, tries=tries, goal=goal), state

    def _plan_scene(self, goals: Sequence[Goal]) -> tuple[State | None, tuple[Controls, ...], Feature | None]:
        """Perhaps a room to enter, or a branch to turn at the step where its condition was first seen."""
        dice = self._dice
        rooms = [room.name for room in self._pool.plan.starts[0].game.rooms if ("room", room.name) not in self.reached]
        room = min(rooms, key=self._room_tries.__getitem__, default=None)
        if room and self._room_tries[room] < _MAX_ROOM_TRIES and dice.happens(0.5):
            self._room_tries[room] += 1
            return None, (Controls(scene=(Change("room", room),)),), None
        ready = [goal for goal in goals if goal.after in self.reached and goal.is_open(self.reached, self._tries)]
        if ready and dice.happens(0.4):
            goal = min(ready, key=lambda it: it.rank(self._tries, dice))
            assert goal.after is not None
            self._tries[goal.feature] += 1
            run = self.reached[goal.after][1]
            if (step := run.outcome.features[goal.after]) > run.first_step:
                index = step - run.first_step - 1
                return State(run, step - 1), tuple(run.outcome.inputs[index : index + 3]), goal.feature
        return None, (), None

    def _take(self, task: Task, state: State | None, outcome: Outcome) -> Run:
        run = Run(task.number, state.run if state else None, len(task.route.inputs), task.route.start, outcome)
        self.runs.append(run)
        self.steps += len(outcome.inputs)
        self.spent += outcome.spent
        self.saw |= outcome.saw
        self._tries.update(outcome.attempted)
        if outcome.failed:
            # The last scene may have caused the failure, and would end every run that tried it again.
            self._tries.update(outcome.attempted[-1:] * (MAX_TRIES // 6))
        first_scene, base = run.first_scene, run.cost(run.first_step)
        new = []
        for feature, step in outcome.features.items():
            cost = base + outcome.costs[step - run.first_step]
            if feature not in self.reached or (step < first_scene and feature not in self.played):
                new.append(feature)
            if cost < self.reached.get(feature, (math.inf,))[0]:
                self.reached[feature] = cost, run
            if step < first_scene:
                self.played.add(feature)
        # Only the features that a trace may be kept for are needed from here on.
        outcome.features = {
            it: step
            for it, step in outcome.features.items()
            if it in new or kind_of(it) not in ("region", "column", "row")
        }
        self.frontier.add_finds(run, new)
        if state:
            self.frontier.reward(state, new)
        if new:
            self._last_find = self.spent
        self._note_faults(task, run)
        return run

    def _note_faults(self, task: Task, run: Run) -> None:
        for fault in run.outcome.faults:
            if fault.kind == "frozen":
                # The short limit that cut this one off is not the game's, so it proves nothing.
                if task.step_seconds == SUSPICIOUS_SECONDS:
                    continue
                self.step_seconds = SUSPICIOUS_SECONDS
            self.faults.append((fault, run))
