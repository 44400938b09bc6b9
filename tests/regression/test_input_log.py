"""The log of a run's input."""

import random
import tracemalloc

from gmlike.regression import input_log
from gmlike.regression.input_log import InputLog
from gmlike.regression.players import Controls


def test_it_gives_back_what_a_plain_list_would_through_any_truncation(monkeypatch):
    monkeypatch.setattr(input_log, "BLOCK", 4)
    monkeypatch.setattr(input_log, "MAX_BYTES_IN_MEMORY", 500)
    dice, log, plain = random.Random(1), InputLog(), [Controls()]
    for _ in range(3000):
        if dice.random() < 0.03:
            log.truncate(length := dice.randint(max(len(plain) - 30, 0), len(plain) + 2))
            del plain[length + 1 :]
        plain.append(Controls(keys=(dice.choice([37, 37, 39]),), wheel=dice.random() < 0.1))
        log.add(plain[-1])
        step = dice.randrange(len(plain))
        assert (log.length, log.at(step)) == (len(plain) - 1, plain[step])
    assert len(plain) > 500 and [log.at(step) for step in range(len(plain))] == plain


def test_its_memory_does_not_grow_with_the_input(monkeypatch):
    monkeypatch.setattr(input_log, "MAX_BYTES_IN_MEMORY", 10_000)
    log, sizes = InputLog(), []
    tracemalloc.start()
    try:
        for step in range(1, 12 * input_log.BLOCK):
            log.add(Controls(mouse=(step * 1.5, step * 0.7)))
            if step % input_log.BLOCK == 5:
                sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    # Kept as they are, the last eight blocks would take over a megabyte.
    assert sizes[-1] - sizes[-9] < 20_000
    assert log.at(3).mouse == (4.5, 3 * 0.7)
