"""Recording a trace again with its own input, unless that would lose something."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gmlike.engine.world import World
from gmlike.errors import GmlikeError, InputError, Place
from gmlike.profile import PLAY_SETTINGS
from gmlike.regression.checks import Check
from gmlike.regression.detail import Detail
from gmlike.regression.headers import header_of, relative
from gmlike.regression.maintenance.changes import Changes
from gmlike.regression.maintenance.rewriting import trace_of
from gmlike.regression.older_traces import replaying_silently
from gmlike.regression.output import as_text
from gmlike.regression.reader import Trace
from gmlike.regression.recording import Line
from gmlike.regression.replay import Replay
from gmlike.regression.reports import counted, describe_error, report
from gmlike.regression.verdicts import RECORDED_AND_NOW, compare, diff, up_to
from gmlike.regression.watching import names_variables_only
from gmlike.writing import replacing, writing

_LIMITS = ("time_limit", "depth_limit", "memory_limit")


class Update(NamedTuple):
    """A trace's new text, which is None if nothing changed, and the report."""

    path: Path
    text: str | None
    report: str


def plan_update(check: Check, *, may_only_move: bool = True) -> Update:
    """Record a trace again, in memory. Raises GmlikeError if the result must not replace it.

    Without `may_only_move`, playing `against` another game is not by itself a reason to replace the file.
    """
    trace, replay = check.trace, check.replay
    _require_own_trace(trace)
    is_shortened = replay.steps < trace.last_step
    if is_shortened and not replay.steps:
        raise InputError("not updated: a trace of no steps is not a test")
    is_upgraded = trace.detail < Detail.FULL and not names_variables_only(replay.watches)
    # To be compared with the old trace, it must hold the same kinds of values at the same steps.
    like_old = _record(trace, replay)
    recording = replace(replay, detail=Detail.FULL) if is_upgraded else replay
    if trace.sampled is not None and (last := like_old.last_step) < trace.last_step:
        recording = replace(recording, sampled={step for step in trace.sampled if step < last} | {last})
    old = trace_of(trace, trace.header.value, up_to(trace.lines(), replay.steps)) if is_shortened else trace
    with replaying_silently("exact"):
        new = like_old if recording is replay else _record(trace, recording)
        _require_nothing_lost(check, new)
        differences = _describe(check, old, like_old)
    notes = [*check.notes(), *_header_changes(trace, new)]
    if is_upgraded:
        notes.append("it was from an earlier gmlike, and now also holds sprites, alarms, arrays, drawing and the rest")
    if is_shortened:
        notes.append(f"shortened from {trace.last_step} steps to {new.last_step}; the later input is dropped")
    is_changed = bool(differences or check.renames) or len(notes) > len(check.notes())
    if new.header.value["source"] != trace.header.value.get("source") and (is_changed or may_only_move):
        notes.append(f"it now names the game {replay.setup.source}")
        is_changed = True
    if is_changed:
        extent = counted(new.last_step, "step")
        lines = differences or [f"updated; {'nothing else changed' if check.renames else 'the same'} over {extent}"]
    else:
        lines = [f"nothing changed over {counted(new.last_step, 'step')}, so the file is as it was"]
    text = as_text([new.header.value, *new.lines()]) if is_changed else None
    return Update(trace.path, text, "\n".join([*lines, *(f"  note: {note}" for note in notes)]))


def write_updates(updates: Iterable[Update]) -> None:
    """Replace the files. None is replaced until all have been written in full."""
    with ExitStack() as stack:
        for path, text, _ in updates:
            if text is not None:
                stack.enter_context(writing(path))
                stream = stack.enter_context(replacing(path))
                stream.write(text.encode())
                stream.flush()


def is_own_trace(trace: Trace) -> bool:
    """Whether gmlike recorded a trace. Any other is evidence of what GameMaker does, and is never replaced."""
    # gmlike has always written every setting. Other tools, the first release's recorder among them, write few.
    return not trace.from_recorder and trace.watches is not None and "short_circuit" in trace.setup.profile


def _require_own_trace(trace: Trace) -> None:
    place = Place(str(trace.path))
    if not is_own_trace(trace):
        raise InputError(
            "not updated: gmlike did not record this trace, so it cannot be replaced by gmlike's own run. To record "
            f"the same input in a new file, use gmlike trace SOURCE --input {trace.path} -o NEW",
            place,
        )
    if not trace.path.is_file():
        raise InputError("not updated: this is not an ordinary file", place)
    trace.require_end()


