"""The records that a search and its workers exchange: routes through a game, tasks, and what came of them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Protocol, TypeAlias

from gmlike.engine.world import World
from gmlike.errors import Place
from gmlike.regression.players import Controls
from gmlike.regression.search.features import Feature
from gmlike.regression.setups import Setup

# The controls of each step, from step 1.
Inputs: TypeAlias = list[Controls]
Kind = Literal["stuck", "through", "fallen", "frozen", "error"]


class Fault(NamedTuple):
    """A bug that the search found, and the step after which it shows."""

    kind: Kind
    step: int
    description: str
    # Set for a freeze that was cut off for lack of time, and so may be only a slow step.
    is_suspected: bool = False
    # For an error: where it is in the game's code, if that is known; and whether it is only a scene that did not fit.
    place: Place | None = None
    is_scenes: bool = False


class Detector(Protocol):
    """Looks for faults through one run."""

    # The kinds of thing that it has had to inspect.
    saw: set[str]

    def inspect(self, step: int, *, key_held: bool) -> Iterator[Fault]: ...


@dataclass(frozen=True)
class Plan:
    """What is the same for every run of a search."""

    # The ways in which the game may begin. They differ only in seed, room and saved files.
    starts: tuple[Setup, ...]
    # The object that the input moves, if it is known.
    player: str | None = None
    new_detector: Callable[[World], Detector] | None = None
    # Whether two runs in three only steer, so as to hit corners.
    steers: bool = False
    # Each run ends with this many steps of no input.
    idle_steps: int = 0


class Route(NamedTuple):
    """The way to a state of the game."""

    start: int = 0
    inputs: tuple[Controls, ...] = ()
    # The runs that it follows, by number, each with the step at which it leaves that run. Snapshots are kept by these.
    legs: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Task:
    """One run to play, from the end of a route. Its outcome depends on nothing else, so any worker may play it."""

    number: int
    route: Route
    # Input to play first.
    script: tuple[Controls, ...] = ()
    # It then plays for this much of the budget. If `extension` is not 0, it goes on that long after each new feature.
    length: float = 0
    extension: float = 0
    known: Set[Feature] = frozenset()
    # If scenes may be set, how often each goal has been tried.
    tries: Mapping[Feature, int] | None = None
    # A goal to set the scene for before the script's first step, in which the counter before the goal runs.
    goal: Feature | None = None
    # The work allowed in one step, if that is less than the game's own limit.
    step_seconds: float | None = None


@dataclass
class Outcome:
    """What a run did. Steps are counted from the start of the game, and a step that failed is left out."""

    inputs: Inputs = field(default_factory=list)
    # Before those steps, and after each: the cost of the run so far, and the room.
    costs: list[float] = field(default_factory=lambda: [0.0])
    rooms: list[str] = field(default_factory=list)
    # The step at which each feature first showed.
    features: dict[Feature, int] = field(default_factory=dict)
    # The first fault of each kind, and the input of the step that failed, if one did.
    faults: list[Fault] = field(default_factory=list)
    failed: Controls | None = None
    has_ended: bool = False
    # Its use of the budget, which includes a failed step.
    spent: float = 0
    attempted: list[Feature] = field(default_factory=list)
    saw: set[str] = field(default_factory=set)


@dataclass(eq=False)
class Run:
    """A run that has been played."""

    number: int
    # The run that it branched from, and the step at which it did.
    parent: Run | None
    first_step: int
    start: int
    outcome: Outcome

    @property
    def last_step(self) -> int:
        """The last step that it completed."""
        return self.first_step + len(self.outcome.inputs)

    @property
    def can_go_on(self) -> bool:
        """Whether the game had started, and was still going at its end."""
        return bool(self.outcome.rooms) and not (self.outcome.failed or self.outcome.has_ended)

    def inputs_to(self, fault: Fault) -> Inputs:
        """The input from the start of the game to one of its faults."""
        return [*self.route(self.last_step).inputs, *filter(None, [self.outcome.failed])][: fault.step]

    def legs(self, step: int) -> list[tuple[Run, int]]:
        """The runs that lead to one of its steps, first to last, each with the last step taken from it."""
        legs, run = [(self, step)], self
        while run.parent:
            legs.append((run.parent, run.first_step))
            run = run.parent
        return legs[::-1]

    def route(self, step: int) -> Route:
        """The way to the state after one of its steps."""
        legs = self.legs(step)
        inputs = tuple(controls for run, last in legs for controls in run.outcome.inputs[: last - run.first_step])
        return Route(self.start, inputs, tuple((run.number, last) for run, last in legs))

    def cost(self, step: int) -> float:
        """The cost of playing from the start to one of its steps."""
        return sum(run.outcome.costs[last - run.first_step] for run, last in self.legs(step))

    def room(self, step: int) -> str:
        """The room after one of its steps."""
        return self.outcome.rooms[step - self.first_step]

    @cached_property
    def first_scene(self) -> float:
        """The first step on the way to its end that has a scene; infinity if none has."""
        if self.parent and self.parent.first_scene <= self.first_step:
            return self.parent.first_scene
        return self.first_step + first_scene([*self.outcome.inputs, *filter(None, [self.outcome.failed])])


def first_scene(inputs: Iterable[Controls]) -> float:
    """The first step of some input that has a scene; infinity if none has."""
    return next((step for step, controls in enumerate(inputs, 1) if controls.scene), math.inf)


def has_scene(inputs: Iterable[Controls]) -> bool:
    """Whether some input sets a scene."""
    return any(controls.scene for controls in inputs)
