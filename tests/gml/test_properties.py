import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmlike import GameError, Limits
from gmlike.assets import Code
from gmlike.loading import script_game
from gmlike.loading.building import analyse_game
from gmlike.profile import Profile
from tests.gml.expectations import all_cases
from tests.gml.games import play, write_game
from tests.gml.random_programs import SCRAPS, Programs, mangled
from tests.support import run_gml

DIALECTS = ("1.x", "2.2", "2.3")
SOURCES = sorted({case.source for case in all_cases()})


def assert_compiles_or_is_told(text, dialect):
    game = script_game([Code(text, "any.gml")], Profile.of_dialect(dialect))
    for problem in analyse_game(game).problems():
        assert 1 <= problem.place.line <= text.count("\n") + 1, text
        assert str(problem).startswith("any.gml:")


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.text(max_size=3) | st.sampled_from(SCRAPS), max_size=15), st.sampled_from(DIALECTS))
def test_any_text_ends_in_a_tree_or_a_gml_error(pieces, dialect):
    assert_compiles_or_is_told("".join(pieces), dialect)


def test_damaged_programs_end_in_a_tree_or_a_gml_error():
    chance = random.Random(1)
    for source in SOURCES * 4:
        assert_compiles_or_is_told(mangled(source, chance), chance.choice(DIALECTS))


@pytest.mark.parametrize("piece", ["(", "[", "{", "-", "!", "a.", "1+", "f(", "if a ", '$"{', "new ", "function(){"])
def test_bottomless_nesting_is_a_gml_error(piece):
    game = script_game([Code(("" if piece[0] in "{i" else "a = ") + piece * 2000, "deep.gml")], Profile())
    assert any("deep" in problem.message for problem in analyse_game(game).problems())


def run_random_program(seed, folder):
    """The program, and the message of the error that it ends in, if any."""
    chance = random.Random(seed)
    source = Programs(chance).program()
    target, copies = chance.choice(("html5", "windows")), chance.random() < 0.3
    limits = Limits(seconds=0.01, depth=1000)
    try:
        if seed % 2:
            run_gml(source, limits=limits, target=target, copy_on_write=copies)
        else:
            game = write_game(folder, {"obj_a": {"create": source}}, [("obj_a", 0, 0)] * 2)
            play(game, steps=1, limits=limits, target=target)
    except GameError as error:
        return source, str(error)
    return source, ""


def test_a_program_that_compiles_ends_well_or_in_a_gml_error(tmp_path):
    endings = [run_random_program(seed, tmp_path) for seed in range(150)]
    assert [ending for ending in endings if "gmlike itself failed" in ending[1]] == []
    assert sum(not message for _, message in endings) > 75
