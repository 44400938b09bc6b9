"""Suggesting `--rename` when a trace fails because a variable or an object goes by another name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from gmlike.engine.instance import Instance
from gmlike.regression.comparison import Absence, Comparison
from gmlike.regression.detail import Detail
from gmlike.regression.reader import Trace
from gmlike.regression.replay import Replay
from gmlike.regression.states import State
from gmlike.regression.watching import Watch

# How far past the difference to play, to tell apart variables that start out equal, as so many do at 0.
_EXTRA_STEPS = 300


def probable_renames(trace: Trace, replay: Replay, comparison: Comparison) -> list[str]:
    """Values for `--rename` that would explain a comparison's differences."""
    return [*_objects(trace, replay, comparison)] or [*_variables(trace, replay, comparison)]


def _objects(trace: Trace, replay: Replay, comparison: Comparison) -> Iterator[str]:
    """Objects that the game has lost, whose instances' ids now belong to an object that the trace never had."""
    lost = [it.subject for it in comparison.differences if it.kind == "instance" and it.expected and it.subject]
    known, pairs = {asset.name for asset in replay.setup.game.objects}, {}
    for old in lost:
        new = comparison.actual.subjects.get(comparison.expected.ids[old])
        if new and old.object not in known and new.object not in trace.variables:
            pairs[old.object] = new.object
    return (f"{old}={new}" for old, new in pairs.items())


def _variables(trace: Trace, replay: Replay, comparison: Comparison) -> Iterator[str]:
    """Variables that are missing, where one that the trace never had holds the same value."""
    missing = [
        (it.subject, it.variable) for it in comparison.differences if it.actual is Absence.NOT_SET and it.subject
    ]
    if not missing:
        return
    # A watch list that names the old variable does not record the new one.
    watches = [*replay.watches, *dict.fromkeys(Watch(subject.object) for subject, _ in missing)]
    steps = min(replay.steps, comparison.step + _EXTRA_STEPS)
    wider = replace(replay, watches=watches, steps=steps, detail=Detail.FULL)
    then = State(sampled=trace.sampled)
    now = State(then.gaps, trace.sampled)
    # For each object's missing variable, the names that have matched it for longest.
    candidates: dict[tuple[str, str], list[str]] = {}
    settled: set[tuple[str, str]] = set()
    still_used: set[str] = set()
    for recorded, played in zip(trace.lines(), wider.lines(), strict=False):
        then.take(recorded)
        still_used.update(name for subject in now.take(played) for name in now.variables.get(subject, ()))
        for subject, old in missing if then.step >= comparison.step else ():
            key, before, after = (subject.object, old), then.variables.get(subject, {}), now.variables.get(subject)
            if key in settled or old not in before or after is None:
                continue
            known = {*trace.variables[subject.object], *Instance.__built_in__, "hv", "vv"}
            names = candidates.get(key) or [name for name in after if name not in known and name[:1] != "@"]
            if matching := [name for name in names if name in after and comparison.agree(before[old], after[name])]:
                candidates[key] = matching
            else:
                settled.add(key)
    chosen: dict[tuple[str, str], str] = {}
    for (scope, old), names in sorted(candidates.items(), key=lambda item: len(item[1])):
        taken = {new for (other, _), new in chosen.items() if other == scope}
        if free := [name for name in names if name not in taken]:
            chosen[scope, old] = max(free, key=lambda name: SequenceMatcher(None, old, name).ratio())
    options = []
    for (scope, old), new in chosen.items():
        is_everywhere = old not in still_used and all(it == new for (_, name), it in chosen.items() if name == old)
        options.append(f"{old}={new}" if is_everywhere else f"{scope}:{old}={new}")
    yield from dict.fromkeys(options)
