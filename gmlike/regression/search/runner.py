"""The work of one search process: getting to the end of a route, and playing on from there."""

from __future__ import annotations

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import repeat
from pathlib import Path

from gmlike.engine.snapshots import Snapshot
from gmlike.engine.world import World
from gmlike.errors import EndlessError, GameError
from gmlike.gml.counters import Counters
from gmlike.regression.players import Controls
from gmlike.regression.random_play import Dice
from gmlike.regression.reader import Trace
from gmlike.regression.reports import describe_error
from gmlike.regression.scenes import SceneError
from gmlike.regression.search.features import Feature, Observer, cost_of_step, kind_of
from gmlike.regression.search.goals import Director, find_goals
from gmlike.regression.search.hints import Hints
from gmlike.regression.search.runs import Fault, Kind, Outcome, Plan, Route, Task
from gmlike.regression.search.tactics import Tactician

# A step that takes this long is suspected of being endless. Only a step that overruns the real limit is reported.
SUSPICIOUS_SECONDS = 0.2
# A snapshot takes about 2 KB for each instance. The oldest are dropped when they hold more than this many together.
_MAX_SAVED_INSTANCES = 100_000
_SNAPSHOT_OVERHEAD = 200
# A run may grow to this many times its length by finding new features.
_MAX_GROWTH = 5
# However heavy the steps are, a run needs a few to do anything.
_MIN_STEPS = 24
# The cost of importing a game's Python again.
_RESTART_COST = 100
# And of a step that fails, or that is cut off as frozen.
_ERROR_COST, _FREEZE_COST = 20, 2000


def failure(error: Exception, step: int) -> Fault:
    """The fault for an exception that stopped the game."""
    kind: Kind = "frozen" if isinstance(error, EndlessError) else "error"
    place = error.stack[0][1] if isinstance(error, GameError) and error.stack else None
    return Fault(kind, step, describe_error(error), place=place, is_scenes=isinstance(error, SceneError))


def is_games_own(error: Exception) -> bool:
    """Whether an exception came while the game was playing, and not while it was being loaded."""
    return "during" in vars(error)


def limit_steps(world: World, seconds: float) -> None:
    """Lower the work that a World's steps may do."""
    limits = world.watchdog.limits
    world.watchdog.limits = replace(limits, seconds=min(seconds, limits.seconds))


