"""The work of one search process: playing runs, then shrinking and recording the input that causes a fault."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from gmlike.engine.world import World
from gmlike.errors import EndlessError
from gmlike.regression.exploring.faults import FALLING_STEPS, Fault, FaultDetector, Kind
from gmlike.regression.exploring.shrinking import Inputs, shrink
from gmlike.regression.players import Controls, ScriptedPlayer
from gmlike.regression.random_play import RandomPlayer, SteeringPlayer
from gmlike.regression.reports import describe_error
from gmlike.regression.setups import Setup
from gmlike.regression.watching import Watch
from gmlike.regression.writer import TraceWriter

# A step that takes this long is suspected of being endless. Only a step that overruns the real limit is reported.
SUSPICIOUS_SECONDS = 0.2
# Each run ends with this many steps of no input, to distinguish falling out of the room from walking out.
IDLE_STEPS = 3 * FALLING_STEPS
_IDLE = Controls()


@dataclass(frozen=True)
class Plan:
    """The game, objects and run length of a search."""

    setup: Setup
    mover: str
    solids: tuple[str, ...]
    # How many steps of random play make a run.
    steps: int
    # Played at the start of every run.
    opening: tuple[Controls, ...] = ()


class Repro(NamedTuple):
    """A fault, with the input that leads to it."""

    fault: Fault
    inputs: Inputs
    # Set for a freeze that was cut off for lack of time, and so may be only a slow step.
    is_suspected: bool = False


class Outcome(NamedTuple):
    """The result of one run, with the first fault of each kind."""

    steps: int
    repros: list[Repro]
    saw_mover: bool = False
    saw_solid: bool = False


def _failure(error: Exception, step: int) -> Fault:
    return Fault("frozen" if isinstance(error, EndlessError) else "error", step, describe_error(error))


class Runner:
    """Plays a plan's game repeatedly from the start. `on_step` gets the World before start-up and before each step."""

    def __init__(self, plan: Plan, on_step: Callable[[World], None]) -> None:
        self._plan = plan
        self._on_step = on_step
        self._rewind: Callable[[], World] | None = None
        self._has_frozen = False
        # When the run in progress is due to stop, by `time.monotonic`.
        self.deadline = math.inf

    def _start(self) -> World:
        if self._rewind:
            return self._rewind()
        world = self._plan.setup.start(self._on_step)
        # Python objects may keep state in their classes and modules, which only reloading them resets.
        if not any(asset.python for asset in world.game.objects):
            snapshot = world.snapshot()

            def rewind() -> World:
                world.restore(snapshot)
                return world

            self._rewind = rewind
        return world

    def _faults(self, world: World, detector: FaultDetector, inputs: Iterable[Controls]) -> Iterator[Fault]:
        yield from detector.inspect(0, key_held=False)
        before = Controls()
        for step, controls in enumerate(inputs, 1):
            controls.apply(world, before)
            before = controls
            self._on_step(world)
            try:
                world.step()
                faults = list(detector.inspect(step, key_held=bool(controls.keys)))
            except Exception as error:
                yield _failure(error, step)
                return
            yield from faults
            if world.ended:
                return

    def _fresh_world(self) -> World:
        """A World at the start. After one freeze has been found, a short time limit cuts off later ones."""
        world, limits = self._start(), self._plan.setup.limits
        if self._has_frozen:
            world.watchdog.limits = replace(limits, seconds=min(SUSPICIOUS_SECONDS, limits.seconds))
        return world

    def play(self, number: int, seconds: float) -> Outcome:
        """Play the run of this number, or as much of it as there is time for."""
        self.deadline = time.monotonic() + seconds
        try:
            outcome = self._play(number)
        finally:
            is_late, self.deadline = time.monotonic() > self.deadline, math.inf
        repros = [repro._replace(is_suspected=is_late and repro.fault.kind == "frozen") for repro in outcome.repros]
        return outcome._replace(repros=repros)

    def _play(self, number: int) -> Outcome:
        plan = self._plan
        try:
            world = self._fresh_world()
        except Exception as error:
            if "during" not in vars(error):
                raise
            return Outcome(0, [Repro(_failure(error, 0), [])])
        player = (RandomPlayer if number % 3 == 1 else SteeringPlayer)(plan.setup.seed * 1_000_003 + number)
        played: Inputs = []

        def inputs() -> Iterator[Controls]:
            for step in range(-len(plan.opening), plan.steps + IDLE_STEPS):
                if time.monotonic() > self.deadline:
                    return
                player.step = step + 1
                played.append(plan.opening[step] if step < 0 else player.choose(world) if step < plan.steps else _IDLE)
                yield played[-1]

        detector = FaultDetector(world, plan.mover, plan.solids)
        repros: dict[Kind, Repro] = {}
        for fault in self._faults(world, detector, inputs()):
            if fault.kind not in repros:
                repros[fault.kind] = Repro(fault, played[: fault.step])
        if self._has_frozen:
            repros.pop("frozen", None)
        self._has_frozen |= "frozen" in repros
        return Outcome(len(played), list(repros.values()), detector.saw_mover, detector.saw_solid)

    def _reproduce(self, world: World, kind: Kind, inputs: Inputs) -> Fault | None:
        faults = self._faults(world, FaultDetector(world, self._plan.mover, self._plan.solids), inputs)
        return next((fault for fault in faults if fault.kind == kind), None)

    def shrink(self, repro: Repro, seconds: float) -> Repro:
        """The same kind of fault, from as simple an input as can be found in the time."""
        deadline = time.monotonic() + seconds
        self._has_frozen |= repro.fault.kind == "frozen"

        def attempt(inputs: Inputs) -> Inputs | None:
            nonlocal repro
            if (fault := self._reproduce(self._fresh_world(), repro.fault.kind, inputs)) is None:
                return None
            repro = repro._replace(fault=fault, inputs=inputs[: fault.step])
            return repro.inputs

        shrink(repro.inputs, attempt, lambda: time.monotonic() < deadline)
        return repro

    def record(self, repro: Repro, path: Path) -> Fault | None:
        """Write the trace under the real time limit. Returns None and keeps no file if the freeze or error is gone."""
        setup, fault = self._plan.setup, repro.fault
        assert setup.source is not None
        player = ScriptedPlayer(dict(enumerate(repro.inputs, 1)))
        writer = TraceWriter(path, setup.source, watches=[Watch(self._plan.mover)], room=setup.room)

        def prepare(world: World) -> None:
            self._on_step(world)
            writer.attach(world)

        try:
            with writer:
                world = setup.start(prepare)
                writer.record()
                for _ in repro.inputs:
                    player.feed(world)
                    self._on_step(world)
                    world.step()
                    writer.record()
                writer.finish("steps")
        except Exception as error:
            if "during" not in vars(error):
                raise
            return _failure(error, player.step)
        if fault.kind in ("frozen", "error"):
            path.unlink()
            return None
        return fault
