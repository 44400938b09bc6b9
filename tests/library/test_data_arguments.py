import math
import random

import pytest

from gmlike.errors import GameError
from gmlike.library.registry import registry
from gmlike.values import Int64, Struct
from tests.generate import family_of
from tests.library.built_ins import BuiltIns

FAMILIES = ("data_structures", "encodings", "timing", "files", "buffers")


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_odd_arguments_give_a_value_or_a_gml_error(target):
    chance, faults = random.Random(0), {}
    for entry in registry().functions.values():
        if family_of(entry) not in FAMILIES:
            continue
        g = BuiltIns(target)
        for kind in ("list", "map", "stack", "queue", "priority"):
            getattr(g, f"ds_{kind}_create")()
        g.ds_grid_create(2, 2)
        g.buffer_create(4, chance.randrange(3), 1)
        odd = [
            0.0,
            0.0,
            1.0,
            2.5,
            -1.0,
            math.nan,
            math.inf,
            -1e300,
            Int64(2**40),
            "",
            "a",
            "\ud800",
            None,
            [1.0],
            Struct(g.world),
        ]
        for _ in range(30):
            arguments = [chance.choice(odd) for _ in entry.parameters]
            arguments[:1] = [chance.choice([0.0, first]) for first in arguments[:1]]
            try:
                getattr(g, entry.name)(*arguments)
            except GameError:
                pass
            except Exception as error:
                faults[entry.name] = arguments, error
    assert faults == {}