class Runner:
    """Plays a plan's game again and again. `on_step` gets the World before start-up and before each step."""

    def __init__(self, plan: Plan, on_step: Callable[[World], None] = lambda world: None) -> None:
        self.plan, self.on_step = plan, on_step
        # When the run in progress is due to stop, by `time.monotonic`.
        self.deadline = math.inf
        # By start: its first state, and the features of starting.
        self._origins: dict[int, tuple[Snapshot, list[Feature]]] = {}
        # By run and step, least recently used first, each with its size.
        self._snapshots: OrderedDict[tuple[int, int], tuple[Snapshot, int]] = OrderedDict()
        # Many mutants are tried on the same few traces.
        self.parse_trace = cache(partial(Trace, path=Path("trace.jsonl")))
        self._load()

    def _load(self) -> None:
        setup, self.counters = self.plan.starts[0], Counters()
        self._build = setup.loader.build(setup.source, setup.chosen_profile(), self.counters)
        self._hints = Hints(setup.game, self.counters, self.plan.player)
        self.observer = Observer(self.counters, self._hints)
        self.goals = find_goals(self.counters)
        self._has_started = False

    @cached_property
    def _can_rewind(self) -> bool:
        # Python may keep state in its classes and modules, which only reloading them resets.
        return self._build.program.is_all_gml

    def start(self, start: int) -> tuple[World, list[Feature]]:
        """A World just after Room Start, and the features of getting there."""
        if start in self._origins:
            snapshot, features = self._origins[start]
            return self._restore(snapshot), features
        world, features = self.new_world(start, self.on_step)
        if self._can_rewind:
            self._origins[start] = world.snapshot(), features
        return world, features

    def new_world(self, start: int, prepare: Callable[[World], None]) -> tuple[World, list[Feature]]:
        """Like `start`, but never from a snapshot. `prepare` sees the World before any of the game's code runs."""
        if self._has_started and not self._can_rewind:
            self._load()
        self._has_started = True
        self.counters.hits.clear()
        self.observer.begin_run()
        world = self.plan.starts[start].start(prepare, build=self._build)
        return world, self.observer.new_features(world, None)

    def _restore(self, snapshot: Snapshot) -> World:
        snapshot.world.watchdog.limits = self.plan.starts[0].limits
        snapshot.world.restore(snapshot)
        return snapshot.world

    def _reach(self, route: Route) -> tuple[World, list[Feature]]:
        """The World at the end of a route, played on from the nearest snapshot. Features only if that is the start."""
        if not route.legs:
            return self.start(route.start)
        last_steps = dict(route.legs)
        on_route = [(run, step) for run, step in self._snapshots if step <= last_steps.get(run, -1)]
        if nearest := max(on_route, key=lambda key: key[1], default=None):
            self._snapshots.move_to_end(nearest)
            world, step = self._restore(self._snapshots[nearest][0]), nearest[1]
        else:
            world, step = self.start(route.start)[0], 0
        before = route.inputs[step - 1] if step else Controls()
        for controls in route.inputs[step:]:
            if time.monotonic() > self.deadline:
                return world, []
            self.step(world, controls, before)
            before = controls
        if self._can_rewind and step < len(route.inputs):
            self._snapshots[route.legs[-1]] = world.snapshot(), len(world.roster.by_id) + _SNAPSHOT_OVERHEAD
            while sum(size for _, size in self._snapshots.values()) > _MAX_SAVED_INSTANCES and self._snapshots:
                self._snapshots.popitem(last=False)
        return world, []

    def step(self, world: World, controls: Controls, before: Controls) -> None:
        """Play one step, with the counters cleared first."""
        self.counters.hits.clear()
        self.counters.areas.clear()
        self.on_step(world)
        controls.apply(world, before)
        # As when a trace is replayed, the game cannot move the pointer.
        world.mouse.move(*controls.mouse)
        world.step()

    def play(self, task: Task, seconds: float = math.inf) -> Outcome:
        """Play a task, or as much of it as there is time for."""
        self.deadline, outcome = time.monotonic() + seconds, Outcome()
        try:
            self._play(task, outcome)
        except Exception as error:
            if not (is_games_own(error) or outcome.failed):
                raise
            outcome.spent += _FREEZE_COST if isinstance(error, EndlessError) else _ERROR_COST
            outcome.faults.append(failure(error, len(task.route.inputs) + len(outcome.inputs) + bool(outcome.failed)))
            if isinstance(error, EndlessError) and time.monotonic() > self.deadline:
                outcome.faults[-1] = outcome.faults[-1]._replace(is_suspected=True)
        finally:
            self.deadline = math.inf
        return outcome

    def _play(self, task: Task, outcome: Outcome) -> None:
        world, features = self._reach(task.route)
        outcome.features, step = dict.fromkeys(features, 0), len(task.route.inputs)
        outcome.rooms.append(world.rooms.current.name)
        outcome.spent = 1 if self._can_rewind else _RESTART_COST + step
        if task.step_seconds:
            limit_steps(world, task.step_seconds)
        # Nothing that this worker played earlier may affect the run.
        for leftover in (self.counters.hits, self.counters.areas, self.counters.keys):
            leftover.clear()
        self.observer.begin_run()
        detector = self.plan.new_detector(world) if self.plan.new_detector else None
        if detector:
            outcome.saw = detector.saw
            outcome.faults += detector.inspect(step, key_held=False)
        before, cost = task.route.inputs[-1] if step else Controls(), 0.0
        for controls in self._inputs(world, task, outcome):
            if world.ended or time.monotonic() > self.deadline:
                break
            room, outcome.failed = world.rooms.current.name, controls
            self.step(world, controls, before)
            step, before, outcome.failed = step + 1, controls, None
            outcome.spent += (used := cost_of_step(world, self.counters))
            outcome.inputs.append(controls)
            outcome.costs.append(cost := cost + used)
            outcome.rooms.append(world.rooms.current.name)
            outcome.features |= dict.fromkeys(self.observer.new_features(world, room), step)
            for fault in detector.inspect(step, key_held=bool(controls.keys)) if detector else ():
                if all(fault.kind != earlier.kind for earlier in outcome.faults):
                    outcome.faults.append(fault)
        outcome.has_ended = world.ended

    def _inputs(self, world: World, task: Task, outcome: Outcome) -> Iterator[Controls]:
        """A run's input. Each step's is chosen when the step before has been played and added to `outcome`."""
        dice, known = Dice(self.plan.starts[0].seed * 1_000_003 + task.number), set(task.known)
        last, script = (task.route.inputs or [Controls()])[-1], list(task.script)
        director = None
        if task.tries is not None:
            director = Director(world, self._hints, self.counters, self.goals, task.tries, dice)
            outcome.attempted = director.attempted
            if task.goal is not None:
                script[0] = self._with_scene(world, director, task.goal, script[0], last)
                script[1:] = [replace(controls, scene=()) for controls in script[1:]]
        yield from script
        if not task.length:
            return
        tactician = Tactician(world, self._hints, self.counters, known, dice, (script or [last])[-1])
        stop, seen, next_scene = task.length, 0, dice.between(1, 8)
        for count, controls in enumerate(tactician.play(steers=self.plan.steers and task.number % 3 > 0)):
            cost = outcome.costs[-1] if task.extension else count
            if len(outcome.features) > seen:
                new = [feature for feature in list(outcome.features)[seen:] if feature not in known]
                if any(kind_of(feature) != "global" for feature in new):
                    stop = min(max(stop, cost + task.extension), _MAX_GROWTH * task.length)
                known.update(new)
                seen = len(outcome.features)
            if cost >= stop and (count >= _MIN_STEPS or not task.extension):
                break
            if director:
                director.recent |= self.counters.hits
                if count >= next_scene:
                    controls = replace(controls, scene=director.choose(known))
                    next_scene = count + dice.choice((2, 3, 4, 6, 10, 25))
            yield controls
        yield from repeat(Controls(), self.plan.idle_steps)

    def _with_scene(
        self, world: World, director: Director, goal: Feature, controls: Controls, last: Controls
    ) -> Controls:
        """A step's controls with a scene for a goal, chosen by playing the step once to see what it compares."""
        if not self._can_rewind:
            return controls
        snapshot = world.snapshot()
        self.step(world, controls, last)
        director.recent |= self.counters.hits
        world.restore(snapshot)
        scene = director.scene_for(next(each for each in self.goals if each.feature == goal))
        # Destroying an instance renumbers those that the step's own scene names.
        kept = () if any(change.verb == "destroy" for change in scene) else controls.scene
        return replace(controls, scene=(*scene, *kept))

    def replay(self, start: int, inputs: Iterable[Controls], step_seconds: float | None = None) -> Outcome:
        """Play some input from the start of the game."""
        return self.play(Task(0, Route(start), tuple(inputs), step_seconds=step_seconds))
