"""Every recording of GameMaker's runtime, played through the room-file reader and `gmlike trace`."""

import json
from pathlib import Path

import pytest

from gmlike.cli import main

CASES = sorted(Path(__file__).with_name("cases").glob("*.json"))
TOLERANCE = 1e-9
# These recorded a fault of the runtime, where gmlike follows the manual.
RUNTIME_BUGS = (
    "event-collision-parents",
    "event-deactivate-by-object",
    "event-deactivate-mid-event",
    "query-array-miss",
    "tile-outside-legacy",
    "tile-outside-modern",
)


def leaves(value, where=()):
    """Each scalar, and each list's length, with the way to it."""
    if isinstance(value, dict):
        for key in sorted(value):
            yield from leaves(value[key], (*where, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from leaves(item, (*where, index))
        yield (*where, "length"), len(value)
    else:
        yield where, value


def first_difference(ours, recorded):
    for (here, mine), (there, theirs) in zip(leaves(ours), leaves(recorded), strict=True):
        numbers = isinstance(mine, (int, float)) and isinstance(theirs, (int, float))
        if here != there or (abs(mine - theirs) > TOLERANCE if numbers else mine != theirs):
            return f"gmlike has {here} = {mine!r}; GameMaker has {there} = {theirs!r}"
    return None


def outcome(lines, watch):
    """A trace's steps in the shape of a case's `expected`."""
    objects, variables = {}, {}
    result = {"states": [], "probes": []}
    for line in lines:
        objects = {number: name for number, name in objects.items() if number not in line.get("gone", [])}
        for entry in line.get("instances", []):
            kept = variables[entry["id"]] if entry["id"] in objects else {}
            objects[entry["id"]], variables[entry["id"]] = entry["object"], kept | entry["vars"]
        state = {name: [] for name in watch}
        for number, name in sorted(objects.items()):
            if name in watch:
                state[name].append([variables[number].get(variable, "never set") for variable in watch[name]])
        result["states"].append(state)
        result["probes"].extend([line["step"], *arguments] for arguments in line.get("probes", []))
    return result


def test_all_cases_are_here():
    assert len(CASES) == 172
    assert set(RUNTIME_BUGS) <= {path.stem for path in CASES}


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path, capsys):
    case = json.loads(path.read_bytes())
    watches = [f"--watch={name}:{','.join(variables)}" for name, variables in case["watch"].items()]
    status = main(["trace", str(path), "--steps", str(case["steps"]), "--input", str(path), *watches])
    output = capsys.readouterr()
    assert status == 0, output.err
    _, *lines = map(json.loads, output.out.splitlines())
    assert (lines[-1]["step"], lines[-1]["end"]) == (case["steps"], "steps")
    difference = first_difference(outcome(lines, case["watch"]), case["expected"])
    if path.stem in RUNTIME_BUGS:
        assert difference is not None, "gmlike reproduces the runtime's bug"
    else:
        assert difference is None
