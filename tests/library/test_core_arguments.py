"""No argument makes one of the core built-ins raise one of Python's own exceptions, or break its return type."""

import contextlib
import math
import random

import pytest

from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.arguments import as_routine
from gmlike.library.registry import registry, required_type
from gmlike.values import POINTER_NULL, Array, Handle, Int64, Method, Struct
from tests.generate import family_of

FAMILIES = (
    *("maths", "trigonometry", "matrices", "random_numbers", "strings", "arrays"),
    *("reflection", "value_types", "colours", "debugging"),
)
NUMBERS = (0.0, 1.0, -1.0, 2.5, -7.0, 5e-324, 1e300, -1e300, math.inf, -math.inf, math.nan, Int64(2**62), True)
TEXTS = ("", "ab", "{0}{99}", "12", "\udcff", "\ud800", "ref sprite 0", "ref instance -1")


def argument(chance, world, annotation):
    method = Method(world.functions.of(echo), None)
    arrays = ([], [2.0, "a", None, [math.nan]], [chance.choice(NUMBERS) for _ in range(16)])
    fitting = {float: NUMBERS, int: NUMBERS, str: TEXTS, Array: arrays}.get(annotation)
    others = (None, Struct(world), method, method, method, POINTER_NULL, Handle("ds_list", 0))
    return chance.choice(fitting or chance.choice((NUMBERS, TEXTS, arrays, others, others)))


def echo(self, value=None, *rest):
    return value


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize("family", FAMILIES)
def test_odd_arguments_give_a_value_or_a_game_error(family, target):
    chance, world = random.Random(1), World(target=target)
    world.console.output = str.encode
    entries = [entry for entry in registry().functions.values() if family_of(entry) == family]
    assert entries
    for entry in entries:
        promised = {float: float, int: float, bool: bool, str: str}.get(entry.returns, object)
        for _ in range(40):
            count = chance.randint(entry.arity[0], len(entry.parameters))
            arguments = [argument(chance, world, required_type(parameter)[0]) for parameter in entry.parameters[:count]]
            with contextlib.suppress(GameError):
                assert isinstance(as_routine(entry)(world.globals, *arguments), promised), (entry.name, arguments)
