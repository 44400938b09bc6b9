"""The stages of `cover`: play, set scenes, choose, shrink, record, and try mutants."""

from __future__ import annotations

import math
import time
from collections import Counter as Tally
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field, replace
from io import StringIO
from typing import NamedTuple

from gmlike.assets import Game
from gmlike.engine.host.limits import Limits
from gmlike.regression.covering.coverage import Coverage
from gmlike.regression.covering.jobs import Recording, record_script, shrink_script, try_mutant
from gmlike.regression.covering.selection import Script, choose_scripts, credits_of
from gmlike.regression.mutants import Mutant, choose_mutants
from gmlike.regression.players import Controls, ScriptedPlayer
from gmlike.regression.search.features import STEP_MICROSECONDS
from gmlike.regression.search.pool import Pool, usable_cores
from gmlike.regression.search.runner import Runner
from gmlike.regression.search.runs import Fault, Inputs, Plan, Run, has_scene
from gmlike.regression.search.searching import Budget, Search
from gmlike.regression.setups import Setup
from gmlike.regression.watching import GLOBALS, Watch

DEFAULT_STEPS = 100_000
# Shares of the budget: plain play goes on until the first, scenes until the second, and shrinking has the third.
_PLAY_SHARE, _SEARCH_SHARE, _SHRINK_SHARE = 0.4, 0.9, 0.1
# Of --seconds, recording needs the part that these leave.
_TIME_SHARE = 0.7
# The traces together cost at most this many steps to replay, and hold about this many bytes.
_MAX_REPLAY_COST = 24_000
_MAX_BYTES = 3_000_000
# A trace goes on for this many steps after the last thing that it is kept for, so that the effects show.
_TAIL_STEPS = 20
# The search treats a step that does more seconds of work than this as frozen, unless the user chose a limit.
_STEP_SECONDS = 3.0
# An object with no code is left out of the traces if a room holds more of it than this.
_MAX_SCENERY = 20


@dataclass(frozen=True)
class Options:
    """What the user may choose."""

    # The budget. With `seconds` alone, steps are unlimited.
    steps: int | None = None
    seconds: float | None = None
    jobs: int | None = None
    mutants: int = 0
    mutates_events_only: bool = False
    # The user's own input. Each is played first and always kept.
    recordings: Sequence[ScriptedPlayer] = ()
    on_status: Callable[[str], None] = lambda text: None


class GameFault(NamedTuple):
    """An error or a freeze of the game's own, with the shortest input found for it."""

    fault: Fault
    setup: Setup
    inputs: Inputs

    @property
    def is_staged(self) -> bool:
        """Whether a scene comes before it."""
        return has_scene(self.inputs)


class TriedMutant(NamedTuple):
    """A mutant, and what the traces made of it."""

    mutant: Mutant
    is_caught: bool
    has_run: bool


@dataclass
class Result:
    """What `cover` found. `given` has an entry for each of the user's recordings, None if it has no step to keep."""

    given: list[Recording | None]
    found: list[Recording]
    starts: tuple[Setup, ...]
    coverage: Coverage
    faults: list[GameFault]
    steps_searched: int
    mutants: list[TriedMutant] = field(default_factory=list)

    @property
    def recordings(self) -> list[Recording]:
        """Every trace."""
        return [*filter(None, self.given), *self.found]


def cover(setup: Setup, source: str, options: Options) -> Result:
    """Search a game, and record the traces to keep. `source` goes in their headers."""
    recorded = (player.setup_or(setup) for player in options.recordings)
    plan = Plan(
        (setup, *(replace(setup, room=it.room, seed=it.seed, saves=it.saves, answers=it.answers) for it in recorded))
    )
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        runner = Runner(plan)
    # Only another process can stop an endless loop in Python.
    in_process = runner if setup.game.python_notice() is None else None
    with Pool(plan, options.jobs or usable_cores(), in_process) as pool:
        return _Covering(pool, runner, options).run(source)


