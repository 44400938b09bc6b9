"""Stepping toward a goal, straight or round obstacles, and plotting such steps as a path."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from gmlike.engine.motion.paths import PathName, Paths
from gmlike.engine.motion.probing import IsFree, clear_of, clear_of_all_or_solids, turns
from gmlike.geometry.angles import point_direction, point_distance, unit_step, wrap_degrees

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.targets import Target
    from gmlike.engine.world import World

_Trail: TypeAlias = list[tuple[float, float]]

FULL_SPEED = 100.0
# How many steps a plotted potential path may spend turning on the spot.
_PATIENCE = 100


class Steering:
    """What `mp_potential_settings` sets."""

    def __init__(self, world: World) -> None:
        self.max_turn = 30.0
        self.turn_step = 10.0
        self.steps_ahead = 3.0
        self.turns_on_spot = True


class _Journey:
    """An instance on its way to a goal. Each step tells whether it has arrived."""

    def __init__(self, instance: Instance, x: float, y: float, stride: float, is_free: IsFree) -> None:
        self.instance = instance
        # As the instance would store it, or a 32-bit position could never equal it.
        self.goal = instance.world.narrow(float(x)), instance.world.narrow(float(y))
        self.stride = stride
        self.is_free = is_free

    def _distance(self) -> float:
        return point_distance(self.instance.x, self.instance.y, *self.goal)

    def _go(self, x: float, y: float) -> bool:
        instance = self.instance
        if free := self.is_free(x, y):
            instance.direction = point_direction(instance.x, instance.y, x, y)
            instance.x, instance.y = x, y
        return free

    def _finish(self) -> bool:
        # The HTML5 runner reports arrival even if the goal itself is blocked.
        return self._go(*self.goal) or not self.instance.world.profile.windows

    def step_straight(self) -> bool:
        (goal_x, goal_y), x, y = self.goal, self.instance.x, self.instance.y
        if (distance := self._distance()) == 0:
            return True
        if distance <= self.stride:
            return self._finish()
        self._go(x + self.stride * (goal_x - x) / distance, y + self.stride * (goal_y - y) / distance)
        return False

    def step_around(self) -> bool:
        instance, steering = self.instance, self.instance.world.part(Steering)
        if (distance := self._distance()) == 0:
            return True
        if distance <= self.stride:
            return self._finish()
        bearing, swerve = point_direction(instance.x, instance.y, *self.goal), 0.0
        while swerve < 180:
            if self._steer(bearing - swerve, steering) or (swerve and self._steer(bearing + swerve, steering)):
                return False
            swerve += steering.turn_step
        if steering.turns_on_spot:
            instance.direction += steering.max_turn
        return False

    def _steer(self, direction: float, steering: Steering) -> bool:
        """Step in a direction if the turn is gentle enough and the way is free, both far and near."""
        instance = self.instance
        turn = abs(instance.direction - wrap_degrees(direction))
        if min(turn, 360 - turn) > steering.max_turn:
            return False
        dx, dy = unit_step(math.pi * direction / 180)
        far, near = (
            (instance.x + d * dx, instance.y + d * dy) for d in (self.stride * steering.steps_ahead, self.stride)
        )
        if free := self.is_free(*far) and self.is_free(*near):
            instance.direction = direction
            instance.x, instance.y = near
        return free

    def walk_straight(self, trail: _Trail) -> bool:
        for _ in turns(self.instance.world, math.inf, queries=3):
            if self.step_straight():
                return True
            place = self.instance.x, self.instance.y
            if not point_distance(*trail[-1], *place) > 0:
                break
            trail.append(place)
        return False

    def walk_around(self, trail: _Trail, factor: float) -> bool:
        longest, length, idle = self._distance() * factor, 0.0, 0
        for _ in turns(self.instance.world, math.inf, queries=8):
            if self.step_around():
                return True
            trail.append((self.instance.x, self.instance.y))
            gone = point_distance(*trail[-2], *trail[-1])
            length, idle = length + gone, 0 if gone > 0 else idle + 1
            if length > longest or idle > _PATIENCE:
                break
        return False

    def plot(self, name: PathName, walk: Callable[[_Trail], bool]) -> bool:
        """Overwrite a path with the places that a walk passes, and put the instance back."""
        instance, paths = self.instance, self.instance.world.part(Paths)
        if (path := paths.find(name)) is None or self.stride <= 0:
            return False
        trail, direction = [(instance.x, instance.y)], instance.direction
        if arrived := walk(trail):
            trail.append(self.goal)
        (instance.x, instance.y), instance.direction = trail[0], direction
        paths.edit(path, points=tuple((x, y, FULL_SPEED) for x, y in trail), smooth=False, closed=False)
        return arrived

    def plot_straight(self, name: PathName) -> bool:
        return self.plot(name, self.walk_straight)

    def plot_around(self, name: PathName, factor: float) -> bool:
        return factor >= 1 and self.plot(name, lambda trail: self.walk_around(trail, factor))


def mp_linear_step(self: Instance, xgoal: float, ygoal: float, stepsize: float, checkall: bool) -> bool:
    """Step straight toward a goal unless a solid (with `checkall`, anything) is in the way; true on arrival."""
    return _Journey(self, xgoal, ygoal, stepsize, clear_of_all_or_solids(self, checkall)).step_straight()


def mp_linear_step_object(self: Instance, xgoal: float, ygoal: float, stepsize: float, obj: Target) -> bool:
    """Step straight toward a goal unless `obj` is in the way; true on arrival."""
    return _Journey(self, xgoal, ygoal, stepsize, clear_of(self, obj)).step_straight()


def mp_potential_step(self: Instance, xgoal: float, ygoal: float, stepsize: float, checkall: bool) -> bool:
    """Step toward a goal, steering round solids (with `checkall`, everything); true on arrival."""
    return _Journey(self, xgoal, ygoal, stepsize, clear_of_all_or_solids(self, checkall)).step_around()


def mp_potential_step_object(self: Instance, xgoal: float, ygoal: float, stepsize: float, obj: Target) -> bool:
    """Step toward a goal, steering round `obj`; true on arrival."""
    return _Journey(self, xgoal, ygoal, stepsize, clear_of(self, obj)).step_around()


def mp_linear_path(self: Instance, path: PathName, xgoal: float, ygoal: float, stepsize: float, checkall: bool) -> bool:
    """Fill a path with the steps of `mp_linear_step`; true if they arrive."""
    return _Journey(self, xgoal, ygoal, stepsize, clear_of_all_or_solids(self, checkall)).plot_straight(path)


def mp_linear_path_object(
    self: Instance, path: PathName, xgoal: float, ygoal: float, stepsize: float, obj: Target
) -> bool:
    """Fill a path with the steps of `mp_linear_step_object`; true if they arrive."""
    return _Journey(self, xgoal, ygoal, stepsize, clear_of(self, obj)).plot_straight(path)


def mp_potential_path(
    self: Instance, path: PathName, xgoal: float, ygoal: float, stepsize: float, factor: float, checkall: bool
) -> bool:
    """Fill a path with the steps of `mp_potential_step`; true if they arrive within `factor` times the distance."""
    return _Journey(self, xgoal, ygoal, stepsize, clear_of_all_or_solids(self, checkall)).plot_around(path, factor)


def mp_potential_path_object(
    self: Instance, path: PathName, xgoal: float, ygoal: float, stepsize: float, factor: float, obj: Target
) -> bool:
    """Like `mp_potential_path`, steering round `obj`."""
    return _Journey(self, xgoal, ygoal, stepsize, clear_of(self, obj)).plot_around(path, factor)