def _record(trace: Trace, replay: Replay) -> Trace:
    """The replay as a trace that can take this one's place."""
    header: Line = {}

    def read_header(world: World) -> None:
        source, room = _source(trace, replay), replay.setup.room
        header.update(header_of(world, source, replay.watches, room, sampled=replay.sampled, detail=replay.detail))

    run = replace(replay, adjust=read_header)
    # The input is copied, since a recording of the World would hold only what the game made of it.
    lines = [_with_input(line, old) for line, old in zip(run.lines(), trace.lines(), strict=False)]
    if run.error:
        step = len(lines) - 1
        advice = f"\nTo keep only the steps before that, use {_shorten(step - 1)}" if step > 1 else ""
        raise GmlikeError(f"not updated: the game fails at step {step}\n{describe_error(run.error)}{advice}")
    if trace.end == "closed" and lines[-1]["end"] == "steps":
        lines[-1]["end"] = "closed"
    unknown = {
        key: value for key, value in trace.header.value.items() if key not in (*header, *_LIMITS, "files", "detail")
    }
    return trace_of(trace, header | unknown, lines)


def _source(trace: Trace, replay: Replay) -> str:
    old, new = trace.setup.source, replay.setup.source
    assert new is not None
    is_same = old is not None and old.resolve() == new.resolve()
    return trace.header.get("source").text() if is_same else relative(new, trace.path.parent)


def _with_input(line: Line, old: Line) -> Line:
    first = {"step": line["step"]} | ({"input": old["input"]} if old.get("input") is not None else {})
    return first | {key: value for key, value in line.items() if key != "input"}


def _shorten(steps: int) -> str:
    return f"gmlike verify --update --steps {steps} on this trace alone"


def _require_nothing_lost(check: Check, new: Trace) -> None:
    trace, last, steps = check.trace, new.last_step, check.replay.steps
    # A run that was recorded up to the game's end may now get there sooner, if it needs no more input.
    if last < steps and (not last or trace.end != "game_end" or max(trace.script, default=0) > last):
        advice = f". If that is meant, use {_shorten(last)}" if last else ""
        raise GmlikeError(
            f"not updated: the game now ends at step {last} of {steps}, so the rest of the input would be lost{advice}"
        )
    families = check.ignored.families
    for watch in trace.watches or ():
        for variable in watch.variables:
            before, after = (
                [
                    name
                    for name, names in each.variables.items()
                    if variable in names and watch.object in families.of(name)
                ]
                for each in (trace, new)
            )
            if not after and not all(check.ignored.covers(name, variable) for name in before):
                raise GmlikeError(
                    f"not updated: the trace watches {watch.object}:{variable}, which this run never has. Use gmlike "
                    f"verify --update with --rename {variable}=NEW, or with --ignore {watch.object}:{variable} if "
                    "it is gone"
                )
    # Raises if the new trace holds nothing to compare.
    diff(new, new)


def _describe(check: Check, old: Trace, new: Trace) -> list[str]:
    """The lines of a report on how the game's play has changed. Empty if it has not."""
    if not (changes := Changes(old, new)).first_steps:
        return []
    if check.ignored:
        old, new = (check.ignored.without(each, check.replay)[0] for each in (old, new))
        if not (changes := Changes(old, new)).first_steps:
            return ["updated; only what is ignored has changed"]
    lines = ["updated; nothing that was recorded before has changed"]
    if (comparison := compare(old, check.replay, played=new.lines())).differences:
        text = report(comparison, RECORDED_AND_NOW, check.replay, runs=("the recorded run", "this run"))
        # The table of the steps before it follows a blank line.
        lines = f"updated; {text}".partition("\n\n")[0].split("\n")
    return [*lines, "  over the whole run:", *(f"    {line}" for line in changes.summary())]


def _header_changes(old: Trace, new: Trace) -> Iterator[str]:
    before, after = old.header.value, new.header.value
    for key in ("seed", *PLAY_SETTINGS):
        if before.get(key) not in (None, after[key]):
            yield f"the {key} was {before[key]}, and is now {after[key]}"
    if old.setup.room != new.setup.room:
        yield f"it now starts in the room {new.setup.room}"
    if old.setup.limits != new.setup.limits:
        yield "the limits have changed"
    if old.setup.saves != new.setup.saves:
        yield "the saved files that it starts with have changed"
    if dropped := [str(watch) for watch in old.watches or () if watch not in (new.watches or ())]:
        yield f"it no longer watches {' '.join(dropped)}"
    if old.maths != new.maths:
        yield "it now has exact maths, so it passes on every system"
