"""Whether a trace passes: against its game played again, or against another trace."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from gmlike.errors import InputError, Place
from gmlike.exact_maths import Maths, current_maths
from gmlike.profile import PLAY_SETTINGS
from gmlike.regression.comparison import Comparison, Coverage
from gmlike.regression.detail import Detail, is_basic, narrowed, variables_in
from gmlike.regression.encoding import Json
from gmlike.regression.reader import Trace
from gmlike.regression.recording import Line
from gmlike.regression.replay import Replay
from gmlike.regression.reports import counted, describe_error, listed, notes, report
from gmlike.regression.setups import Setup
from gmlike.regression.watching import EVERY_OBJECT, GLOBALS, Watch, names_variables_only, watches_world

RECORDED_AND_NOW = ("recorded", "now")
# Instances are matched by their order of appearance, which depends on the steps at which a run looked.
_OTHER_SAMPLES = "do not sample the same steps, so their instances cannot be matched"
SYSTEM_MATHS = "was recorded with its system's own maths library, whose sines and powers can differ in the last digit"


@dataclass
class Verdict:
    """The outcome of a comparison, with its report."""

    comparison: Comparison
    passed: bool
    summary: str
    notes: list[str] = field(default_factory=list)
    # The maths library that the game was played with.
    maths: Maths = field(default_factory=current_maths)

    def __str__(self) -> str:
        return "\n".join([self.summary, *(f"  note: {note}" for note in [*self.notes, *notes(self.comparison)])])


def replay_of(trace: Trace, setup: Setup) -> Replay:
    """A run with a trace's input and length, which watches what the trace did."""
    if trace.watches is not None:
        return Replay(setup, trace.player, trace.last_step, trace.watches, sampled=trace.sampled, detail=trace.detail)
    watches = [Watch(name, tuple(variables)) for name, variables in trace.variables.items()]
    return Replay(
        setup, trace.player, trace.last_step, watches, children=False, sampled=trace.sampled, detail=Detail.BASIC
    )


def _coverage_from_contents(trace: Trace) -> Coverage:
    """For a trace that does not say what it watched, only what it holds counts."""
    return Coverage(trace.variables, {}, trace.keys)


def _as_basic(lines: Iterable[Line], watches: Sequence[Watch], other: Trace) -> Iterable[Line]:
    """A run's lines as BASIC would have recorded them, to compare with a trace that has no more."""
    if names_variables_only(watches):
        return lines

    def keeps(owner: str, name: str, value: Json) -> bool:
        named = {watch.object for watch in watches if name in watch.variables}
        if owner == GLOBALS:
            return GLOBALS in named or (Watch(GLOBALS) in watches and is_basic(owner, name, value))
        # A trace does not say which objects are the children of a watched one.
        may_inherit = named - {GLOBALS} and name in other.variables.get(owner, ())
        return bool(owner in named or EVERY_OBJECT in named or may_inherit) or is_basic(owner, name, value)

    return narrowed(lines, keeps, sounds=False)


def _is_narrowed(trace: Trace, other: Trace) -> bool:
    is_alike = trace.detail == other.detail and {*(trace.watches or ())} == {*(other.watches or ())}
    return trace.detail > Detail.BASIC and not is_alike


def _comparable_lines(trace: Trace, other: Trace) -> Iterable[Line]:
    """A trace's lines, without what the other would have recorded in another form or not at all."""
    watches, others = trace.watches or (), other.watches or ()
    if not _is_narrowed(trace, other):
        return trace.lines()
    if other.detail == Detail.BASIC:
        return _as_basic(trace.lines(), watches, other)
    unlike = _named_by_one(trace, other)
    sounds = watches_world(watches, trace.detail) and watches_world(others, other.detail)
    return narrowed(trace.lines(), lambda *variable: variable[1] not in unlike or is_basic(*variable), sounds=sounds)


def _named_by_one(*traces: Trace) -> set[str]:
    """The variables that only one of two traces watches by name, and so writes in another form."""
    first, second = ({(it.object, name) for it in trace.watches or () for name in it.variables} for trace in traces)
    return {name for _, name in first ^ second}


def up_to(lines: Iterable[Line], last_step: int) -> Iterator[Line]:
    """A run's lines, as if it had been stopped after a step."""
    for line in islice(lines, last_step + 1):
        yield line | {"end": line.get("end") or "steps"} if line["step"] == last_step else line


def compare(trace: Trace, replay: Replay, *, tolerance: float = 0, played: Iterable[Line] | None = None) -> Comparison:
    """Compare a trace with a replay, or with lines already `played`."""
    if trace.sampled != (None if replay.sampled is None else frozenset(replay.sampled)):
        raise InputError(f"this trace and the run {_OTHER_SAMPLES}", Place(str(trace.path)))
    if played is None:
        expected, played = up_to(trace.lines(), replay.steps), replay.lines()
    else:
        expected = trace.lines()
    if trace.detail == Detail.BASIC < replay.detail:
        played = _as_basic(played, replay.watches, trace)
    # A variable that the recording never had was added to the game later, and does not count as a difference.
    coverage = _coverage_from_contents(trace) if trace.watches is None else Coverage(variables=trace.variables)
    return Comparison(expected, played, tolerance=tolerance, coverage=(coverage, Coverage()), sampled=trace.sampled)


