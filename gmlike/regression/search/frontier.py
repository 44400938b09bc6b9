"""The states that a search may play on from, and which of them to take next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gmlike.regression.random_play import Dice
from gmlike.regression.search.features import Feature, kind_of
from gmlike.regression.search.runs import Run

# How much a new feature of each kind recommends the state that has it.
_PROMISE = {
    "room": 6,
    "code": 2,
    "touch": 1.5,
    "fewer": 1,
    "region": 0.6,
    "column": 2,
    "row": 1,
    "global": 0.5,
    "sign": 0.3,
    "boundary": 0.2,
}
_MAX_WORTH = 6
# Features that are this near in time share a state.
_MIN_GAP = 12
# A state that shows something new may already be doomed, as in a fall. So one from this much earlier is kept too.
_STEPS_BACK = 25
# A route that costs this much is half as likely to be extended, since every trace through it must repeat it.
_LONG_ROUTE = 3000


@dataclass(eq=False)
class State:
    """The game after one step of a run."""

    run: Run
    step: int
    worth: float = 0
    # How many runs have started from it.
    tries: int = 0

    @property
    def weight(self) -> float:
        """How likely it is to be chosen, within its room."""
        return self.worth / ((1 + self.tries) * (1 + self.tries))


class Frontier:
    """States by room. Rooms share the budget, except that one in which runs keep finding things gets more."""

    def __init__(self) -> None:
        self._states: dict[str, list[State]] = {}
        # By room: runs started, less a credit for those that found something.
        self._effort: defaultdict[str, float] = defaultdict(float)

    def __bool__(self) -> bool:
        return bool(self._states)

    def add(self, run: Run, step: int, worth: float = _MAX_WORTH) -> None:
        """Add one state."""
        ratio = run.cost(step) / _LONG_ROUTE
        state = State(run, step, min(worth, _MAX_WORTH) / (1 + ratio * ratio))
        self._states.setdefault(run.room(step), []).append(state)

    def add_finds(self, run: Run, new: Sequence[Feature]) -> None:
        """Add the states at which a run showed new features, which come in the order of their steps."""
        outcome = run.outcome
        # The last steps before an error or the game's end lead nowhere else.
        last = run.last_step - (0 if run.can_go_on else 3)
        finds: list[tuple[int, float]] = []
        began = -_MIN_GAP
        for feature in new:
            step, worth = outcome.features[feature], _PROMISE[kind_of(feature)]
            if run.first_step < step <= last:
                if step - began < _MIN_GAP and finds and run.room(step) == run.room(began):
                    worth += finds.pop()[1]
                else:
                    began = step
                finds.append((step, worth))
        for step, worth in finds:
            # The run has already played on from all but the last.
            self.add(run, step, worth if step == finds[-1][0] else worth / 3)
        if finds and (earlier := finds[-1][0] - _STEPS_BACK) > run.first_step:
            self.add(run, earlier, finds[-1][1] / 2)

    def choose(self, dice: Dice) -> State:
        """The state to play on from next."""
        room = dice.weighted(list(self._states), lambda name: 1 / ((1 + self._effort[name]) * (1 + self._effort[name])))
        state = dice.weighted(self._states[room], lambda it: it.weight)
        state.tries += 1
        self._effort[room] += 1
        return state

    def reward(self, state: State, new: Sequence[Feature]) -> None:
        """Note what a run from a state found."""
        # A state that was made for one goal was not chosen from here.
        if new and state.tries:
            has_code = any(kind_of(feature) in ("code", "room") for feature in new)
            self._effort[state.run.room(state.step)] -= 0.9 if has_code else 0.5
