"""Making the input that shows a fault short and plain."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from gmlike.regression.players import Controls

# The controls of each step, from step 1.
Inputs: TypeAlias = list[Controls]


def shrink(inputs: Inputs, attempt: Callable[[Inputs], Inputs | None], has_time: Callable[[], bool]) -> Inputs:
    """The simplest input found. `attempt` gives an input up to the step that shows the fault, or None if none does."""

    def improve(candidate: Inputs) -> bool:
        nonlocal inputs
        if candidate == inputs or not has_time() or (shown := attempt(candidate)) is None:
            return False
        inputs = shown
        return True

    def drop_controls() -> None:
        for simplify in list(_simplifications(inputs)):
            improve([simplify(controls) for controls in inputs])

    before = None
    while inputs != before and has_time():
        before = inputs
        drop_controls()
        size = len(inputs) // 2
        while size and has_time():
            start = 0
            while start < len(inputs) and has_time():
                if not improve(inputs[:start] + inputs[start + size :]):
                    start += size
            size //= 2
        for key, start, end in _holds(inputs):
            improve([_without(key, controls) if start <= n < end else controls for n, controls in enumerate(inputs)])
    return inputs


def _without(key: int, controls: Controls) -> Controls:
    return replace(controls, keys=tuple(held for held in controls.keys if held != key))


def _keys(inputs: Inputs) -> list[int]:
    return sorted({key for controls in inputs for key in controls.keys})


def _simplifications(inputs: Inputs) -> Iterator[Callable[[Controls], Controls]]:
    yield lambda controls: Controls()
    yield lambda controls: Controls(controls.keys)
    for key in _keys(inputs):
        yield partial(_without, key)


def _holds(inputs: Inputs) -> Iterator[tuple[int, int, int]]:
    """Each stretch for which a key is down: the key, the first position and the one past the last."""
    for key in _keys(inputs):
        down = [False, *(key in controls.keys for controls in inputs), False]
        edges = [position for position in range(len(down) - 1) if down[position] != down[position + 1]]
        yield from ((key, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
