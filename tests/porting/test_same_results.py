"""Every reference case and every language test, ported."""

import json
from pathlib import Path

import pytest

from gmlike import CompileError, GameError, loading
from gmlike.engine.failures import explain
from gmlike.formats.room_files.writing import write_game
from gmlike.porting.code import port_game
from gmlike.porting.verifying import compare, trial_of
from gmlike.regression.setups import Setup
from tests.gml.expectations import all_cases

CASES = sorted((Path(__file__).parents[1] / "reference/cases").glob("*.json"))


def ported(game, folder):
    code = port_game(game)
    write_game(code.game, folder, code.files)
    assert not list(folder.rglob("*.gml"))
    return loading.read(folder)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_reference_case(path, tmp_path):
    game, steps = loading.read(path), json.loads(path.read_bytes())["steps"]
    outcome = compare(game, ported(game, tmp_path), trial_of(path, Setup(), steps))
    assert outcome.agrees, outcome.text
    assert outcome.steps == steps, outcome.text


def result(game):
    """What a game prints as it starts, and the message that it fails with."""
    output = []
    try:
        loading.start(game, prepare=lambda world: setattr(world.console, "output", output.append))
    except CompileError:
        raise
    except IndexError:
        return output, "out of range"
    except Exception as error:
        # A port fails with Python's own exception, and its traceback.
        report = explain(error, is_ported=True)
        assert isinstance(report, GameError), report
        return output, "out of range" if "out of range" in report.message else report.message
    return output, None


@pytest.mark.parametrize("case", all_cases(), ids=str)
def test_a_language_test(case, tmp_path):
    game = case.game()
    try:
        expected = result(game)
    except CompileError as error:
        with pytest.raises(CompileError) as refusal:
            port_game(game)
        assert refusal.value.problems == error.problems
    else:
        assert result(ported(game, tmp_path)) == expected
