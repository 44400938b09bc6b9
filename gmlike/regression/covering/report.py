"""What `cover` says about its traces, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from gmlike.regression.covering.coverage import Coverage, Stretch
from gmlike.regression.covering.covering import GameFault, Result, TriedMutant
from gmlike.regression.covering.jobs import Recording
from gmlike.regression.encoding import Json
from gmlike.regression.reports import counted

_MAX_STRETCHES = 8
_MAX_STAGED_FAULTS = 3


def _by_size(coverage: Coverage) -> list[Stretch]:
    return sorted(coverage.never_run(), key=lambda stretch: -stretch.lines)


def coverage_lines(coverage: Coverage) -> Iterator[str]:
    """The shares that ran, and the rooms."""
    yield f"lines of GML run: {coverage.lines}"
    if 0 < coverage.event_lines.total < coverage.lines.total:
        yield f"  in objects' events: {coverage.event_lines}"
    yield f"branches taken: {coverage.branches}"
    if coverage.has_python:
        yield "the game's own Python is not counted"
    for title, rooms in (
        ("played", coverage.rooms_played),
        ("entered by a scene", coverage.rooms_entered),
        ("never reached", coverage.rooms_never_reached),
    ):
        yield from [f"rooms {title}: {', '.join(rooms)}"] if rooms else ()


def stretch_lines(coverage: Coverage) -> Iterator[str]:
    """The largest stretches that never ran."""
    stretches = _by_size(coverage)
    for stretch in stretches[:_MAX_STRETCHES]:
        yield f"  {stretch.file}:{stretch.span}: {counted(stretch.lines, 'line')} in {stretch.function}"
    if rest := stretches[_MAX_STRETCHES:]:
        yield f"  and {counted(sum(stretch.lines for stretch in rest), 'line')} in {len(rest)} shorter stretches"


def listed_faults(faults: Sequence[GameFault]) -> list[GameFault]:
    """Every fault that play alone reached, and the first few of the others, which a scene may have caused."""
    return [it for it in faults if not it.is_staged] + [it for it in faults if it.is_staged][:_MAX_STAGED_FAULTS]


def fault_lines(faults: Sequence[GameFault], commands: Sequence[str] = ()) -> Iterator[str]:
    """The game's own errors. `commands` show each of the `listed_faults`."""
    listed = listed_faults(faults)
    for number, found in enumerate(listed):
        when = "after a scene, so perhaps never in play" if found.is_staged else "in play"
        yield f"the game {'freezes' if found.fault.kind == 'frozen' else 'fails'} at step {found.fault.step}, {when}:"
        yield from (f"  {line}" for line in (*found.fault.description.split("\n"), *commands[number : number + 1]))
    if more := len(faults) - len(listed):
        yield f"it fails in {counted(more, 'more place')} after a scene"


def _mutant_lines(mutants: Sequence[TriedMutant]) -> Iterator[str]:
    caught = sum(each.is_caught for each in mutants)
    yield f"mutants caught: {caught} of {len(mutants)} ({100 * caught // len(mutants)}%)"
    for each in sorted(mutants, key=lambda it: (it.mutant.place.file, it.mutant.place.line)):
        if not each.is_caught:
            yield f"  missed{'' if each.has_run else ', never ran'}: {each.mutant}"


def as_text(result: Result, folder: str, commands: Sequence[str]) -> str:
    """The report."""
    recordings = result.recordings
    steps, staged = sum(len(each.inputs) for each in recordings), sum(each.is_staged for each in recordings)
    size = sum(len(each.text) for each in recordings) / 1000
    heading = f"{folder}: {counted(len(recordings), 'trace')} of {counted(steps, 'step')} in all ({size:,.0f} KB)"
    heading += f", {staged} with scenes" if staged else ""
    lines = [f"{heading}, from a search of {counted(result.steps_searched, 'step')}", *coverage_lines(result.coverage)]
    if stretches := list(stretch_lines(result.coverage)):
        lines += ["never ran:", *stretches]
    lines += fault_lines(result.faults, commands)
    if result.mutants:
        lines += _mutant_lines(result.mutants)
    return "\n".join(lines)


def as_json(result: Result, traces: Mapping[str, Recording], error_files: Sequence[str]) -> Json:
    """The report, with every stretch and every error."""
    coverage = result.coverage
    files = dict(zip(map(id, listed_faults(result.faults)), error_files, strict=True))
    return {
        "traces": [{"path": path, "steps": len(it.inputs), "scenes": it.is_staged} for path, it in traces.items()],
        "steps_searched": result.steps_searched,
        "lines": coverage.lines._asdict(),
        "event_lines": coverage.event_lines._asdict(),
        "branches": coverage.branches._asdict(),
        "has_python": coverage.has_python,
        "rooms": {
            "played": coverage.rooms_played,
            "entered": coverage.rooms_entered,
            "never_reached": coverage.rooms_never_reached,
        },
        "never_ran": [stretch._asdict() for stretch in _by_size(coverage)],
        "errors": [
            {"kind": it.fault.kind, "step": it.fault.step, "message": it.fault.description}
            | {"after_scene": it.is_staged, "input": files.get(id(it))}
            for it in result.faults
        ],
        "mutants": {
            "planted": len(result.mutants),
            "caught": sum(each.is_caught for each in result.mutants),
            "missed": [_missed(each) for each in result.mutants if not each.is_caught],
        },
    }


def _missed(tried: TriedMutant) -> Json:
    mutant = tried.mutant
    place = {"file": mutant.place.file, "line": mutant.place.line, "column": mutant.place.column}
    change = {"kind": mutant.kind, "before": mutant.before, "after": mutant.after}
    return place | change | {"in_event": mutant.in_event, "ran": tried.has_run}
