"""Shrinking the input that reaches a fault or some code, by delta debugging."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from gmlike.regression.players import Controls
from gmlike.regression.search.runs import Inputs


def shrink(inputs: Inputs, attempt: Callable[[Inputs], Inputs | None], has_time: Callable[[], bool]) -> Inputs:
    """The simplest input found. `attempt` returns its input cut at the step that matters, or None if it fails."""

    def improve(candidate: Inputs) -> bool:
        nonlocal inputs
        if not has_time() or candidate == inputs or (shown := attempt(candidate)) is None:
            return False
        inputs = shown
        return True

    before = None
    while inputs != before and has_time():
        before = inputs
        for simplify in list(_simplifications(inputs)):
            improve([simplify(controls) for controls in inputs])
        size = len(inputs) // 2
        while size and has_time():
            start = 0
            while start < len(inputs) and has_time():
                if not improve(inputs[:start] + inputs[start + size :]):
                    start += size
            size //= 2
        for step in reversed([n for n, controls in enumerate(inputs) if controls.scene]):
            improve([replace(controls, scene=()) if n == step else controls for n, controls in enumerate(inputs)])
        for key, start, end in _held_ranges(inputs):
            improve([_without(key, controls) if start <= n < end else controls for n, controls in enumerate(inputs)])
    return inputs


def _without(key: int, controls: Controls) -> Controls:
    return replace(controls, keys=tuple(held for held in controls.keys if held != key))


def _keys(inputs: Inputs) -> list[int]:
    return sorted({key for controls in inputs for key in controls.keys})


def _simplifications(inputs: Inputs) -> Iterator[Callable[[Controls], Controls]]:
    yield lambda controls: Controls(scene=controls.scene)
    yield lambda controls: Controls(controls.keys, scene=controls.scene)
    for key in _keys(inputs):
        yield partial(_without, key)


def _held_ranges(inputs: Inputs) -> Iterator[tuple[int, int, int]]:
    """Each range of steps in which a key is held, as (key, start index, exclusive end index)."""
    for key in _keys(inputs):
        down = [False, *(key in controls.keys for controls in inputs), False]
        edges = [position for position in range(len(down) - 1) if down[position] != down[position + 1]]
        yield from ((key, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
