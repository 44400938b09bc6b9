"""Choosing the scene that may make some code run, when play has not reached it."""

from __future__ import annotations

import math
from collections import Counter as Tally
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from gmlike.assets import Event, EventType, Room
from gmlike.engine.collisions.boxes import box_of
from gmlike.engine.instance import READ_ONLY, Instance
from gmlike.engine.world import World
from gmlike.gml import resolved
from gmlike.gml.counters import Counter, Counters
from gmlike.gml.lowering.operators import COMPARISONS
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.regression.detail import GLOBALS
from gmlike.regression.random_play import Dice
from gmlike.regression.scenes import BUILT_IN_GLOBALS, Change, Scalar, Scene, Verb
from gmlike.regression.search.features import Feature, is_ordering
from gmlike.regression.search.hints import Hints, built_in_names, objects_named
from gmlike.values import NOONE, Value, own_variables, python_name

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
# What to add to the right side to get the nearest left side for which a comparison is true.
_NEAREST = {"<": -1, "<=": 0, ">": 1, ">=": 0, "==": 0, "!=": 1}
# A goal is given up after this many attempts.
MAX_TRIES, _MAX_BOUNDARY_TRIES = 40, 3
_MAX_DESTROYED = 60
_MAX_BEFORE_CREATING = 3


class Goal(NamedTuple):
    """A counter, with the one that must be running before a scene can help. None for the start of an event."""

    number: int
    after: int | None
    # For the first statement of a `case` or a `with`: that `switch` or `with`.
    within: tree.Node | None = None
    label: tree.Node | None = None
    # Whether the counter has run, and is now wanted with its comparison's operands as near as they can be.
    is_boundary: bool = False

    @property
    def feature(self) -> Feature:
        """What shows that it has been reached."""
        return ("boundary", self.number) if self.is_boundary else self.number

    def is_open(self, known: Container[Feature], tries: Tally[Feature]) -> bool:
        """Whether it is still worth an attempt."""
        return self.feature not in known and tries[self.feature] < (
            _MAX_BOUNDARY_TRIES if self.is_boundary else MAX_TRIES
        )

    def rank(self, tries: Tally[Feature], dice: Dice) -> float:
        """Lowest first: roughly, the goals that have been tried least. New code matters more than a boundary."""
        return (tries[self.feature] + (4 if self.is_boundary else 1)) * (0.5 + dice.fraction())


def find_goals(counters: Counters) -> list[Goal]:
    """A goal for each branch and boundary, and for the start of each event, `case` and `with`."""

    def first(function: Signature, body: list[tree.Node]) -> int | None:
        nodes = (node for statement in body for node in statement.walk(into_functions=False))
        return next((it for node in nodes if (it := counters.numbers.get(Counter(function, node))) is not None), None)

    goals = []
    for number, counter in enumerate(counters.all):
        function, node, outcome = counter
        if outcome is not None:
            goals.append(Goal(number, counters.numbers[counter._replace(outcome=not outcome)]))
            goals += [Goal(number, number, is_boundary=True)] if is_ordering(node) else []
        elif isinstance(node, (tree.Switch, tree.With)):
            cases = [(it.label, it.body) for it in node.cases] if isinstance(node, tree.Switch) else [(None, node.body)]
            starts = ((first(function, body), label) for label, body in cases)
            goals += (Goal(start, number, node, label) for start, label in starts if start is not None)
    for function in dict.fromkeys(counter.function for counter in counters.all):
        if function.event and (start := first(function, function.node.body)) is not None:
            goals.append(Goal(start, None))
    return goals


def _constant(node: tree.Node | None) -> Value:
    if isinstance(node, tree.Unary) and node.operator == "-" and isinstance(value := _constant(node.operand), float):
        return -value
    return node.value if isinstance(node, (tree.Literal, resolved.Constant)) else None


def _is_scalar(value: Value) -> bool:
    return isinstance(value, (str, int)) or (isinstance(value, float) and math.isfinite(value) and abs(value) < 1e9)


def _fitted(value: Value, current: Value) -> Scalar | None:
    """A value as the kind that a variable holds now, since a port may rely on that kind. None if it is of another."""
    if not (_is_scalar(value) and _is_scalar(current)) or isinstance(value, str) != isinstance(current, str):
        return None
    if isinstance(value, str):
        return value
    if isinstance(current, bool):
        return bool(value) if value in (0, 1) else None
    # Rounded away from the current value, so that it still crosses the threshold.
    return float(value if current % 1 else math.ceil(value) if value > current else math.floor(value))


