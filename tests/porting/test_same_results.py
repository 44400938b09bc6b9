"""Every reference case, every language test and every game in `cases/`, ported."""

import json
from pathlib import Path

import pytest

from gmlike import CompileError, GameError, loading
from gmlike.engine.host.error_reports import explain
from gmlike.formats.room_files.writing import write_game
from gmlike.porting.code import games, port_game
from gmlike.porting.verifying import Trial, compare, trial_of
from gmlike.regression.setups import Setup
from tests.gml.expectations import all_cases

REFERENCE = sorted((Path(__file__).parents[1] / "reference/cases").glob("*.json"))
LANGUAGE = all_cases()
# Small games, each of which would differ if a rewrite were made where it must not be.
CASES = sorted(Path(__file__).with_name("cases").glob("*.toml"))


def port_all(originals, folder):
    """For each game its port's folder, or what porting raised. Ruff is run once for all of them, to save time."""
    run_ruff, results = games.run_ruff, []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "run_ruff", dict)
        for game in originals:
            try:
                results.append(port_game(game))
            except Exception as error:
                results.append(error)
    ports = {f"port{n}": port for n, port in enumerate(results) if not isinstance(port, Exception)}
    texts = run_ruff({f"{name}/{path}": text for name, port in ports.items() for path, text in port.files.items()})
    for name, port in ports.items():
        write_game(port.game, folder / name, {path: texts[f"{name}/{path}"] for path in port.files})
    assert not list(folder.rglob("*.gml"))
    return [folder / f"port{n}" if f"port{n}" in ports else error for n, error in enumerate(results)]


def read_port(result):
    if isinstance(result, Exception):
        raise result
    return loading.read(result)


@pytest.fixture(scope="module")
def reference_ports(tmp_path_factory):
    return port_all(map(loading.read, REFERENCE), tmp_path_factory.mktemp("reference"))


@pytest.fixture(scope="module")
def language_ports(tmp_path_factory):
    return port_all((case.game() for case in LANGUAGE), tmp_path_factory.mktemp("language"))


@pytest.mark.parametrize("path", REFERENCE, ids=lambda path: path.stem)
def test_a_reference_case(path, reference_ports):
    steps, port = json.loads(path.read_bytes())["steps"], read_port(reference_ports[REFERENCE.index(path)])
    outcome = compare(loading.read(path), port, trial_of(path, Setup(), steps))
    assert (outcome.agrees, outcome.steps) == (True, steps), outcome.text


@pytest.fixture(scope="module")
def case_ports(tmp_path_factory):
    return port_all(map(loading.read, CASES), tmp_path_factory.mktemp("cases"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_case(path, case_ports):
    outcome = compare(loading.read(path), read_port(case_ports[CASES.index(path)]), Trial(path.stem, Setup(), 8))
    assert (outcome.agrees, outcome.steps) == (True, 8), outcome.text


def result(game):
    """What a game prints as it starts, and the message that it fails with."""
    output = []
    try:
        loading.start(game, prepare=lambda world: setattr(world.console, "output", output.append))
    except Exception as error:
        if not isinstance(report := explain(error, is_ported=True), GameError):
            raise
        # Python's IndexError gives neither the index nor the length, so a port cannot repeat them.
        return output, "out of range" if "is out of range" in report.message else report.message
    return output, None


@pytest.mark.parametrize("case", LANGUAGE, ids=str)
def test_a_language_test(case, language_ports):
    port = language_ports[LANGUAGE.index(case)]
    try:
        expected = result(case.game())
    except CompileError as error:
        listed = {problem.place for problem in port_game(case.game()).problems}
        assert error.problems[0].place in listed
    else:
        assert result(read_port(port)) == expected