def verify(trace: Trace, replay: Replay, *, tolerance: float = 0, played: Iterable[Line] | None = None) -> Verdict:
    """`compare`, with a report. Given lines already `played`, the replay only explains a difference."""
    comparison = compare(trace, replay, tolerance=tolerance, played=played)
    if comparison.differences:
        summary = report(comparison, RECORDED_AND_NOW, replay, runs=("the recorded run", "this run"))
        return Verdict(comparison, False, summary, _earlier_gmlike(trace, "this trace"))
    if comparison.shared_error:
        failure = describe_error(replay.error) if replay.error else comparison.shared_error
        return Verdict(comparison, False, f"the game fails at step {comparison.step}, as recorded\n{failure}")
    return _passing_verdict(comparison, trace)


def _earlier_gmlike(trace: Trace, which: str) -> list[str]:
    """A note for a trace that gmlike recorded before it told GameMaker's versions apart."""
    # gmlike has always written every setting. Other tools write few, and never this one.
    if "gamemaker" in trace.setup.profile or "short_circuit" not in trace.setup.profile:
        return []
    return [
        f"an earlier gmlike recorded {which}. Some rules have been corrected since, such as the order of events and "
        'random numbers: see "Corrected rules" in docs/versions.md'
    ]


def _coverage_against(trace: Trace, other: Trace) -> Coverage:
    if {*(trace.watches or ())} == {*(other.watches or ())}:
        return Coverage()
    if trace.watches is None:
        return _coverage_from_contents(trace)
    names = {watch.object for watch in trace.watches}
    held = variables_in(_comparable_lines(trace, other)) if _is_narrowed(trace, other) else trace.variables
    objects = {*held, *names, *(other.variables.keys() - {GLOBALS} if EVERY_OBJECT in names else ())}
    variables = {name: set(held.get(name, ())) for name in objects}
    for watch in trace.watches:
        for name in objects - {GLOBALS} if watch.object == EVERY_OBJECT else [watch.object]:
            variables[name].update(watch.variables)
    return Coverage(objects, variables)


def diff(first: Trace, second: Trace, *, tolerance: float = 0) -> Verdict:
    """Compare two traces on everything that both watched."""
    if first.sampled != second.sampled:
        advice = "To check one of them against a game, use gmlike verify --against"
        raise InputError(f"this trace and {second.path} {_OTHER_SAMPLES}. {advice}", Place(str(first.path)))
    runs = _comparable_lines(first, second), _comparable_lines(second, first)
    coverage = _coverage_against(first, second), _coverage_against(second, first)
    comparison = Comparison(*runs, tolerance=tolerance, coverage=coverage, sampled=first.sampled)
    only_endings = all(difference.kind == "end" for difference in comparison.differences)
    for trace in (first, second):
        if only_endings and comparison.step == trace.last_step:
            trace.require_end()
    if comparison.differences:
        summary = report(comparison, ("in the first", "in the second"), runs=("the first run", "the second run"))
        verdict = Verdict(comparison, False, summary)
        earlier = _earlier_gmlike(first, "the first"), _earlier_gmlike(second, "the second")
        verdict.notes += [] if all(earlier) else earlier[0] + earlier[1]
    else:
        verdict = _passing_verdict(comparison, first, second)
    if first.detail != second.detail:
        which = "first" if first.detail > second.detail else "second"
        verdict.notes.append(f"not compared, since only the {which} records them: sprites, arrays, drawing and so on")
    elif first.detail > Detail.BASIC and (unlike := sorted(_named_by_one(first, second))):
        only = "are compared only if they are the game's own, and hold a number, a string or a boolean"
        verdict.notes.append(f"variables that only one trace watches by name {only}: {listed(unlike)}")
    for key in ("seed", *PLAY_SETTINGS, "room"):
        one, other = first.header.get(key), second.header.get(key)
        if one.given and other.given and one.value != other.value:
            verdict.notes.append(f"the {key} is {one.value} in the first and {other.value} in the second")
    if first.maths != second.maths and comparison.differences:
        which, older = ("first", first) if first.maths == "system" else ("second", second)
        if older.watches is not None:
            verdict.notes.append(f"the {which} {SYSTEM_MATHS}")
    if comparison.first_input_difference is not None and all(
        trace.watches or trace.script for trace in (first, second)
    ):
        verdict.notes.append(f"the input differs from step {comparison.first_input_difference}")
    return verdict


def _passing_verdict(comparison: Comparison, *traces: Trace) -> Verdict:
    for trace in traces:
        trace.require_end()
    if not comparison.compared:
        missing = "no variable or probe" + (" that the other has" if len(traces) > 1 else " that the game has")
        raise InputError(f"nothing was compared: the trace holds {missing}", Place(str(traces[0].path)))
    within = f", within {comparison.tolerance:g}" if comparison.tolerance else ""
    at = "" if comparison.sampled is None else f" at {counted(len(comparison.sampled_so_far), 'sampled step')}"
    extent = f"{counted(comparison.step, 'step')} ({counted(comparison.compared, 'value')} compared{at}{within})"
    cut = list({name: None for trace in traces for name in trace.cut})
    too_large = [f"too large to record whole, so compared only in part: {listed(cut)}"] if cut else []
    return Verdict(comparison, True, f"the same over {extent}", too_large)