class _Covering:
    def __init__(self, pool: Pool, runner: Runner, options: Options) -> None:
        self._pool, self._runner, self._options, self._began = pool, runner, options, time.monotonic()
        self._setup = pool.plan.starts[0]
        self._steps = options.steps or (math.inf if options.seconds else DEFAULT_STEPS)
        self._search = Search(pool)
        self._step_seconds = None
        if self._setup.limits.seconds == Limits.seconds:
            self._step_seconds = min(_STEP_SECONDS, max((options.seconds or math.inf) / 4, 1))
        self._search.step_seconds = self._step_seconds
        self._stage = "playing"
        pool.on_wait = lambda: options.on_status(self._status())

    def _status(self) -> str:
        search, total = self._search, len(self._runner.counters.all)
        reached = sum(number in search.reached for number in range(total))
        return f"{self._stage}: {search.steps:,} steps; {reached:,} of {total:,} statements and branches"

    def _budget(self, share: float, already_spent: float = 0) -> Budget:
        seconds = self._options.seconds or math.inf
        return Budget(already_spent + self._steps * share, deadline=self._began + seconds * _TIME_SHARE * share)

    def run(self, source: str) -> Result:
        game, pool = self._setup.game, self._pool
        kept = self._play()
        self._stage = "shrinking"
        given = [self._whole(run) for run in kept]
        scripts = [*given, *(replace(it, inputs=_with_tail(it.inputs)) for it in self._shrunk(kept))]
        self._stage = "recording"
        steps, watches = sum(len(script.inputs) for script in scripts) or 1, _watches(game)
        jobs = [
            pool.submit(record_script, it, source, watches, _MAX_BYTES * len(it.inputs) / steps) if it.inputs else None
            for it in scripts
        ]
        recordings: list[Recording | None] = [pool.result(job) if job else None for job in jobs]
        credits = {credit for recording in filter(None, recordings) for credit in recording.credits}
        coverage, found = Coverage(game, self._runner.counters, credits), [*filter(None, recordings[len(given) :])]
        faults = self._faults(scripts, recordings)
        result = Result(recordings[: len(given)], found, pool.plan.starts, coverage, faults, self._search.steps)
        if self._options.mutants and result.recordings:
            result.mutants = self._try_mutants(result)
        return result

    def _play(self) -> list[Run]:
        """Search, and return the runs of the user's recordings."""
        search, game = self._search, self._setup.game
        # One step is played however little time there is, so that there is always a trace.
        if (first := search.follow(0)) and first.can_go_on:
            search.follow(0, [Controls()])
        kept = []
        for start, player in enumerate(self._options.recordings, 1):
            # An input file's last keys stay down.
            kept.append(search.follow(start, _with_tail(player.inputs()) if player.length is None else player.inputs()))
        given = search.spent
        search.play(self._budget(_PLAY_SHARE, given))
        wanted = {*(goal.feature for goal in self._runner.goals), *(("room", room.name) for room in game.rooms)}
        if not wanted <= search.played:
            self._stage = "setting scenes"
            search.play(self._budget(_SEARCH_SHARE, given), goals=self._runner.goals)
        return [run for run in kept if run]

    def _whole(self, run: Run) -> Script:
        needed = dict(credits_of(run.outcome.features, run.first_scene))
        return Script(run.start, run.outcome.inputs, needed, run.cost(run.last_step), is_given=True)

    def _shrunk(self, kept: list[Run]) -> list[Script]:
        search, seconds = self._search, self._options.seconds or math.inf
        # Recording must fit in what is left of --seconds.
        max_cost = min(_MAX_REPLAY_COST, seconds * (1 - _TIME_SHARE) * 1e6 / STEP_MICROSECONDS)
        has_python = self._setup.game.python_notice() is not None
        scripts = choose_scripts(search.runs, kept, max_cost, has_python=has_python)
        # A search that stopped early leaves more for shrinking, though never more than it took itself.
        budget = min(max(self._steps - search.spent, self._steps * _SHRINK_SHARE), search.spent) / max(len(scripts), 1)
        deadline = self._budget(1).deadline
        jobs = [self._pool.submit(shrink_script, it, budget, search.step_seconds, deadline=deadline) for it in scripts]
        return [self._pool.result(job) for job in jobs]

    def _faults(self, scripts: list[Script], recordings: list[Recording | None]) -> list[GameFault]:
        """One for each place, from play alone if possible."""
        met = [(fault, run.start, run.inputs_to(fault)) for fault, run in self._search.faults]
        met += [
            (recording.fault, script.start, script.inputs[: recording.fault.step])
            for script, recording in zip(scripts, recordings, strict=True)
            if recording and recording.fault
        ]
        found: dict[object, GameFault] = {}
        for fault, start, inputs in sorted(met, key=lambda it: (has_scene(it[2]), it[0].step)):
            setup = self._pool.plan.starts[start]
            if fault.kind == "frozen" and self._step_seconds:
                setup = replace(setup, limits=replace(setup.limits, seconds=self._step_seconds))
            if not (fault.is_suspected or fault.is_scenes):
                key = fault.place or fault.description.partition("\n")[0]
                found.setdefault(key, GameFault(fault, setup, inputs))
        return list(found.values())

    def _try_mutants(self, result: Result) -> list[TriedMutant]:
        options, pool, jobs = self._options, self._pool, {}
        game = replace(self._setup.game, profile=self._setup.chosen_profile())
        for mutant in choose_mutants(game, options.mutants, self._setup.seed, events_only=options.mutates_events_only):
            # A line with no statement of its own, such as a macro's, may matter to any trace.
            numbers = result.coverage.counters_on(mutant.place)
            traces = [it for it in result.recordings if not numbers or any((n, False) in it.credits for n in numbers)]
            texts = [it.text for it in sorted(traces, key=lambda it: len(it.inputs))]
            jobs[mutant] = pool.submit(try_mutant, mutant, texts), bool(texts)
        tried: list[TriedMutant] = []
        pool.on_wait = lambda: options.on_status(f"trying mutants: {len(tried)} of {len(jobs)}")
        for mutant, (job, has_run) in jobs.items():
            tried.append(TriedMutant(mutant, pool.result(job), has_run))
        return tried


def _with_tail(inputs: Inputs) -> Inputs:
    return inputs + [inputs[-1].continued() if inputs else Controls()] * _TAIL_STEPS


def _watches(game: Game) -> list[Watch]:
    """Everything but crowds of objects with no code, such as walls, which would only make a trace long."""
    objects = {asset.name: asset for asset in game.objects}

    def has_code(name: str | None) -> bool:
        return name in objects and bool(objects[name].events or objects[name].python or has_code(objects[name].parent))

    counts = (Tally(placed.object for placed in room.instances) for room in game.rooms)
    scenery = {name for count in counts for name in count if count[name] > _MAX_SCENERY and not has_code(name)}
    if not scenery or scenery == objects.keys() or not all(name.isascii() and name.isidentifier() for name in objects):
        return []
    return [*(Watch(name) for name in objects if name not in scenery), Watch(GLOBALS)]
