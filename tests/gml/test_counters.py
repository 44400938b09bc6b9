"""Counted GML does just what uncounted GML does, and records what ran."""

import random

import pytest

from gmlike import loading
from gmlike.assets import Code
from gmlike.gml.counters import Counters
from gmlike.profile import Profile
from tests.porting.code.test_random_programs import DECLARATIONS, Program


def run(source, counters=None, **settings):
    lines = []
    build = loading.build(loading.script_game([Code(source, "main.gml")], Profile(**settings)), counters)
    world = build.start(prepare=lambda world: setattr(world.console, "on_probe", lambda it: lines.append(repr(it))))
    return lines, world.watchdog.exact_work


@pytest.mark.parametrize("settings", [{"target": "html5"}, {"target": "windows"}, {"short_circuit": False}])
def test_counting_changes_no_value_and_no_work(settings):
    generator = random.Random(7)
    source = "#macro show probe\n" + DECLARATIONS + "".join(Program(generator, n).source() for n in range(20))
    expected = run(source, **settings)
    assert len(expected[0]) >= 20 and run(source, Counters(), **settings) == expected


@pytest.mark.parametrize(
    ("condition", "outcomes"),
    [
        ("a > 0", [True]),
        ("a != 1", [False]),
        ("!(a != 1)", [False]),
        ("a > 1 && a > 2", [False]),
        ("a > 1 || !(a > 2)", [False, False]),
        ("a > 1 || a++ < 2", [False, True]),
        ("undefined ?? a == 1", [True]),
        ("true", []),
    ],
)
def test_each_operand_that_is_tested_has_its_own_outcome(condition, outcomes):
    run(f"var a = 1; if ({condition}) probe(1);", counters := Counters())
    taken = [counters.all[number].outcome for number in counters.hits]
    assert [outcome for outcome in taken if outcome is not None] == outcomes


def test_a_statement_after_a_jump_has_not_run():
    run("repeat (2) {\n  probe(1);\n  if (true) break;\n  probe(2);\n}", counters := Counters())
    assert [it.place.line for number, it in enumerate(counters.all) if number not in counters.hits] == [4]
