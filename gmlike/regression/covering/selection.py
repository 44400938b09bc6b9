"""Choosing a few routes that together show all that a search found, by greedy set cover."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from gmlike.exact_maths import add_up
from gmlike.regression.search.features import Feature, kind_of
from gmlike.regression.search.runs import Inputs, Run

# A feature, and whether it is shown with no scene before it.
Credit: TypeAlias = tuple[Feature, bool]

_WORTH = {"code": 1.0, "room": 8.0, "sign": 0.4, "boundary": 0.4}
# Python's lines are not counted, so these stand in for them.
_WORTH_WITH_PYTHON = _WORTH | {"touch": 2.0, "region": 0.2, "column": 0.2, "row": 0.2, "fewer": 0.2, "global": 0.5}
# What it adds to show by play alone a feature that a scene also gives.
_PLAY_BONUS = 0.4
# What starting a game costs, in steps. It is set high, to favour few traces.
TRACE_COST = 400


@dataclass
class Script:
    """The input of one trace."""

    start: int
    inputs: Inputs
    # What it is kept for, each with the step that shows it.
    needed: dict[Credit, int]
    cost: float
    # Whether it is the user's own, every step of which the search has played.
    is_given: bool = False


def credits_of(features: Mapping[Feature, int], first_scene: float) -> Iterator[tuple[Credit, int]]:
    """The credits for features that showed at some steps, each with its step."""
    for feature, step in features.items():
        yield (feature, False), step
        if step < first_scene:
            yield (feature, True), step


class _Candidate(NamedTuple):
    run: Run
    step: int
    # A bit for each credit on the way.
    mask: int
    cost: float


class _Masks:
    """Sets of credits as the bits of an int."""

    def __init__(self, worth: Mapping[str, float]) -> None:
        self._worth = worth
        self._bits: dict[Credit, int] = {}
        self._by_worth: dict[float, int] = {}

    def of(self, credit: Credit) -> int:
        if credit not in self._bits:
            worth = self._worth.get(kind_of(credit[0]), 0) * (_PLAY_BONUS if credit[1] else 1)
            self._bits[credit] = bit = 1 << len(self._bits) if worth else 0
            self._by_worth[worth] = self._by_worth.get(worth, 0) | bit
        return self._bits[credit]

    def worth(self, mask: int) -> float:
        return add_up(worth * (mask & bits).bit_count() for worth, bits in self._by_worth.items())


def _candidates(runs: Iterable[Run], masks: _Masks) -> Iterator[_Candidate]:
    """Each step of each run that adds to what its route has shown."""
    # By run: the mask after each such step.
    history: dict[Run | None, dict[int, int]] = {None: {0: 0}}
    for run in runs:
        mask = next(mask for step, mask in reversed(history[run.parent].items()) if step <= run.first_step)
        own = history[run] = {run.first_step: mask}
        for credit, step in credits_of(run.outcome.features, run.first_scene):
            if masks.of(credit) & ~mask:
                own[step] = mask = mask | masks.of(credit)
        base = run.cost(run.first_step) + TRACE_COST
        for step, mask in own.items():
            if step > run.first_step:
                yield _Candidate(run, step, mask, base + run.outcome.costs[step - run.first_step])


def _union(candidates: Iterable[_Candidate]) -> int:
    mask = 0
    for candidate in candidates:
        mask |= candidate.mask
    return mask


def choose_scripts(runs: Sequence[Run], kept: Sequence[Run], max_cost: float, *, has_python: bool) -> list[Script]:
    """Scripts for what the `kept` runs do not show, up to a total cost. Those with no scene come first."""
    masks = _Masks(_WORTH_WITH_PYTHON if has_python else _WORTH)
    candidates = list(_candidates(runs, masks))
    given = covered = _union(each for each in candidates if each.run in kept)
    chosen: list[_Candidate] = []
    # A candidate's gain only falls, so one that is still the best when worked out again is the best of all.
    queue = sorted((-masks.worth(each.mask) / each.cost, number) for number, each in enumerate(candidates))
    while queue:
        candidate = candidates[number := heapq.heappop(queue)[1]]
        if not (gain := masks.worth(candidate.mask & ~covered) / candidate.cost):
            continue
        if queue and -gain > queue[0][0]:
            heapq.heappush(queue, (-gain, number))
            continue
        others = _without_redundant([*chosen, candidate], given)
        if not chosen or add_up(each.cost for each in others) <= max_cost:
            chosen, covered = others, covered | candidate.mask
    chosen.sort(key=lambda each: (each.run.first_scene <= each.step, -each.mask.bit_count()))
    scripts = []
    for index, candidate in enumerate(chosen):
        # What a later trace shows too is left to this one, so that each credit is one trace's duty.
        scripts.append(_script(candidate, candidate.mask & ~(given | _union(chosen[:index])), masks))
    return scripts


def _without_redundant(chosen: list[_Candidate], given: int) -> list[_Candidate]:
    for candidate in sorted(chosen, key=lambda each: -each.cost):
        others = [each for each in chosen if each is not candidate]
        if not candidate.mask & ~(given | _union(others)):
            chosen = others
    return chosen


def _script(candidate: _Candidate, duty: int, masks: _Masks) -> Script:
    needed: dict[Credit, int] = {}
    for run, last in candidate.run.legs(candidate.step):
        for credit, step in credits_of(run.outcome.features, run.first_scene):
            if step <= last and masks.of(credit) & duty:
                needed.setdefault(credit, step)
    inputs = candidate.run.route(candidate.step).inputs[: max(needed.values())]
    return Script(candidate.run.start, list(inputs), needed, candidate.cost - TRACE_COST)
