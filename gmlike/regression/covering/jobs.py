"""What a search's processes do for `cover` once the search is over: shrink, record, and try mutants."""

from __future__ import annotations

import math
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gmlike.engine.world import World
from gmlike.regression.covering.selection import Credit, Script, credits_of
from gmlike.regression.headers import header_of
from gmlike.regression.mutants import Mutant, is_caught
from gmlike.regression.output import as_text
from gmlike.regression.players import Controls
from gmlike.regression.recording import Line, Recorder
from gmlike.regression.search.features import kind_of
from gmlike.regression.search.runner import Runner
from gmlike.regression.search.runs import Inputs, first_scene
from gmlike.regression.search.shrinking import shrink
from gmlike.regression.watching import Watch

# With fewer attempts than this, shrinking would hardly ever succeed.
_MIN_ATTEMPTS = 10
# A trace that is too large holds values at every nth step, for the first n here that is small enough.
_STRIDES = (1, 4, 16, 64, 10**9)


@dataclass(frozen=True)
class Recording:
    """A trace, and what ran while it was recorded."""

    text: str
    start: int
    inputs: Inputs
    credits: set[Credit]
    # The room in which it played its last step.
    room: str

    @property
    def is_staged(self) -> bool:
        """Whether it sets a scene."""
        return first_scene(self.inputs) < math.inf

    @property
    def name(self) -> str:
        """What to call its file."""
        return f"{'scene' if self.is_staged else 'play'}-{self.room}"


def shrink_script(runner: Runner, script: Script, budget: float, step_seconds: float | None, seconds: float) -> Script:
    """Shorter and simpler input for the same credits, found within a budget of steps and of time."""
    if budget < _MIN_ATTEMPTS * script.cost:
        return script
    deadline = time.monotonic() + seconds

    def attempt(inputs: Inputs) -> Inputs | None:
        nonlocal script, budget
        outcome = runner.replay(script.start, inputs, step_seconds)
        budget -= outcome.spent + _MIN_ATTEMPTS
        shown = dict(credits_of(outcome.features, first_scene(inputs)))
        if not script.needed.keys() <= shown.keys():
            return None
        needed = {credit: shown[credit] for credit in script.needed}
        last = max(needed.values())
        script = replace(script, inputs=inputs[:last], needed=needed, cost=outcome.costs[last])
        return script.inputs

    shrink(script.inputs, attempt, lambda: budget > 0 and time.monotonic() < deadline)
    return script


def record_script(
    runner: Runner, script: Script, source: str, watches: Sequence[Watch], max_bytes: float
) -> Recording | None:
    """A script's trace, up to any error. None if it would hold no step, or no value."""
    length = len(script.inputs)
    # What new code does shows in its own step, or in the next.
    wanted = {0, length, *(step + later for step in script.needed.values() for later in (0, 1))}

    def sampled(stride: int) -> set[int] | None:
        return None if stride == 1 else {step for step in (*wanted, *range(0, length, stride)) if step <= length}

    # A sparse trace is quick to record, and its size tells how dense the real one can be.
    sparse = sampled(_STRIDES[2])
    assert sparse is not None
    recording = _record(runner, script, source, watches, sparse)
    if recording is None:
        return None
    first_line = len(recording.text.split("\n", 2)[1])
    per_sample = (len(recording.text) - first_line) / len(sparse)
    fits = (it for it in _STRIDES if first_line + per_sample * len(sampled(it) or script.inputs) <= max_bytes)
    stride = next(fits, _STRIDES[-1])
    if stride == _STRIDES[2] and len(recording.inputs) == length:
        return recording
    # If the game stopped early, the last step is another.
    script, length = replace(script, inputs=recording.inputs), len(recording.inputs)
    wanted.add(length)
    return _record(runner, script, source, watches, sampled(stride))


def _record(
    runner: Runner, script: Script, source: str, watches: Sequence[Watch], sampled: Collection[int] | None
) -> Recording | None:
    room = runner.plan.starts[script.start].room
    lines: list[Line] = []
    recorders: list[Recorder] = []

    def attach(world: World) -> None:
        runner.on_step(world)
        lines.append(header_of(world, source, watches, room, sampled=sampled))
        recorders.append(Recorder(world, watches, room, sampled=sampled))

    world, at_start = runner.new_world(script.start, attach)
    (recorder,), features, before = recorders, dict.fromkeys(at_start, 0), Controls()
    lines.append(recorder.line())
    played_in, ending = world.rooms.current.name, recorder.ending("steps")
    # The search has reported the error already, or else it is in the steps that were added at the end.
    with suppress(Exception):
        for step, controls in enumerate(script.inputs, 1):
            if world.ended:
                break
            current = world.rooms.current.name
            runner.step(world, controls, before)
            lines.append(recorder.line())
            features |= dict.fromkeys(runner.observer.new_features(world, current), step)
            before, played_in, ending = controls, current, recorder.ending("steps")
    inputs = script.inputs[: len(lines) - 2]
    has_step = any(kind_of(feature) == "room" for feature in features)
    if not has_step or not any(line.keys() & {"instances", "globals", "probes"} for line in lines[1:]):
        return None
    lines[-1]["end"] = ending
    credits = {credit for credit, _ in credits_of(features, first_scene(inputs))}
    return Recording(as_text(lines), script.start, inputs, credits, played_in)


def try_mutant(runner: Runner, mutant: Mutant, texts: Sequence[str]) -> bool:
    """Whether any of some traces catches a mutant."""
    return is_caught(mutant, map(runner.parse_trace, texts), runner.plan.starts[0])
