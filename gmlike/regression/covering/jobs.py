"""What a search's processes do for `cover` once the search is over: shrink, record, and try mutants."""

from __future__ import annotations

import time
from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from gmlike.engine.world import World
from gmlike.errors import EndlessError
from gmlike.regression.covering.selection import Credit, Script, credits_of
from gmlike.regression.detail import GLOBAL_DEFAULTS
from gmlike.regression.headers import header_of
from gmlike.regression.mutants import Mutant, is_caught
from gmlike.regression.output import as_text
from gmlike.regression.players import Controls
from gmlike.regression.recording import Line, Recorder
from gmlike.regression.search.features import kind_of
from gmlike.regression.search.runner import Runner, failure, limit_steps
from gmlike.regression.search.runs import Fault, Inputs, first_scene, has_scene
from gmlike.regression.search.shrinking import shrink
from gmlike.regression.watching import Watch

# With fewer attempts than this, shrinking would hardly ever succeed.
_MIN_ATTEMPTS = 10
# A trace that would be too large holds values at every nth step, and wherever something new shows.
_STRIDE = 16
# If that is still over twice its size, samples are dropped, down to this many.
_MIN_SAMPLES = 12
# The search has not played the steps after the last needed one, so they may freeze. They get this much work each.
_TAIL_SECONDS = 1.0


@dataclass(frozen=True)
class Recording:
    """A trace, and what ran while it was recorded."""

    text: str
    start: int
    inputs: Inputs
    credits: set[Credit]
    # The room in which it played its last step.
    room: str
    # The steps at whose end the room changed.
    room_changes: list[int]
    # An error that cut it short.
    fault: Fault | None = None

    @property
    def is_staged(self) -> bool:
        """Whether it sets a scene."""
        return has_scene(self.inputs)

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

    def sampled(length: int) -> set[int]:
        # What new code does shows in its own step, or in the next.
        news = (step + later for step in script.needed.values() for later in (0, 1))
        return {length, *range(0, length, _STRIDE), *(step for step in news if step < length)}

    # A sampled trace is quick to record, and its size tells whether a whole one would fit.
    steps = sampled(len(script.inputs))
    if (recording := _record(runner, script, source, watches, steps)) is None:
        return None
    length, (_, first_line, rest) = len(recording.inputs), recording.text.split("\n", 2)
    affordable = (max_bytes - len(first_line)) * len(steps) / max(len(rest), 1)
    # If the game stopped early, its last step may not have been sampled.
    wanted = None if affordable >= length else _thinned(sampled(length), 2 * affordable, recording.room_changes)
    if wanted == steps:
        return recording
    again = _record(runner, replace(script, inputs=recording.inputs), source, watches, wanted)
    return again and replace(again, fault=recording.fault)


def _thinned(steps: set[int], count: float, room_changes: list[int]) -> set[int]:
    """About `count` of the steps: the last of each equal stretch of time. Every visit to a room keeps one."""
    kept, width = steps, 1
    while len(kept) > max(count, _MIN_SAMPLES) and width <= max(steps):
        width += 1 + width // 4
        kept = {0, *{(bisect_right(room_changes, step), step // width): step for step in sorted(steps)}.values()}
    return kept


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
    last_needed, fault = max(script.needed.values(), default=0), None
    for step, controls in enumerate(script.inputs, 1):
        if world.ended:
            break
        if step > last_needed and not script.is_given:
            limit_steps(world, _TAIL_SECONDS)
        current = world.rooms.current.name
        try:
            runner.step(world, controls, before)
        except Exception as error:
            fault = None if isinstance(error, EndlessError) else failure(error, step)
            break
        lines.append(recorder.line())
        features |= dict.fromkeys(runner.observer.new_features(world, current), step)
        before, played_in, ending = controls, current, recorder.ending("steps")
    inputs = script.inputs[: len(lines) - 2]
    has_step = any(kind_of(feature) == "room" for feature in features)
    if not has_step or not any(map(_holds_values, lines[1:])):
        return None
    lines[-1]["end"] = ending
    credits = {credit for credit, _ in credits_of(features, first_scene(inputs))}
    changes = [line["step"] for line in lines[1:] if "room" in line]
    return Recording(as_text(lines), script.start, inputs, credits, played_in, changes, fault)


def _holds_values(line: Line) -> bool:
    own_globals = line.get("globals", {}).get("vars", {}).keys() - GLOBAL_DEFAULTS.keys()
    return bool(line.get("instances") or line.get("probes") or own_globals)


def try_mutant(runner: Runner, mutant: Mutant, texts: Sequence[str]) -> bool:
    """Whether any of some traces catches a mutant."""
    return is_caught(mutant, map(runner.parse_trace, texts), runner.plan.starts[0])