class Director:
    """Sets the scenes of one run. `known` is what needs none, and `tries` counts each goal's earlier attempts."""

    def __init__(
        self,
        world: World,
        hints: Hints,
        counters: Counters,
        goals: list[Goal],
        tries: Mapping[Feature, int],
        dice: Dice,
    ) -> None:
        self._world, self._hints, self._counters, self._dice = world, hints, counters, dice
        self._goals, self._tries = goals, Tally(tries)
        # What has run since the last scene, as in `Counters.hits`.
        self.recent: dict[int, tuple[Value, ...]] = {}
        self.attempted: list[Feature] = []

    def choose(self, known: Container[Feature]) -> Scene:
        """A scene for one of the goals that have been tried least; empty if none can be helped now."""
        self._goals = [goal for goal in self._goals if goal.is_open(known, self._tries)]
        ready = [goal for goal in self._goals if goal.after is None or goal.after in self.recent]
        ready.sort(key=lambda goal: goal.rank(self._tries, self._dice))
        scene = next(filter(None, (self.scene_for(goal) for goal in ready)), ())
        self.recent.clear()
        return scene

    def scene_for(self, goal: Goal) -> Scene:
        """A scene that may reach a goal, given what ran recently; empty if there is none."""
        counter = self._counters.all[goal.number]
        if goal.after is None:
            changes = self._cause_event(counter.function)
        else:
            seen = self.recent.get(goal.after) or (None,)
            scope = seen[0] if isinstance(seen[0], Instance) and seen[0].__active__ else self._owner(counter.function)
            if isinstance(goal.within, tree.Switch):
                changes = self._set(goal.within.value, _constant(goal.label), scope)
            elif isinstance(goal.within, tree.With):
                changes = (it for name in objects_named(goal.within.target.walk()) for it in self._create(name, scope))
            elif goal.is_boundary:
                changes = self._decide(counter, seen[1:], scope, 0)
            else:
                changes = self._flip(counter, seen[1:], scope)
        if scene := tuple(changes):
            self.attempted.append(goal.feature)
            self._tries[goal.feature] += 1
        return scene

    def _owner(self, function: Signature) -> Instance | None:
        """An instance that may be running a function."""
        if owner := function.unit.owner:
            return self._any(owner.__asset_name__)
        return self._hints.player(self._world)

    def _any(self, name: str) -> Instance | None:
        instances = self._world.roster.members.get(name)
        return self._dice.choice(instances) if instances else None

    def _change(self, verb: Verb, instance: Instance, variables: Mapping[str, Scalar] | None = None) -> Change:
        nth = self._world.instances(instance.__asset_name__).index(instance) + 1
        return Change(verb, instance.__asset_name__, tuple((variables or {}).items()), nth)

    def _flip(self, counter: Counter, operands: tuple[Value, ...], scope: Instance | None) -> Iterator[Change]:
        """Give a condition the counter's outcome."""
        # An event often changes a variable before it tests it, so the nearest value may not do.
        changes = list(self._decide(counter, operands, scope, self._dice.choice((0, 0, 1, 10))))
        names = objects_named(counter.node.walk())
        # A variable often holds the result of a collision test, and then setting it has no effect.
        if changes and self._dice.happens(0.85):
            yield from changes
        elif names or (self._dice.happens(0.5) and (names := self._hints.objects_in(counter.function))):
            yield from self._arrange(counter, self._dice.choice(names), scope)

    def _decide(
        self, counter: Counter, operands: tuple[Value, ...], scope: Instance | None, margin: int
    ) -> Iterator[Change]:
        """Set a variable that a condition tests, `margin` past the nearest value that gives the counter's outcome."""
        node = counter.node
        if not (isinstance(node, tree.Binary) and node.operator in COMPARISONS):
            yield from self._set(node, bool(counter.outcome), scope)
            return
        operator = node.operator if counter.outcome else _NEGATED[node.operator]
        left, right = operands or (_constant(node.left), _constant(node.right))
        # What is compared with 0 or 1 may be a flag, which should stay one.
        margin = 0 if left in (0, 1) and right in (0, 1) else margin
        sides = [(node.left, operator, right), (node.right, _MIRRORED[operator], left)]
        for variable, relation, other in sides[:: self._dice.choice((1, 1, 1, -1))]:
            if isinstance(other, (int, float)) and other != NOONE:
                further = margin * {"<": -1, ">": 1}.get(relation[0], 0)
                other += -1 if relation == "!=" and other == 1 else _NEAREST[relation] + further
            elif relation != "==":
                continue
            if changes := list(self._set(variable, other, scope)):
                yield from changes
                return

    def _set(self, variable: tree.Node, value: Value, scope: Instance | None) -> Iterator[Change]:
        """Give a value to a variable that holds a number or a string."""
        world = self._world
        match variable:
            case resolved.WorldVariable() if isinstance(value, Room):
                yield Change("room", value.name)
            case resolved.WorldVariable() if variable.variable.name in BUILT_IN_GLOBALS:
                if (fitted := _fitted(value, 0.0)) is not None:
                    yield Change("set", GLOBALS, ((variable.variable.name, fitted),))
            case tree.Member(owner=resolved.Keyword(word="global"), name=name):
                if (fitted := _fitted(value, own_variables(world.globals).get(name))) is not None:
                    yield Change("set", GLOBALS, ((name, fitted),))
            case tree.Member(owner=owner, name=name) if name not in READ_ONLY:
                if resolved.is_object(owner):
                    scope = next(iter(world.roster.members.get(owner.value.__asset_name__, ())), None)
                elif not (scope and hasattr(scope, python_name(name))):
                    having = [each for each in world.roster.active if python_name(name) in vars(each)]
                    scope = self._dice.choice(having) if having else None
                if scope and (fitted := _fitted(value, getattr(scope, python_name(name), None))) is not None:
                    yield self._change("set", scope, {name: fitted})

    def _arrange(self, counter: Counter, name: str, scope: Instance | None) -> Iterator[Change]:
        """Create, remove or move instances of an object that a condition may depend on."""
        instances = self._world.roster.members.get(name)
        is_count = not built_in_names(counter.node.walk()).isdisjoint(("instance_exists", "instance_number"))
        if not instances or (is_count and self._dice.happens(0.2)):
            yield from self._create(name, scope)
        elif is_count:
            # Always the oldest, since each removal renumbers the rest.
            yield from [Change("destroy", name)] * len(instances) if len(instances) <= _MAX_DESTROYED else ()
        elif scope and (other := self._dice.choice(instances)) is not scope:
            yield self._bring_together(scope, other)

    def _create(self, name: str, near: Instance | None) -> Iterator[Change]:
        rooms, dice = self._world.rooms, self._dice
        if len(self._world.roster.members.get(name, ())) < _MAX_BEFORE_CREATING:
            x, y = (near.x, near.y) if near else (rooms.width / 2, rooms.height / 2)
            if dice.happens(0.4):
                x, y = x + dice.between(-96, 96), y + dice.between(-96, 16)
            yield from [Change("create", name, (("x", x // 1), ("y", y // 1)))] if _is_scalar(x + y) else ()

    def _bring_together(self, mover: Instance, other: Instance) -> Change:
        """Put one instance on another, or just beside it. If either is the player, that one moves."""
        if other is self._hints.player(self._world) and self._dice.happens(0.8):
            mover, other = other, mover
        own, its, gap = box_of(mover), box_of(other), self._dice.choice((-2, 0, 0, 1, 4, 20))
        across, down = ((its[axis] + its[axis + 2] - own[axis] - own[axis + 2]) / 2 for axis in (0, 1))
        across, down = self._dice.choice([
            *[(across, down)] * 3, *[(across, its[1] - own[3] - gap)] * 2, (across, its[3] - own[1] + gap),
            (its[0] - own[2] - gap, its[3] - own[3]), (its[2] - own[0] + gap, its[3] - own[3]),
        ])  # fmt: skip
        x, y = mover.x + across, mover.y + down
        return self._change("set", mover, {"x": x // 1, "y": y // 1} if _is_scalar(x + y) else {})

    def _cause_event(self, function: Signature) -> Iterator[Change]:
        assert function.unit.owner and function.event
        event: Event = function.event
        player = self._hints.player(self._world)
        other = self._any(str(event.number)) if event.type == EventType.COLLISION else None
        if (instance := self._owner(function)) is None:
            yield from self._create(function.unit.owner.__asset_name__, other or player)
        elif event.type == EventType.COLLISION:
            if other and other is not instance:
                yield self._bring_together(instance, other)
            elif event.number in self._world.program.by_name:
                yield from self._create(str(event.number), instance)
        elif event.type == EventType.ALARM:
            yield self._change("set", instance, {f"alarm[{event.number}]": 1.0})
        elif event.type in (EventType.DESTROY, EventType.CLEANUP):
            yield self._change("destroy", instance)
        elif event.name.startswith(("outside_", "intersect_")):
            yield self._change("set", instance, {"x": self._dice.choice((0.0, -500.0))})
        elif event.name in ("no_more_lives", "no_more_health"):
            yield Change("set", GLOBALS, ((event.name.removeprefix("no_more_"), 0.0),))
        elif event.name == "room_end":
            yield Change("room", self._world.rooms.current.name)
        elif type(instance) is not function.unit.owner:
            # A child may have its own version of the event.
            yield from self._create(function.unit.owner.__asset_name__, player)
