"""Inference does work in proportion to the program. Its rules are counted, not timed."""

from gmlike import loading
from gmlike.assets import Code
from gmlike.loading.building import analyse_game
from gmlike.porting.inference import GameTypes
from gmlike.profile import Profile


def work_for_a_chain(length):
    """An argument goes down the chain and a result comes back, each against the order of the text."""
    links = [f"function f{n}(a) {{ return f{n - 1}(a + 1) * 2; }}" for n in range(1, length)]
    source = "\n".join(["function f0(a) { return a / 3; }", *links, f"probe(f{length - 1}(1));"])
    game = loading.script_game([Code(source, "main.gml")], Profile())
    return GameTypes(analyse_game(game).symbols, game, (), has_python=False).heap.solver.work


def test_a_chain_of_calls_takes_linear_work():
    assert 100 < work_for_a_chain(100) < work_for_a_chain(400) < 4.2 * work_for_a_chain(100)
