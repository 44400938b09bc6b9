"""The `mp_linear_*` and `mp_potential_*` functions: stepping toward a goal, or recording such steps as a path."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import count, starmap, takewhile
from typing import TYPE_CHECKING, TypeAlias

from gmlike.engine.motion.paths import PathName, Paths
from gmlike.engine.motion.probing import IsFree, clear_of, clear_of_all_or_solids, metered_range
from gmlike.geometry.angles import point_direction, point_distance, unit_step, wrap_degrees
from gmlike.values.aliases import AsBool

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.targets import Target
    from gmlike.engine.world import World

_Points: TypeAlias = list[tuple[float, float]]

FULL_SPEED = 100.0
# How many steps a plotted potential path may spend turning on the spot.
_MAX_IDLE_STEPS = 100


class Steering:
    """What `mp_potential_settings` sets."""

    def __init__(self, world: World) -> None:
        self.max_turn = 30.0
        self.turn_step = 10.0
        self.steps_ahead = 3.0
        self.turns_on_spot = True


class _Planner:
    """Moves an instance toward a goal. Each `step_` and `walk_` method returns whether it has arrived."""

    def __init__(self, instance: Instance, x: float, y: float, step_size: float, is_free: IsFree) -> None:
        self.instance = instance
        # Rounded as `x` and `y` are, or a 32-bit position could never equal it.
        self.goal = instance.world.narrow(float(x)), instance.world.narrow(float(y))
        self.step_size = step_size
        self.is_free = is_free

    def _distance(self) -> float:
        return point_distance(self.instance.x, self.instance.y, *self.goal)

    def _move_if_free(self, x: float, y: float) -> bool:
        instance = self.instance
        if free := self.is_free(x, y):
            instance.direction = point_direction(instance.x, instance.y, x, y)
            instance.x, instance.y = x, y
        return free

    def _arrival(self) -> bool | None:
        """If the goal is within one step, go there and return whether that counts as arriving. Otherwise None."""
        if (distance := self._distance()) == 0:
            return True
        if distance <= self.step_size:
            # The HTML5 runner reports arrival even if the goal itself is blocked.
            return self._move_if_free(*self.goal) or not self.instance.world.profile.windows
        return None

    def step_straight(self) -> bool:
        if (arrived := self._arrival()) is None:
            (goal_x, goal_y), x, y, distance = self.goal, self.instance.x, self.instance.y, self._distance()
            self._move_if_free(
                x + self.step_size * (goal_x - x) / distance, y + self.step_size * (goal_y - y) / distance
            )
        return bool(arrived)

    def step_around(self) -> bool:
        """GameMaker's rule for a potential step.

        Headings fan out from the direction of the goal, `turn_step` degrees apart and clockwise first, short of a half
        turn. The instance takes the first that is within `max_turn` of the way it faces, and is free both
        `steps_ahead` steps away and one step away. If there is none, it may turn on the spot by `max_turn`.
        """
        if (arrived := self._arrival()) is not None:
            return arrived
        instance, steering = self.instance, self.instance.world.part(Steering)
        to_goal = point_direction(instance.x, instance.y, *self.goal)
        offsets = takewhile(lambda offset: offset < 180, count(0.0, steering.turn_step))
        fan = (to_goal + side * offset for offset in offsets for side in ((-1, 1) if offset else (-1,)))

        def is_usable(heading: float) -> bool:
            turn = abs(instance.direction - wrap_degrees(heading))
            probes = (self._ahead(heading, steps) for steps in (steering.steps_ahead, 1))
            return not min(turn, 360 - turn) > steering.max_turn and all(starmap(self.is_free, probes))

        if (heading := next(filter(is_usable, fan), None)) is not None:
            instance.direction, (instance.x, instance.y) = heading, self._ahead(heading, 1)
        elif steering.turns_on_spot:
            instance.direction += steering.max_turn
        return False

    def _ahead(self, heading: float, steps: float) -> tuple[float, float]:
        (dx, dy), distance = unit_step(math.pi * heading / 180), self.step_size * steps
        return self.instance.x + distance * dx, self.instance.y + distance * dy

    def walk_straight(self, points: _Points) -> bool:
        for _ in metered_range(self.instance.world, math.inf, queries=3):
            if self.step_straight():
                return True
            place = self.instance.x, self.instance.y
            if not point_distance(*points[-1], *place) > 0:
                break
            points.append(place)
        return False

    def walk_around(self, points: _Points, factor: float) -> bool:
        max_length, length, idle = self._distance() * factor, 0.0, 0
        for _ in metered_range(self.instance.world, math.inf, queries=8):
            if self.step_around():
                return True
            points.append((self.instance.x, self.instance.y))
            moved = point_distance(*points[-2], *points[-1])
            length, idle = length + moved, 0 if moved > 0 else idle + 1
            if length > max_length or idle > _MAX_IDLE_STEPS:
                break
        return False

    def plot(self, name: PathName, walk: Callable[[_Points], bool]) -> bool:
        """Overwrite a path with the positions that a walk visits, and put the instance back."""
        instance, paths = self.instance, self.instance.world.part(Paths)
        if (path := paths.find(name)) is None or self.step_size <= 0:
            return False
        points, direction = [(instance.x, instance.y)], instance.direction
        if arrived := walk(points):
            points.append(self.goal)
        (instance.x, instance.y), instance.direction = points[0], direction
        paths.edit(path, points=tuple((x, y, FULL_SPEED) for x, y in points), smooth=False, closed=False)
        return arrived

    def plot_straight(self, name: PathName) -> bool:
        return self.plot(name, self.walk_straight)

    def plot_around(self, name: PathName, factor: float) -> bool:
        return factor >= 1 and self.plot(name, lambda points: self.walk_around(points, factor))


def mp_linear_step(self: Instance, xgoal: float, ygoal: float, stepsize: float, checkall: AsBool) -> bool:
    """Step straight toward a goal unless a solid (with `checkall`, anything) is in the way; true on arrival."""
    return _Planner(self, xgoal, ygoal, stepsize, clear_of_all_or_solids(self, checkall)).step_straight()


def mp_linear_step_object(self: Instance, xgoal: float, ygoal: float, stepsize: float, obj: Target) -> bool:
    """Step straight toward a goal unless `obj` is in the way; true on arrival."""
    return _Planner(self, xgoal, ygoal, stepsize, clear_of(self, obj)).step_straight()


def mp_potential_step(self: Instance, xgoal: float, ygoal: float, stepsize: float, checkall: AsBool) -> bool:
    """Step toward a goal, steering round solids (with `checkall`, everything); true on arrival."""
    return _Planner(self, xgoal, ygoal, stepsize, clear_of_all_or_solids(self, checkall)).step_around()


def mp_potential_step_object(self: Instance, xgoal: float, ygoal: float, stepsize: float, obj: Target) -> bool:
    """Step toward a goal, steering round `obj`; true on arrival."""
    return _Planner(self, xgoal, ygoal, stepsize, clear_of(self, obj)).step_around()


def mp_linear_path(
    self: Instance, path: PathName, xgoal: float, ygoal: float, stepsize: float, checkall: AsBool
) -> bool:
    """Fill a path with the steps of `mp_linear_step`; true if they arrive."""
    return _Planner(self, xgoal, ygoal, stepsize, clear_of_all_or_solids(self, checkall)).plot_straight(path)


def mp_linear_path_object(
    self: Instance, path: PathName, xgoal: float, ygoal: float, stepsize: float, obj: Target
) -> bool:
    """Fill a path with the steps of `mp_linear_step_object`; true if they arrive."""
    return _Planner(self, xgoal, ygoal, stepsize, clear_of(self, obj)).plot_straight(path)


def mp_potential_path(
    self: Instance, path: PathName, xgoal: float, ygoal: float, stepsize: float, factor: float, checkall: AsBool
) -> bool:
    """Fill a path with the steps of `mp_potential_step`; true if they arrive within `factor` times the distance."""
    return _Planner(self, xgoal, ygoal, stepsize, clear_of_all_or_solids(self, checkall)).plot_around(path, factor)


def mp_potential_path_object(
    self: Instance, path: PathName, xgoal: float, ygoal: float, stepsize: float, factor: float, obj: Target
) -> bool:
    """Like `mp_potential_path`, steering round `obj`."""
    return _Planner(self, xgoal, ygoal, stepsize, clear_of(self, obj)).plot_around(path, factor)
